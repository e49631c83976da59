/* Reads of a stream socket or a pipe under a mutant that may change a length. Input is looked at first, and
   consumed only once its output has been delivered, so the descriptor is readable as long as there is output.
 */

/* Removes `count` bytes from the kernel. The first system call fills `header`, unless that is NULL. */
static void damat_consume_input(const damat_reader *reader, size_t count, struct msghdr *header, int flags) {
  damat_buffer *buffer = &reader->stream->call_bytes;
  damat_clear_buffer(buffer);
  struct iovec part = {damat_reserve_bytes(buffer, count), count};
  if (header) {
    struct msghdr copy = *header;
    copy.msg_iov = &part, copy.msg_iovlen = 1;
    ssize_t result = count ? syscall(SYS_recvmsg, reader->descriptor, &copy,
                                     (flags & (MSG_PEEK | MSG_CMSG_CLOEXEC)) | MSG_DONTWAIT)
                           : -1;
    if (result < 0) copy.msg_namelen = 0, copy.msg_controllen = 0, copy.msg_flags = 0;
    header->msg_namelen = copy.msg_namelen, header->msg_controllen = copy.msg_controllen,
    header->msg_flags = copy.msg_flags;
    count = result > 0 && !(flags & MSG_PEEK) ? count - (size_t)result : 0;
  }
  while (count) {
    /* A pipe has no flag for one call, so it is asked first: a reader outside the test may have taken the
     * bytes. */
    ssize_t result = reader->kind != DAMAT_PIPE ? syscall(SYS_recvfrom, reader->descriptor, part.iov_base,
                                                          count, MSG_DONTWAIT, NULL, NULL)
                     : damat_count_available_bytes(reader->descriptor)
                         ? syscall(SYS_read, reader->descriptor, part.iov_base, count)
                         : 0;
    count = result > 0 ? count - (size_t)result : 0;
  }
}

/* Consumes the dropped messages at the front. Returns their length. */
static size_t damat_discard_dropped_input(const damat_reader *reader) {
  size_t length = damat_consume_output(reader->stream, 0, SIZE_MAX, 1);
  if (length) damat_consume_input(reader, length, NULL, 0);
  return length;
}

/* Whether the message that was looked at without a layout is still the one that a call of `capacity` bytes
 * gets. */
static int damat_is_message_current(const damat_stream *stream, size_t available_length, size_t capacity) {
  const damat_segment *first = damat_get_segment(stream, 0);
  return !first->starts_message || capacity == stream->call_capacity || capacity == first->output_length ||
         stream->input.size == damat_min(available_length, capacity);
}

/* Returns whether it has fed any input. */
static int damat_look_at_message(const damat_reader *reader, size_t available_length, size_t capacity) {
  damat_stream *stream = reader->stream;
  if (stream->segments.size && damat_is_message_current(stream, available_length, capacity)) return 0;
  size_t length = damat_peek_input(reader, damat_min(available_length, capacity));
  if (length) damat_replace_message(reader, damat_get_bytes(&stream->call_bytes), length);
  stream->call_capacity = capacity;
  return length > 0;
}

static int damat_look_at_frames(const damat_reader *reader, size_t available_length, size_t capacity) {
  damat_stream *stream = reader->stream;
  if (stream->output.size >= capacity) return 0;
  size_t missing_length = capacity - stream->output.size;
  if (!damat_get_unreleased_length(stream)) {
    if (available_length <= stream->input.size) return 0;
    /* Each peek starts at the kernel's first byte, so doubling keeps their total linear. */
    size_t count =
        damat_min(available_length - stream->input.size,
                  damat_min(missing_length, INT32_MAX) + stream->input.size + DAMAT_EXTRA_PEEK_LENGTH);
    size_t length = damat_peek_input(reader, stream->input.size + count);
    const unsigned char *bytes = damat_get_bytes(&stream->call_bytes);
    damat_verify_input(stream, bytes, length);
    if (length <= stream->input.size) return 0;
    damat_feed_bytes(stream, reader->channel, bytes + stream->input.size, length - stream->input.size);
    if (stream->output.size >= capacity) return 1;
  }
  size_t unreleased_length = damat_get_unreleased_length(stream);
  damat_release_input(reader, stream->input.size - unreleased_length +
                                  damat_min(unreleased_length, capacity - stream->output.size));
  return 1;
}

/* Makes up to `capacity` bytes of output from the input that has arrived. Returns whether it has discarded
 * any. */
static int damat_fill_output(const damat_reader *reader, size_t capacity) {
  int is_framed = damat_has_rows(&reader->channel->framing_rows), has_discarded = 0, has_progress = 1;
  if (is_framed && reader->stream->output.size >= capacity) return damat_discard_dropped_input(reader) > 0;
  size_t available_length = damat_count_available_bytes(reader->descriptor);
  /* A reader that has no wrapper has taken the look-ahead. */
  if (available_length < reader->stream->input.size) damat_restart_stream(reader->stream);
  while (available_length && has_progress) {
    has_progress =
        (is_framed ? damat_look_at_frames : damat_look_at_message)(reader, available_length, capacity);
    size_t discarded_length = damat_discard_dropped_input(reader);
    available_length -= damat_min(available_length, discarded_length);
    has_discarded |= discarded_length > 0, has_progress |= discarded_length > 0;
  }
  return has_discarded;
}

/* Blocks as the program's call would, until the kernel has `count` bytes. It consumes none of them. */
static ssize_t damat_wait_for_input(const damat_io *io, size_t count) {
  unsigned char byte;
  if (io->entry->kind == DAMAT_PIPE)
    return damat_peek_pipe(io->descriptor, &byte, 1, damat_is_blocking(io) ? 0 : SPLICE_F_NONBLOCK);
  damat_stream *scratch = count > 1 ? damat_check_out_stream(NULL) : NULL;
  struct iovec part = {scratch ? damat_reserve_bytes(&scratch->call_bytes, count) : &byte, count};
  struct msghdr header;
  memset(&header, 0, sizeof header);
  const damat_io peek = {
      DAMAT_RECVMSG, io->descriptor, io->entry, &part, 1, damat_get_socket_flags(io) | MSG_PEEK, 0, -1,
      &header};
  ssize_t result = damat_perform_io(&peek);
  if (scratch) damat_recycle_stream(scratch);
  return result;
}

/* What one attempt to serve a call has done. */
typedef struct {
  size_t length, look_ahead_length;
  int has_discarded;
} damat_read_attempt;

/* Delivers output to `buffer` from `offset`, and does not block. */
static damat_read_attempt damat_attempt_read(const damat_io *io, damat_route *route,
                                             const damat_vector *buffer, size_t offset) {
  int flags = damat_get_socket_flags(io), *lock = damat_lock_stream(&route->key);
  damat_stream *stream = damat_check_out_route(route);
  const damat_reader reader = {io->descriptor, io->entry->kind, &route->channel, stream, 0};
  damat_read_attempt attempt;
  attempt.has_discarded = damat_fill_output(&reader, buffer->size - offset);
  attempt.length = damat_copy_output(stream, &route->channel, buffer, offset, buffer->size - offset);
  if (attempt.length && flags & MSG_PEEK) {
    stream->peeked_length = attempt.length;
    if (io->header) damat_consume_input(&reader, 1, io->header, flags);
  } else if (attempt.length) {
    damat_consume_input(&reader, damat_consume_output(stream, attempt.length, SIZE_MAX, 1),
                        offset ? NULL : io->header, flags);
  }
  attempt.look_ahead_length = stream->input.size;
  damat_check_in_stream(stream);
  damat_release_lock(lock);
  return attempt;
}

/* How often the kernel may report input that then cannot be looked at. */
enum { DAMAT_MAX_FRUITLESS_ATTEMPTS = 1000 };

static ssize_t damat_read_resized(const damat_io *io, damat_route *route, const damat_vector *buffer) {
  int flags = damat_get_socket_flags(io), has_discarded = 0;
  int64_t start_millis = damat_get_millis();
  size_t length = 0;
  for (int fruitless_count = 0; fruitless_count < DAMAT_MAX_FRUITLESS_ATTEMPTS; fruitless_count++) {
    size_t previous_length = length;
    damat_read_attempt attempt = damat_attempt_read(io, route, buffer, flags & MSG_PEEK ? 0 : length);
    ssize_t result = -1;
    length = flags & MSG_PEEK ? attempt.length : length + attempt.length;
    if (length == buffer->size || (length && !(flags & MSG_WAITALL))) return (ssize_t)length;
    if (attempt.has_discarded || length != previous_length) fruitless_count = 0;
    has_discarded |= attempt.has_discarded;
    size_t required_length = flags & MSG_PEEK ? attempt.look_ahead_length + 1 : 1;
    if (!has_discarded || damat_may_receive_again(io, start_millis, &result))
      result = damat_wait_for_input(io, required_length);
    if (result >= (ssize_t)required_length) continue;
    if (length) return (ssize_t)length;
    /* A pipe's other errors are those of tee. At the end of the stream, the real call fills in the header. */
    if (result < 0 && (io->entry->kind != DAMAT_PIPE || errno == EAGAIN || errno == EINTR)) return result;
    if (!result && !io->header) return 0;
    break;
  }
  ssize_t result = length ? (ssize_t)length : damat_perform_io(io);
  if (result > 0 && !length) damat_note_bypass(io->descriptor, DAMAT_RECEIVING);
  return result;
}
