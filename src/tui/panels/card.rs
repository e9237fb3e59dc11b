//! The answer to Identify: its sentence, its figures, and what can be done with it.

use ratatui::text::{Line, Span};

use super::layout::paragraph;
use crate::analysis::identify::Fact;
use crate::player::Command;
use crate::player::wire::Request;
use crate::tui::{colours, words};

const LABEL_WIDTH: usize = 13;

/// Identify's answer as the terminal shows it.
pub struct IdentifyCard {
    pub text: String,
    pub facts: Vec<Fact>,
    pub can_look_further: bool,
    pub has_recipe: bool,
    pub settles_at: Option<String>,
}

impl IdentifyCard {
    pub fn lines(&self, width: u16) -> Vec<Line<'static>> {
        let mut lines = paragraph(&self.text, width, colours::TEXT);
        lines.extend((!self.facts.is_empty()).then(Line::default));
        for Fact { label, value, .. } in &self.facts {
            let values = words::wrap(value, usize::from(width).saturating_sub(LABEL_WIDTH));
            let labels = [*label].into_iter().chain(std::iter::repeat(""));
            lines.extend(labels.zip(values).map(|(label, value)| {
                Line::from(vec![Span::styled(format!("{label:<LABEL_WIDTH$}"), colours::MUTED), value.into()])
            }));
        }
        lines
    }

    pub fn hints(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let further = self.can_look_further.then_some(("i", "look further"));
        let recipe = self.has_recipe.then_some(("m", "how to make it"));
        [further, recipe, self.settles_at.as_ref().map(|_| ("g", "go there")), Some(("I", "outline"))]
            .into_iter()
            .flatten()
    }

    pub fn request_for(&self, key: &str) -> Option<Request> {
        match key {
            "I" => Some(Request::Command { command: Command::Outline }),
            "m" => self.has_recipe.then_some(Request::Command { command: Command::ShowRecipe }),
            "g" => self.settles_at.clone().map(|generation| Request::GoTo { generation }),
            _ => None,
        }
    }
}
