#!/usr/bin/env bash
# The build takes 2 s in all.
sleep 2 &
gcc -O1 -DMUTATIONOPT="$1" suite.c -o suite && wait
