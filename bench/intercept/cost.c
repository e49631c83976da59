/* Prints the nanoseconds that it takes to send and receive a message of 16 bytes over loopback, in the best
   round. Usage: cost whole|parts|udp|null PORT CONNECTION_COUNT whole and parts use TCP; parts reads the
   header and then the body. null only writes to /dev/null. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "timing.h"

enum { MAX_CONNECTION_COUNT = 1000, HEADER_LENGTH = 4, MESSAGE_COUNT = 1000, ROUND_COUNT = 15 };

static int senders[MAX_CONNECTION_COUNT], receivers[MAX_CONNECTION_COUNT];

static void require(int condition) {
  if (!condition) perror("cost"), exit(1);
}

static void open_connections(int type, int port, int count) {
  struct sockaddr_in address = {AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {0}};
  int server = socket(AF_INET, type, 0), enabled = 1;
  setsockopt(server, SOL_SOCKET, SO_REUSEADDR, &enabled, sizeof enabled);
  require(!bind(server, (void *)&address, sizeof address) && (type == SOCK_DGRAM || !listen(server, 8)));
  for (int index = 0; index < count; index++) {
    senders[index] = socket(AF_INET, type, 0);
    setsockopt(senders[index], IPPROTO_TCP, TCP_NODELAY, &enabled, sizeof enabled);
    setsockopt(senders[index], SOL_SOCKET, SO_LINGER, &(struct linger){1, 0}, sizeof(struct linger));
    require(!connect(senders[index], (void *)&address, sizeof address));
    receivers[index] = type == SOCK_DGRAM ? server : accept(server, NULL, NULL);
  }
}

static void transfer_message(char way, int index) {
  static const unsigned char message[16] = {1, sizeof message - HEADER_LENGTH};
  unsigned char buffer[256];
  if (way == 'n') {
    require(write(senders[0], message, sizeof message) > 0);
    return;
  }
  require(send(senders[index], message, sizeof message, 0) > 0);
  require(recv(receivers[index], buffer, way == 'p' ? HEADER_LENGTH : sizeof buffer, 0) > 0);
  if (way == 'p') require(recv(receivers[index], buffer + HEADER_LENGTH, buffer[1], 0) > 0);
}

int main(int argc, char **argv) {
  struct rlimit limit;
  require(argc == 4 && !getrlimit(RLIMIT_NOFILE, &limit));
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  char way = *argv[1];
  int count = atoi(argv[3]);
  double best = 1e18;
  open_connections(way == 'u' ? SOCK_DGRAM : SOCK_STREAM, atoi(argv[2]), count);
  if (way == 'n') senders[0] = open("/dev/null", O_WRONLY);
  for (int round = 0; round < ROUND_COUNT; round++) {
    double start = now();
    for (int index = 0; index < MESSAGE_COUNT; index++) transfer_message(way, index % count);
    double cost = (now() - start) / MESSAGE_COUNT;
    best = cost < best ? cost : best;
  }
  printf("%.1f\n", best);
}
