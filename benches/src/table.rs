//! Everything that is measured. An algorithm or a peer joins all the benchmarks with a line here.

use crate::peers::{Peer, morus::Morus1280, rustcrypto};
use crate::{Subject, operations::Table};
use bitlane::aead::consts::{U12, U16};

/// Every operation of every algorithm, on each backend that this CPU has and in each peer.
pub fn subjects() -> Vec<Subject> {
    let mut table = Table::default();
    ours(&mut table);
    peers_in_every_build(&mut table);
    optional_peers(&mut table);
    table.into_subjects()
}

#[rustfmt::skip]
fn ours(table: &mut Table) {
    table.ours::<bitlane::aes::Aes128>("aes-128").encrypt().decrypt().modes().more_modes().counter_mode::<bitlane::aes::Aes128Ctr>();
    table.ours::<bitlane::aes::Aes192>("aes-192").encrypt().decrypt().counter_mode::<bitlane::aes::Aes192Ctr>();
    table.ours::<bitlane::aes::Aes256>("aes-256").encrypt().decrypt().counter_mode::<bitlane::aes::Aes256Ctr>();
    table.ours::<bitlane::aes::Aes128Enc>("aes-128-enc").encrypt();
    table.ours::<bitlane::aes::Aes192Enc>("aes-192-enc").encrypt();
    table.ours::<bitlane::aes::Aes256Enc>("aes-256-enc").encrypt();
    table.ours::<bitlane::aes::Aes128Dec>("aes-128-dec").decrypt();
    table.ours::<bitlane::aes::Aes192Dec>("aes-192-dec").decrypt();
    table.ours::<bitlane::aes::Aes256Dec>("aes-256-dec").decrypt();
    table.ours::<bitlane::camellia::Camellia128>("camellia-128").encrypt().decrypt().modes().older_cipher().counter_mode::<bitlane::camellia::Camellia128Ctr>();
    table.ours::<bitlane::camellia::Camellia192>("camellia-192").encrypt().decrypt().counter_mode::<bitlane::camellia::Camellia192Ctr>();
    table.ours::<bitlane::camellia::Camellia256>("camellia-256").encrypt().decrypt().counter_mode::<bitlane::camellia::Camellia256Ctr>();
    table.ours::<bitlane::deoxys::DeoxysBc256>("deoxys-bc-256").tweakable();
    table.ours::<bitlane::deoxys::DeoxysBc384>("deoxys-bc-384").tweakable();
    table.ours::<bitlane::deoxys::DeoxysI128>("deoxys-i-128").aead();
    table.ours::<bitlane::deoxys::DeoxysI256>("deoxys-i-256").aead();
    table.ours::<bitlane::deoxys::DeoxysII128>("deoxys-ii-128").aead().older_aead().batches();
    table.ours::<bitlane::deoxys::DeoxysII256>("deoxys-ii-256").aead();
    table.ours::<bitlane::colm::hazmat::Colm0Unlimited>("colm0").aead().ad_and_seal();
    table.ours::<bitlane::colm::Colm<120>>("colm120").aead();
    table.ours::<bitlane::colm::Colm127>("colm127").aead().older_aead();
    table.ours::<bitlane::gift::Gift64>("gift-64").encrypt().decrypt();
    table.ours::<bitlane::gift::Gift128>("gift-128").encrypt().decrypt();
    table.ours::<bitlane::gift::GiftB128>("giftb-128").encrypt().decrypt();
    table.ours::<bitlane::lightmac::LightMacAes128>("lightmac-aes-128").mac();
    table.ours::<bitlane::lightmac::LightMacAes128S32>("lightmac-aes-128-s32").mac();
    table.ours::<bitlane::lightmac::LightMacGift128>("lightmac-gift-128").mac();
    table.ours::<bitlane::sundae::SundaeGift0>("sundae-gift-0").aead();
    table.ours::<bitlane::sundae::SundaeGift64>("sundae-gift-64").aead();
    table.ours::<bitlane::sundae::SundaeGift96>("sundae-gift-96").aead().batches();
    table.ours::<bitlane::sundae::SundaeGift128>("sundae-gift-128").aead();
    table.ours::<bitlane::sundae::SundaeAes0>("sundae-aes-0").aead();
    table.ours::<bitlane::sundae::SundaeAes96>("sundae-aes-96").aead().older_aead().batches().batches_with_ad();
    table.ours::<bitlane::skinny::Skinny64_64>("skinny-64-64").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny64_128>("skinny-64-128").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny64_192>("skinny-64-192").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny128_128>("skinny-128-128").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny128_256>("skinny-128-256").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny128_384>("skinny-128-384").encrypt().decrypt();
    table.ours::<bitlane::skinny::Skinny128_384Plus>("skinny-128-384plus").encrypt().decrypt();
    table.ours::<bitlane::skinny::TweakSkinny128_256>("skinny-128-256-tweak").tweakable().tweak_blocks();
    table.ours::<bitlane::skinny::TweakSkinny128_384>("skinny-128-384-tweak").tweakable().tweak_blocks();
    table.ours::<bitlane::deoxys::DeoxysIISkinny>("deoxys-ii-skinny").aead();
    table.ours::<bitlane::morus::Morus640_128>("morus-640-128").aead();
    table.ours::<bitlane::morus::Morus1280_128>("morus-1280-128").aead();
    table.ours::<bitlane::morus::Morus1280_256>("morus-1280-256").aead();
    table.ours::<bitlane::chacha20poly1305::ChaCha20Poly1305>("chacha20-poly1305").aead().chacha20();
    table.ours::<bitlane::chacha20poly1305::XChaCha20Poly1305>("xchacha20-poly1305").aead();
    table.ours::<bitlane::gcm::Aes128Gcm>("aes-128-gcm").aead();
    table.ours::<bitlane::gcm::Aes192Gcm>("aes-192-gcm").aead();
    table.ours::<bitlane::gcm::Aes256Gcm>("aes-256-gcm").aead();
    table.ours::<bitlane::gcm::Camellia128Gcm>("camellia-128-gcm").aead();
    table.ours::<bitlane::gcm::Camellia256Gcm>("camellia-256-gcm").aead();
    table.ours::<bitlane::gcm_siv::Aes128GcmSiv>("aes-128-gcm-siv").aead();
    table.ours::<bitlane::gcm_siv::Aes256GcmSiv>("aes-256-gcm-siv").aead();
    table.ours::<bitlane::ocb::Aes128Ocb>("aes-128-ocb").aead();
    table.ours::<bitlane::ocb::Aes256Ocb>("aes-256-ocb").aead();
    table.ours::<bitlane::ocb::Camellia128Ocb>("camellia-128-ocb").aead();
    table.ours::<bitlane::ocb::Camellia256Ocb>("camellia-256-ocb").aead();
    table.ours::<bitlane::xts::Aes128Xts>("aes-128-xts").sectors();
    table.ours::<bitlane::xts::Aes256Xts>("aes-256-xts").sectors();
    table.ours::<bitlane::xts::Camellia128Xts>("camellia-128-xts").sectors();
    table.ours::<bitlane::xts::Camellia256Xts>("camellia-256-xts").sectors();
}

#[rustfmt::skip]
fn peers_in_every_build(table: &mut Table) {
    use rustcrypto::package;

    table.peer::<aes::Aes128>("aes-128", package("aes")).encrypt().decrypt().modes().more_modes();
    table.peer::<aes::Aes192>("aes-192", package("aes")).encrypt().decrypt();
    table.peer::<aes::Aes256>("aes-256", package("aes")).encrypt().decrypt();
    table.peer::<aes::Aes128Enc>("aes-128-enc", package("aes")).encrypt();
    table.peer::<aes::Aes128Dec>("aes-128-dec", package("aes")).decrypt();
    table.peer::<camellia::Camellia128>("camellia-128", package("camellia")).encrypt().decrypt().modes();
    table.peer::<camellia::Camellia192>("camellia-192", package("camellia")).encrypt().decrypt();
    table.peer::<camellia::Camellia256>("camellia-256", package("camellia")).encrypt().decrypt();
    table.peer::<gift_cipher::Gift128>("gift-128", package("gift-cipher")).encrypt().decrypt();
    table.peer::<deoxys::DeoxysI128>("deoxys-i-128", package("deoxys")).aead();
    table.peer::<deoxys::DeoxysI256>("deoxys-i-256", package("deoxys")).aead();
    table.peer::<deoxys::DeoxysII128>("deoxys-ii-128", package("deoxys")).aead();
    table.peer::<deoxys::DeoxysII256>("deoxys-ii-256", package("deoxys")).aead();
    table.peer::<aes_gcm::Aes128Gcm>("aes-128-gcm", package("aes-gcm")).aead();
    table.peer::<aes_gcm::AesGcm<aes::Aes192, U12>>("aes-192-gcm", package("aes-gcm")).aead();
    table.peer::<aes_gcm::Aes256Gcm>("aes-256-gcm", package("aes-gcm")).aead();
    table.peer::<aes_gcm_siv::Aes128GcmSiv>("aes-128-gcm-siv", package("aes-gcm-siv")).aead();
    table.peer::<aes_gcm_siv::Aes256GcmSiv>("aes-256-gcm-siv", package("aes-gcm-siv")).aead();
    table.peer::<ocb3::Ocb3<aes::Aes128>>("aes-128-ocb", package("ocb3")).aead();
    table.peer::<ocb3::Ocb3<aes::Aes256>>("aes-256-ocb", package("ocb3")).aead();
    table.peer::<ocb3::Ocb3<camellia::Camellia128>>("camellia-128-ocb", package("ocb3")).aead();
    table.peer::<ocb3::Ocb3<camellia::Camellia256>>("camellia-256-ocb", package("ocb3")).aead();
    table.peer::<chacha20poly1305::ChaCha20Poly1305>("chacha20-poly1305", package("chacha20poly1305")).aead();
    table.peer::<chacha20poly1305::XChaCha20Poly1305>("xchacha20-poly1305", package("chacha20poly1305")).aead();
    table.plain_modes_of(&rustcrypto::Modes);
    table.raw_aead::<U16, U16, _>("morus-1280-128", Peer::package("morus-crate", "morus"), Morus1280::new);
}

#[rustfmt::skip]
#[allow(unused_imports, unused_variables, reason = "each peer is behind a feature")]
fn optional_peers(table: &mut Table) {
    use bitlane::aead::consts::{U15, U24, U32};

    #[cfg(feature = "ring")]
    {
        use {crate::peers::ring::*, ring::aead::*};
        table.raw_aead::<U16, U12, _>("aes-128-gcm", PEER, keyed(&AES_128_GCM));
        table.raw_aead::<U32, U12, _>("aes-256-gcm", PEER, keyed(&AES_256_GCM));
        table.raw_aead::<U32, U12, _>("chacha20-poly1305", PEER, keyed(&CHACHA20_POLY1305));
    }
    #[cfg(feature = "aws-lc")]
    {
        use {crate::peers::aws_lc::*, aws_lc_rs::aead::*};
        table.raw_aead::<U16, U12, _>("aes-128-gcm", PEER, keyed(&AES_128_GCM));
        table.raw_aead::<U24, U12, _>("aes-192-gcm", PEER, keyed(&AES_192_GCM));
        table.raw_aead::<U32, U12, _>("aes-256-gcm", PEER, keyed(&AES_256_GCM));
        table.raw_aead::<U16, U12, _>("aes-128-gcm-siv", PEER, keyed(&AES_128_GCM_SIV));
        table.raw_aead::<U32, U12, _>("aes-256-gcm-siv", PEER, keyed(&AES_256_GCM_SIV));
        table.raw_aead::<U32, U12, _>("chacha20-poly1305", PEER, keyed(&CHACHA20_POLY1305));
        table.plain_modes_of(&Modes);
    }
    #[cfg(feature = "graviola")]
    {
        use {crate::peers::{exactly, graviola::PEER}, graviola::aead::*};
        table.raw_aead::<U16, U12, _>("aes-128-gcm", PEER, AesGcm::new);
        table.raw_aead::<U32, U12, _>("aes-256-gcm", PEER, AesGcm::new);
        table.raw_aead::<U32, U12, _>("chacha20-poly1305", PEER, |key| ChaCha20Poly1305::new(*exactly(key)));
        table.raw_aead::<U32, U24, _>("xchacha20-poly1305", PEER, |key| XChaCha20Poly1305::new(*exactly(key)));
    }
    #[cfg(feature = "shared-libraries")]
    {
        use crate::peers::shared::{deoxysii, libgcrypt, openssl};
        libgcrypt::BUILDS.iter().flatten().for_each(|build| table.all_of(build));
        openssl::BUILDS.iter().flatten().for_each(|build| table.all_of(build));
        if let Ok(library) = &*deoxysii::LIBRARY {
            table.raw_aead::<U32, U15, _>("deoxys-ii-256", deoxysii::PEER, |key| library.expand(key));
        }
    }
}
