//! Driving `play` through a pipe.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use super::{Run, Sandbox};

fn start(sandbox: &Sandbox, flags: &str, lines: &str) -> Child {
    let mut command = sandbox.command(&format!("play --game g.game {flags}"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    // A refusal may close the pipe first.
    let _ = child.stdin.as_mut().unwrap().write_all(lines.replace(';', "\n").as_bytes());
    child
}

/// Plays `lines`, each of which ends in a semicolon.
pub fn play(sandbox: &Sandbox, flags: &str, lines: &str) -> Run {
    start(sandbox, flags, lines).wait_with_output().unwrap().into()
}

/// The state at the start and after each line.
pub fn states(sandbox: &Sandbox, flags: &str, lines: &str) -> Vec<Value> {
    let answer = play(sandbox, &format!("{flags} --json"), lines).answer();
    answer.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The scores and the winners after `lines`, all of which must be accepted.
#[track_caller]
pub fn outcome(sandbox: &Sandbox, flags: &str, lines: &str) -> Value {
    let states = states(sandbox, flags, lines);
    assert_eq!(states.iter().find(|state| !state["error"].is_null()), None);
    let last = states.last().unwrap();
    let scores = last["players"].as_array().unwrap().iter().map(|player| player["score"].clone());
    json!([scores.collect::<Value>(), last["winners"]])
}

/// A game that has answered all of `lines` and is waiting for more.
pub fn waiting(sandbox: &Sandbox, flags: &str, lines: &str) -> Child {
    let mut child = start(sandbox, &format!("{flags} --json"), lines);
    let answers = lines.matches(';').count() + 1;
    let output = BufReader::new(child.stdout.as_mut().unwrap());
    assert_eq!(output.lines().take(answers).count(), answers);
    child
}

pub fn kill(mut child: Child) {
    child.kill().unwrap();
    child.wait().unwrap();
}

pub fn record(sandbox: &Sandbox) -> String {
    fs::read_to_string(sandbox.path("g.game")).unwrap()
}
