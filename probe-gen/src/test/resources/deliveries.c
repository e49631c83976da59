/* Passes each line of the file "messages" through the probe M, and prints a line with what is delivered. A
   line is an identifier and a message in hex, which gets a heap block of its exact size. With an argument, it
   does so once for each mutant, in a process of its own. With "null", it does so for each null mutant. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "FAQAS_dataDrivenMutator.h"

#if DAMAT_BARE_METAL
void damat_write(const char *text, size_t length) {
  (void)text, (void)length;
}

void damat_wait(uint32_t milliseconds) {
  (void)milliseconds;
}
#endif

static void pass(long identifier, const char *hex) {
  size_t length = strlen(hex) / 2;
  unsigned char *message = (unsigned char *)malloc(length);
  for (size_t at = 0; at < length; at++) {
    const char digits[] = {hex[2 * at], hex[2 * at + 1], 0};
    message[at] = (unsigned char)strtol(digits, NULL, 16);
  }
#ifdef mutate_FM_M_id
  damat_delivery out =
      identifier < 0 ? mutate_FM_M_n(message, length) : mutate_FM_M_id((uint32_t)identifier, message, length);
#else
  damat_delivery out = ((void)identifier, mutate_FM_M_n(message, length));
#endif
  while (damat_deliver(&out)) {
    putchar('<');
    for (size_t at = 0; at < out.length; at++) {
      putchar("0123456789abcdef"[((unsigned char *)out.data)[at] / 16]);
      putchar("0123456789abcdef"[((unsigned char *)out.data)[at] % 16]);
    }
  }
  putchar('\n');
  free(message);
}

static int pass_all(void) {
  static char hex[1 << 14];
  FILE *in = fopen("messages", "r");
  for (long identifier; fscanf(in, "%ld %16000s", &identifier, hex) == 2;) pass(identifier, hex + 1);
  return fclose(in) || fflush(stdout);
}

int main(int argc, char **argv) {
  if (argc == 1) return pass_all();
  unsetenv("DAMAT_RECORD");
  int first = strcmp(argv[1], "null") ? 0 : DAMAT_MUTANT_COUNT;
  for (int mutant = first, status; mutant < first + DAMAT_MUTANT_COUNT; mutant++) {
    char id[16];
    sprintf(id, "%d", mutant);
    setenv("DAMAT_MUTANT", id, 1);
    damat_select(mutant);
    if (!fork()) _exit(pass_all());
    if (wait(&status) < 0 || status) return 1;
  }
  return 0;
}
