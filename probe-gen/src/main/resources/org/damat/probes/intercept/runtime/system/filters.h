/* Whether a descriptor has the port or path that a row names. */

typedef union {
  struct sockaddr any;
  struct sockaddr_in internet; /* an IPv6 address has its port at the same offset */
  struct sockaddr_un local;
  struct sockaddr_storage storage;
} damat_address;

static inline void damat_copy_address(damat_address *address, const void *source, size_t length) {
  memset(address, 0, sizeof *address);
  if (source) memcpy(address, source, damat_min(length, sizeof *address - 1));
}

static inline int damat_is_internet_family(int family) {
  return family == AF_INET || family == AF_INET6;
}

static inline int damat_get_port(const damat_address *address) {
  return damat_is_internet_family(address->any.sa_family) ? ntohs(address->internet.sin_port) : 0;
}

static inline int damat_matches_ports(const damat_interception *row, int local_port, int remote_port) {
  return (!row->port || row->port == local_port || row->port == remote_port) &&
         (!row->local_port || row->local_port == local_port) &&
         (!row->remote_port || row->remote_port == remote_port);
}

/* Files are compared, not names, so that a link to a device is that device. */
static inline int damat_is_same_file(const struct stat *first, const struct stat *second) {
  return first->st_dev == second->st_dev && first->st_ino == second->st_ino;
}

/* As stat, for the directory that `path` is in. */
static int damat_stat_directory(const char *path, struct stat *status) {
  size_t length = (size_t)(damat_get_file_name(path) - path);
  char directory[1024] = "";
  if (length + 2 > sizeof directory) return -1;
  memcpy(directory, path, length);
  directory[length] = '.';
  return stat(directory, status);
}

/* A server may remove its socket's file once it has its connection, and then only the name is left. */
static int damat_is_address_of_path(const damat_address *address, const char *path) {
  struct stat expected, actual;
  if (address->any.sa_family != AF_UNIX || !*address->local.sun_path) return 0;
  if (!stat(path, &expected) && S_ISSOCK(expected.st_mode) && !stat(address->local.sun_path, &actual))
    return damat_is_same_file(&actual, &expected);
  return !strcmp(damat_get_file_name(path), damat_get_file_name(address->local.sun_path)) &&
         !damat_stat_directory(path, &expected) && !damat_stat_directory(address->local.sun_path, &actual) &&
         damat_is_same_file(&actual, &expected);
}

/* Whatever a descriptor tells about itself. */
typedef struct {
  struct stat status;
  int socket_type; /* 0 for anything else */
  damat_address local, remote;
  int has_peer;
} damat_endpoint;

static int damat_inspect_descriptor(int descriptor, damat_endpoint *endpoint) {
  socklen_t length = sizeof endpoint->socket_type;
  memset(endpoint, 0, sizeof *endpoint);
  if (fstat(descriptor, &endpoint->status)) return 0;
  if (!S_ISSOCK(endpoint->status.st_mode)) return 1;
  getsockopt(descriptor, SOL_SOCKET, SO_TYPE, &endpoint->socket_type, &length);
  length = sizeof endpoint->local - 1;
  getsockname(descriptor, &endpoint->local.any, &length);
  length = sizeof endpoint->remote - 1;
  endpoint->has_peer = !getpeername(descriptor, &endpoint->remote.any, &length);
  /* Unlike getpeername, this works while TCP connects and after it has closed. */
  length = sizeof endpoint->remote.internet;
  if (!endpoint->has_peer && damat_is_internet_family(endpoint->local.any.sa_family))
    endpoint->has_peer = !getsockopt(descriptor, SOL_SOCKET, SO_PEERNAME, &endpoint->remote, &length);
  return 1;
}

static inline int damat_has_filter(const damat_interception *row) {
  return row->port || row->local_port || row->remote_port || *row->path;
}

static int damat_matches_path(const char *path, const damat_endpoint *endpoint) {
  struct stat expected;
  if (endpoint->socket_type)
    return damat_is_address_of_path(&endpoint->local, path) ||
           damat_is_address_of_path(&endpoint->remote, path);
  return !stat(path, &expected) && damat_is_same_file(&endpoint->status, &expected);
}

/* Whether the row would match a socket that is not connected, in a call that names the right peer. */
static inline int damat_may_match_peer(const damat_interception *row, const damat_endpoint *endpoint) {
  int family = endpoint->local.any.sa_family, port = damat_get_port(&endpoint->local);
  if (!endpoint->socket_type || endpoint->has_peer || row->function == DAMAT_CUSTOM || !damat_has_filter(row))
    return 0;
  if (*row->path)
    return family == AF_UNIX && endpoint->socket_type == SOCK_DGRAM && damat_matches_ports(row, 0, 0);
  return damat_is_internet_family(family) &&
         damat_matches_ports(row, port, row->remote_port ? row->remote_port : row->port);
}

static inline int damat_matches_peer(const damat_interception *row, int local_port,
                                     const damat_address *peer) {
  return *row->path ? damat_is_address_of_path(peer, row->path)
                    : damat_matches_ports(row, local_port, damat_get_port(peer));
}
