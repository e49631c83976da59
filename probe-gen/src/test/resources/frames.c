/* Sends each argument, a frame in hex, through the probe of model M, and prints what is delivered. Each frame
   has a heap block of its exact size. HOW=bare uses the probe with no length; HOW=ignore drops its result. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "FAQAS_dataDrivenMutator.h"

static void print(const void *frame, size_t length) {
  for (size_t i = 0; i < length; i++) printf("%02X", ((const unsigned char *)frame)[i]);
  putchar(' ');
}

#if DAMAT_BARE_METAL
void damat_write(const char *text, size_t length) {
  fwrite(text, 1, length, stdout);
}

void damat_wait(uint32_t milliseconds) {
  (void)milliseconds;
}
#endif

int main(int argc, char **argv) {
  damat_select(atol(getenv("DAMAT_MUTANT")));
  const char *how = getenv("HOW") ? getenv("HOW") : "";
  for (int arg = 1; arg < argc; arg++) {
    size_t length = strlen(argv[arg]) / 2;
    unsigned char *frame = (unsigned char *)malloc(length);
    for (size_t i = 0; i < length; i++) sscanf(argv[arg] + 2 * i, "%2hhx", &frame[i]);
    if (*how) {
      if (*how == 'b') mutate_FM_M(frame);
      if (*how == 'i') mutate_FM_M_n(frame, length);
      print(frame, length);
    } else {
      damat_delivery out = mutate_FM_M_n(frame, length);
      while (damat_deliver(&out)) print(out.data, out.length);
    }
    free(frame);
  }
  return 0;
}
