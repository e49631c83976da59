/* A standard function that sends. */

/* A message that MSG_MORE builds from several calls cannot be changed as a whole. */
static int damat_is_corked_datagram(const damat_io *io) {
  int was_corked = io->entry->is_corked;
  io->entry->is_corked = (damat_get_socket_flags(io) & MSG_MORE) && io->entry->local_port;
  if (was_corked || io->entry->is_corked) damat_report_obstacle(DAMAT_OBSTACLE_BYPASSED);
  return was_corked || io->entry->is_corked;
}

static inline uint64_t damat_get_file_position(const damat_io *io, size_t transferred_length) {
  return io->offset >= 0 ? (uint64_t)io->offset + transferred_length
                         : (uint64_t)lseek(io->descriptor, 0, SEEK_CUR);
}

/* A write may block for ever, or its receiver may end the test before it returns. So the execution's first
   change is reported before the write, unless that is bound to fail with EAGAIN. */
static void damat_commit_first_change(const damat_io *io, damat_send *send) {
  const damat_record *record = DAMAT_LOAD(damat_unit.record);
  int has_change = 0;
  if (!record || DAMAT_GET(record->applications) || damat_is_observing()) return;
  for (size_t index = 0; index < damat_count_segments(send->stream); index++)
    has_change |= damat_get_segment(send->stream, index)->change.file != NULL;
  if (has_change && (damat_poll_descriptor(io->descriptor, POLLOUT, 0) == POLLOUT || damat_is_blocking(io)))
    damat_commit_changes(send->stream, send->length);
}

/* Returns the result of the last real call. */
static ssize_t damat_write_output(const damat_io *io, damat_send *send) {
  struct iovec part;
  struct msghdr header;
  damat_io next = *io;
  ssize_t result = 0;
  next.parts = &part, next.part_count = 1;
  if (io->header) header = *io->header, next.header = &header;
  while (damat_prepare_write(send)) {
    part.iov_base = (void *)send->bytes, part.iov_len = send->length;
    if (io->offset >= 0) next.offset = io->offset + (int64_t)send->consumed_length;
    damat_commit_first_change(io, send);
    result = damat_perform_io(&next);
    damat_finish_write(send, result);
    if (io->header && send->is_byte_stream) header.msg_control = NULL, header.msg_controllen = 0;
  }
  return result;
}

static ssize_t damat_write_io(const damat_io *io) {
  int saved_errno = errno;
  damat_address peer;
  damat_route route;
  damat_send send;
  if (!damat_is_io_probed(io)) return damat_perform_io(io);
  damat_copy_address(&peer, io->header ? io->header->msg_name : NULL,
                     io->header ? io->header->msg_namelen : 0);
  int kind = io->entry->kind,
      is_routed = damat_find_route(io->entry, DAMAT_SENDING, io->function, &peer, &route);
  errno = saved_errno;
  if (!is_routed || (kind == DAMAT_DATAGRAM_SOCKET && damat_is_corked_datagram(io)))
    return damat_perform_io(io);
  damat_init_send(&send, io->parts, io->part_count);
  if (!send.input.size) return damat_perform_io(io);
  send.channel = route.channel, send.is_datagram = damat_has_message_boundaries(kind),
  send.is_byte_stream = !send.is_datagram;
  /* Another size would overwrite, or leave a gap before, what the program writes at the next offset. */
  if (io->offset >= 0) damat_limit_size(&send.channel, send.input.size, send.input.size, send.input.size);
  damat_begin_send(&send, &route.key);
  if (kind == DAMAT_FILE && !damat_is_stream_idle(send.stream) &&
      send.stream->file_position != damat_get_file_position(io, 0))
    damat_restart_stream(send.stream);
  ssize_t result = damat_write_output(io, &send);
  if (result < 0 && !send.consumed_length) saved_errno = errno;
  if (kind == DAMAT_FILE && !damat_is_stream_idle(send.stream))
    send.stream->file_position = damat_get_file_position(io, send.consumed_length);
  damat_end_send(&send);
  damat_observe_unframed_rows(&route, &send.input, (ssize_t)send.consumed_length);
  errno = saved_errno;
  return send.consumed_length ? (ssize_t)send.consumed_length : result;
}
