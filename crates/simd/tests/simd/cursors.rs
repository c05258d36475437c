//! `Cursors`, against indices into one buffer.

use std::ops::Range;
use std::panic::catch_unwind;

use bitlane_simd::Cursors;
use inout::InOutBuf;

const LEN: usize = 8;

fn ranges() -> impl Iterator<Item = Range<usize>> {
    (0..=LEN).flat_map(|start| (start..=LEN).map(move |end| start..end))
}

/// Reads and writes a byte in turn, while both are left. Each byte written is the last read plus 16.
fn transform(mut cursors: Cursors) {
    while !cursors.input().is_empty() && !cursors.output().is_empty() {
        let byte = cursors.input()[0];
        cursors.advance_input(1);
        cursors.output()[0] = byte + 16;
        cursors.advance_output(1);
    }
}

#[test]
fn every_overlap_reads_what_was_last_written() {
    let pairs = ranges().flat_map(|input| ranges().map(move |output| (input.clone(), output)));
    for (input, output) in pairs {
        let mut buffer: Vec<u8> = (0..LEN as u8).collect();
        let mut expected = buffer.clone();
        for (from, to) in input.clone().zip(output.clone()) {
            expected[to] = expected[from] + 16;
        }
        let mut cursors = Cursors::within(&mut buffer, input.clone(), output.clone());
        transform(cursors.reborrow());
        assert_eq!(cursors.input(), &expected[input.clone()]);
        assert_eq!(cursors.output(), &expected[output.clone()]);
        assert_eq!(buffer, expected, "from {input:?} to {output:?}");
    }
}

#[test]
fn separate_slices_and_in_out_buffers() {
    let mut output = [0; 3];
    transform(Cursors::apart(&[1, 2], &mut output));
    assert_eq!(output, [17, 18, 0]);
    transform(Cursors::of(InOutBuf::new(&[4, 5, 6], &mut output).unwrap()));
    assert_eq!(output, [20, 21, 22]);
    transform(Cursors::of(output.as_mut_slice().into()));
    assert_eq!(output, [36, 37, 38]);
}

#[test]
#[cfg_attr(panic = "abort", ignore = "it must catch panics")]
fn nothing_reaches_past_the_end() {
    let mistakes: [fn(&mut [u8]); 5] = [
        |buffer| _ = Cursors::within(buffer, 0..LEN + 1, 0..LEN),
        |buffer| _ = Cursors::within(buffer, 0..LEN, 1..LEN + 1),
        |buffer| _ = Cursors::within(buffer, Range { start: 2, end: 1 }, 0..LEN),
        |buffer| Cursors::within(buffer, 0..3, 0..LEN).advance_input(4),
        |buffer| Cursors::within(buffer, 0..LEN, 0..3).advance_output(4),
    ];
    for (i, mistake) in mistakes.into_iter().enumerate() {
        let result = catch_unwind(|| mistake(&mut [0; LEN]));
        assert!(result.is_err(), "mistake {i}");
    }
}
