; GIFTb-128, fixsliced.
;
;   r4 to r11    the slices, two registers each, low half first. The last is held complemented
;   r12, r15     scratch
;   r13, r14     the next round key, and the next constant

; The S-box on one half of each slice. x0 becomes y3, and x3 becomes y0.
.macro gift_sub_cells x0, x1, x2, x3
    mov  \x0, r12
    and  \x2, r12
    mov  \x0, r15
    bis  \x1, r15
    xor  r12, \x1                       ; t = x1 ^ (x0 & x2)
    xor  r15, \x2                       ; u = x2 ^ (x0 | x1)
    mov  \x1, r12
    bic  \x3, r12
    xor  r12, \x0                       ; y3 = x0 ^ (t & x3)
    xor  \x2, \x3                       ; y0 = ~x3 ^ u
    xor  \x3, \x1                       ; ~y1 = t ^ y0
    mov  \x0, r12
    bic  \x1, r12
    xor  r12, \x2                       ; y2 = u ^ (y3 & y1)
.endm

; A round but for its moves. Slices 0 and 3 trade places.
.macro gift_round low0, high0, low3, high3
    gift_sub_cells \low0, r6, r8, \low3
    gift_sub_cells \high0, r7, r9, \high3
    .irp x, r6, r7, r8, r9
        xor  @r13+, \x
    .endr
    xor  @r14+, \low0
    xor  @r14+, \high0
.endm

; Rotates each field of `width` bits right by `count`. `low` has the low `width - count` bits of each set.
.macro gift_rotate_fields x, width, count, low
    mov  \x, r12
    .rept \count
        rra  \x
    .endr
    .rept \width-\count
        rla  r12
    .endr
    and  #\low, \x
    bic  #\low, r12
    bis  r12, \x
.endm

; Rotates two registers right by 4 and left by 4.
.macro gift_rotate_apart right, left
    .rept 4
        bit  #1, \right
        rrc  \right
        rla  \left
        adc  \left
    .endr
.endm

; Rotates a slice right by 8 if `mask` is 0xff00, and by 24 if it is 0x00ff.
.macro gift_rotate_slice low, high, mask
    swpb \low
    swpb \high
    mov  \low, r12
    xor  \high, r12
    and  #\mask, r12
    xor  r12, \low
    xor  r12, \high
.endm

.macro gift_exchange a, b
    mov  \a, r12
    mov  \b, \a
    mov  r12, \b
.endm

    .irp x, r4, r5, r6, r7, r8, r9, r10, r12
        push \x
    .endr
    .irp x, r5, r4, r7, r6, r9, r8, r11, r10
        mov.b @r12+, \x
        swpb \x
        mov.b @r12+, r15
        bis  r15, \x
    .endr
    inv  r10
    inv  r11
    mov  #.Lgift_constants, r14

1:  ; The nibbles of slices 0, 1 and 2 rotate right by 1, 2 and 3.
    gift_round r4, r5, r10, r11
    gift_rotate_fields r10, 4, 1, 0x7777
    gift_rotate_fields r11, 4, 1, 0x7777
    gift_rotate_fields r6, 4, 2, 0x3333
    gift_rotate_fields r7, 4, 2, 0x3333
    gift_rotate_fields r8, 4, 3, 0x1111
    gift_rotate_fields r9, 4, 3, 0x1111

    ; Their halves rotate right by 4, 8 and 12.
    gift_round r10, r11, r4, r5
    gift_rotate_apart r4, r8
    gift_rotate_apart r5, r9
    swpb r6
    swpb r7

    ; Neighbouring bits trade places: in the low half of slice 0, in all of slice 1, and in the high half
    ; of slice 2. Then the halves of slices 0 and 2 do, those of slice 0 by name.
    gift_round r4, r5, r10, r11
    .irp x, r10, r6, r7, r9
        gift_rotate_fields \x, 2, 1, 0x5555
    .endr
    gift_exchange r8, r9

    ; Their bytes rotate right by 6, 4 and 2.
    gift_round r11, r10, r4, r5
    gift_rotate_fields r4, 8, 6, 0x0303
    gift_rotate_fields r5, 8, 6, 0x0303
    gift_rotate_fields r6, 8, 4, 0x0f0f
    gift_rotate_fields r7, 8, 4, 0x0f0f
    gift_rotate_fields r8, 8, 2, 0x3f3f
    gift_rotate_fields r9, 8, 2, 0x3f3f

    ; The slices rotate right by 24, 16 and 8, and slices 0 and 3 return to their first places.
    gift_round r4, r5, r11, r10
    gift_rotate_slice r11, r10, 0x00ff
    gift_exchange r6, r7
    gift_rotate_slice r8, r9, 0xff00
    mov  r4, r12
    mov  r11, r4
    mov  r5, r11
    mov  r10, r5
    mov  r12, r10

    cmp  #.Lgift_constants+160, r14
    jne  1b

    inv  r10
    inv  r11
    pop  r12
    .irp x, r5, r4, r7, r6, r9, r8, r11, r10
        mov.b \x, 1(r12)
        swpb \x
        mov.b \x, 0(r12)
        incd r12
    .endr
    .irp x, r10, r9, r8, r7, r6, r5, r4
        pop  \x
    .endr
    ret
