/* The rows of the tables of layouts. A step is a field; steps and measures are numbered within their layout.
 */

enum { DAMAT_NUMBER, DAMAT_VARINT, DAMAT_IDENTIFIER, DAMAT_GROUP };
enum { DAMAT_ONE, DAMAT_FIXED, DAMAT_COUNTED, DAMAT_REST, DAMAT_OPTIONAL };
enum { DAMAT_LENGTH, DAMAT_CHECKSUM, DAMAT_ELEMENTS };

/* The bits of a step's flags. */
enum {
  DAMAT_AT_A_BYTE = 1,
  DAMAT_CONSTANT = 2,
  DAMAT_SIGNATURE = 4,
  DAMAT_MAY_BE_CUT = 8,
  DAMAT_BEGINS_CUT = 16,
  DAMAT_ENDS_CUT = 32,
  DAMAT_PLAIN = 64, /* one number that is always there, after the one before, and is never cut */
  DAMAT_PLAIN_BYTES =
      128 /* likewise, bytes whose count is the value of such a number, which measures only them */
};

typedef struct {
  uint8_t kind, count, flags, bits, encoding, little_endian;
  uint8_t depth;    /* how many arrays of layouts hold it */
  int16_t end;      /* the first step that is not within it */
  int16_t measure;  /* the one that gives its count, or that bounds its room; -1 for none */
  int32_t position; /* -1 for after the others */
  uint32_t amount;  /* a fixed count, or the bits of its room that later fields need */
  damat_rows presence, match;
} damat_step;

/* The field `holder` tells something about the steps from `first` to before `end`. They end with `last`. */
typedef struct {
  uint8_t kind;
  int16_t holder, first, last, end;
  int16_t array;                   /* the innermost array of layouts that holds them all, or -1 */
  int32_t factor, addend, divisor; /* a size is (value * factor + addend) / divisor */
  uint8_t sum_kind, mirrors_result;
  int16_t extra_byte; /* -1 for none */
  uint64_t polynomial, initial, final_xor;
} damat_measure;

/* Of its measures, the lengths come first, and then the checksums. */
typedef struct {
  int32_t first_step, first_measure;
  int16_t steps, lengths, lengths_and_checksums;
  int16_t cut;     /* the length whose range loses its last zeros, or -1 */
  int16_t overall; /* the length by which a reader can pass over a message, or -1 */
  uint8_t allows_more_bytes;
} damat_layout;

/* A field that a row or a condition names. The damat_field of such a one has size 0, and this row as its
 * index. */
typedef struct {
  int16_t step;
  int16_t array;      /* the innermost array of layouts that holds it, or -1 */
  uint8_t may_resize; /* whether a new value may change the message's size */
  int32_t compared;   /* the path that a condition compares it with, or -1 */
  int32_t element;    /* of its own array */
  int32_t indexes[4]; /* of the arrays of layouts, outermost first */
} damat_path;

#define DAMAT_EVERY INT32_MAX
#define DAMAT_WHOLE (INT32_MAX - 1)

typedef struct {
  uint64_t key;
  uint32_t model;
} damat_choice;

/* The models of one probe. The first `keyed` are sorted by the value that their messages have in some bits.
 */
typedef struct {
  const damat_choice *choices;
  uint32_t count, keyed;
  uint32_t start;
  uint8_t bits, little_endian, of_identifier;
} damat_probe_models;

static const damat_step damat_steps[] = {DAMAT_STEPS};
static const damat_measure damat_measures[] = {DAMAT_MEASURES{0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0}};
static const damat_layout damat_layouts[] = {DAMAT_LAYOUTS};
static const damat_path damat_paths[] = {DAMAT_PATHS{0, 0, 0, 0, 0, {0, 0, 0, 0}}};
static const int32_t damat_layout_of_model[DAMAT_MODEL_COUNT] = {DAMAT_LAYOUT_OF_MODEL};
static const damat_choice damat_choices[] = {DAMAT_CHOICES};
__attribute__((__unused__)) static const damat_probe_models damat_probes[] = {DAMAT_PROBES};

/* Where a step lies, in bits. Of a step in an array of layouts, that is in the element that was parsed last.
 */
typedef struct {
  uint32_t start, end, count;
} damat_step_span;

#define DAMAT_ABSENT UINT32_MAX /* as a count */
#define DAMAT_MAX_BITS (UINT32_C(1) << 30)

enum { DAMAT_PARSED, DAMAT_OF_ANOTHER_LAYOUT, DAMAT_MALFORMED, DAMAT_INCOMPLETE, DAMAT_SIGNED_MESSAGE };

/* To find only the end of a message: of this layout, or of any that begins as this one does. */
enum { DAMAT_ALL_FIELDS, DAMAT_ONLY_THE_END, DAMAT_ONLY_THE_END_OF_ANY };

struct damat_edit;

/* One message as a layout sees it. */
typedef struct damat_parser {
  damat_call call; /* comes first, so that a condition can get from it to the rest */
  const damat_layout *layout;
  const damat_step *steps;
  const damat_measure *measures;
  int64_t identifier; /* -1 for none */
  int purpose;
  uint32_t cursor, cut_end;
  int32_t stopped;  /* the step at which parsing failed */
  uint32_t needed;  /* the bits without which an incomplete message cannot be parsed further */
  uint32_t shape;   /* a digest of which conditional fields are present */
  uint32_t element; /* the one that DAMAT_EVERY stands for now */
  uint32_t indexes[4];
  int32_t visited; /* the array after each of whose elements `visit` is called, or -1 */
  void (*visit)(struct damat_parser *, struct damat_edit *);
  struct damat_edit *edit;
  damat_step_span spans[DAMAT_MOST_STEPS];
} damat_parser;
