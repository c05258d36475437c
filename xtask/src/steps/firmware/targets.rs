//! What the figures must reach, at opt-level "s".

use super::PEER;
use super::cores::{AVR, CORTEX_M3, CORTEX_M4, Core, MSP430, MSP430_MPY, RV32IMC_ZKT};
use super::measure::{LENGTHS, Row};
use crate::plumbing::probe::Level;

/// The most cycles per byte of the longest message, bytes of flash, and bytes of stack and key together.
const LIMITS: [(Core, &str, [u64; 3]); 9] = [
    (AVR, "chacha20-poly1305", [600, 6164, 396]),
    (AVR, "aes128-gcm", [706, 11012, 1514]),
    (AVR, "sundae-gift-96", [950, 8192, 700]),
    (MSP430, "chacha20-poly1305", [600, 5438, 500]),
    (MSP430_MPY, "chacha20-poly1305", [230, 5438, 500]),
    (MSP430, "aes128-gcm", [1200, 11568, 900]),
    (CORTEX_M3, "chacha20-poly1305", [46, 3010, 400]),
    (CORTEX_M3, "aes128-gcm", [158, 8244, 900]),
    (CORTEX_M3, "sundae-gift-96", [165, 6144, 800]),
];

/// Where RustCrypto's time is the limit.
const AHEAD_OF_PEER: [Core; 2] = [CORTEX_M4, RV32IMC_ZKT];

/// Prints each figure beside its target, and returns those that are over.
pub fn missed(rows: &[Row]) -> Vec<String> {
    let rows: Vec<_> = rows.iter().filter(|row| row.level == Level::Size).collect();
    let mut missed = Vec::new();
    for row in rows.iter().filter(|row| !row.aead.starts_with(PEER)) {
        let mut limit = |what: &str, figure: f64, most: f64| {
            let (core, aead) = (row.core.name, &row.aead);
            let line = format!("{core}: {aead} takes {figure:.1} {what}, of {most:.1} allowed");
            eprintln!("{line}");
            if figure > most {
                missed.push(line);
            }
        };
        let is_for_row =
            |(core, aead, _): &&(Core, &str, _)| (*core, *aead) == (row.core, &row.aead);
        if let Some((_, _, [cycles, flash, ram])) = LIMITS.iter().find(is_for_row) {
            limit("cycles per byte", per_byte(row), *cycles as f64);
            limit("bytes of flash", row.flash as f64, *flash as f64);
            limit("bytes of RAM", (row.stack + row.key) as f64, *ram as f64);
        } else if row.core == CORTEX_M3 {
            limit("bytes of flash", row.flash as f64, 12.0 * 1024.0);
            limit("bytes of stack", row.stack as f64, 1.5 * 1024.0);
        }
        let is_peer =
            |peer: &&&Row| peer.core == row.core && peer.aead.strip_prefix(PEER) == Some(&row.aead);
        if let (true, Some(peer)) = (AHEAD_OF_PEER.contains(&row.core), rows.iter().find(is_peer)) {
            limit("per byte", per_byte(row), per_byte(peer));
        }
    }
    missed
}

fn per_byte(row: &Row) -> f64 {
    const LONGEST: usize = LENGTHS.len() - 1;
    row.seals[LONGEST] as f64 / f64::from(LENGTHS[LONGEST])
}
