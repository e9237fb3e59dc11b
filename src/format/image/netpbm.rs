//! Decodes PBM, PGM and PPM, in their plain forms (`P1` to `P3`) and their raw ones (`P4` to `P6`).

use super::{Bitmap, luminance};
use crate::format::ReadOptions;
use crate::{Error, Result};

/// Comments above this line are searched for a rule.
const REMARKS: usize = 100;

/// A position in a Netpbm file, with the comments that were passed on the way.
struct NetpbmScanner<'a> {
    rest: &'a [u8],
    line: usize,
    remarks: Vec<String>,
}

impl NetpbmScanner<'_> {
    fn skip_blanks(&mut self) {
        while let [byte @ (b'#' | b' ' | b'\t' | b'\r' | b'\n'), ..] = self.rest {
            let is_end = |byte: &u8| matches!(byte, b'\r' | b'\n');
            let length =
                if *byte == b'#' { self.rest.iter().position(is_end).unwrap_or(self.rest.len()) } else { 1 };
            if *byte == b'#' && self.line < REMARKS {
                self.remarks.resize(self.line, String::new());
                self.remarks[self.line - 1] = String::from_utf8_lossy(&self.rest[..length]).into();
            }
            (self.rest, self.line) = (&self.rest[length..], self.line + usize::from(*byte == b'\n'));
        }
    }

    /// Reads up to this many digits, as a number of at most `most`.
    fn number(&mut self, digits: usize, most: usize, what: &str) -> Result<usize> {
        self.skip_blanks();
        if self.rest.is_empty() {
            return Err(ends_early());
        }
        let length = self.rest.iter().take(digits).take_while(|byte| byte.is_ascii_digit()).count();
        let append =
            |value: usize, digit: &u8| value.saturating_mul(10).saturating_add((digit - b'0').into());
        let value = self.bytes(length)?.iter().fold(0, append);
        let fault =
            || Error::invalid(format!("expected {what}, as a number from 0 to {most}")).at_line(self.line);
        (length > 0 && value <= most).then_some(value).ok_or_else(fault)
    }

    fn bytes(&mut self, count: usize) -> Result<&[u8]> {
        self.rest.split_off(..count).ok_or_else(ends_early)
    }
}

fn ends_early() -> Error {
    Error::invalid("the image has fewer pixels than its header says")
}

pub fn decode(bytes: &[u8], reading: ReadOptions) -> Option<Result<Bitmap>> {
    let [b'P', form @ b'1'..=b'6', rest @ ..] = bytes.trim_ascii_start() else { return None };
    let has_header =
        rest.first()?.is_ascii_whitespace() && matches!(rest.trim_ascii_start().first()?, b'#' | b'0'..=b'9');
    has_header.then(|| parse(*form - b'0', NetpbmScanner { rest, line: 1, remarks: Vec::new() }, reading))
}

fn parse(form: u8, mut scanner: NetpbmScanner, reading: ReadOptions) -> Result<Bitmap> {
    let (is_raw, is_bits, has_colour) = (form > 3, form % 3 == 1, form.is_multiple_of(3));
    let width = scanner.number(usize::MAX, i32::MAX as usize, "the image's width")?;
    let height = scanner.number(usize::MAX, i32::MAX as usize, "the image's height")?;
    let white = if is_bits { 1 } else { scanner.number(usize::MAX, 65_535, "the value of white")?.max(1) };
    let mut bitmap = Bitmap::sized(width, height, reading)?;
    if is_raw {
        scanner.bytes(1)?;
    }
    for _ in 0..height {
        if is_raw && is_bits {
            let row = scanner.bytes(width.div_ceil(8))?;
            bitmap.tones.extend((0..width).map(|x| if row[x / 8] << (x % 8) < 128 { u8::MAX } else { 0 }));
            continue;
        }
        let mut sample = || -> Result<u8> {
            let value = match (is_raw, is_bits) {
                (true, _) => scanner
                    .bytes(1 + usize::from(white > 255))?
                    .iter()
                    .fold(0, |value, &byte| value << 8 | usize::from(byte)),
                (false, true) => 1 - scanner.number(1, 1, "a pixel")?,
                (false, false) => scanner.number(usize::MAX, white, "a pixel")?,
            };
            Ok((value.min(white) * 255).div_ceil(white) as u8)
        };
        for _ in 0..width {
            let tone = if has_colour { luminance(sample()?, sample()?, sample()?) } else { sample()? };
            bitmap.tones.push(tone);
        }
    }
    scanner.skip_blanks();
    bitmap.has_more = scanner.rest.starts_with(b"P");
    if !bitmap.has_more && !matches!(scanner.rest, [] | [0x1a, ..]) {
        return Err(Error::invalid("the image has more pixels than its header says"));
    }
    Ok(Bitmap { remarks: scanner.remarks, ..bitmap })
}
