/* What the macros of probes with layouts call. They take any pointer, and a length in bytes. */

#if DAMAT_PROBES_ON
DAMAT_INLINE damat_delivery damat_offer_pending(const damat_probe_models *models, int64_t identifier,
                                                void *buffer, size_t length, size_t room, const char *file,
                                                int line, damat_pending *pending) {
  damat_delivery delivery = damat_as_it_is(buffer, length);
  damat_visit_models(models, identifier, buffer, length, room, file, line, pending);
  damat_plan(&delivery, pending, pending->model, file, line);
  return delivery;
}

DAMAT_INLINE damat_delivery damat_offer_to(uint32_t probe, int64_t identifier, void *buffer, size_t length,
                                           size_t room, const char *file, int line) {
  damat_pending pending;
  damat_clear_pending(&pending);
  return damat_offer_pending(&damat_probes[probe], identifier, buffer, length, room, file, line, &pending);
}

DAMAT_INLINE void damat_visit_probe(uint32_t probe, void *buffer, size_t length, size_t room,
                                    const char *file, int line) {
  damat_visit_models(&damat_probes[probe], -1, buffer, length, room, file, line, NULL);
}
#else
#define damat_offer_to(probe, identifier, buffer, length, room, file, line) \
  ((void)(identifier), damat_as_it_is(buffer, length))
#define damat_visit_probe(probe, buffer, length, room, file, line) ((void)(buffer))
#endif

#define DAMAT_LAYOUT_PROBE_N(probe, identifier, buffer, length)                 \
  DAMAT_QUIETLY(damat_offer_to(probe, identifier, buffer, damat_length(length), \
                               DAMAT_WRITABLE_BYTES((buffer)), __FILE__, __LINE__))

/* A probe without a length takes the message to have the size that its layout always has. */
#define DAMAT_LAYOUT_PROBE(probe, bytes, buffer) \
  damat_visit_probe(probe, buffer, bytes, DAMAT_WRITABLE_BYTES((buffer)), __FILE__, __LINE__)

DAMAT_INLINE int64_t damat_identifier(uint32_t identifier) {
  return identifier;
}
