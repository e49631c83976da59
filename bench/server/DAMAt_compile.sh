#!/usr/bin/env bash
gcc -O1 -DMUTATIONOPT="$1" store.c -o store
