//! The cache saves solving, and nothing that happens to it changes an answer.

mod common;

use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::Stdio;

use common::{Run, SHORT, Sandbox};
use setaside_solver::{Plan, RuleDraft};
use setaside_tables::Cache;

const KEEP: &str = "keep 125 --turn 200 --scores 100,300 --rules core --set target=1000 --json";

fn assert_solved_again(harm: impl FnOnce(&Sandbox, &Path), note: &str) {
    let sandbox = Sandbox::new();
    let expected = sandbox.text(KEEP);
    let table = sandbox.cached_tables().remove(0);
    let sound = fs::read(&table).unwrap();
    harm(&sandbox, &table);

    let run = sandbox.run(KEEP);
    assert_eq!(run.answer(), expected);
    assert!(run.stderr.contains(note) && run.stderr.contains("solving it again"), "{run:?}");
    assert_eq!(fs::read(&table).unwrap(), sound);
    assert_eq!(sandbox.run(KEEP).stderr, "");
}

#[test]
fn a_truncated_table_is_solved_again() {
    assert_solved_again(
        |_, table| fs::write(table, &fs::read(table).unwrap()[..3000]).unwrap(),
        "cut short",
    );
}

#[test]
fn damage_that_only_a_query_finds_is_solved_again() {
    assert_solved_again(|_, table| common::flip_a_value(table), "block 0 is corrupt");
}

#[test]
fn a_table_of_other_rules_is_solved_again() {
    let plant = |sandbox: &Sandbox, table: &Path| {
        sandbox.text(&format!("solve {SHORT} --set straight=1500 --out other.table"));
        fs::rename(sandbox.path("other.table"), table).unwrap();
    };
    assert_solved_again(plant, "other rules");
}

#[test]
fn a_file_that_is_no_table_is_solved_again() {
    assert_solved_again(|_, table| fs::write(table, "").unwrap(), "not a Setaside table");
}

#[test]
fn rules_that_mean_the_same_share_a_table() {
    let sandbox = Sandbox::new();
    assert!(sandbox.json(&format!("solve {SHORT}"))["seconds"].is_number());
    sandbox.write(
        "mine.toml",
        "# Ours\ntarget = 1_000\nextends = 'core'\nfour_of_a_kind = [0,0,0,0,0,0]",
    );
    sandbox.write("shown.toml", sandbox.text(&format!("rules show {SHORT}")));
    for file in ["mine.toml", "shown.toml"] {
        assert!(sandbox.json(&format!("solve --rules {file}"))["seconds"].is_null(), "{file}");
    }
    assert!(sandbox.json(&format!("solve {SHORT} --set min_bank=300"))["seconds"].is_number());
    assert_eq!(sandbox.cached_tables().len(), 2);
}

#[test]
fn points_and_the_last_round_need_no_table() {
    let sandbox = Sandbox::new();
    sandbox.text("keep 115234");
    sandbox.text("keep 115234 --scores 9500,10200");
    assert!(!sandbox.path("cache").exists());
}

#[test]
fn a_cache_that_cannot_be_written_still_answers() {
    let sandbox = Sandbox::new();
    // A file in the folder's place stops even a user whom permissions do not.
    sandbox.write("cache", "in the way");
    let run = sandbox.run(KEEP);
    assert_eq!(run.answer(), Sandbox::new().text(KEEP));
    assert!(run.stderr.contains("not cached"), "{run:?}");
}

#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_nothing_and_still_answers() {
    let sandbox = Sandbox::new();
    let limited = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {KEEP}");
    let run = Run::of(sandbox.program("sh").args(["-c", &limited, env!("CARGO_BIN_EXE_setaside")]));
    assert_eq!(run.answer(), Sandbox::new().text(KEEP));
    assert!(run.stderr.contains("not cached"), "{run:?}");
    let left: Vec<_> = fs::read_dir(sandbox.path("cache"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .collect();
    assert_eq!(left, ["locks"]);
}

#[test]
fn of_two_processes_that_want_a_table_only_one_solves_it() {
    let sandbox = Sandbox::new();
    let rules = RuleDraft::preset("core").unwrap().set("target", "1000").unwrap().build().unwrap();
    let lock =
        Cache::new(sandbox.path("cache")).lock(&Plan::new(&rules, 2).unwrap(), || {}).unwrap();
    let waiting = [(); 2].map(|()| {
        let mut command = sandbox.command(&format!("solve {SHORT} --json"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut note = String::new();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut note).unwrap();
        assert!(note.contains("waiting for another process"), "{note}");
        child
    });
    drop(lock);

    let reports = waiting.map(|child| Run::from(child.wait_with_output().unwrap()).answer());
    assert_eq!(reports.iter().filter(|report| report.contains("\"seconds\":null")).count(), 1);
}
