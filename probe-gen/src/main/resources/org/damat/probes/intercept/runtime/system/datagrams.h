/* Reads of a socket that keeps messages apart. The whole datagram is fetched, however little the program asks
   for. Under a mutant that may change the number of messages, it stays in the kernel until its last copy is
   delivered. */

enum { DAMAT_MIN_DATAGRAM_CAPACITY = 1 << 18, DAMAT_MAX_DATAGRAM_CAPACITY = 1 << 24 };

typedef struct {
  int descriptor, function;
  damat_descriptor *entry;
  damat_stream *scratch;
  struct iovec part;
  struct msghdr header;
  damat_address sender;
  size_t length; /* which may be more than `part` holds */
} damat_datagram;

static void damat_init_datagram(damat_datagram *datagram, int descriptor, damat_descriptor *entry,
                                int function, size_t capacity) {
  datagram->descriptor = descriptor, datagram->entry = entry, datagram->function = function;
  datagram->scratch = damat_check_out_stream(NULL);
  datagram->part.iov_len = capacity < DAMAT_MIN_DATAGRAM_CAPACITY
                               ? (size_t)DAMAT_MIN_DATAGRAM_CAPACITY
                               : damat_min(capacity, DAMAT_MAX_DATAGRAM_CAPACITY);
  damat_clear_buffer(&datagram->scratch->call_bytes);
  datagram->part.iov_base = damat_reserve_bytes(&datagram->scratch->call_bytes, datagram->part.iov_len);
}

/* The control data goes to `control`, unless that is NULL. */
static struct msghdr *damat_prepare_header(damat_datagram *datagram, const struct msghdr *control) {
  struct msghdr *header = &datagram->header;
  memset(header, 0, sizeof *header);
  memset(&datagram->sender, 0, sizeof datagram->sender);
  header->msg_name = &datagram->sender, header->msg_namelen = sizeof datagram->sender - 1;
  header->msg_iov = &datagram->part, header->msg_iovlen = 1;
  if (control) header->msg_control = control->msg_control, header->msg_controllen = control->msg_controllen;
  return header;
}

/* Makes the real call, which may block. With MSG_TRUNC, it returns the datagram's whole length. */
static ssize_t damat_fetch_datagram(damat_datagram *datagram, int flags, const struct msghdr *control) {
  const damat_io io = {DAMAT_RECVMSG,
                       datagram->descriptor,
                       datagram->entry,
                       &datagram->part,
                       1,
                       flags | MSG_TRUNC,
                       0,
                       -1,
                       damat_prepare_header(datagram, control)};
  ssize_t result = damat_perform_io(&io);
  datagram->length = (size_t)result;
  return result;
}

/* As damat_fetch_datagram, for a caller that holds the stream's lock. */
static ssize_t damat_fetch_without_blocking(damat_datagram *datagram, int flags,
                                            const struct msghdr *control) {
  ssize_t result = syscall(SYS_recvmsg, datagram->descriptor, damat_prepare_header(datagram, control),
                           flags | MSG_TRUNC | MSG_DONTWAIT);
  datagram->length = (size_t)result;
  return result;
}

static inline void damat_consume_datagram(const damat_datagram *datagram) {
  syscall(SYS_recvfrom, datagram->descriptor, NULL, 0, MSG_DONTWAIT, NULL, NULL);
}

/* Returns the stream whose first segment is the output for the fetched datagram; NULL if it is not probed. */
static damat_stream *damat_probe_datagram(damat_datagram *datagram) {
  const unsigned char *bytes = (const unsigned char *)datagram->part.iov_base;
  damat_route route;
  if (!datagram->length || datagram->length > datagram->part.iov_len ||
      !damat_find_route(datagram->entry, DAMAT_RECEIVING, datagram->function, &datagram->sender, &route))
    return NULL;
  damat_stream *stream = damat_check_out_route(&route);
  if (stream->segments.size && damat_get_segment(stream, 0)->starts_message &&
      (stream->input.size != datagram->length || !damat_starts_with(bytes, datagram->length, &stream->input)))
    damat_rewind_stream(stream, 0);
  if (!stream->segments.size) damat_feed_message(stream, &route.channel, bytes, datagram->length);
  return stream;
}

/* Returns whether the fetched datagram, which is still in the kernel, is dropped. It is then consumed. */
static int damat_discard_dropped_datagram(damat_datagram *datagram, damat_stream *stream) {
  if (!stream || !damat_get_segment(stream, 0)->is_dropped) return 0;
  damat_consume_message(stream);
  damat_consume_datagram(datagram);
  return 1;
}

/* Returns the length of the message that the program gets. */
static size_t damat_deliver_datagram(const damat_datagram *datagram, damat_stream *stream,
                                     const damat_vector *buffer, int flags) {
  if (stream) return damat_copy_message(stream, buffer, flags & MSG_PEEK, flags & MSG_TRUNC);
  damat_scatter_bytes(buffer, 0, (const unsigned char *)datagram->part.iov_base,
                      damat_min(damat_min(datagram->length, datagram->part.iov_len), buffer->size));
  return datagram->length;
}

static ssize_t damat_read_same_datagram(const damat_io *io, damat_datagram *datagram,
                                        const damat_vector *buffer) {
  int flags = damat_get_socket_flags(io);
  if (damat_fetch_datagram(datagram, flags, io->header) < 0) return -1;
  damat_stream *stream = damat_probe_datagram(datagram);
  size_t length = damat_deliver_datagram(datagram, stream, buffer, flags);
  if (stream) damat_check_in_stream(stream);
  return (ssize_t)length;
}

static ssize_t damat_read_resized_datagram(const damat_io *io, const damat_stream_key *key,
                                           damat_datagram *datagram, const damat_vector *buffer) {
  int flags = damat_get_socket_flags(io), has_discarded = 0;
  int64_t start_millis = damat_get_millis();
  for (;;) {
    int *lock = damat_lock_stream(key);
    ssize_t result = damat_fetch_without_blocking(datagram, MSG_PEEK, NULL);
    damat_stream *stream = result >= 0 ? damat_probe_datagram(datagram) : NULL;
    int is_dropped = damat_discard_dropped_datagram(datagram, stream);
    if (result >= 0 && !is_dropped) {
      result = (ssize_t)damat_deliver_datagram(datagram, stream, buffer, flags);
      int final_flags = flags | (stream && stream->segments.size ? MSG_PEEK : 0);
      if (io->header && io->header->msg_controllen) {
        damat_fetch_without_blocking(datagram, final_flags, io->header);
      } else if (!(final_flags & MSG_PEEK)) {
        damat_consume_datagram(datagram);
      }
    }
    if (stream) damat_check_in_stream(stream);
    damat_release_lock(lock);
    if (result < 0 ? errno != EAGAIN : !is_dropped) return result;
    has_discarded |= is_dropped;
    if (has_discarded && !damat_may_receive_again(io, start_millis, &result)) return result;
    if (!is_dropped && (result = damat_fetch_datagram(datagram, flags | MSG_PEEK, NULL)) < 0) return result;
  }
}

static ssize_t damat_read_datagram(const damat_io *io, const damat_route *route, const damat_vector *buffer) {
  struct msghdr *header = io->header;
  damat_datagram datagram;
  damat_init_datagram(&datagram, io->descriptor, io->entry, io->function, buffer->size);
  ssize_t length = damat_may_change_size() ? damat_read_resized_datagram(io, &route->key, &datagram, buffer)
                                           : damat_read_same_datagram(io, &datagram, buffer);
  int saved_errno = errno, is_cut = (size_t)length > buffer->size;
  damat_recycle_stream(datagram.scratch);
  errno = saved_errno;
  if (length < 0) return length;
  if (header) {
    if (header->msg_name) {
      memcpy(header->msg_name, &datagram.sender, damat_min(header->msg_namelen, datagram.header.msg_namelen));
      header->msg_namelen = datagram.header.msg_namelen;
    }
    header->msg_controllen = datagram.header.msg_controllen;
    header->msg_flags = (datagram.header.msg_flags & ~MSG_TRUNC) | (is_cut ? MSG_TRUNC : 0);
  }
  return is_cut && !(damat_get_socket_flags(io) & MSG_TRUNC) ? (ssize_t)buffer->size : length;
}
