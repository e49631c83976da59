/* Which faults of whole messages would apply. */

/* As damat_exchange, but it keeps only a digest, since each mutant has a previous message of its own. */
static inline int damat_follows_another(const damat_call *call, size_t size, damat_memory *memory) {
  uint64_t digest = call->length, earlier = DAMAT_LOAD_WIDE(memory->held);
  uint32_t was_kept = DAMAT_LOAD(memory->holding), fits = call->length <= DAMAT_REPLAY_BYTES / size;
  for (size_t at = 0; fits && at < call->room * size; at++) digest = damat_mix(digest + 1) ^ call->bytes[at];
  DAMAT_STORE_WIDE(memory->held, digest);
  DAMAT_STORE(memory->holding, fits);
  return was_kept && (!fits || digest != earlier);
}

/* A fault of the whole message would apply only if the caller goes on to damat_deliver. */
static inline void damat_observe_message(int32_t id, const damat_call *call, int due,
                                         damat_pending *pending) {
  const damat_mutant *mutant = &damat_mutants[id];
  size_t size = damat_models[damat_items[mutant->item].model].size;
  if (DAMAT_IS(DAMAT_REPLAY) && !damat_follows_another(call, size, &DAMAT_PROCESS.memories[mutant->memory]))
    return;
#ifdef DAMAT_POSTPONED_BYTES
  /* It applies only if a next message comes. Without one, it would lose a message. */
  if (DAMAT_IS(DAMAT_REORDER)) {
    damat_memory *memory = &DAMAT_PROCESS.memories[mutant->memory];
    int is_waiting = (int)DAMAT_LOAD(memory->holding);
    if (is_waiting && DAMAT_LOAD_WIDE(memory->held) == pending->link)
      pending->would_apply |= DAMAT_BIT_OF(id);
    if (is_waiting || !due) return;
    DAMAT_STORE_WIDE(memory->held, pending->link);
    DAMAT_STORE(memory->holding, 1);
    return;
  }
#endif
  if (due && (call->length || !DAMAT_IS(DAMAT_CUT))) pending->would_apply |= DAMAT_BIT_OF(id);
}

DAMAT_RARE void damat_observe_delivery(uint32_t model, uint64_t would_apply, int of_fields) {
  for (int32_t number = damat_models[model].items.first; number < damat_models[model].items.end; number++) {
    const damat_field *field = &damat_items[number].field;
#ifdef DAMAT_STEPS
    if (of_fields && !(DAMAT_IS_NAMED(field) && damat_paths[field->index].may_resize)) continue;
#endif
    if (field->span && !of_fields) continue;
    for (int32_t id = damat_items[number].first_mutant; id >= 0; id = damat_mutants[id].next_on_item) {
      if (would_apply & DAMAT_BIT_OF(id)) damat_report_would_apply((uint32_t)id);
    }
  }
}
