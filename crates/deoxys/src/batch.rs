//! Many messages in one call.

use crate::backend::instructions::{Instructions, Overlapped};
use crate::mode::deoxys_ii::{self, Message};
use crate::{backend::software::Software, bulk::DeoxysBc, tweakey::Schedule};
use aead::consts::{U8, U15, U16};
use aead::{AeadInOut, array::ArraySize};
use bitlane_simd::{Aes, AesMethods, Lookup, Portable, Selection};
use bitlane_simd::{guard, guard::Stack, outline};
use bitlane_support::authenticated::Call;
use bitlane_support::batch::{BatchMessage, one_by_one};

/// How deep a batch may go.
const STACK: Stack = Stack {
    vectors: 1024,
    integers: 4096,
    small_core: 3072,
};

/// The most messages that take their steps together.
const GROUP: usize = 8;

/// How a mode runs a batch. Each mode is known here by the length of its nonce, which implements this.
pub trait Batched: ArraySize {
    /// Seals or opens every message. `key_of` looks inside the public type.
    fn run<A: AeadInOut<NonceSize = Self, TagSize = U16>>(
        call: Call,
        messages: &mut [BatchMessage<'_, A>],
        key_of: impl Fn(&A) -> Schedule<'_>,
    );
}

/// Deoxys-I.
impl Batched for U8 {
    #[inline(always)]
    fn run<A: AeadInOut>(
        call: Call,
        messages: &mut [BatchMessage<'_, A>],
        _: impl Fn(&A) -> Schedule<'_>,
    ) {
        one_by_one(call, messages);
    }
}

/// Deoxys-II, in groups of neighbours whose keys have the same backend.
impl Batched for U15 {
    #[inline(always)]
    fn run<A: AeadInOut<NonceSize = U15, TagSize = U16>>(
        call: Call,
        messages: &mut [BatchMessage<'_, A>],
        key_of: impl Fn(&A) -> Schedule<'_>,
    ) {
        guard!(STACK, {
            let mut waiting = messages.iter_mut().peekable();
            while let Some(first) = waiting.peek() {
                let (isa, mut group) = (key_of(first.cipher).isa, [const { None }; GROUP]);
                for place in &mut group {
                    let Some(m) =
                        waiting.next_if(|m| key_of(m.cipher).isa.backend() == isa.backend())
                    else {
                        break;
                    };
                    *place = Some(Message::new(key_of(m.cipher), m));
                }
                isa.dispatch_short(Group(call, &mut group));
            }
        });
    }
}

struct Group<'a, 'm>(Call, &'a mut [Option<Message<'m, Schedule<'m>>>]);

impl AesMethods for Group<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) {
        deoxys_ii::crypt_many(
            self.0,
            self.1,
            #[inline(always)]
            |key| DeoxysBc(Overlapped(Instructions::new(isa, key))),
        );
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, _: L) {
        self.portable();
    }

    #[inline(always)]
    fn portable(self) {
        let cipher = |key| DeoxysBc(Software(key));
        outline!(Portable, deoxys_ii::crypt_many(self.0, self.1, cipher));
    }
}
