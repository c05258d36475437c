@ ChaCha20 over whole blocks (RFC 8439, sections 2.1 to 2.4).
@
@ A register holds one row of a block, so one instruction serves four quarter rounds. Up to three blocks run
@ abreast and hide each other's latency. A macro's argument `blocks` has a digit for each.

@ The rows of block i are a_i to d_i, and t_i is a temporary.
.macro name_block i, a, b, c, d, t
    a_\i .req \a
    b_\i .req \b
    c_\i .req \c
    d_\i .req \d
    t_\i .req \t
.endm

name_block 0, q0, q1, q2,  q3,  q12
name_block 1, q4, q5, q6,  q7,  q13
name_block 2, q8, q9, q10, q11, q14

@ x += y; z ^= x; z <<<= bits
.macro step blocks, x, y, z, bits
    .irpc i, \blocks
        vadd.i32 \x\()_\i, \x\()_\i, \y\()_\i
    .endr
    .irpc i, \blocks
        veor t_\i, \z\()_\i, \x\()_\i
    .endr
    .if \bits == 16
        .irpc i, \blocks
            vrev32.16 \z\()_\i, t_\i
        .endr
    .else
        .irpc i, \blocks
            vshl.i32 \z\()_\i, t_\i, #\bits
        .endr
        .irpc i, \blocks
            vsri.32 \z\()_\i, t_\i, #32 - \bits
        .endr
    .endif
.endm

.macro quarter_rounds blocks
    step \blocks, a, b, d, 16
    step \blocks, c, d, b, 12
    step \blocks, a, b, d, 8
    step \blocks, c, d, b, 7
.endm

@ Moves word (j + places) % 4 of a row to position j.
.macro rotate_row blocks, row, places
    .irpc i, \blocks
        vext.8 \row\()_\i, \row\()_\i, \row\()_\i, #4 * \places
    .endr
.endm

@ The diagonals are lined up under row b, which stays in place because it is the last to be ready.
.macro double_round blocks
    quarter_rounds \blocks
    rotate_row \blocks, a, 3
    rotate_row \blocks, d, 2
    rotate_row \blocks, c, 1
    quarter_rounds \blocks
    rotate_row \blocks, a, 1
    rotate_row \blocks, d, 2
    rotate_row \blocks, c, 3
.endm

@ Applies `operation` to each row of each block, and that row of the block's initial state. The state at r0 is
@ that of the first block. The counter of the block after the last is left in r12.
.macro with_initial_state blocks, operation
    vldm r0, {q12-q15}
    ldr r12, [r0, #4 * 12]
    .irpc i, \blocks
        vmov.32 d30[0], r12
        add r12, r12, #1
        \operation a_\i, q12
        \operation b_\i, q13
        \operation c_\i, q14
        \operation d_\i, q15
    .endr
.endm

@ XORs two rows into the next 32 bytes from r1, and stores those at r2.
.macro xor_keystream first, second
    vld1.8 {q12, q13}, [r1]!
    veor \first, \first, q12
    veor \second, \second, q13
    vst1.8 {\first, \second}, [r2]!
.endm

.macro encrypt blocks
    with_initial_state \blocks, vmov
    mov r12, #10
1:
    double_round \blocks
    subs r12, r12, #1
    bne 1b
    with_initial_state \blocks, vadd.i32
    str r12, [r0, #4 * 12]
    .irpc i, \blocks
        xor_keystream a_\i, b_\i
        xor_keystream c_\i, d_\i
    .endr
.endm

@ Encrypts r3 blocks: three at a time, and then two or one.
.macro encrypt_all
    b 3f
2:
    encrypt 012
3:
    subs r3, r3, #3
    bhs 2b
    adds r3, r3, #2
    bmi 5f
    beq 4f
    encrypt 01
    b 5f
4:
    encrypt 0
5:
.endm

.macro forget_chacha20
    .irpc i, 012
        forget_registers a_\i, b_\i, c_\i, d_\i, t_\i
    .endr
    forget_macros name_block, step, quarter_rounds, rotate_row, double_round, with_initial_state
    forget_macros xor_keystream, encrypt, encrypt_all, forget_chacha20
.endm
