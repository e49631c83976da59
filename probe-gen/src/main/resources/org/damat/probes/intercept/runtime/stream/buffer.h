/* A queue of bytes that grows at its end and is consumed from its start. */

typedef struct {
  unsigned char *block;
  size_t start, size, capacity;
} damat_buffer;

static inline unsigned char *damat_get_bytes(const damat_buffer *buffer) {
  return buffer->block ? buffer->block + buffer->start : NULL;
}

static inline void damat_free_buffer(damat_buffer *buffer) {
  if (buffer->block) damat_free_block(buffer->block, buffer->capacity);
  memset(buffer, 0, sizeof *buffer);
}

DAMAT_RARE void damat_grow_buffer(damat_buffer *buffer, size_t count) {
  size_t size = buffer->size, capacity = 2 * size + count;
  unsigned char *block = buffer->block;
  if (block && capacity <= buffer->capacity) {
    memmove(block, block + buffer->start, size);
  } else {
    block = (unsigned char *)damat_allocate_block(&capacity);
    if (size) memcpy(block, damat_get_bytes(buffer), size);
    damat_free_buffer(buffer);
    buffer->block = block, buffer->size = size, buffer->capacity = capacity;
  }
  buffer->start = 0;
}

/* Returns the address of `count` unused bytes after the end. Earlier pointers into `buffer` become invalid.
 */
static inline unsigned char *damat_reserve_bytes(damat_buffer *buffer, size_t count) {
  if (!buffer->block || count > buffer->capacity - buffer->start - buffer->size)
    damat_grow_buffer(buffer, count);
  return buffer->block + buffer->start + buffer->size;
}

static inline void damat_append_bytes(damat_buffer *buffer, const void *bytes, size_t count) {
  unsigned char *end = damat_reserve_bytes(buffer, count);
  if (count) memcpy(end, bytes, count);
  buffer->size += count;
}

static inline void damat_remove_bytes(damat_buffer *buffer, size_t count) {
  buffer->size -= count;
  buffer->start = buffer->size ? buffer->start + count : 0;
}

static inline void damat_clear_buffer(damat_buffer *buffer) {
  buffer->start = buffer->size = 0;
}

/* The number of bytes with which both begin, up to `count`. */
static inline size_t damat_count_equal_bytes(const unsigned char *first, const unsigned char *second,
                                             size_t count) {
  size_t index = 0;
  if (!count || !memcmp(first, second, count)) return count;
  while (first[index] == second[index]) index++;
  return index;
}

static inline int damat_starts_with(const unsigned char *bytes, size_t count, const damat_buffer *prefix) {
  return count >= prefix->size && (!prefix->size || !memcmp(bytes, damat_get_bytes(prefix), prefix->size));
}

/* A caller's buffer, which may have several parts. */
typedef struct {
  const struct iovec *parts;
  size_t part_count, size;
} damat_vector;

static inline damat_vector damat_create_vector(const struct iovec *parts, size_t part_count) {
  damat_vector vector = {parts, part_count, 0};
  for (size_t index = 0; index < part_count; index++)
    vector.size += damat_min(parts[index].iov_len, SIZE_MAX - vector.size);
  return vector;
}

/* Returns the address of `count` bytes from `offset`. Those that span several parts are copied to `copy`. */
static const unsigned char *damat_gather_bytes(const damat_vector *vector, size_t offset, size_t count,
                                               damat_buffer *copy) {
  damat_clear_buffer(copy);
  for (const struct iovec *part = vector->parts; copy->size < count; part++) {
    size_t skipped = damat_min(offset, part->iov_len);
    size_t length = damat_min(part->iov_len - skipped, count - copy->size);
    offset -= skipped;
    if (!length) continue;
    const unsigned char *bytes = (const unsigned char *)part->iov_base + skipped;
    damat_touch_all(bytes, length);
    if (length == count) return bytes;
    damat_append_bytes(copy, bytes, length);
  }
  return damat_get_bytes(copy);
}

static void damat_scatter_bytes(const damat_vector *vector, size_t offset, const unsigned char *bytes,
                                size_t count) {
  for (const struct iovec *part = vector->parts; count; part++) {
    size_t skipped = damat_min(offset, part->iov_len), length = damat_min(part->iov_len - skipped, count);
    if (length) memcpy((char *)part->iov_base + skipped, bytes, length);
    offset -= skipped, bytes += length, count -= length;
  }
}
