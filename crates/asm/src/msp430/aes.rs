//! AES's encryption, fixsliced.

use crate::leaves::aes::Blocks;

/// Encrypts a block, which it reads before it writes.
///
/// `rounds` is even. `keys` is an even address, and has 16 bytes for each round and 16 more. With zero
/// rounds it reads no key, and applies only the S-box without its constant.
// SAFETY: it saves r4 to r10, and its other stores go to its frame and the output.
#[unsafe(naked)]
unsafe extern "C" fn encrypt_block(
    keys: *const u8,
    rounds: usize,
    input: *const u8,
    output: *mut u8,
) {
    core::arch::naked_asm!(
        include_str!("aes.s"),
        include_str!("aes_sub_bytes.s"),
        options(raw),
    )
}

#[inline]
pub fn encrypt(keys: &[[u8; 16]], blocks: Blocks<'_>) {
    assert!(keys.len() % 2 == 1 && keys.as_ptr().cast::<u16>().is_aligned());
    let (rounds, keys) = (keys.len() - 1, keys.as_ptr().cast());
    for block in blocks {
        let (input, output) = block.into_raw();
        // SAFETY: the rounds are even and have their keys, and both blocks are whole.
        unsafe { encrypt_block(keys, rounds, input.cast(), output.cast()) };
    }
}

#[inline]
pub fn sub_word(word: u32) -> u32 {
    let mut columns = [word, 0, 0, 0];
    let block = columns.as_mut_ptr().cast::<u8>();
    // SAFETY: zero rounds take no key, and `columns` is a block.
    unsafe { encrypt_block(core::ptr::null(), 0, block, block) };
    columns[0] ^ 0x6363_6363
}
