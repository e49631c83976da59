/* From a value to its mutated value. */

static inline uint64_t damat_get_random_stream(const damat_mutant *mutant, damat_memory *memory,
                                               uint64_t seed) {
  /* Calls are far apart in the stream, so that one call's later draws are not the next call's first. */
  return (seed ^ mutant->salt) + DAMAT_COUNT(memory->calls) * UINT64_C(0xD1342543DE82EF95);
}

static inline damat_word damat_scale(const damat_mutant *mutant, const damat_field *field, damat_word raw) {
  damat_word pivot = mutant->first;
  damat_word distance = damat_rank(field, raw) > damat_rank(field, pivot) ? raw - pivot : pivot - raw;
  return (pivot + distance * mutant->second + mutant->third) & damat_mask(field);
}

static inline damat_word damat_draw(const damat_mutant *mutant, const damat_field *field, damat_word raw,
                                    uint64_t stream) {
  damat_word least = damat_rank(field, mutant->first), greatest = damat_rank(field, mutant->second);
  damat_word current = damat_rank(field, raw), drawn;
  damat_word inside = current >= least && current <= greatest;
  if (inside && least == greatest) return raw;
  drawn = least + (damat_word)damat_up_to(&stream, greatest - least - inside);
  return damat_rank(field, drawn + (inside & (drawn >= current)));
}

static inline damat_word damat_flip(const damat_mutant *mutant, damat_word raw, uint64_t stream) {
  damat_word left = (~raw & mutant->first) | (raw & mutant->second);
  uint32_t count = damat_count_bits(left);
  if (count <= mutant->third) return raw ^ left;
  for (uint32_t flipped = 0; flipped < mutant->third; flipped++) {
    damat_word bit = (damat_word)damat_nth_bit(left, damat_up_to_small(&stream, count - flipped - 1));
    left ^= bit;
    raw ^= bit;
  }
  return raw;
}

static inline damat_word damat_hold(const damat_mutant *mutant, damat_word raw, damat_memory *memory) {
  /* A second thread can get here before the first has stored its sample. */
  if (damat_remainder(DAMAT_COUNT(memory->calls), mutant->first) && DAMAT_ACQUIRE(memory->holding)) {
    return (damat_word)DAMAT_LOAD_WIDE(memory->held);
  }
  DAMAT_STORE_WIDE(memory->held, raw);
  DAMAT_RELEASE(memory->holding, 1);
  return raw;
}

/* The compiler leaves out the actions that no row uses. */
#define DAMAT_IS(kind) (DAMAT_USES(kind) && mutant->action == (kind))

static inline damat_word damat_mutated(const damat_mutant *mutant, const damat_field *field, damat_word raw,
                                       damat_memory *memory, uint64_t seed) {
  damat_word rank = damat_rank(field, raw);
  uint64_t stream = 0;
  if (rank < mutant->lowest || rank > mutant->highest) return raw;
  if (DAMAT_IS(DAMAT_SET)) return mutant->first;
  if (DAMAT_IS(DAMAT_HOLD)) return damat_hold(mutant, raw, memory);
  if (DAMAT_IS(DAMAT_DRAW) || DAMAT_IS(DAMAT_FLIP)) stream = damat_get_random_stream(mutant, memory, seed);
  if (DAMAT_IS(DAMAT_FLIP)) return damat_flip(mutant, raw, stream);
#ifdef DAMAT_REAL_ARITHMETIC
  if (field->encoding == DAMAT_REAL) return (damat_word)damat_mutated_real(mutant, field->bits, raw, stream);
#endif
  if (DAMAT_IS(DAMAT_ADD)) return (raw + mutant->first) & damat_mask(field);
  if (DAMAT_IS(DAMAT_SCALE)) return damat_scale(mutant, field, raw);
  return DAMAT_IS(DAMAT_DRAW) ? damat_draw(mutant, field, raw, stream) : raw;
}
