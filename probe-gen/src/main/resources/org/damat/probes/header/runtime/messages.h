/* Faults of whole messages. */

/* Swaps the message for the one that the process saw before. Returns whether there was one, and it differs.
   A thread that finds another one here passes its message untouched. */
static inline int damat_exchange(damat_delivery *delivery, size_t size) {
  damat_replay *kept = &DAMAT_PROCESS.replay;
  size_t bytes = delivery->length * size, earlier, same = 0;
  int differs;
  damat_touch_all((const unsigned char *)delivery->data, damat_min(bytes, DAMAT_REPLAY_BYTES));
  if (!DAMAT_CLAIM(kept->busy)) return 0;
  earlier = kept->length * size;
  while (kept->whole && same < earlier && same < bytes &&
         kept->bytes[same] == ((unsigned char *)delivery->data)[same])
    same++;
  differs = kept->whole && (earlier != bytes || same < bytes);
  if (differs) damat_copy(delivery->damat_earlier, kept->bytes, earlier);
  delivery->damat_earlier_length = kept->length;
  delivery->damat_number = ++kept->count;
  kept->length = delivery->length;
  kept->whole = bytes <= DAMAT_REPLAY_BYTES;
  if (kept->whole) damat_copy(kept->bytes, delivery->data, bytes);
  DAMAT_RELEASE(kept->busy, 0);
  return differs;
}

static inline void damat_plan(damat_delivery *delivery, const damat_pending *pending, uint32_t model,
                              const char *file, int line) {
  const damat_mutant *mutant = pending->mutant;
  int possible =
      mutant && (mutant->action != DAMAT_REPLAY || damat_exchange(delivery, damat_models[model].size));
  delivery->damat_fault = possible && pending->due ? mutant : NULL;
  delivery->damat_file = file;
  delivery->damat_line = line;
  delivery->damat_model_number = model;
  delivery->damat_would_apply = pending->would_apply;
#ifdef DAMAT_SPARE
  if (mutant && DAMAT_IS(DAMAT_REORDER)) delivery->damat_fault = mutant;
  delivery->damat_room.bytes = pending->spare.bytes, delivery->damat_room.capacity = pending->spare.capacity;
  delivery->damat_link_number = pending->link, delivery->damat_is_due = pending->due;
#endif
#ifdef DAMAT_STEPS
  delivery->damat_resized = pending->resized, delivery->damat_would_resize = pending->would_resize;
  delivery->damat_before = pending->before, delivery->damat_after = pending->after;
#endif
}

#if !DAMAT_BARE_METAL
static inline void damat_wait(uint32_t millis) {
  int saved = errno;
  /* In short steps, so that a signal takes little off it. */
  for (uint32_t step; millis; millis -= step) {
    step = millis < 10 ? millis : 10;
    poll(NULL, 0, (int)step);
  }
  errno = saved;
}
#endif

static inline void damat_carry_out(damat_delivery *delivery) {
  const damat_mutant *fault = delivery->damat_fault;
  uint64_t before = 0, after;
#if MUTATIONOPT < 0
  if (delivery->damat_would_apply)
    damat_observe_delivery(delivery->damat_model_number, delivery->damat_would_apply, 0);
  delivery->damat_would_apply = 0;
#endif
#ifdef DAMAT_STEPS
  damat_deliver_resized(delivery);
#endif
#ifdef DAMAT_POSTPONED_BYTES
  if (delivery->damat_follower) damat_deliver_follower(delivery);
#endif
  if (!fault) return;
  delivery->damat_fault = NULL;
  after = fault->first;
  if (damat_is_null_mutant()) {
    damat_applied(0, 0, delivery->damat_file, delivery->damat_line);
    return;
  }
  if (fault->action == DAMAT_COPIES) {
    before = 1;
    delivery->damat_copies = after;
  } else if (fault->action == DAMAT_CUT) {
    before = delivery->length;
    after = before > fault->first ? before - fault->first : 0;
    delivery->length = (size_t)after;
  } else if (fault->action == DAMAT_REPLAY) {
    before = delivery->damat_number;
    after = before - 1;
    delivery->data = delivery->damat_earlier;
    delivery->length = delivery->damat_earlier_length;
  }
#ifdef DAMAT_SPARE
  if (fault->action == DAMAT_EXTEND) {
    before = delivery->length;
    after = damat_extend(delivery, (size_t)fault->first) ? delivery->length : before;
  }
#endif
#ifdef DAMAT_POSTPONED_BYTES
  if (fault->action == DAMAT_REORDER && damat_reorder(delivery)) before = 1, after = 2;
#endif
  if (before != after) damat_applied(before, after, delivery->damat_file, delivery->damat_line);
#if !DAMAT_BARE_METAL || DAMAT_DELAYS
  if (fault->action == DAMAT_DELAY) damat_wait((uint32_t)fault->first);
#endif
}
