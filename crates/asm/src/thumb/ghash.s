@ GHASH, by two levels of Karatsuba's method over products of 32 bits.
@
@ Those come from integer products of factors with holes. In such a product the lowest bit of each column
@ is the carry-less result, as long as the column's carries stay in the hole above it.

@ The frame starts with y. It and the key are each nine parts of 4 bytes, as ghash_spread makes them. Above
@ the frame lie four arguments, the caller's registers, the return address, and the last argument.
.set .Lghash_key, 36
.set .Lghash_frame, 72
.set .Lghash_y, .Lghash_frame
.set .Lghash_block, .Lghash_frame + 4
.set .Lghash_end, .Lghash_frame + 8
.set .Lghash_big_endian, .Lghash_frame + 12
.set .Lghash_key_address, .Lghash_frame + 52

.if {long_products}

    @ Pushes the product of r0 and r1. Each is split into four, with every fourth bit, for columns of up to
    @ eight terms. Their carries are cleared before the next eight are added.
    .macro ghash_product
        ghash_split r0, r4, r5, r6, r7
        ghash_split r1, r8, r9, r10, r11
        ghash_columns r0, r1, 0x11111111, r8, r11, r10, r9
        ghash_add_columns 0x22222222, r9, r8, r11, r10
        ghash_add_columns 0x44444444, r10, r9, r8, r11
        ghash_add_columns 0x88888888, r11, r10, r9, r8
        push {{r0, r1}}
    .endm

    .macro ghash_split word, part0, part1, part2, part3
        and \part0, \word, #0x11111111
        and \part1, \word, #0x22222222
        and \part2, \word, #0x44444444
        and \part3, \word, #0x88888888
    .endm

    @ The columns under `mask` of r4 * b0 + r5 * b1 + r6 * b2 + r7 * b3.
    .macro ghash_columns low, high, mask, b0, b1, b2, b3
        ghash_term umull, \low, \high, \mask, r4, \b0
        ghash_term umlal, \low, \high, \mask, r5, \b1
        ghash_term umlal, \low, \high, \mask, r6, \b2
        ghash_term umlal, \low, \high, \mask, r7, \b3
    .endm

    .macro ghash_term multiply, low, high, mask, a, b
        \multiply \low, \high, \a, \b
        and \low, \low, #\mask
        and \high, \high, #\mask
    .endm

    .macro ghash_add_columns mask, b:vararg
        ghash_columns r2, r3, \mask, \b
        orrs r0, r2
        orrs r1, r3
    .endm

.else

    @ Pushes the product of r0 and r1, by a third level of Karatsuba's method.
    .macro ghash_product
        ghash_half_product r2
        ghash_high_product r3
        eor r0, r0, r0, lsr #16
        eor r1, r1, r1, lsr #16
        ghash_half_product r0
        eors r0, r2
        eors r0, r3
        eor r2, r2, r0, lsl #16
        eor r3, r3, r0, lsr #16
        push {{r2, r3}}
    .endm

    @ The product of the low halves of r0 and r1. Each is split into three, with every third bit, for columns
    @ of up to six terms. r12 has every third bit set, from bit 0.
    .macro ghash_half_product product
        ghash_split_low r0, r4, r5, r6
        ghash_split_low r1, r7, r8, r9
        ghash_columns \product, r4, r7, r5, r9, 0, r6, r8, 0
        and \product, \product, r12
        ghash_columns r10, r4, r8, r5, r7, 0, r6, r9, 0
        and r10, r10, r12, lsl #1
        orr \product, \product, r10
        ghash_columns r10, r4, r9, r5, r8, 0, r6, r7, 0
        and r10, r10, r12, lsl #2
        orr \product, \product, r10
    .endm

    @ The same for the high halves. Here all three parts are moved down to bit 0, which costs nothing, and
    @ their products are moved back.
    .macro ghash_high_product product
        ghash_split_high r0, r4, r5, r6
        ghash_split_high r1, r7, r8, r9
        ghash_columns \product, r4, r7, r5, r9, 3, r6, r8, 3
        and \product, \product, r12
        ghash_columns r10, r4, r8, r5, r7, 0, r6, r9, 3
        and r10, r10, r12
        orr \product, \product, r10, lsl #1
        ghash_columns r10, r4, r9, r5, r8, 0, r6, r7, 0
        and r10, r10, r12
        orr \product, \product, r10, lsl #2
    .endm

    .macro ghash_split_low word, part0, part1, part2
        and \part0, \word, r12, lsr #15
        and \part1, \word, r12, lsr #17
        and \part2, \word, r12, lsr #16
    .endm

    .macro ghash_split_high word, part0, part1, part2
        and \part0, r12, \word, lsr #16
        and \part1, r12, \word, lsr #17
        and \part2, r12, \word, lsr #18
    .endm

    @ sum = a0 * b0 ^ a1 * b1 << shift1 ^ a2 * b2 << shift2
    .macro ghash_columns sum, a0, b0, a1, b1, shift1, a2, b2, shift2
        mul \sum, \a0, \b0
        mul r11, \a1, \b1
        eor \sum, \sum, r11, lsl #\shift1
        mul r11, \a2, \b2
        eor \sum, \sum, r11, lsl #\shift2
    .endm

.endif

@ Splits the factor in r1, r3, r5 and r7 into the parts at `place`. Each half, and then the sum of the
@ halves, gives its own halves and their sum.
.macro ghash_spread place
    eor r4, r1, r3
    eor r8, r5, r7
    eor r9, r1, r5
    eor r10, r3, r7
    eor r11, r4, r8
    stm \place, {{r1, r3-r5, r7-r11}}
.endm

@ Given the products of the sums, of the high halves and of the low halves, each as its own two halves,
@ makes the whole product in `low0`, `sum0`, `sum1` and `high1`.
.macro ghash_recombine sum0, sum1, high0, high1, low0, low1
    eors \low1, \high0
    eors \sum0, \low1
    eors \sum0, \low0
    eors \sum1, \low1
    eors \sum1, \high1
.endm

.macro ghash_pop_and_recombine products:vararg
    pop {{\products}}
    ghash_recombine \products
.endm

@ Clears the low word `word` with a multiple of the modulus, which changes the words 3 and 4 places above it.
.macro ghash_reduce word, third, fourth
    .irp shift, 1, 2, 7
        eor \third, \third, \word, lsl #32 - \shift
        eor \fourth, \fourth, \word, lsr #\shift
    .endr
    eors \fourth, \word
.endm

@ The arguments are y, the start and the end of the blocks, whether those are big-endian, and the key.
@ Between blocks, y is in r1, r3, r5 and r7.
    push {{r0-r11, lr}}
    sub sp, #.Lghash_frame
    ldr r2, [sp, #.Lghash_key_address]
    ldm r2, {{r1, r3, r5, r7}}
    add r2, sp, #.Lghash_key
    ghash_spread r2
    ldm r0, {{r1, r3, r5, r7}}
    b 4f

    @ y ^= block, if that is little-endian.
1:  eors r1, r4
    eors r3, r6
    eor r5, r5, r8
    eor r7, r7, r9

    @ The nine products. lr points at the part of y.
2:  ghash_spread sp
    mov lr, sp
    .if !{long_products}
        movw r12, #0x9249
        movt r12, #0x4924
    .endif
3:  .rept 3
        ldr r1, [lr, #.Lghash_key]
        ldr r0, [lr], #4
        ghash_product
    .endr
    add r0, sp, #9 * 8 + .Lghash_key
    cmp r0, lr
    bne 3b

    ghash_pop_and_recombine r0, r1, r2, r3, r4, r5
    ghash_pop_and_recombine r2, r5, r6, r7, r8, r9
    ghash_pop_and_recombine r6, r9, r10, r11, r12, lr
    @ From the lowest word, the sums' product is now in r4, r0, r1 and r3, the high halves' in r8, r2, r5
    @ and r7, and the low halves' in r12, r6, r9 and r11.
    ghash_recombine r4, r1, r8, r5, r12, r9
    ghash_recombine r0, r3, r2, r7, r6, r11
    ghash_reduce r12, r0, r1
    ghash_reduce r6, r1, r3
    ghash_reduce r4, r3, r5
    ghash_reduce r0, r5, r7

4:  ldr r0, [sp, #.Lghash_block]
    ldr r2, [sp, #.Lghash_end]
    ldr r10, [sp, #.Lghash_big_endian]
    cmp r0, r2
    beq 5f
    @ A block may lie anywhere, and only single loads allow that.
    .irp word, r4, r6, r8, r9
        ldr \word, [r0], #4
    .endr
    str r0, [sp, #.Lghash_block]
    cmp r10, #0
    beq 1b
    .irp word, r4, r6, r8, r9
        rev \word, \word
    .endr
    eor r1, r1, r9
    eor r3, r3, r8
    eors r5, r6
    eors r7, r4
    b 2b

5:  ldr r0, [sp, #.Lghash_y]
    stm r0, {{r1, r3, r5, r7}}
    add sp, #.Lghash_frame + 16
    pop {{r4-r11, pc}}
