/* The functions that give a descriptor's number another meaning. */

/* Removes the streams of the directions that the descriptor is open for. */
static void damat_remove_streams_of(int descriptor) {
  int saved_errno = errno, mode = fcntl(descriptor, F_GETFL) & O_ACCMODE;
  struct stat status;
  if (!fstat(descriptor, &status)) {
    uint64_t inode = damat_get_inode(descriptor, &status);
    if (mode != O_RDONLY) damat_remove_streams(status.st_dev, inode, DAMAT_SENDING);
    if (mode != O_WRONLY) damat_remove_streams(status.st_dev, inode, DAMAT_RECEIVING);
  }
  errno = saved_errno;
}

/* Frees the state of a connection that this is the only descriptor of. Where others may exist, it stays. */
static void damat_note_close(int descriptor) {
  damat_descriptor *entry = damat_get_entry(descriptor);
  int has_streams =
      entry && damat_is_entry_known(entry) && damat_has_rows(&entry->rows) && damat_has_stored_streams();
  /* The child of vfork closes its own descriptors, but has its parent's memory. */
  if (!entry || (!has_streams && !entry->is_duplicated) || getpid() != damat_sharing.process_id) return;
  if (has_streams && !entry->is_duplicated && !DAMAT_LOAD(damat_sharing.is_forked))
    damat_remove_streams_of(descriptor);
  entry->is_duplicated = 0;
}

/* A file, pipe or device that is opened anew starts at a message boundary. Returns `descriptor`. */
static int damat_note_open(int descriptor) {
  if (damat_forget_descriptor(descriptor) >= 0 && damat_has_stored_streams())
    damat_remove_streams_of(descriptor);
  return descriptor;
}

static FILE *damat_note_fopen(FILE *file) {
  if (file) damat_note_open(fileno(file));
  return file;
}

/* Both descriptors find the same streams, by their inode. Returns `copy`. */
static int damat_note_duplicate(int original, int copy) {
  damat_descriptor *entries[2] = {damat_get_entry(original), damat_get_entry(copy)};
  if (entries[0] && entries[1] && original != copy) entries[0]->is_duplicated = entries[1]->is_duplicated = 1;
  return damat_forget_descriptor(copy);
}

static int damat_note_fcntl(int descriptor, int command, int result) {
  return command == F_DUPFD || command == F_DUPFD_CLOEXEC ? damat_note_duplicate(descriptor, result) : result;
}

/* An address belongs to the socket, and so to each of its descriptors. */
static int damat_note_address(int descriptor, int result) {
  damat_descriptor *entry = damat_get_entry(damat_forget_descriptor(descriptor));
  if (entry && entry->is_duplicated) DAMAT_COUNT(damat_table_version);
  return result;
}

DAMAT_WRAPPER(int, close, (int descriptor)) {
  damat_note_close(descriptor);
  int result = DAMAT_NEXT(close)(descriptor);
  return damat_forget_descriptor(descriptor), result;
}

DAMAT_WRAPPER(int, fclose, (FILE * file)) {
  int saved_errno = errno, descriptor = file ? fileno(file) : -1;
  errno = saved_errno;
  damat_note_close(descriptor);
  int result = DAMAT_NEXT(fclose)(file);
  return damat_forget_descriptor(descriptor), result;
}

DAMAT_WRAPPER(int, dup, (int descriptor)) {
  return damat_note_duplicate(descriptor, DAMAT_NEXT(dup)(descriptor));
}

DAMAT_WRAPPER(int, dup2, (int descriptor, int copy)) {
  return damat_note_duplicate(descriptor, DAMAT_NEXT(dup2)(descriptor, copy));
}

DAMAT_WRAPPER(int, dup3, (int descriptor, int copy, int flags)) {
  return damat_note_duplicate(descriptor, DAMAT_NEXT(dup3)(descriptor, copy, flags));
}

DAMAT_WRAPPER(int, fcntl, (int descriptor, int command, ...)) {
  return damat_note_fcntl(descriptor, command,
                          DAMAT_NEXT(fcntl)(descriptor, command, DAMAT_GET_OPTIONAL(void *, command)));
}

DAMAT_WRAPPER(int, open, (const char *path, int flags, ...)) {
  return damat_note_open(DAMAT_NEXT(open)(path, flags, DAMAT_GET_OPTIONAL(unsigned, flags)));
}

DAMAT_WRAPPER(int, openat, (int directory, const char *path, int flags, ...)) {
  return damat_note_open(DAMAT_NEXT(openat)(directory, path, flags, DAMAT_GET_OPTIONAL(unsigned, flags)));
}

DAMAT_WRAPPER(int, creat, (const char *path, mode_t mode)) {
  return damat_note_open(DAMAT_NEXT(creat)(path, mode));
}

DAMAT_WRAPPER(FILE *, fopen, (const char *path, const char *mode)) {
  return damat_note_fopen(DAMAT_NEXT(fopen)(path, mode));
}

DAMAT_WRAPPER(FILE *, freopen, (const char *path, const char *mode, FILE *file)) {
  return damat_note_fopen(DAMAT_NEXT(freopen)(path, mode, file));
}

DAMAT_WRAPPER(int, socket, (int family, int type, int protocol)) {
  return damat_forget_descriptor(DAMAT_NEXT(socket)(family, type, protocol));
}

DAMAT_WRAPPER(int, socketpair, (int family, int type, int protocol, int *descriptors)) {
  int result = DAMAT_NEXT(socketpair)(family, type, protocol, descriptors);
  if (!result) damat_forget_descriptor(descriptors[0]), damat_forget_descriptor(descriptors[1]);
  return result;
}

DAMAT_WRAPPER(int, accept, (int descriptor, void *peer, socklen_t *peer_length)) {
  return damat_forget_descriptor(DAMAT_NEXT(accept)(descriptor, peer, peer_length));
}

DAMAT_WRAPPER(int, accept4, (int descriptor, void *peer, socklen_t *peer_length, int flags)) {
  return damat_forget_descriptor(DAMAT_NEXT(accept4)(descriptor, peer, peer_length, flags));
}

DAMAT_WRAPPER(int, bind, (int descriptor, const void *address, socklen_t length)) {
  return damat_note_address(descriptor, DAMAT_NEXT(bind)(descriptor, address, length));
}

DAMAT_WRAPPER(int, connect, (int descriptor, const void *address, socklen_t length)) {
  return damat_note_address(descriptor, DAMAT_NEXT(connect)(descriptor, address, length));
}

#ifdef __GLIBC__
DAMAT_WRAPPER(int, open64, (const char *path, int flags, ...)) {
  return damat_note_open(DAMAT_NEXT(open64)(path, flags, DAMAT_GET_OPTIONAL(unsigned, flags)));
}

DAMAT_WRAPPER(int, openat64, (int directory, const char *path, int flags, ...)) {
  return damat_note_open(DAMAT_NEXT(openat64)(directory, path, flags, DAMAT_GET_OPTIONAL(unsigned, flags)));
}

DAMAT_WRAPPER(int, __open_2, (const char *path, int flags)) {
  return damat_note_open(DAMAT_NEXT(__open_2)(path, flags));
}

DAMAT_WRAPPER(int, __open64_2, (const char *path, int flags)) {
  return damat_note_open(DAMAT_NEXT(__open64_2)(path, flags));
}

DAMAT_WRAPPER(int, __openat_2, (int directory, const char *path, int flags)) {
  return damat_note_open(DAMAT_NEXT(__openat_2)(directory, path, flags));
}

DAMAT_WRAPPER(int, __openat64_2, (int directory, const char *path, int flags)) {
  return damat_note_open(DAMAT_NEXT(__openat64_2)(directory, path, flags));
}

DAMAT_WRAPPER(int, creat64, (const char *path, mode_t mode)) {
  return damat_note_open(DAMAT_NEXT(creat64)(path, mode));
}

DAMAT_WRAPPER(FILE *, fopen64, (const char *path, const char *mode)) {
  return damat_note_fopen(DAMAT_NEXT(fopen64)(path, mode));
}
#endif

#if DAMAT_HAS_GLIBC(28)
DAMAT_WRAPPER(int, fcntl64, (int descriptor, int command, ...)) {
  return damat_note_fcntl(descriptor, command,
                          DAMAT_NEXT(fcntl64)(descriptor, command, DAMAT_GET_OPTIONAL(void *, command)));
}
#endif
