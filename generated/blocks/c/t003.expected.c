#include <stdint.h>

struct model {
  int16_t z_s8;
  int16_t z_s1;
  int16_t z_s10;
  int16_t z_s11;
};

static inline int16_t wrap(int32_t x) {
  return (int16_t)((int32_t)(((uint32_t)x + 0x8000u) & 0xFFFFu) - 32768);
}

void model_init(struct model *m) {
  m->z_s8 = 0;
  m->z_s1 = 300;
  m->z_s10 = 0;
  m->z_s11 = 0;
}

void model_step(struct model *m, const int16_t *restrict in, int16_t *restrict out) {
  (void)m, (void)in, (void)out;
  const int16_t s_s9 = wrap(-(int32_t)m->z_s10 - m->z_s8);
  const int16_t s_s3 = wrap((int32_t)m->z_s8 - s_s9);
  const int16_t s_s2 = wrap((int32_t)s_s3 - 600);
  out[0] = m->z_s8;
  m->z_s8 = m->z_s1;
  m->z_s1 = s_s2;
  const int16_t s_old1 = m->z_s10;
  m->z_s10 = m->z_s11;
  m->z_s11 = s_old1;
}
