/* The emulator loads .data in place and starts with zeroed RAM, so there is no start-up code. */
ENTRY(start)
SECTIONS {
  . = 0;
  .text : { KEEP(*(.vectors)) *(.text*) }
  .rodata : { *(.rodata*) }
  . = 0x20000000;
  .data : { *(.data*) }
  .bss : { *(.bss*) }
  /DISCARD/ : { *(.ARM.exidx*) }
}
