//! What GIFT offers to modes agrees with the public ciphers, on every backend.

use bitlane_gift::cipher::{BlockCipherEncrypt, Key, KeyInit};
use bitlane_gift::{Backend, Gift128, GiftB128};
use bitlane_simd::{Block, Block128, Selection};
use bitlane_support::seam::{Decrypt128, Encrypt128, Feedback128, KeyOf, Lockstep128, MAX_LANES};
use bitlane_support::{init::KeyCore, init::expand, secret::Secret};
use std::array::from_fn;

fn noise(seed: usize) -> Block {
    let value = (seed as u128 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835);
    value.to_le_bytes().into()
}

fn xor(a: Block, b: Block) -> Block {
    Block::from_fn(|i| a[i] ^ b[i])
}

fn on_every_backend<K: KeyCore>(key: &Key<K>) -> Vec<Secret<K>> {
    let isas = Backend::available().filter_map(K::Selection::detect);
    isas.map(|isa| expand(key, isa)).collect()
}

#[test]
fn blocks_and_their_sums() {
    let cipher = Gift128::new(&noise(1000));
    for key in on_every_backend::<KeyOf<Gift128>>(&noise(1000)) {
        for count in 0..100 {
            let plain: Vec<Block> = (0..count).map(noise).collect();
            let (mut expected, mut blocks) = (plain.clone(), plain.clone());
            cipher.encrypt_blocks(&mut expected);
            key.encrypt(blocks.as_mut_slice().into());
            assert_eq!(blocks, expected);
            key.decrypt(blocks.as_mut_slice().into());
            assert_eq!(blocks, plain);
            let sum = expected.into_iter().fold(Block::default(), xor);
            assert_eq!(Block::from(key.sum(&plain)), sum, "{count} blocks");
        }
    }
}

fn encrypted(key: usize, mut block: Block) -> Block {
    GiftB128::new(&noise(key)).encrypt_block(&mut block);
    block
}

#[test]
fn chains() {
    for key in on_every_backend::<KeyOf<GiftB128>>(&noise(1000)) {
        for count in [0, 1, 2, 15, 16, 17] {
            let (iv, first) = (noise(100), noise(101));
            let input: Vec<Block> = (0..count).map(noise).collect();
            let (mut keystream, mut mac) = (encrypted(1000, iv), encrypted(1000, first));
            let mut output = input.clone();
            for block in &mut output {
                *block = xor(*block, keystream);
                (keystream, mac) = (
                    encrypted(1000, keystream),
                    encrypted(1000, xor(mac, *block)),
                );
            }

            let [mut alone, mut together] = [input.clone(), input];
            let apart = [
                key.ofb(iv.into(), alone.as_mut_slice().into()),
                key.cbc_mac(first.into(), &output),
            ];
            let both = key.ofb_and_cbc_mac(iv.into(), first.into(), together.as_mut_slice().into());
            assert_eq!([&alone, &together], [&output; 2]);
            for results in [apart, both] {
                assert_eq!(results.map(Block::from), [keystream, mac], "{count} blocks");
            }
        }
    }
}

#[test]
fn lanes_with_keys_of_mixed_backends() {
    let keys: [_; MAX_LANES] = from_fn(|i| on_every_backend::<KeyOf<GiftB128>>(&noise(1000 + i)));
    let own_keys = from_fn(|i| &*keys[i][i % keys[i].len()]);
    for (leader, one_key) in keys[0].iter().flat_map(|key| [(key, true), (key, false)]) {
        let Some(capacity) = leader.capacity(one_key) else {
            assert_eq!(leader.selection().backend(), Backend::Portable);
            continue;
        };
        let mut v = [Block128::ZERO; MAX_LANES];
        leader.with_lanes((!one_key).then_some(&own_keys), &mut |lanes| {
            lanes.encrypt(&from_fn(|lane| noise(lane).into()), &mut v);
        });
        for (lane, &v) in v[..capacity.lanes].iter().enumerate() {
            let key = if one_key { 1000 } else { 1000 + lane };
            assert_eq!(Block::from(v), encrypted(key, noise(lane)), "lane {lane}");
        }
    }
}
