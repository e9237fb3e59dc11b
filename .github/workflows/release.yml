name: Release

on:
  release:
    types: [published]

permissions:
  contents: write

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, platform: linux-x86_64 }
          - { runner: ubuntu-22.04-arm, platform: linux-aarch64 }
          - { runner: macos-latest, platform: macos-aarch64 }
          - { runner: windows-latest, platform: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    env:
      GH_TOKEN: ${{ github.token }}
      TAG: ${{ github.event.release.tag_name }}
      PLATFORM: ${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - name: Build and pack
        run: |
          name="gol-$TAG-$PLATFORM"
          cargo install --locked --no-track --path . --root "$name"
          "$name/bin/gol" man "$name/share/man/man1"
          cp README.md LICENSE-* "$name"
          tar -czf "$name.tar.gz" "$name"
      - run: gh release upload "$TAG" "gol-$TAG-$PLATFORM.tar.gz"
