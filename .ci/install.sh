# shellcheck shell=bash
# Defines the functions by which `run` and `platforms` install programs and Rust's targets.

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

# Installs Debian's or Ubuntu's packages.
install_packages() {
    (($#)) || return 0
    local as_root=()
    ((EUID == 0)) || as_root=(sudo)
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

# Prints a PATH whose Rust builds for a target. Where rustup cannot add the target, conda-forge has a toolchain
# of the given version, and the given package adds the target to that toolchain.
path_with_target() {
    local triple=$1 version=$2 package=$3
    if [[ -d $(rustc --print target-libdir --target "$triple") ]] || timeout 120 rustup target add "$triple" >&2; then
        echo "$PATH"
        return
    fi
    local toolchain=$target/toolchains/$triple
    [[ -x $toolchain/bin/cargo ]] || micromamba create -q -y -p "$toolchain" -c conda-forge --no-deps \
        "rust=$version" "rust-std-$(rustc --print host-tuple)=$version" "$package=$version" >&2 || return
    echo "$toolchain/bin:$PATH"
}

wasm_path() { path_with_target wasm32-unknown-unknown 1.96.0 rust-std-wasm32-unknown-unknown; }
