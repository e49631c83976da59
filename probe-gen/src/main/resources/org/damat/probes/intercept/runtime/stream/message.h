/* One complete message through the probes: bytes in, and the bytes of zero or more messages out. */

/* What the stream logic knows about one call. */
typedef struct {
  damat_row_set framing_rows; /* their layouts tell where messages end; empty if each call is one message */
  damat_row_set probing_rows; /* empty for a function that the table does not name */
  uintptr_t link;             /* tells one connection, and one peer, from another */
  int64_t identifier;         /* -1 for none */
  size_t unit;                /* the bytes of what the function's length counts */
  int may_restart; /* whether the function may keep messages apart, and an address may be reused for a new
                      link */
  /* Where not every output can be delivered: the limits on the bytes of this call, and on the copies of a
   * message. */
  int is_limited, limit_obstacle;
  size_t size, min_size, max_size, min_copies, max_copies;
} damat_channel;

static inline void damat_init_channel(damat_channel *channel) {
  memset(channel, 0, sizeof *channel);
  channel->identifier = -1, channel->unit = 1;
}

static inline void damat_limit_size(damat_channel *channel, size_t size, size_t min_size, size_t max_size) {
  channel->is_limited = 1, channel->size = size, channel->min_size = min_size, channel->max_size = max_size;
  channel->min_copies = 0, channel->max_copies = SIZE_MAX,
  channel->limit_obstacle = DAMAT_OBSTACLE_FIXED_SIZE;
}

typedef struct {
  size_t message_count, first_length, total_length; /* all messages after the first have one length */
  damat_change change;
} damat_mutation;

/* Returns whether `mutation` may replace `input_length` bytes, and if so accounts for it. */
static int damat_accept_mutation(damat_channel *channel, const damat_mutation *mutation,
                                 size_t input_length) {
  size_t size = channel->size + mutation->total_length - input_length;
  if (!channel->is_limited) return 1;
  if (size < channel->min_size || size > channel->max_size || mutation->message_count < channel->min_copies ||
      mutation->message_count > channel->max_copies)
    return 0;
  channel->size = size;
  return 1;
}

/* SocketCAN's can_frame and canfd_frame, from <linux/can.h>. */
enum { DAMAT_CAN_LENGTH_OFFSET = 4, DAMAT_CAN_DATA_OFFSET = 8, DAMAT_CAN_SIZE = 16, DAMAT_CAN_FD_SIZE = 72 };
#define DAMAT_CAN_REMOTE_OR_ERROR UINT32_C(0x60000000)

/* One message as the probes get it. For a CAN frame, that is its data. */
typedef struct {
  const unsigned char *frame; /* NULL if the message has no CAN header */
  size_t frame_size;
  const unsigned char *bytes;
  size_t length;
  int64_t identifier;
  damat_memory *memory; /* NULL for the process's own */
  int may_postpone;
} damat_message;

/* Returns 0 for anything but a data frame. */
static int damat_unpack_can_frame(damat_message *message) {
  uint32_t identifier;
  message->frame = message->bytes, message->frame_size = message->length;
  if (message->length != DAMAT_CAN_SIZE && message->length != DAMAT_CAN_FD_SIZE) return 0;
  memcpy(&identifier, message->frame, sizeof identifier);
  message->identifier = identifier;
  message->bytes += DAMAT_CAN_DATA_OFFSET, message->length = message->frame[DAMAT_CAN_LENGTH_OFFSET];
  return !(identifier & DAMAT_CAN_REMOTE_OR_ERROR) &&
         message->length <= message->frame_size - DAMAT_CAN_DATA_OFFSET;
}

/* Returns 0 if `length` bytes do not fit the frame. */
static int damat_append_message(damat_buffer *output, const damat_message *message, const void *bytes,
                                size_t length) {
  unsigned char *frame;
  if (!message->frame) return damat_append_bytes(output, bytes, length), 1;
  if (length > message->frame_size - DAMAT_CAN_DATA_OFFSET) return 0;
  damat_append_bytes(output, message->frame, message->frame_size);
  frame = damat_get_bytes(output) + output->size - message->frame_size;
  frame[DAMAT_CAN_LENGTH_OFFSET] = (unsigned char)length;
  memset(frame + DAMAT_CAN_DATA_OFFSET, 0, message->length);
  memcpy(frame + DAMAT_CAN_DATA_OFFSET, bytes, length);
  return 1;
}

/* Where models without layouts share their calls, a message that meets no When of a model is not one of that
   model. While a mutant is active, its own When says the same at less cost. */
static int damat_is_of_other_model(const damat_interception *row, void *bytes, size_t element_count) {
#if MUTATIONOPT < 0
  const damat_call call = damat_call_with(bytes, element_count, DAMAT_UNKNOWN);
  damat_rows items = damat_models[row->model].items;
  uint64_t digest = 0;
  if (!row->is_shared || items.first == items.end || damat_get_mutant()) return 0;
  for (int32_t item = items.first; item < items.end; item++) {
    if (damat_meets(damat_items[item].terms, &call, &digest)) return 0;
  }
  /* The values that the conditions read still count: if they vary, a condition may hold in another execution.
   */
  if (damat_is_observing()) damat_observe_items(row->model, &call, NULL);
  return 1;
#else
  return (void)row, (void)bytes, (void)element_count, 0;
#endif
}

enum { DAMAT_MAX_GROWTH = 1 << 14 };

/* `copy` holds the message, and has spare capacity after it. */
static damat_delivery damat_offer_message(const damat_interception *row, const damat_channel *channel,
                                          const damat_message *message, unsigned char *copy) {
  size_t length = message->length, element_count = length / damat_models[row->model].size;
  damat_pending pending;
  damat_clear_pending(&pending);
  (void)channel;
#ifdef DAMAT_SPARE
  pending.spare.bytes = copy + (length | 15) + 1, pending.spare.capacity = length + DAMAT_MAX_GROWTH;
  pending.link = channel->link + (uintptr_t)damat_mix((uint64_t)message->identifier);
#endif
#ifdef DAMAT_STEPS
  pending.memory = message->memory;
  if (row->models)
    return damat_offer_pending(row->models, message->identifier, copy, length, length, row->file, row->line,
                               &pending);
#endif
  if (damat_is_of_other_model(row, copy, element_count)) return damat_as_it_is(copy, element_count);
  return damat_offer_with(row->model, copy, element_count, DAMAT_UNKNOWN, row->file, row->line, &pending);
}

/* A message that REORDER has postponed cannot be taken back, so that is decided before it acts. */
static inline void damat_forbid_postponing(damat_delivery *delivery, int obstacle) {
#ifdef DAMAT_POSTPONED_BYTES
  if (!delivery->damat_fault || delivery->damat_fault->action != DAMAT_REORDER) return;
  if (delivery->damat_is_due && !DAMAT_LOAD(DAMAT_PROCESS.postponed.waiting)) damat_report_obstacle(obstacle);
  delivery->damat_is_due = 0;
#else
  (void)delivery, (void)obstacle;
#endif
}

/* Appends what the probes of `row` make of the message. Returns 0 if that does not fit a CAN frame. */
static int damat_probe_with_row(const damat_interception *row, const damat_channel *channel,
                                const damat_message *message, damat_buffer *scratch, damat_buffer *output,
                                damat_mutation *mutation) {
  size_t length = message->length, element_size = row->models ? 1 : damat_models[row->model].size,
         start = output->size;
  unsigned char *copy = damat_reserve_bytes(scratch, 2 * length + 16 + DAMAT_MAX_GROWTH);
  memcpy(copy, message->bytes, length);
  damat_delivery delivery = damat_offer_message(row, channel, message, copy);
  int fits = 1;
  if (channel->is_limited) damat_forbid_postponing(&delivery, channel->limit_obstacle);
  if (!message->may_postpone) damat_forbid_postponing(&delivery, DAMAT_OBSTACLE_SPLIT_MESSAGE);
  for (mutation->message_count = 0; damat_deliver(&delivery); mutation->message_count++) {
    /* Bytes that make no whole element stay at the end of a message whose length is unchanged. */
    int has_same_length = delivery.data == copy && delivery.length == length / element_size;
    size_t output_length =
        has_same_length ? length : delivery.length * element_size / channel->unit * channel->unit;
    fits &= damat_append_message(output, message, delivery.data, output_length);
    if (!mutation->message_count) mutation->first_length = output->size - start;
  }
  mutation->total_length = output->size - start;
  mutation->change = damat_take_captured_change();
  return fits;
}

/* Replaces everything after the first `start` bytes of `output` by the original bytes. */
static inline damat_mutation damat_restore_original(damat_buffer *output, size_t start,
                                                    const unsigned char *bytes, size_t length) {
  const damat_mutation mutation = {1, length, length, {0, 0, NULL, 0}};
  output->size = start;
  damat_append_bytes(output, bytes, length);
  return mutation;
}

/* Appends the output for one message. Each model gets the message once, however many of `rows` name it. */
static damat_mutation damat_mutate_message(const damat_channel *channel, const damat_row_set *rows,
                                           const unsigned char *bytes, size_t length, damat_memory *memory,
                                           int may_postpone, damat_buffer *scratch, damat_buffer *output) {
  size_t start = output->size;
  damat_row_set probed_groups;
  damat_mutation mutation = {0, 0, 0, {0, 0, NULL, 0}};
  damat_clear_rows(&probed_groups);
  DAMAT_FOR_EACH_ROW(index, rows) {
    const damat_interception *row = &damat_interceptions[index];
    if (damat_has_row(&probed_groups, row->group)) continue;
    damat_add_row(&probed_groups, row->group);
    damat_message message = {NULL, 0, bytes, length, channel->identifier, memory, may_postpone};
    if (row->has_can_frames && !damat_unpack_can_frame(&message)) {
      damat_count_notice(DAMAT_NOTICE_UNMATCHED);
      continue;
    }
    output->size = start;
    int fits = damat_probe_with_row(row, channel, &message, scratch, output, &mutation);
    if (damat_is_observing()) continue;
    if (fits) return mutation;
    damat_report_obstacle(DAMAT_OBSTACLE_FIXED_SIZE);
    break;
  }
  return damat_restore_original(output, start, bytes, length);
}
