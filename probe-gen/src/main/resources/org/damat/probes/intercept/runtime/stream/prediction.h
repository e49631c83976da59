/* The output for the start of a message whose end has not arrived, since no byte may be held back.

   The missing bytes are filled in twice, with zeros and with ones, and each version is mutated. Output on
   which both agree is taken not to depend on the missing bytes. That is a guess, so the stream verifies it
   against the mutation of the complete message. */

typedef struct {
  const unsigned char *bytes;
  size_t length;
  int is_certain; /* 0 if more of the message could give another result */
  damat_change change;
  damat_memory memory; /* the mutant's, after this message */
} damat_prediction;

/* The start of a message. */
typedef struct {
  const unsigned char *bytes;
  size_t known_length, min_total_length;
  size_t requested_length; /* the input for which output is needed */
  int may_change_size;
  size_t *processed_size; /* over all predictions for this message */
} damat_prefix;

#ifdef DAMAT_STEPS
enum { DAMAT_PADDING = 256, DAMAT_MAX_PADDING_ROUNDS = 8, DAMAT_MAX_PREDICTED_SIZE = 1 << 28 };

/* Whether no later Match can show that the message has another layout. A trailer is taken to match. */
static int damat_is_layout_certain(const damat_parser *parser) {
  for (int32_t index = parser->stopped; index < parser->layout->steps - 1; index++) {
    const damat_step *step = &parser->steps[index];
    if (step->match.first != step->match.end && !step->depth && !(step->flags & DAMAT_CONSTANT)) return 0;
  }
  return 1;
}

/* Whether a checksum that covers the step `target` is sent before the end of its range. */
static int damat_has_leading_checksum(const damat_parser *parser, int32_t target) {
  for (int32_t index = parser->layout->lengths; index < parser->layout->lengths_and_checksums; index++) {
    const damat_measure *checksum = &parser->measures[index];
    if (checksum->array < 0 && checksum->holder != target && checksum->holder < checksum->end - 1 &&
        checksum->first <= target && target < checksum->end)
      return 1;
  }
  return 0;
}

/* Parses a copy of the prefix with zeros after it. A step that parsing does not complete is absent. */
static int damat_parse_padded(damat_parser *parser, uint32_t model, const damat_prefix *prefix, size_t length,
                              unsigned char *copy) {
  const damat_layout *layout = &damat_layouts[damat_layout_of_model[model]];
  int status;
  memcpy(copy, prefix->bytes, prefix->known_length);
  memset(copy + prefix->known_length, 0, length - prefix->known_length);
  memset(parser->spans, 0xFF, (size_t)layout->steps * sizeof *parser->spans);
  status = damat_parse_prefix(parser, model, copy, length, DAMAT_ALL_FIELDS);
  if (status && parser->stopped < layout->steps) {
    damat_step_span *span = &parser->spans[parser->stopped];
    if (span->count >= DAMAT_MAX_BITS || span->end > 8 * length) span->count = DAMAT_ABSENT;
  }
  return status;
}

/* Returns 0 if predicting would take more than linear time in the message's length. Its last bytes are still
   predicted, since they may be a checksum. */
static size_t damat_find_padded_length(damat_parser *parser, uint32_t model, const damat_prefix *prefix,
                                       damat_buffer *scratch) {
  size_t length = prefix->min_total_length + DAMAT_PADDING;
  int is_near_end = prefix->min_total_length - prefix->known_length <= sizeof(uint64_t);
  for (int round = 0; round < DAMAT_MAX_PADDING_ROUNDS; round++) {
    if ((*prefix->processed_size += length) > DAMAT_MAX_PREDICTED_SIZE && !is_near_end) return 0;
    if (damat_parse_padded(parser, model, prefix, length, damat_reserve_bytes(scratch, length)) !=
        DAMAT_INCOMPLETE)
      break;
    length = (parser->needed + 7) / 8 + DAMAT_PADDING;
  }
  return length;
}

static int damat_is_signed(const damat_parser *parser) {
  for (int32_t index = 0; DAMAT_SIGNATURES && index < parser->layout->steps; index++) {
    if (parser->steps[index].flags & DAMAT_SIGNATURE && parser->spans[index].count != DAMAT_ABSENT) return 1;
  }
  return 0;
}

/* A bit for each checksum outside arrays that starts before `end`, and is right in the bytes that are known.
 */
static uint32_t damat_find_right_checksums(const damat_parser *parser, int32_t target, size_t known_length,
                                           size_t end) {
  uint32_t right = 0;
  for (int32_t index = parser->layout->lengths; index < parser->layout->lengths_and_checksums; index++) {
    const damat_measure *checksum = &parser->measures[index];
    const damat_step_span *span = &parser->spans[checksum->holder];
    unsigned wrong_bits = 0;
    if (checksum->array >= 0 || checksum->holder == target || span->count == DAMAT_ABSENT ||
        span->start / 8 >= end)
      continue;
    uint64_t difference = damat_wrong_bits_of(parser, checksum);
    for (uint32_t byte = span->start / 8; 8 * byte < span->end && byte < known_length; byte++)
      wrong_bits |= damat_byte_of(difference, byte, span->start, &parser->steps[checksum->holder]);
    if (!wrong_bits) right |= UINT32_C(1) << index;
  }
  return right;
}

/* Sets `guess->length` to the output that corresponds to the requested input, at most. */
static void damat_guess_field_fault(damat_parser *parser, int status, const damat_prefix *prefix,
                                    damat_prediction *guess) {
  damat_edit edit;
  damat_begin_edit(&edit, damat_get_mutant(), &guess->memory, DAMAT_ACTIVE_SEED);
  if (edit.path->may_resize && prefix->may_change_size && status == DAMAT_PARSED) {
    parser->call.room = damat_get_parsed_length(parser);
    edit.capacity = parser->call.room + DAMAT_MAX_GROWTH;
  }
  size_t length = parser->call.room;
  uint32_t right = damat_find_right_checksums(parser, edit.path->step, prefix->known_length,
                                              edit.capacity ? length : prefix->requested_length);
  int is_changed = damat_apply_edit(parser, &edit);
  guess->is_certain = !edit.path->may_resize;
  if (!is_changed) {
    guess->bytes = prefix->bytes;
    return;
  }
  damat_repair_sums(parser, right);
  guess->change.before = edit.before, guess->change.after = edit.after, guess->change.file = "";
  if (parser->call.room < length) guess->length = damat_min(guess->length, parser->call.room);
}

static void damat_guess_message_fault(damat_parser *parser, const damat_prefix *prefix,
                                      damat_prediction *guess) {
  const damat_mutant *mutant = damat_get_mutant();
  uint64_t digest = 0;
  int is_due = damat_meets(damat_items[mutant->item].terms, &parser->call, &digest) &&
               damat_occurs(mutant, &guess->memory, DAMAT_ACTIVE_SEED);
  guess->bytes = prefix->bytes;
  guess->is_certain = !is_due || !damat_may_remove_messages();
  if (is_due && mutant->action == DAMAT_REPLAY) guess->is_certain = 0;
  if (!is_due || !damat_may_remove_messages() || !prefix->may_change_size) return;
  guess->is_certain = 1;
#ifdef DAMAT_POSTPONED_BYTES
  if (mutant->action == DAMAT_REORDER &&
      (DAMAT_LOAD(DAMAT_PROCESS.postponed.waiting) || prefix->min_total_length > DAMAT_POSTPONED_BYTES))
    return;
#endif
  size_t removed_length = mutant->action == DAMAT_CUT ? (size_t)mutant->first : SIZE_MAX;
  size_t remaining_length = prefix->min_total_length - damat_min(removed_length, prefix->min_total_length);
  guess->length = damat_min(guess->length, remaining_length);
  /* The program may never send the rest, so a drop counts from its first byte. */
  if (mutant->action == DAMAT_COPIES)
    guess->change.before = 1, guess->change.after = 0, guess->change.file = "";
}

/* Merges the two guesses. A message that shrinks has less output than input, up to `max_shortfall` bytes. */
static void damat_compare_guesses(const damat_prediction guesses[2], size_t max_shortfall,
                                  damat_prediction *prediction) {
  size_t length = damat_min(guesses[0].length, guesses[1].length);
  size_t equal_count = damat_count_equal_bytes(guesses[0].bytes, guesses[1].bytes, length);
  if (guesses[0].length != guesses[1].length || length - equal_count > max_shortfall) return;
  damat_memory memory =
      guesses[0].memory.met == guesses[1].memory.met ? guesses[0].memory : prediction->memory;
  *prediction = guesses[0];
  prediction->length = equal_count, prediction->memory = memory;
  prediction->is_certain = guesses[0].is_certain && guesses[1].is_certain;
}

/* `prediction` starts as the original bytes and the mutant's memory before this message. */
static void damat_predict_output(const damat_prefix *prefix, damat_buffer *scratch,
                                 damat_prediction *prediction) {
  const damat_mutant *mutant = damat_get_mutant();
  damat_prediction guesses[2] = {*prediction, *prediction};
  damat_parser parser;
  size_t max_shortfall = SIZE_MAX;
  if (!mutant) {
    prediction->is_certain = !damat_is_fuzzed();
    return;
  }
  const damat_item *item = &damat_items[mutant->item];
  uint32_t model = (uint32_t)item->model;
  if (damat_parse_prefix(&parser, model, prefix->bytes, prefix->known_length, DAMAT_ALL_FIELDS) !=
      DAMAT_INCOMPLETE)
    return;
  int is_of_field = DAMAT_IS_NAMED(&item->field);
  prediction->is_certain = 0;
  if (!damat_is_layout_certain(&parser)) return;
  if (is_of_field && damat_has_leading_checksum(&parser, damat_paths[item->field.index].step)) return;
  size_t length = damat_find_padded_length(&parser, model, prefix, scratch),
         capacity = length + DAMAT_MAX_GROWTH;
  if (!length) return;
  unsigned char *copies = damat_reserve_bytes(scratch, 2 * capacity);
  for (int version = 0; version < 2; version++) {
    unsigned char *copy = copies + version * capacity;
    int status = damat_parse_padded(&parser, model, prefix, length, copy);
    size_t original_length = damat_get_parsed_length(&parser);
    if (damat_is_signed(&parser)) return;
    if (version) memset(copy + prefix->known_length, 0xFF, length - prefix->known_length);
    guesses[version].bytes = copy;
    is_of_field ? damat_guess_field_fault(&parser, status, prefix, &guesses[version])
                : damat_guess_message_fault(&parser, prefix, &guesses[version]);
    int has_shrunk = guesses[version].bytes == copy && !status && parser.call.room < original_length;
    max_shortfall = damat_min(max_shortfall, has_shrunk ? original_length - parser.call.room : 0);
  }
  damat_compare_guesses(guesses, max_shortfall, prediction);
}
#else
#define damat_predict_output(prefix, scratch, prediction) ((void)(prefix))
#endif
