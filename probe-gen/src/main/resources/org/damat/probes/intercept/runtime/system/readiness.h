/* What poll, select, epoll and FIONREAD report must agree with what a read gets. Output never outlasts its
   input in the kernel, so it is enough to consume the dropped messages at the front. */

/* The state of a descriptor's input after damat_settle_input. */
typedef struct {
  int has_discarded;
  size_t input_length, output_length; /* of what has been looked at */
} damat_settled_input;

enum { DAMAT_MAX_DISCARDED_DATAGRAMS = 4096 };

static damat_settled_input damat_settle_datagrams(int descriptor, damat_descriptor *entry,
                                                  int is_size_query) {
  damat_settled_input settled = {0, 0, 0};
  damat_datagram datagram;
  damat_init_datagram(&datagram, descriptor, entry, DAMAT_ANY_FUNCTION, 0);
  for (int count = 0, is_dropped = 1; is_dropped && count < DAMAT_MAX_DISCARDED_DATAGRAMS; count++) {
    /* A peek would take away a pending error. */
    if ((damat_poll_descriptor(descriptor, POLLIN, 0) & (POLLIN | POLLERR)) != POLLIN ||
        damat_fetch_without_blocking(&datagram, MSG_PEEK, NULL) < 0)
      break;
    damat_stream *stream = damat_probe_datagram(&datagram);
    is_dropped = damat_discard_dropped_datagram(&datagram, stream);
    settled.has_discarded |= is_dropped;
    if (stream && !is_dropped)
      settled.input_length = datagram.length,
      settled.output_length = damat_get_segment(stream, 0)->output_length;
    if (is_size_query && settled.input_length != settled.output_length)
      damat_commit_change(&damat_get_segment(stream, 0)->change);
    if (stream) damat_check_in_stream(stream);
  }
  damat_recycle_stream(datagram.scratch);
  return settled;
}

static damat_settled_input damat_settle_stream(int descriptor, const damat_descriptor *entry,
                                               damat_route *route, int is_size_query) {
  damat_stream *stream = damat_check_out_route(route);
  const damat_reader reader = {descriptor, entry->kind, &route->channel, stream, 0};
  int is_framed = damat_has_rows(&route->channel.framing_rows);
  /* Without a layout, the next read is taken to ask for as much as the last one. */
  size_t capacity = is_size_query                                    ? SIZE_MAX
                    : is_framed                                      ? 1
                    : entry->read_capacity && !entry->has_size_query ? entry->read_capacity
                                                                     : SIZE_MAX;
  damat_settled_input settled = {damat_fill_output(&reader, capacity), stream->input.size,
                                 stream->output.size};
  if (!is_framed && stream->segments.size)
    settled.output_length = damat_get_segment(stream, 0)->output_length;
  for (size_t index = 0; is_size_query && index < damat_count_segments(stream); index++)
    damat_commit_change(&damat_get_segment(stream, index)->change);
  damat_check_in_stream(stream);
  return settled;
}

/* Looks at the input of a descriptor that the kernel reports as readable. It does not block. */
static damat_settled_input damat_settle_input(int descriptor, int is_size_query) {
  damat_settled_input settled = {0, 0, 0};
  damat_descriptor *entry = damat_find_probed_descriptor(descriptor, DAMAT_RECEIVING);
  int saved_errno = errno;
  damat_route route;
  if (!entry || (entry->has_unlisted_read && !entry->has_listed_read) ||
      !damat_find_route(entry, DAMAT_RECEIVING, DAMAT_ANY_FUNCTION, NULL, &route) ||
      !(is_size_query ? damat_may_change_size() : damat_may_remove_bytes()))
    return settled;
  damat_validate_entry(descriptor, entry);
  entry->is_polled = 1, entry->has_size_query |= (uint8_t)is_size_query;
  if (entry->kind <= DAMAT_PIPE && damat_can_use_streams() &&
      damat_find_route(entry, DAMAT_RECEIVING, DAMAT_ANY_FUNCTION, NULL, &route)) {
    int *lock = damat_lock_stream(&route.key);
    settled = entry->kind == DAMAT_DATAGRAM_SOCKET
                  ? damat_settle_datagrams(descriptor, entry, is_size_query)
                  : damat_settle_stream(descriptor, entry, &route, is_size_query);
    damat_release_lock(lock);
  }
  errno = saved_errno;
  return settled;
}

/* Whether a wait may have to look at input. That is unknown until a row has matched. */
static inline int damat_may_affect_readiness(void) {
  return !DAMAT_ACQUIRE(damat_activation.is_known) ||
         (!damat_activation.is_inactive[DAMAT_RECEIVING] && damat_may_remove_bytes());
}

/* The time that is left of a wait which is repeated after dropped messages. */
typedef struct {
  int64_t end_nanos; /* -1 for no timeout */
  int late_count;
} damat_wait_timeout;

static inline damat_wait_timeout damat_start_timeout(int64_t seconds, int64_t nanos) {
  int is_endless = seconds < 0 || nanos < 0 || seconds > INT32_MAX;
  /* A wait that does not block needs no clock. */
  const damat_wait_timeout timeout = {is_endless ? -1
                                      : seconds || nanos
                                          ? damat_get_nanos(CLOCK_MONOTONIC) + seconds * 1000000000 + nanos
                                          : 0,
                                      0};
  return timeout;
}

static inline damat_wait_timeout damat_start_millis_timeout(int millis) {
  return damat_start_timeout(millis / 1000, millis % 1000 * (int64_t)1000000);
}

static inline damat_wait_timeout damat_start_timespec_timeout(const struct timespec *time) {
  return damat_start_timeout(time ? time->tv_sec : -1, time ? time->tv_nsec : 0);
}

static inline int64_t damat_get_remaining_nanos(const damat_wait_timeout *timeout) {
  int64_t nanos = timeout->end_nanos - damat_get_nanos(CLOCK_MONOTONIC);
  return timeout->end_nanos < 0 ? -1 : nanos < 0 ? 0 : nanos;
}

static inline int damat_get_remaining_millis(const damat_wait_timeout *timeout) {
  return timeout->end_nanos < 0 ? -1 : (int)((damat_get_remaining_nanos(timeout) + 999999) / 1000000);
}

static inline const struct timespec *damat_get_remaining_timespec(const damat_wait_timeout *timeout,
                                                                  struct timespec *time) {
  int64_t nanos = damat_get_remaining_nanos(timeout);
  time->tv_sec = (time_t)(nanos / 1000000000), time->tv_nsec = (long)(nanos % 1000000000);
  return nanos < 0 ? NULL : time;
}

/* Messages that keep arriving must not make a wait overrun its timeout for long. */
static inline int damat_may_repeat_wait(damat_wait_timeout *timeout) {
  enum { MAX_LATE_COUNT = 1000 };
  return damat_get_remaining_nanos(timeout) || ++timeout->late_count <= MAX_LATE_COUNT;
}

/* Returns whether the results are out of date. */
static int damat_settle_poll(const struct pollfd *requests, nfds_t count, int ready_count) {
  int has_discarded = 0;
  for (nfds_t index = 0; ready_count > 0 && index < count; index++) {
    ready_count -= requests[index].revents != 0;
    if (requests[index].revents & (POLLIN | POLLRDNORM))
      has_discarded |= damat_settle_input(requests[index].fd, 0).has_discarded;
  }
  return has_discarded;
}

/* The sets that select was given, which it overwrites. They may be longer than an fd_set. */
enum { DAMAT_MAX_SELECT_COUNT = 8192 };

typedef struct {
  fd_set *sets[3];
  int count;
  unsigned long words[3][DAMAT_MAX_SELECT_COUNT / (8 * sizeof(long))];
} damat_select_request;

static inline size_t damat_get_set_size(const damat_select_request *request) {
  return ((size_t)request->count + 8 * sizeof(long) - 1) / (8 * sizeof(long)) * sizeof(long);
}

/* Returns 0 if the call need not be repeated. */
static int damat_save_select_request(damat_select_request *request, int count, fd_set *readable,
                                     fd_set *writable, fd_set *exceptional) {
  if (!readable || count <= 0 || !damat_may_affect_readiness()) return 0;
  /* Programs pass the limit on descriptors with an ordinary fd_set, and the kernel reads no further than it
   * must. */
  request->count = count > DAMAT_MAX_SELECT_COUNT || (count > FD_SETSIZE && fcntl(count - 1, F_GETFD) < 0)
                       ? FD_SETSIZE
                       : count;
  request->sets[0] = readable, request->sets[1] = writable, request->sets[2] = exceptional;
  for (int index = 0; index < 3; index++) {
    if (request->sets[index])
      memcpy(request->words[index], request->sets[index], damat_get_set_size(request));
  }
  return 1;
}

/* Returns whether to repeat the call. It has then restored the sets. */
static int damat_settle_select(damat_select_request *request, int ready_count, damat_wait_timeout *timeout) {
  const unsigned long *readable = (const unsigned long *)(void *)request->sets[0];
  int has_discarded = 0;
  for (size_t word = 0; ready_count > 0 && word < damat_get_set_size(request) / sizeof(long); word++) {
    for (unsigned long bits = readable[word]; bits; bits &= bits - 1)
      has_discarded |=
          damat_settle_input((int)(word * 8 * sizeof(long)) + __builtin_ctzl(bits), 0).has_discarded;
  }
  if (!has_discarded || !damat_may_repeat_wait(timeout)) return 0;
  for (int index = 0; index < 3; index++) {
    if (request->sets[index])
      memcpy(request->sets[index], request->words[index], damat_get_set_size(request));
  }
  return 1;
}
