/* With LIBRARY, the functions of payloads.h. Without, a program that passes three frames through one of them.
 */
#include "payloads.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int print(const void *data, size_t size) {
  for (size_t at = 0; at < size; at++) printf("%02X", ((const uint8_t *)data)[at]);
  printf(" ");
  return (int)size;
}

#ifdef LIBRARY
static uint8_t next;

int by_value(micros_t deadline, struct payload payload, micros_t now) {
  return deadline == 7 && now == 9 ? print(payload.data, payload.size) : -1;
}

int by_const_pointer(const frame_t *frame) {
  return frame && frame->id == 5 ? print(frame->payload.data, frame->payload.size) : -1;
}

int consuming(struct payload *rest) {
  int size = print(rest->data, rest->size);
  rest->data = (const char *)rest->data + size;
  return size;
}

int in_an_array(const struct can_frame *frame) {
  return frame->id == 5 ? print(frame->data, frame->length) : -1;
}

int supplying(struct transfer *out) {
  out->size = 2;
  out->data = memset(malloc(2), ++next, 2);
  return 0;
}

int filling(struct can_frame *out) {
  out->length = 2;
  memset(out->data, ++next, 2);
  return 0;
}
#else
static int passes(const char *way, const uint8_t *bytes) {
  frame_t frame = {5, {2, bytes}};
  struct can_frame can = {5, 2, {bytes[0], bytes[1]}};
  struct transfer transfer = {0, 0, NULL};
  if (!strcmp(way, "by_value")) return by_value(7, frame.payload, 9) == 2;
  if (!strcmp(way, "by_const_pointer")) return by_const_pointer(&frame) == 2 && by_const_pointer(NULL) < 0;
  if (!strcmp(way, "in_an_array"))
    return in_an_array(&can) == 2 && can.length == 2 && can.data[1] == bytes[1];
  if (!strcmp(way, "supplying")) return !supplying(&transfer) && print(transfer.data, transfer.size);
  if (!strcmp(way, "filling")) return !filling(&can) && print(can.data, can.length);
  return consuming(&frame.payload) == 2 && frame.payload.size == 2 &&
         (uintptr_t)frame.payload.data - (uintptr_t)bytes <= 2;
}

int main(int argc, char **argv) {
  static const uint8_t frames[3][2] = {{1, 1}, {2, 2}, {3, 3}};
  return argc < 2 || !passes(argv[1], frames[0]) || !passes(argv[1], frames[1]) ||
         !passes(argv[1], frames[2]);
}
#endif
