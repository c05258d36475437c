@ MORUS over whole rows. morus640.s or morus1280.s comes first, and has the operations on rows.
@
@ The rows s0 to s4 are the state, m is the message, and t and u are temporaries. An update changes each row
@ of the state twice: its words are rotated, and so is the whole row. In between, s0 is called s0x, and so on.

@ t = row ^ (a & b) ^ c, which may spoil `row`.
.macro mix row, a, b, c
    and_rows t, \a, \b
    xor_rows \row, \row, \c
    xor_rows t, t, \row
.endm

@ The same with the message. That is ready first, so it is added first.
.macro mix_m row, a, b, c
    xor_rows \row, \row, m
    mix \row, \a, \b, \c
.endm

@ StateUpdate. `rotl` has its count for MORUS-640, and then that for MORUS-1280.
.macro update
    mix        s0, s1, s2, s3
    rotate_row s3x, s3, 1
    rotl       s0x, 5, 13

    mix_m      s1, s2, s3x, s4
    rotate_row s4x, s4, 2
    rotl       s1x, 31, 46

    mix_m      s2, s3x, s4x, s0x
    rotate_row s0, s0x, 3
    rotl       s2x, 7, 38

    mix_m      s3x, s4x, s0, s1x
    rotate_row s1, s1x, 2
    rotl       s3, 22, 7

    mix_m      s4x, s0, s1, s2x
    rotate_row s2, s2x, 1
    rotl       s4, 13, 4
.endm

@ output = m ^ s0 ^ (s1 <<< 3 words) ^ (s2 & s3), which is stored at r2.
.macro xor_keystream output
    and_rows   u, s2, s3
    rotate_row t, s1, 3
    xor_rows   u, u, s0
    xor_rows   t, t, m
    xor_rows   \output, t, u
    store_row  \output, "[r2]!"
.endm

@ Runs `step` and an update r3 times, which must be at least once, on the state at r0.
.macro for_each_row step
    mov r12, r0
    .irp row, s0, s1, s2, s3, s4
        load_row \row, "[r12]!"
    .endr
1:
    \step
    update
    subs r3, r3, #1
    bne 1b
    .irp row, s0, s1, s2, s3, s4
        store_row \row, "[r0]!"
    .endr
.endm

@ The steps. Each reads a row at r1, and leaves the plaintext in m.

@ The next row is r2 bytes further on.
.macro absorb
    load_row m, "[r1], r2"
.endm

.macro encrypt
    load_row m, "[r1]!"
    xor_keystream t
.endm

.macro decrypt
    load_row m, "[r1]!"
    xor_keystream m
.endm

.macro forget_morus
    forget_macros and_rows, xor_rows, rotl, rotate_row, load_row, store_row
    forget_macros mix, mix_m, update, xor_keystream, for_each_row, absorb, encrypt, decrypt, forget_morus
.endm
