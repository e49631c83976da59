#!/bin/bash
cc -DMUTATIONOPT="$1" program.c -o program
