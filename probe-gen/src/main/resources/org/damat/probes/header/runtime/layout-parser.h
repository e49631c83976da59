/* Finds where each field of a message lies. Whatever the bytes are, it reads none outside them, and it
   recurses only as deep as the layouts are nested. */

static inline void damat_begin_parsing(damat_parser *parser, uint32_t model, const damat_call *call,
                                       int64_t identifier) {
  parser->call.bytes = call->bytes, parser->call.length = call->length, parser->call.room = call->room;
  parser->layout = &damat_layouts[damat_layout_of_model[model]];
  parser->steps = &damat_steps[parser->layout->first_step];
  parser->measures = &damat_measures[parser->layout->first_measure];
  parser->identifier = identifier;
  parser->purpose = DAMAT_ALL_FIELDS;
  parser->visited = -1;
  parser->element = 0;
}

static inline int damat_stop(damat_parser *parser, int32_t number, int status) {
  parser->stopped = number;
  return status;
}

/* Whether the message reaches to that bit. */
static inline int damat_reach(damat_parser *parser, int32_t number, uint64_t end) {
  if (end > DAMAT_MAX_BITS) return damat_stop(parser, number, DAMAT_MALFORMED);
  if ((end + 7) / 8 <= parser->call.room) return DAMAT_PARSED;
  parser->needed = (uint32_t)end;
  return damat_stop(parser, number, DAMAT_INCOMPLETE);
}

static inline void damat_mark_absent(damat_parser *parser, int32_t number) {
  for (int32_t at = number; at < parser->steps[number].end; at++) {
    parser->spans[at].start = parser->spans[at].end = parser->cursor;
    parser->spans[at].count = DAMAT_ABSENT;
  }
}

/* Gives the bit up to which a step may take what is left. */
static inline int damat_find_room(damat_parser *parser, int32_t number, uint32_t *end) {
  const damat_step *step = &parser->steps[number];
  uint32_t start = parser->spans[number].start;
  *end = 8 * (uint32_t)parser->call.room;
  if (step->measure >= 0) {
    const damat_measure *length = &parser->measures[step->measure];
    int is_told = parser->spans[length->holder].count != DAMAT_ABSENT;
    int status;
    *end = is_told ? damat_end_told(parser, length) : start + step->amount;
    if ((status = damat_reach(parser, number, *end))) return status;
  }
  if (*end < start + step->amount) return damat_stop(parser, number, DAMAT_MALFORMED);
  *end -= step->amount;
  return DAMAT_PARSED;
}

static inline int damat_check_lengths(damat_parser *parser, int32_t array) {
  for (int32_t at = 0; at < parser->layout->lengths && parser->purpose == DAMAT_ALL_FIELDS; at++) {
    const damat_measure *length = &parser->measures[at];
    if (length->array != array || parser->spans[length->holder].count == DAMAT_ABSENT) continue;
    if (length->first == length->last && parser->steps[length->last].flags & DAMAT_PLAIN_BYTES &&
        parser->steps[length->last].measure == at) {
      continue;
    }
    if (damat_end_told(parser, length) != ((damat_end_of_range(parser, length) + 7) & ~7u)) {
      return damat_stop(parser, length->holder, DAMAT_MALFORMED);
    }
  }
  return DAMAT_PARSED;
}

static int damat_parse_steps(damat_parser *parser, int32_t first, int32_t end);

static inline int damat_parse_group(damat_parser *parser, int32_t number) {
  const damat_step *step = &parser->steps[number];
  damat_step_span *span = &parser->spans[number];
  int fills = step->count >= DAMAT_REST, is_array = step->count != DAMAT_ONE && step->count != DAMAT_OPTIONAL;
  uint32_t wanted = span->count;
  parser->cursor = span->start;
  for (span->count = 0; span->count < wanted; span->count++) {
    uint32_t start = parser->cursor, room = UINT32_MAX;
    int status = fills ? damat_find_room(parser, number, &room) : DAMAT_PARSED;
    if (!status && start >= room) break;
    if (is_array) parser->indexes[step->depth] = span->count;
    if (!status) status = damat_parse_steps(parser, number + 1, step->end);
    if (status == DAMAT_OF_ANOTHER_LAYOUT && fills && parser->stopped == number + 1) {
      parser->cursor = start;
      break;
    }
    /* Empty elements could be counted without end. */
    if (!status && is_array && parser->cursor <= start) status = damat_stop(parser, number, DAMAT_MALFORMED);
    if (!status && is_array) status = damat_check_lengths(parser, number);
    if (status) return status;
    if (number == parser->visited) parser->visit(parser, parser->edit);
  }
  span->end = parser->cursor;
  return DAMAT_PARSED;
}

static inline int damat_parse_varint(damat_parser *parser, int32_t number) {
  damat_step_span *span = &parser->spans[number];
  unsigned bits = parser->steps[number].bits;
  span->end = span->start;
  for (unsigned shift = 0; shift < bits; shift += 7) {
    int status = damat_reach(parser, number, span->end += 8);
    unsigned byte = status ? 0u : parser->call.bytes[span->end / 8 - 1];
    if (bits - shift < 7 && byte >> (bits - shift)) break;
    if (!(byte & 0x80)) return status;
  }
  return damat_stop(parser, number, DAMAT_MALFORMED);
}

static inline int damat_parse_numbers(damat_parser *parser, int32_t number) {
  const damat_step *step = &parser->steps[number];
  damat_step_span *span = &parser->spans[number];
  uint64_t end;
  if (step->count >= DAMAT_REST) {
    uint32_t room;
    int status = damat_find_room(parser, number, &room);
    if (status) return status;
    room -= span->start;
    span->count = (uint32_t)damat_min(span->count, step->bits == 8 ? room / 8 : room / step->bits);
  }
  end = span->start + (uint64_t)span->count * step->bits;
  span->end = (uint32_t)end;
  return step->flags & DAMAT_MAY_BE_CUT && end <= DAMAT_MAX_BITS ? DAMAT_PARSED
                                                                 : damat_reach(parser, number, end);
}

/* Of a step that is present, and whose start is set. */
static inline int damat_parse_step(damat_parser *parser, int32_t number) {
  const damat_step *step = &parser->steps[number];
  damat_step_span *span = &parser->spans[number];
  span->count = step->count == DAMAT_FIXED ? step->amount : step->count == DAMAT_REST ? DAMAT_MAX_BITS : 1;
  if (step->count == DAMAT_COUNTED)
    span->count = (uint32_t)damat_size_told(parser, &parser->measures[step->measure]);
  if (span->count > DAMAT_MAX_BITS || span->start > DAMAT_MAX_BITS ||
      (step->flags & DAMAT_AT_A_BYTE && span->start % 8)) {
    return damat_stop(parser, number, DAMAT_MALFORMED);
  }
  if (step->kind == DAMAT_NUMBER) return damat_parse_numbers(parser, number);
  if (step->kind == DAMAT_VARINT) return damat_parse_varint(parser, number);
  if (step->kind == DAMAT_GROUP) return damat_parse_group(parser, number);
  span->end = span->start;
  if (parser->identifier < 0) span->count = DAMAT_ABSENT;
  return DAMAT_PARSED;
}

static inline int damat_matches(const damat_parser *parser, int32_t number) {
  const damat_step *step = &parser->steps[number];
  uint64_t unused = 0;
  if (step->match.first == step->match.end || parser->spans[number].count == DAMAT_ABSENT) return 1;
  if (parser->purpose == DAMAT_ONLY_THE_END_OF_ANY && !(step->flags & DAMAT_CONSTANT)) return 1;
  return damat_meets(step->match, &parser->call, &unused);
}

/* Passes over a step within the range of the overall length. Returns 0 if it is not one of those. */
static inline int damat_skips(damat_parser *parser, int32_t number) {
  const damat_measure *overall;
  if (parser->purpose == DAMAT_ALL_FIELDS || parser->layout->overall < 0) return 0;
  overall = &parser->measures[parser->layout->overall];
  if (number <= overall->holder || number < overall->first || parser->steps[number].end > overall->end)
    return 0;
  damat_mark_absent(parser, number);
  if (parser->steps[number].end == overall->end) {
    parser->cursor = (uint32_t)damat_min(damat_end_told(parser, overall), DAMAT_MAX_BITS + 8);
  }
  return 1;
}

static inline int damat_parse_unusual_step(damat_parser *parser, int32_t number, uint32_t base) {
  const damat_step *step = &parser->steps[number];
  damat_step_span *span = &parser->spans[number];
  uint32_t furthest = parser->cursor;
  uint64_t unused = 0;
  int status = DAMAT_PARSED, is_conditional = step->presence.first != step->presence.end;
  int is_present = !is_conditional || damat_meets(step->presence, &parser->call, &unused);
  span->start =
      step->position < 0 || step->kind == DAMAT_IDENTIFIER ? furthest : base + (uint32_t)step->position;
  if (step->flags & DAMAT_BEGINS_CUT) {
    parser->cut_end = damat_end_told(parser, &parser->measures[parser->layout->cut]);
    status = damat_reach(parser, number, parser->cut_end);
  }
  if (!status && is_present) status = damat_parse_step(parser, number);
  if (status) return status;
  if (is_present && is_conditional) parser->shape = parser->shape * 31 + (uint32_t)number;
  if (!is_present || (step->count == DAMAT_OPTIONAL && !span->count)) damat_mark_absent(parser, number);
  parser->cursor = step->position >= 0 && span->end < furthest ? furthest : span->end;
  if (step->flags & DAMAT_ENDS_CUT) parser->cursor = parser->cut_end;
  return DAMAT_PARSED;
}

/* A short way for the most common field of variable length. */
static inline int damat_parse_plain_bytes(damat_parser *parser, int32_t number) {
  int32_t holder = parser->measures[parser->steps[number].measure].holder;
  uint64_t count = damat_bits_at(parser->call.bytes, parser->call.room, parser->spans[holder].start,
                                 parser->steps[holder].bits, parser->steps[holder].little_endian);
  damat_step_span *span = &parser->spans[number];
  uint64_t end = parser->cursor + 8 * count;
  span->start = parser->cursor, span->count = (uint32_t)count;
  span->end = parser->cursor = (uint32_t)end;
  return damat_reach(parser, number, end);
}

/* The fields of one layout, from the cursor on. */
static int damat_parse_steps(damat_parser *parser, int32_t first, int32_t end) {
  uint32_t base = parser->cursor;
  for (int32_t number = first; number < end; number = parser->steps[number].end) {
    const damat_step *step = &parser->steps[number];
    damat_step_span *span = &parser->spans[number];
    int status;
    if (damat_skips(parser, number)) continue;
    if (step->flags & DAMAT_PLAIN) {
      span->start = parser->cursor, span->count = 1;
      span->end = parser->cursor += step->bits;
      status = damat_reach(parser, number, span->end);
    } else if (step->flags & DAMAT_PLAIN_BYTES && !(parser->cursor % 8) &&
               parser->purpose == DAMAT_ALL_FIELDS) {
      status = damat_parse_plain_bytes(parser, number);
    } else {
      status = damat_parse_unusual_step(parser, number, base);
    }
    if (status) return status;
    if (!damat_matches(parser, number)) return damat_stop(parser, number, DAMAT_OF_ANOTHER_LAYOUT);
  }
  return DAMAT_PARSED;
}

/* While the length is DAMAT_UNKNOWN, more bytes may follow those that are there. */
static inline int damat_parse(damat_parser *parser) {
  int32_t steps = parser->layout->steps;
  int status;
  if (parser->call.room > DAMAT_MAX_BITS / 8) return damat_stop(parser, 0, DAMAT_MALFORMED);
  parser->cursor = parser->cut_end = parser->shape = 0;
  status = damat_parse_steps(parser, 0, steps);
  if (!status) status = damat_reach(parser, steps, parser->cursor);
  if (!status) status = damat_check_lengths(parser, -1);
  if (status || parser->call.length == DAMAT_UNKNOWN) return status;
  if ((parser->cursor + 7) / 8 != parser->call.length && !parser->layout->allows_more_bytes) {
    return damat_stop(parser, steps, DAMAT_MALFORMED);
  }
  for (int32_t number = 0; DAMAT_SIGNATURES && number < steps; number++) {
    int is_present = parser->spans[number].count != DAMAT_ABSENT;
    if (parser->steps[number].flags & DAMAT_SIGNATURE && is_present) return DAMAT_SIGNED_MESSAGE;
    if (parser->steps[number].kind == DAMAT_GROUP && !parser->spans[number].count)
      number = parser->steps[number].end - 1;
  }
  return DAMAT_PARSED;
}
