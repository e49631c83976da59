/* Connections of each kind. intercept.csv probes the sender of those named tx, and the receiver of those
 * named rx. */

enum { TCP, UNIX_STREAM, PIPE, TERMINAL, REGULAR_FILE, UDP, UNIX_PACKETS, KIND_COUNT };
enum { SENDER_PORT = 21601, RECEIVER_PORT = 21602 };

typedef struct {
  int kind, is_receiver_probed, sender, receiver;
  traffic frames;
  size_t sent_length, sent_count; /* of the input: bytes, and whole frames */
  unsigned char *received;
  size_t received_length, received_count; /* a file's position; the second counts datagrams */
} connection;

/* A child that continues a sequence shares this with its parent. */
static struct {
  uint64_t random, trace;
  size_t used_size;
  char memory[1 << 25];
} * shared;

static size_t pick(size_t bound) {
  return get_random(&shared->random, bound);
}

static void *allocate_shared(size_t size) {
  void *block = shared->memory + shared->used_size;
  shared->used_size += (size + 15) / 16 * 16;
  CHECK(shared->used_size <= sizeof shared->memory);
  return memset(block, 0, size);
}

/* The trace is a digest of all that the program can see. */
static long trace(long value) {
  shared->trace = mix(shared->trace + (uint64_t)value + 1);
  return value;
}

/* A call that succeeds must leave errno alone. */
#define TRACED(call) (errno = EDOM, trace_with_errno(call))

static long trace_with_errno(long result) {
  trace(errno);
  return trace(result);
}

static int is_socket(const connection *link) {
  return link->kind != PIPE && link->kind != TERMINAL && link->kind != REGULAR_FILE;
}

static int is_datagram(const connection *link) {
  return link->kind >= UDP;
}

static void set_blocking(int descriptor, int is_blocking) {
  CHECK(!fcntl(descriptor, F_SETFL, is_blocking ? 0 : O_NONBLOCK));
}

/* Each process has a loopback address of its own, so that tests which run side by side can use the same
 * ports. */
static struct sockaddr_in get_address(int is_receiver_probed) {
  static uint32_t host;
  if (!host) host = 127u << 24 | 1 << 22 | (uint32_t)getpid() % (1 << 22);
  return (struct sockaddr_in){
      AF_INET, htons(is_receiver_probed ? RECEIVER_PORT : SENDER_PORT), {htonl(host)}, {0}};
}

static void connect_stream_sockets(connection *link, const char *path) {
  static int listeners[KIND_COUNT][2];
  int *listener = &listeners[link->kind][link->is_receiver_probed], enabled = 1;
  int family = link->kind == TCP ? AF_INET : AF_UNIX,
      type = link->kind == UNIX_PACKETS ? SOCK_SEQPACKET : SOCK_STREAM;
  struct sockaddr_in internet = get_address(link->is_receiver_probed);
  struct sockaddr_un local = {.sun_family = AF_UNIX};
  struct sockaddr *address = link->kind == TCP ? (void *)&internet : (void *)&local;
  socklen_t length = link->kind == TCP ? sizeof internet : sizeof local;
  strcpy(local.sun_path, path);
  if (!*listener) {
    int descriptor = socket(family, type, 0);
    unlink(path);
    setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &enabled, sizeof enabled);
    CHECK(!bind(descriptor, address, length) && !listen(descriptor, 8));
    /* Out of the way, so that a sequence gets the same descriptors wherever a run starts. */
    *listener = fcntl(descriptor, F_DUPFD, 1500);
    close(descriptor);
  }
  link->sender = socket(family, type, 0);
  CHECK(!connect(link->sender, address, length));
  link->receiver = accept(*listener, NULL, NULL);
  if (link->kind != TCP) return;
  setsockopt(link->sender, IPPROTO_TCP, TCP_NODELAY, &enabled, sizeof enabled);
  setsockopt(link->sender, SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
}

static void open_terminal(connection *link, const char *path) {
  struct termios settings;
  int master = posix_openpt(O_RDWR | O_NOCTTY);
  unlink(path);
  CHECK(!grantpt(master) && !unlockpt(master) && !symlink(ptsname(master), path));
  int slave = open(path, O_RDWR | O_NOCTTY);
  tcgetattr(slave, &settings), cfmakeraw(&settings), tcsetattr(slave, TCSANOW, &settings);
  link->sender = link->is_receiver_probed ? master : slave,
  link->receiver = link->is_receiver_probed ? slave : master;
}

static void open_link(connection *link, int kind, int is_receiver_probed, size_t frame_count) {
  static const char *const names[] = {"tcp", "stream", "fifo", "tty", "file", "udp", "packets"};
  struct sockaddr_in address = get_address(is_receiver_probed);
  char path[16];
  *link = (connection){.kind = kind, .is_receiver_probed = is_receiver_probed};
  link->frames = create_traffic(&shared->random, frame_count, allocate_shared);
  link->received = allocate_shared(get_input_length(&link->frames) + get_output_length(&link->frames) + 1);
  sprintf(path, "%s.%s", is_receiver_probed ? "rx" : "tx", names[kind]);
  if (kind == TERMINAL) {
    open_terminal(link, path);
  } else if (kind == PIPE) {
    mkfifo(path, 0600);
    link->receiver = open(path, O_RDONLY | O_NONBLOCK), link->sender = open(path, O_WRONLY);
    fcntl(link->sender, F_SETPIPE_SZ, 4096);
  } else if (kind == REGULAR_FILE) {
    unlink(path);
    link->sender = open(path, O_WRONLY | O_CREAT, 0600), link->receiver = open(path, O_RDONLY);
  } else if (kind == UDP) {
    link->receiver = socket(AF_INET, SOCK_DGRAM, 0), link->sender = socket(AF_INET, SOCK_DGRAM, 0);
    CHECK(!bind(link->receiver, (void *)&address, sizeof address));
  } else {
    connect_stream_sockets(link, path);
  }
  if (kind == UNIX_STREAM) setsockopt(link->sender, SOL_SOCKET, SO_SNDBUF, &(int){1}, sizeof(int));
  CHECK(trace(link->sender) >= 0 && trace(link->receiver) >= 0);
  set_blocking(link->sender, 0), set_blocking(link->receiver, 0);
}

/* In each way that a program may, including one that no wrapper sees. */
static void close_descriptor(int descriptor) {
  size_t way = pick(4);
  FILE *file =
      way ? NULL : fdopen(descriptor, (fcntl(descriptor, F_GETFL) & O_ACCMODE) == O_WRONLY ? "w" : "r");
  CHECK(!(file ? fclose(file) : way == 1 ? syscall(SYS_close, descriptor) : close(descriptor)));
}

static void close_link(const connection *link) {
  close_descriptor(link->sender), close_descriptor(link->receiver);
}
