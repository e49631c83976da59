/* Which rows match each descriptor. That is worked out at its first call, and again after any call that gives
   its number another meaning, so that a call which concerns no model makes no further system call. */

enum { DAMAT_STREAM_SOCKET, DAMAT_DATAGRAM_SOCKET, DAMAT_PIPE, DAMAT_TERMINAL, DAMAT_FILE, DAMAT_DEVICE };

typedef struct {
  uint32_t version, known_version; /* the other members are valid if these agree: see damat_get_version */
  uint8_t has_rows[2];             /* of standard functions that may be active, by direction */
  uint8_t kind;
  uint16_t local_port;
  uint64_t device, inode;
  damat_row_set rows, peer_rows; /* the second depend on the peer that a call names */

  /* What the program has done with it. */
  uint8_t is_duplicated, is_polled, is_corked, has_listed_read, has_unlisted_read, has_size_query;
  size_t read_capacity;
  uint32_t epoll_slot;
} damat_descriptor;

enum { DAMAT_PAGE_ENTRY_COUNT = 1024, DAMAT_PAGE_COUNT = 16384 };

static damat_descriptor damat_first_descriptors[DAMAT_PAGE_ENTRY_COUNT];
static damat_descriptor *damat_descriptor_pages[DAMAT_PAGE_COUNT];

DAMAT_RARE damat_descriptor *damat_map_descriptor_page(damat_descriptor **slot) {
  damat_descriptor *existing = NULL;
  void *page =
      mmap(NULL, sizeof damat_first_descriptors, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) damat_abort_without_memory();
  if (__atomic_compare_exchange_n(slot, &existing, (damat_descriptor *)page, 0, __ATOMIC_ACQ_REL,
                                  __ATOMIC_ACQUIRE))
    return (damat_descriptor *)page;
  munmap(page, sizeof damat_first_descriptors);
  return existing;
}

/* NULL for a number that no descriptor can have. */
DAMAT_INLINE damat_descriptor *damat_get_entry(int descriptor) {
  size_t index = (unsigned)descriptor, page_index = index / DAMAT_PAGE_ENTRY_COUNT;
  if (!page_index) return &damat_first_descriptors[index];
  if (page_index >= DAMAT_PAGE_COUNT) return NULL;
  damat_descriptor *page = DAMAT_ACQUIRE(damat_descriptor_pages[page_index]);
  if (!page) page = damat_map_descriptor_page(&damat_descriptor_pages[page_index]);
  return &page[index % DAMAT_PAGE_ENTRY_COUNT];
}

DAMAT_INLINE uint32_t damat_get_version(damat_descriptor *entry) {
  return DAMAT_LOAD(entry->version) + DAMAT_LOAD(damat_table_version) + 1;
}

DAMAT_INLINE int damat_is_entry_known(damat_descriptor *entry) {
  return DAMAT_ACQUIRE(entry->known_version) == damat_get_version(entry);
}

/* Returns `descriptor`, which may be the -1 of a failed call. */
static inline int damat_forget_descriptor(int descriptor) {
  damat_descriptor *entry = damat_get_entry(descriptor);
  if (entry) DAMAT_COUNT(entry->version);
  return descriptor;
}

static int damat_get_kind(int descriptor, const damat_endpoint *endpoint) {
  mode_t mode = endpoint->status.st_mode;
  if (endpoint->socket_type)
    return endpoint->socket_type == SOCK_STREAM ? DAMAT_STREAM_SOCKET : DAMAT_DATAGRAM_SOCKET;
  if (S_ISFIFO(mode)) return DAMAT_PIPE;
  if (S_ISREG(mode) || S_ISBLK(mode)) return DAMAT_FILE;
  return isatty(descriptor) ? DAMAT_TERMINAL : DAMAT_DEVICE;
}

/* The masters of all pseudoterminals have one inode. */
static uint64_t damat_get_inode(int descriptor, const struct stat *status) {
  unsigned number = 0;
  int is_master = S_ISCHR(status->st_mode) && status->st_rdev == makedev(5, 2) &&
                  !syscall(SYS_ioctl, descriptor, TIOCGPTN, &number);
  return (uint64_t)status->st_ino + (is_master ? ((uint64_t)number + 1) << 32 : 0);
}

static inline int damat_has_message_boundaries(int kind) {
  return kind == DAMAT_DATAGRAM_SOCKET || kind == DAMAT_DEVICE;
}

static void damat_match_rows(const damat_endpoint *endpoint, damat_descriptor *result) {
  damat_row_set rows_with_path;
  damat_clear_rows(&rows_with_path);
  int is_can_socket = endpoint->socket_type == SOCK_RAW && endpoint->local.any.sa_family == AF_CAN;
  for (size_t index = 0; index < DAMAT_ROW_COUNT; index++) {
    const damat_interception *row = &damat_interceptions[index];
    if (row->path_row == index && (!*row->path || damat_matches_path(row->path, endpoint)))
      damat_add_row(&rows_with_path, index);
    int matches = damat_has_row(&rows_with_path, row->path_row) &&
                  damat_matches_ports(row, result->local_port, damat_get_port(&endpoint->remote));
    /* A standard function with no port or path stands for all CAN sockets or, at an offset, for all files. */
    if (row->function != DAMAT_CUSTOM && !damat_has_filter(row))
      matches = row->has_can_frames ? is_can_socket : S_ISREG(endpoint->status.st_mode);
    if (!matches && !damat_may_match_peer(row, endpoint)) continue;
    if (damat_matches_program(row)) {
      damat_add_row(matches ? &result->rows : &result->peer_rows, index);
      int may_be_active = !DAMAT_ACQUIRE(damat_activation.is_known) || damat_is_row_active(index);
      result->has_rows[row->direction] |= row->function != DAMAT_CUSTOM && may_be_active;
    } else if (matches && row->function != DAMAT_CUSTOM) {
      damat_report_excluded_program();
    }
  }
}

/* Threads may do this at the same time, so each member goes straight to its final value. */
DAMAT_RARE void damat_classify_descriptor(int descriptor, damat_descriptor *entry) {
  uint32_t version = damat_get_version(entry);
  int saved_errno = errno;
  damat_endpoint endpoint;
  damat_descriptor result;
  int is_open = damat_inspect_descriptor(descriptor, &endpoint);
  memset(&result, 0, sizeof result);
  result.local_port = (uint16_t)damat_get_port(&endpoint.local);
  if (is_open) damat_match_rows(&endpoint, &result);
  uint64_t inode = damat_get_inode(descriptor, &endpoint.status);
  if (entry->device != endpoint.status.st_dev || entry->inode != inode) {
    entry->is_polled = entry->is_corked = entry->has_listed_read = entry->has_unlisted_read =
        entry->has_size_query = 0;
    entry->read_capacity = 0;
  }
  entry->device = endpoint.status.st_dev, entry->inode = inode, entry->local_port = result.local_port;
  entry->rows = result.rows, entry->peer_rows = result.peer_rows;
  entry->has_rows[0] = result.has_rows[0], entry->has_rows[1] = result.has_rows[1];
  if (damat_has_rows(&result.rows) || damat_has_rows(&result.peer_rows))
    entry->kind = (uint8_t)damat_get_kind(descriptor, &endpoint);
  /* A TCP socket may be connected by its first sendto. */
  if (is_open && (endpoint.socket_type != SOCK_STREAM || endpoint.has_peer))
    DAMAT_RELEASE(entry->known_version, version);
  errno = saved_errno;
}

/* A shared library's calls reach no wrapper that is linked into the program. */
DAMAT_INLINE int damat_sees_all_calls(void) {
#if DAMAT_PRELOADED
  return 1;
#else
  return !getauxval(AT_BASE);
#endif
}

/* A descriptor can be closed by a raw system call, as Node.js does, and its number reused by a function that
   has no wrapper. So an entry is checked against the kernel before it leads to a mutation. */
static void damat_validate_entry(int descriptor, damat_descriptor *entry) {
  int saved_errno = errno;
  struct stat status;
  if (fstat(descriptor, &status) || status.st_dev != entry->device ||
      damat_get_inode(descriptor, &status) != entry->inode)
    damat_classify_descriptor(descriptor, entry);
  errno = saved_errno;
}

DAMAT_INLINE damat_descriptor *damat_get_descriptor(int descriptor) {
  damat_descriptor *entry = damat_get_entry(descriptor);
  if (entry && !damat_is_entry_known(entry)) {
    damat_classify_descriptor(descriptor, entry);
  } else if (entry && !damat_sees_all_calls()) {
    damat_validate_entry(descriptor, entry);
  }
  return entry;
}

/* NULL if no row of a standard function can concern this call. */
DAMAT_INLINE damat_descriptor *damat_find_probed_descriptor(int descriptor, int direction) {
  if (DAMAT_LOAD(damat_activation.is_inactive[direction])) return NULL;
  damat_descriptor *entry = damat_get_descriptor(descriptor);
  return entry && entry->has_rows[direction] ? entry : NULL;
}
