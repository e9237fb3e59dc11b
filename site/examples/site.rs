//! Builds the static site in `target/site`. Run it with `cargo site`.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use flate2::Compression;
use flate2::write::GzEncoder;
use wasm_bindgen_cli_support::Bindgen;

const TARGET: &str = "wasm32-unknown-unknown";
/// The flags that the player is compiled with. Without `simd128` the kernel is scalar. The deepest trees are walked by
/// recursion, and need the stack. One unit, level 2 and less inlining make the module a fifth smaller and no slower.
/// `opt-level = "s"` would make it smaller still, but vectorises no loops, and some rules would run ten times slower.
const RUSTFLAGS: &str = "-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=8388608 -Ccodegen-units=1 -Copt-level=2 \
                         -Cllvm-args=-inline-threshold=10 -Cllvm-args=-inlinehint-threshold=150";
const MOST_GZIPPED_BYTES: usize = 2_200_000;

const CHARSET: &str = r#"<meta charset="utf-8" />"#;
/// The tags that the site adds to the page: the policies that `gol serve` sends as headers, the switch that
/// `web/transport.js` reads, and the links that make the site installable.
const HEAD: &str = r#"
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'self' 'wasm-unsafe-eval';
      style-src 'self'; connect-src 'self'; img-src 'self' blob: data:; manifest-src 'self'; base-uri 'none';
      form-action 'none'" />
    <meta name="referrer" content="no-referrer" />
    <meta name="gol-player" content="worker" />
    <link rel="manifest" href="manifest.json" />
    <link rel="apple-touch-icon" href="icon-192.png" />"#;

/// The contents of each file, by its path within the site.
type SiteFiles = BTreeMap<String, Vec<u8>>;

fn main() -> Result<()> {
    ensure!(env::args().len() == 1, "`cargo site` takes no arguments");
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("the workspace is missing")?;
    let target =
        env::var_os("CARGO_TARGET_DIR").map_or_else(|| Ok(root.join("target")), std::path::absolute)?;

    let mut files = bind(&compile(root, &target)?)?;
    for folder in ["web", "site/web"] {
        collect(&root.join(folder), "", &mut files)?;
    }
    files.insert("gol-viewer.js".into(), join_modules(&root.join("site/viewer/viewer.js"))?.into_bytes());
    for (_, contents) in files.iter_mut().filter(|(name, _)| name.ends_with(".js") || name.ends_with(".css"))
    {
        *contents = without_comments(str::from_utf8(contents)?).into_bytes();
    }
    replace(&mut files, "index.html", CHARSET, &format!("{CHARSET}{HEAD}"))?;
    stamp_release(&mut files)?;

    let size = files.values().map(|contents| gzipped_size(contents)).sum::<Result<usize>>()?;
    ensure!(size <= MOST_GZIPPED_BYTES, "the site is {size} bytes gzipped, more than {MOST_GZIPPED_BYTES}");
    let site = target.join("site");
    write(&files, &site).with_context(|| format!("cannot write {}", site.display()))?;
    println!("Built {}: {} files, {} kB gzipped", site.display(), files.len(), size.div_ceil(1000));
    Ok(())
}

/// Compiles the player, and returns the path of its module.
fn compile(root: &Path, target: &Path) -> Result<PathBuf> {
    let status = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
        .args(["rustc", "--locked", "--release", "--lib", "--crate-type", "cdylib", "--target", TARGET])
        .args(["--no-default-features", "--features", "wasm", "--target-dir"])
        .arg(target)
        // This variable outranks every other source of flags, any of which would drop `simd128`.
        .env("CARGO_ENCODED_RUSTFLAGS", RUSTFLAGS.replace(' ', "\x1f"))
        .current_dir(root)
        .status()
        .context("cannot run cargo")?;
    ensure!(status.success(), "the player did not compile. It needs: rustup target add {TARGET}");
    Ok(target.join(TARGET).join("release/gol.wasm"))
}

/// Makes the module ready for a browser, and returns it with the script that loads it.
fn bind(module: &Path) -> Result<SiteFiles> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).web(true)?.omit_default_module_path(false);
    let mut output = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    let script = output.js().as_bytes().to_vec();
    Ok(SiteFiles::from([("gol.js".into(), script), ("gol_bg.wasm".into(), output.wasm_mut().emit_wasm())]))
}

/// Adds the files under `folder`, except hidden ones and type declarations.
fn collect(folder: &Path, prefix: &str, files: &mut SiteFiles) -> Result<()> {
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let path = entry?.path();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if path.is_dir() {
            collect(&path, &format!("{prefix}{name}/"), files)?;
        } else if !name.starts_with('.') && !name.ends_with(".d.ts") {
            let is_new = files.insert(format!("{prefix}{name}"), fs::read(&path)?).is_none();
            ensure!(is_new, "the site has two files named {prefix}{name}");
        }
    }
    Ok(())
}

/// Joins a module and all that it imports into one classic script, since only those load from a host without CORS
/// headers. The modules share one scope, and may use only one-line named imports and `export` before a declaration.
fn join_modules(entry: &Path) -> Result<String> {
    fn add(path: &Path, seen: &mut Vec<PathBuf>, script: &mut String) -> Result<()> {
        let path = path.canonicalize().with_context(|| format!("cannot find {}", path.display()))?;
        if seen.contains(&path) {
            return Ok(());
        }
        seen.push(path.clone());
        for line in fs::read_to_string(&path)?.lines() {
            match line.strip_prefix("import ").map(|import| import.split('\'').nth(1)) {
                Some(name) => {
                    add(&path.with_file_name(name.context("an import takes one line")?), seen, script)?
                }
                None => *script += &format!("{}\n", line.strip_prefix("export ").unwrap_or(line)),
            }
        }
        Ok(())
    }
    let mut script = String::new();
    add(entry, &mut Vec::new(), &mut script)?;
    // A classic script is read in the encoding of the page that loads it.
    let escape = |c: char| if c.is_ascii() { c.to_string() } else { c.escape_unicode().to_string() };
    Ok(format!("(() => {{\n'use strict';\n{}}})();\n", script.chars().map(escape).collect::<String>()))
}

/// Blanks the lines that are all comment, and drops indentation. They are a quarter of what the scripts weigh.
fn without_comments(source: &str) -> String {
    let mut is_in_comment = false;
    let code = source.lines().map(str::trim_start).map(|line| {
        let ends_here = line.find("*/").map(|end| end + 2 == line.len());
        let is_comment = is_in_comment || line.starts_with("/*") && ends_here != Some(false);
        is_in_comment = is_comment && ends_here.is_none();
        if is_comment || line.starts_with("//") { "" } else { line }
    });
    code.flat_map(|line| [line, "\n"]).collect()
}

fn replace(files: &mut SiteFiles, name: &str, old: &str, new: &str) -> Result<()> {
    let contents = files.get_mut(name).with_context(|| format!("{name} is missing"))?;
    let text = str::from_utf8(contents)?;
    ensure!(text.matches(old).count() == 1, "{name} must hold {old} exactly once");
    *contents = text.replace(old, new).into_bytes();
    Ok(())
}

/// Tells the service worker which files to keep. Any change to a file changes the worker's script too, which is how
/// browsers notice a release.
fn stamp_release(files: &mut SiteFiles) -> Result<()> {
    const NAME: &str = "service-worker.js";
    let mut hasher = DefaultHasher::new();
    files.hash(&mut hasher);
    // Some hosts redirect a page's address, and a browser refuses a redirected page from a cache.
    let left_out = [NAME, "viewer-frame.html"];
    let names: Vec<&String> = files.keys().filter(|name| !left_out.contains(&name.as_str())).collect();
    let list = format!("FILES = {names:?}");
    replace(files, NAME, "FILES = ['index.html']", &list)?;
    replace(files, NAME, "RELEASE = ''", &format!("RELEASE = '{:016x}'", hasher.finish()))
}

fn gzipped_size(contents: &[u8]) -> Result<usize> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(contents)?;
    Ok(packer.finish()?.len())
}

fn write(files: &SiteFiles, site: &Path) -> Result<()> {
    if site.exists() {
        fs::remove_dir_all(site)?;
    }
    for (name, contents) in files {
        let path = site.join(name);
        fs::create_dir_all(path.parent().unwrap_or(site))?;
        fs::write(path, contents)?;
    }
    Ok(())
}
