#!/bin/bash
# One image serves every test and mutant: it reads both from its command line. The record comes back on the UART.
exec qemu-system-arm -machine mps2-an386 -display none -monitor none -nic user,restrict=on -serial stdio \
  -kernel build/firmware.elf ${DAMAT_FAULTS:+-gdb tcp:127.0.0.1:1234} \
  -semihosting-config "enable=on,target=native,arg=$DAMAT_TEST,arg=$DAMAT_MUTANT,arg=${DAMAT_FAULTS:--}"
