/* The rows of the generated tables. A damat_word and a damat_index are as narrow as the table allows. */

enum { DAMAT_UNSIGNED, DAMAT_SIGNED, DAMAT_REAL };
enum { DAMAT_SET, DAMAT_ADD, DAMAT_SCALE, DAMAT_DRAW, DAMAT_FLIP, DAMAT_HOLD };
enum { DAMAT_COPIES = DAMAT_HOLD + 1, DAMAT_CUT, DAMAT_REPLAY, DAMAT_DELAY }; /* of whole messages */
enum { DAMAT_EXTEND = DAMAT_DELAY + 1, DAMAT_REORDER, DAMAT_RESIZE, DAMAT_NOTHING };
enum { DAMAT_CRC, DAMAT_REFLECTED_CRC, DAMAT_SUM, DAMAT_XOR, DAMAT_ONES_COMPLEMENT, DAMAT_FLETCHER };

/* What is counted about messages that a probe cannot treat as usual. */
enum {
  DAMAT_NOTICE_UNMATCHED,
  DAMAT_NOTICE_SIGNED,
  DAMAT_NOTICE_STREAM_LOST,
  DAMAT_NOTICE_IN_PIECES,
  DAMAT_NOTICE_READ_CONTINUED,
  DAMAT_NOTICES
};

/* `bits` bits, from bit `shift`, of `span` elements of `size` bytes. A negative index counts from the end. */
typedef struct {
  int32_t index;
  uint8_t span, size, little_endian, shift, bits, encoding;
} damat_field;

/* Some consecutive rows of another table. */
typedef struct {
  damat_index first, end;
} damat_rows;

typedef struct {
  damat_rows items, checksums;
  uint32_t extent; /* elements that every message is known to have */
  uint8_t size, takes_a_struct;
} damat_model;

/* A field in the messages that meet a condition. */
typedef struct {
  damat_field field;
  damat_rows terms;
  damat_index model, first_mutant;
  uint8_t selective; /* whether more than the field's value decides if its mutants act */
} damat_item;

/* Applies `action` with its three parameters to each value whose rank is in lowest..highest. */
typedef struct {
  uint64_t salt;
  damat_word lowest, highest;
  damat_word first, second, third;
  damat_index item;
  damat_index next_on_item; /* -1 after the last */
  damat_index memory; /* one that counts calls has its own, since all are followed at once while observing */
  damat_index occurrence; /* -1 for every call */
  uint8_t action;
} damat_mutant;

/* One call of a probe. */
typedef struct {
  unsigned char *bytes;
  size_t length; /* in elements; DAMAT_UNKNOWN behind a bare pointer */
  size_t room;   /* elements that may be touched: the length, or fewer if the compiler knows the array */
} damat_call;

/* What a process remembers for a mutant between calls. */
typedef struct {
  uint64_t held;
  size_t met, calls;
  uint32_t holding;
} damat_memory;

/* A mutation that counts only once the probe's caller has carried it out. */
typedef struct {
  const damat_mutant *mutant; /* set if the message met its condition */
  int due;
  uint64_t before;
#ifdef DAMAT_REPLAY_BYTES
  uint64_t would_apply; /* while observing: for each fault of the whole message that is due, DAMAT_BIT_OF */
#endif
#ifdef DAMAT_SPARE
  damat_spare spare;
  uintptr_t link; /* tells one connection from another */
#endif
#ifdef DAMAT_STEPS
  uint32_t model;       /* the one that has taken the message */
  damat_memory *memory; /* NULL for the process's own */
  size_t resized;       /* if the mutated message is in the spare room, its length plus one */
  uint64_t after;
  uint64_t would_resize; /* like would_apply, for faults of fields that change the message's size */
#endif
} damat_pending;

/* Member by member, or the compiler might call memset. */
static inline void damat_clear_pending(damat_pending *pending) {
  pending->mutant = NULL, pending->due = 0, pending->before = 0;
#ifdef DAMAT_REPLAY_BYTES
  pending->would_apply = 0;
#endif
#ifdef DAMAT_SPARE
  pending->spare.bytes = NULL, pending->spare.capacity = DAMAT_LONGEST_MESSAGE, pending->link = 0;
#endif
#ifdef DAMAT_STEPS
  pending->model = 0, pending->memory = NULL, pending->resized = 0,
  pending->after = pending->would_resize = 0;
#endif
}

/* Two mutants that share a bit cost an execution at worst. */
#define DAMAT_BIT_OF(mutant) (UINT64_C(1) << (mutant) % 64)

#define DAMAT_IS_NAMED(field) (!(field)->size) /* by a layout */
#define DAMAT_UNKNOWN SIZE_MAX
#define DAMAT_USES(action) (DAMAT_ACTIONS >> (action)&1)

/* What observing has seen of an item. */
typedef struct {
  uint64_t count;
  uint64_t lowest_inverted, highest; /* ranks; both only grow from zero */
  uint64_t digest;                   /* of all values, in whatever order */
} damat_values;

#define DAMAT_SAMPLES 8
#define DAMAT_SAMPLE_BYTES 288
