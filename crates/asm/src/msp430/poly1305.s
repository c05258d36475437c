; Poly1305 over whole blocks. `leaves/poly1305.rs` has the formula and its names.
;
; A limb has 16 bits. r12 points at h, and r13 at the table. The addresses of the next block and of the
; blocks' end are on the stack. `.Lmpy` is the address of the multiplier peripheral, or 0 without one.
; Either way to multiply replaces h with the ten limbs of the product.

; With the peripheral, the product is summed a column at a time. Limb n of h is in register 4 + n, but for
; the top, in r14. r15 counts a column's carries.

.set .Lmac, .Lmpy + 4
.set .Lop2, .Lmpy + 8
.set .Lreslo, .Lmpy + 10
.set .Lreshi, .Lmpy + 12
.set .Lsumext, .Lmpy + 14

.macro add_product register, limb_of_table
    mov \register, &.Lmac
    mov 2*(\limb_of_table)(r13), &.Lop2
.endm

; Adds the column's products with the low (0) or the high (1) halves of the table's words. The high halves
; are below 2^13, so they come first, and then cannot carry.
.macro add_products column, half
    .irp n, 4, 5, 6, 7, 8, 9, 10, 11
        .set .Lplace, \column - \half - (\n & 1)
        .if .Lplace >= 0 && .Lplace < 8 && (.Lplace & 1) == 0
            add_product r\n, 6+\column-(\n-4)
            .if \half == 0
                add &.Lsumext, r15
            .endif
        .endif
    .endr
.endm

.macro multiply_by_peripheral
    .irp n, 4, 5, 6, 7, 8, 9, 10, 11
        mov 2*(\n-4)(r12), r\n
    .endr
    mov 16(r12), r14
    ; An interrupt's handler may multiply too. The mask takes effect one instruction late.
    push r2
    dint
    nop
    clr &.Lreslo
    clr &.Lreshi
    .irpc column, 0123456789
        clr r15
        .if \column >= 2
            add_product r14, \column-2
        .endif
        add_products \column, 1
        add_products \column, 0
        mov &.Lreslo, 2*\column(r12)
        mov &.Lreshi, &.Lreslo
        mov r15, &.Lreshi
    .endr
    ; 0 times 0 overwrites both operands and the result.
    clr &.Lmpy
    clr &.Lop2
    nop
    pop r2
    nop
.endm

; Without it, each step adds the rows that one bit of each word of h selects, and halves the sum, which is
; in r4 to r11. The bits that leave the sum enter the first word of h, as that word's own bits leave it.

; Adds the row at r13 if the carry is set, and advances r13 to its end. `bic` leaves the flags alone.
.macro add_row_if_carry
    subc r14, r14
    add_row
.endm

; The same, if r14 is 0 and not all ones.
.macro add_row
    .irp n, 4, 5, 6, 7, 8, 9, 10, 11
        mov @r13+, r15
        bic r14, r15
        .if \n == 4
            add r15, r\n
        .else
            addc r15, r\n
        .endif
    .endr
.endm

.macro multiply_by_masks
    .irp n, 4, 5, 6, 7, 8, 9, 10, 11
        clr r\n
    .endr
    add #12, r13
    .irpc half, 01
        push #16
        rra 2*\half(r12)
        subc r14, r14
3:      add_row
        .irpc word, 123
            sub #20, r13
            rra 4*\word+2*\half(r12)
            add_row_if_carry
        .endr
        .irp n, 11, 10, 9, 8, 7, 6, 5, 4
            rrc r\n
        .endr
        rrc 2*\half(r12)
        subc r14, r14
        sub #4, r13
        dec 0(r1)
        jnz 3b
        incd r1
    .endr

    ; The top is at most 6. The last row is added that many times.
    sub #12, r13
    push #6
4:  cmp @r1, 16(r12)
    add_row_if_carry
    sub #16, r13
    dec 0(r1)
    jnz 4b
    incd r1
    .irp n, 4, 5, 6, 7, 8, 9, 10, 11
        mov r\n, 2*(\n-2)(r12)
    .endr
.endm

    .irp register, r4, r5, r6, r7, r8, r9, r10, r15, r14
        push \register
    .endr
    br #.Lpoly1305_any_left

.Lpoly1305_block:
    ; h += block + 2^128. The block may have an odd address.
    mov @r1, r14
    clrc
    .irp byte, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
        addc.b @r14+, \byte(r12)
    .endr
    addc #1, 16(r12)
    mov r14, 0(r1)

    .if .Lmpy
        multiply_by_peripheral
    .else
        multiply_by_masks
    .endif

    ; The product's fifth word is 4x and two more bits. Modulo p, x 2^130 is 4x + x.
    mov 16(r12), r4
    mov 18(r12), r5
    and #3, 16(r12)
    clr 18(r12)
    bic #3, r4
    mov r4, r6
    mov r5, r7
    clrc
    .rept 2
        rrc r7
        rrc r6
    .endr
    add r6, r4
    addc r7, r5
    add r4, 0(r12)
    addc r5, 2(r12)
    .irpc limb, 2345678
        adc 2*\limb(r12)
    .endr

.Lpoly1305_any_left:
    cmp @r1, 2(r1)
    jeq 5f
    br #.Lpoly1305_block
5:  add #4, r1
    .irp register, r10, r9, r8, r7, r6, r5, r4
        pop \register
    .endr
    ret

.irp name, add_product, add_products, multiply_by_peripheral, add_row_if_carry, add_row, multiply_by_masks
    .purgem \name
.endr
