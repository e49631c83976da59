/* Reads that make the program's own call first, and then replace the bytes that it has received. */

/* For a stream socket or a pipe, and a mutant that keeps every length. The kernel alone then decides each
   count, error and readiness. */
static ssize_t damat_read_same_size(const damat_io *io, damat_route *route, const damat_vector *buffer) {
  ssize_t result = damat_perform_io(io);
  if (result <= 0) return result;
  size_t length = (size_t)result;
  int is_peek = damat_get_socket_flags(io) & MSG_PEEK;
  damat_stream *stream = damat_check_out_route(route);
  const damat_reader reader = {io->descriptor, io->entry->kind, &route->channel, stream,
                               is_peek ? 0 : length};
  const unsigned char *bytes = damat_gather_bytes(buffer, 0, length, &stream->call_bytes);
  damat_verify_input(stream, bytes, length);
  if (damat_has_rows(&route->channel.framing_rows)) {
    size_t known_length = damat_min(stream->input.size, length);
    damat_feed_bytes(stream, &route->channel, bytes + known_length, length - known_length);
    damat_release_input(&reader, length);
  } else if (stream->input.size != length) {
    damat_replace_message(&reader, bytes, length);
  }
  damat_copy_output(stream, &route->channel, buffer, 0, length);
  is_peek ? (void)(stream->peeked_length = length) : (void)damat_consume_output(stream, length, length, 1);
  damat_check_in_stream(stream);
  return result;
}

/* For a terminal or another device, where nothing can be looked at without consuming it. Output could not
   wait for a later call, since poll would not report it, so a fault applies only if its output fits this
   call. */
static ssize_t damat_read_device(const damat_io *io, damat_route *route, const damat_vector *buffer) {
  int64_t start_millis = damat_get_millis();
  ssize_t result;
  do {
    if ((result = damat_perform_io(io)) <= 0) break;
    damat_stream *stream = damat_check_out_stream(&route->key);
    /* A program that has been told of input must get some. At an offset, another call would get the same. */
    damat_limit_size(&route->channel, (size_t)result, io->entry->is_polled || io->offset >= 0, buffer->size);
    if (io->entry->kind == DAMAT_DEVICE) route->channel.max_copies = 1;
    damat_feed_without_look_ahead(stream, &route->channel,
                                  damat_gather_bytes(buffer, 0, (size_t)result, &stream->call_bytes),
                                  (size_t)result);
    result = (ssize_t)damat_copy_output(stream, &route->channel, buffer, 0, buffer->size);
    damat_consume_output(stream, (size_t)result, SIZE_MAX, 1);
    damat_check_in_stream(stream);
  } while (!result && damat_may_receive_again(io, start_millis, &result));
  return result;
}
