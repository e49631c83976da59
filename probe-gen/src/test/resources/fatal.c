/* Makes a good call of a probe, and then dies in the way that its argument names. */
#define _DEFAULT_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "FAQAS_dataDrivenMutator.h"

struct message {
  uint8_t level;
};

#if DAMAT_BARE_METAL
#include <signal.h>

void damat_write(const char *text, size_t length) {
  if (write(1, text, length) < 0) abort();
}

static void fault(int number) {
  damat_report_fault();
  _exit(number);
}
#endif

int main(int argc, char **argv) {
  uint8_t *page = mmap(NULL, 2 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  const char *how = argv[argc - 1];
#if DAMAT_BARE_METAL
  signal(SIGSEGV, fault);
  damat_select(atol(getenv("DAMAT_MUTANT")));
#endif
  if (!strcmp(how, "first")) mutate_FM_S((struct message *)(uintptr_t)argc);
  mutate_FM_M(page);
  mutate_FM_S((struct message *)page);
  if (!strcmp(how, "child") && fork()) {
    wait(NULL);
    mutate_FM_M(page);
    return 1;
  }
  if (strcmp(how, "same-page")) page += 4096;
  mprotect(page, 4096, strcmp(how, "unreadable") ? PROT_READ : PROT_NONE);
  if (!strcmp(how, "own")) *(volatile uint8_t *)page = 0;
  mutate_FM_M(page);
  mutate_FM_S((struct message *)page);
  return 0;
}
