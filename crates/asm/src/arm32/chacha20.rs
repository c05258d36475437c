//! ChaCha20.

use super::Neon;
use inout::InOutBuf;

routine!(encrypt(state: *mut u32, input: *const u8, output: *mut u8, blocks: usize)
    = "encrypt_all" in "chacha20");

impl Neon {
    /// XORs keystream into each whole block of `text`. `state` is the initial state of the first block,
    /// and its counter advances modulo 2^32.
    #[inline]
    pub fn chacha20(self, state: &mut [u32; 16], text: InOutBuf<u8>) {
        let (blocks, (input, output)) = (text.len() / 64, text.into_raw());
        // SAFETY: the CPU has NEON, and the input and the output have that many blocks. They may be the same
        // memory, since bytes are read before they are written.
        unsafe { encrypt(state.as_mut_ptr(), input, output, blocks) };
    }
}
