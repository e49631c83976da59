#!/bin/bash
gcc -O2 -DMUTATIONOPT="$1" cost.c -o cost
