/* The tank's operator panel: "panel status" or "panel set LEVEL". */
#include <errno.h>
#include <modbus/modbus.h>
#include <stdio.h>
#include <stdlib.h>

enum { PORT = 1502, SETPOINT = 2, REGISTERS };

static int show_status(modbus_t *link) {
  uint16_t values[REGISTERS];
  if (modbus_read_registers(link, 0, REGISTERS, values) < 0) return -1;
  return printf("level %u temperature %u setpoint %u\n", values[0], values[1], values[2]);
}

int main(int argc, char **argv) {
  modbus_t *link = modbus_new_tcp("127.0.0.1", PORT);
  int result = modbus_connect(link);
  if (result >= 0) {
    result = argc == 3 ? modbus_write_register(link, SETPOINT, (uint16_t)atoi(argv[2])) : show_status(link);
  }
  if (result < 0) fprintf(stderr, "panel: %s\n", modbus_strerror(errno));
  return result < 0;
}
