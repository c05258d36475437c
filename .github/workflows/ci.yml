name: CI

on:
  pull_request:
  push:
    branches: [main]
  # For the slow checks.
  schedule:
    - cron: "17 3 * * 1"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  # Everything that needs emulators or valgrind.
  debian:
    runs-on: ubuntu-24.04
    # The emulated processors rely on this release's qemu, and a comparison of traces turns off the
    # randomising of addresses, which Docker's filter forbids.
    container:
      image: debian:12
      options: --security-opt seccomp=unconfined
    timeout-minutes: 180
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates curl git
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory '*'
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.95"
          components: clippy, rustfmt
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      - run: bash .ci/run "$STEPS"
        env:
          STEPS: ${{ (github.event_name == 'schedule' || github.event_name == 'workflow_dispatch') && 'all' || 'ci' }}

  # The steps that need only Rust, on real processors.
  native:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: cargo xtask test
      - run: cargo xtask answers
      - run: cargo xtask examples

  # Measurements on Arm, beside the model's figures. Runners are shared, so no figure fails the job.
  arm-speed:
    if: github.event_name != 'pull_request'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04-arm, macos-15, windows-11-arm]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - run: >-
          cargo run --release -p bitlane-benches --features ring --bin speed -- --beside-model |
          tee -a "$GITHUB_STEP_SUMMARY"
        shell: bash

  oldest:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: "1.89"
      - run: cargo xtask oldest

  cross:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: dtolnay/rust-toolchain@stable
      - uses: taiki-e/install-action@v2
        with:
          tool: cross
      - run: cross test --target aarch64-unknown-linux-gnu
        env:
          BITLANE_BACKENDS: portable neon arm-aes
          QEMU_CPU: cortex-a53

  audit:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-audit
      - run: cargo audit

  # Main counts as released, so a pull request may not break what its base offers.
  semver:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - uses: dtolnay/rust-toolchain@stable
      - uses: taiki-e/install-action@v2
        with:
          tool: cargo-semver-checks
      - run: >-
          cargo semver-checks --workspace --exclude bitlane-asm --exclude bitlane-galois --exclude bitlane-simd
          --exclude bitlane-support --all-features --release-type minor --baseline-rev "$BASE"
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
