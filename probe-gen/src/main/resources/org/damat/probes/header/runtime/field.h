/* Reading and writing a field. Bytes are copied, so a buffer may have any alignment. */

#define DAMAT_WORD_BITS (8 * sizeof(damat_word))

static inline damat_word damat_mask(const damat_field *field) {
  return ~(damat_word)0 >> (64u - field->bits) % DAMAT_WORD_BITS;
}

static inline damat_call damat_call_with(void *buffer, size_t length, size_t room) {
  const damat_call call = {(unsigned char *)buffer, length, damat_min(length, room)};
  return call;
}

/* Where that many elements from `index` begin, or DAMAT_UNKNOWN if they are not all in the message. */
static inline size_t damat_locate(int32_t index, size_t span, const damat_call *call) {
  size_t first = (size_t)index + (index < 0 ? call->length : 0);
  if (index < 0 && call->length == DAMAT_UNKNOWN) return DAMAT_UNKNOWN;
  return first <= call->room && span <= call->room - first ? first : DAMAT_UNKNOWN;
}

/* The field's first byte, or NULL if the message is too short for it. */
static inline unsigned char *damat_find(const damat_field *field, const damat_call *call) {
  size_t first = damat_locate(field->index, field->span, call);
  return first == DAMAT_UNKNOWN || !call->bytes ? NULL : call->bytes + first * DAMAT_SIZE(field);
}

/* The bytes that a message is known to have. */
static inline size_t damat_extent(const damat_model *model, const damat_call *call) {
  return damat_min(call->length == DAMAT_UNKNOWN ? model->extent : call->length, call->room) * model->size;
}

/* The low bytes of a word, as many as an element has. */
static inline unsigned char *damat_low_bytes(damat_word *word, size_t size) {
  return (unsigned char *)word + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof *word - size : 0);
}

static inline damat_word damat_element(const unsigned char *at, size_t size) {
  damat_word word = 0;
  if (size == 1) return *at;
  damat_copy(damat_low_bytes(&word, size), at, size);
  return word;
}

/* Goes from the most significant element down. */
static inline damat_word damat_read(const damat_field *field, const unsigned char *at) {
  size_t size = DAMAT_SIZE(field), end = field->span * size, step = field->little_endian ? 0 - size : size;
  damat_word whole = 0;
  if (end) damat_touch(at, at + end - 1, 0);
  for (size_t next = field->little_endian ? end - size : 0; next < end; next += step) {
    whole = whole << 8 * size % DAMAT_WORD_BITS | damat_element(at + next, size);
  }
  return whole >> field->shift & damat_mask(field);
}

/* Flips the given bits of the field, from the least significant element up. */
static inline void damat_toggle(const damat_field *field, unsigned char *at, damat_word flips) {
  size_t size = DAMAT_SIZE(field), end = field->span * size, step = field->little_endian ? size : 0 - size;
  damat_touch(at, at + end - 1, 1);
  flips <<= field->shift;
  for (size_t next = field->little_endian ? 0 : end - size; next < end; next += step) {
    damat_word word = damat_element(at + next, size) ^ flips;
    damat_copy(at + next, damat_low_bytes(&word, size), size);
    flips >>= 8 * size % DAMAT_WORD_BITS;
  }
}

/* Ranks, compared as unsigned numbers, are in the order of the values. For an integer this undoes itself. */
static inline damat_word damat_rank(const damat_field *field, damat_word raw) {
  damat_word sign = (damat_word)1 << (field->bits - 1u) % DAMAT_WORD_BITS;
  if (field->encoding == DAMAT_UNSIGNED) return raw;
  if (field->encoding == DAMAT_REAL && (raw & sign)) return ~raw & damat_mask(field);
  return raw ^ sign;
}
