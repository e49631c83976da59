#!/bin/bash
# shellcheck disable=SC2034 # damat reads these variables
header_dir=.
layouts=layouts.csv
