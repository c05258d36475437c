@ Fixsliced AES on two blocks, in the layout of `Words` in `bitlane-support`: a byte of a plane is a row,
@ and two bits of it are a column.
@
@ r0 to r7 hold the planes, and r12 points to the next round key. r8 to r11 and lr are scratch.

@ SWAPMOVE: trades the bits of `b` under `mask` with those of `a` that are `distance` higher.
.macro swap_move a, b, distance, mask
    eor  r8, \b, \a, lsr #\distance
    and  r8, r8, #\mask
    eor  \b, \b, r8
    eor  \a, \a, r8, lsl #\distance
.endm

@ A word of a key has one plane in its even bits and the next in its odd bits. Each bit serves both blocks.
.macro add_key_word word, even, odd
    and  r11, \word, #0x55555555
    eor  \even, \even, r11
    eor  \even, \even, r11, lsl #1
    eor  \word, \word, r11
    eor  \odd, \odd, \word
    eor  \odd, \odd, \word, lsr #1
.endm

.macro add_key
    .irp word, r8, r9, r10
        ldr  \word, [r12], #4
    .endr
    add_key_word r8, r0, r1
    add_key_word r9, r2, r3
    add_key_word r10, r4, r5
    ldr  r8, [r12], #4
    add_key_word r8, r6, r7
.endm

@ `to = other ^ moved`, where each cell of `moved` is that of `plane` which is `rows` further down and
@ `columns` further right. That is a rotation of the word, once the columns that wrap around have moved
@ to the next row. `wrap` does that, into `wrapped`, and `add_moved` does the rest.
.macro wrap wrapped, plane, columns
    .if \columns
        eor  \wrapped, \plane, \plane, ror #24
        and  \wrapped, \wrapped, #(0x01010101 * ((1 << (2 * \columns)) - 1))
        eor  \wrapped, \wrapped, \plane
    .endif
.endm

.macro add_moved to, other, wrapped, plane, rows, columns
    .if \columns
        eor  \to, \other, \wrapped, ror #(8 * \rows + 2 * \columns)
    .else
        eor  \to, \other, \plane, ror #(8 * \rows)
    .endif
.endm

@ With `next` for the cell below, and `pair = cell ^ next`, MixColumns gives
@ `2 * pair ^ next ^ (the pair two rows below)`. A plane of `2 * pair` is the one below it of `pair`.
.macro sum_pairs pairs, wrapped, plane, layout
    wrap \wrapped, \plane, \layout
    add_moved \pairs, \plane, \wrapped, \plane, 1, \layout
.endm

.macro finish_plane plane, wrapped, pairs, doubled, layout
    add_moved \plane, \doubled, \wrapped, \plane, 1, \layout
    wrap \wrapped, \pairs, (2*\layout%4)
    add_moved \plane, \plane, \wrapped, \pairs, 2, (2*\layout%4)
.endm

.macro mix_plane plane, pairs, doubled, layout
    sum_pairs \pairs, r8, \plane, \layout
    finish_plane \plane, r8, \pairs, \doubled, \layout
.endm

@ MixColumns in the layout of a round whose number is `layout` modulo 4.
.macro mix_columns layout
    sum_pairs lr, r11, r7, \layout
    mix_plane r0, r9, lr, \layout
    mix_plane r1, r10, r9, \layout
    mix_plane r2, r9, r10, \layout
    mix_plane r3, r10, r9, \layout
    mix_plane r4, r9, r10, \layout
    mix_plane r5, r10, r9, \layout
    mix_plane r6, r9, r10, \layout
    finish_plane r7, r11, lr, r9, \layout
    @ The reduction: x^8 = x^4 + x^3 + x + 1, whose last term plane 0 has had.
    .irp plane, r1, r3, r4
        eor  \plane, \plane, lr
    .endr
.endm

.macro leave_if_last_key
    ldr  r8, [sp]
    cmp  r12, r8
    beq  .Laes_last_key
.endm

@ The columns of the block at r8 are the even words, and those of the second block the odd ones.
.macro each_column access
    ldr  r9, [sp, #52]
    add  r9, r9, r8
    \access r0, [r8]
    \access r2, [r8, #4]
    \access r4, [r8, #8]
    \access r6, [r8, #12]
    \access r1, [r9]
    \access r3, [r9, #4]
    \access r5, [r9, #8]
    \access r7, [r9, #12]
.endm

    @ The frame starts with the address of the last key, the number of rounds, and the addresses of the input
    @ and the output. Above it lies the fifth argument, the offset of the second block.
    mov  r12, r0
    add  r0, r0, r1, lsl #4
    push {r0-r11, lr}
    mov  r8, r2
    each_column ldr
    bl   .Laes_transpose
    ldr  r8, [sp]
    cmp  r12, r8
    bne  .Laes_four_rounds
    bl   .Laes_sub_bytes
    b    .Laes_store

.Laes_four_rounds:
    bl   .Laes_add_key_and_sub_bytes
    mix_columns 1
    bl   .Laes_add_key_and_sub_bytes
    leave_if_last_key
    mix_columns 2
    bl   .Laes_add_key_and_sub_bytes
    mix_columns 3
    bl   .Laes_add_key_and_sub_bytes
    leave_if_last_key
    mix_columns 0
    b    .Laes_four_rounds

.Laes_last_key:
    add_key
    @ After 10 or 14 rounds, ShiftRows is still owed twice. That swaps the halves of the odd rows.
    ldr  r8, [sp, #4]
    tst  r8, #2
    beq  .Laes_store
    .irp plane, r0, r1, r2, r3, r4, r5, r6, r7
        swap_move \plane, \plane, 4, 0x0f000f00
    .endr

.Laes_store:
    bl   .Laes_transpose
    ldr  r8, [sp, #12]
    each_column str
    add  sp, #16
    pop  {r4-r11, pc}

@ In each byte position, bit `j` of word `i` becomes bit `i` of word `j`.
.Laes_transpose:
    swap_move r0, r1, 1, 0x55555555
    swap_move r2, r3, 1, 0x55555555
    swap_move r4, r5, 1, 0x55555555
    swap_move r6, r7, 1, 0x55555555
    swap_move r0, r2, 2, 0x33333333
    swap_move r1, r3, 2, 0x33333333
    swap_move r4, r6, 2, 0x33333333
    swap_move r5, r7, 2, 0x33333333
    swap_move r0, r4, 4, 0x0f0f0f0f
    swap_move r1, r5, 4, 0x0f0f0f0f
    swap_move r2, r6, 4, 0x0f0f0f0f
    swap_move r3, r7, 4, 0x0f0f0f0f
    bx   lr

@ It runs on into `aes_sub_bytes.s`.
.Laes_add_key_and_sub_bytes:
    add_key

.irp name, swap_move, add_key_word, add_key, wrap, add_moved, sum_pairs, finish_plane, mix_plane, mix_columns, leave_if_last_key, each_column
    .purgem \name
.endr
