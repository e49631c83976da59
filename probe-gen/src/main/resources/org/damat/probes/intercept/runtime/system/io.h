/* A call of a standard function, whichever variant it is. */

typedef struct {
  int function, descriptor;
  damat_descriptor *entry;
  const struct iovec *parts;
  size_t part_count;
  int flags;             /* MSG_*, or RWF_* if `has_rw_flags` is set */
  int has_rw_flags;      /* whether it is preadv2 or pwritev2 */
  int64_t offset;        /* -1 for the descriptor's position */
  struct msghdr *header; /* the address and control data of a socket function; otherwise NULL */
} damat_io;

/* Makes the real call, with the variant that the program has called. */
static ssize_t damat_perform_io(const damat_io *io);

static inline int damat_get_socket_flags(const damat_io *io) {
  enum { RW_NO_WAIT = 8 };
  return !io->has_rw_flags ? io->flags : io->flags & RW_NO_WAIT ? MSG_DONTWAIT : 0;
}

static inline int damat_get_direction(int function) {
  return function >= DAMAT_READ ? DAMAT_RECEIVING : DAMAT_SENDING;
}

/* Returns 0 if the call is to be made as it is. The kernel then rejects any invalid arguments. */
static int damat_is_io_probed(const damat_io *io) {
  damat_descriptor *entry = io->entry;
  /* Every function that creates a socket has a wrapper, so an entry cannot be stale if a socket call
   * succeeds. */
  if (!io->header && damat_sees_all_calls()) damat_validate_entry(io->descriptor, entry);
  int is_socket = entry->kind == DAMAT_STREAM_SOCKET || entry->kind == DAMAT_DATAGRAM_SOCKET;
  if (!entry->has_rows[damat_get_direction(io->function)] || (io->header && !is_socket)) return 0;
  if (io->part_count > IOV_MAX || (io->part_count && !io->parts) ||
      (io->offset != -1 && (is_socket || io->offset < 0)))
    return 0;
  if (io->offset != -1 && (entry->kind == DAMAT_PIPE || entry->kind == DAMAT_TERMINAL)) return 0;
  for (size_t index = 0; index < io->part_count; index++) {
    if (io->parts[index].iov_len > INT32_MAX || (io->parts[index].iov_len && !io->parts[index].iov_base))
      return 0;
  }
  return !(damat_get_socket_flags(io) & (MSG_OOB | MSG_ERRQUEUE)) && damat_can_use_streams();
}

/* The rows of one call. */
typedef struct {
  damat_channel channel;
  damat_stream_key key;
  damat_row_set
      unframed_rows; /* while observing: those without a layout, on a stream that other rows frame */
} damat_route;

/* As a function, it stands for any that a row names. */
enum { DAMAT_ANY_FUNCTION = -1 };

/* Returns whether an active row matches the descriptor, whatever function it names. With a NULL `peer`, every
   row that depends on the peer is taken to match. */
static int damat_find_route(const damat_descriptor *entry, int direction, int function,
                            const damat_address *peer, damat_route *route) {
  damat_channel *channel = &route->channel;
  damat_row_set rows = entry->rows, framing_groups, framed_rows;
  int is_active = 0, is_framed = 0;
  DAMAT_FOR_EACH_ROW(index, &entry->peer_rows) {
    const damat_interception *row = &damat_interceptions[index];
    if (row->direction == direction && (!peer || damat_matches_peer(row, entry->local_port, peer)))
      damat_add_row(&rows, index);
  }
  damat_init_channel(channel);
  damat_clear_rows(&framing_groups), damat_clear_rows(&framed_rows), damat_clear_rows(&route->unframed_rows);
  DAMAT_FOR_EACH_ROW(index, &rows) {
    const damat_interception *row = &damat_interceptions[index];
    if (row->direction != direction || row->function == DAMAT_CUSTOM) continue;
    int frames = row->is_framed && !damat_has_message_boundaries(entry->kind);
    if (frames && !damat_has_row(&framing_groups, row->group))
      damat_add_row(&framing_groups, row->group), damat_add_row(&channel->framing_rows, index);
    if (!damat_is_row_active(index)) continue;
    is_active = 1, is_framed |= frames;
    if (function == row->function || function == DAMAT_ANY_FUNCTION)
      damat_add_row(frames ? &framed_rows : &route->unframed_rows, index);
  }
  channel->probing_rows = is_framed ? framed_rows : route->unframed_rows;
  if (!is_framed) damat_clear_rows(&channel->framing_rows);
  if (!is_active) return 0;
  if (!is_framed || !damat_is_observing()) damat_clear_rows(&route->unframed_rows);
  route->key = damat_create_key(entry->device, entry->inode, direction, (uint64_t)is_framed);
  channel->link = damat_hash_file(entry->device, entry->inode);
  /* REORDER pairs only the messages of one peer. */
  size_t peer_size = peer && peer->any.sa_family && DAMAT_USES(DAMAT_REORDER) ? sizeof *peer : 0;
  for (size_t index = 0; index < peer_size; index++)
    channel->link = channel->link * 31 + ((const unsigned char *)peer)[index];
  return 1;
}

static inline damat_stream *damat_check_out_route(const damat_route *route) {
  damat_stream *stream = damat_check_out_stream(&route->key);
  damat_resume_stream(stream, &route->channel);
  return stream;
}

/* Shows the `length` bytes that a call has transferred to `route->unframed_rows`. */
static void damat_observe_unframed_rows(const damat_route *route, const damat_vector *buffer,
                                        ssize_t length) {
  if (length <= 0 || !damat_has_rows(&route->unframed_rows)) return;
  damat_stream *stream = damat_check_out_stream(NULL);
  const unsigned char *bytes = damat_gather_bytes(buffer, 0, (size_t)length, &stream->call_bytes);
  damat_mutate_message(&route->channel, &route->unframed_rows, bytes, (size_t)length, NULL, 1,
                       &stream->scratch, &stream->output);
  damat_recycle_stream(stream);
}

/* Bytes have passed that no wrapper could see, so the position within the message is unknown. */
static void damat_note_bypass(int descriptor, int direction) {
  damat_descriptor *entry = damat_find_probed_descriptor(descriptor, direction);
  damat_route route;
  if (entry) damat_validate_entry(descriptor, entry);
  if (!entry || !damat_can_use_streams() ||
      !damat_find_route(entry, direction, DAMAT_ANY_FUNCTION, NULL, &route))
    return;
  damat_report_obstacle(DAMAT_OBSTACLE_BYPASSED);
  if (entry->kind == DAMAT_FILE && direction == DAMAT_RECEIVING) return;
  damat_stream *stream = damat_check_out_stream(&route.key);
  damat_restart_stream(stream);
  stream->is_unframed = damat_has_rows(&route.channel.framing_rows);
  damat_check_in_stream(stream);
}

/* Which of `events` the descriptor has within `timeout_millis`; -1 if a signal interrupts the wait. */
static int damat_poll_descriptor(int descriptor, int events, int64_t timeout_millis) {
  struct pollfd request = {descriptor, (short)events, 0};
  long timeout[2] = {(long)(timeout_millis / 1000), (long)(timeout_millis % 1000 * 1000000)};
  return syscall(SYS_ppoll, &request, 1, timeout, NULL, 0) < 0 ? -1 : request.revents;
}

static inline int damat_is_blocking(const damat_io *io) {
  return !(damat_get_socket_flags(io) & MSG_DONTWAIT) && !(fcntl(io->descriptor, F_GETFL) & O_NONBLOCK);
}

/* SO_RCVTIMEO, or a terminal's VTIME; -1 for none. */
static int64_t damat_get_receive_timeout(const damat_io *io) {
  struct timeval timeout = {0, 0};
  socklen_t length = sizeof timeout;
  struct termios settings;
  if (io->entry->kind == DAMAT_TERMINAL && !tcgetattr(io->descriptor, &settings))
    return settings.c_lflag & ICANON || settings.c_cc[VMIN] ? -1 : 100 * (int64_t)settings.c_cc[VTIME];
  getsockopt(io->descriptor, SOL_SOCKET, SO_RCVTIMEO, &timeout, &length);
  return timeout.tv_sec || timeout.tv_usec ? (int64_t)timeout.tv_sec * 1000 + (timeout.tv_usec + 999) / 1000
                                           : -1;
}

/* How long a call that must not block may go on discarding messages that keep arriving. */
enum { DAMAT_MAX_DISCARD_MILLIS = 1000 };

/* After a dropped message, a call waits for another, but that must not restart its timeout. Returns 0 and
   sets `result` and errno if the call is to end. */
static int damat_may_receive_again(const damat_io *io, int64_t start_millis, ssize_t *result) {
  int64_t elapsed_millis = damat_get_millis() - start_millis;
  int is_blocking = damat_is_blocking(io);
  int64_t timeout_millis = is_blocking ? damat_get_receive_timeout(io) : -1;
  int events = 0;
  if (timeout_millis < 0 && (is_blocking || elapsed_millis < DAMAT_MAX_DISCARD_MILLIS)) return 1;
  if (timeout_millis >= 0 && elapsed_millis <= timeout_millis)
    events = damat_poll_descriptor(io->descriptor, POLLIN, timeout_millis - elapsed_millis);
  if (events > 0) return 1;
  *result = !events && is_blocking && io->entry->kind == DAMAT_TERMINAL ? 0 : -1;
  errno = events ? EINTR : EAGAIN;
  return 0;
}
