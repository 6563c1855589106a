//! Par through the commands: what they say, and its tables.

mod common;

use common::Sandbox;
use serde_json::{Value, json};

/// Three players with three chips each.
const TINY: &str = "--rules par-chips --set chips=3 --players 3";

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

#[test]
fn the_answer_opens_with_what_to_do() {
    let sandbox = Sandbox::new();
    for (line, opening) in [
        ("keep 1616 --kept 5", "Keep both 6s and roll two dice: worth 0.95 points on average."),
        (
            "keep 2 --kept 6652",
            "Keep the 2 to finish on 21.\nThat is under par: you lose 3 points.",
        ),
        ("keep 2 --kept 6655", "Keep the 2 to finish on 24.\nThat is par: nothing is won or lost."),
        (
            "keep 66666",
            "Keep all five dice to finish on 30: worth 5.00 points on average.\n\
             The hit number is 6: roll five dice once, and score 6 points for each 6.",
        ),
        ("odds", "This turn is worth 0.21 points on average.\nWith the best play, the turn makes"),
    ] {
        let answer = sandbox.text(&format!("{line} --rules par"));
        assert!(answer.starts_with(opening), "{line}: {answer}");
    }
    assert!(!sandbox.path("cache").exists());
}

#[test]
fn chips_are_paid_and_collected() {
    let sandbox = Sandbox::new();
    for (line, outcome) in [
        ("keep 1 --kept 6655", "pay every other player 1 chip."),
        ("keep 4 --kept 6655", "collect 2 chips from every other player for each 2."),
    ] {
        let answer = sandbox.text(&format!("{line} --rules par-chips --scores 4,3,2"));
        assert!(answer.contains(outcome), "{answer}");
    }
}

#[test]
fn each_keep_has_its_chance_of_making_par() {
    let sandbox = Sandbox::new();
    let keep = "keep 52 --kept 565 --rules par";
    let answer = sandbox.json(keep);
    // The last die needs 3 or more after 21, and 6 after 18; both dice together make only 23.
    let expected = [(json!([5]), 4.0 / 6.0), (json!([2, 5]), 0.0), (json!([2]), 1.0 / 6.0)];
    for (rank, (dice, chance)) in expected.into_iter().enumerate() {
        let option = &answer["options"][rank];
        assert_eq!(option["keep"], dice);
        assert!((option["par_chance"].as_f64().unwrap() - chance).abs() < 1e-12, "{option}");
        assert!(option.get("farkle_risk").is_none());
    }
    assert!(sandbox.text(keep).contains("66.7%"));
    assert!(sandbox.json("keep 15 --turn 300")["options"][0].get("par_chance").is_none());
}

#[test]
fn kept_dice_may_be_written_like_a_roll() {
    let sandbox = Sandbox::new();
    let expected = sandbox.text("keep 652 --kept 66 --rules par");
    for dice in ["6 5 2 --kept 6 6", "6,5,2 --kept 6,6", "--kept 66 652", "--kept 66 6 5 2"] {
        assert_eq!(sandbox.text(&format!("keep {dice} --rules par")), expected, "{dice}");
    }
}

#[test]
fn a_player_who_is_out_keeps_a_seat_and_needs_no_table() {
    let sandbox = Sandbox::new();
    let chances = |scores| {
        numbers(&sandbox.json(&format!("odds --rules par-chips --scores {scores}"))["chances"])
    };
    let two = chances("4,5");
    assert_eq!(chances("4,0,5"), [two[0], 0.0, two[1]]);
    assert_eq!(sandbox.cached_tables().len(), 1);
    assert!(sandbox.text("tables list").ends_with("par-chips, pot of 9\n"));

    let text = sandbox.text("odds --rules par-chips --scores 4,0,5");
    let row = |seat| text.lines().find(|line| line.starts_with(seat)).unwrap();
    assert!(row("next").ends_with("out") && row("third").ends_with('%'), "{text}");
}

#[test]
fn solve_gives_every_seat_and_the_exact_worth_of_a_turn() {
    let sandbox = Sandbox::new();
    let report = sandbox.json(&format!("solve {TINY}"));
    let chances = numbers(&report["chances"]);
    let odds = numbers(&sandbox.json("odds --rules par-chips --scores 3,3,3")["chances"]);
    assert_eq!(chances.len(), 3);
    assert!(chances.iter().zip(odds).all(|(solved, asked)| (solved - asked).abs() < 1e-9));
    assert_eq!(report["pot"], 9);
    assert_eq!(
        report["fresh_turn"],
        json!({"numerator": 147_868_801_975_i64, "denominator": 705_277_476_864_i64})
    );
    assert!(sandbox.text(&format!("solve {TINY}")).contains("147868801975/705277476864"));
}

#[test]
fn only_three_or_more_players_have_a_distance_from_equilibrium() {
    let sandbox = Sandbox::new();
    for (game, reported) in [(TINY, true), ("--rules par --set rounds=1", false)] {
        let solve = format!("solve {game} --out par.table");
        for line in [&solve, "tables info par.table", "tables verify par.table"] {
            assert_eq!(sandbox.text(line).contains("Equilibrium:"), reported, "{line}");
            assert_eq!(sandbox.json(line)["gain"].is_number(), reported, "{line}");
        }
        assert_eq!(sandbox.json("tables verify par.table")["largest_gain"].is_number(), reported);
    }
}

#[test]
fn a_named_chips_table_serves_its_own_pot_only() {
    let sandbox = Sandbox::new();
    sandbox.text(&format!("solve {TINY} --out chips.table"));
    let odds = "odds --table chips.table";
    assert_eq!(
        sandbox.json(&format!("{odds} --scores 2,3,4 --rules par-chips"))["chances"],
        sandbox.json("odds --scores 2,3,4 --rules par-chips")["chances"]
    );
    sandbox.assert_refused(&format!("{odds} --scores 2,3,5"), "with 9 chips in all");
    for rules in ["par", "standard"] {
        sandbox.assert_refused(&format!("{odds} --scores 2,3,4 --rules {rules}"), "for par-chips");
    }
}

#[test]
fn a_par_table_of_format_version_1_still_reads() {
    let sandbox = Sandbox::new();
    // Written by `solve` with the flags in TINY.
    sandbox.add_fixture("version-1-par.table");
    assert_eq!(sandbox.json("tables verify version-1-par.table")["holds"], true);
    assert_eq!(sandbox.json("tables info version-1-par.table")["pot"], 9);
    let chances =
        |source| numbers(&sandbox.json(&format!("odds --scores 2,3,4 {source}"))["chances"]);
    let (stored, solved) = (chances("--table version-1-par.table"), chances("--rules par-chips"));
    assert!(stored.iter().zip(solved).all(|(stored, solved)| (stored - solved).abs() < 1e-9));
}
