/* Sends a stream to itself, in pieces, and prints in hex what it receives.
   Arguments: the kind of link, how to send, how to receive, the size of a piece sent and of one received, and
   the bytes. With "turns" after those, each piece is received before the next is sent, as if the sender
   waited for an answer. It receives only when poll says that it can, so a probe that hides bytes from poll
   loses them. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <termios.h>
#include <unistd.h>

static int sender, receiver;

/* Both ends that a test probes are known by the path "link". */
static void open_link(const char *kind) {
  struct sockaddr_un address = {AF_UNIX, "link"};
  unlink("link");
  if (!strcmp(kind, "pipe")) {
    mkfifo("link", 0600);
    receiver = open("link", O_RDONLY | O_NONBLOCK), sender = open("link", O_WRONLY);
  } else if (!strcmp(kind, "terminal")) {
    struct termios settings;
    sender = posix_openpt(O_RDWR | O_NOCTTY);
    if (grantpt(sender) || unlockpt(sender) || symlink(ptsname(sender), "link")) exit(2);
    receiver = open("link", O_RDWR | O_NOCTTY);
    tcgetattr(receiver, &settings), cfmakeraw(&settings), tcsetattr(receiver, TCSANOW, &settings);
  } else {
    int type = strcmp(kind, "packets") ? SOCK_STREAM : SOCK_SEQPACKET, listener = socket(AF_UNIX, type, 0);
    sender = socket(AF_UNIX, type, 0);
    if (bind(listener, (void *)&address, sizeof address) || listen(listener, 1)) exit(2);
    if (connect(sender, (void *)&address, sizeof address)) exit(2);
    receiver = accept(listener, NULL, NULL);
  }
}

static ssize_t transfer(const char *how, unsigned char *bytes, size_t count) {
  struct iovec parts[] = {{bytes, count / 2}, {NULL, 0}, {bytes + count / 2, count - count / 2}};
  struct msghdr message = {.msg_iov = parts, .msg_iovlen = 3};
  unsigned char peeked[4096];
  ssize_t seen;
  if (!strcmp(how, "write")) return write(sender, bytes, count);
  if (!strcmp(how, "writev")) return writev(sender, parts, 3);
  if (!strcmp(how, "sendmsg")) return sendmsg(sender, &message, 0);
  if (!strcmp(how, "read")) return read(receiver, bytes, count);
  if (!strcmp(how, "readv")) return readv(receiver, parts, 3);
  if (!strcmp(how, "recvmsg")) return recvmsg(receiver, &message, 0);
  if (!strcmp(how, "waitall")) return recv(receiver, bytes, count, MSG_WAITALL);
  seen = recv(receiver, peeked, count, MSG_PEEK);
  if (seen > 0 && (recv(receiver, bytes, (size_t)seen, 0) != seen || memcmp(bytes, peeked, (size_t)seen)))
    exit(3);
  return seen;
}

static void receive(const char *how, size_t piece) {
  struct pollfd waiting = {receiver, POLLIN, 0};
  unsigned char bytes[4096];
  ssize_t got;
  while (poll(&waiting, 1, 0) > 0 && (got = transfer(how, bytes, piece)) > 0) {
    for (ssize_t at = 0; at < got; at++) printf("%02x", bytes[at]);
  }
}

int main(int argc, char **argv) {
  size_t length = strlen(argv[6]) / 2, sent_piece = (size_t)atoi(argv[4]),
         received_piece = (size_t)atoi(argv[5]);
  unsigned char *bytes = malloc(length);
  for (size_t at = 0; at < length; at++) sscanf(argv[6] + 2 * at, "%2hhx", &bytes[at]);
  open_link(argv[1]);
  for (size_t at = 0; at < length;) {
    ssize_t sent = transfer(argv[2], bytes + at, length - at < sent_piece ? length - at : sent_piece);
    if (sent <= 0) return 4;
    at += (size_t)sent;
    if (argc > 7) receive(argv[3], received_piece), putchar(' ');
  }
  if (!strcmp(argv[3], "waitall")) shutdown(sender, SHUT_WR);
  receive(argv[3], received_piece);
  free(bytes);
  return 0;
}
