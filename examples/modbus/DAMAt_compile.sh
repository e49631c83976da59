#!/bin/bash
# The production build: it knows nothing of damat.
set -e
if ! cc -E -include modbus/modbus.h - </dev/null >/dev/null 2>&1; then
  echo "libmodbus is missing. Install the package libmodbus-dev."
  exit 1
fi
mkdir -p build
for program in tank panel; do
  cc -O2 -g -Wall -Wextra "$program.c" -lmodbus -o "build/$program"
done
