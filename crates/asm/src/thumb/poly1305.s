@ Poly1305 over whole blocks. `leaves/poly1305.rs` has the formula and its names.
@
@ The Cortex-M3's long multiplications finish early on small operands, so every product here fits in 32
@ bits. It is half of a word of h, times the low 14 bits of a word of the table or times the rest.
@
@ Between blocks, r0 points at h's place, r1 at the table, r2 at the next block and r3 at the blocks' end,
@ and h is in r4 to r8. While the product is summed, a column of 32 bits at a time:
@
@   r1          the table, from the column's first word on
@   r2, r3      the column, low word first
@   r4 to r7    the low halves of h's words
@   r8 to r11   their high halves
@   r12, lr     a sum of products with the low halves, and one with the high halves
@   r0          part of a word of the table

@ Multiplies both halves of word i of h by the bits of the table's word that start at `shift`.
.macro products i, low, high, shift, first=0
    ldr r0, [r1, #4 * (3 - \i)]
    .if \shift == 0
        ubfx r0, r0, #0, #14
    .else
        lsrs r0, #\shift
    .endif
    .if \first
        mul r12, \low, r0
        mul lr, \high, r0
    .else
        mla r12, \low, r0, r12
        mla lr, \high, r0, lr
    .endif
.endm

@ Adds both sums to the column.
.macro add_sums shift
    .if \shift == 0
        movs r3, #0
        adds r2, r12
        adcs r3, r3
    .else
        adds r2, r2, r12, lsl #\shift
        adc r3, r3, r12, lsr #32 - \shift
    .endif
    adds r2, r2, lr, lsl #16 + \shift
    adc r3, r3, lr, lsr #16 - \shift
.endm

    push {r4-r11, lr}
    ldm r0, {r4-r8}
    b 3f

    @ h += block + 2^128. The block may have any alignment.
1:  .irp word, r9, r10, r11, r12
        ldr \word, [r2], #4
    .endr
    adds r4, r9
    adcs r5, r10
    adcs r6, r11
    adcs r7, r12
    adc lr, r8, #1
    push {r2, r3}
    add r12, r0, #16
    push {r0, r12, lr}                  @ The column's place, the end of those places, and the top.
    lsr r8, r4, #16
    lsr r9, r5, #16
    lsr r10, r6, #16
    lsr r11, r7, #16
    .irp word, r4, r5, r6, r7
        uxth \word, \word
    .endr
    movs r2, #0

    @ Four products with the low bits fit in a word, but only three with the rest.
2:  products 0, r4, r8, 0, first=1
    products 1, r5, r9, 0
    products 2, r6, r10, 0
    products 3, r7, r11, 0
    add_sums 0
    products 0, r4, r8, 14, first=1
    products 1, r5, r9, 14
    products 2, r6, r10, 14
    add_sums 14
    products 3, r7, r11, 14, first=1
    add_sums 14
    @ The next column starts as this one's high word, plus the top's product.
    ldm sp, {r0, r12, lr}
    stm r0!, {r2}
    str r0, [sp]
    ldr r2, [r1], #4
    mla r2, r2, lr, r3
    cmp r0, r12
    bne 2b

    @ The product's fifth word is 4x and two more bits. Modulo p, x 2^130 is 4x + x.
    subs r1, #16
    ldmdb r0!, {r4-r7}
    and r8, r2, #3
    bic r3, r2, #3
    add r2, r3, r2, lsr #2
    movs r3, #0
    adds r4, r2
    .irp word, r5, r6, r7, r8
        adcs \word, r3
    .endr
    add sp, #12
    pop {r2, r3}

3:  cmp r2, r3
    bne 1b
    stm r0, {r4-r8}
    pop {r4-r11, pc}

.purgem products
.purgem add_sums
