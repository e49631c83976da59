/* The actions that do arithmetic on real items. They work in doubles and round once, at the end. */

static inline float damat_float(uint64_t raw) {
  uint32_t low = (uint32_t)raw;
  float narrow;
  damat_copy(&narrow, &low, sizeof narrow);
  return narrow;
}

static inline double damat_decode(unsigned bits, uint64_t raw) {
  double wide;
  damat_copy(&wide, &raw, sizeof wide);
  return bits == 32 ? (double)damat_float(raw) : wide;
}

static inline uint64_t damat_encode(unsigned bits, double wide) {
  uint64_t raw;
  if (bits == 32) {
    float narrow = (float)wide;
    uint32_t low;
    damat_copy(&low, &narrow, sizeof low);
    return low;
  }
  damat_copy(&raw, &wide, sizeof raw);
  return raw;
}

/* Products are volatile so that no compiler fuses them with a sum: results must not depend on its flags. */
static inline uint64_t damat_scale_real(const damat_mutant *mutant, unsigned bits, uint64_t raw) {
  double pivot = damat_decode(64, mutant->first);
  volatile double product =
      __builtin_fabs(damat_decode(bits, raw) - pivot) * damat_decode(64, mutant->second);
  return damat_encode(bits, pivot + product + damat_decode(64, mutant->third));
}

static inline int damat_differs(double one, double other) {
  return !(one >= other && one <= other);
}

static inline uint64_t damat_draw_real(const damat_mutant *mutant, unsigned bits, uint64_t raw,
                                       uint64_t stream) {
  double least = damat_decode(bits, mutant->first), greatest = damat_decode(bits, mutant->second);
  double current = damat_decode(bits, raw);
  for (int attempt = 0; attempt < 8; attempt++) {
    double share = (double)(damat_next(&stream) >> 11) / 9007199254740992.0;
    volatile double from_least = least * (1 - share), from_greatest = greatest * share;
    uint64_t drawn = damat_encode(bits, from_least + from_greatest);
    double rounded = damat_decode(bits, drawn);
    if (rounded >= least && rounded <= greatest && damat_differs(rounded, current)) return drawn;
  }
  /* The range holds next to nothing but the current value. */
  if (damat_differs(least, current)) return mutant->first;
  return damat_differs(greatest, current) ? mutant->second : raw;
}

static inline uint64_t damat_mutated_real(const damat_mutant *mutant, unsigned bits, uint64_t raw,
                                          uint64_t stream) {
  if (mutant->action == DAMAT_DRAW) return damat_draw_real(mutant, bits, raw, stream);
  if (mutant->action == DAMAT_SCALE) return damat_scale_real(mutant, bits, raw);
  return damat_encode(bits, damat_decode(bits, raw) + damat_decode(64, mutant->first));
}
