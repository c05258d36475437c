//! Sequences of streaming and batch calls, against one call that does it all.

use std::cell::RefCell;
use std::io::{self, Read, Write};

use bitlane::colm::{Reader, Sealer, Writer};

use super::{Choices, input};
use crate::adapter::batch::Frame;
use crate::adapter::{View, mac};
use crate::assertions::colm::{Case, cases};
use crate::assertions::{assert_batch, assert_bytes, assert_sectors, checked_backends};
use crate::{ALGORITHMS, Algorithm, BATCHED, COUNTER_MODES, Shape};

/// One sequence on one kind of type.
pub fn sequences(data: &[u8]) -> Option<&'static Algorithm> {
    let choices = &mut Choices::new(data);
    match choices.below(8) {
        0 => colm::<1>(choices),
        1 => colm::<25>(choices),
        2 => colm::<127>(choices),
        3 => mac(choices),
        4 => counter_mode(choices),
        5 => sectors(choices),
        _ => batch(choices),
    }
    None
}

fn colm<const TAU: usize>(choices: &mut Choices) {
    let cases = cases::<TAU>(choices.length(14));
    let case = choices.one_of(&cases);
    let mut received = case.wire.clone();
    choices.tamper(&mut received);

    let choices = RefCell::new(choices);
    // When the choices run out, the rest goes in large pieces.
    let piece = || match choices.borrow_mut() {
        mut choices if choices.remain() => choices.length(14),
        _ => 9999,
    };
    let (sealed, (opened, is_accepted)) = if piece() % 2 == 0 {
        let (opened, end) = case.open_in_pieces(&received, piece, || 16 * TAU + piece());
        (
            case.seal_in_pieces(piece, || Sealer::MIN_OUTPUT + piece()),
            (opened, end.is_ok()),
        )
    } else {
        (write(case, &piece), read(case, &received, &piece))
    };
    assert_bytes(&sealed, &case.wire);
    assert_eq!(is_accepted, received == case.wire);

    let same = received
        .iter()
        .zip(&case.wire)
        .take_while(|(a, b)| a == b)
        .count();
    let verified = if is_accepted {
        case.message.len()
    } else {
        opened.len().min(same / (16 * TAU + 16) * 16 * TAU)
    };
    assert_bytes(&opened, &case.message[..verified]);

    let mut whole = vec![0; received.len()];
    let result = case
        .cipher
        .open_into(&case.nonce, &case.ad, &received, &mut whole);
    assert_eq!(result.is_ok(), is_accepted);
    whole.retain(|&byte| byte != 0);
    assert!(
        is_accepted || whole.is_empty(),
        "unverified bytes were left"
    );
}

/// Moves as few bytes a call as it is told to.
struct Trickle<'a, T>(T, &'a dyn Fn() -> usize);

impl<R: Read> Read for Trickle<'_, R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let len = output.len().min(1 + self.1());
        self.0.read(&mut output[..len])
    }
}

impl<W: Write> Write for Trickle<'_, W> {
    fn write(&mut self, input: &[u8]) -> io::Result<usize> {
        self.0.write(&input[..input.len().min(1 + self.1())])
    }
    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

fn write<const TAU: usize>(case: &Case<TAU>, piece: &dyn Fn() -> usize) -> Vec<u8> {
    let sealer = case.cipher.sealer(&case.nonce, &case.ad);
    let mut writer = Writer::new(sealer, Trickle(Vec::new(), piece));
    let mut rest = &case.message[..];
    while !rest.is_empty() {
        match piece() {
            1 => writer.flush().unwrap(),
            len => rest = &rest[writer.write(&rest[..len.min(rest.len())]).unwrap()..],
        }
    }
    writer.finish().unwrap().0
}

/// All that was handed out, and whether the stream ended well.
fn read<const TAU: usize>(
    case: &Case<TAU>,
    wire: &[u8],
    piece: &dyn Fn() -> usize,
) -> (Vec<u8>, bool) {
    let reader = Reader::new(
        case.cipher.opener(&case.nonce, &case.ad),
        Trickle(wire, piece),
    );
    let mut message = Vec::new();
    let mut reader = Trickle(reader, piece);
    let mut room = vec![0; 1 << 14];
    loop {
        match reader.read(&mut room) {
            Ok(len @ 1..) => message.extend(&room[..len]),
            end => return (message, end.is_ok()),
        }
    }
}

fn mac(choices: &mut Choices) {
    let is_mac = |algorithm: &&Algorithm| matches!(algorithm.shape, Shape::Mac { .. });
    let algorithm = *choices.one_of(&ALGORITHMS.iter().filter(is_mac).collect::<Vec<_>>());
    let (route, input) = (*choices.one_of(&mac::Route::ALL), input(algorithm, choices));
    let (mut pieces, mut rest) = (Vec::new(), &input.message[..]);
    while choices.remain() {
        pieces.extend(rest.split_off(..choices.length(11)));
    }
    pieces.push(rest);

    let expected = (algorithm.new)(&input.key).encrypt(&input);
    for backend in checked_backends(algorithm) {
        let keyed = algorithm.keyed(&input.key, backend);
        let View::Mac(mac) = keyed.view() else {
            unreachable!()
        };
        assert_bytes(&mac.tag_pieces(route, &pieces), &expected);
    }
}

fn counter_mode(choices: &mut Choices) {
    let mode = choices.one_of(COUNTER_MODES);
    let mut key = mode.key();
    choices.fill(&mut key);
    let (iv, mut position) = mode.before_carry(1 + choices.below(128), choices.length(8) as u128);
    let backend = *choices.one_of(&mode.algorithm().backends().collect::<Vec<_>>());
    let mut stream = (mode.start)(&key, &iv, backend);
    assert!(stream.seek_to(position));

    while choices.remain() {
        if choices.below(4) == 0 {
            // Near a power of two, which may lie past the end.
            let to = (1u128 << choices.below(128)).saturating_sub(choices.length(12) as u128);
            let is_inside = mode.end.is_none_or(|end| to <= end);
            assert_eq!(stream.seek_to(to), is_inside);
            position = if is_inside { to } else { position };
        }
        let mut bytes = vec![0; choices.length(11)];
        let (len, fits) = (
            bytes.len(),
            mode.fitting(position, bytes.len()) == bytes.len(),
        );
        assert_eq!(stream.try_apply_keystream(&mut bytes).is_ok(), fits);
        if fits {
            assert_bytes(&bytes, &(mode.reference)(&key, &iv, position, len));
            position += len as u128;
        } else {
            assert_bytes(&bytes, &vec![0; len]);
        }
        assert_eq!(stream.position(), Some(position));
    }
}

fn sectors(choices: &mut Choices) {
    let is_xts = |algorithm: &&Algorithm| matches!(algorithm.shape, Shape::Sector);
    let algorithm = *choices.one_of(&ALGORITHMS.iter().filter(is_xts).collect::<Vec<_>>());
    let (sector_len, count) = (16 + choices.length(10), choices.length(7));
    let first = (u128::MAX >> 1 >> choices.below(127)).saturating_sub(choices.length(7) as u128);
    for backend in checked_backends(algorithm) {
        assert_sectors(algorithm, backend, first, sector_len, count);
    }
}

fn batch(choices: &mut Choices) {
    let batched = choices.one_of(BATCHED);
    let backends: Vec<_> = batched.algorithm().backends().collect();
    let (count, usual, mixed) = (
        1 + choices.length(5),
        *choices.one_of(&backends),
        choices.below(4) == 0,
    );
    let keys = batched.keys((0..count).map(|_| {
        if mixed {
            *choices.one_of(&backends)
        } else {
            usual
        }
    }));

    // Runs of like frames, each run with its own kind of damage.
    let (mut lengths, mut damage) = (Vec::new(), Vec::new());
    while choices.remain() && lengths.len() < 100 {
        let (run, pair, kind) = (
            1 + choices.length(5),
            (choices.length(8), choices.length(9)),
            choices.byte(),
        );
        lengths.extend([pair].repeat(run));
        damage.extend([kind].repeat(run));
    }
    assert_batch(batched, &keys, &lengths, |i, frame: &mut Frame| {
        match damage[i] % 16 {
            1 => frame.tag[i % 16] ^= 1,
            2 => frame.buffer.push(damage[i]),
            3 => _ = frame.buffer.pop(),
            4 => frame.ad.push(damage[i]),
            5 => frame.key = 0,
            _ => (),
        }
    });
}
