#include <stdint.h>

struct model {
  char stateless;
};

static inline int16_t wrap(int32_t x) {
  return (int16_t)((int32_t)(((uint32_t)x + 0x8000u) & 0xFFFFu) - 32768);
}

void model_init(struct model *m) {
  m->stateless = 0;
}

void model_step(struct model *m, const int16_t *restrict in, int16_t *restrict out) {
  (void)m, (void)in, (void)out;
  out[0] = -32468;
}
