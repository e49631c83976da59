/* Writes two bytes into a file and reads them back, at an offset. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
  unsigned char frame[8] = {1, 2};
  int file = open("wire", O_RDWR | O_CREAT, 0600);
  (void)argv;
  /* The compiler does not know this length, so _FORTIFY_SOURCE has it checked. */
  if (pwrite(file, frame, 2, 100) != 2 || pread(file, frame, (size_t)argc + 1, 100) != 2) return 1;
  printf("%02X%02X", frame[0], frame[1]);
  return 0;
}
