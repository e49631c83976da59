/* The null mutant of mutant N has the selector DAMAT_MUTANT_COUNT + N. It parses, buffers, writes and reports
   as N does, but the bytes that it writes and delivers are the original ones. If a test fails with it, the
   probe broke the test. */

/* Valid once the probes have started. */
static inline uint32_t damat_get_selector(void) {
  return MUTATIONOPT >= 0 ? (uint32_t)(MUTATIONOPT) : DAMAT_LOAD(damat_unit.mutant);
}

static inline uint32_t damat_get_mutant_index(uint32_t selector) {
  return selector < DAMAT_MUTANT_COUNT ? selector : selector - DAMAT_MUTANT_COUNT;
}

static inline int damat_is_null_mutant(void) {
  return damat_get_selector() >= DAMAT_MUTANT_COUNT;
}
