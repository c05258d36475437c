; ChaCha20 over a text of any length (RFC 8439, sections 2.1 to 2.4).
;
; The state is on the stack, under the address of the `Job`. A word's registers are listed low half first,
; so a rotation by 16 only names them the other way round.
;
;   r4, r5     word a of a quarter round: word 0, 2 or 3 of the state
;   r14, r15   word 1, whose place on the stack counts the double rounds meanwhile
;   r6 to r11  words b, c and d
;   r12        1, which mspdebug times as a load if it is written as a constant
;   r13        a temporary

.set .Lcounter, 0
.set .Lkey, 4
.set .Lnonce, 6
.set .Linput, 8
.set .Loutput, 10
.set .Llen, 12

.macro load_word i, low, high
    mov 4*\i(r1), \low
    mov 4*\i+2(r1), \high
.endm

.macro store_word i, low, high
    mov \low, 4*\i(r1)
    mov \high, 4*\i+2(r1)
.endm

; x += y; z ^= x
.macro add_xor x0, x1, y0, y1, z0, z1
    add \y0, \x0
    addc \y1, \x1
    xor \x0, \z0
    xor \x1, \z1
.endm

; Rotates right by 8: the halves exchange their low bytes, and then each swaps its own two.
.macro rotate_byte low, high
    mov.b \low, r13
    xor.b \high, r13
    xor r13, \low
    xor r13, \high
    swpb \low
    swpb \high
.endm

.macro rotate_right low, high
    bit r12, \low
    rrc \high
    rrc \low
.endm

; Word a is in the registers a0 and a1.
.macro quarter_round a0, a1, b, c, d
    load_word \b, r6, r7
    load_word \c, r8, r9
    load_word \d, r10, r11
    add_xor \a0, \a1, r6, r7, r10, r11      ; d <<<= 16
    add_xor r8, r9, r11, r10, r6, r7        ; b <<<= -4 + 16
    .rept 4
        rotate_right r6, r7
    .endr
    add_xor \a0, \a1, r7, r6, r11, r10      ; d <<<= -8 + 16
    rotate_byte r11, r10
    add_xor r8, r9, r10, r11, r7, r6        ; b <<<= -8 - 1 + 16
    rotate_byte r7, r6
    rotate_right r7, r6
    store_word \b, r6, r7
    store_word \c, r8, r9
    store_word \d, r10, r11
.endm

.macro replace_a old, new
    store_word \old, r4, r5
    load_word \new, r4, r5
.endm

; These two add to word i of the row at r14.
.macro add_constant i, constant
    add #\constant & 0xffff, 4*\i(r14)
    addc #\constant >> 16, 4*\i+2(r14)
.endm

; Adds the word at r13, which may have an odd address, and advances r13.
.macro add_bytes i
    add.b @r13+, 4*\i(r14)
    .irpc byte, 123
        addc.b @r13+, 4*\i+\byte(r14)
    .endr
.endm

    .irp register, r4, r5, r6, r7, r8, r9, r10, r12
        push \register
    .endr
    br #.Lchacha20_any_left

.Lchacha20_block:
    mov #4, r13
6:  .rept 8
        push #0
    .endr
    dec r13
    jnz 6b
    call #.Lchacha20_add_initial_state

    ; In this order, each round starts with the word a that the one before ended with.
    load_word 3, r4, r5
    load_word 1, r14, r15
    mov #10, 4(r1)
    mov #1, r12
1:  quarter_round r4, r5, 7, 11, 15
    replace_a 3, 2
    quarter_round r4, r5, 6, 10, 14
    replace_a 2, 0
    quarter_round r14, r15, 5, 9, 13
    quarter_round r4, r5, 4, 8, 12
    quarter_round r4, r5, 5, 10, 15
    quarter_round r14, r15, 6, 11, 12
    replace_a 0, 2
    quarter_round r4, r5, 7, 8, 13
    replace_a 2, 3
    quarter_round r4, r5, 4, 9, 14
    sub r12, 4(r1)
    jz 2f
    br #1b
2:  store_word 3, r4, r5
    store_word 1, r14, r15
    call #.Lchacha20_add_initial_state

    inc .Lcounter(r12)
    adc .Lcounter+2(r12)
    mov #64, r15
    cmp r15, .Llen(r12)
    jhs 3f
    mov .Llen(r12), r15
3:  sub r15, .Llen(r12)
    mov .Linput(r12), r13
    mov .Loutput(r12), r14
    add r15, .Linput(r12)
    add r15, .Loutput(r12)
    mov r1, r11
    add r1, r15
4:  mov.b @r13+, r4
    xor.b @r11+, r4
    mov.b r4, 0(r14)
    inc r14
    cmp r15, r11
    jne 4b
    add #64, r1

.Lchacha20_any_left:
    tst .Llen(r12)
    jz 5f
    br #.Lchacha20_block
5:  .irp register, r12, r10, r9, r8, r7, r6, r5, r4
        pop \register
    .endr
    ret

; It also loads r12 with the address of the `Job`.
.Lchacha20_add_initial_state:
    mov r1, r14
    incd r14                                ; The state lies above the return address.
    mov 64(r14), r12
    add_constant 0, 0x61707865
    add_constant 1, 0x3320646e
    add_constant 2, 0x79622d32
    add_constant 3, 0x6b206574
    mov .Lkey(r12), r13
    call #.Lchacha20_add_next_row
    call #.Lchacha20_add_next_row
    add #16, r14
    add .Lcounter(r12), 0(r14)
    addc .Lcounter+2(r12), 2(r14)
    mov .Lnonce(r12), r13
    jmp .Lchacha20_add_rest_of_row

.Lchacha20_add_next_row:
    add #16, r14
    add_bytes 0
.Lchacha20_add_rest_of_row:
    add_bytes 1
    add_bytes 2
    add_bytes 3
    ret

.irp name, load_word, store_word, add_xor, rotate_byte, rotate_right, quarter_round, replace_a, add_constant, add_bytes
    .purgem \name
.endr
