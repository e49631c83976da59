/* Looks at the input of a stream socket or a pipe, and leaves it in the kernel. */

static inline size_t damat_count_available_bytes(int descriptor) {
  int count = 0;
  return syscall(SYS_ioctl, descriptor, FIONREAD, &count) || count < 0 ? 0 : (size_t)count;
}

/* tee copies the pipe's first bytes into another pipe. With no flag, it blocks as read does. */
static ssize_t damat_peek_pipe(int descriptor, unsigned char *bytes, size_t count, unsigned flags) {
  enum { DEFAULT_PIPE_SIZE = 1 << 16 };
  int ends[2];
  if (syscall(SYS_pipe2, ends, O_CLOEXEC)) return -1;
  if (count > DEFAULT_PIPE_SIZE) fcntl(ends[1], F_SETPIPE_SZ, fcntl(descriptor, F_GETPIPE_SZ));
  ssize_t result =
      flags ? syscall(SYS_tee, descriptor, ends[1], count, flags) : tee(descriptor, ends[1], count, 0);
  int saved_errno = errno;
  if (result > 0) result = syscall(SYS_read, ends[0], bytes, result);
  syscall(SYS_close, ends[0]), syscall(SYS_close, ends[1]);
  errno = saved_errno;
  return result;
}

/* One call's view of a stream. */
typedef struct {
  int descriptor, kind;
  damat_channel *channel;
  damat_stream *stream;
  size_t removed_length; /* the start of the look-ahead that has already left the kernel */
} damat_reader;

/* Puts the kernel's first `count` bytes into `call_bytes`, and returns how many there are. The caller has
   made sure that there are some, since a peek at an empty socket would take away an error that the program
   must get. */
static size_t damat_peek_input(const damat_reader *reader, size_t count) {
  damat_buffer *buffer = &reader->stream->call_bytes;
  damat_clear_buffer(buffer);
  unsigned char *bytes = damat_reserve_bytes(buffer, count);
  ssize_t result =
      reader->kind == DAMAT_PIPE
          ? damat_peek_pipe(reader->descriptor, bytes, count, SPLICE_F_NONBLOCK)
          : syscall(SYS_recvfrom, reader->descriptor, bytes, count, MSG_PEEK | MSG_DONTWAIT, NULL, NULL);
  return result > 0 ? (size_t)result : 0;
}

enum { DAMAT_EXTRA_PEEK_LENGTH = 256 };

/* Feeds what the kernel has of the message that holds the input up to `input_length`. Returns whether it had
 * more. */
static int damat_feed_rest_of_message(const damat_reader *reader, size_t input_length) {
  damat_stream *stream = reader->stream;
  size_t known_length = stream->input.size - reader->removed_length, offset = known_length;
  size_t available_length = damat_count_available_bytes(reader->descriptor),
         required_length = known_length + damat_get_required_length(stream);
  /* Each peek starts at the kernel's first byte, so a long message is not looked at again for a few more
   * bytes. */
  int is_worthwhile =
      available_length >= required_length || stream->input.size - input_length < DAMAT_EXTRA_PEEK_LENGTH;
  if (available_length <= known_length || !is_worthwhile) return 0;
  size_t length =
      damat_peek_input(reader, damat_min(available_length, required_length + DAMAT_EXTRA_PEEK_LENGTH));
  while (offset < length && damat_get_missing_length(stream, input_length)) {
    size_t count = damat_min(length - offset, damat_get_required_length(stream));
    damat_feed_bytes(stream, reader->channel, damat_get_bytes(&stream->call_bytes) + offset, count);
    offset += count;
  }
  return offset > known_length;
}

enum { DAMAT_MAX_WAIT_MILLIS = 20, DAMAT_MAX_TIMEOUT_COUNT = 5 };

/* Gives the first `input_length` bytes of look-ahead their output. If that depends on bytes which have not
   arrived, the sender may be between two of its calls, so this waits a moment. The sender may also be waiting
   for a reply, so a process waits in vain only a few times. */
static void damat_release_input(const damat_reader *reader, size_t input_length) {
  static int timeout_count;
  damat_stream *stream = reader->stream;
  int64_t start_millis = 0;
  for (size_t missing_length; (missing_length = damat_get_missing_length(stream, input_length));) {
    if (damat_has_rows(&stream->partial.rows) && damat_feed_rest_of_message(reader, input_length)) continue;
    int has_timed_out = start_millis && damat_get_millis() - start_millis > DAMAT_MAX_WAIT_MILLIS;
    if (has_timed_out) DAMAT_COUNT(timeout_count);
    if (damat_release_bytes(stream, reader->channel, missing_length,
                            !has_timed_out && DAMAT_LOAD(timeout_count) < DAMAT_MAX_TIMEOUT_COUNT))
      return;
    if (!start_millis) start_millis = damat_get_millis();
    damat_sleep_micros(500);
  }
}

static uint64_t damat_hash_output(const damat_stream *stream, size_t length) {
  uint64_t hash = 0;
  for (size_t index = 0; index < length && index < stream->output.size; index++)
    hash = damat_mix(hash + 1) ^ damat_get_bytes(&stream->output)[index];
  return hash;
}

/* Without a layout, a message is what one call gets. So a message that was looked at for a call of another
   size is replaced, and if MSG_PEEK has shown other bytes of it, the program has seen what no sender could
   have sent. */
static void damat_replace_message(const damat_reader *reader, const unsigned char *bytes, size_t length) {
  damat_stream *stream = reader->stream;
  size_t shown_length = damat_min(stream->peeked_length, length);
  uint64_t shown_hash = damat_hash_output(stream, shown_length);
  if (stream->input.size) damat_rewind_stream(stream, 0);
  stream->peeked_length = 0;
  damat_feed_message(stream, reader->channel, bytes, length);
  if (shown_hash == damat_hash_output(stream, shown_length)) return;
  damat_report_obstacle(DAMAT_OBSTACLE_CONTINUED_READ), damat_report_obstacle(DAMAT_OBSTACLE_DISTORTED);
}
