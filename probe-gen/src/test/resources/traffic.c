/* A program that knows nothing of damat. It sends three constant frames in the way that its argument names,
   and prints what arrives. */
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

int link_send(const char *name, const unsigned char *frame, unsigned short length, double volts);
int link_take(void *link, unsigned char *frame, int *length);
int link_put(int link, const unsigned char *frame, int length);
bool link_poll(unsigned char *frame, int length);

static const unsigned char frames[3][2] = {{1, 1}, {2, 2}, {3, 3}};
static unsigned char got[8];
static volatile size_t room = sizeof got; /* so that a fortified build calls the _chk functions */

static void print(long length) {
  for (int at = 0; at < length; at++) printf("%02X", got[at]);
  printf(" ");
}

/* It first peeks at the length, and then at the whole. */
static long peek_and_take(int in) {
  unsigned char shown[sizeof got];
  long length = recv(in, NULL, 0, MSG_PEEK | MSG_TRUNC);
  if (length >= 0 && (recv(in, shown, room, MSG_PEEK) != length || recv(in, got, room, 0) != length ||
                      memcmp(shown, got, length)))
    printf("the peek lied ");
  return length;
}

static int datagrams(int peeks) {
  struct sockaddr_un address = {AF_UNIX, "socket"}, from;
  int in = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0), out = socket(AF_UNIX, SOCK_DGRAM, 0);
  socklen_t size = sizeof from;
  unlink("socket");
  if (bind(in, (void *)&address, sizeof address)) return 1;
  for (int at = 0; at < 3; at++) {
    if (sendto(out, frames[at], 2, 0, (void *)&address, sizeof address) != 2) return 1;
  }
  unlink("socket");
  for (long length;
       (length = peeks ? peek_and_take(in) : recvfrom(in, got, room, 0, (void *)&from, &size)) >= 0;)
    print(length);
  return 0;
}

/* Each frame has a connection of its own, and all have one descriptor number. */
static int connections(void) {
  struct sockaddr_in from = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}}, any = from, to;
  int out = socket(AF_INET, SOCK_DGRAM, 0);
  from.sin_port = htons(atoi(getenv("PORT")));
  if (bind(out, (void *)&from, sizeof from)) return 1;
  for (int at = 0; at < 3; at++) {
    int in = socket(AF_INET, SOCK_DGRAM, 0);
    socklen_t size = sizeof to;
    if (bind(in, (void *)&any, sizeof any) || getsockname(in, (void *)&to, &size)) return 1;
    if (sendto(out, frames[at], 2, 0, (void *)&to, sizeof to) != 2) return 1;
    print(recvfrom(in, got, room, 0, NULL, NULL));
    close(in);
  }
  return 0;
}

static int pieces(void) {
  for (int at = 0; at < 3; at++) {
    for (int done = 0, taken; done<2; done += taken> 0 ? taken : 0) {
      taken = link_put(7, frames[at] + done, 2 - done);
      if (!taken || (taken < 0 && errno != EAGAIN)) return 1;
    }
    printf(" ");
  }
  return 0;
}

static int files(void) {
  int out = open("wire", O_WRONLY | O_CREAT | O_TRUNC, 0600), in = open("wire", O_RDONLY);
  for (int at = 0; at < 3; at++) {
    if (write(out, frames[at], 2) != 2) return 1;
    print(read(in, got, room));
  }
  return write(1, "ok", 2) != 2;
}

int main(int argc, char **argv) {
  setvbuf(stdout, NULL, _IONBF, 0);
  if (!strcmp(argv[argc - 1], "datagrams")) return datagrams(0);
  if (!strcmp(argv[argc - 1], "peeks")) return datagrams(1);
  if (!strcmp(argv[argc - 1], "connections")) return connections();
  if (!strcmp(argv[argc - 1], "pieces")) return pieces();
  if (!strcmp(argv[argc - 1], "files")) return files();
  for (int at = 0, length = 8; at < 3; at++, length = 8) {
    if (!strcmp(argv[argc - 1], "send") && link_send(" ", frames[at], 2, 3.3) != 2) return 1;
    if (!strcmp(argv[argc - 1], "take") && !link_take(NULL, got, &length)) print(length);
    if (!strcmp(argv[argc - 1], "poll") && (link_poll(got, 2) || link_poll(got, 2))) print(2);
  }
  return 0;
}
