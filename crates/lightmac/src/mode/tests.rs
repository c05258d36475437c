//! Counts that no test has the time to reach by length.

use crate::{Aes128Engine, Backend, BackendInit, Engine, Gift128Engine, LightMac, Mac};
use cipher::{Array, consts::U16};
use core::array::from_fn;

/// The tag of a message that starts after `absorbed` chunks whose sum is zero.
fn expected<E, const S: usize>(mac: &LightMac<E, S>, absorbed: u64, message: &[u8]) -> [u8; 16]
where
    E: Engine<BlockSize = U16>,
{
    let chunks = message.chunks_exact(16 - S);
    let rest = chunks.remainder();
    let mut sum = Array([0; 16]);
    sum[..rest.len()].copy_from_slice(rest);
    sum[rest.len()] = 0x80;
    for (chunk, i) in chunks.zip(1..) {
        let mut block = Array([0; 16]);
        block[..S].copy_from_slice(&(absorbed + i).to_be_bytes()[8 - S..]);
        block[S..].copy_from_slice(chunk);
        mac.0.k1.encrypt(&mut block);
        sum.0 = from_fn(|i| sum[i] ^ block[i]);
    }
    mac.0.k2.encrypt(&mut sum);
    sum.0
}

fn assert_carries_and_limit<E, const S: usize>()
where
    E: Engine<BlockSize = U16>,
    LightMac<E, S>: BackendInit + Clone,
{
    let (key, rate) = (Array::from_fn(|i| i as u8), 16 - S);
    let message: [u8; 1500] = from_fn(|i| (i * i / 7) as u8);
    let macs = Backend::available().filter_map(|b| LightMac::<E, S>::with_backend(&key, b));
    let mut backends = 0;
    for mut mac in macs {
        backends += 1;
        // Every alignment to a batch, and the carry in every part of a call.
        for left in 0..=65 {
            for byte in 1..S {
                let absorbed = (1 << (8 * byte)) - 1 - left;
                mac.0.state.absorbed = absorbed;
                let message = &message[..90 * rate + 3];
                mac.update(message);
                let tag = mac.finalize_reset().into_bytes();
                assert_eq!(tag, expected(&mac, absorbed, message), "after {absorbed}");
            }

            let absorbed = ((1u128 << (8 * S)) - 1) as u64 - left;
            let longest = &message[..(left as usize + 1) * rate - 1];
            mac.0.state.absorbed = absorbed;
            assert!(mac.clone().try_update(&message[..=longest.len()]).is_err());
            mac.try_update(longest).unwrap();
            assert!(mac.clone().try_update(&[0]).is_err());
            let tag = mac.finalize_reset().into_bytes();
            assert_eq!(tag, expected(&mac, absorbed, longest), "after {absorbed}");
        }
    }
    assert!(backends > 0);
}

#[test]
fn aes_counters_carry_out_of_every_byte_and_stop_at_the_limit() {
    assert_carries_and_limit::<Aes128Engine, 8>();
    assert_carries_and_limit::<Aes128Engine, 4>();
    assert_carries_and_limit::<Aes128Engine, 1>();
}

#[test]
fn gift_counters_carry_out_of_every_byte_and_stop_at_the_limit() {
    assert_carries_and_limit::<Gift128Engine, 8>();
    assert_carries_and_limit::<Gift128Engine, 3>();
}
