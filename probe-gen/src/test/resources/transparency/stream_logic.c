/* Drives the stream logic alone, with no descriptor and with memory that AddressSanitizer watches. A sender
   offers random parts, sometimes changes its mind about the frames that follow, and gets random short writes.

   Usage: stream_logic MUTANT SEQUENCE_COUNT. rows.c is the start of the generated wrappers, up to their rows.
 */
#include "rows.c"

#include "reporting.h"

#include "activation.h"

static void *damat_allocate_block(size_t *size) {
  return malloc(*size);
}

static void damat_free_block(void *block, size_t size) {
  (void)size, free(block);
}

// clang-format off
#include "stream/buffer.h"
#include "stream/message.h"
#include "stream/framing.h"
#include "stream/prediction.h"
#include "stream/stream.h"
#include "stream/feeding.h"
#include "frames.h"
// clang-format on

static char memory[1 << 16];
static size_t used_size;

static void *allocate(size_t size) {
  used_size += size;
  return memset(memory + used_size - size, 0, size);
}

/* Offers `length` bytes, of which the receiver takes `max_output_length`. Returns the input that is consumed.
 */
static size_t offer_bytes(damat_stream *stream, const unsigned char *bytes, size_t length,
                          size_t max_output_length, damat_buffer *received) {
  damat_channel channel;
  damat_init_channel(&channel);
  damat_add_row(&channel.framing_rows, 0), damat_add_row(&channel.probing_rows, 0);
  damat_limit_look_ahead(stream, length);
  damat_verify_input(stream, bytes, length);
  if (length > stream->input.size)
    damat_feed_bytes(stream, &channel, bytes + stream->input.size, length - stream->input.size);
  damat_release_bytes(stream, &channel, damat_get_missing_length(stream, length), 0);
  size_t output_length = min(damat_get_output_length(stream, length), max_output_length);
  damat_append_bytes(received, damat_get_bytes(&stream->output), output_length);
  return damat_consume_output(stream, output_length, length, 1);
}

static void run_sequence(damat_stream *stream, damat_buffer *received) {
  uint64_t random = mix((uint64_t)sequence_number);
  used_size = 0;
  traffic frames = create_traffic(&random, 1 + get_random(&random, 8), allocate),
          others = create_traffic(&random, 3, allocate);
  for (size_t offset = 0; offset < get_input_length(&frames);) {
    size_t length =
        min(1 + get_random(&random, get_random(&random, 2) ? 5 : 400), get_input_length(&frames) - offset);
    /* Frames that the kernel rejects, and that are then given up, leave no trace. A dropped one would be
     * taken. */
    if (damat_is_stream_idle(stream) && mutant != DROP && !get_random(&random, 3))
      CHECK(!offer_bytes(stream, others.input, get_input_length(&others), 0, received));
    offset += offer_bytes(stream, frames.input + offset, length,
                          get_random(&random, 2) ? SIZE_MAX : get_random(&random, 9), received);
  }
  CHECK(damat_is_stream_idle(stream) && received->size == get_output_length(&frames));
  CHECK(damat_starts_with(frames.output, received->size, received));
}

int main(int argc, char **argv) {
  static damat_stream stream;
  static damat_buffer received;
  CHECK(argc == 3);
  mutant = atoi(argv[1]);
  for (sequence_number = 0; sequence_number < atol(argv[2]); sequence_number++) {
    run_sequence(&stream, &received);
    damat_clear_buffer(&received);
  }
  printf("%ld sequences", sequence_number);
  return 0;
}
