//! What a search says of its rule: whether it dies, settles, is chaotic or explodes, and which ships are common.

use super::{ObjectEntry, SearchRecord, SoupSearch};
use crate::analysis::identify::{class_of, label_of, velocity};
use crate::analysis::soup::{EXPLOSION, UNEXPLAINED};
use crate::base::sorting;
use crate::base::text::{grouped, joined};
use crate::format::apgcode;

/// A rule is known by its soups that never end, if they are at least this share.
const TELLING_SHARE: f64 = 0.25;
/// A fate is mentioned if at least this share of the soups meets it.
const MENTIONED_SHARE: f64 = 0.001;
/// A ship is common if there is one for so many soups.
const SOUPS_PER_COMMON_SHIP: u64 = 100;
const MOST_NAMED_SHIPS: usize = 3;
/// A ship without a name goes by its code, up to this length, and otherwise by its period.
const LONGEST_CODE: usize = 20;

/// Writes a share in percent. Only all of them make 100%.
fn percent(share: f64) -> String {
    let decimals = usize::from(share < 0.01 || (0.99..1.0).contains(&share));
    let percent = if share < 1.0 { (100.0 * share).min(99.9) } else { 100.0 };
    format!("{percent:.decimals$}%")
}

impl SoupSearch {
    /// Describes the rule in a sentence, from the search's `record`. It must have done a soup.
    pub fn character(&self, record: &SearchRecord) -> String {
        let share = |soups: u64| soups as f64 / self.done as f64;
        let named = |name: &str| -> u64 {
            record.growth.iter().filter(|it| it.growth.name == name).map(|it| it.seen.count).sum()
        };
        let (exploding, unexplained) = (named(EXPLOSION), named(UNEXPLAINED));
        let steady = record.growing.count.saturating_sub(exploding + unexplained);
        let mut fates = vec![
            (exploding, "explodes", "spread without end"),
            (
                unexplained + record.unsettled.count,
                "is chaotic",
                "were still changing when they were given up",
            ),
            (steady, "grows", "leave a gun, a puffer or a replicator"),
        ];
        sorting::sort_by_key(&mut fates, |(soups, ..)| std::cmp::Reverse(*soups));
        let told = fates.iter().filter(|(soups, ..)| share(*soups) >= MENTIONED_SHARE);
        let in_words = |(at, (soups, _, fate)): (usize, &(u64, _, _))| {
            format!("{}{} {fate}", percent(share(*soups)), if at == 0 { " of soups" } else { "" })
        };
        let told = Vec::from_iter(told.enumerate().map(in_words));
        let endless = record.growing.count + record.unsettled.count;
        let objects = record.object_total() as f64 / (self.done - endless).max(1) as f64;
        let though =
            if told.is_empty() { String::new() } else { format!(", though {}", joined(told.clone())) };
        let verdict = if share(endless) >= TELLING_SHARE {
            format!("{}: {}", fates[0].1, joined(told))
        } else if objects < 0.5 {
            let most = if objects == 0.0 && endless == 0 { "every soup leaves" } else { "most soups leave" };
            format!("dies: {most} nothing{though}")
        } else {
            let decimals = usize::from(objects < 10.0);
            format!("settles: a soup leaves {objects:.decimals$} objects on average{though}")
        };
        // Soups that never end leave nothing to count, so they cannot show that there are no ships.
        let none = if share(endless) < TELLING_SHARE { "; no spaceship was seen" } else { "" };
        let ships = self.ships_in_words(record).unwrap_or_else(|| none.into());
        format!("{} {verdict}{ships}.", self.plan.rule)
    }

    fn ships_in_words(&self, record: &SearchRecord) -> Option<String> {
        let ships = record.objects.iter().filter(|object| class_of(&object.apgcode).letter == "q");
        let is_common =
            |ship: &&ObjectEntry| ship.seen.count.saturating_mul(SOUPS_PER_COMMON_SHIP) >= self.done;
        let commonest = ships.clone().next()?;
        let common = ships.filter(is_common).take(MOST_NAMED_SHIPS).map(|ship| self.ship_in_words(ship));
        let common = Vec::from_iter(common);
        Some(match common.len() {
            0 => {
                let soups = grouped(self.done / commonest.seen.count);
                format!("; spaceships are rare, with {} once in {soups} soups", self.ship_in_words(commonest))
            }
            1 => format!("; its common spaceship is {}", common[0]),
            _ => format!("; its common spaceships are {}", joined(common)),
        })
    }

    fn ship_in_words(&self, ObjectEntry { apgcode, name, .. }: &ObjectEntry) -> String {
        let name = match name {
            None if apgcode.len() <= LONGEST_CODE => apgcode.clone(),
            _ => format!("the {}", label_of(apgcode, name.as_deref())),
        };
        let Some(orbit) = apgcode::orbit(apgcode, &self.plan.rule) else { return name };
        format!("{name} ({})", velocity((orbit.shift.x.into(), orbit.shift.y.into()), orbit.period() as u64))
    }
}
