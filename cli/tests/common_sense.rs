//! Advice that a player would not laugh at.

mod common;

use common::Sandbox;
use serde_json::{Value, json};

fn options(sandbox: &Sandbox, line: &str) -> Vec<Value> {
    sandbox.json(line)["options"].as_array().unwrap().clone()
}

#[test]
fn of_choices_that_tie_for_the_win_the_first_is_worth_the_most_points() {
    let sandbox = Sandbox::new();
    for (roll, position) in [
        ("11245 --rules par", "--scores 18,0 --turns-left 1"),
        ("11245 --rules par", "--scores 0,31 --turns-left 1"),
        ("66521 --rules par", "--scores 17,0,3 --turns-left 1"),
        ("1245 --kept 6 --rules par", "--scores 0,150 --turns-left 4"),
        ("115234 --turn 2000 --rules greed --set dice=6", "--scores 2900,3000"),
        ("15 --turn 900 --rules boxed", "--scores 0,900000"),
        ("152346 --rules greed --set dice=6", "--scores 500,900000,0"),
    ] {
        let for_points = options(&sandbox, &format!("keep {roll}"));
        let for_the_win = options(&sandbox, &format!("keep {roll} {position}"));
        let value = |option: &Value| option["value"].as_f64().unwrap();
        let worth = |option: &Value| {
            let same =
                |other: &&Value| ["keep", "action"].iter().all(|key| other[key] == option[key]);
            value(for_points.iter().find(same).unwrap())
        };
        let tied =
            for_the_win.iter().filter(|option| value(option) > value(&for_the_win[0]) - 1e-9);
        let worths: Vec<f64> = tied.map(worth).collect();
        assert!(
            worths.len() > 1 && worths.is_sorted_by(|a, b| a >= b),
            "{roll} {position}: {worths:?}"
        );
    }
}

#[test]
fn an_export_settles_ties_as_advice_does() {
    let sandbox = Sandbox::new();
    let advised = &options(&sandbox, "keep 11245 --rules par --scores 18,0 --turns-left 1")[0];
    let row = sandbox.json(
        "export policy --rules par --players 2 --where score_1=0 --where score_2=-18 \
         --where turns_left=1 --where roll=11245",
    );
    assert_eq!((&row["keep"], &row["action"]), (&advised["keep"], &json!("roll")));
}

#[test]
fn a_player_who_cannot_win_has_no_chance() {
    let sandbox = Sandbox::new();
    for (position, seat) in [
        ("--scores 8700,10200,5200 --rules boxed", 2),
        ("--scores 8700,9000,10200,5200,300 --rules boxed", 4),
        ("--scores 0,200 --turns-left 4 --rules par", 0),
        ("--scores 0,5,-200,3 --turns-left 8 --rules par", 2),
    ] {
        assert_eq!(sandbox.json(&format!("odds {position}"))["chances"][seat], 0.0, "{position}");
    }
}

#[test]
fn advice_for_points_says_what_it_leaves_out_where_that_matters() {
    let sandbox = Sandbox::new();
    for (line, caveat) in [
        ("111155 --rules kcd --set target=1500", Some("target of 1,500")),
        ("111155 --rules kcd", None),
        ("11523 --turn 100 --rules boxed", Some("a bank needs 500 (--on-board no)")),
        ("11523 --turn 100 --rules boxed --on-board yes", None),
        ("11523 --turn 400 --rules boxed", None),
        ("1234 --turn 100", Some("a third costs 1,000")),
        ("1234 --turn 100 --farkles 0", None),
        ("123 --turn 900 --rules high-stakes", Some("offers two dice")),
    ] {
        let caveats = sandbox.json(&format!("keep {line}"))["caveats"].clone();
        assert_eq!(caveats.is_null(), caveat.is_none(), "{line}: {caveats}");
        assert!(
            sandbox.text(&format!("keep {line}")).contains(caveat.unwrap_or_default()),
            "{line}"
        );
    }
}

#[test]
fn a_turn_with_nothing_to_play_for_says_so() {
    let sandbox = Sandbox::new();
    let exact = "--rules boxed --set target=1000 --set exact_finish=farkle";
    let welfare = "--rules welfare --set target=1500 --set floor=-1000 --scores 1450,1450";
    let won = "--rules boxed --set target=1000 --scores 5000,1000 --turns-left 1";
    for (line, start) in [
        (format!("odds {exact} --set min_bank=350 --scores 900,900"), "Best play never ends"),
        (
            format!("keep 115234 {exact} --set min_bank=350 --scores 900,900"),
            "Best play never ends",
        ),
        (format!("keep 111555 {welfare}"), "Best play never banks in this turn"),
        (format!("keep 111234 {exact} --scores 950,900"), "Every keep passes the target"),
        (format!("keep 115234 {exact} --scores 950,900"), "Keep the 5, not the 1s, and bank 50"),
        (format!("keep 123446 {won}"), "Keep the 1 and bank 100"),
        (format!("keep 123446 {won} --set min_bank=300"), "The game is won"),
    ] {
        let text = sandbox.text(&line);
        assert!(text.starts_with(start), "{line}: {text}");
    }
    assert_eq!(sandbox.json(&format!("odds {welfare}"))["standstill"], "no_bank_helps");
}
