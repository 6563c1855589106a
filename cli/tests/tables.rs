//! `solve --out`, `--table` and the `tables` command.

mod common;

use std::fs;

use common::{Run, SHORT, Sandbox};
use setaside_solver::{Store, Table};
use setaside_tables::TableFile;

fn with_short_table() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.text(&format!("solve {SHORT} --out short.table"));
    sandbox
}

#[test]
fn a_named_table_brings_its_own_rules() {
    let sandbox = with_short_table();
    let named = sandbox.json("keep 125 --turn 200 --scores 100,300 --table short.table");
    let for_points = sandbox.json("keep 125 --turn 200 --table short.table");
    assert!(!sandbox.path("cache").exists());
    assert_eq!(
        named["options"],
        sandbox.json(&format!("keep 125 --turn 200 --scores 100,300 {SHORT}"))["options"]
    );
    assert_eq!(for_points["options"], sandbox.json("keep 125 --turn 200 --rules core")["options"]);
}

#[test]
fn rule_flags_must_agree_with_a_named_table() {
    let sandbox = with_short_table();
    let odds = "odds --scores 0,0 --table short.table";
    let expected = sandbox.text(odds);
    assert_eq!(sandbox.text(&format!("{odds} {SHORT}")), expected);
    assert_eq!(Run::of(sandbox.command(odds).env("SETASIDE_RULES", "boxed")).answer(), expected);
    sandbox.assert_refused(&format!("{odds} --rules boxed"), "a table for core with target=1000");
    sandbox
        .assert_refused(&format!("{odds} --set opening=300"), "a table for core with target=1000");
}

#[test]
fn a_bad_named_table_is_an_error_and_is_left_alone() {
    let sandbox = with_short_table();
    common::flip_a_value(&sandbox.path("short.table"));
    let damaged = fs::read(sandbox.path("short.table")).unwrap();
    sandbox.write("notes.txt", "Ann won on Tuesday.");
    for command in ["odds --scores 0,0 --table", "tables info", "tables verify"] {
        sandbox.assert_refused(&format!("{command} short.table"), "short.table is damaged");
        sandbox.assert_refused(&format!("{command} notes.txt"), "not a Setaside table");
        sandbox.assert_refused(&format!("{command} none.table"), "no table at none.table");
    }
    assert_eq!(fs::read(sandbox.path("short.table")).unwrap(), damaged);
}

#[test]
fn a_table_of_format_version_1_still_reads() {
    let sandbox = Sandbox::new();
    sandbox.add_fixture("version-1.table");
    sandbox.add_fixture("short.toml");
    assert_eq!(sandbox.json("tables verify version-1.table")["holds"], true);
    let chance = |source| {
        let odds = sandbox.json(&format!("odds --scores -100,200 --farkles 2,1 {source}"));
        odds["chances"][0].as_f64().unwrap()
    };
    assert!(
        (chance("--table version-1.table --rules short.toml") - chance("--rules short.toml")).abs()
            < 1e-9
    );
}

#[test]
fn a_quick_table_of_format_version_1_still_reads() {
    let sandbox = Sandbox::new();
    sandbox.add_fixture("version-1-quick.table");
    let [stored, exact] = ["--table version-1-quick.table", "--rules boxed --set target=2000"]
        .map(|source| sandbox.json(&format!("odds --scores 350,700 {source}")));
    assert!(stored["exact"] == false && exact["exact"] == true);
    let [stored, exact] = [stored, exact].map(|odds| odds["chances"][0].as_f64().unwrap());
    assert!((stored - exact).abs() < 1e-3, "{stored} against {exact}");
}

/// A table with one value a little off.
struct Nudged(Table);

impl Store for Nudged {
    fn read(
        &self,
        first: u64,
        values: &mut [f64],
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        self.0.read(first, values)?;
        if first == 0 {
            values[0] += 1e-6;
        }
        Ok(())
    }
}

#[test]
fn verify_finds_a_wrong_value_under_right_checksums() {
    let sandbox = with_short_table();
    assert!(sandbox.json("tables verify short.table")["largest_gap"].as_f64().unwrap() < 1e-9);

    let sound = TableFile::open(&sandbox.path("short.table")).unwrap().into_table().unwrap();
    let wrong = Table::from_store(sound.plan().clone(), sound.accuracy(), Nudged(sound));
    setaside_tables::save(&wrong, &sandbox.path("wrong.table")).unwrap();
    let run = sandbox.run("tables verify wrong.table");
    assert_eq!(run.code, Some(1));
    assert!(run.stdout.contains("the table is wrong"), "{run:?}");
}

#[test]
fn the_file_is_the_same_at_every_width_and_thread_count() {
    let sandbox = with_short_table();
    let expected = fs::read(sandbox.path("short.table")).unwrap();
    for (vectors, threads) in [("portable", 1), ("avx2", 3)] {
        let mut solve =
            sandbox.command(&format!("solve {SHORT} --threads {threads} --out other.table"));
        Run::of(solve.env("SETASIDE_VECTORS", vectors)).answer();
        assert!(fs::read(sandbox.path("other.table")).unwrap() == expected, "{vectors}");
    }
}

#[test]
fn out_refuses_a_place_that_it_cannot_or_must_not_write() {
    let sandbox = Sandbox::new();
    sandbox.write("house.toml", "target = 1000");
    sandbox.assert_refused("solve --rules house.toml --out house.toml", "not a Setaside table");
    sandbox.assert_refused("solve --rules house.toml --out nowhere/house.table", "cannot write");
    assert_eq!(fs::read_to_string(sandbox.path("house.toml")).unwrap(), "target = 1000");
}

#[test]
fn a_listed_name_can_be_described_and_removed() {
    let sandbox = Sandbox::new();
    assert!(sandbox.text("tables").contains("no tables"));
    sandbox.text(&format!("solve {SHORT}"));
    let listing = sandbox.text("tables list");
    let row = listing.lines().last().unwrap();
    assert!(row.ends_with("core with target=1000"), "{listing}");

    let name = row.split_whitespace().next().unwrap();
    assert_eq!(sandbox.json(&format!("tables info {name}"))["keys"]["target"], 1000);
    sandbox.text(&format!("tables remove {name}"));
    assert!(sandbox.cached_tables().is_empty());
}

#[test]
fn remove_deletes_only_tables() {
    let sandbox = with_short_table();
    sandbox.text(&format!("solve {SHORT}"));
    let others = ["cache/notes.txt", "cache/farkle-2p-00000000.table"];
    for name in others {
        sandbox.write(name, "Ann won on Tuesday.");
    }
    sandbox.assert_refused("tables remove short.table cache/notes.txt", "not a Setaside table");
    assert!(sandbox.path("short.table").exists());

    assert_eq!(sandbox.json("tables remove --all")["removed"].as_array().unwrap().len(), 1);
    assert!(others.iter().all(|name| sandbox.path(name).exists()));
}

#[test]
fn remove_all_spares_a_table_that_the_user_named() {
    let sandbox = Sandbox::new();
    sandbox.text(&format!("solve {SHORT}"));
    let own = sandbox.path("cache/backup-20240131.table");
    fs::copy(&sandbox.cached_tables()[0], &own).unwrap();
    sandbox.text("tables remove --all");
    assert!(own.exists() && sandbox.cached_tables().is_empty());
}

#[test]
fn a_table_that_is_named_twice_is_removed_once() {
    let sandbox = with_short_table();
    let report = sandbox.json("tables remove short.table ./short.table");
    assert_eq!(report["removed"].as_array().unwrap().len(), 1);
}

#[test]
fn the_list_says_what_is_wrong_with_a_table_without_its_path() {
    let sandbox = Sandbox::new();
    sandbox.text(&format!("solve {SHORT}"));
    let table = &sandbox.cached_tables()[0];
    fs::write(table, &fs::read(table).unwrap()[..100]).unwrap();
    let listing = sandbox.text("tables list");
    assert!(listing.ends_with("-  the file is damaged: it is cut short\n"), "{listing}");
}
