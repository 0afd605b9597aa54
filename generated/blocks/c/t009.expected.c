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
  const int16_t s_first = wrap((int32_t)m->z_s1 * in[0]);
  const int16_t s_s4 = wrap((int32_t)in[0] + m->z_s1);
  const int16_t s_s3 = wrap((int32_t)s_s4 * s_first);
  out[0] = s_first;
  m->z_s1 = s_s3;
}
