//! Lists the AEADs that `FIRMWARE_AEADS` names, each with the answers of its naive reference. None of
//! the library runs here.

extern crate alloc;

mod aeads;
#[allow(dead_code, reason = "part of it is for the firmware")]
#[path = "../src/cases.rs"]
mod cases;
#[allow(dead_code, reason = "part of it is for the suite")]
#[path = "../../tests/src/input.rs"]
mod input;
#[allow(dead_code, reason = "only the AEADs are needed")]
#[path = "../../tests/src/reference/mod.rs"]
mod reference;

use aeads::{AEADS, Aead};
use cases::{CASES, Field, checksum, noise};
use input::Input;
use std::{env, fs, path::Path};

fn main() {
    println!("cargo::rerun-if-env-changed=FIRMWARE_AEADS");
    println!("cargo::rerun-if-changed=link");
    let names = env::var("FIRMWARE_AEADS").unwrap_or("aes128-gcm chacha20-poly1305".into());
    let subjects: String = names.split_whitespace().map(subject).collect();
    let file = Path::new(&env::var_os("OUT_DIR").unwrap()).join("subjects.rs");
    fs::write(file, format!("[\n{subjects}]\n")).unwrap();
}

fn subject(name: &str) -> String {
    let aead = AEADS.iter().find(|aead| aead.0 == name);
    let aead = aead.unwrap_or_else(|| panic!("no AEAD is called {name}"));
    let pointer_bits = env::var("CARGO_CFG_TARGET_POINTER_WIDTH").unwrap();
    let count = cases::count(pointer_bits.parse().unwrap());
    let answers: Vec<_> = (0..count).map(|case| answer(aead, case)).collect();
    format!("&Subject::of::<{}>({answers:?}),\n", aead.1)
}

fn answer(&(_, _, key_len, nonce_len, seal): &Aead, case: usize) -> [u8; 4] {
    let (ad_len, len) = CASES[case];
    let field = |field, len| noise(case, field).take(len).collect();
    checksum(&seal(&Input {
        key: field(Field::Key, key_len),
        nonce: field(Field::Nonce, nonce_len),
        ad: field(Field::AssociatedData, ad_len),
        message: field(Field::Message, len),
    }))
}
