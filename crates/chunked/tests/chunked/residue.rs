//! No key and no plaintext stays on the stack once a call has returned.

use std::hint::black_box;
use std::io::{Cursor, Read, Write};

use bitlane_chunked::suite::{Aes128Gcm, Aes256Gcm, DeoxysII256};
use bitlane_chunked::{CHUNK_LEN, Chunked, KeyInit, Suite};
use hkdf::Hkdf;
use sha2::Sha512;
use tokio::io::{AsyncReadExt, AsyncSeekExt, AsyncWriteExt};

use crate::asynchronous::{block_on, write_all};
use crate::fixtures::{CONTEXT, message};

const DEPTH: usize = 64 << 10;

/// Runs `call` over a cleared stack, and returns what is there afterwards.
#[inline(never)]
fn left_by(call: &mut dyn FnMut()) -> Vec<u8> {
    /// Keeps what `call` leaves out of reach of the calls that copy it.
    #[inline(never)]
    fn lower_down(call: &mut dyn FnMut()) -> usize {
        let gap = black_box([0_u8; 4096]);
        black_box(call)();
        black_box(&gap).as_ptr().expose_provenance()
    }
    #[inline(never)]
    fn clear() {
        black_box(&mut [0_u8; 2 * DEPTH]);
    }
    let mut left = Vec::with_capacity(DEPTH);
    clear();
    let top = lower_down(call);
    // SAFETY: `clear` has touched all this, so it is mapped. Rust has no defined way to look at dead
    // stack, and a volatile load gives what is there.
    let read = |at| unsafe { std::ptr::with_exposed_provenance::<u8>(at).read_volatile() };
    left.extend((top - DEPTH..top).map(read));
    left
}

/// Looks for eight bytes of `secret` in a row: also as SHA-512's big-endian words, and under HMAC's pads.
#[track_caller]
fn assert_absent(left: &[u8], secret: &[u8], route: &str) {
    let word = |bytes: &[u8]| u64::from_le_bytes(bytes.try_into().unwrap());
    let pads = [0, 0x36, 0x5c].map(|pad| word(&[pad; 8]));
    let padded = secret
        .windows(8)
        .flat_map(|piece| pads.map(|pad| word(piece) ^ pad));
    let mut forms: Vec<_> = padded.flat_map(|form| [form, form.swap_bytes()]).collect();
    forms.sort_unstable();
    let found = left
        .windows(8)
        .rposition(|piece| forms.binary_search(&word(piece)).is_ok());
    assert_eq!(
        found.map(|at| DEPTH - at),
        None,
        "{route} left a secret so far down"
    );
}

fn check<S: Suite>(name: &str, nonce_len: usize) {
    let key: Vec<u8> = (0..S::key_size()).map(|i| (i * i * 7 + 3) as u8).collect();
    let (cipher, plain) = (
        Chunked::<S>::new_from_slice(&key).unwrap(),
        message(CHUNK_LEN + 300),
    );
    let mut wire = cipher.seal(CONTEXT, &plain).unwrap();
    let mut output = vec![0; plain.len()];
    // `call` leaves in the wire the stream whose key it derived.
    let mut assert_clean = |route: &str, call: &mut dyn FnMut(&mut [u8])| {
        let left = left_by(&mut || call(&mut wire));
        let (mut padded, mut derived) = ([0; 64], vec![0; key.len() + nonce_len + 32]);
        padded[..key.len()].copy_from_slice(&key);
        let info = [
            b"c2sp.org/chunked-encryption@v1+",
            name.as_bytes(),
            &[0],
            &wire[..24],
            CONTEXT,
        ];
        let hkdf = Hkdf::<Sha512>::from_prk(&padded).unwrap();
        hkdf.expand_multi_info(&info, &mut derived).unwrap();
        assert_eq!(derived.split_off(key.len() + nonce_len), wire[24..56]);
        for secret in [&key, &derived, &plain[..251]] {
            assert_absent(&left, secret, route);
        }
    };

    assert_clean("seal_into", &mut |wire| {
        _ = cipher.seal_into(CONTEXT, &plain, wire).unwrap()
    });
    assert_clean("open_into", &mut |wire| {
        _ = cipher.open_into(CONTEXT, wire, &mut output).unwrap()
    });
    assert_clean("a refusal", &mut |wire| {
        _ = cipher.open_into(b"other", wire, &mut output).unwrap_err()
    });
    assert_clean("parallel", &mut |_| _ = black_box(&cipher.parallel()));

    // With debug assertions the AEADs keep frames that their guard does not reach, so no chunk runs then.
    let len = if cfg!(debug_assertions) {
        0
    } else {
        plain.len()
    };
    assert_clean("reader", &mut |wire| {
        let mut reader = cipher.reader(CONTEXT, &*wire).unwrap();
        reader.read_exact(&mut output[..len]).unwrap();
    });
    assert_clean("async_reader", &mut |wire| {
        let mut reader = cipher.async_reader(CONTEXT, Cursor::new(&*wire));
        block_on(reader.rewind()).unwrap();
        block_on(reader.read_exact(&mut output[..len])).unwrap();
    });
    assert_clean("writer", &mut |wire| {
        let mut writer = cipher.writer(CONTEXT, wire).unwrap();
        writer
            .write_all(&plain[..len])
            .and_then(|()| writer.flush())
            .unwrap();
    });
    assert_clean("async_writer", &mut |wire| {
        let mut writer = cipher.async_writer(CONTEXT, Cursor::new(wire)).unwrap();
        write_all(&mut writer, &plain[..len]).unwrap();
        block_on(writer.flush()).unwrap();
    });
}

#[test]
fn no_route_leaves_a_secret_on_the_stack() {
    check::<Aes128Gcm>("AEAD_AES_128_GCM", 12);
    check::<Aes256Gcm>("AEAD_AES_256_GCM", 12);
    check::<DeoxysII256>("BITLANE_DEOXYS_II_256", 15);
}

#[test]
#[should_panic = "HKDF left a secret"]
fn a_derivation_without_the_guard_is_found() {
    let (key, mut derived) = (message(64), [0; 32]);
    let left = left_by(&mut || {
        Hkdf::<Sha512>::from_prk(&key)
            .unwrap()
            .expand(b"", &mut derived)
            .unwrap()
    });
    assert_absent(&left, &derived, "HKDF");
}
