//! The README's examples, run in a shell as they are written.
//!
//! A `console` block must print what it shows, and every `setaside` line of an `sh` block must
//! succeed. Blocks marked `sh slow` solve large tables, and wait for `--ignored`.
#![cfg(unix)]

mod common;

use std::env;
use std::path::Path;

use common::{Run, Sandbox};

const README: &str = include_str!("../../README.md");

/// The bodies of the fenced blocks that open with this tag.
fn blocks(tag: &str) -> Vec<&'static str> {
    let fenced = README.split("```").skip(1).step_by(2);
    let bodies: Vec<_> =
        fenced.filter_map(|block| block.strip_prefix(tag)?.strip_prefix('\n')).collect();
    assert!(!bodies.is_empty(), "the README has no `{tag}` block");
    bodies
}

fn shell(sandbox: &Sandbox, line: &str) -> String {
    let binaries = Path::new(env!("CARGO_BIN_EXE_setaside")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let run = Run::of(sandbox.program("sh").env("PATH", path).args(["-c", line]));
    // A pipeline hides the exit code of all but its last command.
    assert!(run.code == Some(0) && !run.stderr.contains("error:"), "`{line}` failed: {run:?}");
    run.stdout
}

fn run_commands(tag: &str) {
    let sandbox = Sandbox::new();
    let lines = blocks(tag).into_iter().flat_map(str::lines);
    for line in lines.filter(|line| line.contains("setaside ") && !line.starts_with("cargo ")) {
        shell(&sandbox, line);
    }
}

#[test]
fn transcripts_show_what_is_printed() {
    let sandbox = Sandbox::new();
    for block in blocks("console") {
        for example in block.strip_prefix("$ ").unwrap().split("\n$ ") {
            let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
            assert_eq!(shell(&sandbox, line).trim_end(), shown.trim_end(), "`{line}`");
        }
    }
}

#[test]
fn quick_examples_succeed() {
    run_commands("sh");
}

#[test]
#[ignore = "solves large tables"]
fn slow_examples_succeed() {
    run_commands("sh slow");
}
