/* Room for a message that a fault has made longer. Each thread has its own, so that a delivery stays small;
   it is good until that thread's next probe of the mutated model. Its name changes with its size. */

#ifndef DAMAT_LONGEST_MESSAGE
#if DAMAT_BARE_METAL
#define DAMAT_LONGEST_MESSAGE 320
#else
#define DAMAT_LONGEST_MESSAGE 4096
#endif
#endif

#if DAMAT_BARE_METAL
#define DAMAT_OF_THREAD
#else
#define DAMAT_OF_THREAD __thread
#endif
#define DAMAT_JOINED(name, size) name##size
#define DAMAT_SPARE_NAMED(size) DAMAT_JOINED(damat_spare_, size)
#define DAMAT_SPARE_WORDS DAMAT_SPARE_NAMED(DAMAT_LONGEST_MESSAGE)

extern DAMAT_OF_THREAD uint64_t DAMAT_SPARE_WORDS[DAMAT_LONGEST_MESSAGE / 8 + 1];
__attribute__((__weak__)) DAMAT_OF_THREAD uint64_t DAMAT_SPARE_WORDS[DAMAT_LONGEST_MESSAGE / 8 + 1];

/* A wrapper brings room of its own for a long message. */
typedef struct {
  unsigned char *bytes; /* NULL for the thread's */
  size_t capacity;
} damat_spare;

static inline unsigned char *damat_spare_of(const damat_spare *spare) {
  return spare->bytes ? spare->bytes : (unsigned char *)DAMAT_SPARE_WORDS;
}
