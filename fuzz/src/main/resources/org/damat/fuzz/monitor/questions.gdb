set width 0
printf "damat: attached at %#x\n", $pc
backtrace 24
# Only a Cortex-M has this register. Its low bits are the exception that is being handled.
# Servers spell it differently: OpenOCD 0.12 has xPSR.
set $damat_status = $xpsr
if $_isvoid($damat_status)
  set $damat_status = $xPSR
end
if $_isvoid($damat_status)
  set $damat_status = $XPSR
end
if !$_isvoid($damat_status)
  printf "damat: exception %u\n", $damat_status & 0x1ff
  printf "CFSR 0x%08x  HFSR 0x%08x  MMFAR 0x%08x  BFAR 0x%08x\n", *(unsigned *)0xE000ED28, *(unsigned *)0xE000ED2C, *(unsigned *)0xE000ED34, *(unsigned *)0xE000ED38
  # A call through a wild pointer leaves only the link register to go by.
  frame apply 24 -s info line *(($lr & ~1) - 1)
end
