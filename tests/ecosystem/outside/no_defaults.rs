//! Keys are wiped without any default feature. In the workspace, Cargo would turn those on again.

use std::mem::MaybeUninit;

use bitlane::cipher::{Key, KeyInit};
use bitlane::{aes, camellia, chacha20poly1305, colm, deoxys, gcm, gift};
use bitlane::{lightmac, morus, skinny, sundae};

fn assert_wiped<T: KeyInit>() {
    let mut place = MaybeUninit::new(T::new(&Key::<T>::from_fn(|_| 0xa5)));
    // SAFETY: the value is dropped once, and its memory outlives it. The wipe writes every byte.
    let remains = unsafe {
        place.assume_init_drop();
        std::slice::from_raw_parts(place.as_ptr().cast::<u8>(), size_of::<T>())
    };
    let name = std::any::type_name::<T>();
    assert!(remains.iter().all(|&byte| byte == 0), "{name} is not wiped");
}

fn main() {
    assert_wiped::<aes::Aes128>();
    assert_wiped::<camellia::Camellia128>();
    assert_wiped::<chacha20poly1305::ChaCha20Poly1305>();
    assert_wiped::<colm::Colm127>();
    assert_wiped::<deoxys::DeoxysII128>();
    assert_wiped::<gcm::Aes128Gcm>();
    assert_wiped::<gift::Gift128>();
    assert_wiped::<lightmac::LightMacAes128>();
    assert_wiped::<morus::Morus1280_128>();
    assert_wiped::<skinny::Skinny128_128>();
    assert_wiped::<sundae::SundaeGift96>();
}
