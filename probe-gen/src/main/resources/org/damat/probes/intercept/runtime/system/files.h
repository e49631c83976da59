/* Reads of a regular file. Its size and offsets are visible to the program, so only faults that keep a
   message's length apply. Each message is mutated once and kept in an index, so reading it again gives the
   same bytes. */

/* An element of `stream->segments`, in the order of the offsets. */
typedef struct {
  uint64_t offset;
  size_t length;
  size_t bytes_offset; /* in `stream->input`: the original message, and then the mutated one */
} damat_file_message;

enum { DAMAT_MAX_INDEX_SIZE = 1 << 26 };

typedef struct {
  int descriptor;
  damat_channel *channel;
  damat_stream *stream;
  uint64_t offset; /* of the call's bytes */
  const unsigned char *bytes;
  size_t length;
} damat_file_read;

static inline damat_file_message *damat_get_file_messages(const damat_stream *stream) {
  return (damat_file_message *)(void *)damat_get_bytes(&stream->segments);
}

static inline size_t damat_count_file_messages(const damat_stream *stream) {
  return stream->segments.size / sizeof(damat_file_message);
}

/* The index of the first message that ends after `offset`. */
static size_t damat_find_file_message(const damat_stream *stream, uint64_t offset) {
  const damat_file_message *messages = damat_get_file_messages(stream);
  size_t first = 0, end = damat_count_file_messages(stream);
  while (first < end) {
    size_t middle = first + (end - first) / 2;
    messages[middle].offset + messages[middle].length > offset ? (void)(end = middle)
                                                               : (void)(first = middle + 1);
  }
  return first;
}

/* Finds the message at `offset`, in the call's own bytes if it lies within them. */
static damat_frame damat_read_file_frame(const damat_file_read *read, uint64_t offset,
                                         const unsigned char **bytes) {
  damat_frame frame = {DAMAT_FRAME_INCOMPLETE, 1};
  damat_buffer *buffer = &read->stream->released_output;
  if (offset >= read->offset && offset < read->offset + read->length) {
    *bytes = read->bytes + (offset - read->offset);
    frame = damat_find_frame(&read->channel->framing_rows, *bytes,
                             read->length - (size_t)(offset - read->offset));
  }
  damat_clear_buffer(buffer);
  while (frame.status == DAMAT_FRAME_INCOMPLETE) {
    size_t count = frame.length + DAMAT_EXTRA_PEEK_LENGTH;
    struct iovec part = {damat_reserve_bytes(buffer, count), count};
    const damat_io io = {
        DAMAT_PREAD, read->descriptor, NULL, &part, 1, 0, 0, (int64_t)(offset + buffer->size), NULL};
    ssize_t result = damat_perform_io(&io);
    if (result <= 0 || (buffer->size += (size_t)result) < frame.length) break;
    *bytes = damat_get_bytes(buffer);
    frame = damat_find_frame(&read->channel->framing_rows, *bytes, buffer->size);
  }
  return frame;
}

/* Whether `count` valid messages of the models follow each other from `offset`, the first within
 * `max_length`. */
static int damat_starts_messages(const damat_file_read *read, uint64_t offset, int count, size_t max_length) {
  const unsigned char *bytes = NULL;
  for (; count--; max_length = SIZE_MAX) {
    damat_frame frame = damat_read_file_frame(read, offset, &bytes);
    if (frame.status != DAMAT_FRAME_OF_MODEL || frame.length > max_length ||
        !damat_is_valid_message(&read->channel->framing_rows, bytes, frame.length, 0))
      return 0;
    offset += frame.length;
  }
  return 1;
}

/* Where the message that holds `offset` starts, if the program has skipped the bytes from `known_end`. Those
   may be messages, or a file's header or padding. Parsing them is spared if the call reads the first of a run
   of messages. */
static uint64_t damat_find_message_start(const damat_file_read *read, uint64_t known_end, uint64_t offset) {
  enum { RUN_LENGTH = 8 };
  const unsigned char *bytes;
  if (known_end == offset ||
      damat_starts_messages(read, offset, RUN_LENGTH, read->length - (size_t)(offset - read->offset)))
    return offset;
  for (uint64_t start = known_end; start < offset;) {
    damat_frame frame = damat_read_file_frame(read, start, &bytes);
    if (!damat_is_complete(frame)) break;
    if (start + frame.length > offset)
      return frame.status == DAMAT_FRAME_OF_MODEL || !damat_starts_messages(read, offset, 1, SIZE_MAX)
                 ? start
                 : offset;
    start += frame.length;
  }
  return offset;
}

/* Mutates the message at `offset`, and puts it at `index` in place of any that it overlaps. */
static void damat_add_file_message(const damat_file_read *read, size_t index, uint64_t offset,
                                   const unsigned char *bytes, size_t length) {
  damat_stream *stream = read->stream;
  const damat_file_message message = {offset, length, stream->input.size};
  damat_append_bytes(&stream->input, bytes, length);
  size_t start = stream->input.size;
  damat_limit_size(read->channel, length, length, length);
  damat_mutation mutation = damat_mutate_message(read->channel, &read->channel->probing_rows, bytes, length,
                                                 NULL, 1, &stream->scratch, &stream->input);
  /* `file_position` is the end of what was delivered of a message that the file did not yet hold in full. */
  size_t delivered_length = stream->file_position > offset && offset < read->offset
                                ? (size_t)damat_min(stream->file_position - offset, length)
                                : 0;
  int fits = damat_accept_mutation(read->channel, &mutation, length);
  if (!fits || damat_count_equal_bytes(bytes, damat_get_bytes(&stream->input) + start, delivered_length) <
                   delivered_length) {
    damat_report_obstacle(fits ? DAMAT_OBSTACLE_SPLIT_MESSAGE : DAMAT_OBSTACLE_FIXED_SIZE);
    mutation = damat_restore_original(&stream->input, start, bytes, length);
  }
  damat_commit_change(&mutation.change);
  size_t count = damat_count_file_messages(stream), end = index;
  damat_reserve_bytes(&stream->segments, sizeof message);
  damat_file_message *messages = damat_get_file_messages(stream);
  while (end < count && messages[end].offset < offset + length) end++;
  memmove(messages + index + 1, messages + end, (count - end) * sizeof message);
  messages[index] = message;
  stream->segments.size = (index + 1 + count - end) * sizeof message;
}

/* Returns 0 if there is no complete message at `offset`. */
static int damat_index_file_message(const damat_file_read *read, size_t index, uint64_t offset) {
  const damat_file_message *messages = damat_get_file_messages(read->stream);
  uint64_t start = damat_find_message_start(
      read, index ? messages[index - 1].offset + messages[index - 1].length : 0, offset);
  const unsigned char *bytes = NULL;
  damat_frame frame = damat_read_file_frame(read, start, &bytes);
  if (damat_is_complete(frame) && start + frame.length > offset)
    return damat_add_file_message(read, index, start, bytes, frame.length), 1;
  if (frame.status == DAMAT_FRAME_INCOMPLETE) read->stream->file_position = read->offset + read->length;
  if (frame.status == DAMAT_FRAME_MALFORMED) damat_count_notice(DAMAT_NOTICE_STREAM_LOST);
  if (damat_contains_mutated_model(read->bytes + (offset - read->offset),
                                   read->length - (size_t)(offset - read->offset)))
    damat_report_obstacle(DAMAT_OBSTACLE_UNFRAMED);
  return 0;
}

static void damat_patch_file_read(const damat_file_read *read, const damat_vector *buffer) {
  damat_stream *stream = read->stream;
  for (uint64_t offset = read->offset, end = offset + read->length; offset < end;) {
    size_t index = damat_find_file_message(stream, offset), position = (size_t)(offset - read->offset);
    int is_indexed =
        index < damat_count_file_messages(stream) && damat_get_file_messages(stream)[index].offset <= offset;
    if (!is_indexed &&
        (!damat_has_rows(&read->channel->probing_rows) || !damat_index_file_message(read, index, offset)))
      return;
    const damat_file_message *message = &damat_get_file_messages(stream)[index];
    size_t skipped_length = (size_t)(offset - message->offset),
           count = damat_min(message->length - skipped_length, (size_t)(end - offset));
    const unsigned char *original = damat_get_bytes(&stream->input) + message->bytes_offset + skipped_length;
    if (!memcmp(original, read->bytes + position, count)) {
      damat_scatter_bytes(buffer, position, original + message->length, count);
      offset += count;
      continue;
    }
    /* The file has been written since. */
    stream->segments.size = index * sizeof *message;
    if (!is_indexed) return;
  }
}

/* Keeps the index small, but for the message in which the next read may start. */
static void damat_trim_file_index(damat_stream *stream, uint64_t offset) {
  size_t index = damat_find_file_message(stream, offset - 1);
  if (stream->input.size + stream->segments.size < DAMAT_MAX_INDEX_SIZE ||
      index == damat_count_file_messages(stream))
    return;
  damat_file_message message = damat_get_file_messages(stream)[index];
  memmove(damat_get_bytes(&stream->input), damat_get_bytes(&stream->input) + message.bytes_offset,
          2 * message.length);
  stream->input.size = 2 * message.length, message.bytes_offset = 0;
  damat_clear_buffer(&stream->segments);
  damat_append_bytes(&stream->segments, &message, sizeof message);
}

static ssize_t damat_read_file(const damat_io *io, damat_route *route, const damat_vector *buffer) {
  int cancel_state, is_framed = damat_has_rows(&route->channel.framing_rows);
  pthread_testcancel();
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
  /* Under the lock, no other thread or process moves the position between the call and lseek. */
  int *lock = damat_lock_stream(&route->key);
  ssize_t result = damat_perform_io(io);
  if (result > 0) {
    size_t length = (size_t)result;
    damat_stream *stream = damat_check_out_stream(&route->key);
    const unsigned char *bytes = damat_gather_bytes(buffer, 0, length, &stream->call_bytes);
    if (is_framed) {
      const damat_file_read read = {io->descriptor, &route->channel,
                                    stream,         damat_get_file_position(io, length) - length,
                                    bytes,          length};
      if (!stream->has_file_index) stream->file_position = 0, stream->has_file_index = 1;
      damat_patch_file_read(&read, buffer);
      damat_trim_file_index(stream, read.offset + length);
    } else {
      damat_limit_size(&route->channel, length, length, length);
      damat_feed_message(stream, &route->channel, bytes, length);
      damat_consume_output(stream, damat_copy_output(stream, &route->channel, buffer, 0, length), SIZE_MAX,
                           1);
    }
    damat_check_in_stream(stream);
  }
  damat_release_lock(lock);
  pthread_setcancelstate(cancel_state, NULL);
  return result;
}
