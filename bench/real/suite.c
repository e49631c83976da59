/* Shaped like DAMAt's libcsp tutorial. A test computes for 0.28 s and waits for 3 s. Every test checks the
   items 0 to 4, one test each of the items 5 to 9, and none item 10. With FLAKY set, a test also fails by
   itself one time in fifty. */
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

#include "FAQAS_dataDrivenMutator.h"

enum { ITEMS = 11, CHECKED_BY_ALL = 5 };

int main(int argc, char **argv) {
  int test = argc > 1 ? atoi(argv[1] + 1) : 0, message[ITEMS] = {0}, failed;
  unsigned luck = 1;
  while (clock() < CLOCKS_PER_SEC * 28 / 100) {
  }
  mutate_FM_M(message);
  sleep(3);
  failed = message[CHECKED_BY_ALL + test * 3 % 5];
  for (int item = 0; item < CHECKED_BY_ALL; item++) failed |= message[item];
  if (getenv("FLAKY") && getrandom(&luck, sizeof luck, 0) < 0) return 2;
  return failed || luck % 50 == 0;
}
