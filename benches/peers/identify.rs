//! Checking `gol identify` on the guns, rakes, puffers, breeders, oscillators and spaceships of Golly's collection.
//!
//! Each answer is held against what the file says of itself: its folder gives the kind, and its name and comments give
//! periods and speeds. Past their first sentence, comments also speak of other patterns.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use crate::collection;
use crate::measure::{self, Result};

pub const NAME: &str = "identify-collection";

const FOLDERS: [&str; 6] = ["Guns", "Rakes", "Puffers", "Breeders", "Oscillators", "Spaceships"];
const TIME_LIMIT: Duration = Duration::from_secs(10);
const LEAST_SHARE_KNOWN: f64 = 0.8;

/// How an answer compares with what its file says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Verdict {
    Right,
    /// The kind is right, but the file names periods only in passing, and those are others.
    Unconfirmed,
    /// The pattern is only said to grow, which is true but less than the file says.
    Vague,
    Unknown,
    Wrong,
    Late,
}

/// What a file says of itself.
struct Claims {
    /// The periods, each with the step by which it can be raised, as in `p4508+32N`, or 0.
    periods: Vec<(u64, u64)>,
    /// Whether a period is in the name or the first sentence.
    opens_with_period: bool,
    speeds: Vec<String>,
}

fn gol() -> Command {
    Command::new(env!("CARGO_BIN_EXE_gol"))
}

fn leading_number(text: &str) -> Option<(u64, &str)> {
    let (digits, rest) = text.split_at(text.find(|it: char| !it.is_ascii_digit()).unwrap_or(text.len()));
    Some((digits.parse().ok()?, rest))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|it: char| !it.is_alphanumeric() && !"+/".contains(it))
}

impl Claims {
    fn of(file: &Path) -> Result<Self> {
        let rle = measure::once(gol().args(["run", "-g", "0", "-o", "-"]).arg(file))?.output;
        let comments = rle.lines().filter_map(|line| line.strip_prefix('#')?.get(1..));
        let prose: String = comments.filter(|line| !line.contains("://")).collect();
        let name = file.file_name().unwrap_or_default().display();
        let text = format!("{name} {prose}").to_lowercase().replace("period ", "p").replace("period-", "p");
        let period = |word: &str| {
            let (period, rest) = leading_number(word.strip_prefix('p')?)?;
            Some((period, rest.strip_prefix('+').and_then(leading_number).map_or(0, |(step, _)| step)))
        };
        let is_speed =
            |word: &&str| word.split_once("c/").is_some_and(|(_, it)| leading_number(it).is_some());
        let opening = text.split(". ").next().unwrap_or_default();
        Ok(Self {
            periods: words(&text).filter_map(period).collect(),
            opens_with_period: words(opening).any(|word| period(word).is_some()),
            speeds: words(&text).filter(is_speed).map(Into::into).collect(),
        })
    }

    fn allow_period(&self, period: u64) -> bool {
        let allows = |&(least, step): &(u64, u64)| period >= least && (period - least).is_multiple_of(step);
        self.periods.is_empty() || self.periods.iter().any(allows)
    }

    fn allow_velocity(&self, velocity: &str) -> bool {
        self.speeds.is_empty() || self.speeds.iter().any(|speed| velocity.split(' ').next() == Some(speed))
    }
}

/// Returns the class of each kind of object, such as `q` and 4 for a glider.
fn classes(objects: &Value) -> Vec<(char, u64)> {
    let class = |object: &Value| {
        let code = object["apgcode"].as_str()?;
        let mut class = code.strip_prefix("ov_").or(code.strip_prefix('x'))?.chars();
        Some((class.next()?, leading_number(class.as_str())?.0))
    };
    objects.as_array().into_iter().flatten().filter_map(class).collect()
}

fn judge(folder: &str, claims: &Claims, answer: &Value) -> Verdict {
    let (kind, objects) = (answer["form"].as_str().or(answer["kind"].as_str()), classes(&answer["objects"]));
    let has = |letter: char| objects.iter().any(|class| class.0 == letter);
    let is_right_kind = match (folder, kind.unwrap_or_default()) {
        (_, "unknown") => return Verdict::Unknown,
        ("Guns" | "Rakes" | "Puffers" | "Breeders", "grows") => return Verdict::Vague,
        // Many of the guns come with an eater.
        ("Guns", "oscillator" | "settles") => answer["in_flight"].is_array(),
        ("Oscillators", "settles") => has('p'),
        ("Spaceships", "settles") => has('q'),
        ("Guns", "gun") | ("Rakes", "rake") | ("Puffers", "puffer" | "wickstretcher") => true,
        ("Breeders", "quadratic") | ("Oscillators", "oscillator") | ("Spaceships", "spaceship") => true,
        _ => false,
    };
    // The comments on a collection speak of its members.
    let members = objects.iter().filter(|class| class.0 != 's').map(|class| class.1);
    let periods: Vec<u64> = ["period", "output_period"]
        .iter()
        .filter_map(|field| answer[field].as_u64())
        .chain(members)
        .collect();
    let is_right_period = periods.is_empty() || periods.iter().any(|&period| claims.allow_period(period));
    let is_right_speed = answer["velocity"].as_str().is_none_or(|velocity| claims.allow_velocity(velocity));
    match is_right_kind && is_right_speed {
        true if is_right_period => Verdict::Right,
        true if !claims.opens_with_period => Verdict::Unconfirmed,
        _ => Verdict::Wrong,
    }
}

/// Prints each answer and the totals. Fails if an answer is wrong or late, or too many are unknown.
pub fn run() -> Result<()> {
    let Some(root) = collection::folder() else {
        eprintln!("Skipping {NAME}: it needs Golly's collection (apt-get install golly)");
        return Ok(());
    };
    let (mut tally, mut times) = (BTreeMap::<Verdict, usize>::new(), Vec::new());
    for folder in FOLDERS {
        let entries = fs::read_dir(root.join("Life").join(folder))?;
        let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
        files.retain(|file| file.extension().is_none_or(|it| it != "lua" && it != "py"));
        files.sort();
        for file in files {
            let (verdict, seconds, said) =
                match measure::within(gol().args(["identify", "--json"]).arg(&file), TIME_LIMIT) {
                    Ok(run) => {
                        // A file of several patterns gets an answer for each, and is judged by its first.
                        let answers = serde_json::Deserializer::from_str(&run.output);
                        let answer: Value = answers.into_iter().next().ok_or("no answer")??;
                        let summary = answer["summary"].as_str().unwrap_or_default().to_owned();
                        (judge(folder, &Claims::of(&file)?, &answer), run.seconds, summary)
                    }
                    Err(why) => (Verdict::Late, TIME_LIMIT.as_secs_f64(), why.to_string()),
                };
            let (name, word) = (file.file_name().unwrap_or_default().display(), format!("{verdict:?}"));
            println!("{word:<12}{seconds:>5.2} s  {folder}/{name}: {said:.110}");
            *tally.entry(verdict).or_default() += 1;
            times.push(seconds);
        }
    }
    times.sort_by(f64::total_cmp);
    let [median, slowest] = [times.get(times.len() / 2), times.last()].map(|it| it.copied().unwrap_or(0.0));
    println!(
        "{NAME}: {} files, {tally:?}. The median takes {median:.2} s, the slowest {slowest:.1} s",
        times.len()
    );
    let count = |verdict| tally.get(&verdict).copied().unwrap_or(0);
    let known = (times.len() - count(Verdict::Unknown)) as f64;
    let holds =
        count(Verdict::Wrong) + count(Verdict::Late) == 0 && known >= LEAST_SHARE_KNOWN * times.len() as f64;
    if holds {
        Ok(())
    } else {
        Err(format!("{NAME}: an answer is wrong or late, or too many are unknown").into())
    }
}
