/* A controller turns each request into an order for a camera and its power supply. The one test asks only
   whether the camera ends up switched off. */
#include <stdint.h>

#include "FAQAS_dataDrivenMutator.h"

enum { OFF, STANDBY, IMAGING };

static const char *const modes[] = {"Off", "Standby", "Imaging"};
static const char *const supplies[] = {"Open", "Closed"};
static int mode, powered;

static void request(const char *input, uint8_t wanted) {
  uint8_t order[] = {wanted, wanted != OFF, 20}; /* mode, power, exposure */
  int old_mode = mode, was_powered = powered;
  mutate_FM_Order_n(order, sizeof order);
  mode = order[0] % 3;
  powered = order[1] != 0;
  damat_transition("Supply", supplies[was_powered], input, supplies[powered], powered ? "Lit" : "Dark");
  damat_transition("Camera", modes[old_mode], input, modes[mode], mode != OFF ? "Lit" : "Dark");
}

int main(void) {
  request("wake", STANDBY);
  request("shoot", IMAGING);
  request("sleep", OFF);
  return mode != OFF;
}
