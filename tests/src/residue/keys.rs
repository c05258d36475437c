//! The calls that need a type, since they make a value on the stack or take one from there.

use alloc::{boxed::Box, vec::Vec};
use core::hint::black_box;

use bitlane::aes::{Aes128, Aes128Enc};
use bitlane::cipher::{Iv, Key, KeyInit, KeyIvInit, KeySizeUser};
use bitlane::digest::{FixedOutputReset, Mac, Output};
use bitlane::{Backend, BackendInit};
use bitlane::{gcm::Aes128Gcm, gcm_siv::Aes128GcmSiv};

use super::{Clean::StackAndRegisters as Both, Run};

/// Watches `let value = make();` and its drop. The value is not moved, which would be the caller's copy.
///
/// LLVM is most apt to copy it in a loop, and where a panic would have something else to drop.
fn watch_making<T>(run: &mut Run, call: &'static str, make: impl Fn() -> T) {
    run.watch(call, Both, &mut || {
        let _other = black_box(Vec::<u8>::new());
        for _ in 0..black_box(2) {
            let value = make();
            black_box(&value);
        }
    });
}

fn secret_key<T: KeySizeUser>(run: &mut Run) -> Box<Key<T>> {
    let mut key = Box::<Key<T>>::default();
    run.hide(&mut key);
    key
}

/// Each way to make a key.
pub fn set_up<T: BackendInit + Clone>(run: &mut Run, backend: Backend) {
    let key = secret_key::<T>(run);
    watch_making(run, "new", || T::new(&key));
    watch_making(run, "with_backend", || T::with_backend(&key, backend));
    watch_making(run, "new_from_slice", || T::new_from_slice(&key));
    let original = Box::new(T::with_backend(&key, backend).unwrap());
    watch_making(run, "clone", || T::clone(&original));
}

/// The start of a stream cipher.
pub fn stream_set_up<T: KeyIvInit>(run: &mut Run) {
    let (key, iv) = (secret_key::<T>(run), Iv::<T>::default());
    watch_making(run, "new", || T::new(&key, &iv));
}

/// Each way to make one type from a key of another.
pub fn conversions(run: &mut Run) {
    let key = secret_key::<Aes128Enc>(run);
    watch_making(run, "Aes128::from", || Aes128::from(Aes128Enc::new(&key)));
    watch_making(run, "Aes128Gcm::from", || {
        Aes128Gcm::from(Aes128::new(&key))
    });
    watch_making(run, "Aes128GcmSiv::from", || {
        Aes128GcmSiv::from(Aes128::new(&key))
    });
}

/// Updates, a tag, and a check that passes and one that fails. The tag of a refused message stays secret.
pub fn mac<T: Mac + FixedOutputReset + Clone>(run: &mut Run, keyed: &T, message: &[u8]) {
    let (mut mac, mut tag) = (Box::new(keyed.clone()), Box::<Output<T>>::default());
    let (head, rest) = message.split_at(message.len() / 3);
    for piece in [head, rest] {
        run.watch("update", Both, &mut || Mac::update(&mut *mac, piece));
    }
    let fed = mac.clone();
    run.watch("finalize_reset", Both, &mut || {
        *tag = mac.finalize_reset().into_bytes()
    });
    run.publish(&tag);
    run.watch("finalize", Both, &mut || {
        *tag = T::clone(&fed).finalize().into_bytes()
    });
    run.watch("verify", Both, &mut || T::clone(&fed).verify(&tag).unwrap());
    Mac::update(&mut *mac, b"another message");
    run.watch("a refusal", Both, &mut || {
        assert!(mac.verify_reset(&tag).is_err())
    });
}
