#!/bin/bash
mkdir -p build
gcc -g -Wall -Wextra -DMUTATIONOPT="$1" camera.c -o build/camera
