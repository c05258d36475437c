//! AES's encryption, fixsliced.

use crate::leaves::aes::Blocks;

/// Encrypts two blocks, of which the second lies `offset` bytes after the first: 16, or 0 for one block.
///
/// `rounds` is even, and `keys` has 16 bytes for each and 16 more. With zero rounds it reads no key, and
/// applies only the S-box without its constant.
// SAFETY: it saves r4 to r11, and its other stores go to its frame and the output. No access to an
// argument needs alignment.
#[unsafe(naked)]
unsafe extern "C" fn encrypt_pair(
    keys: *const u8,
    rounds: usize,
    input: *const u8,
    output: *mut u8,
    offset: usize,
) {
    core::arch::naked_asm!(
        include_str!("aes.s"),
        include_str!("aes_sub_bytes.s"),
        options(raw),
    )
}

#[inline]
pub fn encrypt(keys: &[[u8; 16]], blocks: Blocks<'_>) {
    assert!(keys.len() % 2 == 1);
    let (rounds, keys) = (keys.len() - 1, keys.as_ptr().cast());
    let (count, (input, output)) = (blocks.len(), blocks.into_raw());
    let mut i = 0;
    while i < count {
        let offset = if i + 1 < count { 16 } else { 0 };
        // SAFETY: the rounds are even and have their keys, and both blocks lie in the buffer. It reads
        // them before it writes.
        unsafe {
            encrypt_pair(
                keys,
                rounds,
                input.add(i).cast(),
                output.add(i).cast(),
                offset,
            )
        };
        i += 2;
    }
}

#[inline]
pub fn sub_word(word: u32) -> u32 {
    let mut columns = [word; 4];
    let block = columns.as_mut_ptr().cast::<u8>();
    // SAFETY: zero rounds take no key, and `columns` is a block.
    unsafe { encrypt_pair(core::ptr::null(), 0, block, block, 0) };
    columns[0] ^ 0x6363_6363
}
