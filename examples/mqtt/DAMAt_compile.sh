#!/bin/bash
# There is nothing to build: the programs are the installed ones.
if ! type mosquitto mosquitto_pub mosquitto_sub >/dev/null 2>&1; then
  echo "Mosquitto is missing. Install the packages mosquitto and mosquitto-clients."
  exit 1
fi
