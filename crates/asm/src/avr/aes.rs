//! AES on bytes, with the S-box in flash. An AVR has no cache, and `lpm` takes three cycles at any address.

use crate::leaves::aes::Blocks;
use core::arch::asm;

/// A table whose index is the low byte of an address.
#[repr(C, align(256))]
struct Page([u8; 256]);

// SAFETY: only `lpm` reads these. The linker puts such sections at the start of the flash, within its reach.
#[unsafe(link_section = ".progmem.data.bitlane_aes_sbox")]
static SBOX: Page = Page(sbox_and_inverse().0);
#[unsafe(link_section = ".progmem.data.bitlane_aes_inverse_sbox")]
static INVERSE_SBOX: Page = Page(sbox_and_inverse().1);

/// FIPS 197, section 5.1.1. The powers of x + 1 are all bytes but zero, and the inverse of the power `i` is
/// the power `255 - i`.
const fn sbox_and_inverse() -> ([u8; 256], [u8; 256]) {
    let (mut powers, mut i) = ([1_u8; 256], 0);
    while i < 255 {
        powers[i + 1] = powers[i] ^ (powers[i] << 1) ^ ((powers[i] >> 7) * 0x1b);
        i += 1;
    }
    // Zero maps to the constant, so its entries are right from the start.
    let (mut sbox, mut inverse) = ([0x63; 256], [0; 256]);
    while i > 0 {
        let (byte, b) = (powers[i], powers[255 - i]);
        let image =
            b ^ b.rotate_left(1) ^ b.rotate_left(2) ^ b.rotate_left(3) ^ b.rotate_left(4) ^ 0x63;
        (sbox[byte as usize], inverse[image as usize]) = (image, byte);
        i -= 1;
    }
    (sbox, inverse)
}

/// Defines a function around the macro `$body` of `aes.s`. It takes the key that is added first, and must
/// have at least one round, and a further key for each.
macro_rules! routine {
    ($name:ident = $body:literal with $table:ident) => {
        #[inline(never)]
        unsafe fn $name(key: *const [u8; 16], input: *const u8, output: *mut u8, rounds: u8) {
            // SAFETY: it reads those keys and a block, and writes a block. It restores Y and r1, and of the
            // other registers it changes only r10 to r17 and those that any call may change.
            unsafe {
                asm!(
                    include_str!("aes.s"),
                    concat!($body, " {}"),
                    "forget_aes",
                    sym $table,
                    in("Z") key, in("X") input, in("r23r22") output, in("r24") rounds,
                    out("r10") _, out("r11") _, out("r12") _, out("r13") _,
                    out("r14") _, out("r15") _, out("r16") _, out("r17") _,
                    clobber_abi("C"),
                );
            }
        }
    };
}

routine!(encrypt_block = "encrypt" with SBOX);
routine!(decrypt_block = "decrypt" with INVERSE_SBOX);

#[inline(always)]
fn rounds(keys: &[[u8; 16]]) -> u8 {
    assert!(matches!(keys.len(), 11..=15));
    keys.len() as u8 - 1
}

#[inline]
pub fn encrypt(keys: &[[u8; 16]], blocks: Blocks<'_>) {
    let rounds = rounds(keys);
    for block in blocks {
        let (input, output) = block.into_raw();
        // SAFETY: the keys run upwards from the first, and both blocks are whole.
        unsafe { encrypt_block(keys.as_ptr(), input.cast(), output.cast(), rounds) };
    }
}

#[inline]
pub fn decrypt(keys: &[[u8; 16]], blocks: Blocks<'_>) {
    let rounds = rounds(keys);
    let last_key = keys.as_ptr().wrapping_add(rounds.into());
    for block in blocks {
        let (input, output) = block.into_raw();
        // SAFETY: the keys run downwards from the last, and both blocks are whole.
        unsafe { decrypt_block(last_key, input.cast(), output.cast(), rounds) };
    }
}

#[inline]
pub fn sub_word(word: u32) -> u32 {
    let [mut a, mut b, mut c, mut d] = word.to_le_bytes();
    // SAFETY: it reads only the S-box, and names the registers that it changes.
    unsafe {
        asm!(
            "ldi r31, hi8({sbox})",
            ".irp byte, {}, {}, {}, {}",
            r"mov r30, \byte",
            r"lpm \byte, Z",
            ".endr",
            inout(reg) a, inout(reg) b, inout(reg) c, inout(reg) d,
            sbox = sym SBOX,
            out("Z") _,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    u32::from_le_bytes([a, b, c, d])
}
