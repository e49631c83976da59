#include <assert.h>
#include "thermostat.h"

int main(void) {
  struct controller controller;
  sensor_send(&controller, 150, 80);
  assert(controller.heater_on);
}
