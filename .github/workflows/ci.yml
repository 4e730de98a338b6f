name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    strategy:
      fail-fast: false
      matrix:
        part: [quick, large, slow, lints, oldest]
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      # The `.stderr` files and the API snapshots are for this version.
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - uses: mamba-org/setup-micromamba@v3
        if: matrix.part == 'oldest'
      - run: .ci/run ${{ matrix.part }}

  # Registration depends on the linker, so each system has its own run.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      # The snapshots and the stored sheets are compared byte for byte.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - run: cargo test
