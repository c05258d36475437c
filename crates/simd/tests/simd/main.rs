//! Each operation on each token against a model on bytes, and `Cursors` at every overlap.
//!
//! The tokens come from the dispatches, so a new backend is tested as soon as it is listed there.

mod aes;
mod arithmetic;
mod cursors;
mod isa;
mod model;
mod shuffle;

use std::io::Write;

use bitlane_simd::bytewise::{Affine, Bytewise, BytewiseIsa, BytewiseMethods, SubBytes};
use bitlane_simd::carryless::{Carryless, CarrylessIsa, CarrylessMethods, ShiftInByte};
use bitlane_simd::{Aes, AesIsa, AesMethods, Backend, Lookup, Portable, Selection};
use bitlane_simd::{RotationIsa, Shuffle, ShuffleIsa, ShuffleMethods};

/// Runs `check` on each of a family's backends that this CPU has, and says which it lacks. Panics if
/// `BITLANE_BACKENDS` names one of those, unless it is `excused`.
fn on_each_backend<S: Selection>(family: &str, excused: &[Backend], check: impl Fn(S)) {
    let expected = std::env::var("BITLANE_BACKENDS").unwrap_or_default();
    let (mut run, mut skipped) = (Vec::new(), Vec::new());
    for &backend in S::BACKENDS {
        let name = backend.to_string();
        if let Some(selection) = S::detect(backend) {
            assert_eq!(selection.backend(), backend);
            check(selection);
            run.push(name);
        } else {
            let is_expected = expected.split_whitespace().any(|other| other == name);
            let may_lack = !is_expected || excused.contains(&backend);
            assert!(may_lack, "{family} lacks {name}");
            skipped.push(name);
        }
    }
    // Not `eprintln!`, which the test harness would hide.
    let report = format!("{family} tokens run: {run:?}; skipped: {skipped:?}\n");
    std::io::stderr().write_all(report.as_bytes()).unwrap();
}

/// Checks every trait that a dispatch promises of its token, at each of the token's widths.
struct Checks;

#[test]
fn aes_tokens() {
    on_each_backend("AES", &[], |isa: AesIsa| isa.dispatch(Checks));
}

impl AesMethods for Checks {
    type Output = ();

    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) {
        aes::check_rounds(isa);
        aes::check_rounds(isa.narrow());
        aes::check_rounds(isa.widest());
    }

    fn shuffles<L: Lookup>(self, isa: L) {
        shuffle::check_lookup(isa);
    }

    fn portable(self) {
        isa::check(Portable);
    }
}

#[test]
fn carryless_tokens() {
    // qemu has VAES, but not the carry-less multiplication of that width.
    #[cfg(target_arch = "x86_64")]
    let lacks_wide_products = !is_x86_feature_detected!("vpclmulqdq");
    #[cfg(not(target_arch = "x86_64"))]
    let lacks_wide_products = false;
    let excused = lacks_wide_products.then_some(Backend::Vaes);
    on_each_backend("carry-less", excused.as_slice(), |isa: CarrylessIsa| {
        isa.dispatch(Checks);
        let expected = match isa.backend() {
            Backend::AesNiAvx2 => Backend::AesNi,
            backend => backend,
        };
        assert_eq!(isa.aes().backend(), expected);
    });
}

impl CarrylessMethods for Checks {
    type Output = ();

    fn instructions<C: Carryless>(self, isa: C) {
        arithmetic::check_carryless(isa);
        arithmetic::check_carryless(isa.widest());
        aes::check_rounds(isa.aes());
    }

    fn shuffles<S: ShiftInByte>(self, isa: S) {
        shuffle::check_shift_in_byte(isa);
    }

    fn portable(self) {}
}

#[test]
fn bytewise_tokens() {
    on_each_backend("bytewise", &[], |isa: BytewiseIsa| isa.dispatch(Checks));
}

impl BytewiseMethods for Checks {
    type Output = ();

    fn affine<A: Affine<Narrow: Affine, Widest: Affine>>(self, isa: A) {
        aes::check_affine(isa);
        aes::check_affine(isa.narrow());
        aes::check_affine(isa.widest());
    }

    fn instructions<A: SubBytes<Narrow: SubBytes>>(self, isa: A) {
        aes::check_sub_bytes(isa);
        aes::check_sub_bytes(isa.narrow());
    }

    fn shuffles<B: Bytewise>(self, isa: B) {
        arithmetic::check_bytewise(isa);
    }

    fn portable(self) {}
}

#[test]
fn shuffle_tokens() {
    on_each_backend("shuffle", &[], |isa: ShuffleIsa| isa.dispatch(Checks));
}

#[test]
fn rotation_tokens() {
    on_each_backend("rotation", &[], |isa: RotationIsa| isa.dispatch(Checks));
}

impl ShuffleMethods for Checks {
    type Output = ();

    fn shuffles<I: Shuffle>(self, isa: I) {
        shuffle::check(isa);
        shuffle::check(isa.single());
        shuffle::check(isa.widest());
    }

    fn portable(self) {}
}
