/* The rows of the intercept table, and sets of them. */

#ifndef DAMAT_STEPS
typedef void damat_probe_models;
#endif

enum { DAMAT_SENDING, DAMAT_RECEIVING };

/* The functions that a row can name. DAMAT_CUSTOM is one that the table declares. */
enum {
  DAMAT_CUSTOM,
  DAMAT_WRITE,
  DAMAT_WRITEV,
  DAMAT_PWRITE,
  DAMAT_PWRITEV,
  DAMAT_SEND,
  DAMAT_SENDTO,
  DAMAT_SENDMSG,
  DAMAT_SENDMMSG,
  DAMAT_READ,
  DAMAT_READV,
  DAMAT_PREAD,
  DAMAT_PREADV,
  DAMAT_RECV,
  DAMAT_RECVFROM,
  DAMAT_RECVMSG,
  DAMAT_RECVMMSG
};

typedef struct {
  int function, direction;
  uint32_t model;                   /* the first of its models */
  uint32_t group;                   /* equal for two rows that have the same models */
  const damat_probe_models *models; /* NULL if the model has no layout */
  int is_framed;                    /* whether the layouts tell where a message in a stream ends */
  int is_shared;                    /* whether another model without a layout gets the same calls */
  int is_source;                    /* whether each call after which it probes receives a new message */
  int has_can_frames;               /* whether each call carries a can_frame or a canfd_frame */
  const char *file;
  int line;
  const char *program, *path;
  uint32_t path_row; /* the index of the first row with this path */
  int port, local_port, remote_port;
} damat_interception;

enum { DAMAT_ROW_WORD_COUNT = (DAMAT_ROW_COUNT + 63) / 64 };

typedef struct {
  uint64_t words[DAMAT_ROW_WORD_COUNT];
} damat_row_set;

static inline void damat_clear_rows(damat_row_set *rows) {
  memset(rows, 0, sizeof *rows);
}

static inline void damat_add_row(damat_row_set *rows, size_t index) {
  rows->words[index / 64] |= UINT64_C(1) << index % 64;
}

static inline void damat_add_rows(damat_row_set *rows, const damat_row_set *others) {
  for (size_t word = 0; word < DAMAT_ROW_WORD_COUNT; word++) rows->words[word] |= others->words[word];
}

static inline int damat_has_row(const damat_row_set *rows, size_t index) {
  return rows->words[index / 64] >> index % 64 & 1;
}

/* The first index in `rows` that is not below `index`, or DAMAT_ROW_COUNT. */
static inline size_t damat_find_row(const damat_row_set *rows, size_t index) {
  for (; index < DAMAT_ROW_COUNT; index = (index | 63) + 1) {
    uint64_t bits = rows->words[index / 64] >> index % 64;
    if (bits) return index + (size_t)__builtin_ctzll(bits);
  }
  return DAMAT_ROW_COUNT;
}

static inline int damat_has_rows(const damat_row_set *rows) {
  return damat_find_row(rows, 0) < DAMAT_ROW_COUNT;
}

#define DAMAT_FOR_EACH_ROW(index, rows)                                 \
  for (size_t index = damat_find_row(rows, 0); index < DAMAT_ROW_COUNT; \
       index = damat_find_row(rows, index + 1))
