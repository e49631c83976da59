/* The MPS2 board with the AN386 image: a Cortex-M4. */
MEMORY {
  flash (rx) : ORIGIN = 0x00000000, LENGTH = 256K
  ram (rw) : ORIGIN = 0x20000000, LENGTH = 64K
}

ENTRY(reset)

SECTIONS {
  .text : {
    LONG(ORIGIN(ram) + LENGTH(ram))
    KEEP(*(.vectors))
    *(.text* .rodata*)
  } > flash

  .bss : {
    bss_start = .;
    *(.bss* COMMON)
    bss_end = .;
  } > ram

  .data : { *(.data*) } > ram
  ASSERT(SIZEOF(.data) == 0, "reset does not copy initialised data")
}
