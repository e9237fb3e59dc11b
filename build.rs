//! Lists the files in `web/` for the server to embed, and sets the size of the program's stack on Windows.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    if env::var_os("CARGO_FEATURE_CLI").is_none() {
        return Ok(());
    }
    enlarge_stack_on_windows();
    println!("cargo::rerun-if-changed=web");
    // An installed build has no `web/` to read from, whatever its profile.
    let profile = env::var("PROFILE").expect("Cargo sets PROFILE");
    let is_checkout = Path::new(".git").exists();
    println!("cargo::rustc-env=GOL_PROFILE={}", if is_checkout { &profile } else { "release" });

    let mut names = Vec::new();
    list_files(Path::new("web"), "", &mut names)?;
    names.sort();
    let entry = |name| {
        format!("({name:?}, include_bytes!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/web/\", {name:?}))),\n")
    };
    let entries: String = names.iter().map(entry).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    fs::write(out.join("web.rs"), format!("&[\n{entries}]"))
}

/// Gives the program's first thread the 8 MiB that it has on Linux, which the deepest patterns need.
fn enlarge_stack_on_windows() {
    if env::var_os("CARGO_CFG_WINDOWS").is_some() {
        let is_msvc = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|name| name == "msvc");
        let flag = if is_msvc { "/STACK:" } else { "-Wl,--stack," };
        println!("cargo::rustc-link-arg-bins={flag}{}", 8 << 20);
    }
}

/// Adds the name of each file under `folder`, except hidden ones and type declarations.
fn list_files(folder: &Path, prefix: &str, names: &mut Vec<String>) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with('.') || name.ends_with(".d.ts") {
            continue;
        }
        if entry.path().is_dir() {
            list_files(&entry.path(), &format!("{prefix}{name}/"), names)?;
        } else {
            names.push(format!("{prefix}{name}"));
        }
    }
    Ok(())
}
