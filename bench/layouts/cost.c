/* Prints nanoseconds a call: of an active probe on a field behind two of variable length, and of a probe
   that 250 models share, none of which has the mutant. */
#include "FAQAS_dataDrivenMutator.h"
#include "timing.h"

static unsigned char message[] = {3, 'a', '/', 'b', 5, 'h', 'e', 'l', 'l', 'o', 0, 1};
static unsigned char frames[256][3];

int main(void) {
  /* The step makes the order of the kinds irregular. */
  for (int at = 0; at < 256; at++) frames[at][0] = (unsigned char)(at * 89 % 250);
  PRINT_COST(1000000, mutate_FM_Record_n(message, sizeof message));
  PRINT_COST(1000000, mutate_FM_Shared_n(frames[i % 256], sizeof frames[0]));
  puts("");
}
