/* When and Occurrence: which messages a mutant acts on. */

typedef struct {
  damat_field field; /* with no span, it stands for the length */
  uint64_t mask, lowest, highest;
  uint8_t negated, opens_alternative;
} damat_term;

typedef struct {
  uint64_t first, last, step, chance;
} damat_occurrence;

static const damat_term damat_terms[] = {DAMAT_TERMS{{0, 0, 1, 0, 0, 8, 0}, 0, 0, 0, 0, 0}};
static const damat_occurrence damat_occurrences[] = {DAMAT_OCCURRENCES{0, 0, 1, 0}};

/* Returns 0 if the message lacks the term's field. */
static inline int damat_rank_of(const damat_term *term, const damat_call *call, uint64_t *rank) {
  const unsigned char *at;
#ifdef DAMAT_STEPS
  if (DAMAT_IS_NAMED(&term->field)) return damat_named_rank(&term->field, term->mask, call, rank);
#endif
  if (!(at = damat_find(&term->field, call))) return 0;
  *rank = call->length;
  if (!term->field.span) return call->length != DAMAT_UNKNOWN;
  *rank = damat_rank(&term->field, damat_read(&term->field, at) & (damat_word)term->mask);
  return 1;
}

static inline int damat_holds(const damat_term *term, const damat_call *call, uint64_t *digest) {
  uint64_t rank;
  if (!damat_rank_of(term, call, &rank)) return 0;
  *digest = *digest * 31 + rank;
  return (rank >= term->lowest && rank <= term->highest) != term->negated;
}

/* Stops at the first term that decides, so an earlier term can guard a later one's read. */
static inline int damat_meets(damat_rows terms, const damat_call *call, uint64_t *digest) {
  int holds = 1;
  if (sizeof damat_terms == sizeof *damat_terms) return 1;
  for (int32_t number = terms.first; number < terms.end; number++) {
    if (damat_terms[number].opens_alternative && holds) return 1;
    if (damat_terms[number].opens_alternative || holds)
      holds = damat_holds(&damat_terms[number], call, digest);
  }
  return holds;
}

static inline int damat_occurs(const damat_mutant *mutant, damat_memory *memory, uint64_t seed) {
  const damat_occurrence *when;
  uint64_t count, stream;
  if (sizeof damat_occurrences == sizeof *when || mutant->occurrence < 0) return 1;
  when = &damat_occurrences[mutant->occurrence];
  count = DAMAT_COUNT(memory->met) + 1;
  stream = damat_mix(~(seed ^ mutant->salt) + count);
  return count >= when->first && count <= when->last && !damat_remainder(count, when->step) &&
         damat_next(&stream) >> 32 < when->chance;
}
