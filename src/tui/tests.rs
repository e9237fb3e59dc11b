//! The editor over a real player, with no threads and a clock that the test moves.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use insta::assert_snapshot;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect as Area, Size};
use ratatui::style::{Color, Modifier};

use super::app::App;
use super::colours::{ColourRange, TerminalAbilities};
use super::player_thread::PlayerHost;
use super::regions::Regions;
use super::{PlayEnding, PlayPlan, screen};
use crate::cells::Rect;
use crate::engine::EngineKind;
use crate::library;
use crate::player::Launch;
use crate::player::wire::Request;
use crate::topology::Topology;
use crate::universe::Settings;

/// The editor, its player and their clock.
struct Rig {
    app: App,
    host: PlayerHost,
    milliseconds: Arc<AtomicU64>,
}

fn text_of(buffer: &Buffer) -> String {
    let text = |row: Area| row.positions().map(|place| buffer[place].symbol()).collect::<String>();
    buffer.area.rows().map(|row| text(row).trim_end().to_owned() + "\n").collect()
}

impl Rig {
    /// Plays a built-in pattern on a 30x30 torus for 100 generations, on a screen of 80x24.
    fn new(id: &str) -> Self {
        let mut document = library::find(id).unwrap().document();
        document.moment.cells = document.moment.cells.centred();
        document.moment.topology = Topology::torus(30, 30);
        let launch = Launch {
            document,
            window: Some(Rect::centred(30u8, 30u8)),
            settings: Settings { engine: Some(EngineKind::Naive), ..Settings::default() },
            density: 50.0,
            next_seed: Some(1),
            ..Launch::default()
        };
        let plan = PlayPlan { last_generation: Some(100u8.into()), speed: 1.0, file: None, ascii: false };
        let milliseconds = Arc::new(AtomicU64::new(0));
        let time = Arc::clone(&milliseconds);
        let clock = Arc::new(move || Duration::from_millis(time.load(Ordering::Relaxed)));
        let app = App::new(&plan, TerminalAbilities { colours: ColourRange::True, ascii: false });
        let mut rig = Self { app, host: PlayerHost::new(launch, &plan, clock).unwrap(), milliseconds };
        rig.resize(80, 24);
        rig
    }

    fn settle(&mut self) -> &mut Self {
        for _ in 0..2 {
            self.app.state.ask(Request::Frame);
            let reports = self.host.carry_out(std::mem::take(&mut self.app.state.orders));
            reports.into_iter().for_each(|report| self.app.take_report(report));
            while self.host.player.tick() == Some(Duration::ZERO) {}
        }
        self
    }

    fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.app.resize(Size::new(width, height));
        self.settle()
    }

    fn wait(&mut self, seconds: u64) -> &mut Self {
        for _ in 0..seconds {
            self.milliseconds.fetch_add(1000, Ordering::Relaxed);
            self.settle();
        }
        self
    }

    fn send(&mut self, event: Event) -> &mut Self {
        self.app.handle(event);
        self.settle()
    }

    /// Types the letters, with arrows and control characters for the named keys.
    fn keys(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                '\x08' => KeyCode::Backspace,
                '←' => KeyCode::Left,
                '→' => KeyCode::Right,
                '↓' => KeyCode::Down,
                letter => KeyCode::Char(letter),
            };
            self.send(Event::Key(KeyEvent::from(code)));
        }
        self
    }

    fn click(&mut self, button: MouseButton, column: u16, row: u16) {
        for kind in [MouseEventKind::Down(button), MouseEventKind::Up(button)] {
            self.send(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
        }
    }

    fn screen(&self) -> String {
        text_of(&screen::draw(&self.app))
    }

    fn counts(&self) -> (&str, &str) {
        self.app
            .state
            .status()
            .map(|status| (status.generation.as_str(), status.population.as_str()))
            .unwrap()
    }
}

#[test]
fn the_board_at_each_zoom() {
    let mut rig = Rig::new("glider");
    assert_snapshot!("first_screen", rig.screen());
    assert_snapshot!("wide_blocks", rig.resize(60, 14).keys("f]]").screen());
    assert_snapshot!("braille", rig.keys("\n[[n").screen());
    assert_snapshot!("many_cells_to_a_dot", rig.keys("[").screen());
}

#[test]
fn the_panels() {
    let mut rig = Rig::new("glider");
    assert_snapshot!("picker", rig.keys("pgosper-gun").screen());
    assert_snapshot!("settings", rig.keys("\x1b,→").screen());
    assert_snapshot!("go_to", rig.keys("\x1bg2^10").screen());
    assert_snapshot!("help", rig.keys("\x1b?").screen());
    assert_snapshot!("unsaved_edits", rig.keys("\x1btq").screen());
}

#[test]
fn a_replaced_drawing_is_still_unsaved_and_an_undone_one_is_not() {
    let mut rig = Rig::new("glider");
    assert!(rig.keys("tpblinker\nq").screen().contains("replaced a drawing"));
    assert_eq!(rig.app.state.unsaved.as_ref().unwrap().document.name.as_deref(), Some("Glider"));
    assert!(rig.keys("nuq").screen().contains("Quit without saving?"));
    assert_eq!(rig.keys("nuq").app.state.ending, Some(PlayEnding::Finished));
}

#[test]
fn the_teaching_view_in_ascii_with_no_colour() {
    let mut rig = Rig::new("glider");
    rig.app.state.abilities = TerminalAbilities { colours: ColourRange::None, ascii: true };
    assert_snapshot!("ascii", rig.screen());
    assert_snapshot!("teaching", rig.keys("]l").screen());
    let picture = screen::draw(&rig.keys("c").app);
    assert!(picture.content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    let board = Regions::of(rig.app.state.size).board;
    assert_eq!(board.positions().filter(|&place| picture[place].modifier == Modifier::REVERSED).count(), 2);
    for keys in ["?", "\x1bp", "\x1b,", "\x1b[[[n"] {
        assert!(rig.keys(keys).screen().is_ascii());
    }
}

#[test]
fn discover_hides_a_message_and_finds_a_parent() {
    let mut rig = Rig::new("glider");
    assert_snapshot!("discover", rig.keys("\nD").screen());
    assert!(rig.keys("\nhi\n").screen().contains("become your message in generation 3"));
    assert_eq!(rig.keys("   ").counts(), ("3", "21"));
    assert!(rig.keys("bbbb").screen().contains("B finds a parent"));
    assert!(rig.keys("B").screen().contains("Here is a parent"));
    assert_eq!(rig.keys("    ").counts(), ("4", "21"));
}

#[test]
fn identify_offers_how_to_make_it() {
    let mut rig = Rig::new("pulsar");
    assert!(rig.keys("\ni").screen().contains("how to make it"));
    assert!(rig.keys("m").screen().contains("3 gliders make a pulsar"));
}

#[test]
fn the_help_has_every_key() {
    let help = Rig::new("glider").resize(80, 100).keys("?").screen();
    super::keys::bindings().for_each(|binding| assert!(help.contains(binding.label), "{}", binding.label));
}

#[test]
fn the_default_shows_every_generation_and_ends_on_the_last() {
    let mut rig = Rig::new("glider");
    for generation in 0..100 {
        assert_eq!((rig.counts().0, rig.app.state.ending), (generation.to_string().as_str(), None));
        rig.wait(1);
    }
    assert_eq!(rig.app.state.ending, Some(PlayEnding::Finished));
    assert_snapshot!("last_board", text_of(&screen::last_board(&rig.app)));
}

#[test]
fn neither_a_frozen_board_nor_a_high_speed_moves_the_end() {
    let mut rig = Rig::new("block");
    assert_snapshot!("frozen", rig.wait(5).screen());
    rig.keys("M]f").wait(1);
    assert_eq!((rig.counts(), rig.app.state.ending), (("100", "4"), Some(PlayEnding::Finished)));
}

#[test]
fn after_a_pause_or_an_edit_it_no_longer_ends_by_itself() {
    for keys in ["\n\n", "t"] {
        let mut rig = Rig::new("glider");
        rig.keys(keys).wait(105);
        assert!(rig.counts().0.parse::<u32>().unwrap() > 100 && rig.app.state.ending.is_none());
    }
}

#[test]
fn the_mouse_reaches_every_cell_in_both_block_modes() {
    for (width, height, step) in [(80, 24, 1), (80, 40, 2)] {
        let mut rig = Rig::new("glider");
        rig.resize(width, height).keys("N");
        let board = rig.app.state.picture.as_ref().unwrap().extent(Regions::of(rig.app.state.size).board);
        for place in board.inner(ratatui::layout::Margin::new(1, 1)).positions().step_by(step) {
            let buttons = [MouseButton::Left, MouseButton::Right];
            buttons.into_iter().step_by(step).for_each(|button| rig.click(button, place.x, place.y));
        }
        assert_eq!(rig.counts().1, "900");
    }
}

#[test]
fn settings_change_a_running_game() {
    let mut rig = Rig::new("glider");
    rig.keys(",B36/S23↓40x20↓→↓←↓→↓60↓\x1b");
    let status = rig.app.state.status().unwrap();
    assert_eq!((status.rule.as_str(), status.width, status.height), ("B36/S23", 40, 20));
    assert_eq!((status.edge.as_str(), status.engine_choice, status.speed), ("dead", "auto", Some(60.0)));
    assert_eq!((status.theme, status.running), (crate::picture::Theme::Age, true));
}

#[test]
fn bad_settings_are_explained_and_change_nothing() {
    let mut rig = Rig::new("glider");
    assert!(rig.keys(",↓big\n").screen().contains("Error: expected a size"));
    assert!(rig.keys("↓↓↓↓↓101\n").screen().contains("Error: "));
    assert_eq!(rig.keys("0\n\nn").counts().1, "0");
}

#[test]
fn what_is_copied_comes_back_as_a_stamp_and_a_pattern_can_be_added() {
    let mut rig = Rig::new("glider");
    let copied = String::from_utf8(rig.keys("\nC").app.state.clipboard.take().unwrap()).unwrap();
    rig.send(Event::Paste(copied.replace('\n', "\r"))).keys("→→→→→\n");
    assert_eq!(rig.counts().1, "10");
    assert_eq!(rig.keys("pblock\t↓↓↓↓↓t").counts().1, "14");
    assert_eq!(rig.keys("uu\x1bq").app.state.ending, Some(PlayEnding::Finished));
}

#[test]
fn a_paste_is_held_with_its_place_and_size_on_show() {
    let mut rig = Rig::new("glider");
    assert_snapshot!("held_piece", rig.keys("\n").send(Event::Paste("7o!".into())).keys("→↓↓↓↓").screen());
    assert_eq!(rig.keys("\n").counts().1, "12");
    assert_eq!(rig.keys("O").counts().1, "7");
}

#[test]
fn a_paste_that_does_not_suit_the_board_is_asked_about() {
    let mut rig = Rig::new("glider");
    assert!(rig.send(Event::Paste("40o!".into())).screen().contains("s make the board infinite"));
    assert_eq!(rig.keys("s↓↓↓\n").counts().1, "45");
}

#[test]
fn the_paste_box_takes_keys_as_text_and_stays_open_on_an_error() {
    let mut rig = Rig::new("glider");
    let done = || Event::Key(KeyEvent::new(KeyCode::Char('d'), KeyModifiers::CONTROL));
    let screen = rig.keys("P#N quit\nx = 2, y = 1\n2o?").send(done()).screen();
    assert!(screen.contains("Error: ") && screen.contains("2o?"), "{screen}");
    assert_eq!(rig.keys("\x08!").send(done()).keys("O").counts().1, "2");
}

#[test]
fn the_search_knows_other_names_and_puts_an_exact_one_first() {
    for (typed, name) in [("fishhook", "Eater"), ("eater 1", "Eater"), ("ship", "Ship"), ("SNARK", "Snark")] {
        let mut rig = Rig::new("glider");
        assert_eq!(rig.keys(&format!("p{typed}\n")).app.state.status().unwrap().name.as_deref(), Some(name));
    }
}

#[test]
fn tab_completes_a_path_and_a_file_with_no_name_takes_its_own() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("guns")).unwrap();
    for name in ["line one.rle", "line two.rle"] {
        std::fs::write(folder.path().join("guns").join(name), "3o!").unwrap();
    }
    let mut rig = Rig::new("glider");
    let screen = rig.keys(&format!("o{}/g\t\t", folder.path().display())).screen();
    assert!(screen.contains("line one.rle  line two.rle"), "{screen}");
    assert!(rig.keys("\n").screen().contains("Error: "));
    assert_eq!(rig.keys("t\t\n").app.state.status().unwrap().name.as_deref(), Some("line two"));
}

#[test]
fn saving_one_drawing_does_not_pass_for_saving_another() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new("glider");
    rig.keys(&format!("\ntNtw{}\nq", folder.path().join("second.rle").display()));
    assert!(rig.screen().contains("replaced a drawing"));
}

#[test]
fn saving_on_the_way_out_keeps_the_last_edit_wherever_the_board_has_gone() {
    let folder = tempfile::tempdir().unwrap();
    for (name, journey) in [("ahead.rle", "g9\n"), ("behind.rle", "r")] {
        let (mut rig, path) = (Rig::new("block"), folder.path().join(name));
        rig.keys(&format!(" g4\nct{journey}qs{}\n", path.display()));
        assert_eq!(rig.app.state.ending, Some(PlayEnding::Finished));
        let saved = crate::storage::load(&path, Default::default()).unwrap().document.moment;
        assert_eq!((saved.generation, saved.cells.population()), (4u8.into(), 5u8.into()));
    }
}

#[test]
fn a_later_generation_replaces_a_saved_one_only_when_asked() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new("glider");
    rig.keys(&format!(" tw{}\n", folder.path().join("design.rle").display()));
    assert!(rig.keys("tw\n").screen().contains("Saved "));
    std::fs::write(folder.path().join("design.rle"), "2o$2o!").unwrap();
    assert!(rig.keys("w\n").screen().contains("exists"), "another program has changed it");
    rig.keys("y");
    assert!(rig.keys("g50\nw\n").screen().contains("50?"));
}

#[test]
fn a_save_that_would_destroy_something_says_what_and_asks_again() {
    let folder = tempfile::tempdir().unwrap();
    let (path, original) = (folder.path().join("post.rle"), "A glider:\nbo$2bo$3o!\n");
    for saving in ["w\ny", "tqs\ny"] {
        std::fs::write(&path, original).unwrap();
        let mut rig = Rig::new("block");
        let screen = rig.keys(&format!(" o{}\n{saving}", path.display())).screen();
        assert!(screen.contains("force it") && screen.contains("lose"), "{screen}");
        assert_eq!(std::fs::read_to_string(&path).unwrap(), original);
        rig.keys("f");
        assert!(std::fs::read_to_string(&path).unwrap().starts_with("#CXRLE"));
        assert_eq!(rig.app.state.ending.is_some(), saving.contains('q'));
    }
}

#[test]
fn engines_are_compared_in_a_panel() {
    let screen = Rig::new("glider").keys("E8\n").screen();
    assert!(screen.contains("Engines compared") && screen.contains("agree, cell for cell"), "{screen}");
}

#[test]
fn a_pattern_is_identified_in_a_panel() {
    let screen = Rig::new("pulsar").keys("i").screen().to_lowercase();
    assert!(screen.contains("what it does") && screen.contains("oscillator"), "{screen}");
    assert!(screen.contains("heat         42.67"), "{screen}");
}

#[test]
fn the_objects_that_it_settles_into_are_outlined_and_named() {
    let mut rig = Rig::new("diehard");
    assert!(rig.keys("ig").screen().contains("Generation 130"));
    let mut rig = Rig::new("beehive");
    assert!(rig.keys("iI").screen().contains("beehive"));
    assert!(!rig.keys("I").screen().contains("beehive"));
}

#[test]
fn control_characters_never_reach_the_screen() {
    let mut rig = Rig::new("glider");
    rig.keys("N").send(Event::Paste("#N a\x1b[2Jb\r#C c\x1b]0;d\x07\u{9b}e\rx = 1, y = 1\ro!".into()));
    let screen = rig.keys("a").screen();
    assert!(screen.contains("a[2Jb") && screen.contains("c]0;de"), "{screen}");
    assert!(!screen.replace('\n', "").contains(char::is_control));
}

#[test]
fn every_panel_survives_any_size() {
    for keys in ["", "?", "p", ",", "g", "a", "tq", "gx\n", "P3o\n", "o\t"] {
        let mut rig = Rig::new("glider");
        rig.keys(keys);
        for (width, height) in
            [0, 1, 2, 3, 5, 9, 31].into_iter().flat_map(|w| [0, 1, 2, 3, 4, 8, 15].map(|h| (w, h)))
        {
            assert_eq!(screen::draw(&rig.resize(width, height).app).area.as_size(), Size::new(width, height));
            assert!(screen::last_board(&rig.app).area.height <= height + 1);
        }
    }
}

#[test]
fn the_state_to_draw_in_is_shown_only_if_there_is_a_choice() {
    assert!(!Rig::new("glider").screen().contains("k state"));
    let mut rig = Rig::new("wireworld-clock");
    assert!(["1 Electron head", "k state"].iter().all(|text| rig.screen().contains(text)));
    assert!(rig.keys("kk").screen().contains("3 Wire"));
    rig.app.state.abilities.colours = ColourRange::None;
    assert!(rig.resize(160, 50).keys("f").screen().contains("BBAACC"));
}

#[test]
fn a_paste_of_several_patterns_offers_a_choice() {
    let mut rig = Rig::new("glider");
    let screen =
        rig.send(Event::Paste("#N Row\nx = 3, y = 1\n3o!\n#N Square\nx = 2, y = 2\n2o$2o!".into())).screen();
    assert!(screen.contains("Which of these 2 patterns?") && screen.contains("2  Square"), "{screen}");
    assert_eq!(rig.keys("squ\nO").counts().1, "4");
}
