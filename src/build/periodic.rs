//! Oscillators and guns of any period.

use super::eaters::places_for_eater;
use super::loops::{FilledLoop, LoopRunner};
use super::{Construction, checked_time};
use crate::analysis::job::JobContext;
use crate::analysis::parts_seen::parts_in_words;
use crate::base::error::Hindrance;
use crate::base::text::{counted, grouped};
use crate::cells::Cells;
use crate::circuit::{Clearance, Part, PlacedPart, Signal, built_in};
use crate::library::{self, BuiltInPattern, Category};
use crate::shape;
use crate::universe::Settings;
use crate::{Error, Result};

/// The periods for which a known gun is run, so that its stream has begun and has left it.
const GUN_WARM_UP: i64 = 4;
/// Four Snarks and eight gliders serve every period, so no oscillator is given more cells than they have.
const MOST_LOOP_CELLS: i64 = 4 * 49 + 8 * 5;

/// Builds an oscillator, or for period 1 a still life.
pub async fn oscillator(context: &JobContext, period: u64, settings: Settings) -> Result<Construction> {
    let runner = LoopRunner { context, settings, period: checked_time(period, "a period")? };
    if !built_in("snark").is_too_slow_for(runner.period) {
        let tracks = ["snark", "rectifier"].map(|id| built_in(id).unmoved());
        return smallest_loop(runner, &tracks, 0).await;
    }
    for entry in known(if period == 1 { Category::StillLife } else { Category::Oscillator }, period) {
        let cells = entry.document().moment.cells;
        if let Some(area) = cells.bounds()
            && let Some((cells, 0)) = runner.trimmed(&cells, &area).await?
        {
            return Ok(of_known(entry, cells, Vec::new(), period));
        }
    }
    Err(Error::unsupported(format!("no oscillator of period {period} is built in")))
}

/// Builds a gun that emits one glider in each period.
pub async fn gun(context: &JobContext, period: u64, settings: Settings) -> Result<Construction> {
    let runner = LoopRunner { context, settings, period: checked_time(period, "a period")? };
    for entry in known(Category::Gun, period) {
        if let Some((cells, eaters)) = with_one_stream(runner, entry.document().moment.cells).await? {
            return Ok(of_known(entry, cells, eaters, period));
        }
    }
    let duplicator = built_in("duplicator").unmoved();
    if let Some(least) = duplicator.part.repeat_time().filter(|&least| period < least) {
        let periods =
            (1..least).filter(|&period| !known(Category::Gun, period).is_empty()).map(|it| it.to_string());
        return Err(Error::hindered(
            Hindrance::RepeatTime,
            format!(
                "a gun is built round a syringe, and {period} is below its repeat time of {least}. The only shorter \
                 periods are those of the built-in guns: {}",
                Vec::from_iter(periods).join(", ")
            ),
        ));
    }
    let swapped = Part::joining(
        vec![duplicator.clone()],
        duplicator.input(),
        duplicator.outputs().into_iter().rev().collect(),
    );
    smallest_loop(runner, &Vec::from_iter([duplicator].into_iter().chain(swapped.map(|it| it.unmoved()))), 1)
        .await
}

/// Lists the built-in patterns of a category and a period, from the fewest cells up.
fn known(category: Category, period: u64) -> Vec<&'static BuiltInPattern> {
    let mut entries = Vec::from_iter(
        library::all().iter().filter(|it| it.category == category && it.period() == Some(period)),
    );
    entries.sort_by_cached_key(|entry| entry.document().moment.cells.root().population());
    entries
}

fn of_known(entry: &BuiltInPattern, cells: Cells, eaters: Vec<PlacedPart>, period: u64) -> Construction {
    let what = match entry.category {
        Category::StillLife => "A still life, which has period 1".into(),
        Category::Gun => format!("A gun of period {period}"),
        _ => format!("An oscillator of period {period}"),
    };
    let credit = entry.discoverer().map(|who| format!(" ({who})")).unwrap_or_default();
    let added =
        if eaters.is_empty() { String::new() } else { format!(", with {}", counted(eaters.len(), "eater")) };
    let summary = format!("{what}: {}{credit}{added}. {}", entry.name, size_in_words(&cells));
    Construction {
        period: Some(period),
        ..Construction::new(Some(entry.name.into()), summary, cells, eaters)
    }
    .at_origin()
}

fn size_in_words(cells: &Cells) -> String {
    let [width, height] = cells.bounds().map(|it| [it.width, it.height].map(grouped)).unwrap_or_default();
    format!("It has {} in a box of {width} by {height}.", counted(cells.population(), "cell"))
}

/// Closes each of some tracks, and returns the smallest loop that emits so many gliders.
async fn smallest_loop(runner: LoopRunner<'_>, tracks: &[PlacedPart], emitted: u64) -> Result<Construction> {
    let most_cells = (emitted == 0).then_some(MOST_LOOP_CELLS);
    let mut best = Err(Error::hindered(Hindrance::NoRoom, "no loop of that period was found"));
    for track in tracks.iter().filter(|track| !track.part.is_too_slow_for(runner.period)) {
        best = match (best, runner.close(track, Clearance::default(), &Cells::default(), most_cells).await) {
            (_, Err(error)) if error.hindrance().is_none() => return Err(error),
            (Ok(FilledLoop { size, .. }), Ok(next)) if next.size < size && next.emitted == emitted => {
                Ok(next)
            }
            (Err(_), Ok(next)) if next.emitted == emitted => Ok(next),
            (best, _) => best,
        };
    }
    Ok(of_loop(runner.tidied(best?).await?, runner.period as u64).at_origin())
}

/// Names and describes a loop.
pub fn of_loop(FilledLoop { cells, parts, gliders, emitted, .. }: FilledLoop, period: u64) -> Construction {
    let (noun, article) = if emitted == 0 { ("oscillator", "An") } else { ("gun", "A") };
    let names = parts_in_words(parts.iter().map(|it| it.part.name()));
    let summary = format!(
        "{article} {noun} of period {}: a loop of {names}, with {} in it. {}",
        grouped(period),
        counted(gliders, "glider"),
        size_in_words(&cells)
    );
    Construction {
        period: Some(period),
        ..Construction::new(Some(format!("Period {period} {noun}")), summary, cells, parts)
    }
}

/// Adds eaters to a gun until it has only one stream. Returns the cells and the eaters.
async fn with_one_stream(runner: LoopRunner<'_>, mut gun: Cells) -> Result<Option<(Cells, Vec<PlacedPart>)>> {
    let mut eaters = Vec::new();
    let run = async |gun: &Cells| match gun.bounds() {
        Some(area) => runner.trimmed(&runner.after(gun, GUN_WARM_UP * runner.period).await?, &area).await,
        None => Ok(None),
    };
    'streams: while let Some((cells, emitted)) = run(&gun).await? {
        if emitted <= 1 {
            return Ok((emitted == 1).then_some((cells, eaters)));
        }
        let listed = |cells: &Cells| shape::list(cells, &Default::default()).unwrap_or_default();
        let gained = listed(&runner.after(&cells, runner.period).await?.difference(&cells));
        let Some(&glider) = Signal::gliders_of(&gained, 0).unwrap_or_default().first() else { break };
        for eater in places_for_eater(glider.in_generation(-runner.period), &Clearance::new(listed(&gun))) {
            let stopped = gun.union(&PlacedPart::all_cells(std::slice::from_ref(&eater), 0));
            if run(&stopped).await?.is_some_and(|(_, left)| left == emitted - 1) {
                gun = stopped;
                eaters.push(eater);
                continue 'streams;
            }
        }
        break;
    }
    Ok(None)
}
