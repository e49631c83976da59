/* Reads the frames that battery.c sends, and shows what they say. */
#include <stdint.h>
#include <stdio.h>

static void show_status(const uint8_t *data) {
  static const char *const modes[] = {"STANDBY", "ARMED", "CHARGING", "unknown"};
  static int expected_count;
  if (data[1] >> 4 != expected_count) printf("warning: a frame was lost or repeated\n");
  expected_count = ((data[1] >> 4) + 1) % 16;
  printf("voltage %.1f V\n", data[0] * 0.1);
  printf("mode %s\n", modes[data[1] & 3]);
  printf("current %.2f A\n", (int16_t)(data[2] << 8 | data[3]) * 0.01);
}

static void show_cells(const uint8_t *data) {
  if (data[0] == 0) printf("temperature %d degC\n", data[1] - 40);
  if (data[0] == 1) printf("charge %.0f %%\n", data[1] * 0.5);
}

int main(void) {
  char line[64];
  while (fgets(line, sizeof line, stdin)) {
    unsigned identifier;
    uint8_t data[4];
    int fields = sscanf(line, "%X#%2hhX%2hhX%2hhX%2hhX", &identifier, &data[0], &data[1], &data[2], &data[3]);
    if (fields == 5 && identifier == 0x100) show_status(data);
    if (fields == 3 && identifier == 0x98FEEE01) show_cells(data);
  }
  return 0;
}
