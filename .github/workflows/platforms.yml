# Windows under Wine, ARM under qemu and the page in WebKit. The other workflows call this one.
name: Platforms

on:
  workflow_call:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        platform: [windows, arm, webkit]
    runs-on: ubuntu-latest
    # The script names Debian's packages.
    container: rust:1-bookworm
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.platform }}
      - run: .ci/platforms ${{ matrix.platform }}
