//! The shape of Camellia (RFC 3713), which every backend reads from here.
//!
//! A block is two *halves* of eight bytes. A byte's *position* in its half counts from the most
//! significant. A *group* is six rounds, and between two groups lies a *layer* of FL and its inverse.

/// The index of the half that the first round of encryption reads.
pub const LEFT: usize = 0;
/// The index of the other half.
pub const RIGHT: usize = 1;

/// At each position, how far the byte is rotated left before the S-box s1: `s4(x) = s1(x <<< 1)`.
pub const ROTATION_BEFORE: [u32; 8] = [0, 0, 0, 1, 0, 0, 1, 0];

/// At each position, how far it is rotated after s1: `s2(x) = s1(x) <<< 1`, `s3(x) = s1(x) <<< 7`.
pub const ROTATION_AFTER: [u32; 8] = [0, 1, 7, 0, 1, 7, 0, 0];

/// The rotations of the P-function, in bytes. On the 32-bit words of `u || v`, it is
/// `u ^= v <<< 8; v ^= u <<< 16; u ^= v <<< 24; v ^= u <<< 24`, and the result is `v || u`.
pub const P_ROTATIONS: [usize; 4] = [1, 2, 3, 3];

/// The `n`th of the 16 XORs of bytes in the P-function: the position that changes, and the other.
#[inline(always)]
pub const fn p_addition(n: usize) -> (usize, usize) {
    let (step, byte) = (n / 4, n % 4);
    let word = step % 2;
    (
        4 * word + byte,
        4 * (1 - word) + (byte + P_ROTATIONS[step]) % 4,
    )
}

/// The rounds in a group.
pub const GROUP_ROUNDS: usize = 6;

/// A group's subkeys: those of its rounds, and then two for the layer that follows it.
pub const GROUP_KEYS: usize = GROUP_ROUNDS + 2;

/// The groups with the longer keys. A key of 16 bytes has one fewer.
pub const MAX_GROUPS: usize = 4;

/// The most subkeys between the two whitenings.
pub const MAX_SUBKEYS: usize = MAX_GROUPS * GROUP_KEYS - 2;

/// The rounds of one call. They are a value, so that all key sizes and both directions share code.
#[derive(Clone, Copy)]
pub struct Rounds {
    pub decrypt: bool,
    pub groups: usize,
}

impl Rounds {
    /// The subkeys between the two whitenings.
    #[inline(always)]
    pub fn subkeys(self) -> usize {
        self.groups * GROUP_KEYS - 2
    }

    /// The index of the `n`th of `count` things, which decryption takes in reverse.
    #[inline(always)]
    pub fn nth(self, n: usize, count: usize) -> usize {
        if self.decrypt { count - 1 - n } else { n }
    }
}
