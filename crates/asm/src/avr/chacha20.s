; ChaCha20 over a text of any length (RFC 8439, sections 2.1 to 2.4).
;
; Y points at the `Job`, and Z at the state, which is on the stack. A quarter round has its word a in
; r12 to r15, b in r16 to r19, c in r20 to r23 and d in r24 to r27. A rotation by whole bytes moves
; nothing: what follows it names the registers in another order.

.set .Lcounter, 0
.set .Lkey, 4
.set .Lnonce, 6
.set .Linput, 8
.set .Loutput, 10
.set .Llen, 12

.macro load_field low, high, field
    ldd \low, Y + \field
    ldd \high, Y + \field + 1
.endm

.macro store_field low, high, field
    std Y + \field, \low
    std Y + \field + 1, \high
.endm

; Here and below, a word's registers are listed from its lowest byte on.
.macro load_word i, x0, x1, x2, x3
    ldd \x0, Z + 4 * \i
    ldd \x1, Z + 4 * \i + 1
    ldd \x2, Z + 4 * \i + 2
    ldd \x3, Z + 4 * \i + 3
.endm

.macro store_word i, x0, x1, x2, x3
    std Z + 4 * \i, \x0
    std Z + 4 * \i + 1, \x1
    std Z + 4 * \i + 2, \x2
    std Z + 4 * \i + 3, \x3
.endm

; x += y; z ^= x
.macro add_xor x0, x1, x2, x3, y0, y1, y2, y3, z0, z1, z2, z3
    add \x0, \y0
    adc \x1, \y1
    adc \x2, \y2
    adc \x3, \y3
    eor \z0, \x0
    eor \z1, \x1
    eor \z2, \x2
    eor \z3, \x3
.endm

.macro quarter_round a, b, c, d
    load_word \a, r12, r13, r14, r15
    load_word \b, r16, r17, r18, r19
    load_word \c, r20, r21, r22, r23
    load_word \d, r24, r25, r26, r27
    rcall .Lchacha20_quarter_round
    store_word \a, r12, r13, r14, r15
    store_word \b, r18, r19, r16, r17
    store_word \c, r20, r21, r22, r23
    store_word \d, r25, r26, r27, r24
.endm

    push r28
    push r29
    movw r28, r24
    load_field r24, r25, .Llen
    rjmp .Lchacha20_any_left

.Lchacha20_quarter_round:
    add_xor r12, r13, r14, r15,  r16, r17, r18, r19,  r24, r25, r26, r27    ; d <<<= 16
    add_xor r20, r21, r22, r23,  r26, r27, r24, r25,  r16, r17, r18, r19    ; b <<<= 4 + 8
    .rept 4
        lsl r16
        rol r17
        rol r18
        rol r19
        adc r16, r1
    .endr
    add_xor r12, r13, r14, r15,  r19, r16, r17, r18,  r26, r27, r24, r25    ; d <<<= 8
    add_xor r20, r21, r22, r23,  r25, r26, r27, r24,  r19, r16, r17, r18    ; b <<<= -1 + 8
    bst r19, 0
    ror r18
    ror r17
    ror r16
    ror r19
    bld r18, 7
    ret

.Lchacha20_add_initial_state:
    .irp constant, 0x61707865, 0x3320646e, 0x79622d32, 0x6b206574
        ; There is only a subtraction of constants.
        clc
        .irp shift, 0, 8, 16, 24
            ld r18, Z
            sbci r18, (-\constant >> \shift) & 0xff
            st Z+, r18
        .endr
    .endr
    load_field r26, r27, .Lkey
    ldi r18, 8
    rcall .Lchacha20_add_words
    movw r26, r28                       ; The counter is the first field.
    ldi r18, 1
    rcall .Lchacha20_add_words
    load_field r26, r27, .Lnonce
    ldi r18, 3
    rcall .Lchacha20_add_words
    subi r30, 64
    sbci r31, 0
    ret

; Adds r18 words at X to those at Z, and advances both.
.Lchacha20_add_words:
    .irp operation, add, adc, adc, adc
        ld r0, X+
        ld r19, Z
        \operation r19, r0
        st Z+, r19
    .endr
    dec r18
    brne .Lchacha20_add_words
    ret

.Lchacha20_block:
    ldi r18, 16
1:  .rept 4
        push r1
    .endr
    dec r18
    brne 1b
    in r30, 0x3d                        ; SPL
    in r31, 0x3e                        ; SPH
    adiw r30, 1
    rcall .Lchacha20_add_initial_state

    ldi r18, 10
    mov r0, r18
2:  quarter_round 0, 4,  8, 12
    quarter_round 1, 5,  9, 13
    quarter_round 2, 6, 10, 14
    quarter_round 3, 7, 11, 15
    quarter_round 0, 5, 10, 15
    quarter_round 1, 6, 11, 12
    quarter_round 2, 7,  8, 13
    quarter_round 3, 4,  9, 14
    dec r0
    breq 3f
    rjmp 2b
3:  rcall .Lchacha20_add_initial_state

    sec
    .irpc i, 0123
        ldd r0, Y + .Lcounter + \i
        adc r0, r1
        std Y + .Lcounter + \i, r0
    .endr

    ; All 64 bytes of keystream leave the stack, whether or not there is text for them.
    load_field r26, r27, .Linput
    load_field r30, r31, .Loutput
    load_field r24, r25, .Llen
    ldi r18, 64
4:  pop r0
    sbiw r24, 0
    breq 5f
    sbiw r24, 1
    ld r19, X+
    eor r19, r0
    st Z+, r19
5:  dec r18
    brne 4b
    store_field r26, r27, .Linput
    store_field r30, r31, .Loutput
    store_field r24, r25, .Llen

.Lchacha20_any_left:
    or r24, r25
    breq 6f
    rjmp .Lchacha20_block
6:  pop r29
    pop r28

.irp name, load_field, store_field, load_word, store_word, add_xor, quarter_round
    .purgem \name
.endr
