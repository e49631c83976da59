/* What a probe with a length returns. To let faults of whole messages act, send like this:

     damat_delivery out = mutate_FM_Frame_n(frame, length);
     while (damat_deliver(&out)) send(link, out.data, out.length, 0);

   Such a fault happens in damat_deliver, so one that the caller ignores is never counted as applied. */
typedef struct {
  void *data;
  size_t length;
  uint64_t damat_copies;
#if DAMAT_PROBES_ON && defined(DAMAT_REPLAY_BYTES)
  const damat_mutant *damat_fault;
  const char *damat_file;
  int damat_line;
  uint32_t damat_model_number;
  uint64_t damat_would_apply;
  size_t damat_earlier_length;
  uint64_t damat_number;
  uint64_t damat_earlier[DAMAT_REPLAY_BYTES / 8 + 1];
#ifdef DAMAT_SPARE
  damat_spare damat_room;
  uintptr_t damat_link_number;
  size_t damat_follower; /* the length, plus one, of a postponed message that is delivered next */
  int damat_is_due;
#endif
#ifdef DAMAT_STEPS
  size_t damat_resized;
  uint64_t damat_before, damat_after, damat_would_resize;
#endif
#endif
} damat_delivery;

DAMAT_INLINE damat_delivery damat_as_it_is(void *buffer, size_t length) {
  damat_delivery delivery;
  delivery.data = buffer;
  delivery.length = length;
  delivery.damat_copies = 1;
#if DAMAT_PROBES_ON && defined(DAMAT_REPLAY_BYTES)
  delivery.damat_fault = NULL;
  delivery.damat_would_apply = 0;
#ifdef DAMAT_SPARE
  delivery.damat_follower = 0;
#endif
#ifdef DAMAT_STEPS
  delivery.damat_resized = 0, delivery.damat_would_resize = 0;
#endif
  delivery.damat_earlier_length = 0;
  delivery.damat_number = 0;
#endif
  return delivery;
}
