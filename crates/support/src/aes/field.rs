//! Arithmetic in GF(2^8), for constants only: it branches on its operands.

/// What the S-box adds after its linear map. MixColumns leaves a state full of it unchanged.
pub const SBOX_CONSTANT: u8 = 0x63;

/// The product modulo x^8 + x^4 + x^3 + x + 1.
pub const fn multiply(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        if b & 1 != 0 {
            product ^= a;
        }
        a = (a << 1) ^ if a & 0x80 != 0 { 0x1b } else { 0 };
        b >>= 1;
    }
    product
}

/// The first row of InvMixColumns' matrix. Each further row is the one above, rotated right.
pub const INV_MIX_ROW: [u8; 4] = [0x0e, 0x0b, 0x0d, 0x09];
