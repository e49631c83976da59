/* The probe of a state machine: `machine` went from one state to another on `input`, and now shows `output`,
   which may be NULL. */

#if DAMAT_PROBES_ON
DAMAT_RARE void damat_tell_transition(const char *machine, const char *from, const char *input,
                                      const char *to, const char *output) {
  static size_t told;
  damat_line line;
#if !DAMAT_BARE_METAL
  if (!damat_variable("DAMAT_NOTES")) return;
#endif
  if (DAMAT_COUNT(told) >= 100000) return;
  damat_begin_line(&line, 'T');
  damat_put_bytes(&line, machine, DAMAT_UNKNOWN);
  damat_put_bytes(&line, from, DAMAT_UNKNOWN);
  damat_put_bytes(&line, input, DAMAT_UNKNOWN);
  damat_put_bytes(&line, to, DAMAT_UNKNOWN);
  damat_put_bytes(&line, output, DAMAT_UNKNOWN);
  damat_end_line(&line);
}

/* A function of its own, since clang can warn of the program's call to one that is marked as unused. */
DAMAT_INLINE void damat_transition(const char *machine, const char *from, const char *input, const char *to,
                                   const char *output) {
  damat_tell_transition(machine, from, input, to, output);
}
#else
#define damat_transition(machine, from, input, to, output) \
  ((void)(machine), (void)(from), (void)(input), (void)(to), (void)(output))
#endif
