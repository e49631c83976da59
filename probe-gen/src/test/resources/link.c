/* A library that knows nothing of damat. */
#include <errno.h>
#include <stdbool.h>
#include <stdio.h>

int link_send(const char *name, const unsigned char *frame, unsigned short length, double volts) {
  for (int at = 0; at < length; at++) printf("%02X", frame[at]);
  printf("%s", volts == 3.3 ? name : "?");
  return length;
}

int link_take(void *link, unsigned char *frame, int *length) {
  static unsigned char next;
  (void)link;
  if (*length < 2) return -1;
  frame[0] = frame[1] = ++next;
  *length = 2;
  return 0;
}

/* Takes one byte at every other call, as a busy link may. */
int link_put(int link, const unsigned char *frame, int length) {
  static int calls;
  (void)link;
  if (calls++ % 2 == 0) return errno = EAGAIN, -1;
  if (length) printf("%02X", frame[0]);
  return length > 0;
}

/* Has a frame at every other call. */
bool link_poll(unsigned char *frame, int length) {
  static int calls;
  if (calls++ % 2 == 0) return false;
  frame[0] = frame[length - 1] = (unsigned char)(calls / 2);
  return true;
}
