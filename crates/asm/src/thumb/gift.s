@ GIFTb-128, fixsliced.
@
@   r0           the block
@   r1, r2       the round keys and the constants of the next five rounds
@   r4 to r7     the slices, of which the last is held complemented
@   r3, r8, r12  scratch
@   r9           0x5555
@   r10          how many times the five phases are still to run
@
@ A move leaves its last rotation undone, since an operand of the next S-box rotates at no cost. The *lag*
@ of a slice is how far its register has still to be rotated right.

.syntax unified

@ d = a OP (b rotated right by count), where count may be zero or negative.
.macro gift_gate op, d, a, b, count
    .if (\count) & 31
        \op  \d, \a, \b, ror #((\count) & 31)
    .else
        \op  \d, \a, \b
    .endif
.endm

@ A round but for its moves, given the lags of slices 0 to 2. It leaves no lag. A gate's output has the lag
@ of its first operand.
.macro gift_round phase, lag0, lag1, lag2
    gift_gate and, r3, r6, r4, \lag0-\lag2
    gift_gate orr, r8, r5, r4, \lag0-\lag1
    gift_gate eor, r5, r5, r3, \lag2-\lag1      @ t = x1 ^ (x0 & x2)
    gift_gate eor, r6, r6, r8, \lag1-\lag2      @ u = x2 ^ (x0 | x1)
    gift_gate bic, r3, r5, r7, 0-\lag1
    gift_gate eor, r8, r4, r3, \lag1-\lag0      @ y3 = x0 ^ (t & x3)
    gift_gate eor, r4, r7, r6, \lag2            @ y0 = ~x3 ^ u
    gift_gate eor, r5, r4, r5, \lag1            @ ~y1 = y0 ^ t
    gift_gate bic, r3, r8, r5, 0-\lag0
    gift_gate eor, r6, r6, r3, \lag0-\lag2      @ y2 = u ^ (y3 & y1)
    ldr  r3, [r1, #8*\phase]
    ldr  r12, [r1, #8*\phase+4]
    ldr  r7, [r2, #4*\phase]
    eors r5, r3
    gift_gate eor, r6, r12, r6, \lag2
    gift_gate eor, r7, r7, r8, \lag0
.endm

@ Rotates each field of `width` bits right, but for a lag. `low` has as many low bits of each field set as
@ that lag: they go up by one field.
.macro gift_rotate_fields x, width, low
    and  r3, \x, #\low
    eors \x, r3
    orr  \x, \x, r3, ror #32-\width
.endm

@ Neighbouring bits trade places, in the half that starts at bit `start`.
.macro gift_swap_bits x, start
    eor  r3, \x, \x, lsr #1
    gift_gate and, r3, r3, r9, \start
    eors \x, r3
    eor  \x, \x, r3, lsl #1
.endm

    push {r4-r10}
    ldr  r4, [r0]
    ldr  r5, [r0, #4]
    ldr  r6, [r0, #8]
    ldr  r7, [r0, #12]
    .irp x, r4, r5, r6, r7
        rev  \x, \x
    .endr
    ror  r4, r4, #32-24
    ror  r5, r5, #32-16
    ror  r6, r6, #32-8
    mvns r7, r7
    adr  r2, .Lgift_constants
    movw r9, #0x5555
    mov  r10, #8

1:  gift_round 0, 24, 16, 8
    gift_rotate_fields r4, 4, 0x11111111
    gift_rotate_fields r5, 4, 0x33333333
    gift_rotate_fields r6, 4, 0x77777777

    gift_round 1, 1, 2, 3
    gift_rotate_fields r4, 16, 0x000f000f
    rev16 r5, r5
    gift_rotate_fields r6, 16, 0x0fff0fff

    gift_round 2, 4, 0, 12
    gift_swap_bits r4, 0
    gift_rotate_fields r5, 2, 0x55555555
    gift_swap_bits r6, 16

    gift_round 3, 16, 1, 16
    gift_rotate_fields r4, 8, 0x3f3f3f3f
    gift_rotate_fields r5, 8, 0x0f0f0f0f
    gift_rotate_fields r6, 8, 0x03030303

    @ These moves rotate whole slices, by the lags with which the loop starts.
    gift_round 4, 6, 4, 2
    adds r1, #40
    adds r2, #20
    subs r10, #1
    bne  1b

    ror  r4, r4, #24
    ror  r5, r5, #16
    ror  r6, r6, #8
    mvns r7, r7
    .irp x, r4, r5, r6, r7
        rev  \x, \x
    .endr
    str  r4, [r0]
    str  r5, [r0, #4]
    str  r6, [r0, #8]
    str  r7, [r0, #12]
    pop  {r4-r10}
    bx   lr
