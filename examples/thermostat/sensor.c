#include "thermostat.h"

void sensor_send(struct controller *to, unsigned temperature, unsigned battery) {
  unsigned char reading[READING_SIZE] = {temperature >> 8, temperature & 0xFF, battery};
  controller_receive(to, reading);
}
