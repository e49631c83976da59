/* The functions that send and receive. Each calls the real one at once unless a row may concern its
 * descriptor. */

static inline ssize_t damat_probe_io(const damat_io *io) {
  return damat_get_direction(io->function) == DAMAT_SENDING ? damat_write_io(io) : damat_read_io(io);
}

static ssize_t damat_transfer_vector(int function, damat_descriptor *entry, int descriptor,
                                     const struct iovec *parts, int count, int64_t offset) {
  const damat_io io = {function, descriptor, entry, parts, (size_t)count, 0, 0, offset, NULL};
  return damat_probe_io(&io);
}

static ssize_t damat_transfer_buffer(int function, damat_descriptor *entry, int descriptor,
                                     const void *buffer, size_t size, int64_t offset) {
  const struct iovec part = {(void *)buffer, size};
  return damat_transfer_vector(function, entry, descriptor, &part, 1, offset);
}

static ssize_t damat_transfer_message(int function, damat_descriptor *entry, int descriptor,
                                      const struct msghdr *header, int flags) {
  const damat_io io = {function, descriptor, entry, header->msg_iov,        (size_t)header->msg_iovlen,
                       flags,    0,          -1,    (struct msghdr *)header};
  return damat_probe_io(&io);
}

static ssize_t damat_transfer_with_peer(int function, damat_descriptor *entry, int descriptor,
                                        const void *buffer, size_t size, int flags, const void *peer,
                                        socklen_t *peer_length) {
  struct iovec part = {(void *)buffer, size};
  struct msghdr header;
  memset(&header, 0, sizeof header);
  header.msg_iov = &part, header.msg_iovlen = 1, header.msg_name = (void *)peer,
  header.msg_namelen = peer ? *peer_length : 0;
  ssize_t result = damat_transfer_message(function, entry, descriptor, &header, flags);
  if (peer && result >= 0) *peer_length = header.msg_namelen;
  return result;
}

/* A descriptor that comes with SCM_RIGHTS has a number that may have been used before. Returns `result`. */
static inline ssize_t damat_note_passed_descriptors(struct msghdr *header, ssize_t result) {
  for (struct cmsghdr *control = result >= 0 ? CMSG_FIRSTHDR(header) : NULL; control;
       control = CMSG_NXTHDR(header, control)) {
    if (control->cmsg_level == SOL_SOCKET && control->cmsg_type == SCM_RIGHTS)
      DAMAT_COUNT(damat_table_version);
  }
  return result;
}

#define DAMAT_FIND_SENDER(descriptor) \
  damat_descriptor *entry = damat_find_probed_descriptor(descriptor, DAMAT_SENDING)
#define DAMAT_FIND_RECEIVER(descriptor) \
  damat_descriptor *entry = damat_find_probed_descriptor(descriptor, DAMAT_RECEIVING)

DAMAT_WRAPPER(ssize_t, write, (int descriptor, const void *buffer, size_t size)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry) return DAMAT_NEXT(write)(descriptor, buffer, size);
  return damat_transfer_buffer(DAMAT_WRITE, entry, descriptor, buffer, size, -1);
}

DAMAT_WRAPPER(ssize_t, read, (int descriptor, void *buffer, size_t size)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry) return DAMAT_NEXT(read)(descriptor, buffer, size);
  return damat_transfer_buffer(DAMAT_READ, entry, descriptor, buffer, size, -1);
}

DAMAT_WRAPPER(ssize_t, writev, (int descriptor, const struct iovec *parts, int count)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry) return DAMAT_NEXT(writev)(descriptor, parts, count);
  return damat_transfer_vector(DAMAT_WRITEV, entry, descriptor, parts, count, -1);
}

DAMAT_WRAPPER(ssize_t, readv, (int descriptor, const struct iovec *parts, int count)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry) return DAMAT_NEXT(readv)(descriptor, parts, count);
  return damat_transfer_vector(DAMAT_READV, entry, descriptor, parts, count, -1);
}

DAMAT_WRAPPER(ssize_t, send, (int descriptor, const void *buffer, size_t size, int flags)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry) return DAMAT_NEXT(send)(descriptor, buffer, size, flags);
  return damat_transfer_with_peer(DAMAT_SEND, entry, descriptor, buffer, size, flags, NULL, NULL);
}

DAMAT_WRAPPER(ssize_t, recv, (int descriptor, void *buffer, size_t size, int flags)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry) return DAMAT_NEXT(recv)(descriptor, buffer, size, flags);
  return damat_transfer_with_peer(DAMAT_RECV, entry, descriptor, buffer, size, flags, NULL, NULL);
}

DAMAT_WRAPPER(ssize_t, sendto,
              (int descriptor, const void *buffer, size_t size, int flags, const void *peer,
               socklen_t peer_length)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry) return DAMAT_NEXT(sendto)(descriptor, buffer, size, flags, peer, peer_length);
  return damat_transfer_with_peer(DAMAT_SENDTO, entry, descriptor, buffer, size, flags, peer, &peer_length);
}

DAMAT_WRAPPER(ssize_t, recvfrom,
              (int descriptor, void *buffer, size_t size, int flags, void *peer, socklen_t *peer_length)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry || (peer && !peer_length))
    return DAMAT_NEXT(recvfrom)(descriptor, buffer, size, flags, peer, peer_length);
  return damat_transfer_with_peer(DAMAT_RECVFROM, entry, descriptor, buffer, size, flags, peer, peer_length);
}

DAMAT_WRAPPER(ssize_t, sendmsg, (int descriptor, const struct msghdr *header, int flags)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry || !header) return DAMAT_NEXT(sendmsg)(descriptor, header, flags);
  return damat_transfer_message(DAMAT_SENDMSG, entry, descriptor, header, flags);
}

DAMAT_WRAPPER(ssize_t, recvmsg, (int descriptor, struct msghdr *header, int flags)) {
  DAMAT_FIND_RECEIVER(descriptor);
  return damat_note_passed_descriptors(
      header, !entry || !header ? DAMAT_NEXT(recvmsg)(descriptor, header, flags)
                                : damat_transfer_message(DAMAT_RECVMSG, entry, descriptor, header, flags));
}

/* The kernel, too, makes one call for each message, and stops at the first that fails or is short. */
DAMAT_WRAPPER(int, sendmmsg, (int descriptor, struct mmsghdr *messages, unsigned count, int flags)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry || !messages || !count) return DAMAT_NEXT(sendmmsg)(descriptor, messages, count, flags);
  int saved_errno = errno, sent_count = 0;
  for (struct mmsghdr *message = messages; (unsigned)sent_count < damat_min(count, IOV_MAX); message++) {
    ssize_t result = damat_transfer_message(DAMAT_SENDMMSG, entry, descriptor, &message->msg_hdr, flags);
    if (result < 0) break;
    message->msg_len = (unsigned)result, sent_count++;
    if ((size_t)result < damat_create_vector(message->msg_hdr.msg_iov, message->msg_hdr.msg_iovlen).size)
      break;
  }
  return sent_count ? (errno = saved_errno, sent_count) : -1;
}

/* As in the kernel, the timeout is checked only after each message. */
DAMAT_WRAPPER(int, recvmmsg,
              (int descriptor, struct mmsghdr *messages, unsigned count, int flags,
               struct timespec *timeout)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry || !messages || !count) return DAMAT_NEXT(recvmmsg)(descriptor, messages, count, flags, timeout);
  const damat_wait_timeout end = damat_start_timespec_timeout(timeout);
  int saved_errno = errno, received_count = 0;
  for (struct mmsghdr *message = messages; (unsigned)received_count < count; message++) {
    /* A pending error is left for the next call, since this one must return its messages. */
    if (received_count && damat_poll_descriptor(descriptor, 0, 0) & POLLERR) break;
    int message_flags =
        (flags & ~MSG_WAITFORONE) | (received_count && flags & MSG_WAITFORONE ? MSG_DONTWAIT : 0);
    ssize_t result =
        damat_transfer_message(DAMAT_RECVMMSG, entry, descriptor, &message->msg_hdr, message_flags);
    if (damat_note_passed_descriptors(&message->msg_hdr, result) < 0) break;
    message->msg_len = (unsigned)result, received_count++;
    if (timeout && damat_get_remaining_timespec(&end, timeout) && !timeout->tv_sec && !timeout->tv_nsec)
      break;
  }
  return received_count ? (errno = saved_errno, received_count) : -1;
}

/* These move bytes within the kernel, where no probe can see them. Returns `result`. */
static ssize_t damat_note_copy(int source, int target, ssize_t result) {
  if (result > 0) damat_note_bypass(source, DAMAT_RECEIVING), damat_note_bypass(target, DAMAT_SENDING);
  return result;
}

DAMAT_WRAPPER(ssize_t, sendfile, (int target, int source, void *offset, size_t count)) {
  return damat_note_copy(source, target, DAMAT_NEXT(sendfile)(target, source, offset, count));
}

DAMAT_WRAPPER(ssize_t, splice,
              (int source, void *source_offset, int target, void *target_offset, size_t count,
               unsigned flags)) {
  return damat_note_copy(source, target,
                         DAMAT_NEXT(splice)(source, source_offset, target, target_offset, count, flags));
}

#ifdef __GLIBC__
DAMAT_WRAPPER(ssize_t, sendfile64, (int target, int source, void *offset, size_t count)) {
  return damat_note_copy(source, target, DAMAT_NEXT(sendfile64)(target, source, offset, count));
}

/* _FORTIFY_SOURCE calls these. The real one aborts if `size` exceeds `capacity`. */
DAMAT_WRAPPER(ssize_t, __read_chk, (int descriptor, void *buffer, size_t size, size_t capacity)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry || size > capacity) return DAMAT_NEXT(__read_chk)(descriptor, buffer, size, capacity);
  return damat_wrapper_read(descriptor, buffer, size);
}

DAMAT_WRAPPER(ssize_t, __recv_chk, (int descriptor, void *buffer, size_t size, size_t capacity, int flags)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry || size > capacity) return DAMAT_NEXT(__recv_chk)(descriptor, buffer, size, capacity, flags);
  return damat_wrapper_recv(descriptor, buffer, size, flags);
}

DAMAT_WRAPPER(ssize_t, __recvfrom_chk,
              (int descriptor, void *buffer, size_t size, size_t capacity, int flags, void *peer,
               socklen_t *peer_length)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry || size > capacity)
    return DAMAT_NEXT(__recvfrom_chk)(descriptor, buffer, size, capacity, flags, peer, peer_length);
  return damat_wrapper_recvfrom(descriptor, buffer, size, flags, peer, peer_length);
}
#endif
