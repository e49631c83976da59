/* An epoll event holds the program's own data and no descriptor, so registrations are kept by that data. */

typedef struct {
  uint64_t data;
  int epoll_descriptor, descriptor;
  uint32_t events; /* 0 in an unused slot */
} damat_registration;

enum { DAMAT_REGISTRATION_COUNT = 16384, DAMAT_REGISTRATION_PROBE_COUNT = 32 };

static damat_registration damat_registrations[DAMAT_REGISTRATION_COUNT];

static inline uint32_t damat_get_registration_slot(int epoll_descriptor, uint64_t data, uint32_t attempt) {
  return (uint32_t)((damat_hash_file((uint64_t)epoll_descriptor, data) + attempt) % DAMAT_REGISTRATION_COUNT);
}

static damat_registration *damat_find_registration(int epoll_descriptor, uint64_t data) {
  for (uint32_t attempt = 0; attempt < DAMAT_REGISTRATION_PROBE_COUNT; attempt++) {
    damat_registration *registration =
        &damat_registrations[damat_get_registration_slot(epoll_descriptor, data, attempt)];
    if (!DAMAT_ACQUIRE(registration->events)) break;
    if (registration->epoll_descriptor == epoll_descriptor && registration->data == data) return registration;
  }
  return NULL;
}

/* A slot is free for reuse once its descriptor has been registered in another. */
static void damat_add_registration(int epoll_descriptor, int descriptor, const struct epoll_event *event) {
  damat_registration *registration = damat_find_registration(epoll_descriptor, event->data.u64);
  damat_descriptor *entry = damat_get_entry(descriptor);
  for (uint32_t attempt = 0; !registration && attempt < DAMAT_REGISTRATION_PROBE_COUNT; attempt++) {
    uint32_t slot = damat_get_registration_slot(epoll_descriptor, event->data.u64, attempt);
    damat_registration *candidate = &damat_registrations[slot];
    if (!candidate->events || damat_get_entry(candidate->descriptor)->epoll_slot != slot)
      registration = candidate;
  }
  if (!registration || !entry) return;
  registration->data = event->data.u64, registration->epoll_descriptor = epoll_descriptor,
  registration->descriptor = descriptor;
  entry->epoll_slot = (uint32_t)(registration - damat_registrations);
  DAMAT_RELEASE(registration->events, event->events | EPOLLERR);
}

/* Returns whether the descriptor is still readable once its dropped messages are consumed. */
static int damat_stays_readable(int descriptor) {
  enum { MAX_ROUND_COUNT = 1000 };
  for (int round = 0; round < MAX_ROUND_COUNT && damat_settle_input(descriptor, 0).has_discarded; round++) {
    if (!(damat_poll_descriptor(descriptor, POLLIN, 0) & POLLIN)) return 0;
  }
  return 1;
}

/* Removes EPOLLIN where only dropped messages had arrived, and returns the number of events that are left.
   The wait cannot simply be repeated, since that would lose the edge-triggered events of other descriptors.
 */
static int damat_settle_epoll(int epoll_descriptor, struct epoll_event *events, int count) {
  int kept_count = 0;
  for (int index = 0; index < count; index++) {
    struct epoll_event event = events[index];
    damat_registration *registration = event.events & (EPOLLIN | EPOLLRDNORM)
                                           ? damat_find_registration(epoll_descriptor, event.data.u64)
                                           : NULL;
    if (registration && !damat_stays_readable(registration->descriptor))
      event.events &= ~(uint32_t)(EPOLLIN | EPOLLRDNORM);
    if (event.events || !registration) {
      events[kept_count++] = event;
    } else if (registration->events & EPOLLONESHOT) {
      event.events = registration->events;
      syscall(SYS_epoll_ctl, epoll_descriptor, EPOLL_CTL_MOD, registration->descriptor, &event);
    }
  }
  return kept_count;
}
