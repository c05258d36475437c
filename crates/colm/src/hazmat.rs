//! COLM as its designers defined it, **where that is known to be forgeable**. Needs the feature `hazmat`.

use crate::key::VariantKey;
use crate::one_shot::impl_one_shot;
use crate::{Nonce, Sealer};
use aead::consts::U16;
use bitlane_support::{impl_key_init, secret::Secret};

/// [`Colm0`](crate::Colm0) without its length limit, with a 16-byte key, an 8-byte nonce and a 16-byte
/// tag. Needs the feature `hazmat`.
///
/// Up to that limit, the two types give the same bytes.
///
/// **It accepts [a practical forgery](crate#the-forgery-on-colm0) of messages over 2048 bytes.** Use
/// it only to interoperate, or to open what was stored and seal that again with
/// [`Colm127`](crate::Colm127).
///
/// ```
#[doc = crate::example::import!("{Colm0, KeyInit, hazmat::Colm0Unlimited}")]
///
/// let (key, nonce) = ([7; 16].into(), 1u64.to_be_bytes().into());
/// let (mut wire, mut message) = ([0; 5016], [0; 5000]);
/// Colm0Unlimited::new(&key).seal_into(&nonce, b"", &[b'x'; 5000], &mut wire)?;
///
/// assert!(Colm0::new(&key).open_into(&nonce, b"", &wire, &mut message).is_err());
/// Colm0Unlimited::new(&key).open_into(&nonce, b"", &wire, &mut message)?;
/// assert_eq!(message, [b'x'; 5000]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Colm0Unlimited(Secret<VariantKey<0, false>>);
impl_key_init!(Colm0Unlimited, key: U16);
impl_one_shot!([] Colm0Unlimited, VariantKey<0, false>);

impl Colm0Unlimited {
    /// Starts to seal a message piece by piece. The sealer has its own copy of the key.
    ///
    /// There is no opener, since nothing could be verified before the end.
    #[inline(never)]
    pub fn sealer(&self, nonce: &Nonce, associated_data: &[u8]) -> Sealer {
        Sealer::new(&self.0.key, 0, nonce, associated_data)
    }
}
