/* Uses each kind of probe, and gives no warning itself. C89 and C++11. */
#include "FAQAS_dataDrivenMutator.h"

#define TWICE(number) ((number) + (number))

typedef struct {
  double angle;
  float volts;
  unsigned mode;
  short trim[4];
} packet_t;

int pass(uint8_t *frame, size_t length, packet_t *packet);

int pass(uint8_t *frame, size_t length, packet_t *packet) {
  uint8_t array[8] = {0};
  int sent = 0;
  damat_delivery out = mutate_FM_M_n(frame, length);
  while (damat_deliver(&out)) sent++;
  mutate_FM_M(frame);
  mutate_FM_M(array);
  mutate_FM_M_n(array, 8);
  if (TWICE(mutate_FM_M_n(array, sent).length) > 8) sent++;
  mutate_FM_Packet(packet);
  damat_select(0);
  damat_transition("Link", "Down", "wake", "Up", "lit");
  return sent + array[0];
}
