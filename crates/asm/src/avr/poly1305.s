; One block of Poly1305. `leaves/poly1305.rs` has the formula and its names.
;
; On entry r25:r24 points at h, r23:r22 at the table, and r21:r20 at the block.
;
; The bytes of h + block + 2^128 go on the stack, and their product with r is summed in h's place. A pass
; takes one byte from each of the four whole words of h. X walks along the sum, and Z along the table.
;
;   r18 to r21   the pass's bytes
;   r22 to r24   the sum of a column
;   r25          a byte of the table or of the sum
;   r17          zero, since products overwrite r1
;   r28          the passes left
;   r29          the low byte of Z at the end of a pass

; Adds `byte` times r25 to the column.
.macro add_product byte
    mul \byte, r25
    add r22, r0
    adc r23, r1
    adc r24, r17
.endm

; Runs `term` for each of 16 columns, adds those to the sum at X, and leaves the last carry in r22.
.macro columns term
    clr r22
    clr r23
1:  clr r24
    ld r25, X
    add r22, r25
    adc r23, r17
    \term
    st X+, r22
    mov r22, r23
    mov r23, r24
    cp r30, r29
    brne 1b
    sbiw r30, 16
.endm

.macro term_of_words
    ldd r25, Z + 12
    add_product r18
    ldd r25, Z + 8
    add_product r19
    ldd r25, Z + 4
    add_product r20
    term_of_top
.endm

.macro term_of_top
    ld r25, Z+
    add_product r21
.endm

    push r28
    push r29
    clr r17

    ; h += block + 2^128
    movw r30, r24
    movw r26, r20
    ldi r18, 16
    clc
2:  ld r0, X+
    ld r25, Z
    adc r25, r0
    st Z+, r25
    dec r18
    brne 2b
    ld r25, Z
    adc r25, r17
    inc r25
    push r25

    ; The bytes are pushed in the reverse of the order of their use, and zeros replace them.
    sbiw r30, 12
    ldi r18, 4
3:  sbiw r30, 1
    .irp offset, 12, 8, 4, 0
        ldd r25, Z + \offset
        push r25
        std Z + \offset, r17
    .endr
    dec r18
    brne 3b

    movw r26, r30
    movw r30, r22
    ldi r29, 16
    add r29, r30
    ldi r28, 4
4:  .irp byte, r18, r19, r20, r21
        pop \byte
    .endr
    columns term_of_words
    st X, r22
    sbiw r26, 15
    dec r28
    brne 4b
    pop r21
    columns term_of_top

    ; The sum's fifth word is 4x and two more bits. Modulo p, x 2^130 is 4x + x.
    movw r30, r26
    sbiw r30, 20
    ldd r18, Z + 16
    ldd r19, Z + 17
    ldd r20, Z + 18
    ldd r21, Z + 19
    mov r28, r18
    andi r28, 3
    andi r18, 0xfc
    movw r22, r18
    movw r24, r20
    .rept 2
        lsr r25
        ror r24
        ror r23
        ror r22
    .endr
    add r18, r22
    adc r19, r23
    adc r20, r24
    adc r21, r25                        ; It leaves no carry.
    .irp byte, r18, r19, r20, r21
        ld r25, Z
        adc r25, \byte
        st Z+, r25
    .endr
    ldi r18, 12
5:  ld r25, Z
    adc r25, r17
    st Z+, r25
    dec r18
    brne 5b
    adc r28, r17
    .irp byte, r28, r17, r17, r17
        st Z+, \byte
    .endr

    clr r1
    pop r29
    pop r28

.irp name, add_product, columns, term_of_words, term_of_top
    .purgem \name
.endr
