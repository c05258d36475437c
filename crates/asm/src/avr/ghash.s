; GHASH, by one level of Karatsuba's method over products of 64 bits.
;
; A product takes a masked copy of one factor for each bit of the other. That is 20 cycles for 8 by 8
; bits, and the six integer products that would do the same take 24.

; The frame starts with y. It and the key are each three parts of 8 bytes: the low half, the high half,
; and their sum.
.set .Lghash_key, 24
.set .Lghash_products, 48
.set .Lghash_frame, 96

; Adds two bytes of the key's part to two of the product, under the mask in r26.
.macro ghash_add_masked key, low, high
    movw r0, \key
    and r0, r26
    and r1, r26
    eor \low, r0
    eor \high, r1
.endm

; Adds the key's part to eight bytes of the product, if the bit r27 is set in the byte at Z + `index`.
.macro ghash_row index, p0, p1, p2, p3, p4, p5, p6, p7
    ldd r26, Z+\index
    and r26, r27
    neg r26
    sbc r26, r26
    ghash_add_masked r18, \p0, \p1
    ghash_add_masked r20, \p2, \p3
    ghash_add_masked r22, \p4, \p5
    ghash_add_masked r24, \p6, \p7
.endm

; r19:r18 = r17 * (x^8 + x^7 + x^6 + x), without carries. Changes r17.
.macro ghash_times_modulus
    clr r18
    mov r19, r17
    .rept 2
        lsr r19
        ror r18
        eor r19, r17
    .endr
    lsl r17
    eor r18, r17
    clr r17
    rol r17
    eor r19, r17
.endm

; `ghash.rs` names the registers of the arguments. The flag T holds the byte order. Between blocks, Y points
; at the frame, X at the next block, and r19:r18 at the end of the blocks.
    .irp r, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14, r15, r16, r17, r28, r29, r24, r25
        push \r
    .endr
    bst r16, 0
    movw r28, r30
    movw r26, r24
    rcall .Lghash_copy
    adiw r30, .Lghash_key - 16
    movw r26, r22
    rcall .Lghash_copy
    sbiw r30, 16
    rcall .Lghash_add_halves
    movw r26, r20
    rjmp .Lghash_next

    ; y ^= block
.Lghash_block:
    movw r30, r28
    ldi r16, 16
    brts 2f
1:  ld r0, X+
    ld r1, Z
    eor r0, r1
    st Z+, r0
    dec r16
    brne 1b
    rjmp 4f
2:  adiw r30, 16
3:  ld r0, X+
    ld r1, -Z
    eor r0, r1
    st Z, r0
    dec r16
    brne 3b
4:  movw r30, r28
    rcall .Lghash_add_halves
    .irp r, r18, r19, r26, r27
        push \r
    .endr

    ; The three products. Z points at the part of y, and Y at the place for the product. r18 to r25 hold
    ; the key's part, and r2 to r17 the product.
    movw r30, r28
    adiw r28, .Lghash_products
.Lghash_product:
    ldd r18, Z+.Lghash_key
    ldd r19, Z+.Lghash_key+1
    ldd r20, Z+.Lghash_key+2
    ldd r21, Z+.Lghash_key+3
    ldd r22, Z+.Lghash_key+4
    ldd r23, Z+.Lghash_key+5
    ldd r24, Z+.Lghash_key+6
    ldd r25, Z+.Lghash_key+7
    clr r2
    clr r3
    .irp r, r4, r6, r8, r10, r12, r14, r16
        movw \r, r2
    .endr
    ldi r27, 0x80
    ; Horner's rule, over the same bit of all eight bytes.
1:  lsl r2
    .irp r, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14, r15, r16, r17
        rol \r
    .endr
    ghash_row 0, r2, r3, r4, r5, r6, r7, r8, r9
    ghash_row 1, r3, r4, r5, r6, r7, r8, r9, r10
    ghash_row 2, r4, r5, r6, r7, r8, r9, r10, r11
    ghash_row 3, r5, r6, r7, r8, r9, r10, r11, r12
    ghash_row 4, r6, r7, r8, r9, r10, r11, r12, r13
    ghash_row 5, r7, r8, r9, r10, r11, r12, r13, r14
    ghash_row 6, r8, r9, r10, r11, r12, r13, r14, r15
    ghash_row 7, r9, r10, r11, r12, r13, r14, r15, r16
    lsr r27
    breq 2f
    rjmp 1b
2:  .irp r, r2, r3, r4, r5, r6, r7, r8, r9, r10, r11, r12, r13, r14, r15, r16, r17
        st Y+, \r
    .endr
    adiw r30, 8
    ; Y gains on Z with each product, so their distance tells the last.
    mov r16, r28
    sub r16, r30
    cpi r16, .Lghash_frame - .Lghash_key
    breq 3f
    rjmp .Lghash_product

    ; Adds the sum of all three to the middle of the first two, which are then the whole product.
3:  adiw r30, .Lghash_products - .Lghash_key
    ldi r16, 8
1:  ldd r17, Z+8
    ldd r0, Z+16
    eor r17, r0
    ldd r18, Z+24
    ldd r0, Z+40
    eor r18, r0
    eor r18, r17
    std Z+16, r18
    ldd r18, Z+32
    ld r0, Z+
    eor r18, r0
    eor r18, r17
    std Z+7, r18
    dec r16
    brne 1b

    ; The reduction clears each low byte with a multiple of the modulus, which changes the bytes 15 and 16
    ; places above it. Only byte 0 so reaches another low byte. After that, y is made from the top down.
    sbiw r30, 8
    ld r17, Z
    ghash_times_modulus
    ldd r0, Z+15
    eor r0, r18
    std Z+15, r0
    adiw r30, 16
    subi r28, .Lghash_frame - 16
    sbci r29, 0
    clr r18
    ldi r16, 16
1:  ld r17, -Z
    ldd r0, Z+16
    eor r0, r18
    ghash_times_modulus
    eor r0, r19
    st -Y, r0
    dec r16
    brne 1b

    .irp r, r27, r26, r19, r18
        pop \r
    .endr
.Lghash_next:
    cp r26, r18
    cpc r27, r19
    breq 1f
    rjmp .Lghash_block

1:  movw r26, r28
    pop r31
    pop r30
    rcall .Lghash_copy
    .irp r, r29, r28, r17, r16, r15, r14, r13, r12, r11, r10, r9, r8, r7, r6, r5, r4, r3, r2
        pop \r
    .endr
    clr r1
    rjmp .Lghash_done

; Copies 16 bytes from X to Z, and moves both past them.
.Lghash_copy:
    ldi r16, 16
1:  ld r0, X+
    st Z+, r0
    dec r16
    brne 1b
    ret

; Makes the third part of the factor at Z.
.Lghash_add_halves:
    ldi r16, 8
1:  ldd r1, Z+8
    ld r0, Z+
    eor r0, r1
    std Z+15, r0
    dec r16
    brne 1b
    ret

.Lghash_done:
