/* Runs random sequences of calls on connections to itself, and prints a digest of each one's results. It
   exits with 1 if a receiver gets anything but the frames that a mutant of fault_model.csv makes. It knows
   nothing of damat.

   Usage: transparency MUTANT FIRST_SEQUENCE SEQUENCE_COUNT, where MUTANT is 9 if no frame is to change. */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include "frames.h"
#include "links.h"
#include "operations.h"

static void transfer_part(connection *link) {
  pick(2) ? send_part(link) : (void)receive_part(link);
}

/* The child goes on in the middle of a frame, and then the parent does. */
static void continue_in_child(connection *link) {
  int status;
  pid_t child = fork();
  if (!child) {
    for (size_t count = 1 + pick(6); count--;) transfer_part(link);
    _Exit(0);
  }
  CHECK(waitpid(child, &status, 0) == child && !status);
}

static void run_steps(connection *links, size_t link_count, size_t step_count) {
  int may_fork = !pick(64);
  while (step_count--) {
    connection *link = &links[pick(link_count)];
    size_t choice = pick(40);
    if (choice < 2) duplicate_descriptor(choice ? &link->sender : &link->receiver);
    if (choice == 2 && may_fork) continue_in_child(link);
    if (choice >= 3 && choice < 12 && link->kind == REGULAR_FILE) seek_file(link);
    /* The next connection gets the same descriptors, and must not get this one's state. */
    if (choice == 12 && !pick(3))
      close_link(link), open_link(link, link->kind, link->is_receiver_probed, 1 + pick(6));
    transfer_part(link);
  }
  for (size_t index = 0; index < link_count; index++) finish_link(&links[index]), close_link(&links[index]);
}

/* A pipe or a Unix socket may get more than it holds. */
static void run_few_links(void) {
  size_t link_count = 1 + !pick(3), first_kind = pick(KIND_COUNT);
  connection *links = allocate_shared(link_count * sizeof *links);
  for (size_t index = 0; index < link_count; index++) {
    int kind = (int)((first_kind + index) % KIND_COUNT),
        is_long = (kind == PIPE || kind == UNIX_STREAM) && !pick(12);
    open_link(&links[index], kind, (int)pick(2), 1 + pick(is_long ? 400 : 8));
  }
  run_steps(links, link_count, pick(24));
}

static void run_many_links(void) {
  enum { LINK_COUNT = 500 };
  connection *links = allocate_shared(LINK_COUNT * sizeof *links);
  for (size_t index = 0; index < LINK_COUNT; index++)
    open_link(&links[index], pick(4) ? UNIX_STREAM : TCP, (int)pick(2), 1 + pick(4));
  run_steps(links, LINK_COUNT, 4 * LINK_COUNT);
}

typedef struct {
  connection *link;
  uint64_t random;
  int is_shared;     /* whether another thread uses the same descriptor */
  uint64_t byte_sum; /* of what it has received */
  pthread_t thread;
} worker;

static void *send_all(void *argument) {
  worker *self = argument;
  const traffic *frames = &self->link->frames;
  for (size_t offset = 0, index = 0; offset < get_input_length(frames);) {
    size_t length = self->is_shared ? frames->input_ends[++index] - offset
                                    : min(pick_length(&self->random), get_input_length(frames) - offset);
    CHECK(call_any_sender(&self->random, self->link, frames->input + offset, length) == (ssize_t)length);
    offset += length;
  }
  return NULL;
}

static void *receive_all(void *argument) {
  worker *self = argument;
  connection *link = self->link;
  unsigned char *bytes = malloc(MAX_CALL_LENGTH);
  for (ssize_t result = 1; result;) {
    size_t capacity = is_datagram(link) ? MAX_FRAME_LENGTH : pick_length(&self->random);
    int flags = is_socket(link) && !get_random(&self->random, 4) ? MSG_WAITALL : 0;
    if (!get_random(&self->random, 4)) CHECK(poll(&(struct pollfd){link->receiver, POLLIN, 0}, 1, -1) == 1);
    CHECK((result = call_any_receiver(&self->random, link, bytes, capacity, flags, &(long){0})) >= 0);
    for (ssize_t index = 0; index < result; index++) self->byte_sum += mix(bytes[index] + 1u);
    if (self->is_shared) continue;
    CHECK(link->received_length + (size_t)result <= get_output_length(&link->frames));
    CHECK(!memcmp(bytes, link->frames.output + link->received_length, (size_t)result));
    link->received_length += (size_t)result;
  }
  free(bytes);
  return NULL;
}

/* Blocking calls in threads. Where two threads share a connection, each sends all of the frames, one to a
 * call. */
static void run_threads(void) {
  static const int kinds[] = {TCP, UNIX_STREAM, PIPE, UNIX_PACKETS};
  connection link;
  worker senders[2], receivers[2];
  uint64_t byte_sum = 0;
  open_link(&link, kinds[pick(4)], (int)pick(2), 1 + pick(pick(8) ? 100 : 4000));
  int is_shared = link.kind == UNIX_PACKETS || (link.kind != TCP && !pick(3)), sender_count = 1 + is_shared,
      receiver_count = 1 + is_datagram(&link);
  set_blocking(link.sender, 1), set_blocking(link.receiver, 1);
  for (int index = 0; index < 2; index++) {
    senders[index] = receivers[index] =
        (worker){.link = &link, .random = pick(SIZE_MAX), .is_shared = is_shared};
    receivers[index].random++;
    if (index < sender_count) CHECK(!pthread_create(&senders[index].thread, NULL, send_all, &senders[index]));
    if (index < receiver_count)
      CHECK(!pthread_create(&receivers[index].thread, NULL, receive_all, &receivers[index]));
  }
  for (int index = 0; index < sender_count; index++) pthread_join(senders[index].thread, NULL);
  link.kind == PIPE ? close(link.sender) : shutdown(link.sender, SHUT_WR);
  for (int index = 0; index < receiver_count; index++)
    pthread_join(receivers[index].thread, NULL), byte_sum += receivers[index].byte_sum;
  trace((long)byte_sum);
  for (size_t index = 0; index < get_output_length(&link.frames); index++)
    byte_sum -= sender_count * mix(link.frames.output[index] + 1u);
  CHECK(!byte_sum);
  link.kind == PIPE ? close_descriptor(link.receiver) : close_link(&link);
}

int main(int argc, char **argv) {
  struct rlimit limit;
  CHECK(argc == 4 && !getrlimit(RLIMIT_NOFILE, &limit));
  limit.rlim_cur = min(limit.rlim_max, 4096);
  CHECK(!setrlimit(RLIMIT_NOFILE, &limit));
  shared = mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  mutant = atoi(argv[1]);
  for (sequence_number = atol(argv[2]); sequence_number < atol(argv[2]) + atol(argv[3]); sequence_number++) {
    shared->random = mix((uint64_t)sequence_number), shared->trace = shared->used_size = 0;
    sequence_number % 5000 == 0  ? run_many_links()
    : sequence_number % 100 == 1 ? run_threads()
                                 : run_few_links();
    printf("%ld %016llx\n", sequence_number, (unsigned long long)shared->trace);
  }
  unlink("tx.tty"), unlink("rx.tty");
  return 0;
}
