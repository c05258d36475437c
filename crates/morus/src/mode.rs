//! MORUS v2, as its designers specify it. A *row* is a fifth of the state, and what one update
//! takes in: 16 bytes in MORUS-640, and 32 in MORUS-1280.

use crate::{Nonce, Tag, rows::Rows};
use aead::inout::InOutBuf;
use bitlane_simd::Block;
use bitlane_support::{authenticated::Call, partial};

/// The most bytes of a message or of associated data, whose lengths in bits must fit 64 bits.
pub const MAX_LEN: u64 = u64::MAX / 8;

/// const0 and const1: the Fibonacci numbers modulo 256.
const CONSTANTS: [u8; 32] = {
    let mut bytes = [0; 32];
    bytes[1] = 1;
    let mut i = 2;
    while i < 32 {
        bytes[i] = u8::wrapping_add(bytes[i - 1], bytes[i - 2]);
        i += 1;
    }
    bytes
};

pub struct Message<'a> {
    pub call: Call,
    /// A key of 128 bits is written twice.
    pub key: &'a [u8; 32],
    pub nonce: &'a Nonce,
    pub ad: &'a [u8],
    pub text: InOutBuf<'a, 'a, u8>,
}

impl Message<'_> {
    /// Encrypts or decrypts the text, and returns the tag.
    #[inline(always)]
    pub fn crypt<R: Rows>(self, rows: R) -> Tag {
        let len = self.text.len();
        let mut state = State::initialize(rows, self.key, self.nonce);
        state.absorb(self.ad);

        let (mut whole, rest) = self.text.split_at(len - len % (16 * R::BLOCKS));
        if !rows.fused_crypt(&mut state.s, self.call, whole.reborrow()) {
            // With a constant direction, a seal's update need not wait for the keystream.
            match self.call {
                Call::Seal => state.crypt_whole_rows(Call::Seal, whole.into_chunks().0),
                Call::Open => state.crypt_whole_rows(Call::Open, whole.into_chunks().0),
            }
        }
        if !rest.is_empty() {
            state.crypt_partial_row(self.call, rest);
        }
        state.finalize(self.ad.len() as u64, len as u64)
    }
}

struct State<R: Rows> {
    rows: R,
    s: [R::Row; 5],
}

impl<R: Rows> State<R> {
    /// StateUpdate. Each rotation gives its count for MORUS-640, and then that for MORUS-1280.
    #[inline(always)]
    fn update(&mut self, m: R::Row) {
        let (r, s, m) = (self.rows, &mut self.s, &m);
        r.run(
            #[inline(always)]
            move || {
                let ([mut s0, mut s1, mut s2, mut s3, mut s4], m) = (*s, *m);
                s0 = r.xor3_rotl::<5, 13>(s0, s3, s1 & s2);
                s3 = r.rotate_row(s3, 1);
                s1 = r.xor3_rotl::<31, 46>(s1 ^ m, s4, s2 & s3);
                s4 = r.rotate_row(s4, 2);
                s2 = r.xor3_rotl::<7, 38>(s2 ^ m, s0, s3 & s4);
                s0 = r.rotate_row(s0, 3);
                s3 = r.xor3_rotl::<22, 7>(s3 ^ m, s1, s4 & s0);
                s1 = r.rotate_row(s1, 2);
                s4 = r.xor3_rotl::<13, 4>(s4 ^ m, s2, s0 & s1);
                s2 = r.rotate_row(s2, 1);
                *s = [s0, s1, s2, s3, s4];
            },
        );
    }

    #[inline(always)]
    fn repeat_update<const TIMES: usize>(&mut self, m: R::Row) {
        if !self.rows.fused_repeat(&mut self.s, m, TIMES) {
            for _ in 0..TIMES {
                self.update(m);
            }
        }
    }

    #[inline(always)]
    fn xor_keystream(&self, text: R::Row) -> R::Row {
        let (r, [s0, s1, s2, s3, _]) = (self.rows, self.s);
        r.xor3(s0 ^ text, r.rotate_row(s1, 3), s2 & s3)
    }

    #[inline(always)]
    fn initialize(rows: R, key: &[u8; 32], nonce: &Nonce) -> Self {
        let key = rows.load(Block::slice_as_chunks(key).0);
        let nonce = rows.load(&[*nonce, Block::default()]);
        let (zeros, ones) = (rows.join([0; 2]), rows.join([u128::MAX; 2]));
        let constants = Block::slice_as_chunks(&CONSTANTS).0;
        let [s3, s4] = match R::BLOCKS {
            1 => [rows.load(constants), rows.load(&constants[1..])],
            _ => [zeros, rows.load(constants)],
        };
        let s = [nonce, key, ones, s3, s4];
        let mut state = Self { rows, s };
        state.repeat_update::<16>(zeros);
        state.s[1] ^= key;
        state
    }

    /// Takes the associated data, whose last row is padded with zeros.
    #[inline(always)]
    fn absorb(&mut self, ad: &[u8]) {
        let (whole, rest) = ad.split_at(ad.len() - ad.len() % (16 * R::BLOCKS));
        if !self.rows.fused_absorb(&mut self.s, whole) {
            for row in Block::slice_as_chunks(whole).0.chunks_exact(R::BLOCKS) {
                self.update(self.rows.load(row));
            }
        }
        if !rest.is_empty() {
            self.update(load_padded(self.rows, rest));
        }
    }

    /// Each row is XORed with the keystream, and then its plaintext updates the state.
    #[inline(always)]
    fn crypt_whole_rows(&mut self, call: Call, mut blocks: InOutBuf<'_, '_, Block>) {
        while blocks.len() >= R::BLOCKS {
            let (mut row, later) = blocks.split_at(R::BLOCKS);
            let input = self.rows.load(row.get_in());
            let output = self.xor_keystream(input);
            self.rows.store(output, row.get_out());
            self.update(match call {
                Call::Seal => input,
                Call::Open => output,
            });
            blocks = later;
        }
    }

    /// The same for less than a row, whose plaintext is padded with zeros.
    #[inline(always)]
    fn crypt_partial_row(&mut self, call: Call, mut bytes: InOutBuf<'_, '_, u8>) {
        let (rows, len) = (self.rows, bytes.len());
        let input = load_padded(rows, bytes.get_in());
        let output = self.xor_keystream(input);

        let [low, high] = rows.split(output);
        let (first, second) = bytes.get_out().split_at_mut(len.min(16));
        partial::write(low, first);
        partial::write(high, second);
        self.update(match call {
            Call::Seal => input,
            // Past the end of the message, the output holds keystream where the padding belongs.
            Call::Open => output & load_padded(rows, &[0xff; 32][..len]),
        });
    }

    /// Takes both lengths, in bits. The tag is the first 128 bits of the keystream that follows.
    #[inline(always)]
    fn finalize(mut self, ad_len: u64, len: u64) -> Tag {
        let bits = u128::from(len << 3) << 64 | u128::from(ad_len << 3);
        let lengths = self.rows.join([bits, 0]);
        self.s[4] ^= self.s[0];
        self.repeat_update::<10>(lengths);
        let keystream = self.xor_keystream(self.rows.join([0; 2]));
        self.rows.split(keystream)[0].to_le_bytes().into()
    }
}

/// A row of `bytes`, which are too few for one, and then zeros.
#[inline(always)]
fn load_padded<R: Rows>(rows: R, bytes: &[u8]) -> R::Row {
    match bytes.split_first_chunk() {
        Some((first, rest)) if R::BLOCKS == 2 => {
            rows.join([u128::from_le_bytes(*first), partial::read(rest)])
        }
        _ => rows.join([partial::read(bytes), 0]),
    }
}
