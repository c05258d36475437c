//! Counter mode by itself, on the widest registers that the CPU has.

use aead::inout::InOutBuf;
use bitlane_galois::{ByteOrder::LittleEndian, keystream::Keystream};
use bitlane_simd::carryless::{Carryless, CarrylessMethods, ShiftInByte};
use bitlane_simd::{Aligned, Block128, Isa, cold_path, frame, outline};

/// XORs `data` with the keystream that starts `steps` blocks after `counter`.
pub struct Ctr<'a> {
    pub round_keys: &'a [Aligned],
    pub counter: Block128,
    pub steps: usize,
    pub data: InOutBuf<'a, 'a, u8>,
}

impl<'a> Ctr<'a> {
    /// The keystream from byte `start` on.
    #[inline(always)]
    fn keystream<C: Carryless>(&self, isa: C, start: usize) -> Keystream<'a, C> {
        let counter = isa.load_block(&self.counter.into());
        Keystream::new(
            isa,
            self.round_keys,
            LittleEndian,
            counter,
            self.steps + start / 16,
        )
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
        unreachable!("the caller has checked that there are instructions")
    }
}
