//! Exported rows say what `keep` and `odds` say.

mod common;

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use common::{Run, SHORT, Sandbox};
use serde_json::Value;

/// A few rows from all over an export.
fn sample(sandbox: &Sandbox, line: &str) -> Vec<Value> {
    let text = sandbox.text(&format!("export {line} --json"));
    let rows: Vec<&str> = text.lines().collect();
    assert!(!rows.is_empty(), "{line}");
    let picked = rows.iter().rev().step_by(rows.len() / 7 + 1);
    picked.map(|row| serde_json::from_str(row).unwrap()).collect()
}

/// The flags that describe a row's position.
fn flags(row: &Value) -> String {
    let mut flags = String::new();
    for (flag, name) in [("scores", "score"), ("farkles", "farkles"), ("on-board", "on_board")] {
        let seats = (1..=8).filter_map(|seat| row.get(format!("{name}_{seat}")));
        let seats: Vec<String> = seats.map(Value::to_string).collect();
        if !seats.is_empty() {
            flags += &format!(" --{flag} {}", seats.join(","));
        }
    }
    if let Some(turns) = row.get("turns_left") {
        flags += &format!(" --turns-left {turns}");
    }
    if let Some(rolls) = row.get("rolls_left") {
        flags += &format!(" --rolls-left {rolls}");
    }
    if row["offer_dice"].is_number() {
        flags += &format!(" --offer {}:{}", row["offer_dice"], row["offer_points"]);
    }
    flags
}

fn assert_close(a: &Value, b: &Value) {
    assert!((a.as_f64().unwrap() - b.as_f64().unwrap()).abs() < 1e-9, "{a} against {b}");
}

#[test]
fn values_are_the_odds() {
    let sandbox = Sandbox::new();
    for (rules, players) in [
        ("--rules standard --set target=600 --set floor=-100 --set farkle_penalty=100", 2),
        ("--rules core --set target=600 --set high_stakes=piggyback", 2),
        (
            "--rules boxed --set target=600 --set high_stakes=bonus --set high_stakes_on_board=true",
            2,
        ),
        ("--rules core --set target=600 --set barred=[[300,600]] --set most_rolls=2", 2),
        ("--rules core --set target=500", 3),
        ("--rules par --set rounds=2", 2),
        ("--rules par-race --set target=4 --set floor=-3", 2),
        ("--rules par-chips --set chips=3", 3),
    ] {
        for row in sample(&sandbox, &format!("values {rules} --players {players}")) {
            let odds = sandbox.json(&format!("odds {rules}{}", flags(&row)));
            for seat in 0..players {
                assert_close(&odds["chances"][seat], &row[format!("chance_{}", seat + 1)]);
            }
            assert!(row.get("action").is_none_or(|action| *action == odds["options"][0]["action"]));
        }
    }
}

#[test]
fn the_policy_is_the_advice() {
    let sandbox = Sandbox::new();
    for (rules, choice) in [
        ("--rules zilch", "--where turn_total=250"),
        (SHORT, "--players 2 --where score_1=300 --where turn_total=150 --where dice=3..4"),
        ("--rules core --set target=500 --set welfare=exact", "--players 2 --where dice=2"),
        ("--rules core --set target=500", "--players 3 --where score_3=100 --where roll=125"),
        ("--rules core --set most_rolls=3 --set min_bank=300", "--where turn_total=150"),
        (
            "--rules core --set target=500 --set most_rolls=3",
            "--players 2 --where dice=3 --where turn_total=100",
        ),
        (
            "--rules core --set target=500 --set bank_within=2",
            "--players 2 --where dice=4 --where turn_total=100",
        ),
        (
            "--rules core --set target=500 --set barred=[[300,500]]",
            "--players 2 --where dice=2 --where turn_total=200",
        ),
        ("--rules core --set combinations={22=50,1234=500}", "--where turn_total=150"),
        ("--rules par", "--where dice=5"),
        ("--rules par --set rounds=2", "--players 2 --where score_1=-3 --where dice=5"),
    ] {
        for row in sample(&sandbox, &format!("policy {rules} {choice}")) {
            let roll = row["roll"].to_string().replace(['[', ']'], "");
            let turn = if rules.contains("par") {
                String::new()
            } else {
                format!("--turn {}", row["turn_total"])
            };
            let best =
                &sandbox.json(&format!("keep {roll} {rules}{} {turn}", flags(&row)))["options"][0];
            assert_close(&best["value"], &row["value"]);
            assert_eq!((&best["keep"], &best["action"]), (&row["keep"], &row["action"]), "{row}");
        }
    }
}

#[test]
fn csv_has_a_header_and_leaves_a_forbidden_bank_empty() {
    let text = Sandbox::new().text("export turns --rules core --where dice=6 --where turn_total=0");
    let (header, row) = text.split_once('\n').unwrap();
    assert_eq!(header, "farkles_1,on_board_1,dice,turn_total,action,value,roll_value,bank_value");
    assert!(row.starts_with("0,true,6,0,roll,446.5714403") && row.ends_with(",\n"), "{row}");
}

#[test]
fn a_closed_pipe_ends_the_export_quietly() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("export policy --rules core --set target=2000 --players 2");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let header = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let run = Run::from(child.wait_with_output().unwrap());
    assert!(header.starts_with("score_1,score_2,"));
    assert!(run.code == Some(0) && !run.stderr.contains("error"), "{run:?}");
}

#[test]
fn a_wrong_filter_is_named_before_any_solve() {
    let sandbox = Sandbox::new();
    sandbox.assert_refused("export values --players 2 --where score=3", "only score_1, score_2");
    sandbox.assert_refused("export turns --where dice=4..2", "rising range");
    sandbox.assert_refused("export turns --where action=stop", "bank, roll");
    sandbox.assert_refused("export turns --where turn_total=1e12", "up to 1,000,000");
    let huge_step = "--rules core --set singles=[1000000,0,0,0,0,0] --set three_of_a_kind=0";
    let export = format!("export turns {huge_step} --where turn_total=3e9");
    sandbox.assert_refused(&export, "up to 100,000,000");
    assert!(sandbox.cached_tables().is_empty());
}

#[test]
fn chances_stay_from_0_to_1() {
    for line in [
        "values --rules par --set rounds=3 --players 2",
        "turns --rules par-race --set target=5 --set floor=-5 --players 2",
        "turns --rules boxed --set target=500 --players 2",
        "values --rules par-chips --set chips=3 --players 3",
    ] {
        let text = Sandbox::new().text(&format!("export {line}"));
        let cells = text.split([',', '\n']).filter(|cell| cell.contains(['.', 'e']));
        let chances = Vec::from_iter(cells.filter_map(|cell| cell.parse::<f64>().ok()));
        assert!(
            !chances.is_empty() && chances.iter().all(|chance| (0.0..=1.0).contains(chance)),
            "{line}"
        );
    }
}
