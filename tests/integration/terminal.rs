//! `gol` in a real pseudo-terminal: keys, resizing, and giving the terminal back.

use std::io::{Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::common::Folder;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use rustix::process::{Pid, Signal, kill_process};
use vt100::{MouseProtocolMode, Parser};

/// The longest wait for output, which only a failing test reaches.
const TIMEOUT: Duration = Duration::from_secs(60);

/// A program that runs in a pseudo-terminal, with the screen that its output has drawn.
struct Terminal {
    folder: Folder,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    child: Box<dyn Child + Send + Sync>,
    output: Receiver<Vec<u8>>,
    /// All the output so far.
    written: Vec<u8>,
    parser: Parser,
    /// The terminal's modes before the program started.
    first_modes: String,
}

fn modes(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios().unwrap().local_flags)
}

impl Terminal {
    fn gol(arguments: &str) -> Self {
        let mut terminal = Self::shell(&format!("exec \"$GOL\" {arguments}"));
        terminal.expect("Generation");
        terminal
    }

    fn shell(script: &str) -> Self {
        let folder = Folder::new();
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let first_modes = modes(&*pty.master);
        let mut command = CommandBuilder::new("/bin/sh");
        command.args(["-c", script]);
        command.env_clear();
        command.env("GOL", env!("CARGO_BIN_EXE_gol"));
        command.env("TERM", "xterm-256color");
        command.env("TMPDIR", folder.path(""));
        command.cwd(folder.path(""));
        let child = pty.slave.spawn_command(command).unwrap();
        let (sender, output) = mpsc::channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        std::thread::spawn(move || {
            let mut bytes = [0; 1 << 14];
            while let Ok(length @ 1..) = reader.read(&mut bytes) {
                let _ = sender.send(bytes[..length].to_vec());
            }
        });
        let (keyboard, parser) = (pty.master.take_writer().unwrap(), Parser::new(24, 80, 0));
        Self { folder, master: pty.master, keyboard, child, output, written: Vec::new(), parser, first_modes }
    }

    fn keys(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    fn text(&self) -> String {
        self.parser.screen().contents()
    }

    fn has_written(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.written).contains(text)
    }

    /// Takes in the next output, and says whether there was any within this time.
    fn listen(&mut self, time: Duration) -> bool {
        let Ok(bytes) = self.output.recv_timeout(time) else { return false };
        self.parser.process(&bytes);
        self.written.extend(bytes);
        true
    }

    fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let began = Instant::now();
        while !holds(self) {
            assert!(began.elapsed() < TIMEOUT, "waited in vain for {what}:\n{}", self.text());
            self.listen(Duration::from_millis(10));
        }
        self
    }

    fn expect(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.text().contains(text))
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    fn signal(&mut self, signal: Signal) -> &mut Self {
        kill_process(Pid::from_raw(self.child.process_id().unwrap() as i32).unwrap(), signal).unwrap();
        self
    }

    fn is_restored(&self) -> bool {
        let screen = self.parser.screen();
        !(screen.alternate_screen() || screen.hide_cursor() || screen.bracketed_paste())
            && screen.mouse_protocol_mode() == MouseProtocolMode::None
            && modes(&*self.master) == self.first_modes
    }

    /// Waits for the end, checks that the terminal is as it was, and returns the exit code.
    fn finish(&mut self) -> u32 {
        while self.listen(TIMEOUT) {}
        assert!(self.is_restored(), "{}", self.text());
        self.child.wait().unwrap().exit_code()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
        }
    }
}

#[test]
fn the_default_ends_by_itself_and_leaves_the_last_board() {
    let mut terminal = Terminal::gol("--speed 1000");
    assert_eq!(terminal.finish(), 0);
    let text = terminal.text();
    assert!(text.starts_with('╭') && text.ends_with("╯\nGeneration 100   Population 5"), "{text}");
}

#[test]
fn keys_step_go_back_and_jump() {
    let mut terminal = Terminal::gol("r-pentomino --speed 1e-6");
    terminal.keys("   ").expect("Generation 2 ").keys("b").expect("Generation 1 ");
    terminal.keys("g1103\r").expect("Generation 1,103   Population 116").keys("r").expect("Generation 0 ");
    assert_eq!(terminal.keys("q").finish(), 0);
}

#[test]
fn keys_are_answered_in_the_middle_of_an_endless_jump() {
    // A soup in Life would settle, and the jump would then end at once. In this rule it spreads for ever.
    let mut terminal = Terminal::gol(
        "--random 40 --size 1000 --rule B34/S34 --edge infinite --engine hashlife --memory 256M",
    );
    terminal.keys("g2^90\r").expect("Going to").keys("?").expect("The rules of Life");
    assert_eq!(terminal.keys("\x03").finish(), 130);
}

#[test]
fn nothing_is_written_while_paused() {
    let mut terminal = Terminal::gol("--speed 1e-6");
    terminal.keys("\r").until("a whole pause", |terminal| {
        terminal.text().contains("Paused") && terminal.written.ends_with(b"\x1b[?2026l")
    });
    terminal.keys("\x1b[<35;40;10M").until("the place of the mouse", |terminal| {
        terminal.text().contains(", y ") && terminal.written.ends_with(b"\x1b[?2026l")
    });
    // The mouse stays on its cell, and a key with no meaning is pressed.
    assert!(!terminal.keys("\x1b[<35;40;10M~").listen(Duration::from_millis(300)));
}

#[test]
fn every_way_out_restores_the_terminal() {
    assert_eq!(Terminal::gol("").keys("q").finish(), 0);
    assert_eq!(Terminal::gol("").keys("p\x03").finish(), 130);
    assert_eq!(Terminal::gol("").signal(Signal::TERM).finish(), 143);
}

#[test]
fn suspending_restores_the_terminal_and_resuming_takes_it_again() {
    let mut terminal = Terminal::gol("--speed 1e-6");
    let is_stopped = |terminal: &Terminal| {
        let pid = terminal.child.process_id().unwrap().to_string();
        let state = std::process::Command::new("ps").args(["-o", "stat=", "-p", &pid]).output().unwrap();
        terminal.is_restored() && state.stdout.contains(&b'T')
    };
    terminal.keys("Z").until("the key to suspend", is_stopped).signal(Signal::CONT).expect("Generation 0 ");
    terminal.signal(Signal::TSTP).until("the signal to suspend", is_stopped).signal(Signal::CONT);
    terminal.expect("Generation 0 ").keys("  ").expect("Generation 1 ");
    assert_eq!(terminal.keys("q").finish(), 0);

    let mut terminal = Terminal::gol("--speed 1e-6");
    terminal.keys("Z").until("the key to suspend", is_stopped).written.clear();
    terminal.signal(Signal::TERM).signal(Signal::CONT).finish();
    assert!(!terminal.has_written("\x1b[?1049h"), "it takes the terminal again only to end");
}

#[test]
fn the_board_follows_the_size_down_to_one_character_and_back() {
    let mut terminal = Terminal::gol("--speed 1e-6");
    terminal.expect("zoom 2:1").written.clear();
    terminal.resize(1, 1).until("a new picture", |terminal| terminal.has_written("\x1b[2J"));
    terminal.parser.screen_mut().set_size(40, 100);
    terminal.keys("?").resize(100, 40).expect("zoom 4:1").expect("The rules of Life");
    assert_eq!(terminal.keys("qq").finish(), 0);
}

#[test]
fn a_piped_pattern_leaves_the_keyboard_working() {
    let mut terminal = Terminal::shell("printf 'x = 3, y = 1\\n3o!' | \"$GOL\" - --speed 1e-6");
    terminal.expect("Population 3").keys("  ").expect("Generation 1 ");
    assert_eq!(terminal.keys("q").finish(), 0);
}

#[test]
fn pasted_text_can_be_opened_and_copied_text_goes_to_the_clipboard() {
    let mut terminal = Terminal::gol("");
    terminal.keys("\x1b[200~#N Quad\rx = 4, y = 1\r4o!\r\x1b[201~").expect("open instead");
    terminal.keys("O").expect("Quad").expect("Population 4");
    terminal.keys("C").until("OSC 52", |terminal| terminal.has_written("\x1b]52;c;"));
}

#[test]
fn quitting_over_a_drawing_asks_and_can_save_it() {
    let mut terminal = Terminal::gol("");
    terminal.keys("N\x1b[<0;31;8M\x1b[<32;37;8M\x1b[<0;37;8m").expect("Population 7");
    terminal.keys("q").expect("Quit without saving?").keys("sno/such.rle\r").expect("Error: no/such.rle");
    assert_eq!(terminal.expect("Quit without saving?").keys("sline.rle\r").finish(), 0);
    assert!(terminal.folder.read("line.rle").ends_with("7o!\n"));
    assert!(!terminal.has_written("unsaved edits are in"));
}

#[test]
fn edits_can_be_given_up() {
    let mut terminal = Terminal::gol("");
    assert_eq!(terminal.keys("Ntqy").finish(), 0);
    assert_eq!(std::fs::read_dir(terminal.folder.path("")).unwrap().count(), 0);
}

#[test]
fn a_file_is_opened_and_replaced_only_after_asking() {
    let mut terminal = Terminal::gol("");
    std::fs::write(terminal.folder.path("a.cells"), "OO\n").unwrap();
    terminal.keys("oa.cells\r").expect("Population 2").keys("Nw\r").expect("a.cells exists");
    assert_eq!(terminal.folder.read("a.cells"), "OO\n");
    terminal.keys("y").expect("Saved a.cells");
    assert!(!terminal.folder.read("a.cells").contains("OO"));
}

#[test]
fn ctrl_c_leaves_the_edits_as_drawn_in_a_recovery_file() {
    let mut terminal = Terminal::gol("");
    // The lone cell dies in the step that follows.
    assert_eq!(terminal.keys("Nt \x03").finish(), 130);
    let written = String::from_utf8_lossy(&terminal.written);
    let path = written.split_once("Your unsaved edits are in ").unwrap().1.trim();
    assert_eq!(terminal.folder.run(&format!("{path} -g 0"))["population"], "1");
}

#[test]
fn foresight_alone_puts_an_eater_where_it_stops_the_stream() {
    let mut terminal = Terminal::gol("gosper-gun --speed 20");
    terminal.keys("p").expect("Patterns").keys("fishhook\t").expect("find spot");
    terminal.keys("j").expect("Absorbs the stream").keys("\r").expect("(edited)");
    terminal.keys("i").expect("oscillator of period 30");
}

#[test]
fn a_loop_is_built_without_typing_a_coordinate() {
    let mut terminal = Terminal::gol("--size 100 --speed 1e-6");
    terminal.keys("\rNp").expect("Patterns").keys("snark").expect("Snark").keys("\t").expect("in:NW");
    terminal
        .keys("\r")
        .expect("Population 49")
        .keys("j")
        .expect("Joined: it")
        .keys("\r")
        .expect("Population 98");
    terminal.keys(&format!("D{}\r", "\x1b[B".repeat(8))).expect("Its period, from 43 up.").keys("77\r");
    terminal
        .expect("An oscillator of period 77: a loop of")
        .keys("i")
        .expect("An oscillator of period 77: 6 Snarks");
}
