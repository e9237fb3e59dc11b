//! Golly's installed pattern collection, which the tests and the benchmark read but never copy.

use std::env;
use std::path::PathBuf;

/// Patterns with a great deal of structure, by their paths in the collection.
pub const GALAXY: &str = "HashLife/metapixel-galaxy.mc.gz";
pub const CATACRYST: &str = "HashLife/catacryst.mc";
pub const GOTTS_DOTS: &str = "HashLife/gotts-dots.mc";
pub const PROPAGATOR: &str = "HashLife/linear-propagator-p237228340.mc.gz";
pub const TURING_MACHINE: &str = "Life/Signal-Circuitry/Turing-Machine-3-state.rle";

/// Finds the collection beside `bgolly`, where Golly's own archive has it, or where a package puts it.
pub fn folder() -> Option<PathBuf> {
    let path = env::var_os("PATH")?;
    let program = format!("bgolly{}", env::consts::EXE_SUFFIX);
    let home = env::split_paths(&path).find_map(|folder| folder.join(&program).canonicalize().ok())?;
    let places = ["Patterns", "../share/golly/Patterns"].map(|place| home.with_file_name(place));
    places.into_iter().find(|folder| folder.is_dir())
}

pub fn find(pattern: &str) -> Option<PathBuf> {
    Some(folder()?.join(pattern)).filter(|file| file.is_file())
}

/// Returns the folder of Golly's rule files, with the separator at its end that `bgolly` needs.
pub fn rules() -> Option<PathBuf> {
    Some(folder()?.with_file_name("Rules").join(""))
}
