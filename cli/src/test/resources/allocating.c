/* A test and the program under it. What goes wrong depends on which byte of the message is changed. */
#include <stdlib.h>

#include "FAQAS_dataDrivenMutator.h"

static void *volatile kept;

static void reserve(size_t size) {
  free(malloc(size));
}

static void forget(void) {
  for (int count = 0; count < 9; count++) kept = malloc(8);
}

static void set_up(void) {
  for (int count = 0; count < 9; count++) kept = malloc(16);
}

int main(void) {
  unsigned char message[] = {0, 0, 0};
  mutate_FM_M_n(message, sizeof message);
  if (message[0]) {
    /* As a failed assertion does, this ends the test without its clean-up. */
    set_up();
    return 1;
  }
  if (message[1]) reserve((size_t)message[1] << 48);
  if (message[2]) forget();
  return 0;
}
