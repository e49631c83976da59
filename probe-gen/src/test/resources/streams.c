/* A program that knows nothing of damat, on Unix sockets that are soon full. It prints what arrives. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

static unsigned char message[1 << 21], got[1 << 16];
static int in, out;

static void link_up(int type) {
  struct sockaddr_un address = {AF_UNIX, "socket"};
  int server = socket(AF_UNIX, type | SOCK_NONBLOCK, 0);
  unlink("socket");
  out = socket(AF_UNIX, type | SOCK_NONBLOCK, 0);
  if (bind(server, (void *)&address, sizeof address) || (type == SOCK_STREAM && listen(server, 1))) exit(2);
  if (connect(out, (void *)&address, sizeof address)) exit(2);
  in = type == SOCK_STREAM ? accept(server, NULL, NULL) : dup(server);
  close(server);
}

/* One message of zeros, whose rest is offered in parts of that size. It prints where other bytes arrive. */
static void in_parts(size_t part) {
  size_t sent = 0, arrived = 0;
  link_up(SOCK_STREAM);
  while (sent < sizeof message) {
    size_t left = sizeof message - sent;
    long taken = send(out, message + sent, sent && part < left ? part : left, 0);
    if (taken < 0 && errno != EAGAIN) exit(3);
    sent += taken > 0 ? taken : 0;
    for (long length; (length = recv(in, got, sizeof got, MSG_DONTWAIT)) > 0; arrived += length) {
      for (long at = 0; at < length; at++) {
        if (got[at]) printf("@%zu ", arrived + at);
      }
    }
  }
  printf("%zu", arrived);
}

/* It gives up a message, and then sends one that begins alike: on the same socket, or on a new connection. */
static void giving_up(int type) {
  link_up(type);
  while (send(out, message, type == SOCK_STREAM ? sizeof message : 100, 0) == 100) continue;
  while (recv(in, got, sizeof got, MSG_DONTWAIT) > 0) continue;
  if (type == SOCK_STREAM) close(in), close(out), link_up(type);
  message[99] = type == SOCK_STREAM ? 0 : 7;
  printf("%ld ", (long)send(out, message, 100, 0));
  printf("%ld ", (long)recv(in, got, sizeof got, MSG_DONTWAIT));
  printf("%d %d", got[1], got[99]);
}

static void peeking(void) {
  link_up(SOCK_STREAM);
  if (write(out, "aabbcc", 6) != 6) exit(2);
  for (long shown; (shown = recv(in, message, 2, MSG_PEEK | MSG_DONTWAIT)) > 0;) {
    if (recv(in, got, 2, 0) != shown || memcmp(got, message, shown)) printf("the peek lied ");
    printf("%.*s ", (int)shown, got);
  }
}

int main(int argc, char **argv) {
  const char *way = argv[argc - 1];
  if (!strcmp(way, "datagram") || !strcmp(way, "connection"))
    giving_up(*way == 'd' ? SOCK_DGRAM : SOCK_STREAM);
  if (!strcmp(way, "peeks")) peeking();
  if (atol(way)) in_parts(atol(way));
  return 0;
}
