//! `--only`: which rows of a search's result to show.

use std::str::FromStr;

use crate::analysis::search::Object;
use crate::analysis::soup::Growth;

#[derive(Clone, Default, clap::Args)]
pub struct Only {
    /// Show only the apgcodes or names that match, such as 'xq*,xp*' or '*puffer'
    #[arg(long, value_name = "PATTERNS", value_delimiter = ',')]
    only: Vec<Wildcard>,
}

/// `*` stands for any text and `?` for one symbol, in either case.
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

impl Only {
    pub fn is_given(&self) -> bool {
        !self.only.is_empty()
    }

    fn matches(&self, names: [&str; 2]) -> bool {
        let matches =
            |name: &str| !name.is_empty() && self.only.iter().any(|wildcard| wildcard.0.matches(name));
        !self.is_given() || names.into_iter().any(matches)
    }

    pub fn has_object(&self, object: &Object) -> bool {
        self.matches([&object.apgcode, object.name.as_deref().unwrap_or_default()])
    }

    /// Catagolue's codes for steady growth begin with `yl`, and the others with `zz`.
    pub fn has_growth(&self, growth: &Growth) -> bool {
        self.matches([&growth.name, if growth.period.is_some() { "yl" } else { "zz" }])
    }
}
