//! `gol render`: a pattern as a picture or an animation, or a search as a sheet.

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::builder::{PathBufValueParser, PossibleValue, PossibleValuesParser, TypedValueParser};
use num_bigint::BigUint;

use super::numbers::{parse_area, parse_interval};
use super::output::{ForceOption, OutputTarget};
use super::search::filter::FilterOptions;
use super::search::{saved, sheet};
use super::start::StartOptions;
use super::{interrupt, progress, report};
use crate::base::count::parse_count;
use crate::base::text::grouped;
use crate::format::Document;
use crate::picture::Theme;
use crate::render::{DELAYS_MILLIS, Image, ImageFormat, RenderOptions, Scale, USUAL_DELAY_MILLIS, render};
use crate::saving::OutputKind;
use crate::topology::Topology;
use crate::work::control::unless_stopped;
use crate::work::machine::usual_memory;
use crate::{Bounds, storage};

#[derive(clap::Args)]
#[command(
    after_help = "In place of a pattern, the result of `gol search` gives a sheet of its most notable finds."
)]
/// The arguments of `gol render`.
pub struct Options {
    /// The file to write. Its extension picks the format: .png, .svg or .gif
    #[arg(short, long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(image_file))]
    output: ImageFile,

    /// Generations before a still picture, or during a GIF [default: 0; for a GIF one loop, or else 100 frames]
    #[arg(short, long, value_name = "N", value_parser = parse_count, allow_negative_numbers = true)]
    generations: Option<BigUint>,

    /// Generations from one frame to the next [default: 1]
    #[arg(long, value_name = "N", value_parser = parse_interval, allow_negative_numbers = true)]
    step: Option<BigUint>,

    /// Pixels to a cell, such as 8, or 1/4 to shrink [default: to fit]
    #[arg(long, value_name = "N|1/N", allow_negative_numbers = true)]
    scale: Option<Scale>,

    /// Show only the W by H cells whose top-left one is at X,Y. The rest still run
    #[arg(long, value_name = "X,Y,W,H", value_parser = parse_area, allow_hyphen_values = true)]
    crop: Option<Bounds>,

    /// How cells are coloured
    #[arg(long, default_value = "plain", value_parser = theme_parser())]
    theme: Theme,

    /// Draw on a dark background
    #[arg(long)]
    dark: bool,

    /// Leave out the lines between large cells
    #[arg(long)]
    no_grid: bool,

    /// How long each frame of a GIF shows, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = USUAL_DELAY_MILLIS)]
    #[arg(value_parser = clap::value_parser!(u32).range(DELAYS_MILLIS))]
    delay: u32,

    #[command(flatten)]
    force: ForceOption,

    #[command(flatten)]
    filter: FilterOptions,

    #[command(flatten)]
    start: StartOptions,
}

/// The file that a picture goes to, with the format that its extension names.
#[derive(Clone)]
pub struct ImageFile {
    pub path: PathBuf,
    pub format: ImageFormat,
}

pub fn execute(options: Options) -> Result<ExitCode> {
    let Options { generations, step, scale, crop, theme, dark, no_grid, delay, force, filter, start, .. } =
        options;
    let ImageFile { path, format } = options.output;
    let (output, kind) = (OutputTarget::check(path.clone())?, OutputKind::Picture(format));
    if let Some(search) = start.pattern.as_deref().map(saved::search_in).transpose()?.flatten() {
        let is_plain = generations.or(step).is_none()
            && scale.is_none()
            && crop.is_none()
            && start.rule.is_none()
            && start.size.is_none();
        ensure!(
            is_plain,
            "this is the result of a search, whose sheet takes only --only, --absent-from and --dark"
        );
        force.check_overwrite(&output, kind, &Document::default(), usual_memory())?;
        return save_image(&path, &sheet::of(&search, &filter.load()?)?.draw(format, dark)?)
            .map(|()| ExitCode::SUCCESS);
    }
    ensure!(!filter.is_given(), "--only and --absent-from are for the result of a search, and this is none");
    let start = start.resolve(Topology::PLANE)?;
    force.check_overwrite(&output, kind, &start.document, start.settings.memory)?;
    start.report_seed();
    let area = crop.map(|crop| crop.rect()).or(start.window);
    let drawing = RenderOptions {
        format,
        generations,
        step,
        area,
        scale,
        theme,
        dark,
        grid: !no_grid,
        delay_millis: delay,
    };

    let job = render(start.document, drawing, start.settings);
    let Some(image) = unless_stopped(job.run(&progress::with_bar(&interrupt::catch()?), "drawn"))? else {
        report::note("Stopped; nothing was written");
        return Ok(interrupt::exit_code());
    };
    save_image(&path, &image).map(|()| ExitCode::SUCCESS)
}

pub fn save_image(path: &Path, image: &Image) -> Result<()> {
    storage::save_bytes(path, &image.bytes)?;
    report::note(format_args!("Wrote {}: {}", path.display(), describe(image)));
    Ok(())
}

fn describe(image: &Image) -> String {
    let size = format!("{} x {} pixels", grouped(image.width), grouped(image.height));
    match (image.frames, image.is_seamless) {
        (1, _) => size,
        (frames, true) => format!("{size}, a seamless loop of {} frames", grouped(frames)),
        (frames, false) => format!("{size}, {} frames", grouped(frames)),
    }
}

fn image_file(path: PathBuf) -> Result<ImageFile, &'static str> {
    let format = ImageFormat::of_path(&path).ok_or("expected a name that ends in .png, .svg or .gif")?;
    Ok(ImageFile { path, format })
}

fn theme_parser() -> impl TypedValueParser<Value = Theme> {
    let values = Theme::ALL.map(|(_, id, _, summary)| PossibleValue::new(id).help(summary));
    PossibleValuesParser::new(values)
        .map(|id| Theme::ALL.iter().find(|theme| theme.1 == id).map(|theme| theme.0).unwrap_or_default())
}
