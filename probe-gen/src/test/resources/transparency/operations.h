/* The calls of a sequence. Each is traced, and checked against what mutating whole frames gives. */

enum { MAX_CALL_LENGTH = 1 << 17 };

/* A terminal's input and a file that is read cannot always get another size. */
static int may_skip_frames(const connection *link) {
  return changes_size() && link->is_receiver_probed && (link->kind == TERMINAL || link->kind == REGULAR_FILE);
}

/* Whether it is known how much output has arrived. It is not in the middle of a frame that changes its size.
 */
static int is_arrival_known(const connection *link) {
  return !may_skip_frames(link) &&
         (!changes_size() || link->sent_length == link->frames.input_ends[link->sent_count]);
}

static size_t get_unread_length(const connection *link) {
  size_t length = changes_size() ? link->frames.output_ends[link->sent_count] : link->sent_length;
  return length -
         (is_datagram(link) ? link->frames.datagram_ends[link->received_count] : link->received_length);
}

static size_t count_kernel_bytes(int descriptor) {
  int count = 0;
  syscall(SYS_ioctl, descriptor, FIONREAD, &count);
  return (size_t)count;
}

static struct iovec *split_buffer(uint64_t *random, struct iovec parts[3], void *bytes, size_t length) {
  size_t first_length = get_random(random, length + 1);
  parts[0] = (struct iovec){bytes, first_length}, parts[1] = (struct iovec){NULL, 0};
  parts[2] = (struct iovec){(char *)bytes + first_length, length - first_length};
  return parts;
}

static ssize_t call_any_sender(uint64_t *random, const connection *link, unsigned char *bytes,
                               size_t length) {
  struct sockaddr_in address = get_address(link->is_receiver_probed);
  struct iovec parts[3];
  struct mmsghdr message = {
      .msg_hdr = {.msg_iov = split_buffer(random, parts, bytes, length), .msg_iovlen = 3}};
  if (link->kind == UDP) message.msg_hdr.msg_name = &address, message.msg_hdr.msg_namelen = sizeof address;
  if (link->kind == REGULAR_FILE && !changes_size() && !get_random(random, 3)) {
    off_t offset = lseek(link->sender, (off_t)length, SEEK_CUR) - (off_t)length;
    return get_random(random, 2) ? pwrite(link->sender, bytes, length, offset)
                                 : pwritev(link->sender, parts, 3, offset);
  }
  switch (link->kind == UDP ? 4 + get_random(random, 3) : get_random(random, is_socket(link) ? 7 : 3)) {
    case 0:
      return write(link->sender, bytes, length);
    case 1:
      return writev(link->sender, parts, 3);
    case 2:
      return pwritev2(link->sender, parts, 3, -1, 0);
    case 3:
      return send(link->sender, bytes, length, MSG_NOSIGNAL);
    case 4:
      return sendto(link->sender, bytes, length, 0, message.msg_hdr.msg_name, message.msg_hdr.msg_namelen);
    case 5:
      return sendmsg(link->sender, &message.msg_hdr, 0);
    default:
      return sendmmsg(link->sender, &message, 1, 0) == 1 ? (ssize_t)message.msg_len : -1;
  }
}

/* `header_digest` gets what the call has told apart from its bytes. */
static ssize_t call_any_receiver(uint64_t *random, const connection *link, unsigned char *bytes,
                                 size_t capacity, int flags, long *header_digest) {
  struct sockaddr_storage sender = {0};
  struct iovec parts[3];
  struct mmsghdr message = {
      .msg_hdr = {&sender, sizeof sender, split_buffer(random, parts, bytes, capacity), 3, NULL, 0, 0}};
  ssize_t result;
  switch (flags ? 3 + get_random(random, 4) : get_random(random, is_socket(link) ? 7 : 3)) {
    case 0:
      return read(link->receiver, bytes, capacity);
    case 1:
      return readv(link->receiver, parts, 3);
    case 2:
      return preadv2(link->receiver, parts, 3, -1, 0);
    case 3:
      return recv(link->receiver, bytes, capacity, flags);
    case 4:
      result =
          recvfrom(link->receiver, bytes, capacity, flags, (void *)&sender, &message.msg_hdr.msg_namelen);
      break;
    case 5:
      result = recvmsg(link->receiver, &message.msg_hdr, flags);
      break;
    default:
      result = recvmmsg(link->receiver, &message, 1, flags, NULL) == 1 ? (ssize_t)message.msg_len : -1;
  }
  *header_digest =
      (long)message.msg_hdr.msg_flags << 32 | message.msg_hdr.msg_namelen << 16 | sender.ss_family;
  return result;
}

static size_t pick_length(uint64_t *random) {
  static const size_t bounds[] = {1, 4, 4, 16, 16, 300, 300, MAX_CALL_LENGTH};
  return 1 + get_random(random, bounds[get_random(random, 8)]);
}

/* TCP and terminals deliver in the background. */
static void wait_for_arrival(const connection *link, size_t min_length) {
  for (int millis = 0; count_kernel_bytes(link->receiver) < min_length; millis++) {
    CHECK(millis < 60000);
    millis < 20 ? sched_yield() : usleep(1000);
  }
}

static void send_part(connection *link) {
  const traffic *frames = &link->frames;
  size_t length = min(pick_length(&shared->random), get_input_length(frames) - link->sent_length);
  size_t earlier_length = count_kernel_bytes(link->receiver);
  if (!length) return;
  if (is_datagram(link) || (link->kind == REGULAR_FILE && link->is_receiver_probed))
    length = frames->input_ends[link->sent_count + 1] - link->sent_length;
  /* A copy, so that AddressSanitizer sees a wrapper that reads past it. */
  unsigned char *bytes = memcpy(malloc(length), frames->input + link->sent_length, length);
  ssize_t result = TRACED(call_any_sender(&shared->random, link, bytes, length));
  CHECK(result > 0 || errno == EAGAIN);
  CHECK(result <= (ssize_t)length && !memcmp(bytes, frames->input + link->sent_length, length));
  free(bytes);
  /* An edge-triggered sender takes a short write to mean that the connection is full. */
  if (result < (ssize_t)length) CHECK(!poll(&(struct pollfd){link->sender, POLLOUT, 0}, 1, 0));
  link->sent_length += result > 0 ? (size_t)result : 0;
  while (link->sent_count < frames->frame_count &&
         frames->input_ends[link->sent_count + 1] <= link->sent_length)
    link->sent_count++;
  if (link->kind != TCP && link->kind != TERMINAL) return;
  if (link->is_receiver_probed) wait_for_arrival(link, earlier_length + (size_t)result);
  if (!link->is_receiver_probed && is_arrival_known(link)) wait_for_arrival(link, get_unread_length(link));
}

static int wait_with_epoll(int descriptor) {
  static const uint32_t modes[] = {0, EPOLLET, EPOLLONESHOT};
  int epoll = epoll_create1(0);
  struct epoll_event event = {EPOLLIN | modes[pick(3)], {.u64 = 77}};
  CHECK(!epoll_ctl(epoll, EPOLL_CTL_ADD, descriptor, &event));
  int result = pick(2) ? epoll_wait(epoll, &event, 1, 0) : epoll_pwait(epoll, &event, 1, 0, NULL);
  close(epoll);
  return result;
}

static int is_reported_readable(int descriptor) {
  struct pollfd request = {descriptor, POLLIN, 0};
  fd_set readable;
  FD_ZERO(&readable);
  if (descriptor < FD_SETSIZE) FD_SET(descriptor, &readable);
  switch (pick(descriptor < FD_SETSIZE ? 5 : 3)) {
    case 0:
      return TRACED(poll(&request, 1, 0));
    case 1:
      return TRACED(ppoll(&request, 1, &(struct timespec){0, 0}, NULL));
    case 2:
      return TRACED(wait_with_epoll(descriptor));
    case 3:
      return TRACED(select(descriptor + 1, &readable, NULL, NULL, &(struct timeval){0, 0}));
    default:
      return TRACED(pselect(descriptor + 1, &readable, NULL, NULL, &(struct timespec){0, 0}, NULL));
  }
}

/* Returns how much the call is expected to report: -1 for EAGAIN. */
static ssize_t get_expected_result(const connection *link, size_t capacity, int flags) {
  const size_t *ends = link->frames.datagram_ends + link->received_count;
  if (!get_unread_length(link)) return link->kind == REGULAR_FILE ? 0 : -1;
  if (!is_datagram(link)) return (ssize_t)min(capacity, get_unread_length(link));
  return (ssize_t)(flags & MSG_TRUNC ? ends[1] - ends[0] : min(capacity, ends[1] - ends[0]));
}

static void accept_bytes(connection *link, const unsigned char *bytes, size_t length, int flags) {
  size_t offset =
      is_datagram(link) ? link->frames.datagram_ends[link->received_count] : link->received_length;
  for (size_t index = 0; index < length; index++) trace(bytes[index]);
  if (link->kind == REGULAR_FILE && may_skip_frames(link))
    CHECK(!memcmp(bytes, link->frames.input + offset, length));
  if (!may_skip_frames(link))
    CHECK(offset + length <= get_output_length(&link->frames) &&
          !memcmp(bytes, link->frames.output + offset, length));
  if (flags & MSG_PEEK) return;
  if (!is_datagram(link)) memcpy(link->received + offset, bytes, length);
  link->received_length += length, link->received_count++;
}

/* It may first ask whether there is input, or how much, and the read must then agree. Returns whether it got
 * any. */
static int receive_part(connection *link) {
  size_t capacity = min(pick_length(&shared->random), 20000);
  int is_known = is_arrival_known(link), is_readable = -1, available_length = -1, flags = 0;
  long header_digest = 0;
  if (link->kind != REGULAR_FILE && !pick(3)) is_readable = is_reported_readable(link->receiver);
  if (link->kind != UNIX_PACKETS && !pick(4))
    CHECK(!TRACED(ioctl(link->receiver, FIONREAD, &available_length)));
  if (is_socket(link))
    flags = (pick(4) ? 0 : MSG_PEEK) | (pick(4) ? 0 : MSG_DONTWAIT) |
            (is_datagram(link) && !pick(4) ? MSG_TRUNC : 0);
  ssize_t expected = is_known ? get_expected_result(link, capacity, flags) : 0;
  /* With input, a blocking call must return too. */
  int is_blocking = (expected > 0 || is_readable > 0) && !pick(3);
  if (is_blocking && is_socket(link) && expected == (ssize_t)capacity && pick(2)) flags |= MSG_WAITALL;
  unsigned char *bytes = malloc(capacity);
  if (is_blocking) set_blocking(link->receiver, 1);
  ssize_t result = TRACED(call_any_receiver(&shared->random, link, bytes, capacity, flags, &header_digest));
  CHECK(result > 0 || (result ? errno == EAGAIN : link->kind == REGULAR_FILE));
  if (is_blocking) set_blocking(link->receiver, 0);
  trace(header_digest), trace(available_length);
  if (is_known) CHECK(result == expected);
  if ((is_known || link->is_receiver_probed) && is_readable >= 0) CHECK(is_readable == (result > 0));
  if ((is_known || link->is_receiver_probed) && available_length >= 0 && !may_skip_frames(link))
    CHECK(min((size_t)available_length, capacity) == min(result > 0 ? (size_t)result : 0, capacity));
  if (result > 0) accept_bytes(link, bytes, min((size_t)result, capacity), flags);
  free(bytes);
  return result > 0;
}

/* Moves to any offset of a file, or reads there. */
static void seek_file(connection *link) {
  size_t position = link->received_length, size = (size_t)TRACED(lseek(link->receiver, 0, SEEK_END));
  unsigned char bytes[64];
  link->received_length = pick(size + 1);
  if (pick(2)) {
    size_t capacity = 1 + pick(sizeof bytes), length = min(capacity, size - link->received_length);
    CHECK(TRACED(pread(link->receiver, bytes, capacity, (off_t)link->received_length)) == (long)length);
    accept_bytes(link, bytes, length, MSG_PEEK);
    link->received_length = position;
  }
  CHECK(TRACED(lseek(link->receiver, (off_t)link->received_length, SEEK_SET)) == (long)link->received_length);
  receive_part(link);
  CHECK(TRACED(lseek(link->receiver, 0, SEEK_CUR)) == (long)link->received_length);
}

/* Continues on a duplicate, which may take over the number of an unrelated descriptor that has been used. */
static void duplicate_descriptor(int *descriptor) {
  int ends[2], copy;
  char byte = 0x10;
  CHECK(!pipe(ends) && write(ends[1], &byte, 1) == 1 && read(ends[0], &byte, 1) == 1 && byte == 0x10);
  close_descriptor(ends[0]);
  switch (pick(4)) {
    case 0:
      copy = dup(*descriptor);
      break;
    case 1:
      copy = fcntl(*descriptor, F_DUPFD_CLOEXEC, 0);
      break;
    case 2:
      copy = dup2(*descriptor, ends[1]);
      break;
    default:
      copy = dup3(*descriptor, ends[1], O_CLOEXEC);
  }
  if (copy != ends[1]) close_descriptor(ends[1]);
  close_descriptor(*descriptor);
  CHECK((*descriptor = (int)trace(copy)) >= 0);
}

/* Whether the bytes from `offset` are the frames from `index`, each either mutated or original. */
static int is_mix_of_frames(const connection *link, size_t index, size_t offset) {
  const traffic *frames = &link->frames;
  if (index == frames->frame_count) return offset == link->received_length;
  for (int is_original = 0; is_original < 2; is_original++) {
    const size_t *ends = (is_original ? frames->input_ends : frames->output_ends) + index;
    size_t length = ends[1] - ends[0];
    if (length <= link->received_length - offset &&
        !memcmp(link->received + offset, (is_original ? frames->input : frames->output) + ends[0], length) &&
        is_mix_of_frames(link, index + 1, offset + length))
      return 1;
  }
  return 0;
}

static void finish_link(connection *link) {
  while (link->sent_length < get_input_length(&link->frames)) send_part(link), receive_part(link);
  while (receive_part(link)) continue;
  if (!may_skip_frames(link)) CHECK(!get_unread_length(link));
  if (may_skip_frames(link) && link->kind == TERMINAL) CHECK(is_mix_of_frames(link, 0, 0));
}
