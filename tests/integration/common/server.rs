//! A running `gol serve`, and a tab connected to it.

use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};
use std::time::Duration;

use serde_json::{Value, json};
use tungstenite::protocol::CloseFrame;
use tungstenite::{Message, WebSocket};

use super::Folder;

/// The longest wait for the server, so that a broken one fails a test instead of hanging it.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// A running `gol serve`, which is killed when this is dropped.
pub struct Server {
    pub process: Child,
    pub port: u16,
}

impl Server {
    pub fn start(arguments: &str) -> Self {
        Self::start_in(&Folder::new(), arguments)
    }

    pub fn start_in(folder: &Folder, arguments: &str) -> Self {
        Self::spawn(&mut folder.command(&format!("serve --port 0 --no-open {arguments}")))
    }

    pub fn spawn(command: &mut Command) -> Self {
        let mut server = Self { process: command.spawn().unwrap(), port: 0 };
        let mut line = String::new();
        BufReader::new(server.process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        let port = line.strip_prefix("Serving at http://127.0.0.1:").expect("the address is printed");
        server.port = port.trim_end_matches("/\n").parse().unwrap();
        server
    }

    pub fn connect(&self) -> TcpStream {
        let stream = TcpStream::connect(("127.0.0.1", self.port)).unwrap();
        stream.set_read_timeout(Some(TIMEOUT)).unwrap();
        stream
    }

    /// Sends a GET request. `PORT` in the headers stands for the server's port.
    pub fn send(&self, path: &str, headers: &str) -> TcpStream {
        let mut stream = self.connect();
        let headers = headers.replace("PORT", &self.port.to_string());
        stream.write_all(format!("GET {path} HTTP/1.1\r\n{headers}\r\n").as_bytes()).unwrap();
        stream
    }

    pub fn status(&self, path: &str, headers: &str) -> u16 {
        let line = BufReader::new(self.send(path, headers)).lines().next().unwrap().unwrap();
        line.split(' ').nth(1).unwrap().parse().unwrap()
    }

    /// Fetches a path, and returns the head and the body of the response.
    pub fn get(&self, path: &str) -> (String, Vec<u8>) {
        let mut bytes = Vec::new();
        self.send(path, "Host: localhost:PORT\r\nConnection: close\r\n").read_to_end(&mut bytes).unwrap();
        let body = bytes.split_off(bytes.windows(4).position(|four| four == b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8(bytes).unwrap(), body)
    }

    pub fn tab(&self) -> Tab {
        Tab(tungstenite::client(format!("ws://127.0.0.1:{}/ws", self.port), self.connect()).unwrap().0)
    }

    pub fn standard_error(mut self) -> String {
        self.process.kill().unwrap();
        std::io::read_to_string(self.process.stderr.take().unwrap()).unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// A WebSocket to the server, as a browser's tab holds one.
pub struct Tab(pub WebSocket<TcpStream>);

impl Tab {
    pub fn send(&mut self, request: Value) {
        self.0.send(Message::text(request.to_string())).unwrap();
    }

    pub fn command(&mut self, command: &str) {
        self.send(json!({"type": "command", "command": command}));
    }

    /// Reads the next message. It tries again after a signal, such as another test's child ending, since any signal
    /// cuts short a read that has a timeout.
    fn read(&mut self) -> Message {
        loop {
            match self.0.read() {
                Err(tungstenite::Error::Io(error)) if error.kind() == ErrorKind::Interrupted => {}
                message => return message.unwrap(),
            }
        }
    }

    /// Skips to the next reply of this type.
    pub fn reply(&mut self, kind: &str) -> Value {
        loop {
            let bytes = self.read().into_data();
            let (length, rest) = bytes.split_first_chunk().unwrap();
            let reply: Value = serde_json::from_slice(&rest[..u32::from_le_bytes(*length) as usize]).unwrap();
            if reply["type"] == kind {
                return reply;
            }
        }
    }

    pub fn status(&mut self) -> Value {
        self.send(json!({"type": "viewport", "width": 1200, "height": 600, "density": 1}));
        self.send(json!({"type": "frame"}));
        self.reply("frame")["status"].take()
    }

    pub fn close_frame(&mut self) -> CloseFrame {
        loop {
            if let Message::Close(frame) = self.read() {
                return frame.unwrap();
            }
        }
    }
}
