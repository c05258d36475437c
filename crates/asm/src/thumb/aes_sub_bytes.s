@ The S-box without its constant, as a subroutine on the planes in r0 to r7. It changes r8 to r11 and lr.
@
@ The gates and their names are those of `sub_bytes` and `invert` in `bitlane-support`, but that their
@ sums `r` are `s` here. The order is the best that a search found for fourteen registers. It spills four
@ products, and computes some wires twice, which takes less time than to store and load them.

.Laes_sub_bytes:
    push {r12, lr}
    sub  sp, #16

    @ The change of basis, to the halves h and l.
    mov  r9, r1         @ l8 = x1
    mov  r12, r6        @ h1 = x6
    eors r11, r9, r2    @ t0 = l8 ^ x2
    eors r8, r5, r7     @ l3 = x5 ^ x7
    eors lr, r3, r11    @ l0 = x3 ^ t0
    eors r6, r8, lr     @ l6 = l3 ^ l0
    eors r10, r4, r6    @ h3 = x4 ^ l6
    eors r7, r9, r6     @ l7 = l8 ^ l6
    eors r0, r0, r7     @ h8 = x0 ^ l7
    eors r11, r11, r5   @ h0 = t0 ^ x5

    @ The norm, n.
    ands r4, r9, r0     @ p8 = l8 & h8
    eors r5, r11, r10   @ h6 = h0 ^ h3
    eors r0, r0, r5     @ h7 = h8 ^ h6
    ands r6, r6, r5     @ p6 = l6 & h6
    eors r2, r2, r10    @ m1 = x2 ^ h3
    orrs r7, r7, r0     @ p7 = l7 | h7
    eors r5, r12, r11   @ h2 = h1 ^ h0
    eors r1, r5, r2     @ l2 = h2 ^ m1
    eors r3, r3, r0     @ m0 = x3 ^ h7
    eors r0, r0, r12    @ h4 = h7 ^ h1
    eors r9, r9, r1     @ l5 = l8 ^ l2
    eors r6, r6, r3     @ n1 = p6 ^ m0
    eors r3, r10, r0    @ h5 = h3 ^ h4
    orrs r5, r5, r1     @ p2 = h2 | l2
    ands r3, r3, r9     @ p5 = h5 & l5
    eors r3, r3, r7     @ n0 = p5 ^ p7
    eors r5, r5, r7     @ n2 = p2 ^ p7
    ands r7, r8, r10    @ p3 = l3 & h3
    eors r7, r7, r3     @ n3 = p3 ^ n0
    eors r8, r8, r9     @ l4 = l3 ^ l5
    eors r2, r2, r7     @ n4 = m1 ^ n3
    eors r2, r2, r4     @ n5 = n4 ^ p8
    eors r3, r3, r6     @ n9 = n0 ^ n1
    eors r4, r4, r5     @ n8 = p8 ^ n2
    orrs r7, r11, lr    @ p0 = h0 | l0
    eors r7, r7, r4     @ n10 = p0 ^ n8
    eors r1, r1, lr     @ l1 = l2 ^ l0
    ands r4, r12, r1    @ p1 = h1 & l1
    eors r4, r4, r6     @ n6 = p1 ^ n1
    ands r6, r0, r8     @ p4 = h4 & l4
    eors r3, r3, r6     @ n11 = n9 ^ p4

    @ Its inverse, d.
    ands r6, r2, r7     @ e0 = n5 & n10
    eors r6, r6, r3     @ e1 = e0 ^ n11
    eors r5, r5, r4     @ n7 = n2 ^ n6
    eors r4, r5, r7     @ e2 = n7 ^ n10
    ands r4, r4, r6     @ e3 = e2 & e1
    eors r6, r6, r3     @ e0 = e1 ^ n11
    eors r4, r4, r6     @ e4 = e3 ^ e0
    ands r6, r5, r4     @ e5 = n7 & e4
    eors r6, r6, r7     @ d5 = e5 ^ n10
    ands r7, r7, r2     @ e0 = n10 & n5
    eors r5, r5, r7     @ e7 = n7 ^ e0
    eors r4, r4, r5     @ d4 = e4 ^ e7
    eors r2, r2, r3     @ e6 = n5 ^ n11
    ands r5, r5, r2     @ e8 = e7 & e6
    eors r5, r5, r3     @ d1 = e8 ^ n11
    eors r7, r7, r5     @ e9 = e0 ^ d1
    ands r7, r7, r3     @ e10 = e9 & n11

    @ The products of each half with d, and their sums.
    ands r3, r1, r5     @ q10 = l1 & d1
    str  r3, [sp, #0]   @ q10
    eors r2, r2, r7     @ d2 = e6 ^ e10
    ands r7, r0, r4     @ q4 = h4 & d4
    ands r3, r12, r5    @ q1 = h1 & d1
    str  r3, [sp, #4]   @ q1
    eors r3, lr, r1     @ l2 = l0 ^ l1
    eors r5, r5, r2     @ d0 = d1 ^ d2
    ands r1, r11, r5    @ q0 = h0 & d0
    str  r1, [sp, #8]   @ q0
    eors r12, r12, r11  @ h2 = h1 ^ h0
    eors r11, r11, r10  @ h6 = h0 ^ h3
    eors r1, r10, r0    @ h5 = h3 ^ h4
    ands r0, r8, r4     @ q13 = l4 & d4
    str  r0, [sp, #12]  @ q13
    eors r8, r8, r9     @ l3 = l4 ^ l5
    eors r4, r4, r6     @ d3 = d4 ^ d5
    eors r0, r12, r1    @ h8 = h2 ^ h5
    ands r12, r12, r2   @ q2 = h2 & d2
    ands r1, r1, r6     @ q5 = h5 & d5
    ands r10, r10, r4   @ q3 = h3 & d3
    eors r1, r1, r10    @ s9 = q5 ^ q3
    eors r10, r10, r7   @ s5 = q3 ^ q4
    ands r7, lr, r5     @ q9 = l0 & d0
    eors r5, r5, r4     @ d6 = d0 ^ d3
    ands r4, r4, r8     @ q12 = d3 & l3
    eors lr, lr, r8     @ l6 = l0 ^ l3
    ands r8, r3, r2     @ q11 = l2 & d2
    eors r3, r3, r9     @ l8 = l2 ^ l5
    eors r2, r2, r6     @ d8 = d2 ^ d5
    ands r9, r9, r6     @ q14 = l5 & d5
    ands r6, r3, r2     @ q17 = l8 & d8
    eors r7, r7, r8     @ s8 = q9 ^ q11
    eors r4, r4, r6     @ s17 = q12 ^ q17
    eors r6, r6, r7     @ s10 = q17 ^ s8
    ands r7, r0, r2     @ q8 = h8 & d8
    eors r0, r0, r11    @ h7 = h8 ^ h6
    eors r2, r2, r5     @ d7 = d8 ^ d6
    eors r3, r3, lr     @ l7 = l8 ^ l6
    ands lr, lr, r5     @ q15 = l6 & d6
    ands r5, r5, r11    @ q6 = d6 & h6
    ands r3, r3, r2     @ q16 = l7 & d7
    ands r0, r0, r2     @ q7 = h7 & d7
    eors r5, r5, r3     @ s3 = q6 ^ q16
    eors r2, r7, r6     @ s15 = q8 ^ s10
    eors r3, r3, r1     @ s12 = q16 ^ s9
    eors r3, r3, r0     @ s21 = s12 ^ q7
    eors r2, r2, r3     @ y2 = s15 ^ s21
    ldr  r11, [sp, #12] @ q13
    ldr  r3, [sp, #4]   @ q1
    eors r11, r11, lr   @ s0 = q13 ^ q15
    eors r3, r3, r7     @ s2 = q1 ^ q8
    eors r8, r8, r5     @ s13 = q11 ^ s3
    eors r0, r0, r12    @ s1 = q7 ^ q2
    eors r10, r10, r0   @ s7 = s5 ^ s1
    eors r9, r9, r11    @ s4 = q14 ^ s0
    eors r6, r6, r9     @ y6 = s10 ^ s4
    eors r5, r5, r9     @ s6 = s3 ^ s4
    eors r8, r8, r10    @ s19 = s13 ^ s7
    eors r5, r5, r3     @ s11 = s6 ^ s2
    eors r3, r3, r10    @ y3 = s2 ^ s7
    ldr  r10, [sp, #8]  @ q0
    ldr  r9, [sp, #0]   @ q10
    eors r1, r1, r5     @ s14 = s9 ^ s11
    eors r1, r1, r12    @ y1 = s14 ^ q2
    eors r7, r7, r5     @ s16 = q8 ^ s11
    eors r7, r7, r0     @ y7 = s16 ^ s1
    eors r0, r11, r3    @ s18 = s0 ^ y3
    eors r11, lr, r8    @ s20 = q15 ^ s19
    eors r8, r9, r11    @ s22 = q10 ^ s20
    eors r5, r5, r10    @ y5 = s11 ^ q0
    eors r0, r0, r4     @ y0 = s18 ^ s17
    eors r4, r10, r8    @ y4 = q0 ^ s22

    add  sp, #16
    pop  {r12, pc}
