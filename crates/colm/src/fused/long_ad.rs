//! Long associated data.

use super::chunk::{REGISTERS, join};
use super::masks::{first_chunk, next_chunk};
use super::rounds::{AesKey, BATCH, WideKeys, from_register, to_register};
use crate::mode::Header;
use bitlane_simd::registers::{load, sum, xor};
use bitlane_simd::{Aes, Block, Block128, Encrypt, Isa, frame, outline};
use bitlane_support::aes::instructions::Fused;

/// The fewest bytes for which this is faster than a block to a register.
pub const SHORTEST: usize = 256;
/// The fewest for which registers of 512 bits are faster still.
const SHORTEST_WIDEST: usize = 2048;

/// Adds whole batches of the associated data to `W`, and moves the header past them.
pub struct Absorb<'a, 'h> {
    pub aes: &'a AesKey,
    pub w: &'a mut Block128,
    pub header: &'a mut Header<'h>,
}

impl Fused for Absorb<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(mut self, isa: A) {
        if const { A::Widest::BLOCKS > A::BLOCKS } && self.header.ad.len() >= SHORTEST_WIDEST {
            let (absorb, isa) = (&mut self, isa.widest());
            outline!(isa, absorb.take_batches(isa));
        }
        if self.header.ad.len() >= SHORTEST {
            frame!(isa, self.take_batches(isa));
        }
    }
}

impl Absorb<'_, '_> {
    #[inline(always)]
    fn take_batches<A: Aes>(&mut self, isa: A) {
        let header = &mut *self.header;
        let (mut next, mut total) = (first_chunk(isa, header.delta_a), isa.zero());
        let mut latest = isa.broadcast(to_register(isa, header.delta_a));
        let keys = WideKeys::<A, Encrypt>::new(isa, self.aes);
        let mut batches = header.ad.chunks_exact(16 * BATCH * A::BLOCKS);
        for batch in &mut batches {
            let second = next_chunk(isa, next);
            let masked = xor(
                load(isa, Block::slice_as_chunks(batch).0),
                join(next, second),
            );
            (next, latest) = (next_chunk(isa, second), second[REGISTERS - 1]);
            total ^= sum(keys.cipher(masked, [keys.first(); _], [keys.last(); _]));
        }
        *self.w ^= from_register(isa, isa.xor_blocks(total));
        header.delta_a = from_register(isa, isa.block(latest, A::BLOCKS - 1));
        header.ad = batches.remainder();
    }
}
