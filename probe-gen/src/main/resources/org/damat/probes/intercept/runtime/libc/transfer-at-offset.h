/* The functions that send and receive at an offset. A negative one is left to the kernel to reject. */

DAMAT_WRAPPER(ssize_t, pwrite, (int descriptor, const void *buffer, size_t size, damat_offset offset)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry || offset < 0) return DAMAT_NEXT(pwrite)(descriptor, buffer, size, offset);
  return damat_transfer_buffer(DAMAT_PWRITE, entry, descriptor, buffer, size, offset);
}

DAMAT_WRAPPER(ssize_t, pread, (int descriptor, void *buffer, size_t size, damat_offset offset)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry || offset < 0) return DAMAT_NEXT(pread)(descriptor, buffer, size, offset);
  return damat_transfer_buffer(DAMAT_PREAD, entry, descriptor, buffer, size, offset);
}

DAMAT_WRAPPER(ssize_t, pwritev, (int descriptor, const struct iovec *parts, int count, damat_offset offset)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry || offset < 0) return DAMAT_NEXT(pwritev)(descriptor, parts, count, offset);
  return damat_transfer_vector(DAMAT_PWRITEV, entry, descriptor, parts, count, offset);
}

DAMAT_WRAPPER(ssize_t, preadv, (int descriptor, const struct iovec *parts, int count, damat_offset offset)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry || offset < 0) return DAMAT_NEXT(preadv)(descriptor, parts, count, offset);
  return damat_transfer_vector(DAMAT_PREADV, entry, descriptor, parts, count, offset);
}

#ifdef __GLIBC__
DAMAT_WRAPPER(ssize_t, pwrite64, (int descriptor, const void *buffer, size_t size, int64_t offset)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry || offset < 0) return DAMAT_NEXT(pwrite64)(descriptor, buffer, size, offset);
  return damat_transfer_buffer(DAMAT_PWRITE, entry, descriptor, buffer, size, offset);
}

DAMAT_WRAPPER(ssize_t, pread64, (int descriptor, void *buffer, size_t size, int64_t offset)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry || offset < 0) return DAMAT_NEXT(pread64)(descriptor, buffer, size, offset);
  return damat_transfer_buffer(DAMAT_PREAD, entry, descriptor, buffer, size, offset);
}

DAMAT_WRAPPER(ssize_t, pwritev64, (int descriptor, const struct iovec *parts, int count, int64_t offset)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry || offset < 0) return DAMAT_NEXT(pwritev64)(descriptor, parts, count, offset);
  return damat_transfer_vector(DAMAT_PWRITEV, entry, descriptor, parts, count, offset);
}

DAMAT_WRAPPER(ssize_t, preadv64, (int descriptor, const struct iovec *parts, int count, int64_t offset)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry || offset < 0) return DAMAT_NEXT(preadv64)(descriptor, parts, count, offset);
  return damat_transfer_vector(DAMAT_PREADV, entry, descriptor, parts, count, offset);
}

DAMAT_WRAPPER(ssize_t, __pread_chk,
              (int descriptor, void *buffer, size_t size, damat_offset offset, size_t capacity)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry || size > capacity) return DAMAT_NEXT(__pread_chk)(descriptor, buffer, size, offset, capacity);
  return damat_wrapper_pread(descriptor, buffer, size, offset);
}

DAMAT_WRAPPER(ssize_t, __pread64_chk,
              (int descriptor, void *buffer, size_t size, int64_t offset, size_t capacity)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry || size > capacity) return DAMAT_NEXT(__pread64_chk)(descriptor, buffer, size, offset, capacity);
  return damat_wrapper_pread64(descriptor, buffer, size, offset);
}
#endif

#if DAMAT_HAS_GLIBC(26)
/* With an offset of -1, preadv2 and pwritev2 are readv and writev. */
static ssize_t damat_transfer_with_flags(int direction, damat_descriptor *entry, int descriptor,
                                         const struct iovec *parts, int count, int64_t offset, int flags) {
  static const int functions[2][2] = {{DAMAT_PWRITEV, DAMAT_WRITEV}, {DAMAT_PREADV, DAMAT_READV}};
  const damat_io io = {
      functions[direction][offset == -1], descriptor, entry, parts, (size_t)count, flags, 1, offset, NULL};
  return damat_probe_io(&io);
}

DAMAT_WRAPPER(ssize_t, pwritev2,
              (int descriptor, const struct iovec *parts, int count, damat_offset offset, int flags)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry) return DAMAT_NEXT(pwritev2)(descriptor, parts, count, offset, flags);
  return damat_transfer_with_flags(DAMAT_SENDING, entry, descriptor, parts, count, offset, flags);
}

DAMAT_WRAPPER(ssize_t, preadv2,
              (int descriptor, const struct iovec *parts, int count, damat_offset offset, int flags)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry) return DAMAT_NEXT(preadv2)(descriptor, parts, count, offset, flags);
  return damat_transfer_with_flags(DAMAT_RECEIVING, entry, descriptor, parts, count, offset, flags);
}

DAMAT_WRAPPER(ssize_t, pwritev64v2,
              (int descriptor, const struct iovec *parts, int count, int64_t offset, int flags)) {
  DAMAT_FIND_SENDER(descriptor);
  if (!entry) return DAMAT_NEXT(pwritev64v2)(descriptor, parts, count, offset, flags);
  return damat_transfer_with_flags(DAMAT_SENDING, entry, descriptor, parts, count, offset, flags);
}

DAMAT_WRAPPER(ssize_t, preadv64v2,
              (int descriptor, const struct iovec *parts, int count, int64_t offset, int flags)) {
  DAMAT_FIND_RECEIVER(descriptor);
  if (!entry) return DAMAT_NEXT(preadv64v2)(descriptor, parts, count, offset, flags);
  return damat_transfer_with_flags(DAMAT_RECEIVING, entry, descriptor, parts, count, offset, flags);
}
#endif
