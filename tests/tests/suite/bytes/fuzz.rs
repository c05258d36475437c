//! The fuzz targets, on seeded noise and on what a fuzzer has kept.

use std::collections::BTreeMap;
use std::path::Path;

use bitlane::deoxys::DeoxysII128;
use bitlane_tests::adapter::Authenticated;
use bitlane_tests::fuzz::{self, Choices, TARGETS};
use bitlane_tests::{Algorithm, noise, run::coverage};

use crate::harness::{about, checked_backends};

fn seeded(count: u64) -> impl Iterator<Item = Vec<u8>> {
    (0..count).map(|seed| {
        let mut data = vec![0; 40 + seed as usize % 80];
        noise(seed)(&mut data);
        data
    })
}

#[test]
fn seeded_inputs() {
    for (name, target) in TARGETS {
        for data in seeded(100) {
            about(format_args!("{name} on {data:?}"), || target(&data));
        }
    }
}

#[test]
#[should_panic = "from byte"]
fn a_fault_at_one_length_in_sixteen_is_found() {
    let sound = Algorithm::find::<DeoxysII128>();
    let faulty = Algorithm::of::<Authenticated<DeoxysII128>>(
        sound.name,
        |input| {
            let mut wire = (Algorithm::find::<DeoxysII128>().reference)(input);
            wire[0] ^= u8::from(input.message.len() % 16 == 15);
            wire
        },
        sound.family,
    );
    seeded(200).for_each(|data| fuzz::compare(&faulty, Choices::new(&data)));
}

/// This carries a fuzzer's findings to processors that it cannot run on.
#[test]
#[ignore = "needs a folder of corpora as BITLANE_CORPUS"]
fn replay_corpus() {
    let corpora = std::env::var_os("BITLANE_CORPUS").expect("BITLANE_CORPUS is not set");
    let stride: usize = std::env::var("BITLANE_CORPUS_STRIDE").map_or(1, |n| n.parse().unwrap());
    let mut seen = BTreeMap::new();
    for (name, target) in TARGETS {
        let folder = Path::new(&corpora).join(name).read_dir().unwrap();
        let mut files: Vec<_> = folder.map(|file| file.unwrap().path()).collect();
        assert!(!files.is_empty(), "{name} has no corpus");
        files.sort();
        for file in files.iter().step_by(stride) {
            let data = std::fs::read(file).unwrap();
            let algorithm = about(file.display(), || target(&data));
            seen.extend(algorithm.map(|algorithm| (algorithm.label(), algorithm)));
        }
    }
    for algorithm in seen.into_values() {
        for backend in checked_backends(algorithm) {
            coverage::record("fuzz", algorithm, backend);
        }
    }
}
