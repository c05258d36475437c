//! The shape of Camellia, which every backend reads from here.
//!
//! A block is two *halves* of eight bytes. A byte's *position* counts from the most significant.

/// At each position, how far the byte turns left before the S-box s1: that makes s4.
pub const TURN_BEFORE: [u32; 8] = [0, 0, 0, 1, 0, 0, 1, 0];

/// At each position, how far the byte turns left after s1: that makes s2 and s3.
pub const TURN_AFTER: [u32; 8] = [0, 1, 7, 0, 1, 7, 0, 0];

/// The P-function. The two words of a half take turns, the first one first, to add the other one
/// turned left by so many bytes. Then they trade places.
pub const P_TURNS: [usize; 4] = [1, 2, 3, 3];

/// The `n`th of the 16 additions of bytes in the P-function, as the positions to and from.
#[inline(always)]
pub const fn p_addition(n: usize) -> (usize, usize) {
    let (step, byte) = (n / 4, n % 4);
    let word = step % 2;
    (4 * word + byte, 4 * (1 - word) + (byte + P_TURNS[step]) % 4)
}

/// The rounds between two layers of FL and its inverse.
pub const GROUP_ROUNDS: usize = 6;

/// A group's subkeys: those of its rounds, and then two for the layer that follows it.
pub const GROUP_KEYS: usize = GROUP_ROUNDS + 2;

/// The groups with the longer keys. A key of 16 bytes has one fewer.
pub const MAX_GROUPS: usize = 4;

/// The most subkeys between the two whitenings.
pub const MAX_SUBKEYS: usize = MAX_GROUPS * GROUP_KEYS - 2;

/// One transformation: which way it goes, and through how many groups.
#[derive(Clone, Copy)]
pub struct Course {
    pub decrypt: bool,
    pub groups: usize,
}

impl Course {
    /// The subkeys between the two whitenings.
    #[inline(always)]
    pub fn subkeys(self) -> usize {
        self.groups * GROUP_KEYS - 2
    }

    /// The `n`th of `count` things that decryption takes in reverse.
    #[inline(always)]
    pub fn nth(self, n: usize, count: usize) -> usize {
        if self.decrypt { count - 1 - n } else { n }
    }
}
