//! What every token has: `Isa`, `Bits`, `Doubling`, and the functions over arrays of registers.

use crate::model::*;
use bitlane_simd::{Aligned, Block, Block128, Doubling, Isa, double_words, planes, registers};
use hybrid_array::typenum::Unsigned;

pub fn check<I: Isa>(isa: I) {
    assert_eq!(size_of::<I>(), 0);
    assert_eq!(size_of::<I::V>(), 16 * I::BLOCKS);
    assert_eq!(I::EightRegisters::USIZE, 8 * I::BLOCKS);
    assert_eq!(I::Narrow::BLOCKS, 1);
    check_bits(isa);
    check_memory(isa);
    check_blocks(isa);
    check_doubling(isa);
    check_arrays(isa);
    check_transposition(isa);
}

fn check_bits<I: Isa>(isa: I) {
    for_registers(isa, |[v, w], [a, b]| {
        assert_holds(isa, v & w, zip_bytes(a, b, |a, b| a & b));
        assert_holds(isa, v | w, zip_bytes(a, b, |a, b| a | b));
        assert_holds(isa, v ^ w, xor(a, b));
        for count in 0..8 {
            let left = v << count & isa.repeat(0xff << count);
            let right = v >> count & isa.repeat(0xff >> count);
            assert_holds(isa, left, map_bytes(a, |a| a << count));
            assert_holds(isa, right, map_bytes(a, |a| a >> count));
        }
        let order = map_bytes(&b[..16], |i| i % 16);
        assert_holds(isa, isa.permute(v, &aligned(&order)), permute(a, &order));

        assert_holds(isa, isa.value_barrier(v), a);
        assert_holds(isa, isa.order_barrier(v), a);
        assert_holds(isa, isa.gate_barrier(v), a);
        assert_holds(isa, isa.enter(|| v), a);
        assert_holds(isa, isa.outline(|| v), a);
    });
}

fn check_memory<I: Isa>(isa: I) {
    let size = 16 * I::BLOCKS;
    assert_holds(isa, isa.zero(), vec![0; size]);
    for_registers(isa, |[v], [a]| {
        assert_holds(isa, v, a);
        assert_holds(isa, load(isa, &[&[0], a].concat()[1..]), a);
        assert_holds(isa, isa.repeat(a[0]), vec![a[0]; size]);

        let table: Vec<_> = a.chunks(16).map(aligned).collect();
        assert_holds(isa, isa.load_table(&table), a);
        let mut stored = vec![Aligned::ZERO; I::BLOCKS + 1];
        isa.store_table(v, &mut stored);
        let stored: Bytes = stored.iter().flat_map(|block| block.0).collect();
        assert_eq!(stored, padded(a, size + 16));

        for len in 0..=size {
            assert_holds(isa, isa.load_bytes(&a[..len]), padded(&a[..len], size));
            let mut stored = vec![0; size];
            isa.store_bytes(v, &mut stored[..len]);
            assert_eq!(stored, padded(&a[..len], size));
        }
    });
}

/// Moves between a register and single blocks.
fn check_blocks<I: Isa>(isa: I) {
    let narrow = isa.narrow();
    for_registers(isa, |[v], [a]| {
        let (first, repeated) = (aligned(a), a[..16].repeat(I::BLOCKS));
        assert_holds(isa, isa.splat(&first), &repeated);
        assert_holds(isa, isa.load_block(&Block::from(first.0)), &repeated);
        assert_holds(isa, isa.load_le(u128::from_le_bytes(first.0)), &repeated);
        assert_holds(isa, isa.load_be(u128::from_be_bytes(first.0)), &repeated);
        assert_holds(isa, isa.broadcast(load(narrow, a)), &repeated);
        assert_holds(isa, isa.widen(load(narrow, a)), padded(&first.0, a.len()));
        assert_holds(isa, isa.gather(|i| load(narrow, &a[16 * i..])), a);

        assert_eq!(isa.to_block(v).0, first.0);
        assert_eq!(isa.to_aligned(v).0, first.0);
        assert_eq!(isa.to_le(v).to_le_bytes(), first.0);
        let mut sum = vec![0; 16];
        for (i, block) in a.chunks(16).enumerate() {
            assert_holds(narrow, isa.block(v, i), block);
            sum = xor(&sum, block);
        }
        assert_holds(narrow, isa.xor_blocks(v), sum);
    });
}

fn double(block: &[u8]) -> Bytes {
    let polynomial = u128::from_be_bytes(aligned(block).0);
    let reduction = if block[0] >= 0x80 { 0x87 } else { 0 };
    (polynomial << 1 ^ reduction).to_be_bytes().into()
}

fn check_doubling<I: Isa>(isa: I) {
    for_registers(isa, |[v, w], [a, b]| {
        assert_holds(isa, v.double(), map_blocks(a, double));
        assert_holds(isa, v.double_xor(w), xor(&map_blocks(a, double), b));
        for blocks in 1..I::BLOCKS {
            let start = a.len() - 16 * blocks;
            let expected = &[a, b].concat()[start..start + a.len()];
            assert_holds(isa, v.shift_blocks_into(w, blocks), expected);
        }

        let doublings = std::iter::successors(Some(a[..16].to_vec()), |block| Some(double(block)));
        let doublings: Bytes = doublings.take(8 * I::BLOCKS).flatten().collect();
        let register = |i: usize| doublings[i * a.len()..][..a.len()].to_vec();
        let next = Doubling::continue_doubling([0, 1, 2, 3].map(|i| load(isa, &register(i))));
        assert_all_hold(isa, next, [4, 5, 6, 7].map(register));

        let doublings = std::iter::successors(Some(a[..16].to_vec()), |block| Some(double(block)));
        let little_endian = doublings.flat_map(|block| block.into_iter().rev());
        let little_endian: Bytes = little_endian.take(8 * a.len() + 8 * 16).collect();
        let from_block = |j: usize| &little_endian[16 * j..][..a.len()];
        let first = load(isa, &little_endian[..16].repeat(I::BLOCKS));
        for number in 0..8 / I::BLOCKS {
            assert_holds(
                isa,
                first.multiples_le(number),
                from_block(number * I::BLOCKS),
            );
        }
        let reductions = load(isa, from_block(0)).reductions_le();
        for number in 0..8 {
            let j = number * I::BLOCKS;
            let product = load(isa, from_block(j)).times_x8_le(reductions, number);
            assert_holds(isa, product, from_block(j + 8));
        }
    });
}

#[test]
fn doubling_in_words() {
    let words = |block: &[u8]| [0, 1].map(|i| u64::from_be_bytes(block.as_chunks().0[i]));
    for_inputs(16, |[a, b]| {
        let expected = xor(&double(&a), &b);
        assert_eq!(double_words(words(&a), words(&b)), words(&expected));
    });
}

fn check_arrays<I: Isa>(isa: I) {
    let size = 3 * 16 * I::BLOCKS;
    let joined = |registers: [I::V; 3]| registers.map(|v| bytes(isa, v)).concat();
    for_registers(isa, |array, [a, b, c]| {
        assert_holds(isa, registers::sum(array), xor(&xor(a, b), c));
        let sums = registers::xor(array, [array[1], array[2], array[0]]);
        assert_all_hold(isa, sums, [xor(a, b), xor(b, c), xor(c, a)]);
        let all = [a, b, c].concat();
        for len in 0..=size {
            let padded = padded(&all[..len], size);
            assert_eq!(joined(registers::load_padded(isa, &all[..len])), padded);
            let mut stored = vec![0; size];
            registers::store_truncated(isa, array, &mut stored[..len]);
            assert_eq!(stored, padded);
            if len % 16 == 0 {
                assert_eq!(joined(registers::truncate(isa, array, len / 16)), padded);
            }
        }
    });
}

fn check_transposition<I: Isa>(isa: I) {
    for_registers(isa, |array: [I::V; 8], inputs| {
        let planes = planes::transpose_registers(isa, array);
        for (bit, plane) in planes.into_iter().enumerate() {
            let byte = |at: usize| (0..8).map(|i| (inputs[i][at] >> bit & 1) << i).sum();
            assert_holds(isa, plane, (0..16 * I::BLOCKS).map(byte).collect::<Bytes>());
        }
    });
}

#[test]
fn blocks_without_a_token() {
    assert_eq!(Block128::ZERO.to_bytes(), [0; 16]);
    for_inputs(16, |[a, b]| {
        let [v, w] = [&a, &b].map(|bytes| Block128::from(Block::from(aligned(bytes).0)));
        assert_eq!(Block::from(v & w)[..], zip_bytes(&a, &b, |a, b| a & b));
        assert_eq!(Block::from(v | w)[..], zip_bytes(&a, &b, |a, b| a | b));
        assert_eq!(Block::from(v ^ w)[..], xor(&a, &b));
        assert_eq!(Block::from(v.double())[..], double(&a));
        assert_eq!(Block128::as_blocks_mut(&mut [v, w])[1][..], b);
        let number = u128::from_le_bytes(aligned(&a).0);
        assert_eq!(v.to_le(), number);
        assert_eq!(Block128::from_le(number).to_bytes()[..], a);
        assert_eq!(Block128::from_be(number.swap_bytes()).to_bytes()[..], a);
    });
}
