/* Test t reaches one model in every STRIDE, then sleeps or computes, and only then gives its answer. */
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "FAQAS_dataDrivenMutator.h"

#ifndef CHECKED_ITEMS
#define CHECKED_ITEMS 7
#endif

enum { ITEMS = 10 };

static void (*const probes[])(int *) = {
#include "probes.inc"
};

int main(int argc, char **argv) {
  int test = argc > 1 ? atoi(argv[1] + 1) : 0, failed = 0;
  for (int model = test % STRIDE; model < DAMAT_MODEL_COUNT; model += STRIDE) {
    int message[ITEMS] = {0};
    probes[model](message);
    for (int item = 0; item < CHECKED_ITEMS; item++) {
      failed |= (3 * item + model) % (TESTS / STRIDE) == test / STRIDE && message[item];
    }
  }
#ifdef SPIN_MS
  while (clock() < SPIN_MS * (CLOCKS_PER_SEC / 1000)) {
  }
#endif
#ifdef SLEEP_MS
  usleep(SLEEP_MS * 1000);
#endif
  return failed;
}
