/* Sends the frames of battery.dbc, each as a line in the form of cansend: the identifier, "#" and the data in
 * hex. */
#include <stdint.h>
#include <stdio.h>

#include "FAQAS_dataDrivenMutator.h"

#define STATUS 0x100u
#define CELLS 0x98FEEE01u

static void send_frame(uint32_t identifier, uint8_t *data, size_t length) {
  damat_delivery out = mutate_FM_Can_id(identifier, data, length);
  while (damat_deliver(&out)) {
    printf("%X#", (unsigned)identifier);
    for (size_t at = 0; at < out.length; at++) printf("%02X", ((const uint8_t *)out.data)[at]);
    printf("\n");
  }
}

int main(void) {
  /* 12.6 V, STANDBY and 1.5 A, three times. */
  for (int count = 0; count < 3; count++) {
    uint8_t status[4] = {126, (uint8_t)(count << 4), 0, 150};
    send_frame(STATUS, status, sizeof status);
  }
  uint8_t temperature[2] = {0, 25 + 40}, charge[2] = {1, 80 * 2};
  send_frame(CELLS, temperature, sizeof temperature);
  send_frame(CELLS, charge, sizeof charge);
  return 0;
}
