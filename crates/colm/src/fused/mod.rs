//! Faster ways through a message, for keys with AES instructions. For other keys they do nothing.
//!
//! | module | input | method |
//! | --- | --- | --- |
//! | [`inlined`] | short, or the end of a long one | The mode's own steps, with AES inlined into them |
//! | [`pipeline`] | long body | Both layers and the mix in one loop |
//! | [`long_ad`] | long associated data | Masks and AES on wide registers |

mod chunk;
pub mod inlined;
pub mod long_ad;
mod masks;
pub mod pipeline;
mod rounds;

pub use rounds::AesKey;
