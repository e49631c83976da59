/* The tests. They play the sensor, on the board itself. */
#include "board.h"
#include "heater.h"

static heater state;
static uint8_t sequence;

static void send(uint8_t zone, int temperature, int current) {
  uint8_t reading[READING_BYTES] = {
      sequence++, zone, temperature & 0xFF, temperature >> 8 & 0xFF, current & 0xFF, current >> 8 & 0xFF,
      VALID,      0};
  reading[READING_BYTES - 1] = heater_crc(reading, READING_BYTES - 1);
  heater_receive(&state, reading);
}

static int heats_when_cold(void) {
  send(1, 120, 0);
  send(1, 10, 0);
  return state.heating[1];
}

static int rests_when_warm(void) {
  send(2, 200, 900);
  return !state.heating[2];
}

static int trips_on_overcurrent(void) {
  send(0, -50, 2600);
  return state.tripped;
}

static int is_named(const char *one, const char *other) {
  while (*one && *one == *other) one++, other++;
  return *one == *other;
}

int main(void) {
  const char *test = board_next_argument();
  int passed = 0;
  heater_start();
  if (is_named(test, "heats_when_cold")) passed = heats_when_cold();
  if (is_named(test, "rests_when_warm")) passed = rests_when_warm();
  if (is_named(test, "trips_on_overcurrent")) passed = trips_on_overcurrent();
  board_print(passed ? "passed\n" : "failed\n");
  return !passed;
}
