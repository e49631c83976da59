#!/bin/bash
# shellcheck disable=SC2034 # damat reads these variables
buffer_type=uint8_t
header_dir=.

# For damat fuzz.
gdb=127.0.0.1:1234
gdb_program=build/firmware.elf
