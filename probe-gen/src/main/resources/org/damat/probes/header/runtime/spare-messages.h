/* Deliveries that need room: a message of another size, and one that comes after the next. */

#ifdef DAMAT_STEPS
/* The probe has left a message whose field changed its size in the spare room. */
static inline void damat_deliver_resized(damat_delivery *delivery) {
#if MUTATIONOPT < 0
  if (delivery->damat_would_resize)
    damat_observe_delivery(delivery->damat_model_number, delivery->damat_would_resize, 1);
  delivery->damat_would_resize = 0;
#endif
  if (!delivery->damat_resized) return;
  delivery->data = damat_spare_of(&delivery->damat_room);
  delivery->length = delivery->damat_resized - 1;
  delivery->damat_resized = 0;
#ifdef DAMAT_FUZZES
  if (damat_is_fuzzing()) {
    damat_tell_message(delivery->data, delivery->length);
    return;
  }
#endif
  damat_applied(delivery->damat_before, delivery->damat_after, delivery->damat_file, delivery->damat_line);
}
#endif

/* Returns whether there is room. */
static inline int damat_extend(damat_delivery *delivery, size_t elements) {
  size_t size = damat_models[delivery->damat_model_number].size, bytes = delivery->length * size;
  unsigned char *spare = damat_spare_of(&delivery->damat_room);
  if (bytes + elements * size > delivery->damat_room.capacity) return 0;
  damat_touch_all((const unsigned char *)delivery->data, bytes);
  if (spare != delivery->data) damat_copy(spare, delivery->data, bytes);
  for (size_t at = 0; at < elements * size; at++) ((volatile unsigned char *)spare)[bytes + at] = 0;
  delivery->data = spare;
  delivery->length += elements;
  return 1;
}

#ifdef DAMAT_POSTPONED_BYTES
/* Lets a postponed message follow this one, if both are of one link. Otherwise postpones this one if it is
   due, and returns whether it has. A thread that finds another one here passes its message untouched. */
static inline int damat_reorder(damat_delivery *delivery) {
  damat_postponed *kept = &DAMAT_PROCESS.postponed;
  size_t size = damat_models[delivery->damat_model_number].size, bytes = delivery->length * size;
  int postpones;
  damat_touch_all((const unsigned char *)delivery->data, damat_min(bytes, DAMAT_POSTPONED_BYTES));
  if (!DAMAT_CLAIM(kept->busy)) return 0;
  postpones = !kept->waiting && delivery->damat_is_due && bytes <= DAMAT_POSTPONED_BYTES;
  if (postpones) {
    damat_copy(kept->bytes, delivery->data, bytes);
    kept->length = delivery->length, kept->link = delivery->damat_link_number, kept->waiting = 1;
    delivery->damat_copies = 0;
  } else if (kept->waiting && kept->link == delivery->damat_link_number) {
    delivery->damat_follower = kept->length + 1;
    delivery->damat_copies = 2;
  }
  DAMAT_RELEASE(kept->busy, 0);
  return postpones;
}

/* For the delivery's second round. The first message may have been in the spare room until now. */
static inline void damat_deliver_follower(damat_delivery *delivery) {
  damat_postponed *kept = &DAMAT_PROCESS.postponed;
  size_t bytes = kept->length * damat_models[delivery->damat_model_number].size;
  delivery->damat_follower = 0;
  delivery->damat_copies = 0;
  if (!DAMAT_CLAIM(kept->busy)) return;
  if (kept->waiting && bytes <= delivery->damat_room.capacity) {
    delivery->data = damat_spare_of(&delivery->damat_room);
    delivery->length = kept->length;
    delivery->damat_copies = 1;
    damat_copy(delivery->data, kept->bytes, bytes);
  }
  kept->waiting = 0;
  DAMAT_RELEASE(kept->busy, 0);
}
#endif
