//! Explaining growth.
//!
//! Seen from a gun, a rake or a puffer, a period changes nothing but the far ends of what it has made ([`ends`]). Those
//! changes tell what it makes ([`output`]), and whether anything can ever disturb it ([`proof`]). Other growth is judged
//! by its populations, and is never proved.

mod ends;
mod output;
mod proof;
mod replicator;
mod source;

use super::inquiry::Inquiry;
use super::populations::{self, Populations};
use super::report::{Form, Identification, Kind};
use crate::Result;
pub use source::{Finding, explain};

/// Steady growth must last this long before it is reported, since a fuse burns steadily too.
const LEAST_GROWTH: usize = 4000;

/// What the populations suggest, when no source has been found.
pub async fn by_populations(inquiry: Inquiry<'_>, populations: &Populations) -> Result<Identification> {
    if populations.first == inquiry.start.generation
        && inquiry.start.topology.is_plane()
        && let Some((period, copies)) = replicator::replication(inquiry, &populations.values).await?
    {
        let (form, source_period) = (Some(Form::Replicator), Some(period));
        return Ok(Identification { form, source_period, copies, ..Identification::of_kind(Kind::Grows) });
    }
    Ok(trend(&populations.values))
}

pub fn trend(populations: &[u64]) -> Identification {
    let grows = Identification::of_kind(Kind::Grows);
    match populations::rhythm(populations).filter(|rhythm| rhythm.gain > 0) {
        Some(rhythm) if populations.len() >= LEAST_GROWTH => {
            Identification { period: Some(rhythm.period), growth: Some(rhythm.gain as u64), ..grows }
        }
        _ if populations::is_quadratic(populations) => {
            Identification { form: Some(Form::Quadratic), ..grows }
        }
        _ if populations::has_kept_growing(populations) => grows,
        _ => Identification::default(),
    }
}
