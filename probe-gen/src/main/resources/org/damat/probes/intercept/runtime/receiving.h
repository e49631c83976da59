/* What all calls that receive share. */

/* Copies output to `buffer` from `offset`, and returns its length. Without a layout, a call gets one message.
 */
static size_t damat_copy_output(damat_stream *stream, const damat_channel *channel,
                                const damat_vector *buffer, size_t offset, size_t max_length) {
  int merges = damat_has_rows(&channel->framing_rows) || channel->is_limited || !stream->segments.size;
  size_t length =
      damat_min(merges ? stream->output.size : damat_get_segment(stream, 0)->output_length, max_length);
  damat_scatter_bytes(buffer, offset, damat_get_bytes(&stream->output), length);
  damat_commit_changes(stream, length);
  return length;
}

/* Copies the first message to `buffer`, cut to its size as a datagram is. Returns the message's whole length.
 */
static size_t damat_copy_message(damat_stream *stream, const damat_vector *buffer, int is_peek,
                                 int shows_length) {
  damat_segment *segment = damat_get_segment(stream, 0);
  size_t length = segment->output_length, copied_length = damat_min(length, buffer->size);
  const unsigned char *output = damat_get_bytes(&stream->output);
  int is_visible =
      copied_length == length || damat_count_segments(stream) > 1 || damat_is_null_mutant() ||
      copied_length > stream->input.size || (shows_length && length != stream->input.size) ||
      damat_count_equal_bytes(output, damat_get_bytes(&stream->input), copied_length) < copied_length;
  damat_scatter_bytes(buffer, 0, output, copied_length);
  if (is_visible) damat_commit_change(&segment->change);
  if (is_peek) return length;
  if (segment->change.file) damat_report_obstacle(DAMAT_OBSTACLE_UNREAD);
  segment->change.file = NULL;
  damat_consume_message(stream);
  return length;
}

/* Feeds input that has left the kernel, where nothing further can be looked at. */
static void damat_feed_without_look_ahead(damat_stream *stream, damat_channel *channel,
                                          const unsigned char *bytes, size_t count) {
  if (damat_has_rows(&channel->framing_rows)) {
    damat_feed_bytes(stream, channel, bytes, count);
    damat_release_bytes(stream, channel, damat_get_unreleased_length(stream), 0);
  } else {
    damat_feed_message(stream, channel, bytes, count);
  }
}

/* Without a layout, each read of a stream is taken for one message. This is the last such read of a thread.
 */
static DAMAT_THREAD_LOCAL struct {
  uintptr_t link, end_address;
  size_t capacity, length;
  int is_continued;
} damat_last_read;

/* A read seems to continue the message of the last one if it reads to where that ended, or if it asks for
   another size after that got all that it asked for. */
static inline int damat_is_continued_read(uintptr_t link, const damat_vector *buffer) {
  int adjoins = (uintptr_t)buffer->parts->iov_base == damat_last_read.end_address;
  if (damat_last_read.link != link || !damat_last_read.length || damat_is_fuzzed()) return 0;
  if (damat_last_read.length != damat_last_read.capacity) return adjoins;
  return buffer->size != damat_last_read.capacity || (adjoins && buffer->size == 1);
}

/* Whether the mutant's result for the start of a message depends on where that message ends. */
static int damat_depends_on_message_end(const damat_mutant *mutant) {
  const damat_item *item = &damat_items[mutant->item];
  const damat_model *model = &damat_models[item->model];
  return mutant->action >= DAMAT_COPIES || item->field.index < 0 ||
         model->checksums.first != model->checksums.end;
}

/* A continued read is not mutated, since its offsets are not those of the message. */
static inline void damat_begin_unframed_read(damat_channel *channel, const damat_vector *buffer) {
  damat_last_read.is_continued =
      damat_has_rows(&channel->probing_rows) && damat_is_continued_read(channel->link, buffer);
  if (damat_last_read.is_continued && !damat_is_observing()) damat_clear_rows(&channel->probing_rows);
}

static void damat_end_unframed_read(const damat_channel *channel, const damat_vector *buffer, size_t length) {
  if (damat_last_read.is_continued) {
    damat_count_notice(DAMAT_NOTICE_READ_CONTINUED);
    damat_report_obstacle(DAMAT_OBSTACLE_CONTINUED_READ);
    if (damat_get_mutant() && damat_depends_on_message_end(damat_get_mutant()))
      damat_report_obstacle(DAMAT_OBSTACLE_DISTORTED);
  }
  damat_last_read.link = channel->link, damat_last_read.capacity = buffer->size,
  damat_last_read.length = length;
  damat_last_read.end_address = (uintptr_t)buffer->parts->iov_base + length;
}
