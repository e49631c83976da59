/* Calls of the functions that the table declares. wrappers.ftl connects their parameters to these. */

/* The parameters of one call that its row names. */
typedef struct {
  size_t row_index, unit;
  uintptr_t source; /* the first argument, which tells one link from another */
  int has_descriptor, descriptor;
  int64_t identifier;
} damat_custom_call;

static inline int damat_is_row_enabled(size_t index) {
  const damat_interception *row = &damat_interceptions[index];
  if (DAMAT_ACQUIRE(damat_activation.is_known)) return damat_has_row(&damat_activation.rows, index);
  if (damat_matches_program(row)) return 1;
  return damat_report_excluded_program(), 0;
}

/* Returns 0 if the call is not probed. */
static int damat_open_custom_channel(const damat_custom_call *call, damat_channel *channel,
                                     damat_stream_key *key) {
  const damat_interception *row = &damat_interceptions[call->row_index];
  uint64_t device = damat_sharing.fork_number, inode = call->source;
  int is_framed = row->is_framed;
#if DAMAT_HAS_DESCRIPTORS
  if (call->has_descriptor) {
    damat_descriptor *entry = damat_get_descriptor(call->descriptor);
    if (entry && damat_has_row(&entry->rows, call->row_index)) damat_validate_entry(call->descriptor, entry);
    if (entry && damat_has_row(&entry->rows, call->row_index)) {
      device = entry->device, inode = entry->inode, is_framed &= !damat_has_message_boundaries(entry->kind);
    } else if (damat_has_filter(row)) {
      return 0;
    }
  }
#endif
  if (!damat_is_row_active(call->row_index) || !damat_can_use_streams()) return 0;
  damat_add_row(&channel->probing_rows, call->row_index);
  if (is_framed) damat_add_row(&channel->framing_rows, call->row_index);
  channel->identifier = call->identifier, channel->unit = call->unit,
  channel->may_restart = !call->has_descriptor;
  channel->link = damat_hash_file(device, inode);
  /* A copy that waits for a later call belongs to its identifier. */
  if (call->identifier >= 0) inode = damat_hash_file(inode, (uint64_t)call->identifier);
  /* Functions with the same models share a framed stream. The variants below 2 are those of standard
   * functions. */
  *key = damat_create_key(device, inode, row->direction,
                          2 + (is_framed ? row->group : DAMAT_ROW_COUNT + call->row_index));
  return 1;
}

/* For a buffer whose length nothing tells. Its faults are all made in place. */
static inline void damat_probe_bare_pointer(const damat_custom_call *call, void *buffer) {
  const damat_interception *row = &damat_interceptions[call->row_index];
  damat_channel channel;
  damat_stream_key key;
  damat_init_channel(&channel);
  if (!buffer || !damat_open_custom_channel(call, &channel, &key) ||
      damat_is_of_other_model(row, buffer, DAMAT_UNKNOWN))
    return;
  damat_visit(row->model, buffer, DAMAT_UNKNOWN, DAMAT_UNKNOWN, row->file, row->line, NULL);
  damat_change change = damat_take_captured_change();
  damat_commit_change(&change);
}

enum { DAMAT_MAX_MESSAGE_LENGTH = INT32_MAX / 8 };

/* A length of 0 is the end of a stream, and a negative one, as a size_t, is an error. */
static inline int damat_is_message(const void *buffer, size_t length) {
  return buffer && length && length <= DAMAT_MAX_MESSAGE_LENGTH;
}

typedef struct {
  damat_send send;
  struct iovec part;
} damat_custom_send;

/* `length` is in the call's units. Returns 0 if the call is not probed. */
static inline int damat_begin_custom_send(damat_custom_send *custom, const damat_custom_call *call,
                                          void *buffer, size_t length, int is_const) {
  damat_stream_key key;
  custom->part.iov_base = buffer, custom->part.iov_len = length * call->unit;
  damat_init_send(&custom->send, &custom->part, 1);
  if (!damat_is_message(buffer, length) || !damat_open_custom_channel(call, &custom->send.channel, &key))
    return 0;
  custom->send.writes_in_place = !is_const;
  /* A mutant passes a copy where the buffer is const or framed, so its null mutant must too. */
  int is_copied = is_const || damat_has_rows(&custom->send.channel.framing_rows);
  custom->send.keeps_address = !is_copied || !damat_is_null_mutant();
  damat_begin_send(&custom->send, &key);
  return 1;
}

/* For a function whose result on success is unknown, so that no call of a stream can be skipped. */
static inline void damat_require_real_call(damat_send *send) {
  if (damat_has_rows(&send->channel.framing_rows))
    damat_limit_size(&send->channel, send->input.size, 1, SIZE_MAX);
}

/* Copies the output into a struct's own array of `capacity` bytes, as far as it fits. Returns its length
 * there. */
static inline size_t damat_fill_array(void *array, size_t capacity, const damat_send *send) {
  if (send->length > capacity)
    damat_report_obstacle(DAMAT_OBSTACLE_FIXED_SIZE), damat_report_obstacle(DAMAT_OBSTACLE_DISTORTED);
  memmove(array, send->bytes, damat_min(send->length, capacity));
  return damat_min(send->length, capacity);
}

/* A pointer and a length in the caller's own struct, which holds the output while the real call lasts. */
typedef struct {
  void *original, *replacement;
  size_t original_length, replacement_length;
} damat_swap;

/* The function may have advanced the pointer along the output, or set it to something else. */
static inline void *damat_restore_pointer(const damat_swap *swap, void *current, size_t unit) {
  uintptr_t offset = (uintptr_t)current - (uintptr_t)swap->replacement;
  if (offset > swap->replacement_length * unit) return current;
  return (char *)swap->original + damat_min(offset, swap->original_length * unit);
}

typedef struct {
  damat_custom_call call;
  size_t
      capacity; /* in the call's units; DAMAT_UNKNOWN if only the length of what it has received is known */
  size_t length;
  int64_t result;
  int64_t first_drop_millis, first_drop_cpu_nanos;
} damat_custom_receive;

static inline void damat_take_custom_output(damat_custom_receive *receive, damat_stream *stream,
                                            const damat_channel *channel, void *buffer, size_t capacity) {
  const struct iovec part = {buffer, capacity * channel->unit};
  const damat_vector vector = {&part, 1, part.iov_len};
  size_t length;
  if (damat_has_rows(&channel->framing_rows)) {
    length = damat_copy_output(stream, channel, &vector, 0, vector.size);
    damat_consume_output(stream, length, SIZE_MAX, channel->unit);
  } else {
    length = damat_min(damat_copy_message(stream, &vector, 0, 0), vector.size);
  }
  receive->length = length / channel->unit;
}

/* Returns whether output of an earlier call has served this one, so that the real call is skipped. */
static inline int damat_take_pending_output(damat_custom_receive *receive, void *buffer) {
  damat_channel channel;
  damat_stream_key key;
  damat_init_channel(&channel);
  if (!damat_has_stored_streams() || !damat_is_message(buffer, receive->capacity) ||
      !damat_open_custom_channel(&receive->call, &channel, &key))
    return 0;
  damat_stream *stream = damat_check_out_stream(&key);
  int has_output = stream->segments.size > 0;
  if (has_output && !damat_has_rows(&channel.framing_rows) &&
      damat_get_segment(stream, 0)->output_length > receive->capacity * channel.unit) {
    damat_report_obstacle(DAMAT_OBSTACLE_FIXED_SIZE);
    damat_reset_stream(stream);
    has_output = 0;
  }
  if (has_output)
    receive->result = stream->result,
    damat_take_custom_output(receive, stream, &channel, buffer, receive->capacity);
  damat_check_in_stream(stream);
  return has_output;
}

enum { DAMAT_MAX_DROP_MILLIS = 1000, DAMAT_MAX_DROP_CPU_NANOS = 100 * 1000 * 1000 };

/* A function that makes a message at each call would be called for ever, and one with a timeout of its own
   would never reach it. So the repetition ends, once and for all in this process. */
static inline int damat_may_repeat_call(damat_custom_receive *receive) {
  static int has_given_up;
  int64_t millis = damat_get_millis(), cpu_nanos = damat_get_nanos(CLOCK_THREAD_CPUTIME_ID);
  if (!receive->first_drop_millis)
    receive->first_drop_millis = millis, receive->first_drop_cpu_nanos = cpu_nanos;
  if (millis - receive->first_drop_millis > DAMAT_MAX_DROP_MILLIS ||
      cpu_nanos - receive->first_drop_cpu_nanos > DAMAT_MAX_DROP_CPU_NANOS)
    DAMAT_STORE(has_given_up, 1);
  if (!DAMAT_LOAD(has_given_up)) return 1;
  damat_report_obstacle(DAMAT_OBSTACLE_NOT_A_SOURCE), damat_report_obstacle(DAMAT_OBSTACLE_DISTORTED);
  return 0;
}

/* A duplicate counts as applied only once a further call takes it. */
static inline void damat_defer_duplicate(damat_stream *stream) {
  if (damat_count_segments(stream) < 2 || !damat_is_action(DAMAT_COPIES)) return;
  damat_get_segment(stream, 1)->change = damat_get_segment(stream, 0)->change;
  damat_get_segment(stream, 0)->change.file = NULL;
}

/* Probes the `receive->length` units that the real call has put into `buffer`. Returns 0 if nothing is left
   of them, so that the call is made again. */
static inline int damat_probe_custom_receive(damat_custom_receive *receive, void *buffer) {
  damat_channel channel;
  damat_stream_key key;
  int saved_errno = errno;
  damat_init_channel(&channel);
  if (!damat_is_message(buffer, receive->length) ||
      !damat_open_custom_channel(&receive->call, &channel, &key))
    return 1;
  int is_framed = damat_has_rows(&channel.framing_rows),
      has_capacity = damat_is_message(buffer, receive->capacity);
  /* A datagram's length can be reported as more than was stored. */
  if (has_capacity && receive->length > receive->capacity) return 1;
  size_t size = receive->length * channel.unit, capacity = has_capacity ? receive->capacity : receive->length;
  int is_source = damat_interceptions[receive->call.row_index].is_source;
  if (!is_source || !has_capacity)
    damat_limit_size(&channel, size, 0, is_framed ? capacity * channel.unit : SIZE_MAX);
  if (!is_source)
    channel.min_copies = channel.max_copies = 1, channel.limit_obstacle = DAMAT_OBSTACLE_NOT_A_SOURCE;
  damat_stream *stream = damat_check_out_stream(&key);
  damat_touch_all((const unsigned char *)buffer, size);
  damat_feed_without_look_ahead(stream, &channel, (const unsigned char *)buffer, size);
  int has_output = is_framed ? stream->output.size > 0 : !damat_get_segment(stream, 0)->is_dropped;
  stream->result = receive->result;
  if (!is_framed) damat_defer_duplicate(stream);
  if (has_output) damat_take_custom_output(receive, stream, &channel, buffer, capacity);
  if (!has_output) damat_consume_output(stream, 0, SIZE_MAX, channel.unit);
  damat_check_in_stream(stream);
  int is_final = has_output || !damat_may_repeat_call(receive);
  errno = saved_errno;
  return is_final;
}
