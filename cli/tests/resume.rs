//! Killing a solve, and taking it up again.

mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use common::{Run, Sandbox};

const SOLVE: &str = "solve --rules core --set target=2000 --players 3";
const INTERVAL: &str = "SETASIDE_CHECKPOINT_SECONDS";

fn checkpoint_in(folder: &Path) -> Option<PathBuf> {
    let mut paths = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path());
    paths.find(|path| path.extension().is_some_and(|extension| extension == "setaside-checkpoint"))
}

/// Kills the solve as soon as it has saved a checkpoint in `folder`.
fn interrupt(sandbox: &Sandbox, line: &str, folder: &Path) -> PathBuf {
    let mut command = sandbox.command(line);
    command.env(INTERVAL, "0").stdout(Stdio::null()).stderr(Stdio::null());
    let mut child = command.spawn().unwrap();
    while checkpoint_in(folder).is_none() && child.try_wait().unwrap().is_none() {
        thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    checkpoint_in(folder).expect("the solve was killed midway")
}

#[test]
fn a_killed_solve_resumes_and_gives_the_same_bytes() {
    let sandbox = Sandbox::new();
    sandbox.text(&format!("{SOLVE} --out whole.table"));
    let whole = fs::read(sandbox.path("whole.table")).unwrap();
    let finish = |line: &str, note: &str, checkpoint: PathBuf| {
        let run = sandbox.run(line);
        assert!(run.code == Some(0) && run.stderr.contains(note), "{run:?}");
        assert!(!checkpoint.exists());
        assert!(fs::read(checkpoint.with_extension("")).unwrap() == whole, "after `{note}`");
    };
    finish(SOLVE, "resuming the solve", interrupt(&sandbox, SOLVE, &sandbox.path("cache")));

    let to_file = format!("{SOLVE} --out game.table");
    finish(&to_file, "resuming the solve", interrupt(&sandbox, &to_file, &sandbox.path(".")));

    let checkpoint = interrupt(&sandbox, &to_file, &sandbox.path("."));
    common::flip_a_value(&checkpoint);
    finish(&to_file, "is damaged; solving from the start", checkpoint);
}

#[test]
fn clearing_the_cache_drops_an_unfinished_solve() {
    let sandbox = Sandbox::new();
    let checkpoint = interrupt(&sandbox, SOLVE, &sandbox.path("cache"));
    assert!(sandbox.text("tables remove --all").contains("setaside-checkpoint"));
    assert!(!checkpoint.exists());
}

#[test]
fn a_long_solve_first_says_what_it_will_take() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("odds --rules core --scores 0,0,0 --exact");
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stderr.take().unwrap()).lines().next();
    child.kill().unwrap();
    child.wait().unwrap();
    let first = first.unwrap().unwrap();
    assert!(first.contains("3 players") && first.contains(" MB, in about "), "{first}");
}

#[test]
fn the_interval_must_be_a_time() {
    let run = Run::of(Sandbox::new().command(SOLVE).env(INTERVAL, "-1"));
    assert!(run.code == Some(2) && run.stderr.contains(INTERVAL), "{run:?}");
}
