@ ChaCha20 over a text of any length (RFC 8439, sections 2.1 to 2.4).
@
@ No rotation takes an instruction of its own. A register holds its word as it was before its last rotation,
@ which the next instruction that reads it then makes.
@
@   r0 to r3          row a
@   r4 to r7          row b, yet to be rotated left by 7
@   r8, r9            half of row c, whose other half is in its place in the frame
@   r10 to r12, lr    row d, yet to be rotated left by 8
@
@ The frame has room for a block of keystream. Its first word counts the double rounds meanwhile.

.set .Lcounter, 0
.set .Lkey, 4
.set .Lnonce, 8
.set .Linput, 12
.set .Llen, 20

@ Places in the frame.
.set .Lwords_8_and_9, 32
.set .Lwords_10_and_11, 40
.set .Ljob, 64

.macro quarter_round a, b, c, d
    add \a, \a, \b, ror #32 - 7
    eor \d, \a, \d, ror #32 - 8
    add \c, \c, \d, ror #32 - 16
    eor \b, \c, \b, ror #32 - 7
    add \a, \a, \b, ror #32 - 12
    eor \d, \a, \d, ror #32 - 16
    add \c, \c, \d, ror #32 - 8
    eor \b, \c, \b, ror #32 - 12
.endm

@ Loads words from `offset` bytes past `pointer`, which may have any alignment.
.macro load_words pointer, offset, registers:vararg
    .set .Lnext, \offset
    .irp register, \registers
        ldr \register, [\pointer, #.Lnext]
        .set .Lnext, .Lnext + 4
    .endr
.endm

@ Adds r0 to r3 to a row that is yet to be rotated left by `bits`.
.macro add_to_row bits, x0, x1, x2, x3
    add \x0, r0, \x0, ror #32 - \bits
    add \x1, r1, \x1, ror #32 - \bits
    add \x2, r2, \x2, ror #32 - \bits
    add \x3, r3, \x3, ror #32 - \bits
.endm

    push {r0, r4-r11, lr}
    sub sp, #64
    ldr r1, [r0, #.Llen]
    b .Lchacha20_any_left

    @ r0 points at the `Job`.
.Lchacha20_block:
    ldrd r1, r2, [r0, #.Lkey]
    ldr r10, [r0, #.Lcounter]
    load_words r2, 0, r11, r12, lr
    load_words r1, 0, r4, r5, r6, r7, r8, r9, r2, r3
    strd r2, r3, [sp, #.Lwords_10_and_11]
    .irp b, r4, r5, r6, r7
        ror \b, \b, #7
    .endr
    .irp d, r10, r11, r12, lr
        ror \d, \d, #8
    .endr
    movs r0, #10
    str r0, [sp]
    adr r0, .Lchacha20_constants
    ldm r0, {r0-r3}

1:  quarter_round r0, r4, r8, r10
    quarter_round r1, r5, r9, r11
    str r8, [sp, #.Lwords_8_and_9]
    str r9, [sp, #.Lwords_8_and_9 + 4]
    load_words sp, .Lwords_10_and_11, r8, r9
    quarter_round r2, r6, r8, r12
    quarter_round r3, r7, r9, lr
    quarter_round r0, r5, r8, lr
    quarter_round r1, r6, r9, r10
    str r8, [sp, #.Lwords_10_and_11]
    str r9, [sp, #.Lwords_10_and_11 + 4]
    ldr r8, [sp]
    subs r8, #1                         @ Nothing else in the loop sets the flags.
    str r8, [sp]
    load_words sp, .Lwords_8_and_9, r8, r9
    quarter_round r2, r7, r8, r11
    quarter_round r3, r4, r9, r12
    bne 1b

    @ The initial state is added a row at a time, in the order a, d, b, c.
    strd r8, r9, [sp, #.Lwords_8_and_9]
    adr r8, .Lchacha20_constants
    .irp a, r0, r1, r2, r3
        ldr r9, [r8], #4
        add \a, r9
    .endr
    stm sp, {r0-r3}
    ldr r3, [sp, #.Ljob]
    ldr r0, [r3, #.Lcounter]
    adds r1, r0, #1
    str r1, [r3, #.Lcounter]
    ldrd r8, r3, [r3, #.Lkey]           @ The key and the nonce.
    load_words r3, 0, r1, r2, r3
    add_to_row 8, r10, r11, r12, lr
    mov r3, r8
    load_words r3, 0, r0, r1, r2, r3
    add_to_row 7, r4, r5, r6, r7
    add r9, sp, #16
    stm r9!, {r4-r7}
    mov r3, r8
    load_words r3, 16, r0, r1, r2, r3
    ldm r9, {r4-r7}
    add r4, r0
    add r5, r1
    add r6, r2
    add r7, r3
    stm r9, {r4-r7, r10-r12, lr}

    @ r2 is the input, r3 the output, and r12 the keystream. lr counts this block's bytes.
    ldr r0, [sp, #.Ljob]
    ldrd r2, r3, [r0, #.Linput]
    ldr lr, [r0, #.Llen]
    subs r1, lr, #64
    ite hs
    movhs lr, #64
    movlo r1, #0
    mov r12, sp
    b 3f
2:  ldm r12!, {r8-r11}
    load_words r2, 0, r4, r5, r6, r7
    adds r2, #16
    eor r4, r8
    eor r5, r9
    eor r6, r10
    eor r7, r11
    str r4, [r3]
    str r5, [r3, #4]
    str r6, [r3, #8]
    str r7, [r3, #12]
    adds r3, #16
3:  subs lr, #16
    bhs 2b
    adds lr, #16
    beq 5f
4:  ldrb r4, [r2], #1
    ldrb r5, [r12], #1
    eors r4, r5
    strb r4, [r3], #1
    subs lr, #1
    bne 4b
5:  strd r2, r3, [r0, #.Linput]
    str r1, [r0, #.Llen]

.Lchacha20_any_left:
    cmp r1, #0
    bne .Lchacha20_block
    add sp, #64 + 4
    pop {r4-r11, pc}

    .balign 4
.Lchacha20_constants:
    .ascii "expand 32-byte k"

.irp name, quarter_round, load_words, add_to_row
    .purgem \name
.endr
