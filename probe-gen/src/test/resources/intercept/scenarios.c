/* Particular ways to use a connection, each chosen by its name. It prints what arrives, in hex.
   A message is kind 1, the length of its body, a level and the body. tx is probed at the sender, rx at the
   receiver. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/un.h>
#include <unistd.h>

#define FIRST "\1\2\20ab"
#define SECOND "\1\2\40cd"
enum { LENGTH = 5, HEADER_LENGTH = 3 };

static int sender, receiver;
static unsigned char buffer[1 << 16];

static void connect_sockets(const char *path, int type) {
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  int listener = socket(AF_UNIX, type, 0);
  strcpy(address.sun_path, path);
  unlink(path);
  sender = socket(AF_UNIX, type, 0);
  if (bind(listener, (void *)&address, sizeof address) || listen(listener, 1) ||
      connect(sender, (void *)&address, sizeof address))
    exit(2);
  receiver = accept(listener, NULL, NULL);
}

static void print_result(ssize_t result) {
  if (result < 0)
    printf("%s", errno == EAGAIN       ? "EAGAIN"
                 : errno == EINTR      ? "EINTR"
                 : errno == ECONNRESET ? "ECONNRESET"
                                       : "?");
  for (ssize_t index = 0; index < result; index++) printf("%02x", buffer[index]);
  printf(" ");
}

static void print_input(int descriptor) {
  print_result(recv(descriptor, buffer, sizeof buffer, MSG_DONTWAIT));
}

static void *send_periodically(void *unused) {
  for (int count = 0; count < 10000 && send(sender, FIRST, LENGTH, MSG_NOSIGNAL) > 0; count++) usleep(2000);
  return unused;
}

static void time_out_among_dropped_messages(void) {
  pthread_t thread;
  connect_sockets("rx", SOCK_STREAM);
  setsockopt(receiver, SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){0, 50000}, sizeof(struct timeval));
  pthread_create(&thread, NULL, send_periodically, NULL);
  print_result(recv(receiver, buffer, LENGTH, 0));
  printf("%d ", poll(&(struct pollfd){receiver, POLLIN, 0}, 1, 50));
  printf(pthread_tryjoin_np(thread, NULL) ? "while sending" : "afterwards");
}

static void rearm_one_shot_event(void) {
  struct epoll_event event = {EPOLLIN | EPOLLONESHOT, {.u64 = 7}};
  int epoll = epoll_create1(0);
  connect_sockets("rx", SOCK_STREAM);
  epoll_ctl(epoll, EPOLL_CTL_ADD, receiver, &event);
  send(sender, FIRST, LENGTH, 0), printf("%d ", epoll_wait(epoll, &event, 1, 0));
  send(sender, SECOND, LENGTH, 0), printf("%d ", epoll_wait(epoll, &event, 1, 0));
  print_input(receiver);
}

static void ignore_signal(int number) {
  (void)number;
}

static void keep_errors(void) {
  connect_sockets("rx", SOCK_STREAM);
  sigaction(SIGALRM, &(struct sigaction){.sa_handler = ignore_signal}, NULL);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 5000}, {0, 5000}}, NULL);
  print_result(recv(receiver, buffer, LENGTH, 0));
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 0}}, NULL);
  /* To close a socket that has unread input resets its peer. */
  send(sender, FIRST, LENGTH, 0), send(receiver, "x", 1, 0), close(sender);
  print_result(recv(receiver, buffer, HEADER_LENGTH, 0)), print_input(receiver), print_input(receiver);
}

static void pass_descriptor(void) {
  union {
    struct cmsghdr header;
    char bytes[CMSG_SPACE(sizeof(int))];
  } control = {.header = {CMSG_LEN(sizeof(int)), SOL_SOCKET, SCM_RIGHTS}};
  struct msghdr message = {NULL, 0, &(struct iovec){FIRST, LENGTH}, 1, &control, sizeof control, 0};
  connect_sockets("rx", SOCK_STREAM);
  memcpy(CMSG_DATA(&control.header), &sender, sizeof sender);
  sendmsg(sender, &message, 0);
  *message.msg_iov = (struct iovec){buffer, sizeof buffer};
  print_result(recvmsg(receiver, &message, 0));
  printf("%d", message.msg_controllen == sizeof control && dup(0) == receiver + 2);
}

static void interleave_connections(void) {
  connect_sockets("tx", SOCK_STREAM);
  int first_sender = sender, first_receiver = receiver;
  connect_sockets("tx", SOCK_STREAM);
  send(first_sender, FIRST, HEADER_LENGTH, 0), send(sender, SECOND, LENGTH, 0),
      send(first_sender, "ab", 2, 0);
  print_input(first_receiver), print_input(receiver);
}

static void give_up_message(void) {
  connect_sockets("tx", SOCK_STREAM | SOCK_NONBLOCK);
  while (write(sender, memset(buffer, 0xFF, sizeof buffer), sizeof buffer) > 0) continue;
  if (send(sender, SECOND, LENGTH, 0) != -1 || write(sender, FIRST, LENGTH) != -1) exit(2);
  while (recv(receiver, buffer, sizeof buffer, MSG_DONTWAIT) > 0) continue;
  send(sender, FIRST, LENGTH, 0);
  print_input(receiver);
}

static void mix_listed_and_unlisted_calls(void) {
  connect_sockets("rx", SOCK_STREAM);
  send(sender, FIRST SECOND FIRST, 3 * LENGTH, 0);
  print_result(read(receiver, buffer, LENGTH));
  print_result(recv(receiver, buffer, 1, 0)), print_result(read(receiver, buffer, LENGTH - 1));
  print_input(receiver);
}

static void send_batch(void) {
  struct iovec parts[] = {{FIRST, LENGTH}, {SECOND, LENGTH}};
  struct mmsghdr messages[] = {{.msg_hdr = {.msg_iov = parts, .msg_iovlen = 1}},
                               {.msg_hdr = {.msg_iov = parts + 1, .msg_iovlen = 1}}};
  connect_sockets("tx", SOCK_SEQPACKET);
  printf("%d ", sendmmsg(sender, messages, 2, 0));
  print_input(receiver), print_input(receiver);
}

static void read_part_of_datagram(void) {
  connect_sockets("rx", SOCK_SEQPACKET);
  send(sender, FIRST, LENGTH, 0);
  printf("%zd ", recv(receiver, buffer, 2, MSG_TRUNC));
  print_result(HEADER_LENGTH);
}

static int create_file(const char *path, const char *bytes, size_t length) {
  FILE *file = fopen(path, "w");
  fwrite(bytes, 1, length, file), fclose(file);
  return open(path, O_RDONLY);
}

static void read_file_twice(void) {
  int file = create_file("log", FIRST SECOND, 2 * LENGTH);
  print_result(read(file, buffer, 1));
  lseek(file, 0, SEEK_SET);
  print_result(read(file, buffer, sizeof buffer));
}

static void read_slots_after_file_header(void) {
  int file = create_file("log", "LOG" FIRST "\0\0\0\0" SECOND, 17);
  print_result(pread(file, buffer, HEADER_LENGTH, 3)), print_result(pread(file, buffer, LENGTH, 12));
}

static void send_from_file(void) {
  connect_sockets("tx", SOCK_STREAM);
  sendfile(sender, create_file("source", FIRST, LENGTH), NULL, LENGTH), send(sender, SECOND, LENGTH, 0);
  print_input(receiver);
}

static void send_after_noise(void) {
  connect_sockets("noisy", SOCK_STREAM);
  send(sender, "?\x55\7", 3, 0), send(sender, "\x55\7", 2, 0);
  print_input(receiver);
}

static void read_parts_without_layout(void) {
  connect_sockets("plain", SOCK_STREAM);
  send(sender, FIRST, LENGTH, 0);
  print_result(recv(receiver, buffer, HEADER_LENGTH, 0)), print_result(recv(receiver, buffer, 2, 0));
}

#define RUN(scenario) \
  if (!strcmp(argv[argc - 1], #scenario)) return scenario(), 0

int main(int argc, char **argv) {
  RUN(time_out_among_dropped_messages);
  RUN(rearm_one_shot_event);
  RUN(keep_errors);
  RUN(pass_descriptor);
  RUN(interleave_connections);
  RUN(give_up_message);
  RUN(mix_listed_and_unlisted_calls);
  RUN(send_batch);
  RUN(read_part_of_datagram);
  RUN(read_file_twice);
  RUN(read_slots_after_file_header);
  RUN(send_from_file);
  RUN(send_after_noise);
  RUN(read_parts_without_layout);
  return 2;
}
