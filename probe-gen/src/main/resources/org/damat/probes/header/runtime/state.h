/* What the probes of one program share. Nothing here takes a lock, so a probe may run in a signal handler, in
   an interrupt or in the child of a fork. */

#ifdef DAMAT_REPLAY_BYTES
typedef struct {
  size_t count, length;
  int busy, whole;
  unsigned char bytes[DAMAT_REPLAY_BYTES];
} damat_replay;
#endif

#ifdef DAMAT_POSTPONED_BYTES
typedef struct {
  size_t length;
  uintptr_t link;
  int busy, waiting;
  unsigned char bytes[DAMAT_POSTPONED_BYTES];
} damat_postponed;
#endif

#define DAMAT_VERIFIED_ACCESS_COUNT 1021

typedef struct {
  damat_link link;
#if !DAMAT_BARE_METAL
  const char *inherited;                                    /* see variables.h */
  uintptr_t verified_accesses[DAMAT_VERIFIED_ACCESS_COUNT]; /* see touching.h */
#endif
  /* The first is the active mutant's. Observing follows all mutants at once, and needs the others. */
  damat_memory memories[DAMAT_BARE_METAL && MUTATIONOPT >= 0 ? 1 : DAMAT_MEMORY_COUNT];
#ifdef DAMAT_REPLAY_BYTES
  damat_replay replay;
#endif
#ifdef DAMAT_POSTPONED_BYTES
  damat_postponed postponed;
#endif
#ifdef DAMAT_FUZZ_BYTES
  size_t fuzzed_calls;
  int watched;
#endif
} damat_process;

/* Weak, so that all files and libraries get the same one. Its name changes with the header. */
extern damat_process DAMAT_PROCESS;
__attribute__((__weak__, __visibility__("default"))) damat_process DAMAT_PROCESS;
