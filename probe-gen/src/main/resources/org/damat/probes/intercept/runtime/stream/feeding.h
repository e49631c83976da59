/* Turns the input of a stream into segments. */

/* Other threads may have counted their messages meanwhile. */
static inline void damat_note_memory_use(damat_segment *segment, const damat_memory *before,
                                         const damat_memory *after) {
  segment->met_count = after->met != before->met;
  segment->call_count = (uint32_t)(after->calls - before->calls);
}

/* Feeds a call's bytes as one message. Each output message gets a segment, and the last keeps a unit of
 * input. */
static void damat_feed_message(damat_stream *stream, damat_channel *channel, const unsigned char *bytes,
                               size_t length) {
  const damat_memory memory = DAMAT_PROCESS.memories[0];
  size_t start = stream->output.size;
  damat_mutation mutation = damat_mutate_message(channel, &channel->probing_rows, bytes, length, NULL, 1,
                                                 &stream->scratch, &stream->output);
  if (!damat_accept_mutation(channel, &mutation, length)) {
    damat_report_obstacle(channel->limit_obstacle);
    mutation = damat_restore_original(&stream->output, start, bytes, length);
  }
  size_t further_count = mutation.message_count ? mutation.message_count - 1 : 0;
  size_t kept_length = further_count ? damat_min(channel->unit, length) : 0;
  damat_segment *first =
      damat_add_segment(stream, length - kept_length, mutation.message_count ? mutation.first_length : 0);
  damat_append_bytes(&stream->input, bytes, length);
  first->change = mutation.change, first->starts_message = 1;
  first->is_dropped = !mutation.message_count, first->is_altered = mutation.change.file != NULL;
  damat_note_rows(stream, first, &channel->probing_rows);
  if (damat_get_mutant()) damat_note_memory_use(first, &memory, &DAMAT_PROCESS.memories[0]);
  for (size_t index = 1; index <= further_count; index++) {
    size_t output_length = (mutation.total_length - mutation.first_length) / further_count;
    damat_add_segment(stream, index == further_count ? kept_length : 0, output_length)->is_altered = 1;
  }
}

/* Brings the process's memory up to date after a message that had reserved its number. */
static void damat_settle_reservation(const damat_partial_message *partial) {
  damat_add_to_memory(partial->memory.met - partial->reserved_memory.met,
                      partial->memory.calls - partial->reserved_memory.calls);
  DAMAT_STORE_WIDE(DAMAT_PROCESS.memories[0].held, partial->memory.held);
  DAMAT_RELEASE(DAMAT_PROCESS.memories[0].holding, partial->memory.holding);
}

/* Mutates the first `length` bytes of `stream->message`, and queues the output that was not released yet. If
   the released output turns out not to be the start of the mutated message, the original bytes follow it. */
static void damat_complete_message(damat_stream *stream, damat_channel *channel, size_t length) {
  damat_partial_message *partial = &stream->partial;
  const unsigned char *bytes = damat_get_bytes(&stream->message);
  const damat_memory memory = DAMAT_PROCESS.memories[0];
  size_t start = stream->output.size, released_output_length = stream->released_output.size;
  size_t input_length = length - partial->released_length;
  damat_mutation mutation = damat_mutate_message(channel, &partial->rows, bytes, length,
                                                 partial->is_reserved ? &partial->memory : NULL,
                                                 !released_output_length, &stream->scratch, &stream->output);
  unsigned char *output = damat_get_bytes(&stream->output);
  int is_consistent = !released_output_length ||
                      damat_starts_with(output + start, mutation.total_length, &stream->released_output);
  if (partial->is_reserved) damat_settle_reservation(partial);
  if (is_consistent) mutation.total_length -= released_output_length;
  if (!is_consistent || !damat_accept_mutation(channel, &mutation, input_length)) {
    damat_report_obstacle(is_consistent ? channel->limit_obstacle : DAMAT_OBSTACLE_SPLIT_MESSAGE);
    if (!damat_starts_with(bytes, length, &stream->released_output))
      damat_report_obstacle(DAMAT_OBSTACLE_DISTORTED);
    mutation = damat_restore_original(&stream->output, start, bytes + released_output_length,
                                      length - released_output_length);
  } else if (released_output_length) {
    memmove(output + start, output + start + released_output_length, mutation.total_length);
    stream->output.size -= released_output_length;
  }
  damat_segment *segment = damat_add_segment(stream, input_length, mutation.total_length);
  segment->starts_message = !partial->released_length, segment->is_altered = mutation.change.file != NULL;
  damat_note_rows(stream, segment, &partial->rows);
  if (!partial->is_change_queued) segment->change = mutation.change;
  if (damat_get_mutant() && !partial->is_reserved)
    damat_note_memory_use(segment, &memory, &DAMAT_PROCESS.memories[0]);
  damat_remove_bytes(&stream->message, length);
  damat_clear_partial_message(stream);
}

enum { DAMAT_UNFRAMED_OVERLAP = 256 };

/* Passes on the last `count` bytes of `stream->message`. A few stay there, to find a message that spans
 * calls. */
static damat_segment *damat_pass_unframed(damat_stream *stream, size_t count) {
  damat_buffer *message = &stream->message;
  damat_append_bytes(&stream->output, damat_get_bytes(message) + message->size - count, count);
  if (!stream->is_miss_reported && damat_contains_mutated_model(damat_get_bytes(message), message->size)) {
    damat_report_obstacle(DAMAT_OBSTACLE_UNFRAMED);
    stream->is_miss_reported = 1;
  }
  damat_remove_bytes(message, message->size - damat_min(message->size, DAMAT_UNFRAMED_OVERLAP));
  return damat_add_segment(stream, count, count);
}

/* Bytes that only unlisted functions carried may be anything, so they do not end the framing. */
static void damat_stop_framing(damat_stream *stream) {
  const damat_partial_message partial = stream->partial;
  size_t count = stream->message.size - partial.released_length;
  if (partial.is_altered) damat_report_obstacle(DAMAT_OBSTACLE_DISTORTED);
  damat_clear_partial_message(stream);
  stream->is_unframed = damat_has_rows(&partial.rows);
  if (stream->is_unframed) {
    damat_count_notice(DAMAT_NOTICE_STREAM_LOST);
    damat_pass_unframed(stream, count)->starts_message = !partial.released_length;
  } else {
    damat_append_bytes(&stream->output, damat_get_bytes(&stream->message) + partial.released_length, count);
    damat_segment *segment = damat_add_segment(stream, count, count);
    segment->starts_message = !partial.released_length;
    damat_note_rows(stream, segment, &partial.rows);
    damat_clear_buffer(&stream->message);
  }
}

/* Whether a call that is exactly one message shows that the earlier bytes began none. */
static inline int damat_may_resynchronize(const damat_stream *stream, const damat_channel *channel) {
  if (stream->input.size || !damat_has_rows(&channel->probing_rows)) return 0;
  return stream->is_unframed ||
         (stream->message.size && (channel->may_restart || !damat_has_rows(&stream->partial.rows)));
}

/* Feeds bytes of a framed stream. Each message that they complete gets a segment. */
static void damat_feed_bytes(damat_stream *stream, damat_channel *channel, const unsigned char *bytes,
                             size_t count) {
  damat_partial_message *partial = &stream->partial;
  if (!count) return;
  if (damat_may_resynchronize(stream, channel) &&
      damat_is_valid_message(&channel->framing_rows, bytes, count, 1))
    damat_restart_stream(stream);
  damat_append_bytes(&stream->input, bytes, count);
  damat_append_bytes(&stream->message, bytes, count);
  if (stream->is_unframed) damat_pass_unframed(stream, count);
  while (!stream->is_unframed && stream->message.size) {
    damat_add_rows(&partial->rows, &channel->probing_rows);
    if (stream->message.size < partial->required_length) return;
    damat_frame frame =
        damat_find_frame(&channel->framing_rows, damat_get_bytes(&stream->message), stream->message.size);
    if (frame.status == DAMAT_FRAME_INCOMPLETE) {
      partial->required_length = frame.length;
      return;
    }
    int is_complete = damat_is_complete(frame) && frame.length > partial->released_length;
    is_complete ? damat_complete_message(stream, channel, frame.length) : damat_stop_framing(stream);
  }
}

/* How many of the next `input_length` bytes of input have no segment yet. */
static inline size_t damat_get_missing_length(const damat_stream *stream, size_t input_length) {
  size_t segmented_length = stream->input.size - damat_get_unreleased_length(stream);
  return damat_min(input_length, stream->input.size) - damat_min(input_length, segmented_length);
}

/* The minimum input with which the partial message can be framed further. */
static inline size_t damat_get_required_length(const damat_stream *stream) {
  return stream->is_unframed || !stream->message.size
             ? 0
             : stream->partial.required_length - stream->message.size;
}

static damat_prediction damat_predict_partial_message(damat_stream *stream, const damat_channel *channel,
                                                      size_t end) {
  damat_partial_message *partial = &stream->partial;
  const unsigned char *bytes = damat_get_bytes(&stream->message);
  const damat_prefix prefix = {bytes, stream->message.size, partial->required_length,
                               end,   !channel->is_limited, &partial->processed_size};
  damat_prediction prediction = {bytes, end, 1, {0, 0, NULL, 0}, partial->memory};
  if (damat_has_rows(&partial->rows)) damat_predict_output(&prefix, &stream->scratch, &prediction);
  int is_consistent = prediction.length < stream->released_output.size ||
                      damat_starts_with(prediction.bytes, prediction.length, &stream->released_output);
  if (!is_consistent || damat_is_null_mutant()) prediction.bytes = bytes, prediction.length = end;
  return prediction;
}

/* Gives `count` more bytes of the partial message a segment. If `needs_certainty` is set and more of the
   message could give other output, it does nothing and returns 0. */
static int damat_release_bytes(damat_stream *stream, const damat_channel *channel, size_t count,
                               int needs_certainty) {
  damat_partial_message *partial = &stream->partial;
  size_t end = partial->released_length + count, start = stream->released_output.size;
  if (!count) return 1;
  if (!partial->is_reserved) partial->memory = DAMAT_PROCESS.memories[0];
  damat_prediction prediction = damat_predict_partial_message(stream, channel, end);
  if (needs_certainty && !prediction.is_certain) return 0;
  size_t output_length = prediction.length - damat_min(prediction.length, start);
  damat_append_bytes(&stream->output, prediction.bytes + start, output_length);
  damat_append_bytes(&stream->released_output, prediction.bytes + start, output_length);
  damat_segment *segment = damat_add_segment(stream, count, output_length);
  if (!partial->is_reserved &&
      (prediction.memory.met != partial->memory.met || prediction.memory.calls != partial->memory.calls)) {
    damat_note_memory_use(segment, &partial->memory, &prediction.memory);
    damat_add_to_memory(segment->met_count, segment->call_count);
    partial->is_reserved = 1, partial->reserved_memory = prediction.memory;
  }
  const unsigned char *original = damat_get_bytes(&stream->message) + partial->released_length;
  partial->is_altered |= output_length != count || memcmp(prediction.bytes + start, original, count);
  if (partial->is_altered && prediction.change.file && !partial->is_change_queued) {
    const damat_interception *row = &damat_interceptions[damat_find_row(&partial->rows, 0)];
    segment->change = prediction.change, segment->change.file = row->file, segment->change.line = row->line;
    partial->is_change_queued = 1;
  }
  segment->starts_message = !partial->released_length, segment->is_altered = (uint8_t)partial->is_altered;
  damat_note_rows(stream, segment, &partial->rows);
  partial->released_length = end;
  return 1;
}
