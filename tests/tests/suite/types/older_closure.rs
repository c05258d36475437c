//! The backend that a mode of `cipher` 0.4 is given. The published modes never ask it for a tail.

use bitlane::BackendInit;
use bitlane::cipher_04::generic_array::ArrayLength;
use bitlane::cipher_04::inout::InOutBuf;
use bitlane::cipher_04::{BlockBackend, BlockClosure, BlockEncrypt, BlockSizeUser};
use bitlane_tests::Algorithm;
use bitlane_tests::assertions::assert_bytes;
use std::marker::PhantomData;

/// One block, then whole batches, then a tail.
struct EachMethod<'a, N>(&'a mut [u8], PhantomData<N>);

impl<N: ArrayLength<u8>> BlockSizeUser for EachMethod<'_, N> {
    type BlockSize = N;
}

impl<N: ArrayLength<u8>> BlockClosure for EachMethod<'_, N> {
    fn call<B: BlockBackend<BlockSize = N>>(self, backend: &mut B) {
        let (mut first, rest) = InOutBuf::from(self.0).into_chunks().0.split_at(1);
        backend.proc_block(first.get(0));
        let (batches, tail) = rest.into_chunks();
        for batch in batches {
            backend.proc_par_blocks(batch);
        }
        backend.proc_tail_blocks(tail);
    }
}

#[test]
fn each_method_gives_the_references_bytes() {
    fn check<C: BlockEncrypt + BackendInit>() {
        let algorithm = Algorithm::find::<C>();
        let input = algorithm.input(0, 1 + 64 + 7);
        for backend in algorithm.backends() {
            let cipher = C::with_backend(input.key[..].try_into().unwrap(), backend).unwrap();
            let mut bytes = input.message.clone();
            cipher.encrypt_with_backend(EachMethod(&mut bytes, PhantomData));
            assert_bytes(&bytes, &(algorithm.reference)(&input));
        }
    }
    check::<bitlane::aes::Aes128>();
    check::<bitlane::camellia::Camellia128>();
    check::<bitlane::gift::Gift64>();
}
