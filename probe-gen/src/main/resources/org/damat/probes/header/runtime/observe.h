/* Observing: the same code as mutating, for all mutants at once, with the result thrown away. */

/* Keeps the first five messages, and then ever fewer. */
static inline void damat_sample_message(uint32_t number, const damat_call *call) {
  static const uint16_t calls[DAMAT_SAMPLES] = {0, 1, 2, 3, 4, 9, 49, 499};
  const damat_model *model = &damat_models[number];
  uint64_t earlier = damat_report_message(number);
  size_t bytes = damat_extent(model, call), kept = bytes < DAMAT_SAMPLE_BYTES ? bytes : DAMAT_SAMPLE_BYTES;
  for (int slot = 0; slot < DAMAT_SAMPLES && call->bytes; slot++) {
    if (earlier != calls[slot]) continue;
    damat_touch_all(call->bytes, kept);
    damat_report_sample(number, slot, call->bytes, kept,
                        call->length != DAMAT_UNKNOWN && kept == call->length * model->size);
  }
}

static inline void damat_observe_item(uint32_t number, const damat_call *call, damat_pending *pending) {
  const damat_item *item = &damat_items[number];
  uint32_t context = DAMAT_ITEM_COUNT + number;
  uint64_t digest = 0;
  damat_word raw = 0;
  int met = damat_meets(item->terms, call, &digest);
  const unsigned char *at = damat_find(&item->field, call);
  if (item->selective) damat_report_value(context, digest + damat_values_so_far(context));
  if (!met) return;
  if (at) raw = damat_read(&item->field, at);
  if (at) damat_report_value(number, damat_rank(&item->field, raw));
  for (int32_t id = item->first_mutant; id >= 0; id = damat_mutants[id].next_on_item) {
    const damat_mutant *mutant = &damat_mutants[id];
    damat_memory *memory = &DAMAT_PROCESS.memories[mutant->memory];
    if (damat_is_known_to_apply((uint32_t)id)) continue;
    int due = damat_occurs(mutant, memory, DAMAT_ACTIVE_SEED);
    if (at && pending && !item->field.span) damat_observe_message(id, call, due, pending);
    if (at && due && item->field.span && damat_mutated(mutant, &item->field, raw, memory, 0) != raw) {
      damat_report_would_apply((uint32_t)id);
    }
  }
}

static inline void damat_observe_items(uint32_t model, const damat_call *call, damat_pending *pending) {
  for (int32_t item = damat_models[model].items.first; item < damat_models[model].items.end; item++) {
    damat_observe_item((uint32_t)item, call, pending);
  }
}

DAMAT_RARE void damat_observe(uint32_t model, const damat_call *call, damat_pending *pending) {
  damat_sample_message(model, call);
  damat_observe_items(model, call, pending);
}
