//! MORUS, whose state is five rows of `ROW` bytes: 16 in MORUS-640, and 32 in MORUS-1280.

use super::Neon;
use inout::InOutBuf;

/// The routines for one size of row. Each takes the state, the input, and last a count of rows.
struct Variant {
    /// Its third argument is the distance from one row to the next.
    absorb: unsafe extern "C" fn(*mut u8, *const u8, usize, usize),
    encrypt: Crypt,
    decrypt: Crypt,
}

/// Its third argument is the output.
type Crypt = unsafe extern "C" fn(*mut u8, *const u8, *mut u8, usize);

macro_rules! variant {
    ($file:literal) => {{
        routine!(absorb(state: *mut u8, input: *const u8, stride: usize, rows: usize)
            = "for_each_row absorb" in $file, "morus");
        routine!(encrypt(state: *mut u8, input: *const u8, output: *mut u8, rows: usize)
            = "for_each_row encrypt" in $file, "morus");
        routine!(decrypt(state: *mut u8, input: *const u8, output: *mut u8, rows: usize)
            = "for_each_row decrypt" in $file, "morus");
        Variant { absorb, encrypt, decrypt }
    }};
}

const fn variant(row: usize) -> Variant {
    match row {
        16 => variant!("morus640"),
        32 => variant!("morus1280"),
        _ => panic!("a row has 16 or 32 bytes"),
    }
}

impl Neon {
    /// Updates the state with `row`, so many `times`.
    #[inline]
    pub fn morus_repeat<const ROW: usize>(
        self,
        state: &mut [[u8; ROW]; 5],
        row: &[u8; ROW],
        times: usize,
    ) {
        let absorb = const { variant(ROW).absorb };
        if times != 0 {
            // SAFETY: the CPU has NEON, and with a stride of 0 only `row` is read.
            unsafe { absorb(state.as_mut_ptr().cast(), row.as_ptr(), 0, times) };
        }
    }

    /// Updates the state with each whole row of `data`.
    #[inline]
    pub fn morus_absorb<const ROW: usize>(self, state: &mut [[u8; ROW]; 5], data: &[u8]) {
        let (absorb, rows) = (const { variant(ROW).absorb }, data.len() / ROW);
        if rows != 0 {
            // SAFETY: the CPU has NEON, and `data` has that many rows.
            unsafe { absorb(state.as_mut_ptr().cast(), data.as_ptr(), ROW, rows) };
        }
    }

    /// Encrypts each whole row of `text`.
    #[inline]
    pub fn morus_encrypt<const ROW: usize>(self, state: &mut [[u8; ROW]; 5], text: InOutBuf<u8>) {
        self.crypt(const { variant(ROW).encrypt }, state, text);
    }

    /// Decrypts each whole row of `text`.
    #[inline]
    pub fn morus_decrypt<const ROW: usize>(self, state: &mut [[u8; ROW]; 5], text: InOutBuf<u8>) {
        self.crypt(const { variant(ROW).decrypt }, state, text);
    }

    #[inline]
    fn crypt<const ROW: usize>(
        self,
        routine: Crypt,
        state: &mut [[u8; ROW]; 5],
        text: InOutBuf<u8>,
    ) {
        let (rows, (input, output)) = (text.len() / ROW, text.into_raw());
        if rows != 0 {
            // SAFETY: the CPU has NEON, and both callers give a routine for rows of this size. The input and
            // the output have that many. They may be the same memory, since a row is read before it is written.
            unsafe { routine(state.as_mut_ptr().cast(), input, output, rows) };
        }
    }
}
