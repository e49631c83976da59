/* What the probes' macros call. */

DAMAT_INLINE int damat_deliver(damat_delivery *delivery) {
#ifdef DAMAT_FUZZES
  if (delivery->data == damat_supplied && delivery->damat_copies)
    damat_tell_message(damat_supplied, damat_supplied_bytes);
#endif
#if DAMAT_PROBES_ON && defined(DAMAT_REPLAY_BYTES)
  damat_carry_out(delivery);
#endif
  return delivery->damat_copies && delivery->damat_copies--;
}

/* Firmware has no environment. It says here, before its first probe, which mutant is active. */
DAMAT_INLINE void damat_select(long mutant) {
#if DAMAT_PROBES_ON && DAMAT_BARE_METAL
  damat_unit.selected = (uint32_t)mutant + 1;
#else
  (void)mutant;
#endif
}

/* Likewise the text of DAMAT_FAULTS, for damat fuzz. It must stay where it is. */
DAMAT_INLINE void damat_select_faults(const char *faults) {
#if defined(DAMAT_FUZZES) && DAMAT_BARE_METAL
  damat_unit.faults = faults;
#else
  (void)faults;
#endif
}

/* For the handler of a processor fault. If the probe's own read or write caused it, that is no kill. */
DAMAT_INLINE void damat_report_fault(void) {
#if DAMAT_PROBES_ON && DAMAT_BARE_METAL
  if (damat_unit.mark) damat_say('D', NULL, 0, NULL, 0);
#endif
}

#if DAMAT_PROBES_ON
static inline damat_delivery damat_offer_with(uint32_t model, void *buffer, size_t length, size_t room,
                                              const char *file, int line, damat_pending *pending) {
  damat_delivery delivery = damat_as_it_is(buffer, length);
  /* The -1 of a failed read is no message. */
  damat_visit(model, length > SIZE_MAX / 2 ? NULL : buffer, length, room, file, line, pending);
#ifdef DAMAT_FUZZES
  if (pending->before) delivery.data = damat_supplied, delivery.length = (size_t)pending->before - 1;
  if (pending->before) damat_supplied_bytes = delivery.length * damat_models[model].size;
#endif
#ifdef DAMAT_REPLAY_BYTES
  damat_plan(&delivery, pending, model, file, line);
#endif
  return delivery;
}

DAMAT_INLINE damat_delivery damat_offer(uint32_t model, void *buffer, size_t length, size_t room,
                                        const char *file, int line) {
  damat_pending pending;
  damat_clear_pending(&pending);
  return damat_offer_with(model, buffer, length, room, file, line, &pending);
}
#else
#define damat_visit(model, buffer, length, room, file, line, pending) \
  ((void)(buffer), (void)(room), (void)(file), (void)(line))
#define damat_offer(model, buffer, length, room, file, line) \
  ((void)(room), (void)(file), (void)(line), damat_as_it_is(buffer, length))
#endif

#if defined(__cplusplus) && !DAMAT_BARE_METAL
#define DAMAT_VECTOR_PROBE(model, name, element)                                                       \
  extern "C++" {                                                                                       \
  DAMAT_INLINE void damat_probe_##model(const char *file, int line, size_t, std::vector<element> *v) { \
    damat_visit(model, v ? v->data() : NULL, v ? v->size() : 0, SIZE_MAX, file, line, NULL);           \
  }                                                                                                    \
  DAMAT_INLINE void name(std::vector<element> *v) {                                                    \
    damat_probe_##model(__FILE__, __LINE__, SIZE_MAX, v);                                              \
  }                                                                                                    \
  }
#else
#define DAMAT_VECTOR_PROBE(model, name, element)
#endif

/* A probe is a macro, which knows its file and line, and also a function, whose address can be taken.
   Behind a bare pointer, a message whose checksum could not be found without its length counts as empty. */
#define DAMAT_BUFFER_PROBES(model, name, element, bare_length)                                       \
  DAMAT_INLINE void damat_probe_##model(const char *file, int line, size_t bytes, element *buffer) { \
    damat_visit(model, buffer, bare_length, bytes / sizeof *buffer, file, line, NULL);               \
  }                                                                                                  \
  DAMAT_INLINE damat_delivery damat_probe_n_##model(const char *file, int line, size_t bytes,        \
                                                    element *buffer, size_t length) {                \
    return damat_offer(model, buffer, length, bytes / sizeof *buffer, file, line);                   \
  }                                                                                                  \
  DAMAT_INLINE void name(element *buffer) {                                                          \
    damat_probe_##model(__FILE__, __LINE__, SIZE_MAX, buffer);                                       \
  }                                                                                                  \
  DAMAT_VECTOR_PROBE(model, name, element)

#if DAMAT_PROBES_ON
#define DAMAT_PROBE(model, ...) \
  damat_probe_##model(__FILE__, __LINE__, DAMAT_WRITABLE_BYTES((__VA_ARGS__)), __VA_ARGS__)
#else
#define DAMAT_WRITABLE_BYTES(buffer) SIZE_MAX
#define DAMAT_PROBE(model, ...) ((void)(__VA_ARGS__))
#define DAMAT_STRUCT_PROBE(model, members, needs, pointer) ((void)(pointer))
#endif

/* This macro expands in the program's own code, so it must give no warning there: of a cast in C++, or of a
   call that returns a struct in gcc's C. */
#ifdef __cplusplus
extern "C++" {
template <class Length>
DAMAT_INLINE size_t damat_length(Length length) {
  return (size_t)length;
}
}
#else
#define damat_length(length) (size_t)(length)
#endif
#if defined(__GNUC__) && !defined(__cplusplus) && __GNUC__ >= 8
#define DAMAT_QUIETLY(call)             \
  __extension__({                       \
    DAMAT_QUIET                         \
    damat_delivery damat_result = call; \
    DAMAT_END_QUIET                     \
    damat_result;                       \
  })
#else
#define DAMAT_QUIETLY(call) call
#endif
#define DAMAT_PROBE_N(model, buffer, length)                                                      \
  DAMAT_QUIETLY(damat_probe_n_##model(__FILE__, __LINE__, DAMAT_WRITABLE_BYTES((buffer)), buffer, \
                                      damat_length(length)))
