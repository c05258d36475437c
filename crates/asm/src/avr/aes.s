; AES on bytes. Cell `4 * column + row` of the state is in register `10 + cell`.
;
; X points to the input and then to the output, and Y to a round key. r1 counts the rounds down to the zero
; that it must hold at the end. Z points into a table, whose page is in r31. Between look-ups r30 and r31 are
; scratch, like r0.

; At first Z points to the key that is added first, r23:r22 to the output, and r24 has the number of rounds.
.macro enter
    push r28
    push r29
    push r22
    push r23
    movw r28, r30
    mov  r1, r24
    .irp cell, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        ld   10+\cell, X+
    .endr
.endm

.macro leave
    pop  r27
    pop  r26
    .irp cell, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        st   X+, 10+\cell
    .endr
    pop  r29
    pop  r28
.endm

.macro add_key
    .irp cell, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        ldd  r0, Y+\cell
        eor  10+\cell, r0
    .endr
.endm

; Two ways to fill the register `to` from the table: by a cell, or by its sum with the key.
.macro look_up to, cell
    mov  r30, 10+\cell
    lpm  \to, Z
.endm

.macro add_key_and_look_up to, cell
    ldd  r30, Y+\cell
    eor  r30, 10+\cell
    lpm  \to, Z
.endm

; Each cell takes what `step` makes of the next, and the last takes that of the first.
.macro cycle_of_two step, a, b
    \step r0, \a
    \step 10+\a, \b
    mov  10+\b, r0
.endm

.macro cycle_of_four step, a, b, c, d
    \step r0, \a
    \step 10+\a, \b
    \step 10+\b, \c
    \step 10+\c, \d
    mov  10+\d, r0
.endm

; ShiftRows leaves row 0 in place, and is its own inverse on row 2.
.macro even_rows step
    .irp cell, 0, 4, 8, 12
        \step 10+\cell, \cell
    .endr
    cycle_of_two \step, 2, 10
    cycle_of_two \step, 6, 14
.endm

; Multiplies by x. The carry becomes a mask for the reduction.
.macro double value
    lsl  \value
    sbc  r30, r30
    andi r30, 0x1b
    eor  \value, r30
.endm

.macro mix_column a, b, c, d
    mov  r0, \a
    eor  r0, \b         ; a ^ b
    eor  \d, \c
    mov  r31, \d        ; c ^ d
    eor  \b, \c
    double \b
    eor  \b, \a
    eor  \b, \d         ; b' = 2 (b ^ c) ^ a ^ c ^ d
    eor  \d, r0         ; sum = a ^ b ^ c ^ d
    double r0
    eor  \a, r0
    eor  \a, \d         ; a' = 2 (a ^ b) ^ a ^ sum
    double r31
    eor  \c, r31
    eor  \c, \d         ; c' = 2 (c ^ d) ^ c ^ sum
    eor  \d, \a
    eor  \d, \b
    eor  \d, \c         ; d' = sum ^ a' ^ b' ^ c', since MixColumns keeps the sum
.endm

.macro mix_columns
    .irp top, 10, 14, 18, 22
        mix_column \top, \top+1, \top+2, \top+3
    .endr
.endm

; InvMixColumns' row (14, 11, 13, 9) is (5, 0, 4, 0) followed by MixColumns' (2, 3, 1, 1).
.macro inv_mix_columns
    .irp cell, 0, 1, 4, 5, 8, 9, 12, 13
        mov  r0, 10+\cell
        eor  r0, 12+\cell
        double r0
        double r0
        eor  10+\cell, r0
        eor  12+\cell, r0
    .endr
    mix_columns
.endm

.macro encrypt sbox
    enter
1:  ldi  r31, hi8(\sbox)
    even_rows add_key_and_look_up
    cycle_of_four add_key_and_look_up, 1, 5, 9, 13
    cycle_of_four add_key_and_look_up, 15, 11, 7, 3
    adiw r28, 16
    dec  r1
    brne 2f
    rjmp 3f
2:  mix_columns
    rjmp 1b
3:  add_key
    leave
.endm

.macro decrypt inverse_sbox
    enter
    add_key
1:  ldi  r31, hi8(\inverse_sbox)
    even_rows look_up
    cycle_of_four look_up, 13, 9, 5, 1
    cycle_of_four look_up, 3, 7, 11, 15
    sbiw r28, 16
    add_key
    dec  r1
    brne 2f
    rjmp 3f
2:  inv_mix_columns
    rjmp 1b
3:  leave
.endm

; Both routines may reach the assembler together.
.macro forget_aes
    .irp name, enter, leave, add_key, look_up, add_key_and_look_up, cycle_of_two, cycle_of_four, even_rows
        .purgem \name
    .endr
    .irp name, double, mix_column, mix_columns, inv_mix_columns, encrypt, decrypt, forget_aes
        .purgem \name
    .endr
.endm
