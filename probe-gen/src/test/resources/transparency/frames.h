/* Random frames of layouts.csv, and what each mutant of fault_model.csv makes of a whole frame. It uses none
   of damat's code. */
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEVEL, EVERY_BYTE, LAST_BYTE, GROW, SHRINK, DROP, DUPLICATE, TRUNCATE, EXTEND, NO_MUTANT };
enum { HEADER_LENGTH = 4, CRC_LENGTH = 2, MAX_BODY_LENGTH = 200, MAX_FRAME_LENGTH = 256 };

static int mutant = NO_MUTANT;
static long sequence_number;

#define CHECK(condition)                                                                                   \
  do {                                                                                                     \
    if (!(condition)) {                                                                                    \
      fprintf(stderr, "sequence %ld: %s:%d: %s is false; errno %d\n", sequence_number, __FILE__, __LINE__, \
              #condition, errno);                                                                          \
      _Exit(1);                                                                                            \
    }                                                                                                      \
  } while (0)

static size_t min(size_t first, size_t second) {
  return first < second ? first : second;
}

static uint64_t mix(uint64_t bits) {
  bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
  bits = (bits ^ bits >> 32) * 0xD6E8FEB86659FD93u;
  return bits ^ bits >> 32;
}

/* A number from 0 to `bound` - 1. */
static size_t get_random(uint64_t *state, size_t bound) {
  return mix(*state += 0x9E3779B97F4A7C15u) % bound;
}

static int changes_size(void) {
  return mutant >= GROW && mutant <= EXTEND;
}

/* Appends the CRC to the header and body, and returns the frame's length. */
static size_t seal_frame(unsigned char *frame) {
  size_t length = HEADER_LENGTH + frame[1];
  unsigned crc = 0xFFFF;
  for (size_t index = 0; index < length; index++) {
    crc ^= frame[index];
    for (int bit = 0; bit < 8; bit++) crc = crc & 1 ? crc >> 1 ^ 0xA001 : crc >> 1;
  }
  frame[length] = (unsigned char)crc, frame[length + 1] = (unsigned char)(crc >> 8);
  return length + CRC_LENGTH;
}

/* One frame in eight is of a kind that no model describes. */
static size_t create_frame(uint64_t *random, unsigned char *frame) {
  frame[0] = (unsigned char)((get_random(random, 8) ? 0x10 : 0x20) | get_random(random, 2));
  frame[1] = (unsigned char)get_random(random, get_random(random, 4) ? 8 : MAX_BODY_LENGTH);
  for (int index = 2; index < HEADER_LENGTH + frame[1]; index++)
    frame[index] = (unsigned char)get_random(random, 256);
  return seal_frame(frame);
}

/* Mutates the frame in place. Returns how many copies are delivered. */
static int mutate_frame(unsigned char *frame, size_t *length) {
  unsigned char *body = frame + HEADER_LENGTH;
  int is_flagged = frame[0] & 1, body_length = frame[1];
  if (frame[0] >> 4 != 1) return 1;
  if (mutant == LEVEL) frame[3]++;
  for (int index = 0; mutant == EVERY_BYTE && index < body_length; index++) body[index]++;
  if (mutant == LAST_BYTE && is_flagged && body_length) body[body_length - 1]++;
  if (mutant == GROW) memset(body + body_length, body_length ? body[body_length - 1] : 0, 2), frame[1] += 2;
  if (mutant == SHRINK && is_flagged && body_length) frame[1]--;
  *length = seal_frame(frame);
  if (mutant == TRUNCATE && is_flagged) --*length;
  if (mutant == EXTEND && is_flagged) memset(frame + *length, 0, 2), *length += 2;
  return !is_flagged ? 1 : mutant == DROP ? 0 : mutant == DUPLICATE ? 2 : 1;
}

/* Some frames, and the result of mutating each as a whole. */
typedef struct {
  unsigned char *input, *output;
  size_t *input_ends, *output_ends; /* of frame N at index N + 1 */
  size_t *datagram_ends;            /* likewise, of each frame of the output */
  size_t frame_count, datagram_count;
} traffic;

/* `allocate` returns zeroed memory. */
static traffic create_traffic(uint64_t *random, size_t frame_count, void *(*allocate)(size_t)) {
  traffic result = {allocate(frame_count * MAX_FRAME_LENGTH),
                    allocate(2 * frame_count * MAX_FRAME_LENGTH),
                    allocate((frame_count + 1) * sizeof(size_t)),
                    allocate((frame_count + 1) * sizeof(size_t)),
                    allocate((2 * frame_count + 1) * sizeof(size_t)),
                    frame_count,
                    0};
  for (size_t index = 0; index < frame_count; index++) {
    unsigned char frame[MAX_FRAME_LENGTH];
    size_t length = create_frame(random, frame), end = result.output_ends[index];
    memcpy(result.input + result.input_ends[index], frame, length);
    result.input_ends[index + 1] = result.input_ends[index] + length;
    for (int copies = mutate_frame(frame, &length); copies--;) {
      memcpy(result.output + end, frame, length);
      result.datagram_ends[++result.datagram_count] = end += length;
    }
    result.output_ends[index + 1] = end;
  }
  return result;
}

static size_t get_input_length(const traffic *frames) {
  return frames->input_ends[frames->frame_count];
}

static size_t get_output_length(const traffic *frames) {
  return frames->output_ends[frames->frame_count];
}
