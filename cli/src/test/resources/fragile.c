/* Goes wrong in the way that WAY names if the second byte of its message is not 2. */
#include <assert.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "FAQAS_dataDrivenMutator.h"

static int recurse(volatile int depth) {
  return recurse(depth + 1) + 1;
}

static void smash(volatile int length) {
  char room[8];
  memset(room, 'A', length);
}

static void *receive(void *unused) {
  const char *way = getenv("WAY");
  unsigned char message[] = {0xEE, 1, 2, 3};
  damat_delivery out = mutate_FM_M_n(message, sizeof message);
  if (!damat_deliver(&out)) return unused;
  const unsigned char *got = out.data;
  if (got[0] != 0xEE) abort(); /* the padding */
  if (!strcmp(way, "long") && out.length == 6 && !memcmp(got + 1, "hello", 5)) abort();
  if (out.length < 3 || got[2] == 2) return unused;
  assert(strcmp(way, "assert"));
  if (!strcmp(way, "stack")) recurse(0);
  if (!strcmp(way, "smash")) smash(200);
  if (!strcmp(way, "heap")) (void)((volatile char *)malloc(4))[4];
  if (!strcmp(way, "die")) fclose(fopen("dead", "w"));
  return unused;
}

int main(void) {
  pthread_t thread;
  return pthread_create(&thread, NULL, receive, NULL) || pthread_join(thread, NULL);
}
