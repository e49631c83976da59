/* A call that sends. Its wrapper makes each real call that damat_prepare_write asks for, and passes the
   number of bytes that it took to damat_finish_write. The caller is told of the input whose output has been
   taken, so what it offers again after a short write is look-ahead, and is not mutated twice. */

/* A long buffer goes out in parts of this size, so that offering it again after each short write stays
 * linear. */
enum { DAMAT_SEND_WINDOW = 1 << 16 };

typedef struct {
  damat_channel channel;
  damat_vector input;
  int is_byte_stream;  /* whether the kernel keeps no boundaries between calls */
  int is_datagram;     /* whether a call takes a whole message or nothing */
  int keeps_address;   /* whether unchanged output is sent from the caller's buffer */
  int writes_in_place; /* whether a message that keeps its length is changed in the caller's buffer */

  damat_stream *stream;
  uint64_t fork_number;
  const unsigned char *bytes; /* of the next real call */
  size_t length;
  size_t consumed_length, window, write_count;
  int is_finished, is_copy_next;
} damat_send;

static inline void damat_init_send(damat_send *send, const struct iovec *parts, size_t part_count) {
  memset(send, 0, sizeof *send);
  damat_init_channel(&send->channel);
  send->input = damat_create_vector(parts, part_count);
}

static inline void damat_begin_send(damat_send *send, const damat_stream_key *key) {
  send->stream = damat_check_out_stream(key);
  send->fork_number = damat_sharing.fork_number;
  damat_resume_stream(send->stream, &send->channel);
}

static inline const unsigned char *damat_get_offered_bytes(damat_send *send, size_t offset, size_t count) {
  return damat_gather_bytes(&send->input, send->consumed_length + offset, count, &send->stream->call_bytes);
}

static void damat_feed_framed_window(damat_send *send, size_t remaining_length) {
  damat_stream *stream = send->stream;
  size_t count = send->window - damat_min(send->window, stream->input.size);
  do {
    if (count)
      damat_feed_bytes(stream, &send->channel, damat_get_offered_bytes(send, stream->input.size, count),
                       count);
    count = damat_min(damat_get_required_length(stream),
                      remaining_length - damat_min(remaining_length, stream->input.size));
  } while (count && damat_get_missing_length(stream, send->window));
  damat_release_bytes(stream, &send->channel, damat_get_missing_length(stream, send->window), 0);
}

/* The look-ahead then holds the mutated bytes too, since those are what the caller will offer again. */
static void damat_write_in_place(damat_send *send) {
  damat_stream *stream = send->stream;
  size_t length = stream->input.size;
  unsigned char *buffer = (unsigned char *)send->input.parts->iov_base + send->consumed_length;
  if (damat_count_segments(stream) != 1 || stream->output.size != length ||
      !damat_get_segment(stream, 0)->is_altered)
    return;
  damat_touch(buffer, buffer + length - 1, 1);
  memcpy(buffer, damat_get_bytes(&stream->output), length);
  memcpy(damat_get_bytes(&stream->input), buffer, length);
}

static void damat_feed_window(damat_send *send) {
  damat_stream *stream = send->stream;
  size_t remaining_length = send->input.size - send->consumed_length;
  send->window = send->is_byte_stream ? damat_min(remaining_length, DAMAT_SEND_WINDOW) : remaining_length;
  /* Between two copies of a message, the function may have changed or freed the caller's buffer. */
  if (stream->input.size && (send->is_byte_stream || !send->write_count)) {
    damat_limit_look_ahead(stream, remaining_length);
    size_t count = damat_min(send->window, stream->input.size);
    damat_verify_input(stream, damat_get_offered_bytes(send, 0, count), count);
    if (send->is_datagram && stream->input.size && stream->input.size != remaining_length)
      damat_rewind_stream(stream, 0);
  }
  if (damat_has_rows(&send->channel.framing_rows)) {
    damat_feed_framed_window(send, remaining_length);
    return;
  }
  if (!stream->input.size) {
    damat_feed_message(stream, &send->channel, damat_get_offered_bytes(send, 0, remaining_length),
                       remaining_length);
    if (send->writes_in_place) damat_write_in_place(send);
    send->window = remaining_length;
  }
  send->window = damat_min(send->window, stream->input.size);
}

/* The function may keep or free its buffer, so it gets the caller's own wherever that holds the output. */
static void damat_prefer_callers_buffer(damat_send *send) {
  const unsigned char *buffer = (const unsigned char *)send->input.parts->iov_base;
  size_t offset = send->is_copy_next ? 0 : send->consumed_length;
  if (send->length <= send->input.size - offset &&
      (!send->length || !memcmp(buffer + offset, send->bytes, send->length)))
    send->bytes = buffer + offset;
}

/* Returns whether to make a real call with `send->bytes` and `send->length`. */
static int damat_prepare_write(damat_send *send) {
  damat_stream *stream = send->stream;
  int saved_errno = errno, is_framed = damat_has_rows(&send->channel.framing_rows), has_output = 0;
  while (!has_output && !send->is_finished && send->consumed_length < send->input.size) {
    damat_feed_window(send);
    const damat_segment *first = damat_get_segment(stream, 0);
    send->length = damat_get_output_length(stream, send->window);
    if (!is_framed) send->length = damat_min(send->length, first->output_length);
    /* An empty message is still a call, except on a byte stream. */
    has_output =
        send->length || (!is_framed && !send->is_byte_stream && first->starts_message && !first->is_dropped);
    if (!has_output)
      send->consumed_length += damat_consume_output(stream, 0, send->window, send->channel.unit);
  }
  send->bytes = damat_get_bytes(&stream->output);
  if (has_output && send->keeps_address) damat_prefer_callers_buffer(send);
  /* The function may end the process, and then the change must be on record. */
  if (has_output && !send->is_byte_stream && !send->is_datagram)
    damat_commit_changes(stream, send->length + 1);
  errno = saved_errno;
  return has_output;
}

/* `taken_length` is negative if the real call failed. */
static void damat_finish_write(damat_send *send, int64_t taken_length) {
  damat_stream *stream = send->stream;
  /* The function has forked, and the stream belongs to the parent. */
  if (send->fork_number != damat_sharing.fork_number) {
    send->consumed_length = send->input.size, send->is_finished = 1;
    return;
  }
  int is_complete = taken_length >= (int64_t)send->length,
      is_first = !send->write_count++ && damat_get_segment(stream, 0)->starts_message;
  if (taken_length < 0 && send->is_copy_next && !send->is_byte_stream) {
    /* The caller's message has been sent, so it must not be told to send any of it again. */
    damat_report_obstacle(DAMAT_OBSTACLE_COPY_REJECTED);
    damat_reset_stream(stream);
    send->consumed_length = send->input.size;
  } else if (is_complete || taken_length > 0) {
    size_t length = damat_min((size_t)taken_length, send->length);
    send->consumed_length += damat_consume_output(stream, length, send->window, send->channel.unit);
  }
  send->is_copy_next =
      is_complete && (is_first || send->is_copy_next) && !damat_has_rows(&send->channel.framing_rows);
  /* A short write that consumed no input has nothing to report, so the call is repeated for the rest. */
  send->is_finished = !is_complete && (taken_length <= 0 || send->consumed_length);
}

static inline void damat_end_send(damat_send *send) {
  int saved_errno = errno;
  if (send->fork_number == damat_sharing.fork_number) damat_check_in_stream(send->stream);
  errno = saved_errno;
}
