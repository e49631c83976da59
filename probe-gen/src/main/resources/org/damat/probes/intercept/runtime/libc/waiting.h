/* The functions that wait for input, or tell how much there is. */

DAMAT_WRAPPER(int, poll, (struct pollfd * requests, nfds_t count, int millis)) {
  if (!count || !damat_may_affect_readiness()) return DAMAT_NEXT(poll)(requests, count, millis);
  damat_wait_timeout timeout = damat_start_millis_timeout(millis);
  for (;; millis = damat_get_remaining_millis(&timeout)) {
    int result = DAMAT_NEXT(poll)(requests, count, millis);
    if (!damat_settle_poll(requests, count, result) || !damat_may_repeat_wait(&timeout)) return result;
  }
}

DAMAT_WRAPPER(int, ppoll,
              (struct pollfd * requests, nfds_t count, const struct timespec *time, const void *signals)) {
  if (!count || !damat_may_affect_readiness()) return DAMAT_NEXT(ppoll)(requests, count, time, signals);
  damat_wait_timeout timeout = damat_start_timespec_timeout(time);
  for (struct timespec remaining;; time = damat_get_remaining_timespec(&timeout, &remaining)) {
    int result = DAMAT_NEXT(ppoll)(requests, count, time, signals);
    if (!damat_settle_poll(requests, count, result) || !damat_may_repeat_wait(&timeout)) return result;
  }
}

/* On Linux, select itself leaves the remaining time in `time`. */
DAMAT_WRAPPER(int, select,
              (int count, fd_set *readable, fd_set *writable, fd_set *exceptional, struct timeval *time)) {
  damat_select_request request;
  if (!damat_save_select_request(&request, count, readable, writable, exceptional))
    return DAMAT_NEXT(select)(count, readable, writable, exceptional, time);
  damat_wait_timeout timeout =
      damat_start_timeout(time ? time->tv_sec : -1, time ? 1000 * (int64_t)time->tv_usec : 0);
  for (;;) {
    int result = DAMAT_NEXT(select)(count, readable, writable, exceptional, time);
    if (!damat_settle_select(&request, result, &timeout)) return result;
  }
}

DAMAT_WRAPPER(int, pselect,
              (int count, fd_set *readable, fd_set *writable, fd_set *exceptional,
               const struct timespec *time, const void *signals)) {
  damat_select_request request;
  if (!damat_save_select_request(&request, count, readable, writable, exceptional))
    return DAMAT_NEXT(pselect)(count, readable, writable, exceptional, time, signals);
  damat_wait_timeout timeout = damat_start_timespec_timeout(time);
  for (struct timespec remaining;; time = damat_get_remaining_timespec(&timeout, &remaining)) {
    int result = DAMAT_NEXT(pselect)(count, readable, writable, exceptional, time, signals);
    if (!damat_settle_select(&request, result, &timeout)) return result;
  }
}

DAMAT_WRAPPER(int, epoll_ctl,
              (int epoll_descriptor, int operation, int descriptor, struct epoll_event *event)) {
  /* Before the real call, since another thread may be waiting. */
  if (event && operation != EPOLL_CTL_DEL && damat_may_affect_readiness())
    damat_add_registration(epoll_descriptor, descriptor, event);
  return DAMAT_NEXT(epoll_ctl)(epoll_descriptor, operation, descriptor, event);
}

/* Returns whether `result` is final. It is not if every event was for dropped messages. */
static int damat_finish_epoll_wait(int descriptor, struct epoll_event *events, int *result,
                                   damat_wait_timeout *timeout) {
  return *result <= 0 || (*result = damat_settle_epoll(descriptor, events, *result)) ||
         !damat_may_repeat_wait(timeout);
}

DAMAT_WRAPPER(int, epoll_wait, (int descriptor, struct epoll_event *events, int count, int millis)) {
  if (!damat_may_affect_readiness()) return DAMAT_NEXT(epoll_wait)(descriptor, events, count, millis);
  for (damat_wait_timeout timeout = damat_start_millis_timeout(millis);;
       millis = damat_get_remaining_millis(&timeout)) {
    int result = DAMAT_NEXT(epoll_wait)(descriptor, events, count, millis);
    if (damat_finish_epoll_wait(descriptor, events, &result, &timeout)) return result;
  }
}

DAMAT_WRAPPER(int, epoll_pwait,
              (int descriptor, struct epoll_event *events, int count, int millis, const void *signals)) {
  if (!damat_may_affect_readiness())
    return DAMAT_NEXT(epoll_pwait)(descriptor, events, count, millis, signals);
  for (damat_wait_timeout timeout = damat_start_millis_timeout(millis);;
       millis = damat_get_remaining_millis(&timeout)) {
    int result = DAMAT_NEXT(epoll_pwait)(descriptor, events, count, millis, signals);
    if (damat_finish_epoll_wait(descriptor, events, &result, &timeout)) return result;
  }
}

DAMAT_WRAPPER(int, ioctl, (int descriptor, unsigned long request, ...)) {
  void *argument = DAMAT_GET_OPTIONAL(void *, request);
  int result = DAMAT_NEXT(ioctl)(descriptor, request, argument);
  if ((uint32_t)request != FIONREAD || result || *(int *)argument <= 0) return result;
  damat_settled_input settled = damat_settle_input(descriptor, 1);
  if (!settled.has_discarded && !settled.input_length) return result;
  damat_descriptor *entry = damat_get_entry(descriptor);
  /* Bytes that have arrived since are left for the next call. Only SOCK_SEQPACKET counts more than one
   * message. */
  size_t length =
      entry->kind == DAMAT_DATAGRAM_SOCKET ? damat_count_available_bytes(descriptor) : settled.input_length;
  *(int *)argument = (int)(length - damat_min(length, settled.input_length) + settled.output_length);
  return result;
}

#if DAMAT_HAS_GLIBC(16)
DAMAT_WRAPPER(int, __poll_chk, (struct pollfd * requests, nfds_t count, int millis, size_t size)) {
  if (size / sizeof *requests < count) return DAMAT_NEXT(__poll_chk)(requests, count, millis, size);
  return damat_wrapper_poll(requests, count, millis);
}

DAMAT_WRAPPER(int, __ppoll_chk,
              (struct pollfd * requests, nfds_t count, const struct timespec *time, const void *signals,
               size_t size)) {
  if (size / sizeof *requests < count) return DAMAT_NEXT(__ppoll_chk)(requests, count, time, signals, size);
  return damat_wrapper_ppoll(requests, count, time, signals);
}
#endif

#if DAMAT_HAS_GLIBC(35)
DAMAT_WRAPPER(int, epoll_pwait2,
              (int descriptor, struct epoll_event *events, int count, const struct timespec *time,
               const void *signals)) {
  if (!damat_may_affect_readiness())
    return DAMAT_NEXT(epoll_pwait2)(descriptor, events, count, time, signals);
  damat_wait_timeout timeout = damat_start_timespec_timeout(time);
  for (struct timespec remaining;; time = damat_get_remaining_timespec(&timeout, &remaining)) {
    int result = DAMAT_NEXT(epoll_pwait2)(descriptor, events, count, time, signals);
    if (damat_finish_epoll_wait(descriptor, events, &result, &timeout)) return result;
  }
}
#endif
