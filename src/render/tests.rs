//! Tests of pictures and animations.

use super::*;
use crate::{ErrorKind, format, library};

fn document(source: &str) -> Document {
    library::find(source)
        .map_or_else(|_| format::read(source.as_bytes()).unwrap().document, |it| it.document())
}

fn image(source: &str, options: RenderOptions) -> Result<Image> {
    render(document(source), options, Settings::default()).finish()
}

fn at_scale(format: ImageFormat, scale: &str) -> RenderOptions {
    RenderOptions { scale: Some(scale.parse().unwrap()), ..RenderOptions::new(format) }
}

fn gif_frames(image: &Image) -> Vec<Vec<u8>> {
    let mut decoder = gif::Decoder::new(&image.bytes[..]).unwrap();
    std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(|frame| frame.buffer.to_vec())).collect()
}

fn png_shades(image: &Image) -> Vec<u8> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(&image.bytes)).read_info().unwrap();
    let mut shades = vec![0; image.width * image.height];
    reader.next_frame(&mut shades).unwrap();
    shades
}

fn sketch(shades: &[u8], width: usize) -> Vec<String> {
    let symbol = |shade: &u8| match shade {
        0 => '.',
        1 => '+',
        8..32 => 't',
        _ => 'O',
    };
    shades.chunks(width).map(|row| row.iter().map(symbol).collect()).collect()
}

#[test]
fn a_png_shows_the_generation_asked_for_with_its_trails() {
    let options = RenderOptions {
        generations: Some(1u8.into()),
        theme: Theme::Trails,
        ..at_scale(ImageFormat::Png, "1")
    };
    let image = image("3o!", options).unwrap();
    assert_eq!(
        sketch(&png_shades(&image), image.width),
        [".......", ".......", "...O...", "..tOt..", "...O...", ".......", "......."]
    );
}

#[test]
fn large_cells_have_grid_lines() {
    for (grid, row) in [(true, "+OOOOOOO+......."), (false, "OOOOOOOO........")] {
        let options = RenderOptions { grid, ..at_scale(ImageFormat::Png, "8") };
        let image = image("x = 2, y = 1, rule = B3/S23:P2,1\nob!", options).unwrap();
        assert_eq!(sketch(&png_shades(&image), 16)[1..], [row; 7]);
    }
}

#[test]
fn a_loop_begins_with_the_frame_that_follows_its_last() {
    for (name, period) in [("blinker", 2), ("pulsar", 3), ("glider", 4), ("lwss", 4), ("gosper-gun", 30)] {
        for theme in [Theme::Plain, Theme::Age, Theme::Trails] {
            let options = RenderOptions { theme, ..at_scale(ImageFormat::Gif, "8") };
            let (start, settings) = (document(name).moment, Settings::default());
            let image = image(name, options.clone()).unwrap();
            let frames = gif_frames(&image);
            assert!(image.is_seamless && frames.len() == period, "{name}");
            assert_ne!(frames[0], frames[1], "{name}");

            let job = Job::new(async move |context| -> Result<_> {
                let schedule = Schedule::plan(&context, &start, &options, settings).await?;
                let first = schedule.first_moment(&context, &start, settings).await?;
                let framing =
                    Framing::choose(&context, None, &first, &[], &schedule, &options, settings).await?;
                let (mut moments, mut shading) = (schedule.moments(&first, settings), Shading::default());
                let mut seen = Vec::new();
                for frame in 0..=schedule.frames() {
                    let (now, view) = (moments.next(&context).await?, framing.view(&schedule, frame));
                    seen.push((shading.draw(&now, &view.pixel_grid, theme), view.cut));
                }
                Ok(seen.split_off(schedule.hidden as usize))
            });
            let seen = job.finish().unwrap();
            assert!(seen[0] == seen[period], "{name} in {theme:?}");
        }
    }
}

#[test]
fn the_frames_follow_from_the_period_the_generations_and_the_step() {
    for (source, generations, step, frames, is_seamless) in [
        ("block", None, None, 1, true),
        ("pentadecathlon", None, Some(6u8), 5, true),
        ("x = 3, y = 3, rule = B3/S23:T10,10\nbo$2bo$3o!", None, None, 40, true),
        ("r-pentomino", None, None, 100, false),
        ("x = 0, y = 0\n!", None, None, 100, false),
        ("glider", Some(21u8), Some(2), 11, false),
        ("glider", Some(0), None, 1, false),
    ] {
        let (generations, step) = (generations.map(Into::into), step.map(Into::into));
        let image =
            image(source, RenderOptions { generations, step, ..at_scale(ImageFormat::Gif, "1") }).unwrap();
        assert_eq!((gif_frames(&image).len(), image.is_seamless), (frames, is_seamless), "{source}");
    }
}

#[test]
fn no_cell_leaves_an_animation() {
    let options = RenderOptions { generations: Some(40u8.into()), ..at_scale(ImageFormat::Gif, "1") };
    for frame in gif_frames(&image("glider", options).unwrap()) {
        assert_eq!(frame.iter().filter(|&&shade| shade != 0).count(), 5);
    }
}

#[test]
fn a_huge_pattern_is_shrunk_unless_a_scale_forbids_it() {
    let huge = || Document::untitled(crate::cells::tests::self_repeating(100));
    let image = render(huge(), RenderOptions::new(ImageFormat::Png), Settings::default()).finish().unwrap();
    assert!((1024..=2048).contains(&image.width) && png_shades(&image).iter().any(|&shade| shade != 0));
    let error = render(huge(), at_scale(ImageFormat::Png, "1"), Settings::default()).finish().err().unwrap();
    assert!(error.kind() == ErrorKind::Limit && error.for_shell().contains("--scale"));
    assert!(error.to_string().ends_with(". Use a smaller scale, or leave it out to fit the pattern"));
}

#[test]
fn a_name_stays_text_in_an_svg() {
    let source = "#N </title><script>a&b\u{1}\u{ffff}\nx = 2, y = 1\n2o!";
    let text = String::from_utf8(image(source, RenderOptions::new(ImageFormat::Svg)).unwrap().bytes).unwrap();
    assert!(text.contains("<title>&lt;/title&gt;&lt;script&gt;a&amp;b"), "{text}");
    assert!(text.contains(r#"d="M2 2h2v1h-2z""#) && !text.contains(['\u{1}', '\u{ffff}']), "{text}");
}

#[test]
fn a_glider_on_a_large_torus_moves_a_generation_a_frame() {
    let glider = "x = 3, y = 3, rule = B3/S23:T53,47\nbo$2bo$3o!";
    let options = |generations| RenderOptions { generations, ..at_scale(ImageFormat::Gif, "1") };
    let unasked = image(glider, options(None)).unwrap();
    assert_eq!(unasked.frames, 4 * 53, "it crosses the board");
    assert_eq!(gif_frames(&unasked), gif_frames(&image(glider, options(Some(212u8.into()))).unwrap()));
}

#[test]
fn a_speck_on_a_vast_board_is_drawn_as_on_the_plane() {
    for format in [ImageFormat::Png, ImageFormat::Gif] {
        let [plane, vast] = ["", ":T1000000,1000000"].map(|grid| {
            image(&format!("x = 3, y = 3, rule = B3/S23{grid}\nbo$2bo$3o!"), RenderOptions::new(format))
                .unwrap()
        });
        assert_eq!((plane.width, plane.height), (vast.width, vast.height));
        assert!(format == ImageFormat::Png || gif_frames(&plane) == gif_frames(&vast));
    }
}

#[test]
fn a_hexagonal_rule_is_drawn_in_hexagons_unless_they_would_be_too_small() {
    let ring = "x = 3, y = 3, rule = B2/S34H\n2o$obo$b2o!";
    let options = |format, scale| RenderOptions {
        area: Some(Rect::new(0, 0, 3u8, 3u8)),
        grid: false,
        ..at_scale(format, scale)
    };
    let picture = image(ring, options(ImageFormat::Png, "40")).unwrap();
    let rows = sketch(&png_shades(&picture), picture.width);
    assert_eq!((picture.width, picture.height), (160, 116));
    // The ring is the same in a mirror, which it is not in squares, and each hexagon has the area of 0.866 squares.
    assert!(rows.iter().all(|row| row.chars().eq(row.chars().rev())));
    assert!((rows.concat().matches('O').count() as f64 / 6.0 / 1600.0 - 0.866).abs() < 0.01);
    assert!(format::read(&picture.bytes).err().unwrap().to_string().contains("hexagons"));
    let svg = String::from_utf8(image(ring, options(ImageFormat::Svg, "40")).unwrap().bytes).unwrap();
    assert_eq!(svg.matches("l1 1v2l-1 1-1-1v-2z").count(), 6);
    let small = image(ring, options(ImageFormat::Png, "3")).unwrap();
    assert_eq!(format::read(&small.bytes).unwrap().document.moment.population(), 6u8.into());
}

#[test]
fn labels_are_drawn_as_text_within_the_picture() {
    let labelled = "x = 2, y = 2\n2o$2o!\n[[ LABEL 30 0 8 \"<b> & ]]\" LABEL 30 0 8 \"a\" LABEL 30 0 8 \"b\" LABEL 30 0 8 \"Hidden\" ]]";
    let svg =
        String::from_utf8(image(labelled, RenderOptions::new(ImageFormat::Svg)).unwrap().bytes).unwrap();
    assert!(svg.contains(">&lt;b&gt; &amp; ]]</text>") && !svg.contains("Hidden"), "{svg}");
    let picture = image(labelled, at_scale(ImageFormat::Png, "8")).unwrap();
    let inked = png_shades(&picture).into_iter().enumerate().filter(|(_, shade)| (32..=34).contains(shade));
    let columns = Vec::from_iter(inked.map(|(at, _)| at % picture.width));
    assert!(columns.len() > 50 && columns.iter().all(|x| (220..picture.width - 1).contains(x)));
    assert!(format::read(&picture.bytes).err().unwrap().to_string().contains("labels"));
}
