#!/bin/bash
for need in arm-none-eabi-gcc:gcc-arm-none-eabi qemu-system-arm:qemu-system-arm; do
  if ! command -v "${need%:*}" >/dev/null; then
    echo "${need%:*} is missing. Install the package ${need#*:}."
    exit 1
  fi
done
mkdir -p build
arm-none-eabi-gcc -mcpu=cortex-m4 -mthumb -Os -g -fno-delete-null-pointer-checks -Wall -Wextra -ffreestanding -nostdlib -T board.ld \
  -DMUTATIONOPT="$1" board.c heater.c scenarios.c -o build/firmware.elf
