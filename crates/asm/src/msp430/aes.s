; Fixsliced AES on one block, in the layout of `Words` in `bitlane-support`: bit `4 * row + column` of a
; plane is that cell.
;
; r4 to r11 hold the planes, and r12 to r15 are scratch. The frame has, from the stack pointer upwards:
; the address of the next round key, the rounds that remain, the step from one row of the output to the
; next, and the address of the output.

; `key` is the first word of the frame.
.macro add_key key
    mov  \key, r12
    .irp plane, r4, r5, r6, r7, r8, r9, r10, r11
        xor  @r12+, \plane
    .endr
    mov  r12, \key
.endm

.macro rotate_right word, bits
    .rept \bits
        bit  #1, \word
        rrc  \word
    .endr
.endm

; `word` takes the bits of r13 that are under `mask`.
.macro take_bits word, mask
    xor  \word, r13
    and  #\mask, r13
    xor  r13, \word
.endm

; Each cell takes the one that is a row further down, and `layout` columns further right. A column that
; wraps around has already moved a row by doing so.
.macro one_row_down word, layout
    .if \layout
        rotate_right \word, \layout
        mov  \word, r13
        rotate_right r13, 4
        take_bits \word, (0x1111*(15>>\layout))
    .else
        rotate_right \word, 4
    .endif
.endm

; The same twice. An odd layout then swaps the halves of each row.
.macro two_rows_down word, layout
    swpb \word
    .if \layout & 1
        mov  \word, r13
        .rept 2
            rra  r13
            rla  \word
        .endr
        take_bits \word, 0x3333
    .endif
.endm

; With `next` for the cell below, and `pair = cell ^ next`, MixColumns gives
; `2 * pair ^ next ^ (the pair two rows below)`. A plane of `2 * pair` is the one below it of `pair`,
; which r14 passes on.
.macro mix_plane plane, layout
    mov  \plane, r12
    one_row_down r12, \layout
    xor  r12, \plane
    xor  r14, r12
    mov  \plane, r14
    two_rows_down \plane, \layout
    xor  r12, \plane
.endm

; MixColumns in the layout of a round whose number is `layout` modulo 4.
.macro mix_columns layout
    clr  r14
    mix_plane r11, \layout
    mov  r14, r15
    .irp plane, r4, r5, r6, r7, r8, r9, r10
        mix_plane \plane, \layout
    .endr
    xor  r14, r11
    ; The reduction: x^8 = x^4 + x^3 + x + 1, whose last term plane 0 has had.
    .irp plane, r5, r7, r8
        xor  r15, \plane
    .endr
.endm

.macro leave_if_last_key
    sub  #2, 2(sp)
    jnz  1f
    br   #.Laes_last_key
1:
.endm

    .irp kept, r4, r5, r6, r7, r8, r9, r10
        push \kept
    .endr
    push r15
    ; After 10 or 14 rounds, ShiftRows is still owed twice. That moves the odd rows by eight bytes.
    mov  r13, r15
    and  #2, r15
    rla  r15
    rla  r15
    inc  r15
    push r15
    push r13
    push r12

    ; Row by row, each bit of a cell passes through the carry into its plane.
    mov  #4, r15
.Laes_load_row:
    mov  #4, r13
.Laes_load_cell:
    mov.b @r14, r12
    .irp plane, r4, r5, r6, r7, r8, r9, r10, r11
        rra  r12
        rrc  \plane
    .endr
    add  #4, r14
    dec  r13
    jnz  .Laes_load_cell
    sub  #15, r14
    dec  r15
    jnz  .Laes_load_row

    tst  2(sp)
    jnz  .Laes_four_rounds
    call #.Laes_sub_bytes
    br   #.Laes_store

.Laes_four_rounds:
    call #.Laes_add_key_and_sub_bytes
    mix_columns 1
    call #.Laes_add_key_and_sub_bytes
    leave_if_last_key
    mix_columns 2
    call #.Laes_add_key_and_sub_bytes
    mix_columns 3
    call #.Laes_add_key_and_sub_bytes
    leave_if_last_key
    mix_columns 0
    br   #.Laes_four_rounds

.Laes_last_key:
    add_key 0(sp)

    ; The cells go back the same way. r14 is a cell's offset modulo 16, and r15 counts them.
.Laes_store:
    clr  r14
    mov  #16, r15
.Laes_store_cell:
    .irp plane, r11, r10, r9, r8, r7, r6, r5, r4
        rra  \plane
        rlc  r12
    .endr
    and  #15, r14
    mov  6(sp), r13
    add  r14, r13
    mov.b r12, 0(r13)
    add  #4, r14
    dec  r15
    bit  #3, r15
    jnz  .Laes_store_cell
    add  4(sp), r14
    tst  r15
    jnz  .Laes_store_cell

    add  #8, sp
    .irp kept, r10, r9, r8, r7, r6, r5, r4
        pop  \kept
    .endr
    ret

; It runs on into `aes_sub_bytes.s`. The return address lies below the frame.
.Laes_add_key_and_sub_bytes:
    add_key 2(sp)

.irp name, add_key, rotate_right, take_bits, one_row_down, two_rows_down, mix_plane, mix_columns, leave_if_last_key
    .purgem \name
.endr
