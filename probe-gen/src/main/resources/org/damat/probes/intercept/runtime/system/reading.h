/* A standard function that receives. */

static ssize_t damat_read_stream(const damat_io *io, damat_route *route, const damat_vector *buffer) {
  int kind = io->entry->kind, flags = damat_get_socket_flags(io);
  if (kind == DAMAT_FILE) return damat_read_file(io, route, buffer);
  if (kind == DAMAT_TERMINAL || kind == DAMAT_DEVICE) return damat_read_device(io, route, buffer);
  /* With this flag, TCP discards the bytes and does not store them. */
  if (flags & MSG_TRUNC && io->entry->local_port) {
    ssize_t result = damat_perform_io(io);
    if (result > 0 && !(flags & MSG_PEEK)) damat_note_bypass(io->descriptor, DAMAT_RECEIVING);
    return result;
  }
  return (damat_may_change_size() ? damat_read_resized : damat_read_same_size)(io, route, buffer);
}

/* For a stream without a layout. */
static ssize_t damat_read_unframed(const damat_io *io, damat_route *route, const damat_vector *buffer) {
  int is_peek = damat_get_socket_flags(io) & MSG_PEEK;
  /* The call that consumes the bytes decides what the message is, so observing waits for that. */
  if (is_peek && damat_is_observing()) return damat_perform_io(io);
  if (is_peek || io->offset >= 0) return damat_read_stream(io, route, buffer);
  io->entry->read_capacity = buffer->size;
  damat_begin_unframed_read(&route->channel, buffer);
  ssize_t result = damat_read_stream(io, route, buffer);
  if (result > 0) damat_end_unframed_read(&route->channel, buffer, (size_t)result);
  return result;
}

static ssize_t damat_read_io(const damat_io *io) {
  int saved_errno = errno;
  damat_route route;
  if (!damat_is_io_probed(io)) return damat_perform_io(io);
  damat_descriptor *entry = io->entry;
  const damat_vector buffer = damat_create_vector(io->parts, io->part_count);
  int is_datagram = entry->kind == DAMAT_DATAGRAM_SOCKET;
  /* Only a socket function takes a datagram when it asks for no bytes. */
  if ((!buffer.size && !(is_datagram && io->header)) ||
      !damat_find_route(entry, DAMAT_RECEIVING, io->function, NULL, &route))
    return damat_perform_io(io);
  DAMAT_STORE(
      *(damat_has_rows(&route.channel.probing_rows) ? &entry->has_listed_read : &entry->has_unlisted_read),
      1);
  int is_unframed =
      !damat_has_rows(&route.channel.framing_rows) && !damat_has_message_boundaries(entry->kind);
  ssize_t result = is_datagram   ? damat_read_datagram(io, &route, &buffer)
                   : is_unframed ? damat_read_unframed(io, &route, &buffer)
                                 : damat_read_stream(io, &route, &buffer);
  if (!(damat_get_socket_flags(io) & MSG_PEEK)) damat_observe_unframed_rows(&route, &buffer, result);
  if (result >= 0) errno = saved_errno;
  return result;
}
