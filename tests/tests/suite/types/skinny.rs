//! What SKINNY has beyond the generic checks: a call for many blocks with a tweak each.

use bitlane::cipher::{Block, InOutBuf, KeyInit, Tweak};
use bitlane::skinny::{TweakBlocks, TweakSkinny128_256, TweakSkinny128_384};

fn assert_refusals<C: KeyInit + TweakBlocks>() {
    let cipher = C::new(&Default::default());
    let block = |i: usize| Block::<C>::from_fn(|_| i as u8);
    for (tweaks, inputs, outputs) in [
        (0, 1, 1),
        (1, 0, 0),
        (64, 65, 65),
        (65, 64, 64),
        (64, 64, 65),
        (64, 65, 64),
    ] {
        let tweaks = vec![Tweak::<C>::default(); tweaks];
        let input = vec![block(0xff); inputs];
        let before: Vec<_> = (0..outputs).map(block).collect();
        let mut output = before.clone();
        let out = output.as_mut_slice();

        assert!(cipher.encrypt_blocks_b2b(&tweaks, &input, out).is_err());
        assert!(cipher.decrypt_blocks_b2b(&tweaks, &input, out).is_err());
        if tweaks.len() != outputs {
            assert!(cipher.encrypt_blocks(&tweaks, out).is_err());
            assert!(cipher.decrypt_blocks(&tweaks, out).is_err());
            let mut both = InOutBuf::from(out);
            assert!(
                cipher
                    .encrypt_blocks_inout(&tweaks, both.reborrow())
                    .is_err()
            );
            assert!(cipher.decrypt_blocks_inout(&tweaks, both).is_err());
        }
        assert_eq!(output, before);
    }
}

#[test]
fn unequal_counts_are_refused_and_nothing_is_written() {
    assert_refusals::<TweakSkinny128_256>();
    assert_refusals::<TweakSkinny128_384>();
}
