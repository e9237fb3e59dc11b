//! Racing `gol solve catalysts` against CatForce, on two blocks or eaters round a Herschel.

use std::fs;
use std::process::Command;

use crate::measure::{self, Result};
use crate::programs::or_skip;

pub const NAME: &str = "solve-catalysts";
const ARGUMENTS: &str = "solve catalysts herschel --with block,eater --count 2 --recovery 20,10 --hold 15 --box 40x40 \
                         --first-by 60 --touched-by 200 --json";
/// The same problem, as CatForce reads it.
const PROBLEM: &str = "\
max-gen 200
start-gen 1
last-gen 60
num-catalyst 2
stable-interval 15
search-area -20 -20 40 40
pat o$3o$obo$2bo! -1 -2
cat 2o$2o! 20 0 0 .
cat 2o$obo$2bo$2b2o! 10 -2 -2 *
output found.rle
";

pub fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    fs::write(folder.path().join("problem.in"), PROBLEM)?;
    let gol = |more: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gol"));
        command.args(ARGUMENTS.split(' ')).args(more);
        command
    };
    let mut peer = Command::new("CatForce");
    peer.arg("problem.in").current_dir(folder.path());
    let mut runs = measure::best(&mut [&mut gol(&[]), &mut gol(&["--threads", "1"]), &mut peer]);
    let peer = runs.pop().and_then(|run| or_skip(run, "CatForce (github.com/mvr/CatForce)"));
    let runs = runs.into_iter().collect::<Result<Vec<_>>>()?;
    let (seconds, on_one, found) =
        (runs[0].seconds, runs[1].seconds, runs[0].output.matches("\"rle\"").count());
    let beside = peer
        .map(|peer| format!("; CatForce {:.3} s, {:.1} times gol's", peer.seconds, peer.seconds / seconds));
    println!(
        "{NAME:<24} gol {seconds:.3} s for {found} results, on one thread {on_one:.3} s{}",
        beside.unwrap_or_default()
    );
    Ok(())
}
