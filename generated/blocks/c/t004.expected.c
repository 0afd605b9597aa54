#include <stdint.h>

struct model {
  int16_t z_s1;
};

static inline int16_t wrap(int32_t x) {
  return (int16_t)((int32_t)(((uint32_t)x + 0x8000u) & 0xFFFFu) - 32768);
}

void model_init(struct model *m) {
  m->z_s1 = 0;
}

void model_step(struct model *m, const int16_t *restrict in, int16_t *restrict out) {
  (void)m, (void)in, (void)out;
  const int16_t s_s5 = wrap((int32_t)m->z_s1 * in[0]);
  const int16_t s_s6 = wrap(-1 * (int32_t)in[1]);
  const int16_t s_s4 = wrap(-(int32_t)s_s5 + s_s6);
  const int16_t s_s3 = wrap((int32_t)s_s4 + s_s5);
  out[0] = s_s5;
  m->z_s1 = s_s3;
}
