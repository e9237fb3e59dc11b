//! Packs and unpacks gzip, which may be wrapped around any format.

use std::io::{self, BufWriter, ErrorKind, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::{SIZE_ADVICE, cannot_write};
use crate::work::allowance::Allowance;
use crate::{Error, Result};

pub fn is_packed(bytes: &[u8]) -> bool {
    bytes.starts_with(&[0x1f, 0x8b])
}

/// Unpacks every member, and gives up as soon as they pass `most` bytes or the memory allowed.
pub fn unpack(mut packed: &[u8], most: u64, memory: Allowance) -> Result<Vec<u8>> {
    let (mut bytes, enough) = (Vec::new(), most.min(memory.left() as u64) + 1);
    let damaged = |cause: io::Error| match cause.kind() {
        ErrorKind::UnexpectedEof => Error::invalid("the gzip data ends early"),
        ErrorKind::OutOfMemory => {
            Error::limit(format!("the gzip data unpacks to more than fits in memory; {SIZE_ADVICE}"))
        }
        _ => Error::invalid(format!("the gzip data is damaged: {cause}")),
    };
    loop {
        let mut member = GzDecoder::new(&mut packed).take(enough - bytes.len() as u64);
        member.read_to_end(&mut bytes).map_err(damaged)?;
        // Zeros may pad the file to the size of a block.
        if bytes.len() as u64 == enough || packed.iter().all(|&byte| byte == 0) {
            break;
        }
    }
    if bytes.len() as u64 > most {
        let mebibytes = most >> 20;
        return Err(Error::limit(format!(
            "the gzip data unpacks to more than {mebibytes} MiB; {SIZE_ADVICE}"
        )));
    }
    memory.less(bytes.len())?;
    bytes.shrink_to_fit();
    Ok(bytes)
}

/// Packs what `write` produces.
pub fn pack<T>(out: impl Write, write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut packer = BufWriter::new(GzEncoder::new(out, Compression::default()));
    let value = write(&mut packer)?;
    let encoder = packer.into_inner().map_err(io::Error::from);
    encoder.and_then(GzEncoder::finish).map_err(cannot_write)?;
    Ok(value)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{put, read};

    fn packed(bytes: &[u8]) -> Vec<u8> {
        let mut out = Vec::new();
        pack(&mut out, |out| put(out, bytes)).unwrap();
        out
    }

    #[test]
    fn every_member_is_read() {
        let members = [packed(b"bo$2b"), packed(b"o$3o!")].concat();
        for file in [members.clone(), [members, vec![0; 500]].concat()] {
            assert_eq!(read(&file).unwrap().document.moment.cells.population(), 5u8.into());
        }
    }

    #[test]
    fn a_cut_anywhere_or_a_bad_checksum_is_refused() {
        let mut whole = packed(b"x = 3, y = 3\nbo$2bo$3o!");
        for length in 2..whole.len() {
            let message = read(&whole[..length]).err().unwrap().to_string();
            assert!(message.contains("gzip data ends early"), "{length}: {message}");
        }
        let checksum = whole.len() - 8;
        whole[checksum] ^= 1;
        assert!(read(&whole).err().unwrap().to_string().contains("checksum"));
    }

    #[test]
    fn unpacking_stops_at_the_limit() {
        let megabyte = packed(&vec![b'.'; 1 << 20]);
        assert_eq!(unpack(&megabyte, 1 << 20, Allowance::default()).unwrap().len(), 1 << 20);
        // The damage at the end is never reached.
        let more = [&megabyte.repeat(3)[..], b"damage"].concat();
        assert!(
            unpack(&more, 2 << 20, Allowance::default()).unwrap_err().to_string().contains("more than 2 MiB")
        );
        assert!(
            unpack(&more, 9 << 20, Allowance::of(1 << 20))
                .unwrap_err()
                .to_string()
                .contains("1 MB of memory")
        );
    }
}
