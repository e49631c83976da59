/* Prints what a Unity program prints. With OPTIONS, it lists and selects its cases as a generated runner
 * does. */
#include <stdio.h>
#include <string.h>

static const char *const names[] = {"test_crc_0", "test_crc_0_long_1", "test_size(1, 2)_0", "test_board_77"};
static const char *const results[] = {"PASS", "FAIL: Expected 10 Was 11", "PASS", "IGNORE"};

int main(int count, char **words) {
  const char *wanted = "";
  int failures = 0;
#ifdef OPTIONS
  if (count == 2) {
    if (strcmp(words[1], "-l") != 0) return puts("ERROR: Unknown Option");
    puts("test_link.");
    for (int at = 0; at < 4; at++) printf("  %s\n", names[at]);
    return 0;
  }
  if (count == 3) wanted = words[2];
#endif
  for (int at = 0; at < 4; at++) {
    if (strstr(names[at], wanted)) {
      printf("test_link.c:%d:%s:%s\n", at + 10, names[at], results[at]);
      failures += results[at][0] == 'F';
    }
  }
  printf("\n4 Tests %d Failures 1 Ignored \n", failures);
  return failures;
}
