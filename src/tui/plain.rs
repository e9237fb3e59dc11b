//! Every generation as plain text, for pipes and files.

use std::io::{self, Write};

use anyhow::Result;
use num_bigint::BigUint;

use super::canvas::view_within;
use super::playback::Playback;
use super::{Ending, LONGEST_WAIT};

/// Larger boards are scaled down, to keep a frame under a megabyte or so.
const LARGEST_SIDE: usize = 1024;

pub fn play(playback: &mut Playback, out: &mut impl Write, interrupted: &dyn Fn() -> bool) -> Result<Ending> {
    write_frame(playback, out)?;
    while !playback.is_over() {
        std::thread::sleep(playback.rest(LONGEST_WAIT));
        if interrupted() {
            return Ok(Ending::Interrupted);
        }
        if playback.advance(1)? {
            write_frame(playback, out)?;
        }
    }
    Ok(Ending::Finished)
}

fn write_frame(playback: &mut Playback, out: &mut impl Write) -> io::Result<()> {
    let picture = playback.picture(|area| view_within(area, LARGEST_SIDE, LARGEST_SIDE));
    let population = playback.universe.population();
    let mut frame = format!("Generation {}, population {population}", playback.universe.generation());
    if picture.view.shrink > 0 {
        frame += &format!(", scale 1:{}", BigUint::from(1u8) << picture.view.shrink);
    }
    for row in picture.pixels.chunks(picture.view.width) {
        frame.push('\n');
        frame.extend(row.iter().map(|&pixel| if pixel == 0 { '.' } else { 'O' }));
    }
    writeln!(out, "{frame}\n")?;
    out.flush()
}
