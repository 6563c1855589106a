//! What the commands say under Farkle's limits on banks and rolls.

mod common;

use common::{Sandbox, play::play};

const BARRED: &str = "--rules core --set target=2000 --set barred=[[1550,2000]]";

#[test]
fn each_reason_not_to_bank_is_given_once() {
    let sandbox = Sandbox::new();
    for (line, reason) in [
        ("123346 --on-board no".to_owned(), "the opening takes 500"),
        ("123346 --on-board no --set most_rolls=1".to_owned(), "100 scores nothing: the opening"),
        (
            format!("1523 --turn 400 --scores 1100,1500 {BARRED}"),
            "clearing the bar takes a turn of 900",
        ),
        (format!("152 --turn 300 --scores 1100,1500 {BARRED}"), "a score of 1,550 is barred"),
        (
            format!("15 --turn 400 --rolls-left 0 --scores 1000,1000 --set most_rolls=3 {BARRED}"),
            "is barred",
        ),
        (
            "115 --turn 100 --rolls-left 0 --on-board no --set most_rolls=3".to_owned(),
            "opening takes",
        ),
        ("15234 --turn 50 --set bank_within=2".to_owned(), "at most 2 of the dice left"),
    ] {
        for why in ["", "--why"] {
            let text = sandbox.text(&format!("keep {line} {why}"));
            assert_eq!(text.matches(reason).count(), 1, "{text}");
        }
    }
}

#[test]
fn a_last_roll_that_scores_nothing_is_a_bank_that_forfeits() {
    let line = "keep 15334 --turn 400 --rolls-left 0 --on-board no --set most_rolls=3";
    let advice = Sandbox::new().json(line);
    let options = advice["options"].as_array().unwrap();
    assert_eq!(options.len(), 3);
    for option in options {
        assert_eq!(option["action"], "bank");
        assert_eq!(option["forfeits"] == true, option["turn_total"] == 450, "{option}");
    }
}

#[test]
fn a_game_says_why_a_total_is_refused_or_lost() {
    let sandbox = Sandbox::new();
    let flags = format!("{BARRED} --set most_rolls=2 --names Ann,Bob");
    let run = play(&sandbox, &flags, "+1300;farkle;+450;112346;keep 11;5234;keep 5;");
    let said = run.answer() + &run.stderr;
    for phrase in [
        "450 cannot be banked: a score of 1,750 is barred, and clearing the bar takes a turn of 700; a turn",
        "with 200 at stake, on the last roll.",
        "With no roll left, 250 scores nothing: a score of 1,550 is barred",
        "Ann farkles and loses 250.",
    ] {
        assert!(said.contains(phrase), "no {phrase:?} in:\n{said}");
    }
}
