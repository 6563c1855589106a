//! `setaside review`.

mod common;

use std::fs;

use common::Sandbox;
use serde_json::json;

const HEADER: &str = "setaside game 1\nrule extends = \"core\"\nrule target = 1000\n";

/// Ann passes over a win, and Bob takes his.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::new();
    let moves = "roll 111234\nbank 1\nroll 111234\nbank 111\n";
    sandbox.write("a.game", format!("{HEADER}side Ann\nside <b>&Bob\n{moves}"));
    sandbox
}

#[test]
fn the_json_adds_up_to_the_result() {
    let review = sandbox().json("review a.game");
    let number = |side: usize, field: &str| review["players"][side][field].as_f64().unwrap();
    let luck = number(0, "luck") - number(1, "luck");
    assert!((number(0, "start") + luck - number(0, "loss") + number(1, "loss")).abs() < 1e-6);
    assert_eq!((number(0, "score"), number(1, "score")), (100.0, 1000.0));
    assert_eq!(review["players"][1]["name"], "<b>&Bob");
}

#[test]
fn the_report_names_the_better_play_and_the_picture_keeps_names_as_text() {
    let sandbox = sandbox();
    let text = sandbox.text("review a.game --svg a.svg");
    assert!(text.contains("keep 1 and bank 100  keep 111 and bank 1,000"), "{text}");
    assert!(fs::read_to_string(sandbox.path("a.svg")).unwrap().contains(">&lt;b&gt;&amp;Bob<"));
}

#[test]
fn the_report_says_what_it_could_not_rate() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", format!("{HEADER}side A\nside B\n+300\nscore A 350\n"));
    let text = sandbox.text("review a.game");
    assert!(text.contains("skill: 1 turn entered by result alone and 1 correction."), "{text}");
}

#[test]
fn wrong_input_is_refused() {
    let sandbox = sandbox();
    sandbox.write("alone.game", format!("{HEADER}side Ann\n"));
    sandbox.assert_refused("review alone.game", "two sides or more");
    sandbox.assert_refused("review missing.game", "missing.game");
    sandbox.assert_refused("review a.game --svg a.game", "would overwrite");
}

#[test]
fn mean_turns_and_farkle_rates_count_rolled_and_entered_turns_alike() {
    let sandbox = Sandbox::new();
    let figures = |record: String| {
        sandbox.write("a.game", record);
        let players = sandbox.json("review a.game")["players"].take();
        [0, 1].map(|side| {
            let player = &players[side];
            json!([player["turns"], player["mean_turn"], player["farkle_rate"]])
        })
    };
    let start = format!("{HEADER}side A\nside B\n");
    assert_eq!(figures(format!("{start}+50\n"))[1], json!([0, null, null]));
    let moves = "+300\nfarkle\n112346\nbank 11\n+150\n223346\n+450\n+100\nscore A 50\n";
    assert_eq!(figures(start + moves), [json!([4, 150.0, 0.25]), json!([3, 200.0, 1.0 / 3.0])]);
    assert!(sandbox.text("review a.game").contains("B           3        200        33.3%"));

    let start = "setaside game 1\nrule extends = \"par\"\nrule rounds = 2\nside A\nside B\n";
    let moves = "+6\n11223\nbank 11223\n-1\n+0\n";
    assert_eq!(figures(format!("{start}{moves}")), [json!([2, 2.5, null]), json!([2, -7.5, null])]);
}

#[test]
fn a_late_arrival_starts_at_no_chance_and_a_skip_is_no_turn() {
    let sandbox = Sandbox::new();
    let moves = "111234\nbank 1\nskip\njoin C 200\n+50\nfarkle\n111234\nbank 1\n";
    sandbox.write("a.game", format!("{HEADER}side A\nside B\n{moves}"));
    let review = sandbox.json("review a.game");
    let standings = review["standings"].as_array().unwrap();
    let has_chance = standings.iter().map(|at| at["chances"][2].as_f64().unwrap() > 0.0);
    assert_eq!(has_chance.collect::<Vec<_>>(), [false, false, false, true, true, true, true]);
    let (b, c) = (&review["players"][1], &review["players"][2]);
    assert_eq!(json!([b["turns"], b["luck"], b["loss"], c["start"]]), json!([1, 0.0, 0.0, 0.0]));
    assert_eq!(c["mistakes"][0]["scores"], json!([150, 0, 200]));
    let text = sandbox.text("review a.game --svg a.svg");
    assert!(text.contains("1 skipped turn and 1 late arrival."), "{text}");
}

#[test]
fn turns_played_alone_are_neither_luck_nor_skill() {
    let sandbox = Sandbox::new();
    sandbox.write("a.game", format!("{HEADER}side A\n111234\nbank 1\njoin B 0\n"));
    let a = &sandbox.json("review a.game")["players"][0];
    assert_eq!(
        json!([a["start"], a["luck"], a["loss"], a["mean_turn"]]),
        json!([1.0, 0.0, 0.0, 100.0])
    );
}

#[test]
fn several_records_give_each_player_the_means_over_the_games_with_their_choices() {
    let sandbox = sandbox();
    let header = format!("{HEADER}side Cy\nside ANN\n");
    sandbox.write("b.game", format!("{header}+100\nroll 155234\nbank 5\n"));
    sandbox.write("totals.game", format!("{header}+300\n+1000\n"));
    sandbox.write("alone.game", format!("{HEADER}side Ann\nroll 111234\nbank 1\n"));
    sandbox.write("program.game", format!("{HEADER}side Cy\nprogram Ann\n+1000\n"));
    let (a, b) = (sandbox.json("review a.game"), sandbox.json("review b.game"));
    let (a, b) = (&a["players"][0], &b["players"][1]);
    let habit =
        json!({"name": "breaks up three of a kind", "key": "breaks-sets", "cost": a["loss"]});
    assert_eq!((&a["games"], &a["habits"]), (&json!(1), &json!([habit])));

    let files = "a.game b.game totals.game alone.game program.game";
    let all = sandbox.json(&format!("review {files}"));
    let players = all["players"].as_array().unwrap();
    let counts =
        players.iter().map(|it| json!([it["name"], it["games"], it["finished"], it["wins"]]));
    assert_eq!(
        json!(Vec::from_iter(counts)),
        json!([["ANN", 3, 2, 1.0], ["<b>&Bob", 1, 1, 1.0], ["Cy", 3, 2, 1.0], ["Ann", 1, 1, 0.0]])
    );
    let (ann, number) = (&players[0], |value: &serde_json::Value| value.as_f64().unwrap());
    assert_eq!(ann["losses"], json!([a["loss"], b["loss"]]));
    assert!((number(&ann["loss"]) - (number(&a["loss"]) + number(&b["loss"])) / 2.0).abs() < 1e-12);
    let costs = ann["habits"].as_array().unwrap().iter().map(|habit| number(&habit["cost"]));
    assert!((costs.sum::<f64>() - number(&ann["loss"])).abs() < 1e-12);
    assert_eq!(json!([players[2]["loss"], players[2]["habits"]]), json!([null, []]));

    let text = sandbox.text(&format!("review {files} --svg all.svg"));
    assert!(text.contains("drill --habit breaks-sets --rules core --set target=1000\n"), "{text}");
    assert!(text.contains("play for points has no winning chance: 1 game."), "{text}");
    assert!(fs::read_to_string(sandbox.path("all.svg")).unwrap().contains(">ANN<"));
}

#[test]
fn among_several_records_a_repeat_counts_once_and_a_bad_one_is_named() {
    let sandbox = sandbox();
    assert_eq!(sandbox.json("review a.game ./a.game")["players"][0]["games"], 1);
    sandbox.write("bad.game", "a shopping list\n");
    sandbox.assert_refused("review a.game bad.game", "bad.game: line 1");
}

#[test]
fn cached_findings_change_no_answer_even_if_damaged_or_from_another_table() {
    let sandbox = sandbox();
    let moves = "roll 155234\nbank 5\n+100\n";
    sandbox.write("b.game", format!("{HEADER}side Ann\nside B\nside C\n{moves}"));
    let review = |flag: &str| sandbox.json(&format!("review a.game b.game {flag}"));
    let (estimated, exact) = (review("--estimate"), review("--exact"));
    assert_eq!((&estimated["exact"], &exact["exact"]), (&json!(false), &json!(true)));
    let alone = sandbox.json("review b.game --exact");
    assert_eq!(exact["players"][0]["losses"][1], alone["players"][0]["loss"]);

    let memo = fs::read_to_string(sandbox.path("cache/reviews.txt")).unwrap();
    assert_eq!(memo.lines().count(), 3);
    assert_eq!((review("--estimate"), &review("--exact")), (estimated, &exact));
    assert_eq!(fs::read_to_string(sandbox.path("cache/reviews.txt")).unwrap(), memo);
    for damaged in [&memo.replace(";4", ";3"), &memo[..memo.len() - 9], "\u{0}é"] {
        sandbox.write("cache/reviews.txt", damaged);
        assert_eq!(review("--exact"), exact);
    }
}
