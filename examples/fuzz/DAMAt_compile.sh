#!/bin/bash
mkdir -p build
gcc -g -Wall -Wextra -DMUTATIONOPT="$1" commands.c -o build/commands
