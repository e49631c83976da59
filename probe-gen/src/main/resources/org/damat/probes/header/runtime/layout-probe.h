/* The probe of models with layouts. It finds those that a message may be of, and parses it for each. */

DAMAT_RARE void damat_mutate_parsed(damat_parser *parser, const char *file, int line,
                                    damat_pending *pending) {
  const damat_mutant *mutant = damat_active_mutant();
  const damat_call call = damat_call_with(parser->call.bytes, parser->call.length, parser->call.room);
  damat_edit edit;
  int changed;
  if (!DAMAT_IS_NAMED(&damat_items[mutant->item].field)) {
    damat_mutate(&parser->call, file, line, pending);
    return;
  }
  damat_begin_edit(&edit, mutant, damat_get_memory(pending), DAMAT_ACTIVE_SEED);
  if (edit.path->may_resize) edit.capacity = damat_move_to_spare(parser, pending);
  changed = damat_apply_edit(parser, &edit);
  damat_report_call(edit.met && !edit.found);
  if (!changed) return;
  if (parser->call.room == call.room && !edit.resizes) {
    damat_move_back(parser, &call);
    damat_applied(edit.before, edit.after, file, line);
  } else if (pending) {
    pending->resized = parser->call.room + 1;
    pending->before = edit.before, pending->after = edit.after;
  }
}

/* Returns how the message parses for that model. */
DAMAT_RARE int damat_visit_model(uint32_t model, uint32_t mode, const damat_call *call, int64_t identifier,
                                 const char *file, int line, damat_pending *pending) {
  damat_parser parser;
  int status;
  damat_begin_parsing(&parser, model, call, identifier);
  damat_touch_all(call->bytes, call->room);
  if ((status = damat_parse(&parser))) return status;
#if MUTATIONOPT < 0
  /* A delivery has room for only one model, so the faults of an earlier one are taken to be carried out. */
  if (pending && (pending->would_apply || pending->would_resize)) {
    damat_observe_delivery(pending->model, pending->would_apply, 0);
    damat_observe_delivery(pending->model, pending->would_resize, 1);
    pending->would_apply = pending->would_resize = 0;
  }
#endif
  if (pending) pending->model = model;
#ifdef DAMAT_FUZZES
  if (damat_is_fuzzing()) return damat_fuzz_parsed(&parser, pending), status;
#endif
#if MUTATIONOPT < 0
  if (mode == DAMAT_OBSERVING) damat_observe_parsed(&parser, model, pending);
#endif
  if (mode == DAMAT_MUTATING + model) damat_mutate_parsed(&parser, file, line, pending);
  return status;
}

/* The first of the keyed models whose key is not less than this one. */
static inline uint32_t damat_first_with_key(const damat_probe_models *models, uint64_t key) {
  uint32_t first = 0, left = models->keyed;
  for (; left > 1; left -= left / 2) first += models->choices[first + left / 2 - 1].key < key ? left / 2 : 0;
  return first + (left && models->choices[first].key < key);
}

/* The keyed models that the message may be of. Without an identifier, any that is keyed by it may. */
static inline void damat_find_models(const damat_probe_models *models, const damat_call *call,
                                     int64_t identifier, uint32_t *first, uint32_t *end) {
  uint64_t key;
  *first = 0, *end = models->keyed;
  if (!models->keyed || (models->of_identifier && identifier < 0)) return;
  if (models->of_identifier) {
    key = (uint64_t)identifier >> models->start & damat_ones(models->bits);
  } else {
    damat_touch_all(call->bytes, damat_min(call->room, (models->start + models->bits + 7) / 8));
    key = damat_bits_at(call->bytes, call->room, models->start, models->bits, models->little_endian);
  }
  *first = *end = damat_first_with_key(models, key);
  while (*end < models->keyed && models->choices[*end].key == key) ++*end;
}

/* `pending` is NULL for a caller that cannot carry out anything itself. */
static inline void damat_visit_models(const damat_probe_models *models, int64_t identifier, void *buffer,
                                      size_t length, size_t room, const char *file, int line,
                                      damat_pending *pending) {
  uint32_t mode = damat_mode(), first, end;
  const damat_call call = damat_call_with(buffer, length, room);
  int is_taken = 0, is_signed = 0;
#ifdef DAMAT_FUZZES
  if (damat_is_fuzzing()) damat_watch_this_thread();
#endif
  /* The -1 of a failed read is no message. */
  if (mode == DAMAT_IDLE || !buffer || length > SIZE_MAX / 2) return;
  damat_find_models(models, &call, identifier, &first, &end);
  for (uint32_t at = first; call.room == length; at++) {
    uint32_t model;
    int status;
    if (at == end) at = models->keyed;
    if (at >= models->count) break;
    model = models->choices[at].model;
    if (mode != DAMAT_OBSERVING && mode != DAMAT_MUTATING + model) continue;
    status = damat_visit_model(model, mode, &call, identifier, file, line, pending);
    is_taken |= status == DAMAT_PARSED, is_signed |= status == DAMAT_SIGNED_MESSAGE;
  }
#if MUTATIONOPT < 0
  if (mode == DAMAT_OBSERVING && !is_taken)
    damat_touch_all(call.bytes, call.room), damat_observe_untouched(&call, is_signed);
#else
  (void)is_taken, (void)is_signed;
#endif
}
