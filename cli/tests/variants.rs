//! What the commands say of High Stakes and Welfare.

mod common;

use common::{SHORT, Sandbox};
use serde_json::{Value, json};

fn option(answer: &Value, keep: Value, action: &str) -> Value {
    let mut options = answer["options"].as_array().unwrap().iter();
    options.find(|option| option["keep"] == keep && option["action"] == action).unwrap().clone()
}

#[test]
fn an_offer_is_answered_in_one_line() {
    let sandbox = Sandbox::new();
    let bonus = "--set high_stakes=bonus";
    for (flags, start, end) in [
        (
            format!("{bonus} --offer 5"),
            "Take the five dice and 1,000 points: ",
            " if you start fresh.",
        ),
        (
            format!("{bonus} --offer 1"),
            "Start fresh: ",
            " if you take the one die and 1,000 points.",
        ),
        (
            "--set high_stakes=piggyback --set high_stakes_optional=false --offer 2:300".to_owned(),
            "You must take the two dice and 300 points: ",
            " to win.",
        ),
    ] {
        let answer = sandbox.text(&format!("odds --scores 300,300 {SHORT} {flags}"));
        let line = answer.lines().next().unwrap();
        assert!(line.starts_with(start) && line.ends_with(end), "{answer}");
    }
    let for_points = sandbox.text("odds --rules high-stakes --offer 5");
    assert!(for_points.starts_with("Take the five dice and 1,000 points: worth"), "{for_points}");
}

#[test]
fn the_dice_that_a_bank_leaves_are_the_next_players_offer() {
    let sandbox = Sandbox::new();
    let rules = format!("{SHORT} --set high_stakes=piggyback");
    let keep = format!("keep 1234 --turn 600 --scores 0,0 {rules}");
    let bank = option(&sandbox.json(&keep), json!([1]), "bank");
    assert_eq!(bank["offered_dice"], 3);
    assert!(sandbox.text(&keep).contains("bank, offer three"));

    let odds = sandbox.json(&format!("odds --scores 0,700 --offer 3:700 {rules}"));
    let take = option(&odds, Value::Null, "take");
    assert_eq!((&take["dice_left"], &take["turn_total"]), (&json!(3), &json!(700)));
    assert!((bank["value"].as_f64().unwrap() - odds["chances"][1].as_f64().unwrap()).abs() < 1e-9);

    let hot_dice = sandbox.json(&format!("keep 1 --turn 600 --scores 0,0 {rules}"));
    assert!(option(&hot_dice, json!([1]), "bank").get("offered_dice").is_none());
}

#[test]
fn a_gift_is_named_with_its_receiver() {
    let sandbox = Sandbox::new();
    let keep = format!("keep 123 --turn 300 --scores 800,100 {SHORT} --set last_round=true");
    for (welfare, points, then, overshoots) in [
        ("excess", 200, "bank, give 200", Value::Null),
        ("exact", 400, "overshoot, give 400", json!(true)),
    ] {
        let keep = format!("{keep} --set welfare={welfare}");
        let text = sandbox.text(&keep);
        let sentence = format!("That gives {points} points to the next player, who has 100.");
        assert!(text.contains(then) && text.contains(&sentence), "{text}");
        let bank = option(&sandbox.json(&keep), json!([1]), "bank");
        assert_eq!(bank["gift"], json!({"seat": 1, "points": points}));
        assert_eq!(bank["overshoots"], overshoots);
    }
    assert!(!sandbox.text(&keep).contains("give"));
}

#[test]
fn the_table_of_each_variant_verifies() {
    let sandbox = Sandbox::new();
    for key in ["high_stakes=bonus", "high_stakes=piggyback", "welfare=excess", "welfare=exact"] {
        sandbox.text(&format!("solve --rules boxed --set target=1000 --set {key} --out v.table"));
        assert_eq!(sandbox.json("tables verify v.table")["holds"], true, "{key}");
    }
}
