#!/bin/bash
# shellcheck disable=SC2034 # damat reads these variables
target=java
