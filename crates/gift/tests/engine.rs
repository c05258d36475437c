//! Every form of the internal engine agrees with the public ciphers, on every backend.

use bitlane_gift::cipher::{BlockCipherEncrypt, KeyInit, consts::U16};
use bitlane_gift::internal::{Batch, Bits128, Engine, Form, GiftKey, Job, LaneKeys, Lanes};
use bitlane_gift::internal::{Nibbles, Slices, Variant};
use bitlane_gift::{Backend, Gift128, GiftB128};
use bitlane_simd::{Block, Encrypt, Isa, Selection, ShuffleIsa};
use bitlane_support::init::expand;

/// More than the widest form holds.
const COUNT: usize = 17;

fn noise(seed: usize) -> Block {
    let value = (seed as u128 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
    value.to_le_bytes().into()
}

/// `E(E(a) ^ b)` for each block of `form`, where `a` and `b` are noise.
#[inline(always)]
fn two_links<F: Form>(form: F) -> Vec<Block> {
    let input: Vec<Block> = (0..2 * COUNT).map(noise).collect();
    let mut state = form.pack(&[Block::default(); COUNT]);
    for link in input.chunks(COUNT) {
        state = form.transform::<Encrypt>(form.xor(state, form.pack(link)));
    }
    let mut output = vec![Block::default(); F::WIDTH];
    form.unpack(state, &mut output);
    output
}

fn expected(cipher: &impl BlockCipherEncrypt<BlockSize = U16>, block: usize) -> Block {
    let mut state = noise(block);
    cipher.encrypt_block(&mut state);
    state = Block::from_fn(|i| state[i] ^ noise(COUNT + block)[i]);
    cipher.encrypt_block(&mut state);
    state
}

/// Runs [`two_links`] in the forms under one key, and in the lanes under these keys.
struct EveryForm<'a, V: Variant>(&'a [GiftKey<V>]);

impl<V: Variant> Job for EveryForm<'_, V> {
    type Output = [Vec<Block>; 4];

    #[inline(always)]
    fn run(
        self,
        engine: Engine<impl Isa, impl Form, impl Form, impl Batch, impl Lanes>,
    ) -> Self::Output {
        let mut lane_keys = LaneKeys::new(engine.lanes);
        for block in 0..lane_keys.width() {
            // The second key must replace the first.
            lane_keys.set(block, &self.0[COUNT - 1]);
            lane_keys.set(block, &self.0[block]);
        }
        [
            two_links(engine.one),
            two_links(engine.two),
            two_links(engine.batch),
            two_links(lane_keys.form()),
        ]
    }
}

fn check<V: Variant, C: KeyInit<KeySize = U16> + BlockCipherEncrypt<BlockSize = U16>>() {
    let isas: Vec<_> = Backend::available()
        .filter_map(ShuffleIsa::detect)
        .collect();
    let key = |i| noise(100 + i);
    let of_mixed_backends: Vec<_> = (0..COUNT)
        .map(|i| GiftKey::clone(&expand::<GiftKey<V>>(&key(i), isas[i % isas.len()])))
        .collect();

    for isa in isas {
        let backend = isa.backend();
        let [one, two, batch, lanes] =
            expand::<GiftKey<V>>(&key(COUNT), isa).with_engine(EveryForm(&of_mixed_backends));
        assert_eq!((one.len(), two.len()), (1, 2), "{backend}");
        assert!(!batch.is_empty() && !lanes.is_empty(), "{backend}");
        for blocks in [one, two, batch] {
            for (i, block) in blocks.iter().enumerate() {
                assert_eq!(
                    *block,
                    expected(&C::new(&key(COUNT)), i),
                    "{backend}, block {i}"
                );
            }
        }
        for (i, block) in lanes.iter().enumerate() {
            assert_eq!(*block, expected(&C::new(&key(i)), i), "{backend}, lane {i}");
        }
    }
}

#[test]
fn gift128() {
    check::<Nibbles<Bits128>, Gift128>();
}

#[test]
fn giftb128() {
    check::<Slices, GiftB128>();
}
