//! `--only` and `--absent-from`: which finds of a search to show.

use std::path::PathBuf;
use std::str::FromStr;

use anyhow::Result;
use hashbrown::HashSet;

use crate::analysis::identify::label_of;
use crate::analysis::search::{ObjectEntry, SoupSearch};
use crate::analysis::soup::GrowthKind;

/// The options that pick objects and kinds of growth.
#[derive(Clone, Default, clap::Args)]
pub struct FilterOptions {
    /// Show only the apgcodes or names that match, such as 'xq*,xp*' or '*puffer'
    #[arg(long, value_name = "WILDCARDS", value_delimiter = ',')]
    only: Vec<Wildcard>,

    /// Show only what the search saved in this file has not found
    #[arg(long, value_name = "FILE")]
    absent_from: Option<PathBuf>,
}

/// The [`FilterOptions`], with what the other search has found.
pub struct FindFilter {
    options: FilterOptions,
    known_objects: HashSet<String>,
    known_growths: Vec<GrowthKind>,
}

/// One wildcard of `--only`, in which `*` stands for any text and `?` for one symbol. Case is ignored.
#[derive(Clone)]
struct Wildcard(wildmatch::WildMatch);

impl FromStr for Wildcard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        // Windows hands a program the single quotes too.
        let text = Some(text.trim().trim_matches('\'')).filter(|text| !text.is_empty());
        text.map(wildmatch::WildMatch::new_case_insensitive)
            .map(Self)
            .ok_or("expected a list such as 'xq*,xp*'")
    }
}

impl FilterOptions {
    pub fn is_given(&self) -> bool {
        !self.only.is_empty() || self.absent_from.is_some()
    }

    pub fn load(self) -> Result<FindFilter> {
        let other = self.absent_from.as_deref().map(super::saved::load).transpose()?;
        let (objects, growths) = other
            .as_ref()
            .map(SoupSearch::record)
            .map(|other| (other.objects, other.growth))
            .unwrap_or_default();
        Ok(FindFilter {
            options: self,
            known_objects: objects.into_iter().map(|object| object.apgcode).collect(),
            known_growths: growths.into_iter().map(|it| it.growth).collect(),
        })
    }
}

impl FindFilter {
    pub fn is_given(&self) -> bool {
        self.options.is_given()
    }

    /// Says what a find does that is shown, such as "matches --only".
    pub fn in_words(&self) -> String {
        let FilterOptions { only, absent_from } = &self.options;
        let absent = absent_from.iter().map(|file| format!("is absent from {}", file.display()));
        Vec::from_iter((!only.is_empty()).then(|| "matches --only".into()).into_iter().chain(absent))
            .join(" and ")
    }

    fn matches(&self, names: &[&str]) -> bool {
        let only = &self.options.only;
        let matches = |name: &&str| !name.is_empty() && only.iter().any(|wildcard| wildcard.0.matches(name));
        only.is_empty() || names.iter().any(matches)
    }

    pub fn has_object(&self, object: &ObjectEntry) -> bool {
        self.matches(&[&object.apgcode, &label_of(&object.apgcode, object.name.as_deref())])
            && !self.known_objects.contains(&object.apgcode)
    }

    /// Returns whether a kind of growth is shown. As in Catagolue, it is of the class `yl` if it has a period, and
    /// otherwise of `zz`.
    pub fn has_growth(&self, growth: &GrowthKind) -> bool {
        let class = if growth.period.is_some() { "yl" } else { "zz" };
        self.matches(&[&growth.name, class, growth.apgcode.as_deref().unwrap_or_default()])
            && !self.known_growths.iter().any(|known| known.is_like(growth))
    }
}
