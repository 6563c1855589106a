//! Practice through `play`, where the program rolls and plays the other seats.

mod common;

use std::fs;

use common::play::{kill, play, record, states, waiting};
use common::{SHORT, Sandbox, tests_folder};
use serde_json::Value;

#[test]
fn practice_rolls_the_same_dice_after_a_kill_or_an_undo() {
    for rules in [SHORT, "--rules par --set rounds=2"] {
        let (straight, broken) = (Sandbox::new(), Sandbox::new());
        let (flags, advised) = (format!("{rules} --seed 7"), ";".repeat(60));
        let end = states(&straight, &flags, &advised).pop().unwrap();
        assert_eq!(end["awaits"], "nothing");
        assert!(record(&straight).contains("(program)\n"));
        kill(waiting(&broken, &flags, ";;undo;"));
        assert_eq!(states(&broken, "", &advised).pop().unwrap()["players"], end["players"]);
        let moves = |sandbox| record(sandbox).rsplit("\n\n").next().unwrap().to_owned();
        assert_eq!(moves(&broken), moves(&straight));
    }
}

#[test]
fn practice_prices_each_choice() {
    let sandbox = Sandbox::new();
    let start = states(&sandbox, "--rules par --set rounds=2 --seed 7", "").remove(0);
    let options = start["options"].as_array().unwrap();
    let (best, worst) = (&options[0], options.last().unwrap());
    let line = |option: &Value| option["line"].as_str().unwrap().to_owned();
    let cost = best["value"].as_f64().unwrap() - worst["value"].as_f64().unwrap();
    let answer = play(&sandbox, "", &format!("{};undo;{};", line(worst), line(best))).answer();
    assert!(answer.contains(&format!("That cost {:.2}%", 100.0 * cost)), "{answer}");
    assert!(answer.contains("Better: keep ") && answer.contains("Best play."), "{answer}");
}

#[test]
fn practice_names_each_roll_once() {
    let sandbox = Sandbox::new();
    let answer = play(&sandbox, &format!("{SHORT} --seed 7"), ";;;").answer();
    let named = answer.matches(" rolls ").count() + answer.matches(" to choose from ").count();
    assert_eq!(named, record(&sandbox).matches("  roll ").count(), "{answer}");
}

#[test]
fn a_record_keeps_its_opponent_through_a_resume_and_a_rematch() {
    let (straight, broken) = (Sandbox::new(), Sandbox::new());
    let (flags, advised) = (format!("{SHORT} --seed 7 --opponent beginner"), ";".repeat(60));
    states(&straight, &flags, &advised);
    let stored = fs::read_to_string(tests_folder().join("fixtures/opponent.game")).unwrap();
    assert_eq!(record(&straight), stored.replace('\r', ""));
    states(&broken, &flags, ";");
    broken.assert_refused("play --game g.game --opponent expert", "another opponent");
    states(&broken, "", &advised);
    assert_eq!(record(&broken), record(&straight));
    assert_eq!(states(&broken, "", "rematch;")[1]["opponent"], "keep-all:300");
    straight.text("review g.game");
}

#[test]
fn the_default_opponent_is_not_recorded_and_a_wrong_one_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.assert_refused("play --opponent ogre", "beginner");
    sandbox.assert_refused("play --opponent keep-all:300 --rules par", "is for Farkle");
    states(&sandbox, &format!("{SHORT} --opponent perfect"), "");
    assert!(record(&sandbox).contains("\nseed ") && !record(&sandbox).contains("opponent"));
}
