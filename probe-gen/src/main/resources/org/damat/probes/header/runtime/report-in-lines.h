/* What probes report, written as lines. Firmware has no end at which to sum up, and may crash, so all is said
   when it first happens. Counts are repeated ever more rarely, which keeps the output small. */

enum { DAMAT_EXACT_COUNTS = 16, DAMAT_MOST_VALUE_LINES = 32 };

static inline int damat_is_worth_a_line(size_t count) {
  return count <= DAMAT_EXACT_COUNTS || !(count & (count - 1));
}

DAMAT_RARE void damat_say(int kind, const uint64_t *numbers, int count, const void *bytes, size_t length) {
  damat_line line;
  damat_begin_line(&line, kind);
  while (count--) damat_put_number(&line, *numbers++);
  if (bytes) damat_put_bytes(&line, bytes, length);
  damat_end_line(&line);
}

DAMAT_RARE void damat_say_count(int kind, uint32_t subject, size_t count) {
  const uint64_t numbers[] = {subject, count};
  if (damat_is_worth_a_line(count)) damat_say(kind, numbers, 2, NULL, 0);
}

static inline int damat_connect(int32_t mutant) {
  uint64_t identity[3];
  identity[0] = DAMAT_TABLE_HASH, identity[1] = DAMAT_BUILD_ID, identity[2] = (uint32_t)mutant;
  damat_say('I', identity, 3, NULL, 0);
  return 1;
}

static inline void damat_report_call(int too_short) {
  damat_say_count('N', 0, ++damat_unit.active_calls);
  if (too_short) damat_say_count('N', 1, ++damat_unit.short_calls);
}

static inline void damat_report_change(uint64_t before, uint64_t after, const char *file, int line) {
  const uint64_t numbers[] = {before, after, (uint32_t)line};
  if (!damat_unit.applications) {
    damat_unit.first_before = (damat_word)before, damat_unit.first_after = (damat_word)after;
    damat_say('F', numbers, 3, file, DAMAT_UNKNOWN);
  } else if ((damat_word)before == damat_unit.first_after && (damat_word)after == damat_unit.first_before) {
    damat_say_count('N', 3, ++damat_unit.undoings);
  }
  damat_say_count('N', 2, ++damat_unit.applications);
}

static inline volatile unsigned char *damat_set_mark(void) {
  damat_unit.mark = 1;
  return &damat_unit.mark;
}

static inline void damat_clear_mark(volatile unsigned char *mark) {
  *mark = 0;
}

#if MUTATIONOPT < 0
static inline size_t damat_report_message(uint32_t model) {
  damat_say_count('C', model, ++damat_unit.calls[model]);
  return damat_unit.calls[model] - 1;
}

#ifdef DAMAT_STEPS
/* Notices are counted as if they were models after the last. */
static inline size_t damat_report_notice(int kind) {
  damat_say_count('C', DAMAT_MODEL_COUNT + (uint32_t)kind, ++damat_unit.notices[kind]);
  return damat_unit.notices[kind] - 1;
}
#endif

static inline void damat_report_sample(uint32_t model, int slot, const void *bytes, size_t kept, int whole) {
  const uint64_t numbers[] = {model, (uint32_t)whole};
  (void)slot;
  damat_say('S', numbers, 2, bytes, kept);
}

static inline uint64_t damat_values_so_far(uint32_t number) {
  return damat_unit.values[number].count;
}

/* A constant takes one line. Once an item that varies has had its lines, the launcher assumes any values. */
DAMAT_RARE void damat_report_value(uint32_t number, uint64_t rank) {
  damat_values *values = &damat_unit.values[number];
  unsigned char *lines = &damat_unit.lines[number];
  uint64_t numbers[5];
  if (values->lowest_inverted < ~rank) values->lowest_inverted = ~rank;
  if (values->highest < rank) values->highest = rank;
  values->digest += damat_next(&rank);
  if (values->count++ && ~values->lowest_inverted == values->highest) return;
  if (*lines == DAMAT_MOST_VALUE_LINES && !damat_is_worth_a_line((size_t)values->count)) return;
  if (*lines < DAMAT_MOST_VALUE_LINES) ++*lines;
  numbers[0] = number, numbers[1] = ~values->lowest_inverted, numbers[2] = values->highest;
  numbers[3] = values->digest, numbers[4] = *lines < DAMAT_MOST_VALUE_LINES;
  damat_say('V', numbers, 5, NULL, 0);
}

static inline int damat_is_known_to_apply(uint32_t mutant) {
  return damat_unit.would_apply[mutant / 8] >> mutant % 8 & 1;
}

static inline void damat_report_would_apply(uint32_t mutant) {
  damat_unit.would_apply[mutant / 8] |= (unsigned char)(1 << mutant % 8);
  damat_say_count('W', mutant, 1);
}
#endif
