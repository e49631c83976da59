#!/bin/bash
# shellcheck disable=SC2034 # damat reads these variables
buffer_type=uint8_t
header_dir=.
runs=150
