; The S-box without its constant, as a subroutine on the planes in r4 to r11. It changes r12 to r15.
;
; The gates and their names are those of `sub_bytes` and `invert` in `bitlane-support`, but that their
; sums `r` are `s` here. The order is the best that a search found for twelve registers, where a gate
; overwrites one of its operands. A wire that is computed twice takes less time that way than in memory.

.Laes_sub_bytes:
    sub  #14, sp

    ; The change of basis to the halves h and l, and the norm n. h1 is x6, and l8 is x1.
    xor  r9, r11        ; l3 = x7 ^ x5
    mov  r6, r12
    xor  r5, r12        ; t0 = x2 ^ l8
    xor  r12, r9        ; h0 = x5 ^ t0
    xor  r7, r12        ; l0 = t0 ^ x3
    mov  r12, r13
    xor  r11, r13       ; l6 = l0 ^ l3
    mov  r13, r14
    xor  r5, r14        ; l7 = l6 ^ l8
    mov  r12, 0(sp)     ; l0
    xor  r13, r8        ; h3 = x4 ^ l6
    bis  r9, r12        ; p0 = l0 | h0
    mov  r8, r15
    xor  r9, r15        ; h6 = h3 ^ h0
    xor  r8, r6         ; m1 = x2 ^ h3
    mov  r8, 2(sp)      ; h3
    xor  r10, r9        ; h2 = h0 ^ h1
    and  r15, r13       ; p6 = l6 & h6
    xor  r14, r4        ; h8 = x0 ^ l7
    xor  r4, r15        ; h7 = h6 ^ h8
    xor  r15, r7        ; m0 = x3 ^ h7
    xor  r7, r13        ; n1 = p6 ^ m0
    mov  r6, r7
    xor  r9, r7         ; l2 = m1 ^ h2
    mov  r15, 4(sp)     ; h7
    xor  r5, r7         ; l5 = l2 ^ l8
    and  r11, r8        ; p3 = h3 & l3
    and  r4, r5         ; p8 = l8 & h8
    xor  r7, r11        ; l4 = l3 ^ l5
    xor  r9, r4         ; h5 = h8 ^ h2
    bis  r14, r15       ; p7 = h7 | l7
    and  r7, r4         ; p5 = h5 & l5
    xor  r15, r4        ; n0 = p5 ^ p7
    xor  r4, r8         ; n3 = p3 ^ n0
    xor  r6, r8         ; n4 = n3 ^ m1
    bis  r9, r6         ; p2 = m1 | h2
    xor  r15, r6        ; n2 = p2 ^ p7
    xor  r5, r8         ; n5 = n4 ^ p8
    xor  r11, r14       ; l1 = l7 ^ l4
    mov  r14, r15
    and  r10, r15       ; p1 = l1 & h1
    xor  r13, r4        ; n9 = n0 ^ n1
    xor  r13, r15       ; n6 = p1 ^ n1
    xor  r6, r15        ; n7 = n6 ^ n2
    mov  4(sp), r13
    xor  r10, r13       ; h4 = h7 ^ h1
    xor  r5, r6         ; n8 = n2 ^ p8
    xor  r6, r12        ; n10 = p0 ^ n8
    mov  r11, r6
    and  r13, r6        ; p4 = l4 & h4
    xor  r12, r15       ; e2 = n7 ^ n10
    xor  r6, r4         ; n11 = n9 ^ p4

    ; The inverse of the norm, d.
    mov  r12, r5
    and  r8, r5         ; e0 = n10 & n5
    mov  r5, r6
    xor  r4, r6         ; e1 = e0 ^ n11
    and  r15, r6        ; e3 = e1 & e2
    xor  r12, r15       ; n7 = e2 ^ n10
    xor  r5, r6         ; e4 = e3 ^ e0
    xor  r15, r5        ; e7 = e0 ^ n7
    and  r6, r15        ; e5 = n7 & e4
    xor  r12, r15       ; d5 = e5 ^ n10
    xor  r5, r6         ; d4 = e4 ^ e7
    and  r8, r12        ; e0 = n10 & n5
    xor  r4, r8         ; e6 = n5 ^ n11
    and  r8, r5         ; e8 = e7 & e6
    xor  r4, r5         ; d1 = e8 ^ n11
    xor  r5, r12        ; e9 = e0 ^ d1
    and  r4, r12        ; e10 = e9 & n11
    xor  r12, r8        ; d2 = e6 ^ e10
    mov  r7, r4
    xor  r11, r4        ; l3 = l5 ^ l4

    ; The products of each half with d, and their sums.
    mov  r5, r12
    and  r10, r12       ; q1 = d1 & h1
    mov  r12, 6(sp)     ; q1
    mov  r5, r12
    and  r14, r12       ; q10 = d1 & l1
    mov  r12, 8(sp)     ; q10
    and  r6, r11        ; q13 = l4 & d4
    mov  r6, r12
    and  r13, r12       ; q4 = d4 & h4
    mov  r11, 10(sp)    ; q13
    xor  r9, r10        ; h0 = h1 ^ h2
    xor  r8, r5         ; d0 = d1 ^ d2
    and  r5, r10        ; q0 = h0 & d0
    mov  2(sp), r11     ; h3
    xor  r11, r13       ; h5 = h4 ^ h3
    xor  r15, r6        ; d3 = d4 ^ d5
    mov  r10, 2(sp)     ; q0
    mov  r15, r10
    and  r13, r10       ; q5 = d5 & h5
    xor  r9, r13        ; h8 = h5 ^ h2
    and  r6, r11        ; q3 = h3 & d3
    and  r8, r9         ; q2 = h2 & d2
    xor  r11, r12       ; s5 = q4 ^ q3
    xor  r10, r11       ; s9 = q3 ^ q5
    mov  r12, 12(sp)    ; s5
    mov  @sp, r10       ; l0
    mov  r5, r12
    and  r10, r12       ; q9 = d0 & l0
    xor  r10, r14       ; l2 = l1 ^ l0
    xor  r4, r10        ; l6 = l0 ^ l3
    xor  r6, r5         ; d6 = d0 ^ d3
    and  r6, r4         ; q12 = l3 & d3
    mov  r15, r6
    and  r7, r6         ; q14 = d5 & l5
    xor  r8, r15        ; d8 = d5 ^ d2
    and  r14, r8        ; q11 = d2 & l2
    xor  r8, r12        ; s8 = q9 ^ q11
    xor  r7, r14        ; l8 = l2 ^ l5
    mov  r15, r7
    and  r14, r7        ; q17 = d8 & l8
    xor  r7, r12        ; s10 = s8 ^ q17
    xor  r7, r4         ; s17 = q12 ^ q17
    xor  r10, r14       ; l7 = l8 ^ l6
    mov  4(sp), r7      ; h7
    xor  r13, r7        ; h6 = h7 ^ h8
    and  r5, r7         ; q6 = h6 & d6
    and  r5, r10        ; q15 = l6 & d6
    xor  r15, r5        ; d7 = d6 ^ d8
    and  r5, r14        ; q16 = l7 & d7
    and  4(sp), r5      ; q7 = d7 & h7
    and  r15, r13       ; q8 = h8 & d8
    xor  r14, r7        ; s3 = q6 ^ q16
    mov  10(sp), r15
    xor  r10, r15       ; s0 = q13 ^ q15
    xor  r15, r6        ; s4 = q14 ^ s0
    xor  r11, r14       ; s12 = q16 ^ s9
    xor  r5, r14        ; s21 = s12 ^ q7
    xor  r7, r8         ; s13 = q11 ^ s3
    xor  r6, r7         ; s6 = s3 ^ s4
    xor  r12, r6        ; y6 = s4 ^ s10
    xor  r13, r12       ; s15 = s10 ^ q8
    xor  r14, r12       ; y2 = s15 ^ s21
    mov  6(sp), r14
    xor  r13, r14       ; s2 = q1 ^ q8
    xor  r9, r5         ; s1 = q7 ^ q2
    xor  r14, r7        ; s11 = s6 ^ s2
    xor  r7, r13        ; s16 = q8 ^ s11
    xor  r5, r13        ; y7 = s16 ^ s1
    xor  r7, r11        ; s14 = s9 ^ s11
    xor  12(sp), r5     ; s7 = s1 ^ s5
    xor  r9, r11        ; y1 = s14 ^ q2
    mov  2(sp), r9      ; q0
    xor  r5, r8         ; s19 = s13 ^ s7
    xor  r5, r14        ; y3 = s2 ^ s7
    xor  r10, r8        ; s20 = s19 ^ q15
    xor  r9, r7         ; y5 = s11 ^ q0
    xor  r14, r15       ; s18 = s0 ^ y3
    xor  8(sp), r8      ; s22 = s20 ^ q10
    xor  r15, r4        ; y0 = s17 ^ s18
    xor  r9, r8         ; y4 = s22 ^ q0

    ; Each result to its plane.
    mov  r11, r5        ; y1
    mov  r7, r9         ; y5
    mov  r14, r7        ; y3
    mov  r6, r10        ; y6
    mov  r12, r6        ; y2
    mov  r13, r11       ; y7

    add  #14, sp
    ret
