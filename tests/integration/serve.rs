//! `gol serve`, as a browser or a script on this machine meets it.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::thread::sleep;
use std::time::Duration;

use crate::common::server::{Server, TIMEOUT};
use crate::common::signals::press_ctrl_c;
use crate::common::{Folder, GLIDER, gol};
use serde_json::{Value, json};
use tungstenite::Message;

const HANDSHAKE: &str = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n\
    Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n";

fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let pause = Duration::from_millis(20);
    for _ in 0..TIMEOUT.as_millis() / pause.as_millis() {
        if holds() {
            return;
        }
        sleep(pause);
    }
    panic!("never happened: {what}");
}

fn first_status(arguments: &str) -> Value {
    Server::start(arguments).tab().status()
}

#[test]
fn the_page_is_served_with_its_media_types_and_a_strict_policy() {
    let server = Server::start("");
    let web = Path::new(env!("CARGO_MANIFEST_DIR")).join("web");
    assert_eq!(server.get("/?query").1, fs::read(web.join("index.html")).unwrap());
    for entry in fs::read_dir(web).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        let media_type = match name.rsplit('.').next().unwrap() {
            "html" => "text/html",
            "css" => "text/css",
            "js" => "text/javascript",
            _ => continue,
        };
        let (head, body) = server.get(&format!("/{name}"));
        assert_eq!(body, fs::read(entry.path()).unwrap());
        for expected in [media_type, "default-src 'none'", "frame-ancestors 'none'", "nosniff", "no-cache"] {
            assert!(head.contains(expected), "{name}: {head}");
        }
    }
}

#[test]
fn nothing_but_the_page_is_served() {
    let server = Server::start("");
    let absolute = concat!("/", env!("CARGO_MANIFEST_DIR"), "/package.json");
    for path in ["/missing.js", "/wire.d.ts", "/../package.json", "/%2e%2e/package.json", absolute] {
        assert_eq!(server.status(path, "Host: localhost:PORT\r\n"), 404, "{path}");
    }
}

#[test]
fn only_local_hosts_and_origins_are_answered() {
    let server = Server::start("");
    let statuses =
        |headers: &str| [server.status("/", headers), server.status("/ws", &format!("{headers}{HANDSHAKE}"))];
    for name in ["127.0.0.1", "localhost", "[::1]"] {
        assert_eq!(statuses(&format!("Host: {name}:PORT\r\nOrigin: http://{name}:PORT\r\n")), [200, 101]);
    }
    assert_eq!(statuses(""), [403, 403]);
    for name in
        ["example.com:PORT", "localhost.example.com:PORT", "localhost", "localhost:1", "localhost:PORT0"]
    {
        assert_eq!(statuses(&format!("Host: {name}\r\n")), [403, 403], "{name}");
        assert_eq!(
            statuses(&format!("Host: localhost:PORT\r\nOrigin: http://{name}\r\n")),
            [403, 403],
            "{name}"
        );
    }
    assert_eq!(statuses("Host: localhost:PORT\r\nOrigin: null\r\n"), [403, 403]);
}

#[test]
fn the_page_opens_paused_on_a_half_full_torus_that_suits_the_window() {
    let status = first_status("");
    assert_eq!((&status["running"], &status["edge"]), (&json!(false), &json!("wrap")));
    assert!((45.0..55.0).contains(&status["percentAlive"].as_f64().unwrap()), "{status}");
    let shape = status["width"].as_f64().unwrap() / status["height"].as_f64().unwrap();
    assert!((1.9..2.1).contains(&shape), "{status}");
}

#[test]
fn options_shape_the_first_board() {
    let cases = [
        ("--size 40x20", json!({"width": 40, "height": 20, "edge": "wrap", "density": 50.0})),
        ("--size 40x20 --random 100 --edge infinite", json!({"population": "800", "edge": "infinite"})),
        (
            "--edge dead --random 0 --rule B36/S23",
            json!({"population": "0", "edge": "dead", "rule": "B36/S23"}),
        ),
        ("--rule B3/S23:T12,10", json!({"width": 12, "height": 10})),
        ("glider", json!({"population": "5", "edge": "infinite"})),
        ("glider --size 9", json!({"population": "5", "edge": "wrap", "width": 9})),
    ];
    for (arguments, expected) in cases {
        let status = first_status(arguments);
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&status[key], value, "{key} of {arguments}");
        }
    }
}

#[test]
fn the_reported_seed_repeats_the_board() {
    let server = Server::start("");
    let first = server.tab().status();
    let report = server.standard_error();
    let seed = report.lines().find_map(|line| line.strip_prefix("Random seed ")).unwrap();
    assert_eq!(first_status(&format!("--random-seed {seed}")), first);
}

#[test]
fn the_label_follows_the_start_and_not_the_path_or_a_fresh_seed() {
    let folder = Folder::with("a.rle", GLIDER);
    fs::write(folder.path("same.rle"), GLIDER).unwrap();
    fs::write(folder.path("other.rle"), "x = 3, y = 3\nbo$o$3o!\n").unwrap();
    let label = |arguments| Server::start_in(&folder, arguments).tab().reply("catalogue")["launch"].take();
    assert_eq!([label(""), label("--threads 1")], [Value::Null, Value::Null]);
    assert_eq!(label("a.rle"), label("same.rle"));
    assert_eq!(label("--size 40"), label("--size 40"));
    let starts = ["", "a.rle", "other.rle", "a.rle --rule B2/S", "--size 40", "--size 41", "--random-seed 1"];
    let labels: std::collections::HashSet<_> = starts.map(label).into();
    assert_eq!(labels.len(), starts.len());
}

#[test]
fn each_tab_has_a_game_of_its_own() {
    let server = Server::start("glider");
    let (mut running, mut resting) = (server.tab(), server.tab());
    running.command("start");
    eventually("the game runs", || running.status()["generation"] != "0");
    running.command("stop");
    assert_eq!(running.status()["running"], false);
    assert_eq!(resting.status()["generation"], "0");
}

#[test]
fn bad_messages_get_a_notice_and_a_file_opens() {
    let server = Server::start("blinker");
    let mut tab = server.tab();
    for message in [Message::text("{"), Message::binary(vec![0xff, 0, 1])] {
        tab.0.send(message).unwrap();
        assert_eq!(tab.reply("notice")["isError"], true);
    }
    assert_eq!(tab.status()["population"], "3");
    tab.0.send(Message::binary(GLIDER)).unwrap();
    assert_eq!(tab.status()["population"], "5");
}

#[test]
fn a_burst_longer_than_the_queue_loses_nothing() {
    let server = Server::start("glider");
    let mut tab = server.tab();
    (0..1001).for_each(|_| tab.command("teach"));
    assert_eq!(tab.status()["teaching"], true);
}

#[test]
fn a_ninth_tab_is_told_why_and_gets_in_once_another_closes() {
    let server = Server::start("glider");
    let mut tabs: Vec<_> = (0..8).map(|_| server.tab()).collect();
    for tab in &mut tabs {
        tab.command("start");
        tab.reply("catalogue");
    }
    let close_frame = server.tab().close_frame();
    assert!(
        u16::from(close_frame.code) == 1013 && close_frame.reason.contains("8 other tabs"),
        "{close_frame}"
    );
    tabs.pop();
    eventually("a place is free", || server.tab().0.read().unwrap().is_binary());
}

#[test]
fn an_oversized_message_is_refused_from_its_header() {
    let server = Server::start("glider");
    let mut tab = server.tab();
    let header = [&[0x82, 0xff][..], &((64u64 << 20) + 1).to_be_bytes(), &[0; 4]].concat();
    tab.0.get_mut().write_all(&header).unwrap();
    let close_frame = tab.close_frame();
    assert!(u16::from(close_frame.code) == 1009 && close_frame.reason.contains("64 MB"), "{close_frame}");
    assert_eq!(server.tab().status()["population"], "5");
}

#[test]
fn a_tab_that_never_reads_is_made_to_wait_and_others_play_on() {
    let server = Server::start("--size 256");
    let export = json!({"type": "export", "format": "rle"}).to_string() + &" ".repeat(10_000);
    for (message, most) in [(Message::text(export), 20_000), (Message::Ping(vec![0; 125].into()), 2_000_000)]
    {
        let mut never_reading = server.tab();
        never_reading.0.get_mut().set_write_timeout(Some(Duration::from_millis(500))).unwrap();
        assert!((0..most).any(|_| never_reading.0.send(message.clone()).is_err()), "the server took it all");
        assert_eq!(server.tab().status()["width"], 256);
    }
}

#[test]
fn a_bad_start_fails_before_anything_is_served() {
    let server = Server::start("");
    gol(&format!("serve --no-open --port {}", server.port)).assert_fails(1, "is in use");
    gol("serve --no-open --port 0 missing.rle").assert_fails(1, "missing.rle");
    gol("serve --no-open --port 0 gosper-gun --size 5").assert_fails(1, "error:");
    gol("serve --no-open --port 65536").assert_fails(2, "--port");
}

#[test]
fn ctrl_c_ends_the_server_in_mid_run() {
    let mut server = Server::start("glider");
    let mut tab = server.tab();
    tab.command("start");
    assert_eq!(tab.status()["running"], true);
    press_ctrl_c(&server.process);
    eventually("the server ends", || server.process.try_wait().unwrap().is_some());
    assert_eq!(server.process.wait().unwrap().code(), Some(130));
}

#[test]
#[cfg(target_os = "linux")]
fn the_browser_is_opened_at_the_address() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::with("xdg-open", "#!/bin/sh\necho \"$1\" > opened\n");
    fs::set_permissions(folder.path("xdg-open"), fs::Permissions::from_mode(0o755)).unwrap();
    let server = Server::spawn(folder.command("serve --port 0").env("PATH", folder.path("")));
    let expected = format!("http://127.0.0.1:{}/\n", server.port);
    eventually("a browser opens", || {
        fs::read_to_string(folder.path("opened")).is_ok_and(|text| text == expected)
    });
}
