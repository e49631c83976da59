/* With -DLIBRARY, functions of various signatures; without it, a program that calls the one that its argument
 * names. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

typedef struct {
  uint8_t first, second;
} pair;

int get_pair(pair *out);
int allocate_message(uint8_t **out, size_t *length);
int receive_message(uint8_t *out);
int decode(const uint8_t *in, uint8_t *out, int length);
int generate(uint8_t *out, int length);
int can_send(unsigned id, const uint8_t *data, unsigned length);

#ifdef LIBRARY
int get_pair(pair *out) {
  return *out = (pair){1, 2}, 0;
}

int allocate_message(uint8_t **out, size_t *length) {
  return *out = memcpy(malloc(3), "\1\2\3", 3), *length = 3, 0;
}

int receive_message(uint8_t *out) {
  return memcpy(out, "\1\2\3", 3), 3;
}

int decode(const uint8_t *in, uint8_t *out, int length) {
  return memcpy(out, in, length), 0;
}

int generate(uint8_t *out, int length) {
  static uint8_t counter;
  return memset(out, 7, length), out[length - 1] = counter++, 0;
}

int can_send(unsigned id, const uint8_t *data, unsigned length) {
  return printf("%x:%02x ", id, data[length - 1]), 0;
}
#else
static void print_bytes(const void *bytes, size_t length) {
  for (size_t index = 0; index < length; index++) printf("%02x", ((const uint8_t *)bytes)[index]);
  printf(" ");
}

/* A can_frame has 8 bytes of data, and a canfd_frame 64. A Unix socket stands in for the CAN socket. */
static void pass_can_frames(const char *path) {
  struct {
    uint32_t id;
    uint8_t length, padding[3], data[64];
  } frames[] = {{0x100, 1, {0}, {5}},
                {0x200, 2, {0}, {5, 6}},
                {0x200, 12, {0}, {5, 6}},
                {0x40000100, 1, {0}, {5}}},
    received;
  struct sockaddr_un address = {.sun_family = AF_UNIX};
  int receiver = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK, 0), sender = socket(AF_UNIX, SOCK_DGRAM, 0);
  strcpy(address.sun_path, path), unlink(path);
  if (bind(receiver, (void *)&address, sizeof address) || connect(sender, (void *)&address, sizeof address))
    exit(2);
  for (int index = 0; index < 4; index++) {
    ssize_t size = frames[index].length > 8 ? 72 : 16;
    if (write(sender, &frames[index], size) != size) exit(2);
  }
  while (read(receiver, &received, sizeof received) > 0)
    printf("%x:%d:%02x ", received.id, received.length, received.data[0]);
}

int main(int argc, char **argv) {
  const char *name = argv[argc - 1];
  uint8_t bytes[8] = {0}, *allocated;
  size_t length;
  pair result;
  if (!strcmp(name, "get_pair")) get_pair(&result), print_bytes(&result, sizeof result);
  if (!strcmp(name, "allocate_message"))
    allocate_message(&allocated, &length), print_bytes(allocated, length), free(allocated);
  if (!strcmp(name, "receive_message")) print_bytes(bytes, receive_message(bytes));
  for (uint8_t index = 1; !strcmp(name, "decode") && index < 3; index++)
    decode((uint8_t[]){index, 9}, bytes, 2), print_bytes(bytes, 2);
  if (!strcmp(name, "generate")) generate(bytes, 2), print_bytes(bytes, 1);
  if (!strcmp(name, "can_send")) can_send(0x100, bytes, 1), can_send(0x200, bytes, 1);
  if (!strncmp(name, "can.", 4)) pass_can_frames(name);
  return 0;
}
#endif
