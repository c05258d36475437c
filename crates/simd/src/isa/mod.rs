//! What a kernel may ask of an instruction set.

pub mod arithmetic;
pub(crate) mod bytewise;
pub(crate) mod carryless;
pub(crate) mod doubling;
pub(crate) mod halves;
pub(crate) mod rounds;
pub(crate) mod routines;
pub(crate) mod shuffle;

use crate::Doubling;
use crate::target::{HAS_VECTORS, WIDEST_BLOCKS};
use core::ops::{BitAnd, BitOr, BitXor, BitXorAssign, Shl, Shr};
use hybrid_array::{Array, ArraySize, sizes::U16};

/// Sixteen bytes of a caller's buffer, at any address.
pub type Block = Array<u8, U16>;

/// Sixteen bytes of a key or a table. SSE can take only aligned operands straight from memory.
///
/// Small targets get less alignment. On AVR and MSP430 LLVM does not realign the stack, yet computes
/// addresses as if it had; on 32-bit Arm realigning it ties up a register.
#[derive(Clone, Copy)]
#[repr(C)]
#[cfg_attr(
    not(any(target_arch = "arm", target_pointer_width = "16")),
    repr(align(16))
)]
#[cfg_attr(target_arch = "arm", repr(align(4)))]
#[cfg_attr(target_arch = "msp430", repr(align(2)))]
pub struct Aligned(pub [u8; 16]);

impl Aligned {
    /// Sixteen zeros.
    pub const ZERO: Self = Self([0; 16]);

    /// The bytes of `value`, highest first, as a hexadecimal literal shows them.
    #[inline(always)]
    pub const fn from_be(value: u128) -> Self {
        Self(value.to_be_bytes())
    }

    /// The same bytes, as a routine in assembly takes them.
    #[inline(always)]
    pub fn as_arrays(blocks: &[Self]) -> &[[u8; 16]] {
        // SAFETY: `Self` is such an array, with no padding.
        unsafe { core::slice::from_raw_parts(blocks.as_ptr().cast(), blocks.len()) }
    }
}

/// The register of the instruction set `I`.
pub type Vector<I> = <I as Isa>::V;

/// The one-block register of the instruction set `I`.
pub type Narrow<I> = Vector<<I as Isa>::Narrow>;

/// An integer or a vector, seen as bits.
///
/// A vector shifts in lanes whose width depends on the CPU. So code that may get one shifts by under
/// 8 bits, and masks off whatever crossed from one byte to the next.
pub trait Bits:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitXorAssign
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
}

impl Bits for u16 {}
impl Bits for u32 {}
impl Bits for u64 {}
impl Bits for u128 {}

/// Zero-sized proof that the CPU has an instruction set, whose registers hold whole blocks.
///
/// Every provided method is right for registers of any width.
pub trait Isa: Copy {
    /// A register of [`Self::BLOCKS`] blocks.
    type V: Doubling;
    /// The same features with one block to a register, for single blocks and tails.
    type Narrow: Isa<Narrow = Self::Narrow>;
    /// The blocks in eight registers.
    type EightRegisters: ArraySize;
    /// The blocks in one register: 1, 2 or 4.
    const BLOCKS: usize;
    /// Whether [`Self::permute`] is one instruction, rather than a loop over the bytes.
    const HAS_BYTE_SHUFFLE: bool = true;
    /// Whether there are 32 registers, rather than 16.
    const HAS_32_REGISTERS: bool = false;
    /// Whether any function of three bits is one instruction, as with VPTERNLOG. LLVM merges logic gates
    /// into those by itself, unless a barrier stands between them.
    const HAS_TERNARY_LOGIC: bool = false;
    /// Whether [`Self::load_bytes`] and [`Self::store_bytes`] are one instruction, rather than a copy.
    const HAS_MASKED_LOADS: bool = false;
    /// The bytes that [`Self::outline`] wipes below its own frame, for ordinary functions that were not
    /// inlined. Vector code has only a few small ones.
    const CALLEE_STACK: usize = 320;

    /// Runs `f` with the features on. Mark `f` `#[inline(always)]`.
    fn enter<R>(self, f: impl FnOnce() -> R) -> R;

    /// The token of [`Self::Narrow`].
    fn narrow(self) -> Self::Narrow;

    /// Loads the first [`Self::BLOCKS`] blocks, and panics if there are fewer.
    fn load(self, blocks: &[Block]) -> Self::V;

    /// Stores to the first [`Self::BLOCKS`] blocks, and panics if there are fewer.
    fn store(self, v: Self::V, blocks: &mut [Block]);

    /// Loads `bytes`, which must fit a register, and zeros after them.
    #[inline(always)]
    fn load_bytes(self, bytes: &[u8]) -> Self::V {
        if let Some(block) = Block::slice_as_array(bytes) {
            return self.widen(self.narrow().load_block(block));
        }
        let mut blocks = register_buffer::<Self>();
        Array::slice_as_flattened_mut(&mut blocks)[..bytes.len()].copy_from_slice(bytes);
        self.load(&blocks)
    }

    /// The inverse of [`Self::load_bytes`].
    #[inline(always)]
    fn store_bytes(self, v: Self::V, bytes: &mut [u8]) {
        if let Some(block) = Block::slice_as_mut_array(bytes) {
            return *block = self.to_block(v);
        }
        let mut blocks = register_buffer::<Self>();
        self.store(v, &mut blocks);
        bytes.copy_from_slice(&Array::slice_as_flattened(&blocks)[..bytes.len()]);
    }

    /// `block` in every block of a register.
    fn splat(self, block: &Aligned) -> Self::V;

    /// [`Self::load`] from a key or a table.
    fn load_table(self, table: &[Aligned]) -> Self::V;

    /// The inverse of [`Self::load_table`].
    #[inline(always)]
    fn store_table(self, v: Self::V, table: &mut [Aligned]) {
        let mut blocks = register_buffer::<Self>();
        self.store(v, &mut blocks);
        crate::unroll!(for i in 0..(Self::BLOCKS) {
            table[i].0 = blocks[i].0;
        });
    }

    /// `v` in every block of a register.
    fn broadcast(self, v: Narrow<Self>) -> Self::V;

    /// `v` in the first block of a register, and zeros in any other.
    fn widen(self, v: Narrow<Self>) -> Self::V;

    /// The register that holds `block(0)`, `block(1)` and so on. Mark `block` `#[inline(always)]`.
    fn gather(self, block: impl Fn(usize) -> Narrow<Self>) -> Self::V;

    /// One block of `v`, at a constant index.
    fn block(self, v: Self::V, index: usize) -> Narrow<Self>;

    /// The XOR of the blocks of `v`.
    fn xor_blocks(self, v: Self::V) -> Narrow<Self>;

    /// In each block, byte `i` becomes byte `order[i]`. The order is public, and below 16.
    fn permute(self, v: Self::V, order: &Aligned) -> Self::V;

    /// Returns `v`, but makes LLVM have it in a register at this point and forget where it came
    /// from. That keeps work in the order and the form in which it is written.
    fn value_barrier(self, v: Self::V) -> Self::V;

    /// Keeps work in order as [`Self::value_barrier`] does, but need not hide where `v` came from.
    ///
    /// Between two hidden values LLVM picks AVX's logic instructions for floats, such as VXORPS, which
    /// on a Zen 3 are slow when mixed with those for integers.
    #[inline(always)]
    fn order_barrier(self, v: Self::V) -> Self::V {
        self.value_barrier(v)
    }

    /// [`Self::value_barrier`] between two logic gates, or nothing where the two can merge into one
    /// instruction: see [`Self::HAS_TERNARY_LOGIC`].
    #[inline(always)]
    fn gate_barrier(self, v: Self::V) -> Self::V {
        if Self::HAS_TERNARY_LOGIC {
            v
        } else {
            self.value_barrier(v)
        }
    }

    /// Like [`Self::enter`], but in a function of its own, which keeps the caller small. In a build with
    /// vectors, that function's stack is [wiped](mod@crate::guard) when it returns.
    #[inline(always)]
    fn outline<R>(self, f: impl FnOnce() -> R) -> R {
        crate::guard::in_wiped_frame(self, Self::CALLEE_STACK, f)
    }

    /// [`Self::outline`] without the wipe, for code that a wipe further up covers, or that spills nothing.
    #[inline(always)]
    fn in_own_frame<R>(self, f: impl FnOnce() -> R) -> R {
        #[inline(never)]
        fn trampoline<I: Isa, R>(isa: I, f: impl FnOnce() -> R) -> R {
            isa.enter(f)
        }
        trampoline(self, f)
    }

    /// `byte` in every byte of a register.
    #[inline(always)]
    fn repeat(self, byte: u8) -> Self::V {
        self.splat(&Aligned([byte; 16]))
    }

    /// A register of zeros.
    #[inline(always)]
    fn zero(self) -> Self::V {
        self.repeat(0)
    }

    /// One block, in every block of a register.
    #[inline(always)]
    fn load_block(self, block: &Block) -> Self::V {
        self.broadcast(self.narrow().load(core::slice::from_ref(block)))
    }

    /// The block whose bytes are `value`, lowest first, in every block of a register.
    #[inline(always)]
    fn load_le(self, value: u128) -> Self::V {
        self.load_block(&Array(value.to_le_bytes()))
    }

    /// The block whose bytes are `value`, highest first, in every block of a register.
    #[inline(always)]
    fn load_be(self, value: u128) -> Self::V {
        self.load_block(&Array(value.to_be_bytes()))
    }

    /// The inverse of [`Self::load_le`].
    #[inline(always)]
    fn to_le(self, v: Self::V) -> u128 {
        u128::from_le_bytes(self.to_block(v).0)
    }

    /// The first block of `v`, for [`Self::splat`] to load again.
    #[inline(always)]
    fn to_aligned(self, v: Self::V) -> Aligned {
        Aligned(self.to_block(v).0)
    }

    /// The first block of `v`.
    #[inline(always)]
    fn to_block(self, v: Self::V) -> Block {
        let mut block = Array([0; 16]);
        self.narrow()
            .store(self.block(v, 0), core::slice::from_mut(&mut block));
        block
    }
}

/// The blocks in the widest register of this build, counting the integers of portable code.
const BUFFER_BLOCKS: usize = if HAS_VECTORS { WIDEST_BLOCKS } else { 1 };

/// Zeros, with room for a register of `I`.
#[inline(always)]
fn register_buffer<I: Isa>() -> [Block; BUFFER_BLOCKS] {
    const { assert!(I::BLOCKS <= BUFFER_BLOCKS) };
    [Array([0; 16]); BUFFER_BLOCKS]
}

/// The items of an `impl Isa` whose registers hold one block. They do not compile for a wider one.
macro_rules! one_block_registers {
    () => {
        type Narrow = Self;
        type EightRegisters = hybrid_array::sizes::U8;
        const BLOCKS: usize = {
            assert!(size_of::<Self::V>() == 16);
            1
        };

        #[inline(always)]
        fn narrow(self) -> Self {
            self
        }

        #[inline(always)]
        fn load_table(self, table: &[$crate::Aligned]) -> Self::V {
            self.splat(&table[0])
        }

        #[inline(always)]
        fn broadcast(self, v: Self::V) -> Self::V {
            v
        }

        #[inline(always)]
        fn widen(self, v: Self::V) -> Self::V {
            v
        }

        #[inline(always)]
        fn gather(self, block: impl Fn(usize) -> Self::V) -> Self::V {
            block(0)
        }

        #[inline(always)]
        fn block(self, v: Self::V, _: usize) -> Self::V {
            v
        }

        #[inline(always)]
        fn xor_blocks(self, v: Self::V) -> Self::V {
            v
        }
    };
}
pub(crate) use one_block_registers;

/// Byte operations that may see secrets. Integer code has no constant-time form of them.
pub trait Lookup: Isa {
    /// Each byte `i` becomes `table[i]`, or zero from 128 up. From 16 to 127 the CPUs disagree.
    fn lookup(self, table: &Aligned, indices: Self::V) -> Self::V;

    /// Each byte becomes `ff` if `v & bits` is not zero there, and otherwise zero. Each byte of `bits`
    /// must have exactly one bit set.
    fn test_bits(self, v: Self::V, bits: Self::V) -> Self::V;

    /// The low and the high nibble of each byte.
    #[inline(always)]
    fn nibbles(self, v: Self::V) -> [Self::V; 2] {
        crate::enter!(self, [v & self.repeat(0x0f), (v >> 4) & self.repeat(0x0f)])
    }

    /// Each byte becomes `ff` if its bit number `bit` is set, and otherwise zero.
    #[inline(always)]
    fn spread_bit(self, v: Self::V, bit: usize) -> Self::V {
        self.test_bits(v, self.repeat(1 << bit))
    }
}
