//! A fuzzer's bytes, as a source of decisions. When they run out, the rest are zeros.

use crate::noise;

/// The bytes that are left.
pub struct Choices<'a>(&'a [u8]);

impl<'a> Choices<'a> {
    /// Starts at the first byte of `data`.
    pub fn new(data: &'a [u8]) -> Self {
        Self(data)
    }

    /// Whether any are left.
    pub fn remain(&self) -> bool {
        !self.0.is_empty()
    }

    /// The next byte.
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    /// A number under `bound`, which is at most 2^16.
    pub fn below(&mut self, bound: usize) -> usize {
        let high = if bound > 256 { self.byte() } else { 0 };
        usize::from(u16::from_be_bytes([high, self.byte()])) % bound
    }

    /// One of `items`.
    pub fn one_of<'b, T>(&mut self, items: &'b [T]) -> &'b T {
        &items[self.below(items.len())]
    }

    /// A number of up to `bits` bits. Short ones are likelier, since they run faster.
    pub fn length(&mut self, bits: usize) -> usize {
        let bits = self.below(bits + 1);
        self.below(1 << bits)
    }

    /// Noise, one byte over and over, or a pattern that the fuzzer spells out.
    pub fn fill(&mut self, bytes: &mut [u8]) {
        match self.below(3) {
            0 => noise(self.byte().into())(bytes),
            1 => bytes.fill(self.byte()),
            _ => {
                let pattern: Vec<u8> = (0..=self.below(64)).map(|_| self.byte()).collect();
                for (byte, &value) in bytes.iter_mut().zip(pattern.iter().cycle()) {
                    *byte = value;
                }
            }
        }
    }

    /// Leaves `bytes` alone, or flips, cuts, extends, reorders or replaces them, a few times over.
    pub fn tamper(&mut self, bytes: &mut Vec<u8>) {
        for _ in 0..self.below(4) {
            let at = self.below(bytes.len() + 1);
            match self.below(6) {
                0 => bytes
                    .iter_mut()
                    .skip(at)
                    .take(1)
                    .for_each(|byte| *byte ^= self.byte()),
                1 => bytes.truncate(at),
                2 => _ = bytes.drain(at..bytes.len().min(at + self.length(12))),
                3 => _ = bytes.splice(at..at, vec![self.byte(); self.length(12)]),
                4 => bytes.rotate_left(at),
                _ => self.fill(&mut bytes[at..]),
            }
            bytes.truncate(u16::MAX.into());
        }
    }
}
