//! The probe's side of a count of instructions: one call in each direction.

use bitlane::Backend;

use crate::adapter::aead::{Api, Header};
use crate::adapter::{View, mac, sectors};
use crate::{Algorithm, COUNTER_MODES, Shape};

/// A short message, which shows the fixed cost of a call, and a long one.
const LENGTHS: [usize; 2] = [64, 8192];

/// Names each region on the standard output, and has `counter` run it.
pub fn regions(algorithm: &Algorithm, backend: Backend, counter: fn(&mut dyn FnMut())) {
    for len in LENGTHS {
        let region = |direction: &str, call: &mut dyn FnMut()| {
            println!("{} {backend} {direction} {len}", algorithm.label());
            counter(call);
        };
        let input = match algorithm.shape {
            Shape::Cipher { block, .. } => algorithm.input(0, len / block),
            Shape::Aead { .. } | Shape::Mac { .. } | Shape::Sector => algorithm.input(0, len),
        };
        let keyed = algorithm.keyed(&input.key, backend);
        let mut buffer = Vec::with_capacity(2 * len);
        buffer.extend(&input.message);
        match keyed.view() {
            View::Cipher(cipher) => {
                let (call, tweaks) = (cipher.calls()[0], &input.nonce);
                region("forward", &mut || {
                    cipher.encrypt_data(call, tweaks, buffer.as_mut_slice().into())
                });
                if cipher
                    .decrypt_data(call, &[], [].as_mut_slice().into())
                    .is_some()
                {
                    region("back", &mut || {
                        _ = cipher.decrypt_data(call, tweaks, buffer.as_mut_slice().into())
                    });
                }
            }
            View::Aead(aead) => {
                let (api, header) = (Api::AeadInOut, Header(&input.nonce, b""));
                region("forward", &mut || {
                    aead.seal_attached(api, header, &mut buffer).unwrap()
                });
                region("back", &mut || {
                    aead.open_attached(api, header, &mut buffer).unwrap()
                });
            }
            View::Mac(mac) => {
                let mut tag = vec![0; mac.tag_len()];
                region("forward", &mut || {
                    mac.tag_into(mac::Route::Finalize, &[&buffer], &mut tag)
                });
            }
            View::Sectors(disk) => {
                let number = sectors::number(&input);
                region("forward", &mut || {
                    disk.encrypt_sector(number, &mut buffer).unwrap()
                });
                region("back", &mut || {
                    disk.decrypt_sector(number, &mut buffer).unwrap()
                });
            }
        }
    }
}

/// The same for the stream ciphers that share the keys of `algorithm`.
pub fn streams(algorithm: &Algorithm, backend: Backend) {
    for mode in COUNTER_MODES
        .iter()
        .filter(|mode| mode.name == algorithm.name)
    {
        for len in LENGTHS {
            let mut stream = (mode.start)(&mode.key(), &vec![0; mode.iv_len], backend);
            let mut buffer = vec![0; len];
            println!("{}-stream {backend} forward {len}", mode.name);
            counted(&mut || stream.apply_keystream(&mut buffer));
        }
    }
}

/// callgrind knows this by its name. qemu's plugin goes by the marks.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
#[inline(never)]
pub fn counted(call: &mut dyn FnMut()) {
    #[cfg(not(target_arch = "x86_64"))]
    crate::probe::trace::trace_mark();
    std::hint::black_box(call)();
    #[cfg(not(target_arch = "x86_64"))]
    crate::probe::trace::trace_mark();
    // Keeps the call above from becoming a jump.
    std::hint::black_box(());
}
