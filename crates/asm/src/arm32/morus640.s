@ Rows of MORUS-640: four 32-bit words in one register.

s0_v .req q8
s1_v .req q9
s2_v .req q10
s3_v .req q11
s4_v .req q12
m_v  .req q0
t_v  .req q1
u_v  .req q2

@ Both rotations work in place.
.irp row, s0, s1, s2, s3, s4
    \row\()x_v .req \row\()_v
.endr

.macro and_rows to, a, b
    vand \to\()_v, \a\()_v, \b\()_v
.endm

.macro xor_rows to, a, b
    veor \to\()_v, \a\()_v, \b\()_v
.endm

@ Rotates each word of t left.
.macro rotl to, bits, unused
    vshl.i32 \to\()_v, t_v, #\bits
    vsri.32  \to\()_v, t_v, #32 - \bits
.endm

@ Moves word j to position (j + places) % 4.
.macro rotate_row to, from, places
    vext.8 \to\()_v, \from\()_v, \from\()_v, #16 - 4 * \places
.endm

.macro load_row row, address
    vld1.8 {\row\()_v}, \address
.endm

.macro store_row row, address
    vst1.8 {\row\()_v}, \address
.endm

.macro forget_morus640
    forget_registers s0_v, s1_v, s2_v, s3_v, s4_v, s0x_v, s1x_v, s2x_v, s3x_v, s4x_v, m_v, t_v, u_v
    forget_macros forget_morus640
.endm
