#ifndef THERMOSTAT_H
#define THERMOSTAT_H

#include <stdbool.h>

/* A reading: the temperature in tenths of a degree (two bytes, high byte first), then the battery in percent.
 */
enum { READING_SIZE = 3 };

struct controller {
  bool heater_on;
  bool battery_warning;
};

void sensor_send(struct controller *to, unsigned temperature, unsigned battery);
void controller_receive(struct controller *controller, const unsigned char *reading);

#endif
