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
    sandbox.assert_refused("chart --win-chance --set first_dice=weighted", "ordinary dice");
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

#[test]
fn zsh_is_left_free_to_complete_flags_after_the_dice() {
    let script = Sandbox::new().text("completions zsh");
    assert!(script.contains("'*:dice") && !script.contains("'*::"));
}

fn scoring(rules: &str) -> String {
    let card = Sandbox::new().json(&format!("chart --rules {rules}"));
    let row = |row: &Value| format!("{} {}", row["label"].as_str().unwrap(), row["points"]);
    Vec::from_iter(card["scoring"].as_array().unwrap().iter().map(row)).join("; ")
}

#[test]
fn the_card_lists_what_scores() {
    let core = "one 1 100; one 5 50; three 1s 1000; three 2s 200; three 3s 300; three 4s 400; \
                three 5s 500; three 6s 600";
    assert_eq!(scoring("core"), core);
    let more = "four of a kind 1000; four 1s 1100; five of a kind 2000; six of a kind 3000; \
                straight, 1 to 6 1500; four of a kind + a pair 1500; three pairs 1500; \
                two triplets 2500";
    assert_eq!(scoring("standard"), format!("{core}; {more}"));
    assert_eq!(scoring("core --set nothing=500"), format!("{core}; nothing in six dice 500"));
    assert_eq!(scoring("greed --set three_pairs=750"), core);
    assert!(scoring("boxed").contains("three 1s 300"));
    assert!(scoring("kcd").contains("six 6s 4800; straight, 1 to 5 500"));
    assert!(scoring("core --set full_house=1500").ends_with("three of a kind + a pair 1500"));
    assert!(scoring("par").starts_with("a sum of 21: 3 under par -3; a sum of 24: par 0"));
}

#[test]
fn the_card_states_only_the_rules_in_force() {
    let text = |rules| Sandbox::new().text(&format!("chart --rules {rules}")).replace('\n', " ");
    let (standard, facebook, core) = (text("standard"), text("facebook"), text("core"));
    for rule in ["first bank must be 500", "in a row costs 1,000", "A tie is shared"] {
        assert!(standard.contains(rule) && !core.contains(rule), "{rule}");
    }
    assert!(facebook.contains("Every bank must be 300") && !standard.contains("Every bank"));
    assert!(core.contains("the first to 10,000") && core.contains("bank if it wins"));
}

#[test]
fn every_preset_fits_the_page_in_type_that_can_be_read() {
    let sandbox = Sandbox::new();
    for preset in setaside_solver::Rules::presets() {
        sandbox.text(&format!("chart --rules {} --svg card.svg", preset.name));
        let svg = std::fs::read_to_string(sandbox.path("card.svg")).unwrap();
        for line in svg.lines().filter(|line| line.starts_with("<text")) {
            let numbers = line.split(['(', ')', ' ', '"']).filter_map(|word| word.parse().ok());
            let numbers: Vec<f64> = numbers.collect();
            let (y, size) = (numbers[1], numbers[3]);
            assert!(y <= 1010.0 && size >= 11.0, "{}: {line}", preset.name);
        }
    }
}

#[test]
fn a_win_chance_past_the_limit_is_refused_before_any_solve() {
    let sandbox = Sandbox::new();
    sandbox.assert_refused("chart --rules par --set rounds=200 --win-chance", "200,000 values");
    assert!(sandbox.cached_tables().is_empty());
}

#[cfg(unix)]
#[test]
fn a_failed_write_keeps_the_old_picture() {
    let sandbox = Sandbox::new();
    sandbox.write("card.svg", "an older card");
    let script = "trap '' XFSZ; ulimit -f 1; exec \"$0\" chart --rules core --svg card.svg";
    let mut shell = sandbox.program("sh");
    let run = shell.args(["-c", script, env!("CARGO_BIN_EXE_setaside")]).output().unwrap();
    assert_eq!(run.status.code(), Some(1));
    assert_eq!(std::fs::read(sandbox.path("card.svg")).unwrap(), b"an older card");
}

#[cfg(unix)]
#[test]
fn a_picture_goes_through_a_link_but_not_onto_a_rule_file() {
    let sandbox = Sandbox::new();
    sandbox.write("house.toml", "extends = 'core'");
    for (target, link) in [("real.svg", "card.svg"), ("house.toml", "slip.svg")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    sandbox.text("chart --rules core --svg card.svg");
    assert!(sandbox.path("card.svg").is_symlink() && sandbox.path("real.svg").is_file());
    sandbox.assert_refused("chart --rules core --svg slip.svg", "would overwrite");
}
