/* Reading and writing the fields of a layout. Bytes past the limit read as zero and are never written. */

static inline uint64_t damat_ones(unsigned bits) {
  return UINT64_MAX >> (64u - bits) % 64u;
}

/* How far up in a number the bits of its byte number `byte` lie. It is negative if some lie below the number.
 */
static inline int damat_shift_of(uint32_t byte, uint32_t start, unsigned bits, int little_endian) {
  return little_endian ? (int)(8 * byte - start) : (int)(start + bits - 8 * byte - 8);
}

static inline uint64_t damat_bits_at(const unsigned char *bytes, size_t limit, uint32_t start, unsigned bits,
                                     int little_endian) {
  uint64_t value = 0;
  /* Most lengths and targets are one or two whole bytes. */
  if (!(start % 8) && start / 8 + 2 <= limit && (bits == 8 || bits == 16)) {
    uint64_t first = bytes[start / 8], second = bytes[start / 8 + 1];
    return bits == 8 ? first : little_endian ? second << 8 | first : first << 8 | second;
  }
  for (uint32_t byte = start / 8; 8 * byte < start + bits && byte < limit; byte++) {
    int shift = damat_shift_of(byte, start, bits, little_endian);
    value |= shift < 0 ? (uint64_t)(bytes[byte] >> -shift) : (uint64_t)bytes[byte] << shift;
  }
  return value & damat_ones(bits);
}

/* The part of a number that lies in that byte. */
static inline unsigned char damat_byte_of(uint64_t value, uint32_t byte, uint32_t start,
                                          const damat_step *step) {
  int shift = damat_shift_of(byte, start, step->bits, step->little_endian);
  return (unsigned char)(shift < 0 ? value << -shift : value >> shift);
}

static inline size_t damat_limit_of(const damat_parser *parser, const damat_step *step) {
  return step->flags & DAMAT_MAY_BE_CUT ? damat_min(parser->cut_end / 8, parser->call.room)
                                        : parser->call.room;
}

static inline void damat_flip_bits(const damat_parser *parser, int32_t number, uint32_t element,
                                   uint64_t flips) {
  const damat_step *step = &parser->steps[number];
  uint32_t start = parser->spans[number].start + element * step->bits;
  size_t limit = damat_limit_of(parser, step);
  for (uint32_t byte = start / 8; 8 * byte < start + step->bits && byte < limit; byte++) {
    parser->call.bytes[byte] ^= damat_byte_of(flips, byte, start, step);
  }
}

/* Of a step that is present, and an element that it has. */
static inline uint64_t damat_value_of(const damat_parser *parser, int32_t number, uint32_t element) {
  const damat_step *step = &parser->steps[number];
  const damat_step_span *span = &parser->spans[number];
  uint64_t value = 0;
  if (step->kind == DAMAT_NUMBER) {
    return damat_bits_at(parser->call.bytes, damat_limit_of(parser, step), span->start + element * step->bits,
                         step->bits, step->little_endian);
  }
  if (step->kind == DAMAT_IDENTIFIER)
    return (uint64_t)parser->identifier >> step->position & damat_ones(step->bits);
  for (size_t byte = damat_min(span->end / 8, parser->call.room); byte > span->start / 8; byte--) {
    value = value << 7 | (parser->call.bytes[byte - 1] & 0x7Fu);
  }
  return value;
}

/* The element that a path names, or DAMAT_ABSENT if the message lacks it. */
static inline uint32_t damat_element_of(const damat_parser *parser, const damat_path *path) {
  uint32_t count = parser->spans[path->step].count;
  uint32_t element = path->element == DAMAT_EVERY ? parser->element : (uint32_t)path->element;
  if (path->element < 0) element += count;
  return count != DAMAT_ABSENT && element < count ? element : DAMAT_ABSENT;
}

/* Returns whether the message has that field. The value of a whole array is its number of elements. */
static inline int damat_read_path(const damat_parser *parser, const damat_path *path, uint64_t *value) {
  uint32_t element = damat_element_of(parser, path);
  *value = parser->spans[path->step].count;
  if (path->element == DAMAT_WHOLE) return *value != DAMAT_ABSENT;
  if (element != DAMAT_ABSENT) *value = damat_value_of(parser, path->step, element);
  return element != DAMAT_ABSENT;
}

static inline int damat_is_negative(const damat_step *step, uint64_t value) {
  return step->encoding == DAMAT_SIGNED && value >> (step->bits - 1u) % 64u;
}

/* 0, 1 or 2 as the first integer is less than, equal to or greater than the second. */
static inline uint64_t damat_order_of(const damat_parser *parser, const damat_path *paths[2],
                                      uint64_t values[2]) {
  int negative[2];
  for (int side = 0; side < 2; side++) {
    const damat_step *step = &parser->steps[paths[side]->step];
    negative[side] = paths[side]->element != DAMAT_WHOLE && damat_is_negative(step, values[side]);
    if (negative[side]) values[side] |= ~damat_ones(step->bits);
  }
  if (negative[0] != negative[1]) return negative[0] ? 0 : 2;
  return values[0] < values[1] ? 0 : values[0] == values[1] ? 1 : 2;
}

/* What a term compares with its limits. Returns 0 if a field is absent. */
static inline int damat_named_rank(const damat_field *field, uint64_t mask, const damat_call *call,
                                   uint64_t *rank) {
  const damat_parser *parser = (const damat_parser *)(const void *)call;
  const damat_path *paths[2];
  uint64_t values[2];
  paths[0] = &damat_paths[field->index];
  if (!damat_read_path(parser, paths[0], &values[0])) return 0;
  *rank = damat_rank(field, values[0] & mask);
  if (paths[0]->compared < 0) return 1;
  paths[1] = &damat_paths[paths[0]->compared];
  if (!damat_read_path(parser, paths[1], &values[1])) return 0;
  *rank = damat_order_of(parser, paths, values);
  return 1;
}

/* The bytes or elements that a measure's field tells: 0 if it is absent, and -1 if no message can have so
 * many. */
static inline int32_t damat_size_told(const damat_parser *parser, const damat_measure *measure) {
  uint64_t value;
  int64_t size;
  if (parser->spans[measure->holder].count == DAMAT_ABSENT) return 0;
  value = damat_value_of(parser, measure->holder, 0);
  if (value > DAMAT_MAX_BITS || damat_is_negative(&parser->steps[measure->holder], value)) return -1;
  size = (int64_t)value * measure->factor + measure->addend;
  if (size < 0 || size > DAMAT_MAX_BITS) return -1;
  return measure->divisor == 1 ? (int32_t)size : (int32_t)size / measure->divisor;
}

/* The bit at which a length says that its range ends; more than DAMAT_MAX_BITS if that cannot be. */
static inline uint32_t damat_end_told(const damat_parser *parser, const damat_measure *length) {
  uint32_t size = (uint32_t)damat_size_told(parser, length);
  return size > DAMAT_MAX_BITS / 8 ? UINT32_MAX : parser->spans[length->first].start + 8 * size;
}

static inline uint32_t damat_end_of_range(const damat_parser *parser, const damat_measure *measure) {
  return parser->steps[measure->last].flags & DAMAT_MAY_BE_CUT ? parser->cut_end
                                                               : parser->spans[measure->last].end;
}
