//! What the figures must reach. The targets of speed hold at both opt-levels.

use std::cmp::Ordering;

use super::PEER;
use super::build::Core;
use super::measure::{LENGTHS, Row};
use crate::plumbing::probe::Level;

/// Prints each figure beside its target, and returns those that are over.
pub fn missed(rows: &[Row]) -> Vec<String> {
    let mut missed = Vec::new();
    for row in rows.iter().filter(|row| !row.aead.starts_with(PEER)) {
        let mut limit = |what: &str, figure: f64, most: f64| {
            let (core, level, aead) = (row.core.name(), row.level.name(), &row.aead);
            let line = format!(
                "{core} at opt-level {level}: {aead} takes {figure:.1} {what}, of {most:.1} allowed"
            );
            eprintln!("{line}");
            // Without its peer, a target is not a number.
            if figure.partial_cmp(&most).is_none_or(Ordering::is_gt) {
                missed.push(line);
            }
        };
        if let Some(most) = most_per_byte(row, rows) {
            limit("per byte", per_byte(row), most);
        }
        if (row.core, row.level) == (Core::CortexM3, Level::Size) {
            limit("bytes of flash", row.flash as f64, 12.0 * 1024.0);
            limit("bytes of stack", row.stack as f64, 1.5 * 1024.0);
        }
    }
    missed
}

fn most_per_byte(row: &Row, rows: &[Row]) -> Option<f64> {
    let is_peer = |peer: &&Row| {
        (peer.core, peer.level) == (row.core, row.level)
            && peer.aead.strip_prefix(PEER) == Some(&row.aead)
    };
    let peer = rows.iter().find(is_peer).map_or(f64::NAN, per_byte);
    match (row.core, row.aead.as_str()) {
        (Core::CortexM3, "aes128-gcm") => Some(170.0),
        (Core::CortexM3, "chacha20-poly1305") => Some(46.0),
        (Core::Avr | Core::Msp430, "aes128-gcm") => Some(peer / 2.0),
        (Core::Avr | Core::Msp430, "chacha20-poly1305") => Some(peer),
        _ => None,
    }
}

/// At 1 KiB, with key set-up.
fn per_byte(row: &Row) -> f64 {
    const KIB: usize = 3;
    (row.setup + row.seals[KIB]) as f64 / f64::from(LENGTHS[KIB])
}
