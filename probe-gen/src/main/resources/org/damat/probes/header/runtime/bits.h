/* Counting set bits, and finding the one that has n others below it. */

#if DAMAT_64_BIT
/* Without a branch: n is random, so a branch on it would be mispredicted. */
#define DAMAT_EACH_BYTE(byte) (UINT64_C(0x0101010101010101) * (byte))

/* In each byte, how many bits are set in it and below it. */
static inline uint64_t damat_running_counts(uint64_t bits) {
  bits -= bits >> 1 & DAMAT_EACH_BYTE(0x55);
  bits = (bits & DAMAT_EACH_BYTE(0x33)) + (bits >> 2 & DAMAT_EACH_BYTE(0x33));
  return DAMAT_EACH_BYTE((bits + (bits >> 4)) & DAMAT_EACH_BYTE(0x0F));
}

static inline uint32_t damat_count_bits(uint64_t bits) {
  return (uint32_t)(damat_running_counts(bits) >> 56);
}

/* Where the first byte with a running count above n begins. */
static inline int damat_first_above(uint64_t counts, uint64_t n) {
  return __builtin_ctzll((counts + DAMAT_EACH_BYTE(0x7F - n)) & DAMAT_EACH_BYTE(0x80)) - 7;
}

/* First the bit's byte, then, with each of that byte's bits spread to a byte of its own, its place there. */
static inline uint64_t damat_nth_bit(uint64_t bits, uint32_t n) {
  uint64_t counts = damat_running_counts(bits);
  int shift = damat_first_above(counts, n);
  uint64_t spread = DAMAT_EACH_BYTE(bits >> shift & 0xFF) & UINT64_C(0x8040201008040201);
  uint64_t ones = (spread + DAMAT_EACH_BYTE(0x7F)) >> 7 & DAMAT_EACH_BYTE(1);
  uint64_t in_lower_bytes = counts << 8 >> shift & 0xFF;
  return UINT64_C(1) << (shift + damat_first_above(DAMAT_EACH_BYTE(ones), n - in_lower_bytes) / 8);
}
#else
/* Loops take a tenth of the flash. */
static inline uint32_t damat_count_bits(uint64_t bits) {
  uint32_t count = 0;
  for (; bits; bits &= bits - 1) count++;
  return count;
}

static inline uint64_t damat_nth_bit(uint64_t bits, uint32_t n) {
  while (n--) bits &= bits - 1;
  return bits & (0 - bits);
}
#endif
