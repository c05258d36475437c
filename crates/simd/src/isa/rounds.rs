//! AES rounds, in a shape that costs nothing on x86 or on Arm.

use crate::{Isa, arithmetic::Arithmetic};

/// [`Encrypt`] or [`Decrypt`], for code that is written once for both.
pub trait Direction: Copy {
    /// Whether this is [`Decrypt`].
    const DECRYPT: bool;
}

/// The forward direction of a cipher.
#[derive(Clone, Copy)]
pub enum Encrypt {}

/// The inverse direction of a cipher.
#[derive(Clone, Copy)]
pub enum Decrypt {}

impl Direction for Encrypt {
    const DECRYPT: bool = false;
}

impl Direction for Decrypt {
    const DECRYPT: bool = true;
}

/// AES rounds on each block of a register `V`.
///
/// Decryption is the *equivalent inverse cipher* of FIPS 197: the inverse of each step, in the
/// order of encryption.
pub trait AesRounds<V>: Copy {
    /// Blocks between two rounds. x86 adds a key after a round and Arm before it, so there the
    /// state carries a pending key.
    type State: Copy;

    /// AddRoundKey.
    fn begin<D: Direction>(self, blocks: V, key: V) -> Self::State;

    /// SubBytes, ShiftRows, MixColumns and AddRoundKey, under a key from [`Self::middle_key`].
    fn round<D: Direction>(self, state: Self::State, key: V) -> Self::State;

    /// SubBytes, ShiftRows and AddRoundKey.
    fn last_round<D: Direction>(self, state: Self::State, key: V) -> V;

    /// The blocks after a full round of encryption, for a cipher that ends with one.
    fn end(self, state: Self::State) -> V;

    /// InvMixColumns.
    fn inv_mix_columns(self, blocks: V) -> V;

    /// A round key in the form that [`Self::round`] takes.
    #[inline(always)]
    fn middle_key<D: Direction>(self, key: V) -> V {
        if D::DECRYPT {
            self.inv_mix_columns(key)
        } else {
            key
        }
    }
}

/// An instruction set with AES instructions. None overrides [`AesRounds::middle_key`], so they all take
/// the same round keys.
pub trait Aes: Isa<V: Arithmetic> + AesRounds<Self::V> {
    /// Registers for long inputs, which may be wider still.
    type Widest: Aes<Narrow = Self::Narrow>;

    /// The token of [`Self::Widest`].
    fn widest(self) -> Self::Widest;

    /// [`Isa::value_barrier`] for a state.
    fn state_barrier(self, state: Self::State) -> Self::State;

    /// [`Shuffle::zip64`](crate::Shuffle::zip64), which every CPU with AES instructions has.
    fn zip64(self, a: Self::V, b: Self::V) -> [Self::V; 2];
}
