/* From a damat_io back to the function that the program has called. */

static ssize_t damat_perform_socket_io(const damat_io *io) {
  struct msghdr *header = io->header, copy = *header;
  const struct iovec *part = io->parts;
  ssize_t result;
  copy.msg_iov = (struct iovec *)io->parts, copy.msg_iovlen = io->part_count;
  switch (io->function) {
    case DAMAT_SEND:
      return DAMAT_NEXT(send)(io->descriptor, part->iov_base, part->iov_len, io->flags);
    case DAMAT_SENDTO:
      return DAMAT_NEXT(sendto)(io->descriptor, part->iov_base, part->iov_len, io->flags, header->msg_name,
                                header->msg_namelen);
    case DAMAT_SENDMSG:
    case DAMAT_SENDMMSG:
      return DAMAT_NEXT(sendmsg)(io->descriptor, &copy, io->flags);
    case DAMAT_RECV:
      return DAMAT_NEXT(recv)(io->descriptor, part->iov_base, part->iov_len, io->flags);
    case DAMAT_RECVFROM:
      return DAMAT_NEXT(recvfrom)(io->descriptor, part->iov_base, part->iov_len, io->flags, header->msg_name,
                                  header->msg_name ? &header->msg_namelen : NULL);
    default:
      result = DAMAT_NEXT(recvmsg)(io->descriptor, &copy, io->flags);
      header->msg_namelen = copy.msg_namelen, header->msg_controllen = copy.msg_controllen,
      header->msg_flags = copy.msg_flags;
      return result;
  }
}

static ssize_t damat_perform_io(const damat_io *io) {
  const struct iovec *parts = io->parts;
  int descriptor = io->descriptor, count = (int)io->part_count;
  if (io->header) return damat_perform_socket_io(io);
#if DAMAT_HAS_GLIBC(26)
  if (io->has_rw_flags && damat_get_direction(io->function) == DAMAT_SENDING)
    return DAMAT_NEXT(pwritev64v2)(descriptor, parts, count, io->offset, io->flags);
  if (io->has_rw_flags) return DAMAT_NEXT(preadv64v2)(descriptor, parts, count, io->offset, io->flags);
#endif
  switch (io->function) {
    case DAMAT_WRITE:
      return DAMAT_NEXT(write)(descriptor, parts->iov_base, parts->iov_len);
    case DAMAT_WRITEV:
      return DAMAT_NEXT(writev)(descriptor, parts, count);
    case DAMAT_PWRITE:
      return DAMAT_NEXT_64(pwrite)(descriptor, parts->iov_base, parts->iov_len, io->offset);
    case DAMAT_PWRITEV:
      return DAMAT_NEXT_64(pwritev)(descriptor, parts, count, io->offset);
    case DAMAT_READ:
      return DAMAT_NEXT(read)(descriptor, parts->iov_base, parts->iov_len);
    case DAMAT_READV:
      return DAMAT_NEXT(readv)(descriptor, parts, count);
    case DAMAT_PREAD:
      return DAMAT_NEXT_64(pread)(descriptor, parts->iov_base, parts->iov_len, io->offset);
    default:
      return DAMAT_NEXT_64(preadv)(descriptor, parts, count, io->offset);
  }
}
