/* SplitMix64. A stream starts anew for each call, from the seed, the mutant and the call count. */

static inline uint64_t damat_mix(uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94D049BB133111EB);
  return bits ^ (bits >> 31);
}

static inline uint64_t damat_next(uint64_t *stream) {
  *stream += UINT64_C(0x9E3779B97F4A7C15);
  return damat_mix(*stream);
}

/* Uniform in 0..top, for a top below 2^32: the high half of a product, which spares a division. The few draws
   that would favour some results are thrown away (Lemire's method). */
static inline uint32_t damat_up_to_small(uint64_t *stream, uint32_t top) {
  for (;;) {
    uint64_t count = (uint64_t)top + 1, product = (damat_next(stream) >> 32) * count;
    uint32_t low = (uint32_t)product;
    if (low > top || low >= damat_remainder(UINT64_C(1) << 32, count)) return (uint32_t)(product >> 32);
  }
}

/* Uniform in 0..top. A draw from the last, incomplete round of a wide range is thrown away. */
static inline uint64_t damat_up_to(uint64_t *stream, uint64_t top) {
  if (sizeof(damat_word) == 4 || top <= UINT32_MAX) return damat_up_to_small(stream, (uint32_t)top);
  for (;;) {
    uint64_t drawn = damat_next(stream);
    uint64_t rest = top == UINT64_MAX ? drawn : damat_remainder(drawn, top + 1);
    if (drawn - rest <= UINT64_MAX - top) return rest;
  }
}
