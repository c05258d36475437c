//! A batch gives each message what it would get alone.

use super::{about, assert_bytes};
use crate::Input;
use crate::adapter::batch::{Batched, Call, Frame, KeyOn};

/// Seals like single calls, opens again, and with the frames that `forge` changes refuses just those.
pub fn assert_batch(
    batched: &Batched,
    keys: &[KeyOn],
    lengths: &[(usize, usize)],
    forge: impl Fn(usize, &mut Frame),
) {
    let keyed = |(key, backend): &KeyOn| batched.algorithm().keyed(key, *backend);
    let singles: Vec<_> = keys.iter().map(keyed).collect();
    let plain = batched.frames(keys.len(), lengths);
    let mut sealed = plain.clone();
    batched.run(Call::Encrypt, keys, &mut sealed);

    let mut received = sealed.clone();
    for (i, frame) in received.iter_mut().enumerate() {
        forge(i, frame);
    }
    let mut opened = received.clone();
    batched.run(Call::Decrypt, keys, &mut opened);

    for (i, plain) in plain.into_iter().enumerate() {
        let (sealed, received, opened) = (&sealed[i], &received[i], &opened[i]);
        let input = Input {
            key: vec![],
            nonce: plain.nonce,
            ad: plain.ad,
            message: plain.buffer,
        };
        about(format_args!("frame {i} of {}", lengths.len()), || {
            assert!(sealed.ok);
            assert_bytes(&batched.wire(sealed), &singles[plain.key].encrypt(&input));

            assert_eq!(opened.ok, received == sealed);
            assert_bytes(&opened.tag, &received.tag);
            let zeros = vec![0; received.buffer.len()];
            let expected = if opened.ok { &input.message } else { &zeros };
            assert_bytes(&opened.buffer, expected);
        });
    }
}
