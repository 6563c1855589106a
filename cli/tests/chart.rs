//! Cards and heat maps.

mod common;

use common::{SHORT, Sandbox};
use serde_json::{Value, json};

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() < 1e-9
}

/// Every ordered roll of `count` dice, sorted.
fn rolls(count: u32) -> impl Iterator<Item = Vec<u64>> {
    (0..6u64.pow(count)).map(move |code| {
        let mut faces: Vec<u64> = (0..count).map(|die| code / 6u64.pow(die) % 6 + 1).collect();
        faces.sort_unstable();
        faces
    })
}

#[test]
fn a_farkle_card_scores_what_it_says() {
    // Only 1s and 5s score, so that this test can read the card without the solver's help.
    let card = Sandbox::new().json("chart --rules greed --set three_of_a_kind=0");
    let steps =
        |faces: &[u64]| faces.iter().map(|&face| if face == 1 { 2 } else { 1 }).sum::<usize>();
    let keeps = card["keeps"].as_array().unwrap();
    assert!(!keeps.is_empty());
    let mut rolling = vec![[0.0; 6]; 120];
    for total in (0..100).rev() {
        for dice in 1..=5 {
            let worth = |mut scoring: Vec<u64>| {
                scoring.retain(|face| [1, 5].contains(face));
                let listed = keeps.iter().find(|row| {
                    row["dice"] == dice
                        && row["scoring"] == json!(scoring)
                        && number(&row["up_to"]) >= 50.0 * total as f64
                });
                let keep: Vec<u64> = listed
                    .map_or(scoring, |row| serde_json::from_value(row["keep"].clone()).unwrap());
                let left = if keep.len() == dice { 5 } else { dice - keep.len() };
                let points = 50.0 * (total + steps(&keep)) as f64;
                match listed {
                    _ if keep.is_empty() => 0.0,
                    None if points >= number(&card["bank_at"][left - 1]["total"]) => points,
                    _ => rolling[total + steps(&keep)][left],
                }
            };
            // No turn by this card rolls on from here, and the sum is slow.
            let is_banked =
                50.0 * total as f64 >= number(&card["bank_at"][dice - 1]["total"]) + 500.0;
            let sum: f64 = if is_banked { 0.0 } else { rolls(dice as u32).map(worth).sum() };
            rolling[total][dice] = sum / 6f64.powi(dice as i32);
        }
    }
    assert!(close(rolling[0][5], number(&card["points"])), "{} in {card}", rolling[0][5]);
}

#[test]
fn a_par_card_scores_what_it_says() {
    let card = Sandbox::new().json("chart --rules par");
    let score = |sum: usize| (sum as f64 - 24.0) * if sum > 24 { 5.0 / 6.0 } else { 1.0 };
    let mut values = vec![(0..=60).map(score).collect::<Vec<f64>>()];
    for dice in 1..=5 {
        let mut row = vec![0.0; 61];
        for mut rest in rolls(dice) {
            let mut kept = rest.pop().unwrap();
            while let Some(&face) = rest.last() {
                let bar = |name: &str| card["keeps"][rest.len() - 1][name].as_u64().unwrap();
                let taken = match rest.iter().sum::<u64>() >= bar("least_sum") {
                    true => rest.len(),
                    false if face >= bar("least_face") => 1,
                    false => break,
                };
                kept += rest.drain(rest.len() - taken..).sum::<u64>();
            }
            for sum in 0..=24 {
                row[sum] += values[rest.len()][sum + kept as usize] / 6f64.powi(dice as i32);
            }
        }
        values.push(row);
    }
    assert!(close(values[5][0], number(&card["points"])));
    assert!(close(number(&card["perfect_points"]), 147868801975.0 / 705277476864.0));
}

#[test]
fn cards_come_close_to_perfect_play_and_never_beat_it() {
    let sandbox = Sandbox::new();
    for rules in
        ["standard", "zilch", "facebook", "greed", "high-stakes", "core --set hot_dice=must"]
    {
        let card = sandbox.json(&format!("chart --rules {rules}"));
        let share = number(&card["points"]) / number(&card["perfect_points"]);
        assert!((0.99..1.0).contains(&share) || close(share, 1.0), "{rules}: {card}");
    }
}

#[test]
fn a_card_with_totals_past_the_limit_is_refused() {
    let singles = "singles=[1000000,1000000,1000000,0,0,0]";
    let others = "--set three_of_a_kind=1000000 --set three_pairs=1000000";
    let chart = format!("chart --rules core --set {singles} {others}");
    Sandbox::new().assert_refused(&chart, "past the limit");
}

#[test]
fn a_par_card_gives_up_a_little_against_perfect_play() {
    let sandbox = Sandbox::new();
    for rules in
        ["par --set rounds=2", "par-race --set target=4 --set floor=-3", "par-chips --set chips=4"]
    {
        let card = sandbox.json(&format!("chart --win-chance --rules {rules}"));
        assert!((0.4..0.5).contains(&number(&card["win_chance"])), "{rules}: {card}");
    }
    sandbox.assert_refused("chart --win-chance", "is for Par");
}

#[test]
fn the_heat_map_banks_where_the_advice_does() {
    let sandbox = Sandbox::new();
    let map = sandbox.json(&format!("chart {SHORT} --heat-map 2"));
    for (own, other) in [(0, 0), (2, 17), (12, 3)] {
        let scores = format!("{},{}", map["scores"][own], map["scores"][other]);
        let least = map["bank_at"][own][other].as_i64().unwrap();
        for (total, action) in [(least - 50, "roll"), (least, "bank")] {
            let advice =
                sandbox.json(&format!("keep 523 {SHORT} --scores {scores} --turn {}", total - 50));
            assert_eq!(advice["options"][0]["action"], action, "{total} at {scores}");
        }
    }
    sandbox.assert_refused("chart --rules par --heat-map 2", "no heat map");
    sandbox.assert_refused("chart --rules greed --heat-map 6", "1 to 5 dice");
}

#[test]
fn a_file_name_stays_text_in_the_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("<b>&.toml", "extends = 'core'");
    sandbox.text("chart --rules <b>&.toml --svg card.svg");
    let svg = std::fs::read_to_string(sandbox.path("card.svg")).unwrap();
    assert!(svg.contains("Rules: &lt;b&gt;&amp;.toml") && !svg.contains("<b>"));
}

#[test]
fn a_picture_replaces_a_picture_and_not_the_rule_file() {
    let sandbox = Sandbox::new();
    sandbox.write("house.toml", "extends = 'core'");
    sandbox.write("card.svg", "an older card");
    sandbox.assert_refused("chart --rules house.toml --svg house.toml", "would overwrite");
    sandbox.text("chart --rules house.toml --svg card.svg");
    assert!(std::fs::read_to_string(sandbox.path("card.svg")).unwrap().starts_with("<svg"));
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = Sandbox::new().text(&format!("completions {shell}"));
        assert!(script.contains("chart") && script.contains("heat-map"), "{shell}");
    }
}
