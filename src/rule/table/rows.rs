//! The `@TABLE` section of a rule file: settings, variables, and rows of a cell, its neighbours and its next state.

use std::collections::BTreeMap;
use std::rc::Rc;

use hashbrown::HashMap;

use super::lookup::TableLookup;
use super::matcher::RowMatcher;
use super::symmetry::{Neighbourhood, RowSymmetry};
use super::{SectionLine, state_count};
use crate::work::allowance::Allowance;
use crate::{Error, Result};

/// The most states with which a row may be written as bare digits.
const DIGIT_STATES: usize = 10;

/// The states that an item stands for, each once and in the order in which they were declared.
type ItemStates = Rc<[u8]>;

/// What has been read so far of a `@TABLE` section.
#[derive(Default)]
struct TableSectionReader<'a> {
    states: Option<usize>,
    neighbourhood: Option<&'static Neighbourhood>,
    symmetry: Option<RowSymmetry>,
    variables: HashMap<&'a str, ItemStates>,
    matcher: RowMatcher,
}

/// The settings with which a `@TABLE` section begins, once all of them are known.
struct TableSettings {
    states: usize,
    /// The places of a row's neighbours, as in [`Neighbourhood::places`].
    places: &'static [usize],
    symmetry: RowSymmetry,
}

pub fn read(lines: &[SectionLine], memory: Allowance) -> Result<TableLookup> {
    let mut reader = TableSectionReader { matcher: RowMatcher::new(memory), ..TableSectionReader::default() };
    for line in lines {
        reader.add(&line.text).map_err(|error| error.at_line(line.number))?;
    }
    let TableSettings { states, places, .. } = reader.settings()?;
    reader.matcher.finish(states, places)
}

fn missing_settings() -> Error {
    Error::invalid("a table begins with n_states, neighborhood and symmetries")
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split([',', ' ', '\t', '=', '{', '}']).filter(|item| !item.is_empty())
}

impl<'a> TableSectionReader<'a> {
    fn settings(&self) -> Result<TableSettings> {
        let states = self.states.ok_or_else(missing_settings)?;
        let (around, symmetry) =
            self.neighbourhood.zip(self.symmetry.clone()).ok_or_else(missing_settings)?;
        Ok(TableSettings { states, places: around.places, symmetry })
    }

    fn add(&mut self, line: &'a str) -> Result<()> {
        match line.split_once([' ', '\t']) {
            Some((word, rest)) if word.eq_ignore_ascii_case("var") => self.add_variable(rest),
            _ => match line.split_once(':') {
                // A remark after a row may have a colon too.
                Some((key, value))
                    if items(key).count() == 1 && !key.starts_with(|c: char| c.is_ascii_digit()) =>
                {
                    self.set(&key.trim().to_ascii_lowercase(), value.trim())
                }
                _ => self.add_row(line),
            },
        }
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        match key {
            "n_states" if self.states.is_none() => self.states = Some(state_count(value)?),
            "neighborhood" | "neighbourhood" if self.neighbourhood.is_none() => {
                self.neighbourhood = Some(Neighbourhood::named(value)?);
            }
            "n_states" | "neighborhood" | "neighbourhood" => {
                return Err(Error::invalid(format!("{key} is set twice")));
            }
            "symmetries" => {
                let around = self
                    .neighbourhood
                    .ok_or_else(|| Error::invalid("neighborhood comes before symmetries"))?;
                self.symmetry = Some(around.symmetry(value)?);
            }
            _ => return Err(Error::invalid(format!("a table has no setting {}", Error::excerpt(key)))),
        }
        Ok(())
    }

    fn values(&self, item: &str, states: usize) -> Result<ItemStates> {
        // Golly reads a number as far as it goes, and tables with slips such as `{1]` are in use.
        let rest = item.trim_start_matches(|c: char| c.is_ascii_digit());
        match (self.variables.get(item), item[..item.len() - rest.len()].parse::<usize>()) {
            (Some(values), _) => Ok(values.clone()),
            (None, Ok(state)) if state < states => Ok([state as u8].into()),
            (None, Ok(state)) => {
                Err(Error::invalid(format!("there is no state {state}: the rule has {states} states")))
            }
            (None, Err(_)) => Err(Error::invalid(format!(
                "{} is neither a state nor a variable so far",
                Error::excerpt(item)
            ))),
        }
    }

    fn add_variable(&mut self, text: &'a str) -> Result<()> {
        let (states, mut items) = (self.states.ok_or_else(missing_settings)?, items(text));
        let (name, mut values, mut is_listed) = (items.next(), Vec::new(), [false; 256]);
        for item in items {
            let more = self.values(item, states)?;
            values.extend(
                more.iter().filter(|&&state| !std::mem::replace(&mut is_listed[usize::from(state)], true)),
            );
        }
        let name = name
            .filter(|_| !values.is_empty())
            .ok_or_else(|| Error::invalid("a variable reads like var a={1,2}"))?;
        self.variables.insert(name, values.into());
        Ok(())
    }

    fn add_row(&mut self, line: &str) -> Result<()> {
        let TableSettings { states, places, symmetry } = self.settings()?;
        let inputs = places.len() + 1;
        let is_digits =
            |item: &&str| states <= DIGIT_STATES && item.bytes().all(|byte| byte.is_ascii_digit());
        let digits =
            items(line).next().filter(is_digits).filter(|first| first.len() > inputs || *first == line);
        if digits.is_none() && line.split_once('{').is_some_and(|(start, _)| items(start).count() <= inputs) {
            return Err(Error::invalid("a row cannot hold a set in braces; name the set with var first"));
        }
        // Extra items are ignored, as in Golly.
        let has_extra_items = items(line).nth(inputs + 1).is_some();
        let mut items: Vec<&str> = items(line).take(inputs + 1).collect();
        if let Some(digits) = digits {
            items = (0..digits.len().min(inputs + 1)).map(|at| &digits[at..=at]).collect();
        }
        if items.len() <= inputs {
            return Err(Error::invalid(format!(
                "too few items: a row has {}, the cell, its neighbours and its next state, and this has {}",
                inputs + 1,
                items.len()
            )));
        }
        let mut row: Vec<ItemStates> =
            items.iter().map(|item| self.values(item, states)).collect::<Result<_>>()?;
        // A name that is used twice has one value throughout, so the row stands for one row for each value.
        let mut repeated = BTreeMap::<&str, Vec<usize>>::new();
        (0..=inputs)
            .filter(|&at| row[at].len() > 1)
            .for_each(|at| repeated.entry(items[at]).or_default().push(at));
        if repeated.get(items[inputs]).is_some_and(|places| places.len() == 1) {
            let name = Error::excerpt(items[inputs]);
            let hint = if has_extra_items { "; the row has too many items" } else { "" };
            return Err(Error::invalid(format!(
                "the output {name} has several values, and is not among the inputs{hint}"
            )));
        }
        let repeated: Vec<_> = repeated
            .into_values()
            .filter(|places| places.len() > 1)
            .map(|at| (row[at[0]].clone(), at))
            .collect();
        let choices =
            repeated.iter().fold(1usize, |choices, (values, _)| choices.saturating_mul(values.len()));
        self.matcher.check_room_for(choices)?;
        for mut choice in 0..choices {
            for (values, places) in &repeated {
                let value: ItemStates = [values[choice % values.len()]].into();
                places.iter().for_each(|&at| row[at] = value.clone());
                choice /= values.len();
            }
            self.matcher.add(&row[..inputs], row[inputs][0], &symmetry)?;
        }
        Ok(())
    }
}
