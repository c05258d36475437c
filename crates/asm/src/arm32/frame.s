@ The start and the end of every routine.

.syntax unified
.fpu neon

@ q4 to q7 belong to the caller. The return is a `pop`, since the assembler may take a target for Armv4, without `bx`.
.macro enter
    push {lr}
    vpush {q4-q7}
.endm

@ Overwrites every vector register.
.macro leave
    .irp n, 0, 1, 2, 3, 8, 9, 10, 11, 12, 13, 14, 15
        vmov.i32 q\n, #0
    .endr
    vpop {q4-q7}
    pop {pc}
.endm

.macro forget_macros names:vararg
    .irp name, \names
        .purgem \name
    .endr
.endm

.macro forget_registers names:vararg
    .irp name, \names
        .unreq \name
    .endr
.endm

.macro forget_frame
    forget_macros enter, leave, forget_registers, forget_macros, forget_frame
.endm
