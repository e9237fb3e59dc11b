//! What each key does: the player's table of commands, and a few keys that only a terminal needs.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use crate::player::{COMMANDS, Command};

/// What a key does: a command of the player, or something that only a terminal needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Player(Command),
    Open,
    Save,
    PasteBox,
    FullSpeed,
    Compare,
    About,
    Redraw,
    Suspend,
    Quit,
    Interrupt,
}

/// An action, with its label, its group in the help and its keys.
pub struct Binding {
    pub action: Action,
    pub label: &'static str,
    pub group: &'static str,
    pub keys: &'static [&'static str],
}

const fn terminal_key(action: Action, label: &'static str, keys: &'static [&'static str]) -> Binding {
    Binding { action, label, group: "Terminal", keys }
}

const TERMINAL_KEYS: [Binding; 10] = [
    terminal_key(Action::Open, "Open a file", &["o", "Ctrl+o"]),
    terminal_key(Action::Save, "Save", &["w", "Ctrl+s"]),
    terminal_key(Action::PasteBox, "Paste or type a pattern", &["P"]),
    terminal_key(Action::FullSpeed, "Full speed", &["M"]),
    terminal_key(Action::Compare, "Compare engines", &["E"]),
    terminal_key(Action::About, "About the pattern", &["a"]),
    terminal_key(Action::Redraw, "Redraw", &["Ctrl+l"]),
    terminal_key(Action::Suspend, "Suspend", &["Z"]),
    terminal_key(Action::Quit, "Quit", &["q"]),
    terminal_key(Action::Interrupt, "Quit at once", &["Ctrl+c"]),
];

/// Returns everything that has a key, group by group.
pub fn bindings() -> impl Iterator<Item = Binding> {
    let shared = COMMANDS.iter().filter(|info| !info.keys.is_empty()).map(|info| Binding {
        action: Action::Player(info.command),
        label: info.label,
        group: info.group,
        keys: info.keys,
    });
    shared.chain(TERMINAL_KEYS)
}

pub fn action_of(key: &str) -> Option<Action> {
    bindings().find(|binding| binding.keys.contains(&key)).map(|binding| binding.action)
}

/// Returns the first key for `action`, as it is shown.
pub fn key_for(action: Action) -> String {
    let binding = bindings().find(|binding| binding.action == action);
    binding.map(|binding| shown(binding.keys[0])).unwrap_or_default()
}

/// Returns the name of a key as the table of commands spells it.
pub fn name(key: KeyEvent) -> Option<String> {
    let has_control = key.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
    let shift = if key.modifiers.contains(KeyModifiers::SHIFT) { "Shift+" } else { "" };
    Some(match key.code {
        _ if key.is_release() => return None,
        // Some terminals send these control characters for the named keys.
        KeyCode::Char('h') if has_control => "Backspace".into(),
        KeyCode::Char('j') if has_control => "Enter".into(),
        KeyCode::Char(letter)
            if key.modifiers.contains(KeyModifiers::CONTROL) && letter.is_ascii_lowercase() =>
        {
            format!("Ctrl+{letter}")
        }
        KeyCode::Char(' ') => "Space".into(),
        KeyCode::Char(letter) => letter.into(),
        KeyCode::Esc => "Escape".into(),
        KeyCode::Left | KeyCode::Right | KeyCode::Up | KeyCode::Down => format!("{shift}Arrow{:?}", key.code),
        named => format!("{named:?}"),
    })
}

/// Shortens a key's name for the screen.
pub fn shown(key: &str) -> String {
    let short =
        [("ArrowLeft", "←"), ("ArrowRight", "→"), ("ArrowUp", "↑"), ("ArrowDown", "↓"), ("Escape", "Esc")];
    short.iter().fold(key.into(), |key: String, (long, short)| key.replace(long, short))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_meanings() {
        for binding in bindings() {
            binding.keys.iter().for_each(|key| assert_eq!(action_of(key), Some(binding.action), "{key}"));
        }
    }
}
