; The multiplications that LLVM calls on MSP430, for lack of a libgcc. They shift and add, in a time
; that depends on the data. Only the peers and the planted control may use them.
.section .text.mspabi,"ax"
.globl __mspabi_mpyi, __mspabi_mpyl, __mspabi_mpyll
__mspabi_mpyi:
    mov r13, r14
    clr r15
__mspabi_mpyl:
    push r10
    mov r12, r10
    mov r13, r11
    clr r12
    clr r13
.Lloop32:
    clrc
    rrc r15
    rrc r14
    jnc .Lskip32
    add r10, r12
    addc r11, r13
.Lskip32:
    rla r10
    rlc r11
    tst r14
    jnz .Lloop32
    tst r15
    jnz .Lloop32
    pop r10
    ret
__mspabi_mpyll:
.irp r, r4, r5, r6, r7, r8, r9, r10
    push \r
.endr
.irp r, r4, r5, r6, r7
    clr \r
.endr
.Lloop64:
    clrc
.irp r, r15, r14, r13, r12
    rrc \r
.endr
    jnc .Lskip64
    add r8, r4
    addc r9, r5
    addc r10, r6
    addc r11, r7
.Lskip64:
    rla r8
.irp r, r9, r10, r11
    rlc \r
.endr
.irp r, r12, r13, r14, r15
    tst \r
    jnz .Lloop64
.endr
    mov r4, r12
    mov r5, r13
    mov r6, r14
    mov r7, r15
.irp r, r10, r9, r8, r7, r6, r5, r4
    pop \r
.endr
    ret

; Shifts of 32 bits by a count that is not constant.
.macro shift name, first, second, third
.section .text.\name,"ax"
.globl \name
\name:
    tst r14
    jz 2f
1:  \first
    \second
    \third
    dec r14
    jnz 1b
2:  ret
.endm
shift __mspabi_slll, "clrc", "rlc r12", "rlc r13"
shift __mspabi_srll, "clrc", "rrc r13", "rrc r12"
