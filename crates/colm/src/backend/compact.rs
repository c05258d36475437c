//! COLM in little flash, for microcontrollers. The blocks stay in memory, each operation on them is
//! a call, and the direction is a value, so that sealing and opening are the same code.

use crate::mask::{for_last_piece, times_7};
use crate::state::{Chain, Header, LastPiece, State};
use bitlane_aes::internal::{AesKey, Engine, Job};
use bitlane_simd::{Aligned, Block, Cursors, Decrypt, Doubling, Encrypt};

/// The blocks that go through a layer together. That fills the bit planes.
const BLOCKS: usize = 2;

/// Does what [`staged::Finish`](super::staged::Finish) does.
#[inline(never)]
pub fn finish(
    aes: &AesKey<11, true>,
    decrypt: bool,
    header: Option<&Header<'_>>,
    (state, data, mut blocks): (&mut State, &mut Cursors<'_>, usize),
    last: Option<&mut LastPiece>,
) {
    let chain = &mut *state.chain;
    let mut steps = Steps {
        aes,
        decrypt,
        chain,
        data: data.reborrow(),
    };
    if let Some(header) = header {
        steps.absorb(header);
    }
    while blocks > 0 {
        let run = state.position.advance(blocks.min(BLOCKS));
        blocks -= run.blocks;
        steps.body(&mut [Block::default(); BLOCKS][..run.blocks]);
        if run.tag {
            steps.tag();
        }
    }
    if let Some(last) = last {
        steps.last_piece(last);
    }
}

struct Steps<'a> {
    aes: &'a AesKey<11, true>,
    decrypt: bool,
    chain: &'a mut Chain,
    data: Cursors<'a>,
}

impl Steps<'_> {
    fn absorb(&mut self, header: &Header<'_>) {
        let mut slot = [Block::default()];
        slot[0][..8].copy_from_slice(header.nonce);
        slot[0][8..].copy_from_slice(&header.parameters.to_le_bytes());
        add(&mut slot[0].0, &header.first_mask.0);
        add(&mut self.chain.w.0, &header.sum.0);

        let (mut mask, mut pieces) = (header.mask, header.ad.chunks(16));
        loop {
            cipher(self.aes, false, &mut slot);
            add(&mut self.chain.w.0, &slot[0].0);
            let Some(piece) = pieces.next() else { return };
            if piece.len() == 16 {
                double(&mut mask);
            } else {
                mask.0 = times_7(u128::from_le_bytes(mask.0)).to_le_bytes();
            }
            slot[0].0 = padded(piece);
            add(&mut slot[0].0, &mask.0);
        }
    }

    fn body(&mut self, slots: &mut [Block]) {
        self.read(Block::slice_as_flattened_mut(slots));
        if !self.decrypt {
            self.add_to_checksum(slots);
        }
        self.cross(self.decrypt, slots, true);
        if self.decrypt {
            self.add_to_checksum(slots);
        }
        self.write(Block::slice_as_flattened(slots));
    }

    fn tag(&mut self) {
        let mut tag = [Block::from(self.chain.w.0)];
        cipher(self.aes, false, &mut tag);
        double(&mut self.chain.wire_mask);
        add(&mut tag[0].0, &self.chain.wire_mask.0);
        if self.decrypt {
            let mut received = [0; 16];
            self.read(&mut received);
            self.compare(&tag[0], &received);
        } else {
            self.write(&tag[0]);
        }
    }

    /// The checksum crosses twice. The wire ends with the first result, and `len` bytes of the second.
    fn last_piece(&mut self, last: &mut LastPiece) {
        let (len, mut wire) = (last.len, [0; 32]);
        for mask in [&mut self.chain.message_mask, &mut self.chain.wire_mask] {
            mask.0 = for_last_piece(u128::from_le_bytes(mask.0), len).to_le_bytes();
        }
        self.read(&mut wire[..len]);
        let mut checksum = [Block::default()];
        if self.decrypt {
            wire[len..][..16].copy_from_slice(&last.tag);
            checksum[0].copy_from_slice(&wire[..16]);
            self.cross(true, &mut checksum, false);
            let mut piece = checksum[0].0;
            add(&mut piece, &self.chain.checksum.0);
            self.write(&piece[..len]);
            self.compare(&piece, &padded(&piece[..len]));
            self.cross(false, &mut checksum, true);
            self.compare(&checksum[0][..len], &wire[16..]);
        } else {
            checksum[0].0 = padded(&wire[..len]);
            add(&mut checksum[0].0, &self.chain.checksum.0);
            let mut results = [checksum[0]; 2];
            self.cross(false, &mut results[..1], false);
            self.cross(false, &mut results[1..], true);
            let wire = Block::slice_as_flattened(&results);
            self.write(&wire[..len]);
            last.tag.copy_from_slice(&wire[len..][..16]);
        }
    }

    /// From one side to the other: a mask, AES, the mix, AES and the other mask. With `step`, the
    /// masks double before each block.
    #[inline(never)]
    fn cross(&mut self, decrypt: bool, slots: &mut [Block], step: bool) {
        self.mask(decrypt, slots, step);
        cipher(self.aes, decrypt, slots);
        let w = &mut self.chain.w;
        for slot in &mut *slots {
            let mut terms = [*w; 2];
            double(&mut terms[usize::from(decrypt)]);
            add(&mut slot.0, &terms[0].0);
            w.0 = slot.0;
            add(&mut slot.0, &terms[1].0);
        }
        cipher(self.aes, decrypt, slots);
        self.mask(!decrypt, slots, step);
    }

    #[inline(never)]
    fn mask(&mut self, on_wire: bool, slots: &mut [Block], step: bool) {
        let Chain {
            message_mask,
            wire_mask,
            ..
        } = self.chain;
        let mask = if on_wire { wire_mask } else { message_mask };
        for slot in slots {
            if step {
                double(mask);
            }
            add(&mut slot.0, &mask.0);
        }
    }

    fn add_to_checksum(&mut self, slots: &[Block]) {
        for slot in slots {
            add(&mut self.chain.checksum.0, &slot.0);
        }
    }

    #[inline(never)]
    fn compare(&mut self, computed: &[u8], received: &[u8]) {
        for (computed, received) in computed.iter().zip(received) {
            self.chain.mismatch.0[0] |= computed ^ received;
        }
    }

    #[inline(never)]
    fn read(&mut self, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.data.input()[..bytes.len()]);
        self.data.advance_input(bytes.len());
    }

    #[inline(never)]
    fn write(&mut self, bytes: &[u8]) {
        self.data.output()[..bytes.len()].copy_from_slice(bytes);
        self.data.advance_output(bytes.len());
    }
}

#[inline(never)]
fn add(sum: &mut [u8; 16], addend: &[u8; 16]) {
    *sum = (u128::from_ne_bytes(*sum) ^ u128::from_ne_bytes(*addend)).to_ne_bytes();
}

#[inline(never)]
fn double(mask: &mut Aligned) {
    mask.0 = u128::from_le_bytes(mask.0).double().to_le_bytes();
}

#[inline(never)]
fn padded(piece: &[u8]) -> [u8; 16] {
    let mut block = [0; 16];
    block[..piece.len()].copy_from_slice(piece);
    if let Some(next) = block.get_mut(piece.len()) {
        *next = 0x80;
    }
    block
}

#[inline(never)]
fn cipher(aes: &AesKey<11, true>, decrypt: bool, slots: &mut [Block]) {
    struct Layer<'a>(bool, &'a mut [Block]);

    impl Job for Layer<'_> {
        type Output = ();

        #[inline(always)]
        fn run<E: Engine>(self, engine: E) {
            match self {
                Self(false, slots) => engine.many::<Encrypt>(slots.into()),
                Self(true, slots) => engine.many::<Decrypt>(slots.into()),
            }
        }
    }
    aes.with_engine(Layer(decrypt, slots));
}
