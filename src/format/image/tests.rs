//! Tests of reading boards from images.

use crate::format::tests::{GLIDER, holds, load, refusal};
use crate::format::{InputFormat, ReadOptions, read_as};

/// Draws a board with `cell` pixels to a cell, of which the first `line` are a grid line. One more line closes the
/// grid.
fn tones(rows: &[&str], cell: usize, line: usize, [dead, live, grid]: [u8; 3]) -> (usize, usize, Vec<u8>) {
    let (width, height) = (rows[0].len() * cell + line, rows.len() * cell + line);
    let tone = |x: usize, y: usize| match x % cell < line || y % cell < line {
        true => grid,
        false if rows[y / cell].as_bytes()[x / cell] == b'O' => live,
        false => dead,
    };
    (width, height, (0..width * height).map(|at| tone(at % width, at / width)).collect())
}

fn pgm((width, height, tones): (usize, usize, Vec<u8>)) -> Vec<u8> {
    [format!("P5 {width} {height} 255\n").into_bytes(), tones].concat()
}

fn png(width: usize, height: usize, colour: png::ColorType, depth: png::BitDepth, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

const ROWS: [&str; 3] = [".O..", "..O.", "OOO."];

#[test]
fn every_netpbm_form_and_png_colour_type_is_read() {
    use png::{BitDepth, ColorType};
    let (width, height, grey) = tones(&ROWS, 1, 0, [255, 0, 0]);
    let each = |pixel: fn(u8) -> Vec<u8>| grey.iter().flat_map(|&tone| pixel(tone)).collect::<Vec<_>>();
    for image in [
        b"P1 3 3 010001111".to_vec(),
        b"\xef\xbb\xbfP1\r\n# a comment\r\n3 3\r\n0 1 0\r\n0 0 1\r\n1 1 1\r\n".to_vec(),
        b"P2\n3 3 15\n15 0 15\n14 15 1\n0 0 0".to_vec(),
        b"P4 3 3\n\x40\x20\xe0".to_vec(),
        [b"P5 4 3 65535\n".to_vec(), each(|tone| vec![tone; 2])].concat(),
        [b"P6 4 3 255\n".to_vec(), each(|tone| vec![200, tone, tone])].concat(),
        png(width, height, ColorType::Grayscale, BitDepth::One, &[0xb0, 0xd0, 0x10]),
        png(width, height, ColorType::Rgb, BitDepth::Sixteen, &each(|tone| vec![tone; 6])),
        png(width, height, ColorType::Rgba, BitDepth::Eight, &each(|tone| vec![0, 0, 0, !tone])),
    ] {
        assert!(holds(&load(&image), GLIDER), "{}", image.escape_ascii());
    }
    assert_eq!(load("P1\n# Rule: B36/S23\n1 1 1").document.moment.rule.to_string(), "B36/S23");
    assert!(load("P1 1 1 1\nP1 1 1 0").warnings[0].contains("only the first image"));
}

#[test]
fn the_size_of_a_cell_is_found_with_or_without_grid_lines() {
    for (cell, line) in [(2, 0), (3, 0), (16, 0), (300, 0), (4, 1), (10, 1), (20, 2)] {
        for grid in [0, 128, 230, 255] {
            let loaded = load(pgm(tones(&ROWS, cell, line, [255, 0, grid])));
            assert!(holds(&loaded, GLIDER), "{cell} {line} {grid}");
            assert_eq!(
                loaded.notes,
                [format!("each dark square of {cell}x{cell} pixels is read as a live cell")]
            );
        }
    }
    let block = [(2, 2), (3, 2), (2, 3), (3, 3)];
    assert!(holds(&load(pgm(tones(&["...", ".O.", "..."], 2, 0, [255, 0, 0]))), block));
    let coarse = pgm(tones(&ROWS, 2, 0, [255, 0, 0]));
    let by_pixel =
        read_as(&coarse, ReadOptions { from: Some(InputFormat::Pixels), ..ReadOptions::default() }).unwrap();
    assert_eq!(by_pixel.document.moment.cells.population(), 20u8.into());
}

#[test]
fn light_is_live_on_a_dark_ground_or_when_asked() {
    let framed = load(pgm(tones(&[".....", "..O..", "...O.", ".OOO.", "....."], 1, 0, [0, 255, 0])));
    assert!(
        holds(&framed, GLIDER.map(|(x, y)| (x + 1, y + 1))) && framed.notes[0].contains("each light pixel")
    );
    let asked = read_as(
        &pgm(tones(&ROWS, 1, 0, [0, 255, 0])),
        ReadOptions { live: Some("light"), ..ReadOptions::default() },
    );
    assert!(holds(&asked.unwrap(), GLIDER));
}

#[test]
fn photographs_and_damage_are_refused() {
    let whole = png(3, 1, png::ColorType::Grayscale, png::BitDepth::Eight, &[0, 255, 0]);
    for (image, message) in [
        (pgm((16, 16, (0..=255).collect())), "as a photograph does"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF".to_vec(), "JPEG photograph"),
        (whole[..whole.len() - 20].to_vec(), "the PNG data ends early"),
        ([&whole[..20], b"x", &whole[21..]].concat(), "the PNG data is damaged"),
        (b"P1 2 2 1 0 1".to_vec(), "fewer pixels"),
        (b"P1 1 1 1 0".to_vec(), "more pixels"),
        (b"P1\n2 1\n1 2".to_vec(), "line 3: expected a pixel"),
        (b"P4 0 9 ".to_vec(), "no pixels"),
        (b"P4 99999 99999 ".to_vec(), "the most is 67,108,864"),
    ] {
        assert!(refusal(&image).contains(message), "{}", refusal(&image));
    }
}
