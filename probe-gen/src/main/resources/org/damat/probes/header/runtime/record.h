/* The record on Linux: a file that the launcher creates and every process of a test maps. What is stored in
   it outlasts a crash. It is made of little-endian 64-bit words, but for a file name and samples. */

#define DAMAT_RECORD_MAGIC UINT64_C(0x31305254414D4144) /* "DAMATR" and the version, "01" */

#define DAMAT_MARKS 32
#define DAMAT_UNPROBED_PROGRAMS 16

typedef struct {
  uint64_t table, build, mutant;
} damat_identity;

/* A word that is only ever zero or not, and that any processor can set in one step. */
typedef struct {
  uint32_t set, unused;
} damat_flag;

/* A few of a model's messages, in which the launcher looks for checksums and for untargeted fields. */
typedef struct {
  damat_flag claimed;
  uint64_t kept, whole;
  unsigned char bytes[DAMAT_SAMPLE_BYTES];
} damat_sample;

typedef struct {
  uint64_t magic;
  damat_identity expected;
  uint64_t stamped, unstamped; /* flags: a probe of that kind had the expected identity */
  uint64_t other_identities;   /* flag: a probe had another identity, which follows */
  damat_identity other_identity;
  uint64_t active_calls, short_calls, applications;
  damat_flag first_claimed, first_complete;
  uint64_t first_before, first_after, first_line;
  char first_file[192];
  unsigned char obstacles[16];      /* flags that the intercepting wrappers set */
  uint64_t seed;                    /* for a process that has lost its environment */
  uint64_t undone;                  /* flag: a later application reversed the first */
  unsigned char marks[DAMAT_MARKS]; /* see touching.h */
  /* The file has the rest only while observing. */
  uint64_t calls[DAMAT_MODEL_COUNT];
  unsigned char would_apply[(DAMAT_MUTANT_COUNT + 63) / 64 * 8];
  damat_values values[2 * DAMAT_ITEM_COUNT + 1]; /* of each item, then of what selects its messages */
  damat_sample samples[DAMAT_MODEL_COUNT + 1][DAMAT_SAMPLES]; /* the last are of no model */
  uint64_t notices[DAMAT_NOTICES];
  char unprobed_programs[DAMAT_UNPROBED_PROGRAMS][32]; /* a letter for the reason, and the name */
} damat_record;

typedef damat_record *damat_link;

#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define DAMAT_LE(word) __builtin_bswap64(word)
#else
#define DAMAT_LE(word) (word)
#endif
#define DAMAT_GET(place) DAMAT_LE(DAMAT_LOAD_WIDE(place))
#define DAMAT_PUT(place, what) DAMAT_STORE_WIDE(place, DAMAT_LE(what))

/* Threads may lose a count, but never bring it back to zero. That spares a locked instruction. */
#define DAMAT_TALLY(place) DAMAT_PUT(place, DAMAT_GET(place) + 1)

static inline void damat_raise(uint64_t *place, uint64_t to) {
#if DAMAT_64_BIT
  uint64_t found = DAMAT_LOAD(*place);
  while (DAMAT_LE(found) < to) {
    if (__atomic_compare_exchange_n(place, &found, DAMAT_LE(to), 1, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
      return;
  }
#else
  if (DAMAT_GET(*place) < to) DAMAT_PUT(*place, to);
#endif
}
