//! Pictures as files: PNG, SVG and animated GIF.
//!
//! The pattern is run twice: once to learn the area that it covers, and once to draw it. So only one frame is
//! held at a time, and a picture that is too large is refused before any of it is drawn.

mod bitmap;
mod frame;
mod framing;
mod hexagons;
mod labels;
mod schedule;
#[cfg(feature = "cli")]
pub mod sheet;
mod svg;
#[cfg(test)]
mod tests;
mod text;

use num_bigint::BigUint;

use crate::analysis::job::{Job, JobContext};
use crate::analysis::rerun::Rerun;
use crate::cells::Rect;
use crate::format::Document;
use crate::format::script::ViewerScript;
use crate::picture::{Shading, Theme, palette};
use crate::universe::{Settings, Universe};
use crate::work::allowance::Allowance;
use crate::{Error, Result};
use bitmap::Animation;
use frame::DrawnFrame;
use framing::Framing;
pub use framing::Scale;
use schedule::Schedule;

/// The words near the start of a picture's file by which a later save knows it for gol's own. A PNG of a board has its
/// label instead.
const OWN_MARK: &str = "Drawn by gol";
pub const USUAL_DELAY_MILLIS: u32 = 100;
/// The times for which a frame may be shown. Browsers play anything shorter slowly.
pub const DELAYS_MILLIS: std::ops::RangeInclusive<i64> = 20..=600_000;
/// The cost of drawing and packing a pixel.
const PIXEL_NANOS: u64 = 10;
/// The share of the progress bar that the first run takes.
const FIRST_RUN_SHARE: f64 = 0.3;

/// A format in which a picture can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ImageFormat {
    Png,
    Svg,
    Gif,
}

impl ImageFormat {
    /// Each format with its extension, its media type and what it is for.
    pub const ALL: [(Self, &str, &str, &str); 3] = [
        (Self::Png, "png", "image/png", "A picture of this generation."),
        (Self::Svg, "svg", "image/svg+xml", "A picture that stays sharp at any size."),
        (Self::Gif, "gif", "image/gif", "An animation. Oscillators, ships and guns loop."),
    ];

    pub fn from_extension(extension: &str) -> Option<Self> {
        Self::ALL.iter().find(|known| known.1.eq_ignore_ascii_case(extension)).map(|known| known.0)
    }

    pub fn of_path(path: &std::path::Path) -> Option<Self> {
        Self::from_extension(path.extension()?.to_str()?)
    }

    pub fn extension(self) -> &'static str {
        Self::ALL[self as usize].1
    }

    pub fn media_type(self) -> &'static str {
        Self::ALL[self as usize].2
    }
}

/// Whether gol drew a picture, going by its first bytes. Gives `None` if they are not those of a picture.
pub fn is_own_picture(start: &[u8]) -> Option<bool> {
    let has = |element: &[u8]| memchr::memmem::find(&start[..start.len().min(1024)], element).is_some();
    match start {
        [0x89, b'P', b'N', b'G', ..] => Some(has(b"iTXtgol\0") || has(OWN_MARK.as_bytes())),
        [b'G', b'I', b'F', b'8', ..] | [b'<', b's', b'v', b'g', ..] => Some(has(OWN_MARK.as_bytes())),
        _ => (start.starts_with(b"\xff\xd8\xff") || has(b"<svg")).then_some(false),
    }
}

/// The options of a picture. Whatever is `None` is chosen to suit the pattern.
#[derive(Clone, Debug)]
pub struct RenderOptions {
    pub format: ImageFormat,
    /// The generations that pass before a still picture, or during an animation.
    pub generations: Option<BigUint>,
    /// The generations from one frame to the next, which are at least 1.
    pub step: Option<BigUint>,
    /// The part of the board to show.
    pub area: Option<Rect>,
    pub scale: Option<Scale>,
    pub theme: Theme,
    pub dark: bool,
    /// Whether large cells get lines between them.
    pub grid: bool,
    pub delay_millis: u32,
}

impl RenderOptions {
    pub fn new(format: ImageFormat) -> Self {
        Self {
            format,
            generations: None,
            step: None,
            area: None,
            scale: None,
            theme: Theme::default(),
            dark: false,
            grid: true,
            delay_millis: USUAL_DELAY_MILLIS,
        }
    }
}

/// A finished picture or animation, as the bytes of its file.
pub struct Image {
    pub bytes: Vec<u8>,
    pub width: usize,
    pub height: usize,
    pub frames: u64,
    /// Whether the last frame leads into the first.
    pub is_seamless: bool,
}

pub fn render(document: Document, options: RenderOptions, settings: Settings) -> Job<Result<Image>> {
    render_after(None, document, options, settings)
}

/// Renders a document whose ages and trails come from the generations that led to it.
pub fn render_after(
    past: Option<Rerun>,
    document: Document,
    options: RenderOptions,
    settings: Settings,
) -> Job<Result<Image>> {
    let theme = if document.moment.rule.colours().is_some() { Theme::Plain } else { options.theme };
    let options = RenderOptions { theme, ..options };
    Job::new(async move |context| draw(&context, past, &document, &options, settings).await)
}

async fn draw(
    context: &JobContext,
    past: Option<Rerun>,
    document: &Document,
    options: &RenderOptions,
    settings: Settings,
) -> Result<Image> {
    let schedule = Schedule::plan(context, &document.moment, options, settings).await?;
    // A loop makes its own past, so that its ends meet.
    let past = past.filter(|_| !schedule.is_seamless && options.theme.frames_remembered() > 0);
    let first = schedule.first_moment(context, &document.moment, settings).await?;
    let script = ViewerScript::of(&document.comments);
    let framing =
        Framing::choose(context, past.as_ref(), &first, &script.labels, &schedule, options, settings).await?;

    let memory = memory_beside_frame(&framing, options, document, settings.memory)?;
    // An animation grows beside the engine that makes its frames.
    let memory = memory.shared_among(if options.format == ImageFormat::Gif { 2 } else { 1 });
    let settings = Settings { memory: memory.left(), ..settings };

    let (mut moments, mut shading) = (schedule.moments(&first, settings), Shading::default());
    let (mut animation, mut bytes) = (Animation::default(), Vec::new());
    let frame_nanos = (framing.width() * framing.height()) as u64 * PIXEL_NANOS;
    if let Some(past) = past {
        let remember = |universe: &mut Universe| {
            shading.draw(&universe.moment(), &framing.pixel_grid, options.theme);
            frame_nanos
        };
        past.follow(context, settings, remember).await?;
    }
    for frame in 0..schedule.frames() {
        let now = moments.next(context).await?;
        let view = framing.view(&schedule, frame);
        let shades = shading.draw(&now, &view.pixel_grid, options.theme);
        if let Some(shown) = frame.checked_sub(schedule.hidden) {
            let colours =
                palette(&now.rule, options.theme, options.dark, shown as f64 / schedule.shown as f64);
            let mut colours = framing::with_grid_colour(colours);
            labels::add_inks(&mut colours);
            let labels = labels::placed(&script.labels, &now, &framing, &view);
            let frame = DrawnFrame { view, shades, colours, labels };
            match options.format {
                ImageFormat::Png => bytes = bitmap::png(&framing, &frame, document)?,
                ImageFormat::Svg => bytes = svg::svg(&framing, &frame, document, memory)?,
                ImageFormat::Gif => animation.add(&framing, &frame, options.delay_millis)?,
            }
        }
        memory.less(animation.bytes()).map_err(with_scale_advice)?;
        let drawn = frame as f64 / schedule.frames() as f64;
        context.set_progress(FIRST_RUN_SHARE + (1.0 - FIRST_RUN_SHARE) * drawn);
        context.spend(frame_nanos).await;
    }
    Ok(Image {
        bytes: animation.finish()?.unwrap_or(bytes),
        width: framing.width(),
        height: framing.height(),
        frames: schedule.shown,
        is_seamless: schedule.is_seamless,
    })
}

/// Returns the memory that is left while one frame is drawn and packed.
fn memory_beside_frame(
    framing: &Framing,
    options: &RenderOptions,
    document: &Document,
    total: usize,
) -> Result<Allowance> {
    // Ages and trails keep the last frame, and states are drawn a plane at a time.
    let layers =
        if options.theme.frames_remembered() > 0 || document.moment.rule.states() > 2 { 4 } else { 1 };
    let shades = layers * framing.pixel_grid.width * framing.pixel_grid.height;
    let pixels = if options.format == ImageFormat::Svg { 0 } else { framing.width() * framing.height() };
    Allowance::of(total).for_making("the image").less(shades + 2 * pixels).map_err(with_scale_advice)
}

/// Adds advice to a refusal for lack of memory.
fn with_scale_advice(refusal: Error) -> Error {
    with_advice(refusal, "; use a smaller --scale, or allow more memory")
}

/// Adds advice that names a flag. The library's option has the same name, without the dashes.
fn with_advice(refusal: Error, for_shell: &str) -> Error {
    refusal.advising(&for_shell.replace("--", "")).advising_in_shell(for_shell)
}
