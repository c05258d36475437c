//! The program `sensor`, which must fit an ATmega328P with each of the AEADs for small cores.

use super::cores::ATMEGA328P;
use super::{MEASURED, build, emulator, measure};
use crate::Result;
use crate::plumbing::probe::Level;

const FLASH: u64 = 32 * 1024;
const RAM: u16 = 2 * 1024;

pub fn run() -> Result {
    for level in Level::BOTH {
        for aead in MEASURED {
            let image = build::image(ATMEGA328P, level, "sensor", &[aead])?;
            let [untouched, exit] = emulator::marks(&image, None)?[..] else {
                return Err(format!("{image}: {aead} did not finish"));
            };
            let (flash, ram) = (measure::flash(&image)?, RAM - untouched.value);
            let line = format!("{image}: {aead} takes {flash} bytes of flash and {ram} of RAM");
            if exit.status() != Some(0) || flash > FLASH || ram == RAM {
                return Err(format!("{line}, and ends with {:?}", exit.status()));
            }
            eprintln!("{line}");
        }
    }
    Ok(())
}
