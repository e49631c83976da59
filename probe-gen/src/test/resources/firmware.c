/* All of the probes that firmware can use, and nothing else. */
#include "FAQAS_dataDrivenMutator.h"

size_t receive(long mutant, uint8_t *frame, size_t length) {
  size_t total = 0;
  damat_select(mutant);
  damat_select_faults((const char *)frame);
  damat_transition("Link", "Idle", "frame", "Busy", NULL);
  damat_delivery out = mutate_FM_M_n(frame, length);
  while (damat_deliver(&out)) total += out.length;
  return total;
}
