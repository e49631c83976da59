/* A Modbus TCP server for a tank. Its holding registers are the level, the temperature and the setpoint. */
#include <modbus/modbus.h>
#include <stdio.h>
#include <unistd.h>

enum { PORT = 1502, LEVEL = 0, TEMPERATURE, SETPOINT, REGISTERS, BRIM = 1000 };

static int overflows(const uint8_t *pdu) {
  return pdu[0] == MODBUS_FC_WRITE_SINGLE_REGISTER && MODBUS_GET_INT16_FROM_INT8(pdu, 3) > BRIM;
}

static void serve(modbus_t *link, modbus_mapping_t *tank) {
  uint8_t request[MODBUS_TCP_MAX_ADU_LENGTH];
  for (int length; (length = modbus_receive(link, request)) > 0;) {
    if (overflows(request + modbus_get_header_length(link))) {
      modbus_reply_exception(link, request, MODBUS_EXCEPTION_ILLEGAL_DATA_VALUE);
    } else {
      modbus_reply(link, request, length, tank);
    }
  }
}

int main(void) {
  modbus_t *link = modbus_new_tcp("127.0.0.1", PORT);
  modbus_mapping_t *tank = modbus_mapping_new(0, 0, REGISTERS, 0);
  int listener = modbus_tcp_listen(link, 1);
  if (listener < 0) {
    perror("tank");
    return 1;
  }
  tank->tab_registers[LEVEL] = 640;
  tank->tab_registers[TEMPERATURE] = 21;
  tank->tab_registers[SETPOINT] = 600;
  puts("listening");
  fflush(stdout);
  while (modbus_tcp_accept(link, &listener) >= 0) {
    serve(link, tank);
    modbus_close(link);
  }
  return 1;
}
