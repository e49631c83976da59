/* A telecommand handler with three faults that its two tests never meet. A command is an opcode, its data and
   a checksum. */
#include <assert.h>
#include <stdint.h>
#include <string.h>

#include "FAQAS_dataDrivenMutator.h"

enum { SET_RATE = 1, STORE, OPCODES };

static int period_ms;
static uint8_t parameters[256];

static void set_rate(const uint8_t *data, size_t length) {
  (void)length;
  period_ms = 1000 / data[0];
}

/* The data is a list of entries: size, key, value. */
static void store(const uint8_t *data, size_t length) {
  for (size_t at = 0; at + 2 < length; at += data[at]) parameters[data[at + 1]] = data[at + 2];
}

static void (*const handlers[OPCODES])(const uint8_t *, size_t) = {NULL, set_rate, store};

static uint8_t checksum(const uint8_t *bytes, size_t length) {
  uint8_t sum = 0;
  while (length--) sum ^= bytes[length];
  return sum;
}

static void receive(uint8_t *command, size_t length) {
  mutate_FM_Command_n(command, length);
  if (checksum(command, length) == 0 && command[0] < OPCODES) handlers[command[0]](command + 1, length - 2);
}

static void send(uint8_t *command, size_t length) {
  command[length - 1] = checksum(command, length - 1);
  receive(command, length);
}

int main(int argc, char **argv) {
  uint8_t rate[] = {SET_RATE, 10, 0}, entries[] = {STORE, 3, 7, 42, 3, 8, 43, 0};
  if (!strcmp(argv[argc - 1], "sets_the_rate")) {
    send(rate, sizeof rate);
    assert(period_ms == 100);
  } else {
    send(entries, sizeof entries);
    assert(parameters[7] == 42 && parameters[8] == 43);
  }
  return 0;
}
