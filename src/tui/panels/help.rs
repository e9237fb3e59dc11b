//! The rules of the game, and every key.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::layout::paragraph;
use crate::player::wire::Lesson;
use crate::tui::{colours, keys};

const KEY_WIDTH: usize = 13;
const LABEL_WIDTH: usize = 24;
const MOUSE: [(&str, &str); 4] = [
    ("Click, drag", "Use the tool"),
    ("Right button", "Same, half a row down"),
    ("Middle drag", "Pan"),
    ("Wheel", "Zoom"),
];

fn entry(keys: &str, label: &str) -> Vec<Span<'static>> {
    vec![format!("{keys:KEY_WIDTH$}").fg(colours::KEY), format!("{label:LABEL_WIDTH$}").into()]
}

pub fn lines(lessons: &[Lesson], width: u16) -> Vec<Line<'static>> {
    let heading = |text: &'static str| Line::from(text.fg(colours::ACCENT).bold());
    let mut lines = vec![heading("The rules of Life")];
    lines.extend(lessons.iter().flat_map(|lesson| paragraph(lesson.text, width, colours::TEXT)));

    let bindings: Vec<_> = keys::bindings().collect();
    let groups = bindings.chunk_by(|a, b| a.group == b.group).map(|group| {
        let entries = group.iter().map(|binding| {
            let keys: Vec<_> = binding.keys.iter().map(|key| keys::shown(key)).collect();
            entry(&keys.join(" "), binding.label)
        });
        (group[0].group, entries.collect::<Vec<_>>())
    });
    let columns = (usize::from(width) / (KEY_WIDTH + LABEL_WIDTH)).max(1);
    for (title, entries) in
        groups.chain([("Mouse", MOUSE.map(|(action, label)| entry(action, label)).into())])
    {
        lines.extend([Line::default(), heading(title)]);
        let rows = entries.len().div_ceil(columns);
        lines.extend(
            (0..rows).map(|row| entries.iter().skip(row).step_by(rows).flatten().cloned().collect::<Line>()),
        );
    }
    lines
}
