/* What firmware keeps in place of a record: just enough to know what is news to the launcher. */

typedef struct {
  uint32_t mode, mutant;
  uint32_t selected; /* the mutant plus one, so that zero is none */
#ifdef DAMAT_FUZZ_BYTES
  const char *faults;
#endif
  size_t active_calls, short_calls, applications, undoings;
  damat_word first_before, first_after;
  volatile unsigned char mark; /* see touching.h */
#if MUTATIONOPT < 0
  size_t calls[DAMAT_MODEL_COUNT];
  unsigned char would_apply[(DAMAT_MUTANT_COUNT + 7) / 8];
  unsigned char lines[2 * DAMAT_ITEM_COUNT + 1];
  damat_values values[2 * DAMAT_ITEM_COUNT + 1];
#ifdef DAMAT_STEPS
  size_t notices[DAMAT_NOTICES];
#endif
#endif
} damat_link;

#define damat_unit DAMAT_PROCESS.link
#define DAMAT_ACTIVE_SEED damat_mix(DAMAT_STAMPED_SEED)
#define damat_faults() damat_unit.faults
#define damat_watch_for_crashes() ((void)0)
#define damat_watch_this_thread() ((void)0)
#define damat_selected() (damat_unit.selected - 1)
