/* Passes messages of two bytes, and longer ones that only look short, through the probe of model M, whose
   item is byte 2. Prints for each whether that byte was changed. C99 and C++11. */
#include <stdio.h>
#include <stdlib.h>

#include "FAQAS_dataDrivenMutator.h"

/* C++ has flexible and variable arrays only as extensions. */
#ifdef __cplusplus
#pragma GCC diagnostic ignored "-Wvla"
#pragma GCC diagnostic ignored "-Wpedantic"
#endif

struct inner {
  uint8_t message[2], neighbour;
};

struct old_style {
  uint8_t kind, data[1];
};

struct flexible {
  uint8_t kind;
  uint8_t data[];
};

#define SHOW(probe, memory, at)                                 \
  do {                                                          \
    uint8_t before = (memory)[at];                              \
    probe;                                                      \
    printf("%d", ((volatile uint8_t *)(memory))[at] != before); \
  } while (0)

int main(int argc, char **argv) {
  uint8_t *heap = (uint8_t *)calloc(16, 1), rows[3][2] = {{0}}, alone[2] = {0}, one[1] = {0};
  struct inner local = {{0, 0}, 0}, *far = (struct inner *)heap;
  size_t row = 0;
  SHOW(mutate_FM_M(local.message), &local.neighbour, 0);
  SHOW(mutate_FM_M(far->message), heap, 2);
  SHOW(mutate_FM_M_n(far->message, 3), heap, 2);
  SHOW(mutate_FM_M(rows[row++]), rows[1], 0);
  /* The address sanitizer watches these. */
  mutate_FM_M(alone);
  mutate_FM_M(one);
#ifndef __cplusplus
  mutate_FM_M(NULL);
#else
  mutate_FM_M_n(nullptr, 3);
#endif
  printf(" ");
  SHOW(mutate_FM_M((uint8_t *)&local), &local.neighbour, 0);
  SHOW(mutate_FM_M(&local.message[0]), &local.neighbour, 0);
  SHOW(mutate_FM_M(((struct old_style *)heap)->data), heap, 3);
  SHOW(mutate_FM_M(((struct flexible *)heap)->data), heap, 3);
  uint8_t varying[argc + 2];
  varying[2] = 0;
  SHOW(mutate_FM_M(varying), varying, 2);
  free(heap);
  return row != 1 || !argv;
}
