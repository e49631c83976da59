/* What the wrappers add to the probe record. */

/* Why a fault that was due was not carried out. The order is that of the Java enum Obstacle. */
enum {
  DAMAT_OBSTACLE_SPLIT_MESSAGE,
  DAMAT_OBSTACLE_FIXED_SIZE,
  DAMAT_OBSTACLE_UNFRAMED,
  DAMAT_OBSTACLE_CONTINUED_READ,
  DAMAT_OBSTACLE_BYPASSED,
  DAMAT_OBSTACLE_COPY_REJECTED,
  DAMAT_OBSTACLE_NOT_A_SOURCE,
  DAMAT_OBSTACLE_UNREAD,
  DAMAT_OBSTACLE_DISTORTED
};

/* One application of the mutant. It is reported once the program or its peer can see it. */
typedef struct {
  uint64_t before, after;
  const char *file; /* NULL for no change */
  int line;
} damat_change;

static DAMAT_THREAD_LOCAL damat_change damat_captured_change;

/* The probes call this in place of damat_report_change. */
static void damat_capture_change(uint64_t before, uint64_t after, const char *file, int line) {
  const damat_change change = {before, after, file, line};
  damat_captured_change = change;
}

static inline damat_change damat_take_captured_change(void) {
  damat_change change = damat_captured_change;
  damat_captured_change.file = NULL;
  return change;
}

static inline void damat_commit_change(damat_change *change) {
  if (change->file) damat_report_change(change->before, change->after, change->file, change->line);
  change->file = NULL;
}

static inline int damat_is_observing(void) {
  return damat_mode() == DAMAT_OBSERVING;
}

static inline void damat_count_notice(int notice) {
  if (damat_is_observing()) damat_report_notice(notice);
}

static void damat_report_obstacle(int obstacle) {
  damat_record *record = damat_is_observing() ? NULL : DAMAT_LOAD(damat_unit.record);
  if (record) DAMAT_STORE(record->obstacles[obstacle], 1);
}

/* Names a program whose calls cannot reach a probe, so that the launcher can explain a baseline that reaches
   none. It does not verify the identity, since that would count as reaching a probe. */
static void damat_report_unprobed_program(char reason, const char *name) {
  int saved_errno = errno;
  damat_record *record = damat_linked_record();
  char entry[sizeof record->unprobed_programs[0]] = {reason};
  errno = saved_errno;
  if (!record || DAMAT_GET(record->expected.table) != DAMAT_TABLE_HASH ||
      DAMAT_GET(record->expected.mutant) != (uint64_t)-2)
    return;
  memcpy(entry + 1, name, damat_min(strlen(name), sizeof entry - 2));
  for (size_t index = 0; index < DAMAT_UNPROBED_PROGRAMS; index++) {
    char *stored = record->unprobed_programs[index], expected = 0;
    if (__atomic_compare_exchange_n(stored, &expected, reason, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
      memcpy(stored, entry, sizeof entry);
    if (!memcmp(stored, entry, sizeof entry)) return;
  }
}
