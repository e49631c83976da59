/* The probe: it observes every model, mutates one, or does nothing. */

enum { DAMAT_UNSTARTED, DAMAT_OBSERVING, DAMAT_MUTATING /* + model */, DAMAT_IDLE = INT32_MAX };

DAMAT_RARE uint32_t damat_start(void) {
  int saved = DAMAT_ERRNO;
  uint64_t chosen = MUTATIONOPT >= 0 ? (uint64_t)(MUTATIONOPT) : damat_selected();
  int active = chosen < 2 * DAMAT_MUTANT_COUNT;
  const damat_mutant *mutant = &damat_mutants[active ? damat_get_mutant_index((uint32_t)chosen) : 0];
  int heard = damat_connect(active ? (int32_t)chosen : -2);
  uint32_t mode = !active && heard ? DAMAT_OBSERVING : DAMAT_IDLE;
  if (active && mutant->action != DAMAT_NOTHING)
    mode = DAMAT_MUTATING + (uint32_t)damat_items[mutant->item].model;
#ifdef DAMAT_FUZZES
  if (damat_is_fuzzing()) {
    const char *faults = damat_faults();
    mode = DAMAT_MUTATING + (uint32_t)damat_take(&faults);
    damat_watch_for_crashes();
  }
#endif
  DAMAT_STORE(damat_unit.mutant, active ? (uint32_t)chosen : 0);
  DAMAT_RELEASE(damat_unit.mode, mode);
  DAMAT_RESTORE_ERRNO(saved);
  return mode;
}

static inline uint32_t damat_mode(void) {
  uint32_t mode = DAMAT_ACQUIRE(damat_unit.mode);
  return mode == DAMAT_UNSTARTED ? damat_start() : mode;
}

/* Whether a probe of that model may have anything to do. It has not while another model is mutated. */
static inline int damat_concerns(uint32_t model) {
  uint32_t mode = DAMAT_ACQUIRE(damat_unit.mode);
  return mode <= DAMAT_OBSERVING || mode == DAMAT_MUTATING + model;
}

/* The intercepting wrappers report a change later, once its bytes are delivered. */
#ifndef DAMAT_REPORT_CHANGE
#define DAMAT_REPORT_CHANGE damat_report_change
#endif

static inline void damat_applied(uint64_t before, uint64_t after, const char *file, int line) {
  /* The change comes first: if it faults, the probe is at fault, and that must not count as a kill. */
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  DAMAT_REPORT_CHANGE(before, after, file, line);
}

static inline const damat_mutant *damat_active_mutant(void) {
  return &damat_mutants[damat_get_mutant_index(damat_get_selector())];
}

static inline damat_memory *damat_get_memory(const damat_pending *pending) {
#ifdef DAMAT_STEPS
  if (pending && pending->memory) return pending->memory;
#endif
  return (void)pending, DAMAT_PROCESS.memories;
}

DAMAT_RARE void damat_mutate(const damat_call *call, const char *file, int line, damat_pending *pending) {
  const damat_mutant *mutant = damat_active_mutant();
  const damat_item *item = &damat_items[mutant->item];
  unsigned char *at = damat_find(&item->field, call);
  uint64_t seed = DAMAT_ACTIVE_SEED, unused = 0;
  damat_word before, after;
  uint32_t right;
  int due;
  int met = damat_meets(item->terms, call, &unused);
  damat_report_call(met && !at);
  if (!met) return;
  due = damat_occurs(mutant, damat_get_memory(pending), seed);
  if (at && pending && !item->field.span) pending->mutant = mutant, pending->due = due;
  if (!at || !due || !item->field.span) return;

  before = damat_read(&item->field, at);
  after = damat_mutated(mutant, &item->field, before, DAMAT_PROCESS.memories, seed);
  if (after == before) return;
  right = damat_right_checksums(&damat_models[item->model], &item->field, call);
  damat_toggle(&item->field, at, damat_is_null_mutant() ? 0 : before ^ after);
  damat_repair(&damat_models[item->model], call, right);
  if (pending && damat_models[item->model].takes_a_struct) {
    pending->mutant = mutant, pending->before = before;
  } else {
    damat_applied(before, after, file, line);
  }
}

/* `pending` is NULL for a caller that cannot carry out anything itself. */
static inline void damat_visit(uint32_t model, void *buffer, size_t length, size_t room, const char *file,
                               int line, damat_pending *pending) {
  uint32_t mode = damat_mode();
  const damat_call call = damat_call_with(buffer, length, room);
#ifdef DAMAT_FUZZES
  if (damat_is_fuzzing()) {
    damat_watch_this_thread();
    if (mode == DAMAT_MUTATING + model) damat_fuzz(&call, pending);
    return;
  }
#endif
  if (mode == DAMAT_MUTATING + model) damat_mutate(&call, file, line, pending);
#if MUTATIONOPT < 0
  if (mode == DAMAT_OBSERVING) damat_observe(model, &call, pending);
#endif
}
