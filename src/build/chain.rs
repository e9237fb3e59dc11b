//! Joining parts port to port.
//!
//! A Herschel leaves no choice of where the next part goes, so the parts fall into rigid *groups* with gliders between
//! them. Each group goes to the nearest place on its glider's lane, either way round, where it is clear of the rest.

use super::Construction;
use super::eaters::{JoinFault, SpareGliders, eaters_between_neighbours, joined};
use crate::analysis::parts_seen::parts_in_words;
use crate::base::error::Hindrance;
use crate::base::text::grouped;
use crate::circuit::{Leg, Part, PlacedPart, Pose, Signal, declaration};
use crate::shape;
use crate::{Error, Result};

const MOST_PARTS: usize = 64;
/// The most steps of two generations that a group is moved along its lane.
const MOST_STEPS: i64 = 2000;
const ROOM_TO_TURN: i64 = 200;

/// Builds a chain of parts with a signal at its input.
pub fn chain(parts: &[Part]) -> Result<Construction> {
    let whole = chained(parts, SpareGliders::Harmful)?.unmoved();
    let corner = shape::Extent::of(&[whole.points_at(0), whole.input().points()].concat()).first;
    let whole = whole.then(Pose::moving(corner).inverse());
    let (input, members) = (whole.input(), whole.members());
    let cells = shape::to_cells(&shape::joined(&[whole.points_at(0), input.points()]), &Default::default());
    let outputs = whole.outputs();
    let arrivals = outputs.iter().map(|it| format!("{it} at generation {}", grouped(it.generation)));
    let ending = match Vec::from_iter(arrivals).join(", and ") {
        arrivals if arrivals.is_empty() => "is eaten".into(),
        _ if outputs[0].lead_over(&input).is_some() && !input.is_glider() => {
            format!("is back where it began at generation {}", grouped(outputs[0].due() - input.due()))
        }
        arrivals => format!("comes out as {arrivals}"),
    };
    let names = parts_in_words(members.iter().map(|member| member.part.name()));
    let summary = format!("A chain of {names}. A {} goes in, and {ending}.", input.kind);
    let mut built = Construction::new(None, summary, cells, members);
    built.document.comments.extend(declaration(&whole));
    Ok(Construction {
        arrival: outputs.first().map(|it| it.generation as u64),
        input: Some(input),
        outputs,
        ..built
    })
}

/// Makes one part of a chain of them. Its input is that of the first.
pub fn chained(parts: &[Part], eats: SpareGliders) -> Result<Part> {
    check_ports(parts)?;
    let stretches = Vec::from_iter(parts.chunk_by(|_, next| !next.unmoved().input().is_glider()));
    let groups = stretches.iter().map(|group| rigid_group(group, eats)).collect::<Result<Vec<_>>>()?;
    if let [only] = &groups[..] {
        return Ok(only.clone());
    }
    // What follows a part that sends its glider straight back may have to stand in the lane that leads to the chain.
    let input = groups[0].unmoved().input();
    let way_in = Vec::from_iter(input.is_glider().then(|| Leg::endless_to(input)));
    let placed = laid_out(&groups, way_in).or_else(|_| laid_out(&groups, Vec::new()));
    let placed = placed.map_err(|count| fault_in(&stretches[..count].concat(), JoinFault::Clash))?;
    joined(placed.clone(), input, &free_outputs(&placed), eats).map_err(|fault| fault_in(parts, fault))
}

/// Places each group on the glider of the one before, clear of some legs. If one finds no room, it returns the number
/// of groups up to and including that.
fn laid_out(groups: &[Part], mut legs: Vec<Leg>) -> Result<Vec<PlacedPart>, usize> {
    let mut placed = vec![groups[0].unmoved()];
    for (count, group) in (2..).zip(&groups[1..]) {
        let mut outputs = placed[placed.len() - 1].outputs();
        let glider = outputs.remove(0);
        legs.extend(outputs.into_iter().map(Leg::endless_from));
        let leg_to = |part: &PlacedPart| Leg { glider, until: part.input().generation };
        let is_reached =
            |part: &PlacedPart| !placed.iter().rev().skip(1).any(|other| other.disturbs(&leg_to(part)));
        let places = |first: i64| {
            let places = (first..MOST_STEPS).map(|steps| group.taking(&glider, steps));
            places.take_while(is_reached).filter(|part| is_clear(part, &placed, &legs))
        };
        // A glider that is sent back at an earlier part must be turned before it gets there, which takes room.
        let next = places(0).find(|part| has_clear_exits(part, &placed));
        let next = next.or_else(|| places(ROOM_TO_TURN).find(|_| count < groups.len()));
        let next = next.ok_or(count)?;
        legs.push(leg_to(&next));
        placed.push(next);
    }
    Ok(placed)
}

fn check_ports(parts: &[Part]) -> Result<()> {
    if !(1..=MOST_PARTS).contains(&parts.len()) {
        return Err(Error::limit(format!("a chain has from 1 to {MOST_PARTS} parts")));
    }
    for (part, next) in parts.iter().zip(&parts[1..]) {
        let (name, next_name, input) = (part.name(), next.name(), next.unmoved().input());
        let Some(output) = part.unmoved().first_output() else {
            return Err(Error::invalid(format!(
                "nothing comes out of {name}, so {next_name} cannot follow it"
            )));
        };
        if output.kind != input.kind {
            let (given, taken, converter) =
                (output.kind, input.kind, if input.is_glider() { "nw31" } else { "syringe" });
            return Err(Error::invalid(format!(
                "{name} gives a {given}, but {next_name} takes a {taken}; put `{converter}` between them"
            )));
        }
    }
    Ok(())
}

/// Joins parts of which all but the first take a Herschel.
fn rigid_group(parts: &[Part], eats: SpareGliders) -> Result<Part> {
    let mut placed = vec![parts[0].unmoved()];
    for part in &parts[1..] {
        placed.extend(placed[placed.len() - 1].first_output().map(|herschel| part.taking(&herschel, 0)));
    }
    if placed.len() == 1 && placed[0].spare_gliders().is_empty() {
        return Ok(parts[0].clone());
    }
    let join = |placed: &[PlacedPart]| {
        let members = [placed, &eaters_between_neighbours(placed)].concat();
        joined(members, placed[0].input(), &free_outputs(placed), eats)
    };
    join(&placed).map_err(|fault| {
        // The shortest stretch that fails is the one to name.
        let counts = Vec::from_iter(1..placed.len());
        let count = counts.partition_point(|&count| join(&placed[..count]).is_ok()) + 1;
        fault_in(&parts[..count], fault)
    })
}

/// Lists the outputs that no part of a chain takes, beginning with those of the last.
fn free_outputs(placed: &[PlacedPart]) -> Vec<Signal> {
    let others = placed.iter().rev().skip(1).flat_map(|part| part.outputs().into_iter().skip(1));
    placed.last().into_iter().flat_map(PlacedPart::outputs).chain(others).collect()
}

/// Whether a part is clear of the parts and the legs before it.
fn is_clear(part: &PlacedPart, earlier: &[PlacedPart], legs: &[Leg]) -> bool {
    !earlier.iter().any(|other| part.reaches_part(other)) && !legs.iter().any(|leg| part.disturbs(leg))
}

/// Whether the gliders that come out of a part miss the parts before it.
fn has_clear_exits(part: &PlacedPart, earlier: &[PlacedPart]) -> bool {
    let mut exits = part.outputs().into_iter().filter(Signal::is_glider).map(Leg::endless_from);
    exits.all(|exit| !earlier.iter().any(|other| other.disturbs(&exit)))
}

fn fault_in(parts: &[Part], fault: JoinFault) -> Error {
    let (count, last) = (parts.len(), parts[parts.len() - 1].name());
    let words = match fault {
        JoinFault::Clash => format!(
            "part {count} ({last}) and what comes before it are in each other's way; one more part between them, \
             such as `f117` or `snark`, may make room"
        ),
        JoinFault::NoRoomForEater(owner) => {
            format!("a spare glider of {owner} does harm, and no eater fits in its way")
        }
    };
    Error::hindered(Hindrance::NoRoom, words)
}
