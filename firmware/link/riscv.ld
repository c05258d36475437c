/* The emulator loads everything into zeroed RAM, and starts at the first byte of that. */
ENTRY(start)
SECTIONS {
  . = 0x80000000;
  .text : { KEEP(*(.start)) *(.text*) }
  .rodata : { *(.rodata* .srodata*) }
  /* On a page of its own, since qemu translates code again after a store to its page. */
  . = ALIGN(4096);
  .data : { *(.data* .sdata*) }
  .bss : { *(.bss* .sbss*) }
  /DISCARD/ : { *(.eh_frame*) }
}
