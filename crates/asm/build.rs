//! Names the kind of core, for `by_core!`. Stable Rust has no `cfg` that tells a Cortex-M33, which has
//! all of Thumb-2, from a Cortex-M23, which does not. Only the target's name does.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(avr, msp430, thumb2)");
    let is_set = |name: &str| env::var_os(format!("CARGO_CFG_{name}")).is_some();
    if let Some(core) = core().filter(|_| !is_set("BITLANE_PORTABLE") && !is_set("MIRI")) {
        println!("cargo::rustc-cfg={core}");
    }
}

fn core() -> Option<&'static str> {
    let read = |name: &str| env::var(name).unwrap_or_default();
    let (target, features) = (read("TARGET"), read("CARGO_CFG_TARGET_FEATURE"));
    let has = |feature: &str| features.split(',').any(|other| other == feature);
    match (&*read("CARGO_CFG_TARGET_ARCH"), target.split('-').next()?) {
        // The routines need the enhanced core, which is the one with `MUL`. Every part has one of the
        // other two features, but Rust shows an AVR's features only from 1.95 on.
        ("avr", _) if has("mul") || !(has("lpm") || has("tinyencoding")) => Some("avr"),
        ("msp430", _) => Some("msp430"),
        ("arm", "thumbv7m" | "thumbv7em" | "thumbv8m.main") => Some("thumb2"),
        _ => None,
    }
}
