//! ChaCha20.

use inout::InOutBuf;

/// The key, the number of the first block, the nonce and the text.
pub type Encrypt = fn(&[u8; 32], u32, &[u8; 12], InOutBuf<'_, '_, u8>);

/// XORs the keystream into a text of any length (RFC 8439, section 2.4). The counter advances modulo 2^32.
pub const ENCRYPT: Option<Encrypt> = by_core! {
    any(avr, msp430, thumb2) => encrypt,
};

/// What is left to do. The routines name these fields by their offsets, and advance them.
#[cfg(any(avr, msp430, thumb2))]
#[repr(C)]
pub(crate) struct Job<'a> {
    counter: u32,
    key: &'a [u8; 32],
    nonce: &'a [u8; 12],
    input: *const u8,
    output: *mut u8,
    len: usize,
}

#[cfg(any(avr, msp430, thumb2))]
#[inline(always)]
fn encrypt(key: &[u8; 32], counter: u32, nonce: &[u8; 12], text: InOutBuf<'_, '_, u8>) {
    #[cfg(avr)]
    use crate::avr::chacha20::run;
    #[cfg(msp430)]
    use crate::msp430::chacha20::run;
    #[cfg(thumb2)]
    use crate::thumb::chacha20::run;

    let (len, (input, output)) = (text.len(), text.into_raw());
    let job = &mut Job {
        counter,
        key,
        nonce,
        input,
        output,
        len,
    };
    // SAFETY: the input and the output have `len` bytes. They may be the same memory, since each byte is
    // read before it is written.
    unsafe { run(job) };
}
