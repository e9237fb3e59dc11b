//! Stopping spare gliders with eaters.

use crate::circuit::{Clearance, Feed, Part, PlacedPart, Signal, built_in};
use crate::shape::REACH;

/// The eaters to try, from the smallest up. The later ones fit where the first does not.
const EATERS: [&str; 4] = ["eater", "eater-5", "7x9-eater", "eater-2"];
/// The steps along a spare glider's lane at which an eater is tried. The first ones bite before the glider is free.
const STEPS: std::ops::Range<i64> = -8..160;
/// The number of conduits in a row that are first tried by themselves.
const NEIGHBOURS: usize = 4;

/// Why some parts do not pass a signal.
pub enum JoinFault {
    /// The parts are in each other's way, whatever is done about their spare gliders.
    Clash,
    /// A spare glider of the part with this name does harm, and there is no room for an eater.
    NoRoomForEater(String),
}

/// Which spare gliders get an eater.
#[derive(Clone, Copy, PartialEq)]
pub enum SpareGliders {
    Harmful,
    All,
}

/// Makes one part of several, with eaters for their spare gliders.
///
/// All spare gliders are first spirited away, which shows whether the parts work together at all. Then they are let
/// fly in order, and bisection finds the first that does harm.
pub fn joined(
    members: Vec<PlacedPart>,
    input: Signal,
    outputs: &[Signal],
    eats: SpareGliders,
) -> Result<Part, JoinFault> {
    let swept = PlacedPart::all_swept(&members);
    joined_clear_of(members, input, outputs, eats, &swept)
}

/// Finds the eaters that the neighbours in a long track of conduits need. A run of a few parts is far quicker than one
/// of them all, and leaves little for [`joined`] to do.
pub fn eaters_between_neighbours(track: &[PlacedPart]) -> Vec<PlacedPart> {
    let (swept, mut eaters) = (PlacedPart::all_swept(track), Vec::new());
    for stretch in track.windows(NEIGHBOURS).filter(|_| track.len() > NEIGHBOURS) {
        let (input, outputs) = (stretch[0].input(), stretch[NEIGHBOURS - 1].outputs());
        let known = &eaters[eaters.len().saturating_sub(2 * NEIGHBOURS)..];
        let members = [stretch, known].concat();
        let count = members.iter().flat_map(PlacedPart::members).count();
        let part = joined_clear_of(members, input, &outputs, SpareGliders::Harmful, &swept);
        eaters.extend(part.iter().flat_map(|part| part.unmoved().members().split_off(count)));
    }
    eaters
}

fn joined_clear_of(
    mut members: Vec<PlacedPart>,
    input: Signal,
    outputs: &[Signal],
    eats: SpareGliders,
    swept: &Clearance,
) -> Result<Part, JoinFault> {
    let of_member = |member: &PlacedPart| {
        Vec::from_iter(
            member.spare_gliders().into_iter().map(|glider| (glider, member.part.name().to_owned())),
        )
    };
    let (spare, owners): (Vec<Signal>, Vec<String>) = members.iter().flat_map(of_member).unzip();
    let join = |members: &[PlacedPart]| Part::joining(members.into(), input, outputs.into());
    let works = |part: &Part, flying: usize| {
        let escaping = Feed { removed: spare[flying..].into(), ..part.feed() }.escaping_count();
        let wanted = outputs.iter().filter(|output| output.is_glider()).count();
        escaping.is_some_and(|escaping| eats == SpareGliders::Harmful || escaping == wanted)
    };
    let mut part = join(&members).ok_or(JoinFault::Clash)?;
    let (mut flying, counts) = (0, Vec::from_iter(0..=spare.len()));
    while !works(&part, spare.len()) {
        let works_with = flying + counts[flying..].partition_point(|&count| works(&part, count));
        let culprit = works_with.checked_sub(1).filter(|&it| it < spare.len()).ok_or(JoinFault::Clash)?;
        let found = places_for_eater(spare[culprit], swept).find_map(|eater| {
            let with_eater = [&members[..], &[eater]].concat();
            join(&with_eater).filter(|part| works(part, culprit + 1)).map(|part| (part, with_eater))
        });
        (part, members) = found.ok_or_else(|| JoinFault::NoRoomForEater(owners[culprit].clone()))?;
        flying = culprit + 1;
    }
    Ok(part)
}

/// Lists the eaters that would take a glider and do not lie on any of the cells that are `taken`, the best first.
pub fn places_for_eater(glider: Signal, taken: &Clearance) -> impl Iterator<Item = PlacedPart> {
    let places =
        EATERS.into_iter().flat_map(move |id| STEPS.map(move |steps| built_in(id).taking(&glider, steps)));
    places.filter(|eater| !taken.is_near_any(&eater.part.body().phases[0], eater.pose, REACH - 1))
}
