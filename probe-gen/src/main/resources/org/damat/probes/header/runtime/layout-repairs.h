/* Changing a parsed message, and keeping its lengths and checksums right. A function that returns 0 could not
   make its change. `capacity` is the room for the message, and 0 where its size cannot change. */

/* Inserts zeros at a byte or, if `change` is negative, removes the bytes before it. They belong to that step.
 */
static inline int damat_splice(damat_parser *parser, int32_t number, size_t at, int32_t change,
                               size_t capacity) {
  volatile unsigned char *bytes = parser->call.bytes; /* so that the loops do not become library calls */
  size_t length = parser->call.room, moved = (size_t)change;
  uint32_t bits = 8 * (uint32_t)change;
  if (!capacity || at > length || (change < 0 ? 0 - moved > at : moved > capacity - length)) return 0;
  for (size_t from = at; change < 0 && from < length; from++) bytes[from + moved] = bytes[from];
  for (size_t to = length + moved; change > 0 && to-- > at;)
    bytes[to] = to < at + moved ? 0 : bytes[to - moved];
  parser->call.length = parser->call.room = length + moved;
  parser->cursor += bits;
  if (parser->layout->cut >= 0 && number < parser->measures[parser->layout->cut].end) parser->cut_end += bits;
  for (int32_t other = 0; other < parser->layout->steps; other++) {
    if (other >= parser->steps[number].end) parser->spans[other].start += bits;
    if (parser->steps[other].end > number) parser->spans[other].end += bits;
  }
  return 1;
}

static int damat_write_value(damat_parser *parser, int32_t number, uint32_t element, uint64_t value,
                             size_t capacity);

/* Makes a length or a count tell a size that differs by `change`. */
static inline int damat_correct_size(damat_parser *parser, const damat_measure *measure, int32_t change,
                                     size_t capacity) {
  const damat_step *holder = &parser->steps[measure->holder];
  int64_t scaled = (int64_t)change * measure->divisor, value;
  if (parser->spans[measure->holder].count == DAMAT_ABSENT) return 0;
  if (scaled != (int32_t)scaled || (int32_t)scaled % measure->factor) return 0;
  value =
      (int64_t)(damat_value_of(parser, measure->holder, 0) & UINT32_MAX) + (int32_t)scaled / measure->factor;
  if (value < 0 || (uint64_t)value > damat_ones(holder->bits) >> (holder->encoding == DAMAT_SIGNED)) return 0;
  return damat_write_value(parser, measure->holder, 0, (uint64_t)value, capacity);
}

/* After a step has grown by that many bytes. */
static inline int damat_correct_lengths(damat_parser *parser, int32_t number, int32_t change,
                                        size_t capacity) {
  for (int32_t at = 0; at < parser->layout->lengths; at++) {
    const damat_measure *length = &parser->measures[at];
    if (number < length->first || number >= length->end ||
        parser->spans[length->holder].count == DAMAT_ABSENT)
      continue;
    if (!damat_correct_size(parser, length, change, capacity)) return 0;
  }
  return 1;
}

/* By how many bytes the message must grow for the step to hold that value. */
static inline int32_t damat_growth_for(const damat_parser *parser, int32_t number, uint32_t element,
                                       uint64_t value) {
  const damat_step *step = &parser->steps[number];
  const damat_step_span *span = &parser->spans[number];
  uint32_t start = span->start + element * step->bits, bytes = 1;
  if (step->kind == DAMAT_VARINT) {
    while (value >>= 7) bytes++;
    return (int32_t)(bytes - (span->end - span->start) / 8);
  }
  if (!(step->flags & DAMAT_MAY_BE_CUT)) return 0;
  for (uint32_t end = (start + step->bits + 7) / 8; end > start / 8 && end > parser->cut_end / 8; end--) {
    if (damat_byte_of(value, end - 1, start, step)) return (int32_t)(end - parser->cut_end / 8);
  }
  return 0;
}

static int damat_write_value(damat_parser *parser, int32_t number, uint32_t element, uint64_t value,
                             size_t capacity) {
  const damat_step *step = &parser->steps[number];
  const damat_step_span *span = &parser->spans[number];
  int32_t growth = damat_growth_for(parser, number, element, value);
  int32_t grown = step->flags & DAMAT_MAY_BE_CUT ? parser->measures[parser->layout->cut].last : number;
  uint32_t at = step->flags & DAMAT_MAY_BE_CUT ? parser->cut_end : span->end;
  if (growth && !damat_splice(parser, grown, at / 8, growth, capacity)) return 0;
  if (step->kind == DAMAT_VARINT) {
    for (uint32_t byte = span->start / 8; byte < span->end / 8 && byte < parser->call.room;
         byte++, value >>= 7) {
      parser->call.bytes[byte] = (unsigned char)((value & 0x7F) | (value >> 7 ? 0x80u : 0));
    }
  } else {
    damat_flip_bits(parser, number, element, value ^ damat_value_of(parser, number, element));
  }
  return !growth || damat_correct_lengths(parser, grown, growth, capacity);
}

/* The bit at which an array's element begins. Elements that are layouts differ in size, so they are parsed
 * again. */
static inline uint32_t damat_start_of_element(damat_parser *parser, int32_t number, uint32_t element) {
  const damat_step *step = &parser->steps[number];
  uint32_t cursor = parser->cursor, start = parser->spans[number].start;
  if (step->kind != DAMAT_GROUP) return start + element * step->bits;
  for (parser->cursor = start; element; element--) damat_parse_steps(parser, number + 1, step->end);
  start = parser->cursor, parser->cursor = cursor;
  return start;
}

/* Removes an array's last elements, or repeats its last one, so that it has `count`. */
static inline int damat_resize(damat_parser *parser, int32_t number, uint32_t count, size_t capacity) {
  const damat_step *step = &parser->steps[number];
  damat_step_span *span = &parser->spans[number];
  int32_t elements = (int32_t)(count - span->count);
  uint32_t end = span->end, bits = step->bits;
  int64_t change;
  if (!span->count && step->kind == DAMAT_GROUP) return 0;
  if (span->count)
    bits = end - damat_start_of_element(parser, number, elements < 0 ? count : span->count - 1);
  change = (elements < 0 ? -1 : elements) * (int64_t)(bits / 8);
  if (end % 8 || bits % 8 || change > DAMAT_MAX_BITS / 8) return 0;
  if (!damat_splice(parser, number, end / 8, (int32_t)change, capacity)) return 0;
  for (size_t at = end / 8; span->count && at < span->end / 8; at++) {
    ((volatile unsigned char *)parser->call.bytes)[at] = parser->call.bytes[at - bits / 8];
  }
  span->count = count;
  if (step->count == DAMAT_COUNTED &&
      !damat_correct_size(parser, &parser->measures[step->measure], elements, capacity)) {
    return 0;
  }
  return damat_correct_lengths(parser, number, (int32_t)change, capacity);
}

/* What a checksum should be for those bytes, which lie as the parsed ones do. Its own bits count as zero. */
static inline uint64_t damat_sum_of(const damat_parser *parser, const damat_measure *checksum,
                                    const unsigned char *bytes) {
  const damat_step *holder = &parser->steps[checksum->holder];
  uint32_t own = parser->spans[checksum->holder].start, first = parser->spans[checksum->first].start / 8, at;
  size_t end = damat_min((damat_end_of_range(parser, checksum) + 7) / 8, parser->call.room);
  uint64_t sum = checksum->initial, ones = damat_ones(holder->bits), mirrored = 0;
  for (at = first; at < end; at++) {
    uint32_t byte = bytes[at];
    if (at >= own / 8 && 8 * at < own + holder->bits) byte &= ~(uint32_t)damat_byte_of(ones, at, own, holder);
    sum = damat_take_in(checksum->sum_kind, holder->bits, checksum->polynomial, sum, byte, at - first) & ones;
  }
  if (checksum->extra_byte >= 0) {
    uint32_t extra = (uint32_t)checksum->extra_byte;
    sum =
        damat_take_in(checksum->sum_kind, holder->bits, checksum->polynomial, sum, extra, at - first) & ones;
  }
  if (!checksum->mirrors_result) return sum ^ checksum->final_xor;
  for (unsigned bit = 0; bit < holder->bits; bit++, sum >>= 1) mirrored = mirrored << 1 | (sum & 1);
  return mirrored ^ checksum->final_xor;
}

static inline uint64_t damat_wrong_bits_of(const damat_parser *parser, const damat_measure *checksum) {
  return damat_sum_of(parser, checksum, parser->call.bytes) ^ damat_value_of(parser, checksum->holder, 0);
}

/* A bit for each checksum that is right now and is not the step `target`, of those directly within that
 * array. */
static inline uint32_t damat_right_sums(const damat_parser *parser, int32_t array, int32_t target) {
  uint32_t right = 0;
  for (int32_t at = parser->layout->lengths; at < parser->layout->lengths_and_checksums; at++) {
    const damat_measure *checksum = &parser->measures[at];
    if (checksum->array != array || checksum->holder == target) continue;
    if (parser->spans[checksum->holder].count == DAMAT_ABSENT || damat_wrong_bits_of(parser, checksum))
      continue;
    right |= UINT32_C(1) << at;
  }
  return right;
}

/* One checksum may cover another, so there are as many rounds as checksums. */
static inline void damat_repair_sums(const damat_parser *parser, uint32_t right) {
  for (uint32_t rounds = right; rounds; rounds &= rounds - 1) {
    for (int32_t at = parser->layout->lengths; at < parser->layout->lengths_and_checksums; at++) {
      const damat_measure *checksum = &parser->measures[at];
      if (!(right >> at & 1)) continue;
      damat_flip_bits(parser, checksum->holder, 0, damat_wrong_bits_of(parser, checksum));
    }
  }
}
