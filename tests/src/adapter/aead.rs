//! Every way to seal and open, all in terms of wire bytes.

#![allow(deprecated)] // `AeadInPlace` is still a promise.

use alloc::vec::Vec;
use core::ops::Range;

use bitlane::aead::{self, AeadInOut, AeadInPlace, Buffer, Payload, TagPosition};
use bitlane::{AeadBatch, BackendInit, DynAead, aead_05};

use super::{
    Data, View, adapter, array,
    batch::Batched,
    data::{Older, Placed},
};
use crate::{Input, Shape};

/// The trait that a call goes through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
pub enum Api {
    AeadInOut,
    AeadInPlace,
    /// `AeadInPlace` of `aead` 0.5.
    Aead05,
}

impl Api {
    /// Every trait.
    pub const ALL: [Self; 3] = [Self::AeadInOut, Self::AeadInPlace, Self::Aead05];
}

/// A way to seal or open.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Route {
    /// `Aead::encrypt` and `decrypt`.
    Vec,
    /// `encrypt_in_place` and `decrypt_in_place`.
    Attached(Api),
    /// The detached methods, in place.
    Detached(Api),
    /// `AeadInOut`'s detached methods, into a buffer full of garbage.
    OutOfPlace,
}

impl Route {
    /// Every route.
    pub const ALL: [Self; 8] = [
        Self::Vec,
        Self::Attached(Api::AeadInOut),
        Self::Attached(Api::AeadInPlace),
        Self::Attached(Api::Aead05),
        Self::Detached(Api::AeadInOut),
        Self::Detached(Api::AeadInPlace),
        Self::Detached(Api::Aead05),
        Self::OutOfPlace,
    ];

    /// Whether the tag travels apart, which leaves no room for any other overhead.
    pub fn is_detached(self) -> bool {
        matches!(self, Self::Detached(_) | Self::OutOfPlace)
    }

    fn api(self) -> Api {
        match self {
            Self::Attached(api) | Self::Detached(api) => api,
            Self::Vec | Self::OutOfPlace => Api::AeadInOut,
        }
    }
}

/// A nonce and associated data.
#[derive(Clone, Copy)]
pub struct Header<'a>(pub &'a [u8], pub &'a [u8]);

/// The methods of `Aead`, `AeadInOut` and `AeadInPlace`, and the ways to bitlane's own two traits.
#[allow(missing_docs)]
pub trait Aead {
    fn as_dyn(&self) -> &dyn DynAead;
    fn batched(&self, name: &'static str) -> Batched;
    fn tag(&self) -> (TagPosition, usize);
    fn seal_to_vec(&self, _: Header, message: &[u8]) -> aead::Result<Vec<u8>>;
    fn open_to_vec(&self, _: Header, wire: &[u8]) -> aead::Result<Vec<u8>>;
    fn seal_attached(&self, _: Api, _: Header, _: &mut dyn Buffer) -> aead::Result<()>;
    fn open_attached(&self, _: Api, _: Header, _: &mut dyn Buffer) -> aead::Result<()>;
    fn seal_detached(&self, _: Api, _: Header, _: Data, tag: &mut [u8]) -> aead::Result<()>;
    fn open_detached(&self, _: Api, _: Header, _: Data, tag: &[u8]) -> aead::Result<()>;
}

/// The output of a call, or what a failed call left in its output buffer.
pub type Outcome = Result<Vec<u8>, Vec<u8>>;

fn outcome(result: aead::Result<()>, buffer: Vec<u8>) -> Outcome {
    if result.is_ok() {
        Ok(buffer)
    } else {
        Err(buffer)
    }
}

impl dyn Aead + '_ {
    /// Where the tag and the rest lie in a wire of `len` bytes, if it is long enough for a tag.
    pub fn tag_and_body(&self, len: usize) -> Option<(Range<usize>, Range<usize>)> {
        let (position, tag_len) = self.tag();
        let body_len = len.checked_sub(tag_len)?;
        Some(match position {
            TagPosition::Prefix => (0..tag_len, tag_len..len),
            TagPosition::Postfix => (body_len..len, 0..body_len),
        })
    }

    /// The wire bytes of `input`. Slices are passed `offset` bytes off alignment.
    pub fn seal(&self, route: Route, input: &Input, offset: usize) -> Outcome {
        let mut ad = Placed::new(&input.ad, offset);
        let (header, message) = (Header(&input.nonce, ad.bytes()), &input.message);
        match route {
            Route::Vec => self.seal_to_vec(header, message).map_err(|_| vec![]),
            Route::Attached(api) => {
                let mut buffer = message.clone();
                outcome(self.seal_attached(api, header, &mut buffer), buffer)
            }
            Route::Detached(_) | Route::OutOfPlace => {
                let (position, tag_len) = self.tag();
                let mut tag = vec![0; tag_len];
                let (result, body) =
                    Data::run(message, route != Route::OutOfPlace, offset, |data| {
                        self.seal_detached(route.api(), header, data, &mut tag)
                    });
                outcome(result, body).map(|body| match position {
                    TagPosition::Prefix => [tag, body].concat(),
                    TagPosition::Postfix => [body, tag].concat(),
                })
            }
        }
    }

    /// Opens `wire` under the nonce and associated data of `input`. A detached route needs a wire
    /// that is long enough for a tag.
    pub fn open(&self, route: Route, input: &Input, wire: &[u8], offset: usize) -> Outcome {
        let mut ad = Placed::new(&input.ad, offset);
        let header = Header(&input.nonce, ad.bytes());
        match route {
            Route::Vec => self.open_to_vec(header, wire).map_err(|_| vec![]),
            Route::Attached(api) => {
                let mut buffer = wire.to_vec();
                outcome(self.open_attached(api, header, &mut buffer), buffer)
            }
            Route::Detached(_) | Route::OutOfPlace => {
                let (tag, body) = self.tag_and_body(wire.len()).unwrap();
                let in_place = route != Route::OutOfPlace;
                let (result, message) = Data::run(&wire[body], in_place, offset, |data| {
                    self.open_detached(route.api(), header, data, &wire[tag])
                });
                outcome(result, message)
            }
        }
    }
}

adapter! {
    /// Adapts an AEAD.
    Authenticated: [AeadBatch + DynAead + aead_05::AeadInPlace],
    Shape::Aead { nonce: size_of::<aead::Nonce<T>>() }, View::Aead
}

impl<T: AeadBatch + BackendInit + DynAead + aead_05::AeadInPlace> Aead for Authenticated<T> {
    fn as_dyn(&self) -> &dyn DynAead {
        &self.0
    }

    fn batched(&self, name: &'static str) -> Batched {
        Batched::of::<T>(name)
    }

    fn tag(&self) -> (TagPosition, usize) {
        (T::TAG_POSITION, size_of::<aead::Tag<T>>())
    }

    fn seal_to_vec(&self, Header(nonce, aad): Header, msg: &[u8]) -> aead::Result<Vec<u8>> {
        aead::Aead::encrypt(&self.0, array(nonce), Payload { msg, aad })
    }

    fn open_to_vec(&self, Header(nonce, aad): Header, msg: &[u8]) -> aead::Result<Vec<u8>> {
        aead::Aead::decrypt(&self.0, array(nonce), Payload { msg, aad })
    }

    fn seal_attached(&self, api: Api, header: Header, buffer: &mut dyn Buffer) -> aead::Result<()> {
        let (nonce, ad) = (array(header.0), header.1);
        match api {
            Api::AeadInOut => AeadInOut::encrypt_in_place(&self.0, nonce, ad, buffer),
            Api::AeadInPlace => AeadInPlace::encrypt_in_place(&self.0, nonce, ad, buffer),
            Api::Aead05 => aead_05::AeadInPlace::encrypt_in_place(
                &self.0,
                header.0.into(),
                ad,
                &mut Older(buffer),
            )
            .or(Err(aead::Error)),
        }
    }

    fn open_attached(&self, api: Api, header: Header, buffer: &mut dyn Buffer) -> aead::Result<()> {
        let (nonce, ad) = (array(header.0), header.1);
        match api {
            Api::AeadInOut => AeadInOut::decrypt_in_place(&self.0, nonce, ad, buffer),
            Api::AeadInPlace => AeadInPlace::decrypt_in_place(&self.0, nonce, ad, buffer),
            Api::Aead05 => aead_05::AeadInPlace::decrypt_in_place(
                &self.0,
                header.0.into(),
                ad,
                &mut Older(buffer),
            )
            .or(Err(aead::Error)),
        }
    }

    fn seal_detached(
        &self,
        api: Api,
        header: Header,
        data: Data,
        tag: &mut [u8],
    ) -> aead::Result<()> {
        let (nonce, ad) = (array(header.0), header.1);
        tag.copy_from_slice(&match api {
            Api::AeadInOut => self.0.encrypt_inout_detached(nonce, ad, data.inout())?,
            Api::AeadInPlace => {
                AeadInPlace::encrypt_in_place_detached(&self.0, nonce, ad, data.buffer)?
            }
            Api::Aead05 => {
                let seal = aead_05::AeadInPlace::encrypt_in_place_detached;
                array(&seal(&self.0, header.0.into(), ad, data.buffer).or(Err(aead::Error))?)
                    .clone()
            }
        });
        Ok(())
    }

    fn open_detached(&self, api: Api, header: Header, data: Data, tag: &[u8]) -> aead::Result<()> {
        let (nonce, ad, tag) = (array(header.0), header.1, array(tag));
        match api {
            Api::AeadInOut => self.0.decrypt_inout_detached(nonce, ad, data.inout(), tag),
            Api::AeadInPlace => {
                AeadInPlace::decrypt_in_place_detached(&self.0, nonce, ad, data.buffer, tag)
            }
            Api::Aead05 => {
                let open = aead_05::AeadInPlace::decrypt_in_place_detached;
                open(&self.0, header.0.into(), ad, data.buffer, tag[..].into()).or(Err(aead::Error))
            }
        }
    }
}
