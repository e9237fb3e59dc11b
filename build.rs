//! Sets `cfg(has_front)` for a build with the program or the static site's player, and lists the files in `web/`
//! for the server to embed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(has_front)");
    if ["CARGO_FEATURE_CLI", "CARGO_FEATURE_WASM"].iter().any(|feature| env::var_os(feature).is_some()) {
        println!("cargo::rustc-cfg=has_front");
    }
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    println!("cargo::rerun-if-changed=web");
    // An installed build has no `web/` to read from, whatever its profile.
    let profile = env::var("PROFILE").expect("Cargo sets PROFILE");
    let is_checkout = Path::new(".git").exists();
    println!("cargo::rustc-env=GOL_PROFILE={}", if is_checkout { &profile } else { "release" });

    let mut names = Vec::new();
    list(Path::new("web"), "", &mut names)?;
    names.sort();
    let entry = |name| {
        format!("({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/web/\", {name:?}))),\n")
    };
    let entries: String = names.iter().map(entry).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("web.rs"), format!("&[\n{entries}]"))
}

/// Adds the files under `folder`, except hidden ones and type declarations.
fn list(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name.ends_with(".d.ts") {
            continue;
        }
        if entry.path().is_dir() {
            list(&entry.path(), &format!("{prefix}{name}/"), names)?;
        } else {
            names.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
