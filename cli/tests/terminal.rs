//! `play` on a terminal: lines that come early, bytes that are not text, and a narrow window.
#![cfg(unix)]

mod common;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use common::{SHORT, Sandbox};
use nix::pty::{Winsize, openpty};

const WIDTH: usize = 40;
/// Only so that a lost line fails the test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(120);

struct Terminal {
    child: Child,
    keyboard: File,
    screen: Receiver<u8>,
}

impl Terminal {
    fn run(sandbox: &Sandbox, line: &str, kind: &str) -> Self {
        let size = Winsize { ws_row: 24, ws_col: WIDTH as u16, ws_xpixel: 0, ws_ypixel: 0 };
        let pty = openpty(&size, None).unwrap();
        let end = || Stdio::from(pty.slave.try_clone().unwrap());
        let mut command = sandbox.command(line);
        let child = command.env("TERM", kind).stdin(end()).stdout(end()).stderr(end()).spawn();
        let keyboard = File::from(pty.master);
        let shown = std::io::BufReader::new(keyboard.try_clone().unwrap());
        let (sender, screen) = mpsc::channel();
        thread::spawn(move || shown.bytes().map_while(Result::ok).try_for_each(|b| sender.send(b)));
        Self { child: child.unwrap(), keyboard, screen }
    }

    fn press(&mut self, keys: &[u8]) {
        self.keyboard.write_all(keys).unwrap();
    }

    /// What is shown from now until `text`.
    #[track_caller]
    fn until(&self, text: &str) -> String {
        let mut shown = Vec::new();
        while !shown.ends_with(text.as_bytes()) {
            match self.screen.recv_timeout(PATIENCE) {
                Ok(byte) => shown.push(byte),
                Err(_) => panic!("no {text:?} in {:?}", String::from_utf8_lossy(&shown)),
            }
        }
        String::from_utf8_lossy(&shown).into_owned()
    }

    /// Waits for the end, and gives the results in the record.
    fn results(mut self, sandbox: &Sandbox) -> Vec<String> {
        assert!(self.child.wait().unwrap().success());
        let record = fs::read_to_string(sandbox.path("g.game")).unwrap();
        record.lines().filter_map(|line| line.strip_prefix("  +")).map(String::from).collect()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.child.kill();
    }
}

fn play(sandbox: &Sandbox, kind: &str) -> Terminal {
    Terminal::run(sandbox, &format!("play {SHORT} --names Ann,Bob --game g.game"), kind)
}

#[test]
fn pasted_lines_are_all_recorded() {
    for kind in ["xterm", "dumb"] {
        let sandbox = Sandbox::new();
        let mut terminal = play(&sandbox, kind);
        terminal.until("Ann> ");
        terminal.press(b"+450\r+300\r+200\r+100\rquit\r");
        terminal.until("650");
        assert_eq!(terminal.results(&sandbox), ["450", "300", "200", "100"]);
    }
}

#[test]
fn a_game_outlives_its_window_and_is_offered_again() {
    let sandbox = Sandbox::new();
    let start = |flags: &str| Terminal::run(&sandbox, &format!("play {SHORT} {flags}"), "dumb");
    let answer = |terminal: &mut Terminal, prompt: &str, keys: &str| {
        let shown = terminal.until(prompt);
        terminal.press(keys.as_bytes());
        shown
    };
    let close = |mut terminal: Terminal, prompt: &str| {
        terminal.until(prompt);
        terminal.child.kill().unwrap();
        terminal.child.wait().unwrap();
    };
    let mut first = start("--names Ann,Bob");
    answer(&mut first, "Ann> ", "+450\r");
    close(first, "Bob> ");
    // Neither a game that is declined nor one for other players is touched.
    let mut declined = start("--names Ann,Bob");
    answer(&mut declined, "[Y/n]> ", "n\r");
    close(declined, "Ann> ");
    close(start("--names Cy,Di"), "Cy> ");
    let mut resumed = start("");
    assert!(answer(&mut resumed, "[Y/n]> ", "+50\r").contains("Ann 450"));
    answer(&mut resumed, "[Y/n]> ", "\r");
    answer(&mut resumed, "Bob> ", "+1000\rquit\r");
    assert!(resumed.child.wait().unwrap().success());
    let record = fs::read_to_string(sandbox.path("games/game1.game")).unwrap();
    assert!(record.contains("+450") && record.contains("+1000"), "{record}");
    close(start(""), "names> ");
}

#[test]
fn a_pipe_is_offered_nothing_and_saves_nothing() {
    let sandbox = Sandbox::new();
    assert!(sandbox.run(&format!("play {SHORT} --names Ann,Bob")).stderr.contains("not saved"));
    assert!(!sandbox.path("games").exists());
}

#[test]
fn lines_typed_during_a_solve_are_all_recorded() {
    let sandbox = Sandbox::new();
    // Holding the table's lock keeps the solve waiting for as long as the typing takes.
    let rules = setaside_solver::Rules::from_toml("extends = 'core'\ntarget = 1000").unwrap();
    let plan = setaside_solver::Plan::new(&rules, 2).unwrap();
    let lock = setaside_tables::Cache::new(sandbox.path("cache")).lock(&plan, || ());
    let mut terminal = play(&sandbox, "xterm");
    terminal.until("waiting");
    terminal.press(b"+450\r+300\r+2");
    terminal.until("+2");
    drop(lock);
    terminal.until("Bob> ");
    terminal.until("Ann> ");
    terminal.press(b"00\rquit\r");
    terminal.until("650");
    assert_eq!(terminal.results(&sandbox), ["450", "300", "200"]);
}

#[test]
fn a_long_solve_goes_on_behind_advice_from_the_quick_table() {
    let sandbox = Sandbox::new();
    let rules = setaside_solver::Rules::from_toml("extends = 'standard'\ntarget = 7000").unwrap();
    let plan = setaside_solver::Plan::new(&rules, 2).unwrap();
    let cache = setaside_tables::Cache::new(sandbox.path("cache"));
    let lock = cache.lock(&plan, || ());
    let mut terminal = Terminal::run(&sandbox, "play --set target=7000 --names Ann,Bob", "dumb");
    assert!(terminal.until("Ann> ").contains("est. "));
    drop(lock);
    let start = std::time::Instant::now();
    while cache.open(&plan).is_err() && start.elapsed() < PATIENCE {
        thread::sleep(Duration::from_millis(50));
    }
    terminal.press(b"+500\r");
    let shown = terminal.until("Bob> ");
    assert!(shown.contains('%') && !shown.contains("est. "), "{shown}");
}

#[test]
fn a_latin_1_byte_is_refused_and_the_game_goes_on() {
    for kind in ["xterm", "dumb"] {
        let sandbox = Sandbox::new();
        let mut terminal = play(&sandbox, kind);
        terminal.until("Ann> ");
        terminal.press(b"+450\rcaf\xe9\r+50\r");
        terminal.until("dropped");
        terminal.until("go on> ");
        terminal.press(b"500\r");
        terminal.until("Bob> ");
        terminal.press(b"+300\rquit\r");
        terminal.until("Ann> ");
        assert_eq!(terminal.results(&sandbox), ["450", "300"]);
    }
}

#[test]
fn prose_wraps_between_words_on_a_terminal_alone_and_tables_never() {
    let sandbox = Sandbox::new();
    sandbox.write("g.game", "setaside game 1\nrule target = 1000\nside A\nside B\n+500");
    sandbox.text("review g.game");
    let piped = sandbox.run("review g.game");
    let piped = piped.stderr + &piped.stdout;
    let shown = Terminal::run(&sandbox, "review g.game", "xterm").until("alone.");
    let (rows, prose): (Vec<_>, Vec<_>) = shown.lines().partition(|line| line.contains("  "));
    assert!(prose.iter().all(|line| line.len() <= WIDTH), "{shown}");
    assert!(rows[0].len() > WIDTH && piped.lines().any(|line| line == rows[0]), "{shown}");
    assert!(piped.lines().any(|line| line.starts_with("note:") && line.len() > WIDTH));
    let words = |text: &str| text.split_whitespace().map(String::from).collect::<Vec<_>>();
    assert_eq!(words(&shown), words(&piped));
}
