//! GIFT-128 and GIFTb-128 behind the seam.

use crate::backend::form::{Batch, Form};
use crate::backend::lane_keys::LaneKeys;
use crate::backend::lanes::{Lanes, MAX_WIDTH};
use crate::key::{GiftKey, Job};
use crate::variant::{Bits128, Nibbles, Slices};
use bitlane_simd::leaves::gift::ENCRYPT;
use bitlane_simd::{Block, Block128, Decrypt, Encrypt, Isa, frame, outline, target::WORD_BITS};
use bitlane_support::block::BlockCore;
use bitlane_support::seam::{self, Chain, Chains, Decrypt128, Encrypt128, Feedback128};
use bitlane_support::seam::{Capacity, InRegisters, Lockstep128, MAX_LANES};
use cipher::{InOut, InOutBuf, typenum::Unsigned};

type Key128 = GiftKey<Nibbles<Bits128>>;
type KeyB128 = GiftKey<Slices>;

impl Encrypt128 for Key128 {
    fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.many::<Encrypt>(blocks);
    }

    fn encrypt_one(&self, block: &mut Block) {
        self.one::<Encrypt>(block.into());
    }

    fn sum(&self, mut blocks: &[Block]) -> Block128 {
        let mut sum = Block128::ZERO;
        if MAX_WIDTH > 1 && blocks.len() >= self.batch_width() {
            sum = self.run(SumBatches(&mut blocks));
        }
        sum ^ seam::sum_through_buffer::<MAX_WIDTH>(self, blocks)
    }
}

impl Decrypt128 for Key128 {
    fn decrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.many::<Decrypt>(blocks);
    }
}

impl Encrypt128 for KeyB128 {
    fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.many::<Encrypt>(blocks);
    }
}

impl Decrypt128 for KeyB128 {
    fn decrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.many::<Decrypt>(blocks);
    }
}

impl Feedback128 for KeyB128 {
    fn cbc_mac(&self, first: Block128, rest: &[Block]) -> Block128 {
        self.run(CbcMac(first, rest))
    }

    fn ofb(&self, iv: Block128, mut data: InOutBuf<'_, '_, Block>) -> Block128 {
        self.run(Ofb(iv, data.reborrow()))
    }

    fn ofb_and_cbc_mac(
        &self,
        iv: Block128,
        first: Block128,
        mut data: InOutBuf<'_, '_, Block>,
    ) -> [Block128; 2] {
        if const { WORD_BITS == 64 } {
            self.run(OfbAndCbcMac(iv, first, data.reborrow()))
        } else {
            // One block already fills the registers.
            seam::ofb_then_cbc_mac(self, iv, first, data)
        }
    }

    #[inline]
    fn cbc_mac_in_place(&self, first: &mut Block128, rest: &[Block]) {
        if let Some(encrypt) = ENCRYPT {
            let v = first.as_block_mut();
            encrypt(&mut v.0, self.words());
            for block in rest {
                xor_into(v.into(), block);
                encrypt(&mut v.0, self.words());
            }
        } else {
            *first = self.cbc_mac(*first, rest);
        }
    }

    #[inline]
    fn ofb_in_place(&self, iv: &mut Block128, data: InOutBuf<'_, '_, Block>) {
        if let Some(encrypt) = ENCRYPT {
            let keystream = iv.as_block_mut();
            encrypt(&mut keystream.0, self.words());
            for block in data {
                xor_into(block, keystream);
                encrypt(&mut keystream.0, self.words());
            }
        } else {
            *iv = self.ofb(*iv, data);
        }
    }
}

/// XORs `addend` into `block` a word at a time, which takes few registers.
#[inline]
fn xor_into(mut block: InOut<'_, '_, Block>, addend: &Block) {
    for (i, &addend) in addend.as_chunks().0.iter().enumerate() {
        let sum = u32::from_ne_bytes(block.get_in().as_chunks().0[i]) ^ u32::from_ne_bytes(addend);
        block.get_out().as_chunks_mut().0[i] = sum.to_ne_bytes();
    }
}

impl Lockstep128 for KeyB128 {
    #[inline]
    fn capacity(&self, _: bool) -> Option<Capacity> {
        let lanes = self.batch_width();
        let too_few = lanes.div_ceil(8);
        (lanes > 1).then_some(Capacity { lanes, too_few })
    }

    #[inline]
    fn prefetch(&self) {
        bitlane_simd::prefetch(self.words());
    }

    fn with_lanes(
        &self,
        own_keys: Option<&[&Self; MAX_LANES]>,
        work: &mut dyn FnMut(&dyn seam::Lanes),
    ) {
        self.run(WithLanes(own_keys, work));
    }
}

/// Takes all whole batches from the start of a slice, and returns the XOR of their encryptions.
struct SumBatches<'a, 'b>(&'a mut &'b [Block]);

impl Job for SumBatches<'_, '_> {
    type Output = Block128;

    #[inline(always)]
    fn run<I: Isa, B: Batch, L: Lanes>(
        self,
        chains: Chains<I, impl Form, impl Form>,
        batch: B,
        _: L,
    ) -> Block128 {
        let mut sum = Block128::ZERO;
        if const { B::Widest::WIDTH > B::WIDTH } {
            sum = sum_batches(chains.isa, batch.widest(), self.0);
        }
        sum ^ sum_batches(chains.isa, batch, self.0)
    }
}

/// The batches are added while still bitsliced, so only their total is unpacked.
#[inline(always)]
fn sum_batches<F: Form>(isa: impl Isa, form: F, blocks: &mut &[Block]) -> Block128 {
    let batches = blocks.chunks_exact(F::WIDTH);
    *blocks = batches.remainder();
    if batches.len() == 0 {
        return Block128::ZERO;
    }
    outline!(isa, {
        let mut buffer = [Block::default(); 2 * MAX_WIDTH];
        let mut total = frame!(isa, form.pack(&buffer));
        for batch in batches {
            let state = frame!(isa, form.pack(batch));
            total = form.xor(total, frame!(isa, form.encrypt(state)));
        }
        frame!(isa, form.unpack(total, &mut buffer));
        let mut sum = Block128::ZERO;
        for &block in &buffer[..F::WIDTH] {
            sum ^= block.into();
        }
        sum
    })
}

/// Defines a job that calls a method of [`Chains`] with its fields.
macro_rules! chain_job {
    ($name:ident, $method:ident($($field:ident: $type:ty),+) -> $output:ty) => {
        struct $name<'a>($($type),+);

        impl Job for $name<'_> {
            type Output = $output;

            #[inline(always)]
            fn run<I: Isa, B: Batch, L: Lanes>(
                self,
                chains: Chains<I, impl Form, impl Form>,
                _: B,
                _: L,
            ) -> $output {
                let Self($($field),+) = self;
                chains.$method($($field),+)
            }
        }
    };
}

chain_job!(CbcMac, cbc_mac(first: Block128, rest: &'a [Block]) -> Block128);
chain_job!(Ofb, ofb(iv: Block128, data: InOutBuf<'a, 'a, Block>) -> Block128);
chain_job!(
    OfbAndCbcMac,
    ofb_and_cbc_mac(iv: Block128, first: Block128, data: InOutBuf<'a, 'a, Block>) -> [Block128; 2]
);

struct WithLanes<'a>(
    Option<&'a [&'a KeyB128; MAX_LANES]>,
    &'a mut dyn FnMut(&dyn seam::Lanes),
);

impl Job for WithLanes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, B: Batch, L: Lanes>(
        self,
        Chains { isa, .. }: Chains<I, impl Form, impl Form>,
        batch: B,
        lanes: L,
    ) {
        let Self(own_keys, work) = self;
        let Some(own_keys) = own_keys else {
            return work(&InRegisters { isa, chain: batch });
        };
        let mut keys = LaneKeys::default();
        for (block, key) in own_keys[..L::Count::USIZE].iter().enumerate() {
            keys.set(L::lane_of(block), key.words());
        }
        let chain = keys.chain::<Slices, L>(lanes);
        work(&InRegisters { isa, chain });
    }
}
