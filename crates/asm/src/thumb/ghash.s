@ GHASH, by two levels of Karatsuba's method over products of 32 bits.
@
@ Those come from integer products of factors with holes. In such a product the lowest bit of each column
@ is the carry-less result, as long as the column's carries stay in the hole above it.

@ The arguments. Four are pushed with the caller's registers, and the last lies above those.
.set .Lghash_y, 0
.set .Lghash_key, 4
.set .Lghash_block, 8
.set .Lghash_end, 12
.set .Lghash_big_endian, 52

.if {long_products}

    @ Stores the product of r0 and r1 at lr. Each is split into four, with every fourth bit, for columns of up
    @ to eight terms. Their carries are cleared before the next eight are added.
    .macro ghash_product
        ghash_split r0, r4, r5, r6, r7
        ghash_split r1, r8, r9, r10, r11
        ghash_columns r0, r1, 0x11111111, r8, r11, r10, r9
        ghash_add_columns 0x22222222, r9, r8, r11, r10
        ghash_add_columns 0x44444444, r10, r9, r8, r11
        ghash_add_columns 0x88888888, r11, r10, r9, r8
        stm lr!, {{r0, r1}}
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

    @ Stores the product of r0 and r1 at lr, by a third level of Karatsuba's method.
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
        stm lr!, {{r2, r3}}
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

@ Given the products of the low halves, of the high halves and of their sums, each as its own two halves,
@ makes the whole product in `low0`, `sum0`, `sum1` and `high1`.
.macro ghash_recombine low0, low1, high0, high1, sum0, sum1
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

@ Between blocks, y is in r5, r3, lr and r11, from its lowest word.
    push {{r0-r11, lr}}
    ldrd r5, r3, [r0]
    ldrd lr, r11, [r0, #8]
    b 4f

    @ y ^= block, if that is little-endian.
1:  eor r0, r5, r1
    eor r2, r3, r4
    eor r6, lr, r7
    eor r8, r11, r9

    @ Pushes nine pairs, each of a word from y and one from the key. Each half gives its two words and their
    @ sum, and so does the sum of the halves.
2:  ldr r1, [sp, #.Lghash_key]
    ldm r1, {{r1, r3, r7, r9}}
    eor r4, r0, r2
    eor r5, r1, r3
    eor r10, r6, r8
    eor r11, r7, r9
    push {{r0-r11}}
    eors r0, r6
    eors r1, r7
    eors r2, r8
    eors r3, r9
    eors r4, r10
    eors r5, r11
    push {{r0-r5}}

    @ Replaces each pair with its product.
    mov lr, sp
    .if !{long_products}
        movw r12, #0x9249
        movt r12, #0x4924
    .endif
3:  .rept 3
        ldm lr, {{r0, r1}}
        ghash_product
    .endr
    add r0, sp, #9 * 8
    cmp r0, lr
    bne 3b

    ghash_pop_and_recombine r0, r1, r2, r3, r4, r5
    ghash_pop_and_recombine r1, r2, r6, r7, r8, r9
    ghash_pop_and_recombine r2, r6, r10, r11, r12, lr
    @ From the lowest word, the product of the sums is now in r0, r4, r5 and r3, that of the low halves in r1,
    @ r8, r9 and r7, and that of the high halves in r2, r12, lr and r11.
    ghash_recombine r1, r9, r2, lr, r0, r5
    ghash_recombine r8, r7, r12, r11, r4, r3
    ghash_reduce r1, r4, r5
    ghash_reduce r8, r5, r3
    ghash_reduce r0, r3, lr
    ghash_reduce r4, lr, r11

4:  ldr r0, [sp, #.Lghash_block]
    ldr r2, [sp, #.Lghash_end]
    ldr r10, [sp, #.Lghash_big_endian]
    cmp r0, r2
    beq 5f
    @ A block may lie anywhere, and only single loads allow that.
    .irp word, r1, r4, r7, r9
        ldr \word, [r0], #4
    .endr
    str r0, [sp, #.Lghash_block]
    cmp r10, #0
    beq 1b
    .irp word, r1, r4, r7, r9
        rev \word, \word
    .endr
    eor r0, r5, r9
    eor r2, r3, r7
    eor r6, lr, r4
    eor r8, r11, r1
    b 2b

5:  ldr r0, [sp, #.Lghash_y]
    strd r5, r3, [r0]
    strd lr, r11, [r0, #8]
    add sp, #16
    pop {{r4-r11, pc}}
