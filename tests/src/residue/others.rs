//! The calls of each kind of key on one input.

use bitlane::Backend;

use super::{Clean, Clean::StackAndRegisters as Both, Run, aeads};
use crate::Input;
use crate::adapter::{View, cipher::Cipher, counter_mode::CounterMode, sectors::Sectors};

pub fn calls(run: &mut Run, view: View, input: &Input, every_route: bool) {
    match view {
        View::Cipher(cipher) => blocks(run, cipher, input, every_route),
        View::Aead(aead) => aeads::calls(run, aead, input, every_route),
        View::Mac(mac) => mac.watch(run, &input.message),
        View::Sectors(disk) => sectors(run, disk, &input.message),
    }
}

/// Nothing is published, since a block cipher's output may be keystream.
fn blocks(run: &mut Run, cipher: &dyn Cipher, input: &Input, every_route: bool) {
    let (mut blocks, tweaks) = (input.message.clone(), &input.nonce);
    let calls = cipher.calls();
    for &call in if every_route { calls } else { &calls[..1] } {
        run.watch("encryption", Clean::Stack, &mut || {
            cipher.encrypt_data(call, tweaks, blocks[..].as_mut().into())
        });
        run.watch("decryption", Clean::Stack, &mut || {
            _ = cipher.decrypt_data(call, tweaks, blocks[..].as_mut().into())
        });
    }
}

fn sectors(run: &mut Run, disk: &dyn Sectors, message: &[u8]) {
    let mut data = message.to_vec();
    run.watch("encrypt_sector", Both, &mut || {
        disk.encrypt_sector(7, &mut data).unwrap()
    });
    run.watch("decrypt_sector", Both, &mut || {
        disk.decrypt_sector(7, &mut data).unwrap()
    });
    let len = (data.len() / 5).max(16);
    data.truncate(data.len() / len * len);
    run.watch("encrypt_sectors", Both, &mut || {
        disk.encrypt_sectors(7, len, &mut data).unwrap()
    });
    run.watch("decrypt_sectors", Both, &mut || {
        disk.decrypt_sectors(7, len, &mut data).unwrap()
    });
}

/// Pieces of every kind, and seeks into a block.
pub fn stream(run: &mut Run, mode: &CounterMode, backend: Backend) {
    (mode.watch_set_up)(run);
    let input = run.input(mode.algorithm(), 0, 0);
    let mut stream = (mode.start)(&input.key, &vec![7; mode.iv_len], backend);
    let mut data = vec![0; 4000];
    run.hide(&mut data);
    for len in [64, 4000, 5, 3, 300] {
        run.watch("apply_keystream", Both, &mut || {
            stream.apply_keystream(&mut data[..len])
        });
    }
    run.watch("seek", Both, &mut || assert!(stream.seek_to(21)));
}
