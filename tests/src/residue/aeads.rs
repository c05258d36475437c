//! The calls of AEADs: whole messages, batches and COLM's streams.

use alloc::{boxed::Box, vec::Vec};
use core::hint::black_box;

use bitlane::aead::{Buffer, arrayvec::ArrayVec};
use bitlane::colm::Colm127;
use bitlane::{Backend, BackendInit};
use bitlane_simd::SMALL_CORE;

use super::{Clean::StackAndRegisters as Both, Run};
use crate::adapter::aead::{Aead, Api, Header};
use crate::adapter::batch::{Batched, Call};
use crate::{Algorithm, Input};

/// A seal, an open, and an open that is refused. The tag that the forgery should have had stays secret.
pub fn calls(run: &mut Run, aead: &dyn Aead, input: &Input, every_route: bool) {
    let (header, message) = (Header(&input.nonce, &input.ad), &input.message);
    let forged = Header(&input.nonce, b"other associated data");
    let wire = aead.seal_to_vec(header, message).unwrap();
    run.publish(&wire);

    for &api in if every_route {
        &Api::ALL[..]
    } else {
        &Api::ALL[..1]
    } {
        let mut buffer = message.clone();
        run.watch("encrypt_in_place", Both, &mut || {
            aead.seal_attached(api, header, &mut buffer).unwrap()
        });
        run.watch("decrypt_in_place", Both, &mut || {
            aead.open_attached(api, header, &mut buffer).unwrap()
        });
        buffer = wire.clone();
        run.watch("a refusal", Both, &mut || {
            assert!(aead.open_attached(api, forged, &mut buffer).is_err())
        });
    }
    if !every_route {
        return;
    }

    // The trait copies the message first, and there `memcpy` leaves its last few bytes on the stack.
    if !SMALL_CORE {
        run.watch("encrypt", Both, &mut || {
            assert!(aead.seal_to_vec(header, message).is_ok())
        });
    }
    run.watch("decrypt", Both, &mut || {
        assert!(aead.open_to_vec(header, &wire).is_ok())
    });

    let (erased, mut output) = (aead.as_dyn(), vec![0; wire.len()]);
    let Header(nonce, ad) = header;
    run.watch("seal_into", Both, &mut || {
        assert!(erased.seal_into(nonce, ad, message, &mut output).is_ok())
    });
    run.watch("open_into", Both, &mut || {
        assert!(erased.open_into(nonce, ad, &wire, &mut output).is_ok())
    });

    let (tag, _) = aead.tag_and_body(wire.len()).unwrap();
    if wire.len() == message.len() + tag.len() {
        let (api, mut body, mut tag) = (Api::AeadInOut, message.clone(), wire[tag].to_vec());
        run.watch("a detached seal", Both, &mut || {
            aead.seal_detached(api, header, body[..].as_mut().into(), &mut tag)
                .unwrap()
        });
        run.watch("a detached open", Both, &mut || {
            aead.open_detached(api, header, body[..].as_mut().into(), &tag)
                .unwrap()
        });
    }

    let mut full = Box::new(ArrayVec::<u8, 5435>::from([0; _]));
    run.hide(full.as_mut_slice());
    let full: &mut dyn Buffer = &mut *full;
    run.watch("a full buffer", Both, &mut || {
        assert!(aead.seal_attached(Api::AeadInOut, header, full).is_err())
    });
}

/// Several groups, with a forgery among them.
pub fn batch(run: &mut Run, batched: &Batched, backend: Backend, key_count: usize) {
    let lengths: Vec<_> = (0..37)
        .map(|i| (i % 3 * 9, if i < 16 { 200 + i } else { i * i % 65 }))
        .collect();
    let (mut keys, mut frames) = (
        batched.keys(vec![backend; key_count]),
        batched.frames(key_count, &lengths),
    );
    keys.iter_mut().for_each(|(key, _)| run.hide(key));
    frames
        .iter_mut()
        .for_each(|frame| run.hide(&mut frame.buffer));

    (batched.watch)(Call::Encrypt, &keys, &mut frames, &mut |call| {
        run.watch("encrypt_batch", Both, call)
    });
    frames
        .iter()
        .for_each(|frame| run.publish(&batched.wire(frame)));
    frames[0].ad.push(1);
    (batched.watch)(Call::Decrypt, &keys, &mut frames, &mut |call| {
        run.watch("decrypt_batch", Both, call)
    });
    assert!(!frames[0].ok && frames[1].ok);
}

/// Pieces that end inside a block, inside a segment, and past one.
const PIECES: [usize; 4] = [5, 27, 2100, usize::MAX];

pub fn colm_streams(run: &mut Run, colm127: &Algorithm, backend: Backend) {
    let input = run.input(colm127, 21, 6500);
    let cipher =
        Box::new(Colm127::with_backend(input.key[..].try_into().unwrap(), backend).unwrap());
    let (nonce, ad) = (input.nonce[..].try_into().unwrap(), &input.ad);
    let mut wire = bitlane::aead::Aead::encrypt(
        &*cipher,
        nonce,
        bitlane::aead::Payload {
            msg: &input.message,
            aad: ad,
        },
    )
    .unwrap();
    run.publish(&wire);
    let mut room = vec![0; 8192];

    run.watch("sealer", Both, &mut || {
        _ = black_box(&cipher.sealer(nonce, ad))
    });
    let (mut sealer, mut rest) = (Box::new(cipher.sealer(nonce, ad)), &input.message[..]);
    for len in PIECES {
        let piece = rest.split_off(..len.min(rest.len())).unwrap();
        run.watch("Sealer::update", Both, &mut || {
            assert!(sealer.update(piece, &mut room).is_ok())
        });
    }
    run.watch("Sealer::finish", Both, &mut || {
        assert!(sealer.finish(&mut room).is_ok())
    });

    run.watch("opener", Both, &mut || {
        _ = black_box(&cipher.opener(nonce, ad))
    });
    for authentic in [true, false] {
        let (mut opener, mut rest) = (Box::new(cipher.opener(nonce, ad)), &wire[..]);
        for len in PIECES {
            let piece = rest.split_off(..len.min(rest.len())).unwrap();
            run.watch("Opener::update", Both, &mut || {
                _ = opener.update(piece, &mut room)
            });
        }
        run.watch("Opener::finish", Both, &mut || {
            assert_eq!(opener.finish(&mut room).is_ok(), authentic)
        });
        wire[5000] ^= 1;
        run.publish(&wire[5000..][..1]);
    }

    #[cfg(feature = "std")]
    colm_adapters(run, &cipher, &input);
}

#[cfg(feature = "std")]
fn colm_adapters(run: &mut Run, cipher: &Colm127, input: &Input) {
    use super::Clean::Stack;
    use bitlane::colm::{Reader, Writer};
    use std::io::{Read, Write};

    let (nonce, ad) = (input.nonce[..].try_into().unwrap(), &input.ad);
    let (mut wire, mut opened) = (Vec::with_capacity(8192), vec![0; input.message.len()]);
    let (mut writer, mut sink) = (None, Some(&mut wire));
    run.watch("Writer::new", Both, &mut || {
        writer = Some(Writer::new(cipher.sealer(nonce, ad), sink.take().unwrap()))
    });
    let mut writer = writer.unwrap();
    run.watch("write", Both, &mut || {
        writer.write_all(&input.message).unwrap()
    });
    run.watch("try_finish", Both, &mut || writer.try_finish().unwrap());

    let mut reader = None;
    run.watch("Reader::new", Both, &mut || {
        reader = Some(Reader::new(cipher.opener(nonce, ad), &wire[..]))
    });
    let mut reader = reader.unwrap();
    run.watch("Reader::clone", Both, &mut || {
        _ = black_box(&reader.clone())
    });
    // What a read copies out of its buffer is the caller's, and stays in the registers as with any reader.
    let (head, rest) = opened.split_at_mut(100);
    run.watch("a short read", Stack, &mut || {
        reader.read_exact(head).unwrap()
    });
    run.watch("a long read", Stack, &mut || {
        reader.read_exact(rest).unwrap()
    });
}
