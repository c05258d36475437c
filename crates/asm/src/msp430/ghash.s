; GHASH, by two levels of Karatsuba's method over products of 32 bits.
;
; A product takes a masked copy of one factor for each bit of the other.

; The frame starts with y. It and the key are each nine parts of 4 bytes, as .Lghash_spread makes them.
; The products of those have 8 bytes. Above the frame lie three arguments, the caller's registers, the
; return address, and the last argument.
.set .Lghash_key, 36
.set .Lghash_products, 72
.set .Lghash_frame, 144
.set .Lghash_end, .Lghash_frame
.set .Lghash_block, .Lghash_frame + 2
.set .Lghash_y, .Lghash_frame + 4
.set .Lghash_big_endian, .Lghash_frame + 22

; Adds the key's part to two words of the product, unless the carry is set.
.macro ghash_row low, high
    subc r12, r12
    mov r12, r13
    and r9, r12
    and r10, r13
    xor r12, \low
    xor r13, \high
.endm

; Stores `first`, `second` and their sum as the three parts from `offset` on. `second` becomes the sum.
.macro ghash_three_parts first, second, offset
    mov \first, \offset(r15)
    mov \second, \offset+4(r15)
    xor \first, \second
    mov \second, \offset+8(r15)
.endm

; At r15 lie three products, `stride` bytes apart: of the low halves, of the high halves, and of their
; sums. Adds the sum of all three to the middle of the first two, which are then the whole product.
; Moves r15 by `half` of a product's bytes.
.macro ghash_recombine half, stride
    mov #\half/2, r14
1:  mov \half(r15), r4
    xor \stride(r15), r4
    mov @r15+, r5
    xor 2*\stride-2(r15), r5
    xor r4, r5
    mov r5, \half-2(r15)
    xor \stride+\half-2(r15), r4
    xor 2*\stride+\half-2(r15), r4
    mov r4, \stride-2(r15)
    dec r14
    jne 1b
.endm

; The arguments are y, the key, the start and the end of the blocks, and whether those are big-endian.
    .irp r, r4, r5, r6, r7, r8, r9, r10, r12, r14, r15
        push \r
    .endr
    sub #.Lghash_frame, sp
    mov sp, r15
    add #.Lghash_key, r15
    call #.Lghash_spread
    jmp .Lghash_next

    ; y ^= block, which is at r14. Its bytes may be anywhere, so they go one by one.
.Lghash_absorb:
    mov .Lghash_y(sp), r13
    mov r13, r15
    mov #1, r4
    tst.b .Lghash_big_endian(sp)
    jeq 1f
    add #15, r15
    mov #-1, r4
1:  mov #16, r5
2:  xor.b @r14+, 0(r15)
    add r4, r15
    dec r5
    jne 2b
    mov r14, .Lghash_block(sp)
    mov sp, r15
    call #.Lghash_spread

    ; The nine products. r15 points at the part of y. r9 and r10 hold the key's part, and r4 to r7 the
    ; product. The part of y is inverted, in r8 and in r7, where it makes way for the product.
    mov sp, r15
.Lghash_product:
    mov .Lghash_key(r15), r9
    mov .Lghash_key+2(r15), r10
    mov @r15+, r8
    mov @r15+, r7
    inv r8
    inv r7
    clr r4
    clr r5
    clr r6
    mov #4, r14
    ; Horner's rule, over the same bit of both words.
1:  .rept 4
        rla r4
        rlc r5
        rlc r6
        rlc r7
        ghash_row r5, r6
        rla r8
        ghash_row r4, r5
    .endr
    dec r14
    jne 1b
    ; r14 counts the bytes of the parts so far, and their products have twice as many.
    mov r15, r14
    sub sp, r14
    mov r15, r13
    add r14, r13
    mov r4, .Lghash_products-8(r13)
    mov r5, .Lghash_products-6(r13)
    mov r6, .Lghash_products-4(r13)
    mov r7, .Lghash_products-2(r13)
    cmp #.Lghash_key, r14
    jne .Lghash_product

    add #.Lghash_products - .Lghash_key, r15
    mov #3, r13
2:  ghash_recombine 4, 8
    add #24 - 4, r15
    dec r13
    jne 2b
    sub #3 * 24, r15
    ghash_recombine 8, 24

    ; The reduction clears each low word with a multiple of the modulus, which changes the words 7 and 8
    ; places above it. r13 points at the second of those in y, and r12 at the first, which for word 0
    ; is still a low word.
    sub #8, r15
    mov .Lghash_y(sp), r13
    mov r15, r12
    add #14, r12
    mov #8, r14
    ; r6:r5 = r4 * (x^16 + x^15 + x^14 + x^9), without carries.
1:  mov @r15+, r4
    mov r4, r6
    clr r5
    .irp shifts, 5, 1, 1
        clrc
        .rept \shifts
            rrc r6
            rrc r5
        .endr
        xor r4, r6
    .endr
    xor r5, 0(r12)
    xor 24-2(r15), r6
    mov r6, 0(r13)
    mov r13, r12
    incd r13
    dec r14
    jne 1b

.Lghash_next:
    mov .Lghash_block(sp), r14
    cmp .Lghash_end(sp), r14
    jne .Lghash_absorb
    add #.Lghash_frame + 6, sp
    .irp r, r10, r9, r8, r7, r6, r5, r4
        pop \r
    .endr
    ret

; Splits the factor at r13 into the parts at r15. Each half, and then the sum of the halves, gives its own
; halves and their sum.
.Lghash_spread:
    mov #2, r14
1:  mov @r13+, r4
    mov 2(r13), r5
    mov 6(r13), r6
    mov 10(r13), r7
    mov r5, r8
    xor r7, r8
    ghash_three_parts r4, r5, 0
    ghash_three_parts r6, r7, 12
    xor r6, r4
    ghash_three_parts r4, r8, 24
    incd r15
    dec r14
    jne 1b
    ret
