#!/bin/bash
set -e
mkdir -p build
cc -O2 -Wall -Wextra -DMUTATIONOPT="$1" battery.c -o build/battery
cc -O2 -Wall -Wextra dashboard.c -o build/dashboard
