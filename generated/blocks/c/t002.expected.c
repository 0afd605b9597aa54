#include <stdint.h>

struct model {
  int16_t z_first;
};

static inline int16_t wrap(int32_t x) {
  return (int16_t)((int32_t)(((uint32_t)x + 0x8000u) & 0xFFFFu) - 32768);
}

void model_init(struct model *m) {
  m->z_first = -32768;
}

void model_step(struct model *m, const int16_t *restrict in, int16_t *restrict out) {
  (void)m, (void)in, (void)out;
  const int16_t s_s2 = wrap(4 * (int32_t)in[2]);
  const int16_t s_s3 = wrap((int32_t)in[0] * m->z_first);
  const int16_t s_s1 = s_s2 >= 0 ? s_s3 : in[0];
  out[0] = m->z_first;
  m->z_first = s_s1;
}
