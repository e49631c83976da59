#ifndef HEATER_H
#define HEATER_H

#include <stdint.h>

/* A reading: sequence, zone, temperature in tenths of a degree, current in mA, flags, CRC-8. */
enum { READING_BYTES = 8, ZONES = 4, VALID = 1 };

typedef struct {
  uint8_t heating[ZONES];
  uint8_t tripped, rejected;
} heater;

uint8_t heater_crc(const uint8_t *bytes, int count);
void heater_start(void);
void heater_receive(heater *state, uint8_t *reading);

#endif
