//! How to find, build and start each program, and how to read its answer.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use flate2::read::MultiGzDecoder;
use gol::BigUint;

use crate::collection;
use crate::measure::{self, Result};
use crate::workloads::{CellSource, Group, History, LIFE, Race, Soups, Torus};

/// lifelib reports populations modulo this prime, so all are compared that way.
pub const MODULUS: u32 = 1_000_000_007;

pub const GOLLY: &str = "Golly";
/// The name of a peer that is shown by the update time that it reports, without its setting up, and is left out of the
/// means.
pub const GOL_ENGINES: &str = "gol_engines";

/// One program, ready to run one workload.
pub struct Entrant {
    pub name: String,
    pub command: Command,
    pub population: fn(&str) -> Option<BigUint>,
}

/// The peers that are installed.
pub struct Peers {
    golly: bool,
    lifelib: Option<PathBuf>,
    gol_engines: bool,
}

impl Peers {
    pub fn find() -> Self {
        let golly = Command::new("bgolly").output().map_err(Into::into);
        let gol_engines = Command::new("gol_engines_cli").output().map_err(Into::into);
        Self {
            golly: or_skip(golly, "Golly (apt-get install golly)").is_some(),
            lifelib: or_skip(build_lifelib(), "lifelib (pip install python-lifelib)"),
            gol_engines: or_skip(gol_engines, "gol_engines (cargo install gol_engines --features cli_deps)")
                .is_some(),
        }
    }

    /// Returns gol, gol on one thread, then every peer that can run the race. There are none if the race's file is not
    /// installed.
    pub fn entrants(&self, group: &Group, race: &Race) -> Result<Vec<Entrant>> {
        let Some(file) = write_input(race)? else { return Ok(Vec::new()) };
        let generations = race.generations.to_string();
        let mut command = gol_run(race.generations);
        command.arg(&file);
        let mut entrants = vec![Entrant { name: "gol".into(), command, population: json_population }];
        let mut command = gol_run(race.generations);
        command.arg(&file).args(["--threads", "1"]);
        entrants.push(Entrant { name: "gol x1".into(), command, population: json_population });
        if race.generations > group.furthest_for_peers {
            return Ok(entrants);
        }
        if self.golly {
            let mut command = Command::new("bgolly");
            command.args(["-a", group.golly_engine, "-M", "4000", "-m", &generations, "-i", &generations]);
            command.args(collection::rules().iter().flat_map(|rules| ["-s".as_ref(), rules.as_os_str()]));
            command.arg(&file);
            entrants.push(Entrant { name: GOLLY.into(), command, population: last_number });
        }
        if let Some(driver) = self.lifelib.as_ref().filter(|_| race.rule == LIFE) {
            let mut command = Command::new(driver);
            command.arg(group.lifelib_engine).arg(&file).arg(&generations);
            entrants.push(Entrant { name: "lifelib".into(), command, population: last_number });
        }
        if self.gol_engines && group.golly_engine == "HashLife" {
            let mut command = Command::new("gol_engines_cli");
            command.arg("update").arg(&file).arg("-o").arg(scratch("result.mc"));
            command.args([
                "--population",
                "-m",
                "4",
                "--workers",
                "2",
                "-g",
                &race.generations.ilog2().to_string(),
            ]);
            entrants.push(Entrant { name: GOL_ENGINES.into(), command, population: last_number });
        }
        Ok(entrants)
    }
}

/// Returns gol's dense engine, once for each thread count.
pub fn dense_entrants(torus: &Torus) -> Vec<Entrant> {
    let entrant = |threads: &u32| {
        let mut command = gol_run(torus.generations);
        add_soup(&mut command, torus.side).args(["--engine", "dense", "--threads", &threads.to_string()]);
        Entrant { name: format!("gol x{threads}"), command, population: json_population }
    };
    torus.threads.iter().map(entrant).collect()
}

/// Returns the plain run, and the same run with a row for every generation.
pub fn history_entrants(history: &History) -> Vec<Entrant> {
    let mut commands = [(); 2].map(|()| gol_run(history.generations));
    commands[1].arg("--history").arg(scratch("history.csv"));
    let entrant = |(name, mut command): (&str, Command)| {
        command.args(history.start.split(' '));
        Entrant { name: name.into(), command, population: json_population }
    };
    ["gol", "--history"].into_iter().zip(commands).map(entrant).collect()
}

/// Returns gol's search, once for each thread count. The objects that it counts stand in for a population.
pub fn search_entrants(soups: &Soups) -> Vec<Entrant> {
    let entrant = |threads: &u32| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gol"));
        command.args(["search", "--json", "--prefix", "bench", "--soups", &soups.count.to_string()]);
        command.args(["--rule", soups.rule, "--threads", &threads.to_string()]);
        Entrant { name: format!("gol x{threads}"), command, population: json_objects }
    };
    [1, 2].iter().map(entrant).collect()
}

/// Returns apgsearch on the same soups of Life, in its test mode. apgsearch uploads what it finds, so only a copy that
/// has been built without that and renamed is looked for.
pub fn apgsearch(soups: &Soups) -> Command {
    let mut command = Command::new("apgluxe-offline");
    command.args(["-t", "1", "-v", "0", "-s", "bench", "-n", &soups.count.to_string()]);
    command
}

/// Returns the most cells, in billions a second, that one core's logic units could step.
pub fn ceiling() -> Option<f64> {
    let rate = compile("cc", "gate_limit.c", &["-O2"])
        .and_then(|program| Ok(measure::once(&mut Command::new(program))?.output.trim().parse()?));
    or_skip(rate, "the ceiling (needs AVX2 and a C compiler)")
}

pub fn or_skip<T>(found: Result<T>, what: &str) -> Option<T> {
    found.inspect_err(|why| eprintln!("Skipping {what}: {why}")).ok()
}

pub fn gol_run(generations: u64) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gol"));
    command.args(["run", "--json", "-g", &generations.to_string()]);
    command.envs(collection::rules().map(|rules| ("GOL_RULES", rules)));
    command
}

fn add_soup(command: &mut Command, side: u32) -> &mut Command {
    command.args(["--size", &side.to_string(), "--random", "50", "--random-seed", "1"])
}

/// Reads the population from gol's JSON. Like Golly, it counts the trail of LifeHistory too.
pub fn json_population(output: &str) -> Option<BigUint> {
    let result: serde_json::Value = serde_json::from_str(output).ok()?;
    let number = |digits: &serde_json::Value| digits.as_str()?.parse::<BigUint>().ok();
    match result["states"].as_object() {
        Some(counts) => counts.values().map(number).sum(),
        None => number(&result["population"]),
    }
}

fn json_objects(output: &str) -> Option<BigUint> {
    let result: serde_json::Value = serde_json::from_str(output).ok()?;
    result["objects"].as_array()?.iter().map(|object| object["count"].as_u64().map(BigUint::from)).sum()
}

fn last_number(output: &str) -> Option<BigUint> {
    output.split_whitespace().last()?.replace([',', '_'], "").parse().ok()
}

/// Reads the time from gol_engines' line "Updated pattern by 2^20 generations in 0.7 secs".
pub fn update_seconds(output: &str) -> Option<f64> {
    output.lines().find(|line| line.starts_with("Updated"))?.split(' ').rev().nth(1)?.parse().ok()
}

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(name)
}

/// Writes the file for a race. gol writes the cells, and the rule is put in afterwards, so that peers can run a rule
/// that gol refuses. A child's peak memory starts from its parent's, so no whole pattern passes through this process.
fn write_input(race: &Race) -> Result<Option<PathBuf>> {
    let (cells, input) = (scratch("cells.rle"), scratch(&format!("{}.rle", race.name)));
    let mut command = gol_run(0);
    match race.source {
        CellSource::BuiltIn(name) => command.arg(name),
        CellSource::Soup(side) => add_soup(&mut command, side).args(["--edge", "infinite"]),
        CellSource::Rle(body) => {
            fs::write(&input, format!("x = 0, y = 0\n{body}\n"))?;
            command.arg(&input)
        }
        CellSource::Collection(name) => {
            let found = collection::find(name).ok_or_else(|| "Golly's collection does not have it".into());
            return or_skip(found, name).map(|file| unpacked(&file)).transpose();
        }
    };
    measure::once(command.arg("-o").arg(&cells))?;
    let mut file = BufWriter::new(File::create(&input)?);
    for line in BufReader::new(File::open(cells)?).lines() {
        writeln!(file, "{}", line?.replace(LIFE, race.rule))?;
    }
    file.flush()?;
    Ok(Some(input))
}

/// Returns the path of a file without its gzip, if it has any. lifelib reads no gzip, so all programs get that file.
fn unpacked(file: &Path) -> Result<PathBuf> {
    let Some(name) = file.file_name().and_then(|name| name.to_str()?.strip_suffix(".gz")) else {
        return Ok(file.into());
    };
    io::copy(&mut MultiGzDecoder::new(File::open(file)?), &mut File::create(scratch(name))?)?;
    Ok(scratch(name))
}

fn build_lifelib() -> Result<PathBuf> {
    // Importing the package would start a compiler, so only ask where it is.
    const LOCATE: &str = "import importlib.util as u, sys; s = u.find_spec('lifelib'); \
        print(s.submodule_search_locations[0]) if s else sys.exit('not installed')";
    let headers = measure::once(Command::new("python3").args(["-c", LOCATE]))?.output;
    let flags = ["-w", "-O3", "-march=native", "-std=c++11", "-pthread", "-I", headers.trim()];
    compile("c++", "lifelib_run.cpp", &flags)
}

/// Builds a source file of this folder, unless the last build is newer.
fn compile(compiler: &str, name: &str, flags: &[&str]) -> Result<PathBuf> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers").join(name);
    let program = scratch(name).with_extension(std::env::consts::EXE_EXTENSION);
    let modified = |path| fs::metadata(path).and_then(|file| file.modified()).ok();
    if modified(&program) < modified(&source) {
        eprintln!("Compiling {name}");
        measure::once(Command::new(compiler).args(flags).arg(&source).arg("-o").arg(&program))?;
    }
    Ok(program)
}
