#include <stdint.h>

struct model {
  int16_t z_s4;
};

static inline int16_t wrap(int32_t x) {
  return (int16_t)((int32_t)(((uint32_t)x + 0x8000u) & 0xFFFFu) - 32768);
}

void model_init(struct model *m) {
  m->z_s4 = 0;
}

void model_step(struct model *m, const int16_t *restrict in, int16_t *restrict out) {
  (void)m, (void)in, (void)out;
  const int16_t s_first = wrap((int32_t)m->z_s4 + in[0]);
  const int16_t s_s7 = wrap(-2 * (int32_t)s_first);
  out[0] = s_first;
  m->z_s4 = s_s7;
}
