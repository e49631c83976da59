/* The code under test: it switches a heater in each zone by the readings that come over the bus. */
#include "heater.h"

#include "FAQAS_dataDrivenMutator.h"
#include "board.h"

enum { COLDEST = -400, TARGET = 50, HOTTEST = 850, MOST_CURRENT = 2000 };

uint8_t heater_crc(const uint8_t *bytes, int count) {
  unsigned crc = 0;
  while (count--) {
    crc ^= *bytes++;
    for (int bit = 0; bit < 8; bit++) crc = crc << 1 ^ (crc & 0x80 ? 0x07 : 0);
  }
  return (uint8_t)crc;
}

static int in_tenths(int raw) {
  return raw;
}

/* By the two top bits of the flags. The fourth kind of sensor was forgotten, which damat fuzz finds. */
static int (*const conversions[4])(int) = {in_tenths, in_tenths, in_tenths};

/* The next arguments are the mutant, or -2 for none, and the fuzzer's faults. */
void heater_start(void) {
  const char *digits = board_next_argument();
  long mutant = *digits == '-' ? -2 : 0;
  while (mutant >= 0 && *digits) mutant = 10 * mutant + *digits++ - '0';
  damat_select(mutant);
  damat_select_faults(board_next_argument());
}

void heater_receive(heater *state, uint8_t *reading) {
  mutate_FM_Reading_n(reading, READING_BYTES);

  int temperature = conversions[reading[6] >> 6]((int16_t)(reading[2] | reading[3] << 8));
  int current = reading[4] | reading[5] << 8;
  if (heater_crc(reading, READING_BYTES) || !(reading[6] & VALID) || reading[1] >= ZONES ||
      temperature < COLDEST || temperature > HOTTEST) {
    state->rejected++;
    return;
  }
  state->tripped |= current > MOST_CURRENT;
  state->heating[reading[1]] = temperature < TARGET && !state->tripped;
}
