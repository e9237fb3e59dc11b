name: Release

on:
  release:
    types: [published]
  # Finds a fault on another platform before a release does, and fills the caches that a release may read.
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  binary:
    strategy:
      fail-fast: false
      matrix:
        include:
          # A binary needs as new a C library as it was built with, and the container's is older than the runner's.
          - { runner: ubuntu-24.04, container: "rust:1-bookworm", platform: linux-x86_64 }
          - { runner: ubuntu-24.04-arm, container: "rust:1-bookworm", platform: linux-aarch64 }
          - { runner: macos-latest, platform: macos-aarch64 }
          - { runner: macos-15-intel, platform: macos-x86_64 }
          - { runner: windows-latest, platform: windows-x86_64 }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      NAME: gol-${{ github.event.release.tag_name || 'main' }}-${{ matrix.platform }}
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.platform }}
      - name: Test, against Golly too
        if: runner.os == 'Linux'
        run: |
          apt-get update && apt-get install -y --no-install-recommends golly parallel strace
          cargo test --locked --release
      - name: Test, skipping what needs Golly, strace or GNU parallel
        if: runner.os != 'Linux'
        run: env -u CI cargo test --locked --release
      - name: Pack the binary that was tested
        env:
          PROGRAM: gol${{ runner.os == 'Windows' && '.exe' || '' }}
        run: |
          mkdir -p "$NAME/bin"
          cp "target/release/$PROGRAM" "$NAME/bin"
          "$NAME/bin/$PROGRAM" man "$NAME/share/man/man1"
          cp README.md LICENSE-* "$NAME"
          tar -czf "$NAME.tar.gz" "$NAME"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.platform }}
          path: ${{ env.NAME }}.tar.gz
          retention-days: 7

  # One for each platform, which serves every Python from 3.10 on.
  wheel:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-latest, macos-15-intel, windows-latest]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --manifest-path python/Cargo.toml --out dist
          manylinux: "2_28"
      - name: Test the wheel
        run: |
          pip install dist/*.whl pytest "dask[bag]"
          pytest python
      - uses: actions/upload-artifact@v4
        with:
          name: wheel-${{ matrix.runner }}
          path: dist/*.whl
          retention-days: 7

  sdist:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.10"
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path python/Cargo.toml --out dist
      - name: Test what it builds, on the oldest Python
        run: |
          pip install dist/*.tar.gz pytest "dask[bag]"
          pytest python
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz
          retention-days: 7

  # After a push, the CI workflow runs these.
  platforms:
    if: github.event_name == 'release'
    uses: ./.github/workflows/platforms.yml

  publish:
    if: github.event_name == 'release'
    needs: [binary, wheel, sdist, platforms]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
      TAG: ${{ github.event.release.tag_name }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release upload "$TAG" gol-*.tar.gz gol_lab-*.whl gol_lab-*.tar.gz
