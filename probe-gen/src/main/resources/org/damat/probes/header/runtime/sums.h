/* Takes one more byte into a checksum of that many bits. The caller clears the bits above them. */
static inline damat_word damat_take_in(int kind, int bits, damat_word polynomial, damat_word sum,
                                       uint32_t byte, size_t position) {
  int reflected = kind == DAMAT_REFLECTED_CRC;
  if (kind == DAMAT_SUM) return sum + byte;
  if (kind == DAMAT_XOR) return sum ^ byte;
  if (kind == DAMAT_ONES_COMPLEMENT) {
    sum += position % 2 ? byte : byte << 8;
    return sum + (sum >> 16);
  }
#ifdef DAMAT_STEPS
  if (kind == DAMAT_FLETCHER) {
    uint32_t low = ((uint32_t)(sum & 0xFF) + byte) % 255;
    return ((uint32_t)(sum >> 8) + low) % 255 << 8 | low;
  }
#endif
  if (reflected) sum ^= byte;
  for (int bit = 7; bit >= 0; bit--) {
    damat_word out = (reflected ? sum : sum >> (bits - 1) ^ byte >> bit) & 1;
    sum = (reflected ? sum >> 1 : sum << 1) ^ out * polynomial;
  }
  return sum;
}
