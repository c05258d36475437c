//! bitlane as users get it: from crates outside the checkout.

mod dependencies;
mod recipe;
pub mod swap;
mod user;

use crate::Result;
use crate::plumbing::command::{Run, cargo, cross_cargo, program, root, target_dir};
use crate::plumbing::files;
use user::User;

const QUICKSTART: &str = "examples/quickstart.rs";

pub fn check() -> Result {
    dependencies::check()?;
    packaged()?;
    from_git()?;
    readme()?;
    drop_in()?;
    indirect()?;
    no_defaults()?;
    sensor()
}

pub fn verify_packages() -> Result {
    // cargo caches what it unpacks by this folder's name, and would build an earlier run's sources.
    let scratch = User::new("verified")?;
    let mut command =
        cargo("package --workspace --exclude bitlane-wasm --allow-dirty --target-dir");
    command.arg(scratch.folder()).run()
}

/// The quickstart, from nothing but what `cargo package` has packed.
fn packaged() -> Result {
    let (user, packed) = (User::new("packaged")?, target_dir().join("packed"));
    let mut command = cargo(
        "package --quiet --workspace --exclude bitlane-wasm --allow-dirty --no-verify --target-dir",
    );
    command.arg(&packed).run()?;

    let version = env!("CARGO_PKG_VERSION");
    let mut manifest = format!("bitlane = \"{version}\"\n[patch.crates-io]\n");
    for package in files::crates()?.iter().map(|folder| files::package(folder)) {
        let folder = format!("{package}-{version}");
        let archive = packed.join(format!("package/{folder}.crate"));
        program("tar")
            .current_dir(user.folder())
            // With the archive's fixed dates, cargo would reuse an earlier run's build.
            .arg("-xzmf")
            .arg(archive)
            .run()?;
        for file in ["README.md", "LICENSE-APACHE", "LICENSE-MIT"] {
            if files::read(&user.folder().join(&folder).join(file))?
                .lines()
                .count()
                < 5
            {
                return Err(format!("{package} was packed without the text of {file}"));
            }
        }
        manifest += &format!("{package} = {{ path = \"{folder}\" }}\n");
    }
    let source = user
        .folder()
        .join(format!("bitlane-{version}"))
        .join(QUICKSTART);
    user.write(&manifest, "main.rs", &source)?;
    user.cargo(cargo("run --quiet")).run()
}

/// The quickstart, from the latest commit.
fn from_git() -> Result {
    let user = User::new("git")?;
    let commit = program("git").words("rev-parse HEAD").read()?;
    let manifest = format!(
        r#"bitlane = {{ git = "file://{}", rev = "{}", default-features = false, features = ["deoxys", "alloc", "getrandom"] }}"#,
        root().display(),
        commit.trim(),
    );
    user.write(
        &manifest,
        "main.rs",
        &root().join("crates/bitlane").join(QUICKSTART),
    )?;
    user.cargo(cargo("run --quiet")).run()
}

/// The README's `cargo doc` command works in a crate that has the README's dependency.
fn readme() -> Result {
    let user = User::new("readme")?;
    let dependency = files::toml_block("README.md", "bitlane")?.replace("[dependencies]", "");
    user.write_manifest(&dependency.replace("../bitlane", &root().display().to_string()))?;
    files::write(&user.folder().join("src/lib.rs"), "")?;

    let page = files::read(&root().join("README.md"))?;
    let command = page
        .split('`')
        .find_map(|code| code.strip_prefix("cargo doc "));
    let arguments = command.ok_or("README.md has no `cargo doc` command")?;
    // Other people's pages take long to make.
    let arguments = arguments.replace("--open", "--no-deps");
    user.cargo(cargo("doc --quiet")).words(&arguments).run()
}

/// One program prints the same with RustCrypto's crates and with the manual's lines in their place.
fn drop_in() -> Result {
    let theirs = r#"
        aes = "0.9"
        aes-gcm = "0.11"
        aes-gcm-siv = "0.12"
        camellia = "0.2"
        chacha20poly1305 = "0.11"
        deoxys = { version = "0.2", features = ["arrayvec"] }"#;
    let ours = files::toml_block("docs/ecosystem.md", "package = ")?.replace("[dependencies]", "");
    let ours = ours.replace("../bitlane", &root().display().to_string());
    let output = |dependencies: &str| {
        let user = User::new("drop-in")?;
        user.write(
            dependencies,
            "main.rs",
            &root().join("tests/ecosystem/outside/drop_in.rs"),
        )?;
        user.cargo(cargo("run --quiet"))
            .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
            .env("CLIPPY_ARGS", "-Dwarnings")
            .read()
    };
    let expected = output(theirs)?;
    match !expected.is_empty() && output(&ours)? == expected {
        true => Ok(()),
        false => Err("our crates print other bytes than RustCrypto's".into()),
    }
}

/// The manual's recipe puts our AES inside another crate.
fn indirect() -> Result {
    let user = User::new("indirect")?;
    let source = root().join("tests/ecosystem/outside/indirect.rs");
    user.write(r#"aes-gcm-siv = "0.12""#, "main.rs", &source)?;
    recipe::follow(user.folder(), |words| user.cargo(cargo(words)))?;
    user.cargo(cargo("run --quiet")).run()
}

/// Every algorithm wipes its keys under `default-features = false`.
fn no_defaults() -> Result {
    let (user, facade) = (User::new("no-defaults")?, root().join("crates/bitlane"));
    let algorithms = super::builds::algorithm_features()?;
    let manifest = format!(
        "bitlane = {{ path = {facade:?}, default-features = false, features = {algorithms:?} }}"
    );
    let source = root().join("tests/ecosystem/outside/no_defaults.rs");
    user.write(&manifest, "main.rs", &source)?;
    user.cargo(cargo("run --quiet"))
        .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
        .env("CLIPPY_ARGS", "-Dwarnings")
        .run()
}

/// The example's frames compile for a Cortex-M0, with `core` alone.
fn sensor() -> Result {
    let (user, facade) = (User::new("sensor")?, root().join("crates/bitlane"));
    let manifest = format!(
        "heapless = \"0.9\"\nbitlane = {{ path = {facade:?}, default-features = false, features = [\"sundae-gift\", \"arrayvec\"] }}"
    );
    user.write(
        &manifest,
        "frames.rs",
        &facade.join("examples/sensor_frame/frames.rs"),
    )?;
    files::write(
        &user.folder().join("src/lib.rs"),
        "#![no_std]\npub mod frames;\n",
    )?;
    let check = cross_cargo("check --quiet --target thumbv6m-none-eabi");
    user.cargo(check).build_std("core").run()
}
