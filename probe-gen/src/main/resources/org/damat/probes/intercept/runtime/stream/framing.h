/* Where the messages of a stream end, by their layouts. */

typedef enum {
  DAMAT_FRAME_OF_MODEL,
  DAMAT_FRAME_OF_OTHER_KIND,
  DAMAT_FRAME_INCOMPLETE,
  DAMAT_FRAME_MALFORMED
} damat_frame_status;

typedef struct {
  damat_frame_status status;
  size_t length; /* of an incomplete message, the minimum at which parsing can continue */
} damat_frame;

static inline int damat_is_complete(damat_frame frame) {
  return frame.status <= DAMAT_FRAME_OF_OTHER_KIND;
}

#ifdef DAMAT_STEPS
static inline int damat_parse_prefix(damat_parser *parser, uint32_t model, const unsigned char *bytes,
                                     size_t count, int purpose) {
  const damat_call call = {(unsigned char *)bytes, DAMAT_UNKNOWN, damat_min(count, DAMAT_MAX_BITS / 8)};
  damat_begin_parsing(parser, model, &call, -1);
  parser->purpose = purpose;
  return damat_parse(parser);
}

static inline size_t damat_get_parsed_length(const damat_parser *parser) {
  return (parser->cursor + 7) / 8;
}

/* A message of no model is taken to begin as those of a model do, if that has an overall length. */
static damat_frame damat_find_frame(const damat_row_set *rows, const unsigned char *bytes, size_t count) {
  damat_frame frame = {DAMAT_FRAME_INCOMPLETE, SIZE_MAX};
  damat_parser parser;
  for (int purpose = DAMAT_ONLY_THE_END; purpose <= DAMAT_ONLY_THE_END_OF_ANY; purpose++) {
    DAMAT_FOR_EACH_ROW(index, rows) {
      const damat_probe_models *models = damat_interceptions[index].models;
      for (uint32_t choice = 0; choice < models->count; choice++) {
        uint32_t model = models->choices[choice].model;
        if (purpose == DAMAT_ONLY_THE_END_OF_ANY && damat_layouts[damat_layout_of_model[model]].overall < 0)
          continue;
        int status = damat_parse_prefix(&parser, model, bytes, count, purpose);
        if (status == DAMAT_INCOMPLETE) frame.length = damat_min(frame.length, (parser.needed + 7) / 8);
        if (status != DAMAT_PARSED || !parser.cursor) continue;
        frame.status = purpose == DAMAT_ONLY_THE_END ? DAMAT_FRAME_OF_MODEL : DAMAT_FRAME_OF_OTHER_KIND;
        frame.length = damat_get_parsed_length(&parser);
        return frame;
      }
    }
    if (frame.length != SIZE_MAX) return frame;
  }
  frame.status = DAMAT_FRAME_MALFORMED;
  return frame;
}

static int damat_has_match_field(const damat_parser *parser) {
  for (int32_t index = 0; index < parser->layout->steps; index++) {
    if (parser->steps[index].match.first != parser->steps[index].match.end) return 1;
  }
  return 0;
}

static int damat_has_wrong_checksum(const damat_parser *parser) {
  for (int32_t index = parser->layout->lengths; index < parser->layout->lengths_and_checksums; index++) {
    const damat_measure *checksum = &parser->measures[index];
    if (checksum->array < 0 && parser->spans[checksum->holder].count != DAMAT_ABSENT &&
        damat_wrong_bits_of(parser, checksum))
      return 1;
  }
  return 0;
}

/* Whether the bytes are exactly one message of a model, with the right checksums. */
static int damat_is_valid_message(const damat_row_set *rows, const unsigned char *bytes, size_t count,
                                  int needs_match_field) {
  damat_parser parser;
  DAMAT_FOR_EACH_ROW(index, rows) {
    const damat_probe_models *models = damat_interceptions[index].models;
    for (uint32_t choice = 0; choice < models->count; choice++) {
      if (!damat_parse_prefix(&parser, models->choices[choice].model, bytes, count, DAMAT_ALL_FIELDS) &&
          damat_get_parsed_length(&parser) == count && !damat_has_wrong_checksum(&parser) &&
          (!needs_match_field || damat_has_match_field(&parser)))
        return 1;
    }
  }
  return 0;
}

/* Bytes that could not be framed pass unchanged. Returns whether they hold a message of the mutated model at
   some offset, so that a test which passes may have missed the fault. */
static int damat_contains_mutated_model(const unsigned char *bytes, size_t count) {
  const damat_mutant *mutant = damat_get_mutant();
  damat_parser parser;
  for (size_t offset = 0; mutant && offset < count; offset++) {
    uint32_t model = (uint32_t)damat_items[mutant->item].model;
    if (!damat_parse_prefix(&parser, model, bytes + offset, count - offset, DAMAT_ALL_FIELDS)) return 1;
  }
  return 0;
}
#else
/* Without layouts, no row is framed. */
static inline damat_frame damat_find_frame(const damat_row_set *rows, const unsigned char *bytes,
                                           size_t count) {
  const damat_frame frame = {DAMAT_FRAME_MALFORMED, count};
  return (void)rows, (void)bytes, frame;
}
#define damat_is_valid_message(rows, bytes, count, needs_match_field) ((void)(bytes), (void)(count), 0)
#define damat_contains_mutated_model(bytes, count) ((void)(bytes), (void)(count), 0)
#endif
