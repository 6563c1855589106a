//! Thirty, Midnight and Threes through the commands: whole games, their words, and their cards.

mod common;

use common::play::{outcome, play, record};
use common::{Run, Sandbox};
use serde_json::{Value, json};
use setaside_solver::{Advisor, Event, Move, Position, RuleDraft, Stage, Strategy};

const THREE: &str = "--names Ann,Bob,Cy";

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(text.contains(phrase), "no {phrase:?} in:\n{text}");
    }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Reviews the game on record, alone and twice over, and drills Ann's first mistake.
fn review_and_drill(sandbox: &Sandbox, habit: &str, roll: &str) -> String {
    assert_says(&sandbox.text("review g.game"), &["Ann: mistakes"]);
    sandbox.write("h.game", record(sandbox));
    assert_says(&sandbox.text("review g.game h.game"), &[&format!("--habit {habit} ")]);
    sandbox.write("lines", format!("keep {}\n", &roll[..1]));
    let lines = std::fs::File::open(sandbox.path("lines")).unwrap();
    let drill = Run::of(sandbox.command("drill g.game --name Ann").stdin(lines)).answer();
    assert_says(&drill, &["Ann got this one wrong in a game.", roll, "Best: "]);
    drill
}

#[test]
fn three_play_for_lives_with_either_victim() {
    for (victim, first, second) in [("next", "Bob", "Cy"), ("previous", "Cy", "Bob")] {
        let sandbox = Sandbox::new();
        let flags = format!("--rules thirty --set lives=4 --set victim={victim} {THREE}");
        let start = play(&sandbox, &flags, "666661;keep 666661;123456;").answer();
        let each = format!("Each hit costs {first} 1 life.");
        assert_says(&start, &["4 lives", &each, "five dice for the hit number, 1.", "come to 1."]);

        // Resumed in the middle of the run.
        let out = play(&sandbox, "", "23456;undo;11123;23;-2;").answer();
        let (lost, under) =
            (format!("{first} loses 4 lives."), format!("{second} is 2 under par."));
        assert_says(&out, &["Ann hits for 4.", &lost, &format!("for {first}: out."), &under]);
        assert!(!out.contains("scores") && !out.contains("points"), "{out}");
        assert_says(&sandbox.text("review g.game"), &["player  lives", "lives v top rival"]);

        assert_eq!(outcome(&sandbox, "", "+2;")[0], json!([4, 0, 0]));
        review_and_drill(&sandbox, "settles", "1 6 6 6 6 6");
    }
}

#[test]
fn a_round_of_midnight_speaks_of_qualifying_and_the_score_to_beat() {
    let sandbox = Sandbox::new();
    let flags = format!("--rules midnight {THREE}");
    let start = play(&sandbox, &flags, "146652;keep 6;16652;keep 166;45;keep 45;").answer();
    let (before, after) = start.split_once("Ann scores 23.").unwrap();
    assert_says(before, &["It takes a 1 and a 4 to qualify.", "It still takes a 4 to qualify."]);
    assert!(!before.contains("to beat") && !before.contains("to lead"), "{before}");
    assert_says(after, &["The score to beat is 23."]);

    let rest = play(&sandbox, "", "+24;undo;666655;keep 66665;1;keep 1;").answer();
    assert_says(&rest, &["Too few dice", "The turn fails to qualify. Bob scores 0."]);
    assert_eq!(outcome(&sandbox, "", "+22;")[0], json!([23, 0, 22]));
    assert_says(&sandbox.text("review g.game"), &["none to beat", "23 to beat"]);
    assert_says(&review_and_drill(&sandbox, "passes-needed", "1 2 4 5 6 6"), &["to qualify."]);
}

#[test]
fn in_threes_a_player_who_has_had_no_turn_has_no_score_to_beat() {
    let sandbox = Sandbox::new();
    let flags = format!("--rules threes {THREE}");
    let start = play(&sandbox, &flags, "33126;keep 33126;").answer();
    let (before, after) = start.split_once("Ann scores 9.").unwrap();
    assert!(!before.contains("to beat"), "{before}");
    assert_says(after, &["The score to beat is 9."]);
    assert_says(&play(&sandbox, "", "+12;undo;+0;").answer(), &["The score to beat is 0."]);
    assert_says(&play(&sandbox, "", "+4;").answer(), &["Bob wins."]);
    review_and_drill(&sandbox, "keeps-poor", "1 2 3 3 6");

    let later = "odds --rules threes --set rounds=3 --scores 10,9,15 --turns-left 2";
    assert_says(&sandbox.text(later), &["to beat is 15, so this turn needs 4 or less to lead."]);
    let no_blanks = format!("{later} --set faces=1");
    assert_says(&sandbox.text(&no_blanks), &["15, which this turn cannot beat."]);
    let last = "odds --rules midnight --set rounds=3 --turns-left 1 --scores";
    assert_says(&sandbox.text(&format!("{last} 10,45")), &["45, which this turn cannot beat."]);
    assert!(!sandbox.text(&format!("{last} 40,30")).contains("to beat"));
}

#[test]
fn a_table_for_lives_serves_fewer_players_and_lives() {
    let sandbox = Sandbox::new();
    sandbox.text("solve --rules thirty --set lives=6 --players 3 --out t.table");
    let named = sandbox.json("odds --table t.table --rules thirty --scores 5,0,6");
    let own = sandbox.json("odds --rules thirty --scores 5,6");
    assert!((number(&named["chances"][0]) - number(&own["chances"][0])).abs() < 1e-9);
    sandbox.assert_refused("odds --table t.table --scores 5,7", "2 players with up to 7 lives");
}

#[test]
fn one_round_is_solved_for_eight_with_no_table() {
    let sandbox = Sandbox::new();
    let solved = sandbox.json("solve --rules midnight --players 8");
    let odds = sandbox.json("odds --rules midnight --scores 0,0,0,0,0,0,0,0 --turns-left 8");
    assert_eq!((&solved["exact"], &solved["chances"]), (&json!(true), &odds["chances"]));
}

#[test]
fn in_one_round_a_score_is_what_a_finished_turn_made() {
    let flags = format!("--rules midnight {THREE}");
    let game =
        play(&Sandbox::new(), &flags, "+20;score Ann 21;score Ann 42;score Cy 22;join Di 9;+5;+4;");
    assert_says(&game.stdout, &["now 21.", "Ann wins."]);
    let said = game.stderr + &game.stdout;
    assert_says(&said, &["no turn of Midnight scores 42"]);
    assert_eq!(said.matches("has not had their turn").count(), 2, "{said}");
    let left = play(&Sandbox::new(), &flags, "+20;leave Ann;score Ann 21;");
    assert!(!(left.stderr + &left.stdout).contains("has not had their turn"));
}

#[test]
fn missed_turns_are_no_head_start_where_the_lowest_wins() {
    let flags = "--rules threes --set rounds=3 --names Ann,Bob";
    let game = play(&Sandbox::new(), flags, "+6;join Cy;+7;+5;join Dee;join Dee 8;");
    assert_says(&game.stdout, &["Cy joins on 0", "Dee joins on 8"]);
    assert_says(
        &(game.stderr + &game.stdout),
        &["give Dee a score for the turns that they missed"],
    );
}

#[test]
fn explanations_give_the_chance_that_decides() {
    let sandbox = Sandbox::new();
    for (line, phrase) in [
        // After 1 2, only a 3 or a 1 stays under 5.
        ("126 --kept 33 --rules threes --scores 0,0,5 --turns-left 2", "takes the lead 33.3% of"),
        (
            "5552 --kept 14 --rules midnight --scores 0,0,0,0,3 --turns-left 4",
            "the best average does",
        ),
        (
            "665541 --rules midnight --scores 0,21,0 --turns-left 2",
            "on 21 has yet to finish a turn",
        ),
        ("23 --kept 6666 --rules midnight", "the turn can no longer qualify"),
        (
            "665541 --rules midnight --set ending=target --set floor=0 --scores 5,20",
            "reaches the target",
        ),
        ("552 --kept 665 --rules thirty --scores 1,20", "with 1 life against the victim's 20"),
        ("6 --kept 66665 --rules thirty --scores 1,0,20", "take 5 lives from the third player"),
        ("1 --kept 66655 --rules thirty --scores 1,20", "you lose all your lives, and are out"),
        ("6 --kept 16665 --rules midnight", "Keep the 6 and fail to qualify."),
    ] {
        assert_says(&sandbox.text(&format!("keep {line} --why")), &[phrase]);
    }
    let keep = sandbox.json("keep 65 --kept 1666 --rules midnight");
    assert!((number(&keep["options"][0]["qualifying_chance"]) - 1.0 / 6.0).abs() < 1e-12);
}

#[test]
fn each_preset_is_practised_exported_verified_and_simulated() {
    for rules in ["thirty --set lives=8", "midnight", "threes"] {
        let sandbox = Sandbox::new();
        let flags = format!("--rules {rules} --names Ann --opponent expert --seed 1");
        assert_says(&play(&sandbox, &flags, &";".repeat(150)).answer(), &["Game over"]);
        assert!(!sandbox.text("review g.game").contains("Ann: mistakes"));

        let worth = number(&sandbox.json(&format!("odds --rules {rules}"))["options"][0]["value"]);
        let exported = sandbox.json(&format!("export values --rules {rules}"));
        assert!((number(&exported["value"]) - worth).abs() < 1e-9, "{exported}");
        sandbox.text(&format!("solve --rules {rules} --players 3 --out t.table"));
        assert_eq!(sandbox.json("tables verify t.table")["holds"], true);

        for (strategy, flag) in [("card", ""), ("simple-card", "--simple")] {
            let stated = sandbox.json(&format!("chart --rules {rules} {flag} --win-chance"));
            let games = format!("simulate {strategy} optimal --rules {rules} --games 20000");
            let won = number(&sandbox.json(&games)["players"][0]["wins"]);
            // Four standard errors.
            assert!((won - number(&stated["win_chance"])).abs() < 0.014, "{rules}: {won}");
        }
    }
}

#[test]
fn each_card_scores_what_it_states_and_comes_near_perfect_play() {
    const TURNS: usize = 20_000;
    let mut random = 1_u64;
    let mut below = |ways: u64| {
        random = random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (random >> 33) % ways
    };
    for (preset, key, value) in [
        ("thirty", "dice", "6"),
        ("thirty", "hits", "chain"),
        ("par", "winner", "lowest"),
        ("par", "par", "27"),
        ("midnight", "needs", "14"),
        ("midnight", "needs", "66"),
        ("threes", "dice", "5"),
        ("threes", "faces", "[9,0,4,4,1,7]"),
    ] {
        let draft = RuleDraft::preset(preset).unwrap().set(key, value).unwrap();
        let rules = draft.build().unwrap();
        let (advisor, start) = (Advisor::new(&rules), Position::start(&rules, 1).unwrap());
        for (strategy, flag) in [(Strategy::Card, ""), (Strategy::SimpleCard, "--simple")] {
            let card = format!("chart --rules {preset} --set {key}={value} {flag}");
            let card = Sandbox::new().json(&card);
            let (mut sum, mut squares) = (0.0, 0.0);
            for _ in 0..TURNS {
                let mut turn = start.clone();
                let score = loop {
                    let made = match turn.stage() {
                        Stage::Choose(_) => advisor.play_as(strategy, &turn).unwrap(),
                        _ => Move::Roll(turn.roll_dice(&mut below).unwrap()),
                    };
                    if let Some(Event::Scored(score)) = turn.play(made).unwrap().first() {
                        break f64::from(score.get());
                    }
                };
                (sum, squares) = (sum + score, squares + score * score);
            }
            let mean = sum / TURNS as f64;
            let spread = (squares / TURNS as f64 - mean * mean).sqrt();
            let error = 4.0 * spread / (TURNS as f64).sqrt();
            assert!((mean - number(&card["points"])).abs() < error, "{mean}: {card}");
            let most = if strategy == Strategy::Card { 0.02 } else { 0.15 } * spread;
            assert!((1e-6..most).contains(&number(&card["loss"])), "{card}");
        }
    }
}

#[test]
fn par_follows_the_dice_unless_it_is_set() {
    let sandbox = Sandbox::new();
    let par = |rules: &str| sandbox.json(&format!("rules show {rules}"))["par"].clone();
    let file = sandbox.text("rules show thirty");
    assert_says(&file, &["\n# par = 30 "]);
    sandbox.write("same.toml", &file);
    sandbox.write("five.toml", file.replace("dice = 6", "dice = 5"));
    sandbox.write("set.toml", sandbox.text("rules show thirty --set dice=5 --set par=30"));
    let pars = ["same.toml", "five.toml", "thirty --set dice=5", "set.toml"].map(par);
    assert_eq!(pars, [30, 24, 24, 30].map(Value::from));
    sandbox.text("solve --rules thirty --set lives=3");
    sandbox.text("solve --rules same.toml --set lives=3");
    sandbox.text("solve --rules set.toml --set lives=3");
    assert_eq!(sandbox.cached_tables().len(), 2);
    assert_says(&sandbox.text("tables list"), &["par=30"]);
    sandbox.assert_refused("odds --rules thirty --set par=0", "from 24 to 36, not 0");
}
