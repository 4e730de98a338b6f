name: CI

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      # The `.stderr` files and the API snapshots are for this version.
      - run: rustup toolchain install 1.95.0 --profile default && rustup default 1.95.0
      - uses: mamba-org/setup-micromamba@v3
      - run: .ci/run
