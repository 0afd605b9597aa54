#include <stdint.h>

struct model {
  int16_t z_s4;
  int16_t z_s15;
};

static inline int16_t wrap(int32_t x) {
  return (int16_t)((int32_t)(((uint32_t)x + 0x8000u) & 0xFFFFu) - 32768);
}

void model_init(struct model *m) {
  m->z_s4 = 0;
  m->z_s15 = 0;
}

void model_step(struct model *m, const int16_t *restrict in, int16_t *restrict out) {
  (void)m, (void)in, (void)out;
  const int16_t s_s1 = wrap((int32_t)m->z_s4 - in[1]);
  const int16_t s_first = s_s1 >= 0 ? -32768 : -1;
  out[0] = s_first;
  m->z_s4 = m->z_s15;
  m->z_s15 = 1;
}
