/* One direction of one connection: input bytes are fed in, and output bytes are delivered. It makes no system
   call. Input stays in the stream, as look-ahead, until its output has been delivered. */

/* Some consecutive input, and its output: a message, a part of one, or one of several copies. */
typedef struct {
  size_t input_length, output_length;
  damat_change change;
  uint32_t met_count, call_count; /* what probing added to the mutant's memory */
  uint8_t starts_message;         /* and nothing of it has been delivered */
  uint8_t is_dropped;             /* as opposed to a message of length 0 */
  uint8_t is_altered;             /* whether the output of its message differs from the input */
  uint8_t is_unprobed;            /* whether only functions that the table does not name have carried it */
} damat_segment;

/* The message whose end has not been fed yet. */
typedef struct {
  damat_row_set rows;     /* of all calls that carried a part of it */
  size_t required_length; /* at which framing can continue */
  size_t released_length; /* the input that has segments */
  size_t processed_size;  /* see damat_prefix */
  int is_altered, is_change_queued;
  /* Its number among the mutant's messages is reserved, so that other connections cannot take it. */
  int is_reserved;
  damat_memory memory, reserved_memory; /* before and after */
} damat_partial_message;

typedef struct {
  uint64_t device, inode, tag;
} damat_stream_key;

typedef struct damat_stream {
  struct damat_stream *next;
  damat_stream_key key;
  uint64_t fork_number; /* of the process that is using it */

  damat_buffer input, output, segments;
  damat_buffer message, released_output; /* the partial message, and the output for its released part */
  damat_buffer scratch, call_bytes;      /* they hold nothing between calls */
  damat_partial_message partial;
  int has_unprobed_segments;
  int is_unframed;        /* whether parsing has failed, so that input passes unchanged */
  int is_miss_reported;   /* see damat_contains_mutated_model */
  size_t peeked_length;   /* the output that MSG_PEEK has shown */
  int64_t result;         /* of the call whose output is pending */
  size_t call_capacity;   /* of the call for which a message without a layout was looked at */
  uint64_t file_position; /* of a regular file: see sending.h and files.h */
  int has_file_index;     /* whether `segments` and `input` hold what files.h keeps there */
} damat_stream;

static inline size_t damat_count_segments(const damat_stream *stream) {
  return stream->segments.size / sizeof(damat_segment);
}

static inline damat_segment *damat_get_segment(const damat_stream *stream, size_t index) {
  return (damat_segment *)(void *)damat_get_bytes(&stream->segments) + index;
}

static inline damat_segment *damat_add_segment(damat_stream *stream, size_t input_length,
                                               size_t output_length) {
  damat_segment *segment = (damat_segment *)(void *)damat_reserve_bytes(&stream->segments, sizeof *segment);
  stream->segments.size += sizeof *segment;
  memset(segment, 0, sizeof *segment);
  segment->input_length = input_length, segment->output_length = output_length;
  return segment;
}

/* Whether it is between two messages, and so the same as a new stream. */
static inline int damat_is_stream_idle(const damat_stream *stream) {
  return !stream->segments.size && !stream->message.size && !stream->is_unframed && !stream->has_file_index;
}

static inline size_t damat_get_unreleased_length(const damat_stream *stream) {
  return stream->is_unframed ? 0 : stream->message.size - stream->partial.released_length;
}

static inline void damat_clear_partial_message(damat_stream *stream) {
  damat_clear_buffer(&stream->released_output);
  memset(&stream->partial, 0, sizeof stream->partial);
}

static void damat_reset_stream(damat_stream *stream) {
  damat_clear_buffer(&stream->input), damat_clear_buffer(&stream->output),
      damat_clear_buffer(&stream->segments);
  damat_clear_buffer(&stream->message);
  damat_clear_partial_message(stream);
  stream->is_unframed = stream->is_miss_reported = stream->has_file_index = 0;
  stream->peeked_length = 0;
}

/* Continues at a message boundary. If the start of a mutated message has been delivered, its rest never is.
 */
static void damat_restart_stream(damat_stream *stream) {
  const damat_segment *first = stream->segments.size ? damat_get_segment(stream, 0) : NULL;
  if (first ? first->is_altered && !first->starts_message : stream->partial.is_altered)
    damat_report_obstacle(DAMAT_OBSTACLE_DISTORTED);
  damat_reset_stream(stream);
}

static inline void damat_add_to_memory(size_t met_count, size_t call_count) {
  if (met_count) __atomic_fetch_add(&DAMAT_PROCESS.memories[0].met, met_count, __ATOMIC_RELAXED);
  if (call_count) __atomic_fetch_add(&DAMAT_PROCESS.memories[0].calls, call_count, __ATOMIC_RELAXED);
}

/* Discards the look-ahead from the start of the message that holds the input byte `offset`. The discarded
   messages no longer count for Occurrence. Returns 0, and does nothing, if a part of that message is
   delivered. */
static int damat_discard_look_ahead(damat_stream *stream, size_t offset) {
  size_t segment_count = damat_count_segments(stream), input_length = 0, output_length = 0;
  size_t kept_count = SIZE_MAX, kept_input_length = 0, kept_output_length = 0;
  for (size_t index = 0; index <= segment_count && input_length <= offset; index++) {
    const damat_segment *segment = index < segment_count ? damat_get_segment(stream, index) : NULL;
    if (segment ? segment->starts_message : !stream->is_unframed && !stream->partial.released_length)
      kept_count = index, kept_input_length = input_length, kept_output_length = output_length;
    if (segment) input_length += segment->input_length, output_length += segment->output_length;
  }
  if (kept_count == SIZE_MAX) return 0;
  for (size_t index = kept_count; index < segment_count; index++) {
    const damat_segment *segment = damat_get_segment(stream, index);
    damat_add_to_memory(0 - (size_t)segment->met_count, 0 - (size_t)segment->call_count);
    /* These two remember the message, which is never delivered. */
    if (!segment->is_unprobed && (damat_is_action(DAMAT_REPLAY) || damat_is_action(DAMAT_REORDER)))
      damat_report_obstacle(DAMAT_OBSTACLE_DISTORTED);
  }
  stream->segments.size = kept_count * sizeof(damat_segment);
  stream->input.size = kept_input_length, stream->output.size = kept_output_length;
  stream->is_unframed = 0;
  damat_clear_buffer(&stream->message);
  damat_clear_partial_message(stream);
  return 1;
}

/* The input from `offset` is not what the stream continues with. */
static inline void damat_rewind_stream(damat_stream *stream, size_t offset) {
  if (!damat_discard_look_ahead(stream, offset)) damat_restart_stream(stream);
}

/* A sender that offers less than before may have given up the rest, and a new message may begin like the old.
 */
static inline void damat_limit_look_ahead(damat_stream *stream, size_t offered_length) {
  if (offered_length < stream->input.size) damat_discard_look_ahead(stream, offered_length);
}

/* Before a call is served: what an unlisted function has looked at, and not transferred, is for this one to
 * probe. */
static void damat_resume_stream(damat_stream *stream, const damat_channel *channel) {
  size_t offset = 0;
  if (!damat_has_rows(&channel->probing_rows)) return;
  if (stream->message.size) damat_add_rows(&stream->partial.rows, &channel->probing_rows);
  for (size_t index = 0; stream->has_unprobed_segments && index < damat_count_segments(stream); index++) {
    const damat_segment *segment = damat_get_segment(stream, index);
    if (segment->is_unprobed && (segment->starts_message || !damat_has_rows(&channel->framing_rows)))
      damat_rewind_stream(stream, offset);
    offset += segment->input_length;
  }
  stream->has_unprobed_segments = 0;
}

static inline void damat_note_rows(damat_stream *stream, damat_segment *segment, const damat_row_set *rows) {
  segment->is_unprobed = !damat_has_rows(rows);
  stream->has_unprobed_segments |= segment->is_unprobed;
}

/* `bytes` are what the stream really continues with. Look-ahead that differs from them is discarded. */
static inline void damat_verify_input(damat_stream *stream, const unsigned char *bytes, size_t count) {
  size_t compared_count = damat_min(count, stream->input.size);
  size_t equal_count = damat_count_equal_bytes(bytes, damat_get_bytes(&stream->input), compared_count);
  if (equal_count < compared_count) damat_rewind_stream(stream, equal_count);
}

/* The output that the next `input_length` bytes of input give. */
static size_t damat_get_output_length(const damat_stream *stream, size_t input_length) {
  size_t output_length = 0;
  for (size_t index = 0; input_length && index < damat_count_segments(stream); index++) {
    const damat_segment *segment = damat_get_segment(stream, index);
    if (segment->input_length > input_length)
      return output_length + damat_min(input_length, segment->output_length);
    input_length -= segment->input_length, output_length += segment->output_length;
  }
  return output_length;
}

/* Reports the changes in the next `output_length` bytes of output, which the program has seen. */
static void damat_commit_changes(damat_stream *stream, size_t output_length) {
  for (size_t index = 0; output_length && index < damat_count_segments(stream); index++) {
    damat_segment *segment = damat_get_segment(stream, index);
    damat_commit_change(&segment->change);
    output_length -= damat_min(output_length, segment->output_length);
  }
}

static inline void damat_consume_segment(damat_stream *stream, size_t input_length, size_t output_length) {
  damat_segment *segment = damat_get_segment(stream, 0);
  damat_commit_change(&segment->change);
  segment->starts_message = 0;
  segment->input_length -= input_length, segment->output_length -= output_length;
  damat_remove_bytes(&stream->input, input_length), damat_remove_bytes(&stream->output, output_length);
  stream->peeked_length -= damat_min(stream->peeked_length, output_length);
  if (!segment->input_length && !segment->output_length)
    damat_remove_bytes(&stream->segments, sizeof *segment);
}

/* Removes the first segment, however much of its output was delivered. Returns its input length. */
static inline size_t damat_consume_message(damat_stream *stream) {
  size_t input_length = damat_get_segment(stream, 0)->input_length;
  damat_consume_segment(stream, input_length, damat_get_segment(stream, 0)->output_length);
  return input_length;
}

/* Removes `output_length` delivered bytes. Returns the input that this consumes, up to `max_input_length`.
   The last unit of a segment's input stays until all its output is delivered: a sender then offers it again,
   and a receiver's descriptor stays readable. */
static size_t damat_consume_output(damat_stream *stream, size_t output_length, size_t max_input_length,
                                   size_t unit) {
  size_t consumed_length = 0;
  while (stream->segments.size) {
    const damat_segment *segment = damat_get_segment(stream, 0);
    size_t delivered_length = damat_min(output_length, segment->output_length),
           input_length = segment->input_length;
    if (delivered_length < segment->output_length)
      input_length = damat_min(delivered_length, input_length - damat_min(input_length, unit));
    input_length = damat_min(input_length, max_input_length - consumed_length);
    if (!input_length && !delivered_length && (segment->input_length || segment->output_length)) break;
    damat_consume_segment(stream, input_length, delivered_length);
    output_length -= delivered_length, consumed_length += input_length;
  }
  return consumed_length;
}
