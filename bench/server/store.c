/* "store serve" keeps one record that it gets over TCP in a file; "store send" sends it one. */
#include <arpa/inet.h>
#include <stdio.h>
#include <unistd.h>

#include "FAQAS_dataDrivenMutator.h"

enum { PORT = 4700, BYTES = 12 };

static int serve(int listener, struct sockaddr_in *address) {
  unsigned char record[BYTES];
  FILE *file = fopen("data/record", "w");
  if (!file || bind(listener, (struct sockaddr *)address, sizeof *address) || listen(listener, 1)) return 1;
  if (read(accept(listener, NULL, NULL), record, BYTES) != BYTES) return 1;
  mutate_FM_Record(record);
  for (int at = 0; at < BYTES; at++) fprintf(file, "%d=%d\n", at, record[at]);
  return fclose(file);
}

int main(int argc, char **argv) {
  struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(PORT)};
  unsigned char record[BYTES] = {0};
  int link = socket(AF_INET, SOCK_STREAM, 0), on = 1;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  setsockopt(link, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  if (argc > 1 && argv[1][2] == 'r') return serve(link, &address);
  return connect(link, (struct sockaddr *)&address, sizeof address) || write(link, record, BYTES) != BYTES;
}
