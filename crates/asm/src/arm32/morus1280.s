@ Rows of MORUS-1280: four 64-bit words in two registers.

.macro name_row row, low, high
    \row\()_low  .req \low
    \row\()_high .req \high
.endm

name_row s0, q0, q1
name_row s1, q2, q3
name_row s2, q4, q5
name_row s3, q6, q7
name_row s4, q8, q9
name_row m, q10, q11
name_row t, q12, q13
name_row u, q14, q15

@ A rotation by two words only exchanges the names of the halves.
name_row s1x, s1_high, s1_low
name_row s4x, s4_high, s4_low

@ One by an odd number must write a half while both are still needed, so it borrows a register of u.
@ s0x is done with its own before s2x is written.
name_row s0x, u_low, s0_high
name_row s2x, u_low, s2_high
name_row s3x, u_high, s3_high

.macro and_rows to, a, b
    vand \to\()_low,  \a\()_low,  \b\()_low
    vand \to\()_high, \a\()_high, \b\()_high
.endm

.macro xor_rows to, a, b
    veor \to\()_low,  \a\()_low,  \b\()_low
    veor \to\()_high, \a\()_high, \b\()_high
.endm

@ Rotates each word of t left.
.macro rotl to, unused, bits
    vshl.i64 \to\()_low,  t_low,  #\bits
    vshl.i64 \to\()_high, t_high, #\bits
    vsri.64  \to\()_low,  t_low,  #64 - \bits
    vsri.64  \to\()_high, t_high, #64 - \bits
.endm

@ Moves word j to position (j + places) % 4.
.macro rotate_row to, from, places
    .if \places == 1
        vext.8 \to\()_low,  \from\()_high, \from\()_low,  #8
        vext.8 \to\()_high, \from\()_low,  \from\()_high, #8
    .elseif \places == 3
        vext.8 \to\()_low,  \from\()_low,  \from\()_high, #8
        vext.8 \to\()_high, \from\()_high, \from\()_low,  #8
    .endif
.endm

.macro load_row row, address
    vld1.8 {\row\()_low, \row\()_high}, \address
.endm

.macro store_row row, address
    vst1.8 {\row\()_low, \row\()_high}, \address
.endm

.macro forget_row row
    forget_registers \row\()_low, \row\()_high
.endm

.macro forget_morus1280
    .irp row, s0, s1, s2, s3, s4, s0x, s1x, s2x, s3x, s4x, m, t, u
        forget_row \row
    .endr
    forget_macros name_row, forget_row, forget_morus1280
.endm
