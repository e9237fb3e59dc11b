//! `--only`: which rows of a search's result to show.

use std::str::FromStr;

use crate::analysis::search::ObjectEntry;
use crate::analysis::soup::GrowthKind;

/// The option `--only`, which picks objects and kinds of growth by their apgcodes or names.
#[derive(Clone, Default, clap::Args)]
pub struct OnlyOption {
    /// Show only the apgcodes or names that match, such as 'xq*,xp*' or '*puffer'
    #[arg(long, value_name = "WILDCARDS", value_delimiter = ',')]
    only: Vec<Wildcard>,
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

impl OnlyOption {
    pub fn is_given(&self) -> bool {
        !self.only.is_empty()
    }

    fn matches(&self, names: [&str; 2]) -> bool {
        let matches =
            |name: &str| !name.is_empty() && self.only.iter().any(|wildcard| wildcard.0.matches(name));
        !self.is_given() || names.into_iter().any(matches)
    }

    pub fn has_object(&self, object: &ObjectEntry) -> bool {
        self.matches([&object.apgcode, object.name.as_deref().unwrap_or_default()])
    }

    /// Returns whether a kind of growth is shown. As in Catagolue, its code is `yl` if it has a period, and otherwise
    /// `zz`.
    pub fn has_growth(&self, growth: &GrowthKind) -> bool {
        self.matches([&growth.name, if growth.period.is_some() { "yl" } else { "zz" }])
    }
}
