#include "thermostat.h"

enum { WANTED_TEMPERATURE = 200, LOW_BATTERY = 15 };

void controller_receive(struct controller *controller, const unsigned char *reading) {
  int temperature = reading[0] << 8 | reading[1];
  controller->heater_on = temperature < WANTED_TEMPERATURE;
  controller->battery_warning = reading[2] < LOW_BATTERY;
}
