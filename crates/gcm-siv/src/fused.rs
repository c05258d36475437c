//! Counter mode, alone and together with POLYVAL, for CPUs that have instructions for AES and for carry-less products.

use aead::inout::InOutBuf;
use bitlane_galois::stitch::{Hashed, Stitch};
use bitlane_galois::{ByteOrder::LittleEndian, Progress, hash::HashKey, keystream::Keystream};
use bitlane_simd::carryless::{Carryless, CarrylessIsa, CarrylessMethods, ShiftInByte};
use bitlane_simd::{Aligned, Block128, Isa, cold_path, frame, outline};
use bitlane_support::seam::Counter;

/// Decrypts some whole blocks at the start of `data`, perhaps none, and continues POLYVAL from `s` over
/// most of their plaintext.
#[inline(always)]
pub fn decrypt(
    round_keys: Option<&[Aligned]>,
    authentication_key: &HashKey,
    counter: Counter,
    s: &mut Block128,
    mut data: InOutBuf<'_, '_, u8>,
) -> Progress {
    match round_keys {
        Some(round_keys) => Stitch {
            round_keys,
            hash_key: authentication_key,
            order: LittleEndian,
            hashed: Hashed::Output,
            counter: Block128::from_le(counter.value),
            count_is_2: false,
            y: s,
            data: data.reborrow(),
        }
        .run(),
        _ => Progress::default(),
    }
}

/// XORs `data` with the keystream from `counter` on. `isa` must have instructions.
#[inline(always)]
pub fn ctr(
    isa: CarrylessIsa,
    round_keys: &[Aligned],
    counter: Counter,
    data: &mut InOutBuf<'_, '_, u8>,
) {
    isa.dispatch(&mut Ctr {
        round_keys,
        counter: Block128::from_le(counter.value),
        data: data.reborrow(),
    });
}

struct Ctr<'a> {
    round_keys: &'a [Aligned],
    counter: Block128,
    data: InOutBuf<'a, 'a, u8>,
}

impl<'a> Ctr<'a> {
    /// The keystream from byte `start` on.
    #[inline(always)]
    fn keystream<C: Carryless>(&self, isa: C, start: usize) -> Keystream<'a, C> {
        let counter = isa.load_block(&self.counter.into());
        Keystream::new(isa, self.round_keys, LittleEndian, counter, start / 16)
    }
}

impl CarrylessMethods for &mut Ctr<'_> {
    type Output = ();

    #[inline(always)]
    fn instructions<C: Carryless>(self, isa: C) {
        let batch_len = 8 * 16 * C::Widest::BLOCKS;
        let batched = self.data.len() / batch_len * batch_len;
        if batched > 0 {
            cold_path();
            let ctr = &mut *self;
            outline!(
                isa,
                ctr.keystream(isa.widest(), 0)
                    .apply_batches(ctr.data.reborrow())
            );
        }
        let keystream = self.keystream(isa, batched);
        frame!(
            isa,
            keystream.apply(self.data.reborrow().split_at(batched).1)
        );
    }

    #[inline(always)]
    fn shuffles<S: ShiftInByte>(self, _: S) {
        self.portable();
    }

    #[inline(always)]
    fn portable(self) {
        unreachable!("a message's cipher has instructions only where its hash does")
    }
}
