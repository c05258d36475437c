/* The simulator has RAM at every address above the peripherals, and loads .data in place. */
SECTIONS {
  . = 0x200;
  .text : { *(.text*) }
  .rodata : { *(.rodata*) }
  .data : { *(.data*) }
  .bss : { *(.bss*) }
  ASSERT(. < 0xcc00, "the stack needs the top 13 KiB")
  .vectors 0xfffe : { KEEP(*(.vectors)) }
}
