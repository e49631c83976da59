/* Prints the operator, then nanoseconds a call: of the active probe, of another model's, and of a stand-in
   for classic's, which is only its line written to the coverage file. */
#include "FAQAS_dataDrivenMutator.h"
#include "timing.h"

static unsigned char message[8];

static unsigned char *next_message(long number) {
  message[0] = 0, message[1] = (unsigned char)number;
  return message;
}

static void like_classic(void) {
  FILE *coverage = fopen("coverage.txt", "a");
  fputs("fm.ID: 0\n", coverage);
  fclose(coverage);
}

int main(int argc, char **argv) {
  printf("%s", argc > 1 ? argv[1] : "");
  PRINT_COST(2000000, mutate_FM_Active(next_message(i)));
  PRINT_COST(2000000, mutate_FM_Other(next_message(i)));
  PRINT_COST(4000, like_classic());
  puts("");
}
