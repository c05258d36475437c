//! The loop over chunks, on one thread or on many.

use crate::Error;

/// Takes a chunk's index within the call, its input and its output.
type Step<'a> = &'a (dyn Fn(u64, &[u8], &mut [u8]) -> Result<(), Error> + Sync);

#[derive(Clone, Copy)]
pub enum Threads {
    /// The caller's.
    One,
    /// Those of rayon's current pool.
    #[cfg(feature = "rayon")]
    Pool,
}

impl Threads {
    /// Runs `step` on each `input_len` bytes of `input` with the matching `output_len` bytes of `output`.
    /// The error is that of the earliest chunk, and later ones may or may not have run.
    pub fn each_chunk(
        self,
        (input, input_len): (&[u8], usize),
        (output, output_len): (&mut [u8], usize),
        step: Step<'_>,
    ) -> Result<(), Error> {
        let failure = |(index, (input, output))| step(index as u64, input, output).err();
        let first_failure = match self {
            #[cfg(feature = "rayon")]
            Self::Pool if input.len() >= FEWEST_FOR_POOL * input_len => {
                use rayon::prelude::*;
                let chunks = input
                    .par_chunks(input_len)
                    .zip(output.par_chunks_mut(output_len));
                // Chunk by chunk, so that a thread which comes late from a transfer still finds its share.
                chunks.enumerate().with_max_len(1).find_map_first(failure)
            }
            _ => {
                let chunks = input.chunks(input_len).zip(output.chunks_mut(output_len));
                chunks.enumerate().find_map(failure)
            }
        };
        first_failure.map_or(Ok(()), Err)
    }
}

/// Fewer chunks than this take less time than waking the pool does.
#[cfg(feature = "rayon")]
const FEWEST_FOR_POOL: usize = 16;

#[cfg(feature = "std")]
impl Threads {
    /// The chunks that a writer or a reader should take at once.
    pub fn batch(self) -> usize {
        match self {
            Self::One => 1,
            #[cfg(feature = "rayon")]
            Self::Pool => 32 * rayon::current_num_threads().min(16),
        }
    }

    /// Whether [`Self::beside`] gains anything. A writer or a reader then keeps a second wire buffer.
    pub fn overlaps(self) -> bool {
        !matches!(self, Self::One)
    }

    /// Runs `work`, in the pool if there is one, while the caller's thread runs `transfer`. So a source
    /// or a sink need not be `Send`.
    pub fn beside<T: Send>(self, work: impl FnOnce() -> T + Send, transfer: impl FnOnce()) -> T {
        match self {
            Self::One => {
                transfer();
                work()
            }
            #[cfg(feature = "rayon")]
            Self::Pool => {
                let mut value = None;
                rayon::in_place_scope(|scope| {
                    scope.spawn(|_| value = Some(work()));
                    transfer();
                });
                value.expect("a scope waits for its tasks")
            }
        }
    }
}
