/* A library that keeps its messages in structs, as libcanard does. */
#include <stddef.h>
#include <stdint.h>

struct payload {
  size_t size;
  const void *data;
};
typedef struct {
  uint32_t id;
  struct payload payload;
} frame_t;
struct can_frame {
  uint16_t id;
  uint8_t length;
  uint8_t data[8];
};
struct transfer {
  double time;
  size_t size;
  uint8_t *data;
};
typedef uint64_t micros_t;

int by_value(micros_t deadline, struct payload payload, micros_t now);
int by_const_pointer(const frame_t *frame);
int consuming(struct payload *rest);
int in_an_array(const struct can_frame *frame);
int supplying(struct transfer *out);
int filling(struct can_frame *out);
