//! Whole algorithms in assembly, for a CPU whose vectors Rust has no stable intrinsics for.

use inout::InOutBuf;

/// The routines of `bitlane-asm`. Each advances a state over the whole blocks of its input, and leaves
/// any bytes after those alone.
///
/// MORUS's state is five rows of `ROW` bytes: 16 in MORUS-640, and 32 in MORUS-1280.
pub trait Routines: Copy {
    /// Updates MORUS's state with `row`, so many `times`.
    fn morus_repeat<const ROW: usize>(
        self,
        state: &mut [[u8; ROW]; 5],
        row: &[u8; ROW],
        times: usize,
    );

    /// Updates it with each row of `data`.
    fn morus_absorb<const ROW: usize>(self, state: &mut [[u8; ROW]; 5], data: &[u8]);

    /// Encrypts each row of `text`.
    fn morus_encrypt<const ROW: usize>(self, state: &mut [[u8; ROW]; 5], text: InOutBuf<u8>);

    /// Decrypts each row of `text`.
    fn morus_decrypt<const ROW: usize>(self, state: &mut [[u8; ROW]; 5], text: InOutBuf<u8>);

    /// XORs ChaCha20's keystream into each block of `text`. `state` is the initial state of the first.
    fn chacha20(self, state: &mut [u32; 16], text: InOutBuf<u8>);
}
