/* What probes report, written into the mapped record. */

static inline void damat_report_call(int too_short) {
  damat_record *record = DAMAT_LOAD(damat_unit.record);
  if (record) DAMAT_TALLY(record->active_calls);
  if (record && too_short) DAMAT_TALLY(record->short_calls);
}

DAMAT_RARE void damat_record_first(damat_record *record, uint64_t before, uint64_t after, const char *file,
                                   int line) {
  size_t length = __builtin_strlen(file), kept = damat_min(length, sizeof record->first_file);
  if (!DAMAT_CLAIM(record->first_claimed.set)) return;
  DAMAT_PUT(record->first_before, before);
  DAMAT_PUT(record->first_after, after);
  DAMAT_PUT(record->first_line, (uint64_t)line);
  damat_copy(record->first_file, file + (length - kept), kept);
  DAMAT_RELEASE(record->first_complete.set, 1);
}

static inline void damat_report_change(uint64_t before, uint64_t after, const char *file, int line) {
  damat_record *record = DAMAT_LOAD(damat_unit.record);
  if (!record) return;
  DAMAT_TALLY(record->applications);
  if (!DAMAT_ACQUIRE(record->first_complete.set)) {
    damat_record_first(record, before, after, file, line);
  } else if (before == DAMAT_GET(record->first_after) && after == DAMAT_GET(record->first_before)) {
    DAMAT_PUT(record->undone, 1);
  }
}

/* Takes a free mark, so that no other call clears one that a death has left. A thread begins its search at a
   place given by its stack, so two hardly ever take the same at once, and no locked instruction is needed. */
static inline volatile unsigned char *damat_set_mark(void) {
  damat_record *record = DAMAT_LOAD(damat_unit.record);
  const void *stack = __builtin_frame_address(0);
  uint32_t start = (uint32_t)((uintptr_t)stack >> 12) * 0x9E3779B1u >> 27;
  for (uint32_t tried = 0; record && tried < DAMAT_MARKS; tried++) {
    volatile unsigned char *mark = &record->marks[(start + tried) % DAMAT_MARKS];
    if (DAMAT_LOAD(*mark)) continue;
    DAMAT_STORE(*mark, 1);
    return mark;
  }
  return NULL;
}

static inline void damat_clear_mark(volatile unsigned char *mark) {
  if (mark) DAMAT_STORE(*mark, 0);
}

/* Returns how many of the model's messages came before. */
static inline uint64_t damat_report_message(uint32_t model) {
  uint64_t *calls = &DAMAT_LOAD(damat_unit.record)->calls[model], earlier = DAMAT_GET(*calls);
  DAMAT_PUT(*calls, earlier + 1);
  return earlier;
}

/* Returns how many of its kind came before. */
static inline uint64_t damat_report_notice(int kind) {
  uint64_t *count = &DAMAT_LOAD(damat_unit.record)->notices[kind], earlier = DAMAT_GET(*count);
  DAMAT_PUT(*count, earlier + 1);
  return earlier;
}

static inline void damat_report_sample(uint32_t model, int slot, const void *bytes, size_t kept, int whole) {
  damat_sample *sample = &DAMAT_LOAD(damat_unit.record)->samples[model][slot];
  if (!DAMAT_CLAIM(sample->claimed.set)) return;
  damat_copy(sample->bytes, bytes, kept);
  DAMAT_PUT(sample->whole, (uint64_t)whole);
  DAMAT_PUT(sample->kept, kept);
}

static inline uint64_t damat_values_so_far(uint32_t number) {
  return DAMAT_GET(DAMAT_LOAD(damat_unit.record)->values[number].count);
}

static inline void damat_report_value(uint32_t number, uint64_t rank) {
  damat_values *values = &DAMAT_LOAD(damat_unit.record)->values[number];
  damat_raise(&values->lowest_inverted, ~rank);
  damat_raise(&values->highest, rank);
  DAMAT_PUT(values->digest, DAMAT_GET(values->digest) + damat_next(&rank));
  DAMAT_TALLY(values->count);
}

static inline int damat_is_known_to_apply(uint32_t mutant) {
  return DAMAT_LOAD(DAMAT_LOAD(damat_unit.record)->would_apply[mutant / 8]) >> mutant % 8 & 1;
}

static inline void damat_report_would_apply(uint32_t mutant) {
  unsigned char *flags = &DAMAT_LOAD(damat_unit.record)->would_apply[mutant / 8];
  __atomic_fetch_or(flags, (unsigned char)(1 << mutant % 8), __ATOMIC_RELAXED);
}
