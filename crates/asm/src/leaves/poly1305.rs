//! Poly1305, in 32-bit words.
//!
//! h is four words and a *top* of at most 4, which counts 2^128 times. The *table* is words 1 to 3 of the
//! clamped r, each times 5/4, and then words 0 to 3. Its four words from `3 - i` on are *row* `i`, which
//! is r 2^(32 i) modulo p = 2^130 - 5. So modulo p,
//!
//! ```text
//! h r = h[0] row(0) + h[1] row(1) + h[2] row(2) + h[3] row(3) + top row(3) 2^32
//! ```
//!
//! and that fits in five words.

/// h, the table, and the blocks.
pub type Absorb = fn(&mut [u32; 5], &[u32; 7], &[[u8; 16]]);

/// For each block in turn, h becomes (h + block + 2^128) r, not fully reduced.
pub const ABSORB: Option<Absorb> = by_core! {
    avr => crate::avr::poly1305::absorb,
    msp430 => crate::msp430::poly1305::absorb,
    thumb2 => crate::thumb::poly1305::absorb,
};
