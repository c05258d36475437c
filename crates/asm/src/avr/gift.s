; GIFTb-128, fixsliced.
;
;   r2 to r17    the slices, four registers each, lowest byte first
;   r18 to r21   scratch
;   r22          how many times the five phases are still to run
;   r24, r25     the block
;   X, Z         the next round key, and the next constant. The constants are in flash, at label 3
;
; Macros name a register by its number, and a slice by that of its lowest byte. There is no AND-NOT, so
; slices 0 to 2 are held complemented, which leaves one NOT in the S-box.

; The S-box on two bytes of each slice. x0 becomes y3, and x3 becomes y0.
.macro gift_sub_cells x0, x1, x2, x3
    movw r18, \x0
    movw r20, \x0
    .irp i, 0, 1
        or   18+\i, \x2+\i
        and  20+\i, \x1+\i
        eor  \x1+\i, 18+\i              ; t = x1 ^ (x0 & x2)
        eor  \x2+\i, 20+\i              ; u = x2 ^ (x0 | x1)
    .endr
    movw r18, \x1
    .irp i, 0, 1
        and  18+\i, \x3+\i
        eor  \x0+\i, 18+\i              ; ~y3 = ~x0 ^ (t & x3)
        eor  \x3+\i, \x2+\i             ; ~y0 = u ^ x3
        eor  \x1+\i, \x3+\i             ; y1 = t ^ ~y0
    .endr
    movw r18, \x1
    .irp i, 0, 1
        com  18+\i
        or   18+\i, \x0+\i
        eor  \x2+\i, 18+\i              ; ~y2 = u ^ ~(y3 & y1)
    .endr
.endm

; A round but for its moves. Slices 0 and 3 trade places. The key of slice 1 and the constant are
; stored complemented, so each slice ends up as the next round needs it.
.macro gift_round x0, x3
    gift_sub_cells \x0, 6, 10, \x3
    gift_sub_cells \x0+2, 8, 12, \x3+2
    .irp byte, 6, 7, 8, 9, 10, 11, 12, 13
        ld   r18, X+
        eor  \byte, r18
    .endr
    .irp i, 0, 1, 2, 3
        lpm  r18, Z+
        eor  \x0+\i, r18
    .endr
.endm

; In two bytes, the bits of `mask` trade places with those `distance` above them.
.macro gift_swap_bits x, mask, distance
    movw r18, \x
    .irp i, 0, 1
        andi 18+\i, \mask
        eor  \x+\i, 18+\i
        .rept \distance
            lsl  18+\i
            lsr  \x+\i
        .endr
        or   \x+\i, 18+\i
    .endr
.endm

; Rotates each nibble of two bytes by one: `shift` moves three bits, and bit `from` goes to bit `to`.
.macro gift_rotate_nibbles x, shift, from, to
    movw r18, \x
    .irp i, 0, 1
        \shift \x+\i
        bst  18+\i, \from
        bld  \x+\i, \to
        bst  18+\i, \from+4
        bld  \x+\i, \to+4
    .endr
.endm

; Rotates 16 bits right by 4 if `mask` is 0xf0, and by 12 if it is 0x0f.
.macro gift_rotate_half x, mask
    swap \x
    swap \x+1
    mov  r18, \x
    eor  r18, \x+1
    andi r18, \mask
    eor  \x, r18
    eor  \x+1, r18
.endm

; Rotates each byte of a slice left by `count`.
.macro gift_rotate_bytes x, count
    .irp i, 0, 1, 2, 3
        .if \count >= 4
            swap \x+\i
        .endif
        .rept \count % 4
            lsl  \x+\i
            adc  \x+\i, r1
        .endr
    .endr
.endm

; Exchanges two registers, or with `movw` two pairs.
.macro gift_exchange move, a, b
    \move r18, \a
    \move \a, \b
    \move \b, r18
.endm

.macro gift_complement
    .irp byte, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13
        com  \byte
    .endr
.endm

    .irp byte, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17
        push \byte
    .endr
    movw r30, r24
    .irp byte, 5, 4, 3, 2, 9, 8, 7, 6, 13, 12, 11, 10, 17, 16, 15, 14
        ld   \byte, Z+
    .endr
    gift_complement
    ldi  r30, lo8(3f)
    ldi  r31, hi8(3f)
    ldi  r22, 8

1:  ; The nibbles of slices 0, 1 and 2 rotate right by 1, 2 and 3.
    gift_round 2, 14
    .irp half, 0, 2
        gift_rotate_nibbles 14+\half, lsr, 0, 3
        gift_swap_bits 6+\half, 0x33, 2
        gift_rotate_nibbles 10+\half, lsl, 3, 0
    .endr

    ; Their halves rotate right by 4, 8 and 12.
    gift_round 14, 2
    .irp half, 0, 2
        gift_rotate_half 2+\half, 0xf0
        gift_exchange mov, 6+\half, 7+\half
        gift_rotate_half 10+\half, 0x0f
    .endr

    ; Neighbouring bits trade places: in the low half of slice 0, in all of slice 1, and in the high half
    ; of slice 2. Then the halves of slices 0 and 2 do.
    gift_round 2, 14
    .irp half, 14, 6, 8, 12
        gift_swap_bits \half, 0x55, 1
    .endr
    gift_exchange movw, 14, 16
    gift_exchange movw, 10, 12

    ; Their bytes rotate left by 2, 4 and 6.
    gift_round 14, 2
    gift_rotate_bytes 2, 2
    gift_rotate_bytes 6, 4
    gift_rotate_bytes 10, 6

    ; The slices rotate right by 24, 16 and 8, and slices 0 and 3 return to their first places.
    gift_round 2, 14
    movw r18, r14
    movw r20, r16
    movw r14, r2
    movw r16, r4
    .irp i, 0, 1, 2, 3
        mov  2+(\i+1)%4, 18+\i
    .endr
    gift_exchange movw, 6, 8
    movw r18, r10
    movw r20, r12
    .irp i, 0, 1, 2, 3
        mov  10+(\i+3)%4, 18+\i
    .endr

    dec  r22
    breq 2f
    rjmp 1b

2:  gift_complement
    movw r30, r24
    .irp byte, 5, 4, 3, 2, 9, 8, 7, 6, 13, 12, 11, 10, 17, 16, 15, 14
        st   Z+, \byte
    .endr
    .irp byte, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2
        pop  \byte
    .endr

.irp name, sub_cells, round, swap_bits, rotate_nibbles, rotate_half, rotate_bytes, exchange, complement
    .purgem gift_\name
.endr
