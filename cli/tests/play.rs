//! Whole games through `play`, and their records.

mod common;

use std::fs;

use common::play::{kill, outcome, play, record, states, waiting};
use common::{SHORT, Sandbox};
use serde_json::json;

fn fixture() -> String {
    fs::read_to_string(common::tests_folder().join("fixtures/version-1.game")).unwrap()
}

#[test]
fn farkle_is_killed_in_a_turn_and_resumed_to_the_end() {
    let sandbox = Sandbox::new();
    let flags = "--names Ann,Bob --set target=1500 --set farkle_penalty=200 --set floor=-200";
    kill(waiting(&sandbox, flags, "112346;keep 11;4445;bank 4445;farkle;+100;223346;+50;123456;"));
    let third_farkle = outcome(&sandbox, flags, "undo;farkle;");
    assert_eq!(third_farkle, json!([[800, -200], []]));
    let lines = "123456;keep 123456;122346;bank 1;+2000;";
    assert_eq!(outcome(&sandbox, "", lines), json!([[2400, 1800], ["Ann"]]));
}

#[test]
fn par_is_killed_before_the_hit_roll_and_resumed_to_the_end() {
    let sandbox = Sandbox::new();
    let flags = "--names Ann,Bob --rules par --set rounds=2";
    kill(waiting(&sandbox, flags, "66521;keep 66;654;bank 654;"));
    let lines = "33125;+6;66611;keep 666;12;keep 2;1;;+0;";
    assert_eq!(outcome(&sandbox, "", lines), json!([[3, 6], ["Bob"]]));
}

#[test]
fn every_variant_ends_with_the_right_scores() {
    let short = "--rules core --set target=500";
    let last_round = format!("{short} --set last_round=true");
    for (flags, lines, expected) in [
        (format!("{short} --names A"), "+300;farkle;+250;", json!([[550], ["A"]])),
        (format!("{last_round} --names A,B"), "+500;+500;", json!([[500, 500], ["A", "B"]])),
        (
            format!("{last_round} --names A,B,C --set tie=first"),
            "farkle;+500;+600;+600;",
            json!([[600, 500, 600], ["C"]]),
        ),
        (
            format!("{last_round} --names A,B,C --set welfare=excess --estimate"),
            "+100;+1100;+50;farkle;",
            json!([[100, 500, 650], ["C"]]),
        ),
        (
            format!("{short} --names A,B --set welfare=exact"),
            "111234;keep 111;+50;",
            json!([[0, 500], ["B"]]),
        ),
        (
            format!("{short} --names A,B --set high_stakes=piggyback"),
            "+300;2;15;bank 15;+50;5;take;12346;bank 1;",
            json!([[350, 600], ["B"]]),
        ),
        (
            format!("{last_round} --names A,B,C,D,E,F,G,H"),
            "+100;+600;leave d;farkle;+700;leave B;+50;+50;+50;score a 150;+50;+50;",
            json!([[200, 600, 50, 0, 700, 50, 50, 50], ["E"]]),
        ),
        (
            "--rules par-chips --set chips=3 --names A,B,C".into(),
            "-2;+1;+6;",
            json!([[0, 0, 9], ["C"]]),
        ),
        (
            "--rules par-race --set target=5 --set floor=-5 --names A,B".into(),
            "-9;+4;+10;",
            json!([[5, 4], ["A"]]),
        ),
        (
            "--rules par --set rounds=2 --names A,B,C --estimate".into(),
            "+1;+30;leave B;+2;+3;+0;",
            json!([[4, 30, 2], ["A"]]),
        ),
        (format!("{short} --names A,B"), "+300;leave A;", json!([[300, 0], ["B"]])),
        (format!("{short} --names A,B"), "+500;score A 400;+500;", json!([[400, 500], ["B"]])),
    ] {
        let sandbox = Sandbox::new();
        assert_eq!(outcome(&sandbox, &flags, lines), expected, "{flags}");
        assert_eq!(outcome(&sandbox, "", ""), expected, "resumed: {flags}");
    }
}

#[test]
fn members_take_their_teams_turns_in_order() {
    let flags = format!("{SHORT} --team Reds=Ann,Cy --team Blues=Bob,Di,Ed");
    let states = states(&Sandbox::new(), &flags, "+50;+50;+50;+50;leave Ed;+50;+50;");
    let movers: Vec<_> = states.iter().map(|state| state["mover"].as_str().unwrap()).collect();
    assert_eq!(movers, ["Ann", "Bob", "Cy", "Di", "Ann", "Ann", "Bob", "Cy"]);
}

#[test]
fn the_advice_and_the_chances_are_those_of_keep_and_odds() {
    let sandbox = Sandbox::new();
    let states = states(&sandbox, &format!("{SHORT} --names A,B"), "+300;112346;keep 11;1523;");
    let odds = sandbox.json(&format!("odds {SHORT} --scores 0,300"));
    assert_eq!(states[1]["players"][1]["chance"], odds["chances"][0]);
    let keep = sandbox.json(&format!("keep 1523 --turn 200 {SHORT} --scores 0,300"));
    assert_eq!(states[4]["options"][0]["value"], keep["options"][0]["value"]);
    assert_eq!(states[4]["text"].as_str().unwrap().lines().count(), 1);
}

#[test]
fn an_estimate_says_that_it_is_one() {
    let flags = format!("{SHORT} --names A,B,C,D");
    let answer = play(&Sandbox::new(), &flags, "112346;").answer();
    assert!(answer.matches("est. ").count() == 4 && answer.contains("an estimated"), "{answer}");
}

#[test]
fn a_mistyped_line_changes_nothing_and_says_what_was_expected() {
    let sandbox = Sandbox::new();
    play(&sandbox, "--names Ann,Bob --set target=1000 --set farkle_penalty=0", "112346;").answer();
    let before = record(&sandbox);
    for (line, cause) in [
        ("keep 12", "only dice that score can be set aside; expected `keep 1` or `keep 11`"),
        ("+500 2", "only under High Stakes; expected just `+500`"),
        ("score Ann 1000", "cannot take the mover to 1,000"),
        ("score Bob -1050", "-1,050 is under the floor, which is 0, since these rules have no"),
        ("keep 5", "from the roll 112346"),
        ("bank 11", "the opening takes 500"),
        ("1234", "expected `keep` or `bank`"),
        ("+525", "multiples of 50"),
        ("+99999999999", "limit"),
        ("score Cy 100", "one of Ann, Bob"),
        ("kep 1", "not a move"),
    ] {
        let run = play(&sandbox, "", &format!("{line};"));
        assert!(run.code == Some(0) && run.stderr.contains(cause), "{line}: {run:?}");
    }
    assert_eq!(record(&sandbox), before);
}

#[test]
fn undo_goes_back_to_the_start_across_a_resume() {
    let sandbox = Sandbox::new();
    let played = states(&sandbox, &format!("{SHORT} --names A,B"), "115234;;score B 200;+1000;");
    let undone = states(&sandbox, "", "undo;undo;undo;undo;");
    for (then, now) in played.iter().rev().zip(&undone) {
        assert_eq!((&then["players"], &then["options"]), (&now["players"], &now["options"]));
    }
}

#[test]
fn a_record_of_version_1_reads_the_same_however_it_is_saved() {
    let (sandbox, clean) = (Sandbox::new(), fixture());
    for text in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")),
        clean.replace('\n', " \n\n# a note\n"),
        clean.to_uppercase().replace("SIDE BOB", "SIDE Bob"),
        clean.trim_end().to_owned(),
        clean,
    ] {
        sandbox.write("g.game", &text);
        assert_eq!(outcome(&sandbox, "", ""), json!([[600, 1100], ["Bob"]]));
        assert_eq!(record(&sandbox), text);
        play(&sandbox, "", "undo;+550;").answer();
        assert_eq!(outcome(&sandbox, "", "")[0], json!([1150, 1100]));
    }
}

#[test]
fn a_wrong_line_is_named_and_the_file_is_left_as_it_was() {
    let sandbox = Sandbox::new();
    for (right, wrong, cause) in [
        ("game 1", "game 2", "line 1: this record is of version 2"),
        ("dice = 6", "dice = 9", "line 4: `dice`"),
        ("bank 15", "bank 23", "line 42: 23 cannot be kept"),
        ("turn Zoë", "turn Bob", "line 48: "),
        ("  farkle\n", "  keep 1", "line 57: expected a roll"),
    ] {
        let text = fixture().replace(right, wrong);
        sandbox.write("g.game", &text);
        sandbox.assert_refused("play --game g.game", cause);
        assert_eq!(record(&sandbox), text);
    }
}

#[test]
fn a_record_that_is_cut_anywhere_in_its_moves_is_resumed() {
    let (sandbox, whole) = (Sandbox::new(), fixture());
    for end in ["\ntu", "roll 1123", "11 (as ad", "  und", "turn Zo", "+20", "score Re"] {
        let cut = whole.find(end).unwrap() + end.len() + usize::from(end == "turn Zo");
        sandbox.write("g.game", &whole.as_bytes()[..cut]);
        let run = play(&sandbox, "", "score Bob 350;");
        assert!(run.code == Some(0) && run.stderr.contains("cut short"), "{end}: {run:?}");
        let whole_lines = &whole[..=whole[..cut - 1].rfind('\n').unwrap()];
        let last = String::from_utf8_lossy(&whole.as_bytes()[whole_lines.len()..cut]);
        let last = last.trim();
        assert_eq!(record(&sandbox), format!("{whole_lines}# {last}\n  score Bob 350\n"));
    }
}

#[test]
fn the_names_that_began_an_evening_resume_it() {
    let sandbox = Sandbox::new();
    play(&sandbox, &format!("{SHORT} --names A,B"), "+1000;rematch;rename B to C;");
    for names in ["A,B", "A,C"] {
        let resumed = sandbox.run(&format!("play --game g-2.game --names {names}"));
        assert!(resumed.stdout.contains("C to roll"), "{resumed:?}");
    }
}

#[test]
fn a_record_is_not_shared_or_mistaken_for_another_game() {
    let sandbox = Sandbox::new();
    let first = waiting(&sandbox, &format!("{SHORT} --names A,B"), "+50;");
    let second = play(&sandbox, "", "+100;");
    assert!(second.code == Some(1) && second.stderr.contains("has this game open"), "{second:?}");
    kill(first);
    sandbox.assert_refused("play --game g.game --names A,C", "other players");
    sandbox.assert_refused("play --game g.game --rules par", "other rules");
    sandbox.assert_refused("play --game g.game --seed 1", "other dice");
    sandbox.assert_refused("play --exact --practice --set target=1000000", "the limit is");
    sandbox.assert_refused("play --names A,a", "names must differ");
    sandbox.assert_refused("play --names A,B,C,D,E,F,G,H,I", "1 to 8 sides");
}

#[test]
fn names_are_asked_for_and_stay_text() {
    let sandbox = Sandbox::new();
    let lines = "#1 <b>\"x\", =1+2 (program);+50;score #1 <b>\"x\" 300;leave =1+2 (program);";
    play(&sandbox, SHORT, lines).answer();
    assert_eq!(outcome(&sandbox, "", ""), json!([[300, 0], ["#1 <b>\"x\""]]));
}

#[test]
fn an_impossible_result_of_par_is_told_what_is_possible() {
    let flags = "--names A,B --rules par --set rounds=1";
    let states = states(&Sandbox::new(), flags, "+7;-20;farkle;");
    let errors: Vec<_> = states[1..].iter().map(|state| state["error"].as_str().unwrap()).collect();
    assert!(errors[0].contains("scores +7: the hit roll can gain only 1, 2, 3, 4, 5, 6, 8,"));
    assert_eq!(errors[1], "no turn of Par scores -20: the worst is -19");
    assert!(errors[2].contains("like `+6`"));
}

#[test]
fn the_target_is_written_like_the_scores() {
    for (rules, goal) in [
        ("boxed", "reaches 10,000."),
        ("kcd", "first to 4,000."),
        ("par-race --set target=1005", "first to 1,005."),
    ] {
        let answer = play(&Sandbox::new(), &format!("--names A,B --rules {rules}"), "").answer();
        assert!(answer.contains(goal), "{answer}");
    }
}

#[test]
fn a_pipe_that_gets_nowhere_is_not_read_to_its_end() {
    for (flags, line, code, refusals) in
        [("--seed 1", ";", 0, 0), ("--names A,B", ";", 2, 100), ("--seed 1", "take;", 2, 100)]
    {
        let run = play(&Sandbox::new(), &format!("{SHORT} {flags}"), &line.repeat(500));
        let refused = run.stderr.matches("Nothing changed").count();
        assert_eq!((run.code, refused), (Some(code), refusals), "{flags}: {run:?}");
        assert_eq!(run.stdout.contains("Game over"), code == 0);
    }
}

/// The words that answer the last of `lines`, or the reason that it was refused.
fn last_answer(flags: &str, lines: &str) -> String {
    let last = states(&Sandbox::new(), flags, lines).pop().unwrap();
    last["error"].as_str().or(last["text"].as_str()).unwrap().to_owned()
}

#[test]
fn the_table_is_answered_in_the_terms_of_its_game() {
    let farkle = "--names A,B --rules boxed --set target=2000";
    let forced = &format!("{farkle} --set high_stakes=bonus --set high_stakes_optional=false");
    let (par, chips) = ("--names A,B --rules par", "--names A,B,C --rules par-chips --set chips=5");
    for (flags, lines, expected) in [
        (farkle, "+500;score A +100;", "A: was 500, now 600."),
        (farkle, "+500;score A -100;", "A: was 500, now 400."),
        (farkle, "450;", "a whole turn goes in as `+450`"),
        (farkle, "112346;bank 250;", "a whole turn goes in as `+250`"),
        (farkle, "112346;bank;", "200 cannot be banked: the opening takes 500"),
        (farkle, "112346;112356;", "`undo`"),
        (farkle, "112346;hint;", "farkle risk"),
        (farkle, "+500;join C 300;", "C joins on 300, and sits last."),
        (farkle, "skip;", "A skips the turn."),
        (farkle, "+2100;", "B to roll six dice, and needs 2,150 to lead."),
        (farkle, "rematch;", "a rematch follows a finished game"),
        (forced, "+500 2;", "B must take two dice, starting at 1,000."),
        (farkle, "+450;", "a turn that fell short goes in as `farkle`"),
        (farkle, "115234;11523;", "with dice from it, or `undo`"),
        (farkle, "join C;leave B;join B;", "B has left"),
        (par, "12;", "a whole turn goes in as `+12`"),
        (par, "11223;bank;", "would finish on 9: type `bank 11223`"),
        (par, "+0;+0;+6;+0;", "Round 3 of 10."),
        (chips, "-3;", "A pays B 3. A pays C only 2 of 3."),
        ("--names A --rules kcd --set target=1500", "111155;", "bank if that wins"),
    ] {
        let answer = last_answer(flags, lines);
        assert!(answer.contains(expected), "{lines} gave {answer}");
    }
    let help = last_answer(par, "help;");
    assert!(!help.contains("farkle") && !help.contains("take, fresh"), "{help}");
}

#[test]
fn the_command_that_began_a_game_resumes_it_after_a_late_arrival() {
    let (sandbox, flags) = (Sandbox::new(), "--names A,B --rules core --set target=500");
    outcome(&sandbox, flags, "join C 100;");
    assert_eq!(outcome(&sandbox, flags, ""), json!([[0, 0, 100], []]));
}

#[test]
fn json_holds_the_roll_to_choose_from() {
    let states = states(&Sandbox::new(), "--names A --rules core", "612341;");
    assert_eq!(
        [&states[0]["roll"], &states[1]["roll"]],
        [&json!(null), &json!([1, 1, 2, 3, 4, 6])]
    );
}

#[test]
fn each_rematch_has_a_record_of_its_own() {
    let sandbox = Sandbox::new();
    let flags = "--names A,B --rules core --set target=500";
    let scores = outcome(&sandbox, flags, "+500;rematch;+600;rematch;+100;");
    assert_eq!(scores, json!([[100, 0], []]));
    for (file, line) in [("g.game", "+500"), ("g-2.game", "+600"), ("g-3.game", "+100")] {
        assert!(fs::read_to_string(sandbox.path(file)).unwrap().ends_with(&format!("{line}\n")));
    }
}

const SHORT_TAVERN: &str = "--rules kcd --set target=1000 --names Ann,Bob";

#[test]
fn a_farkle_that_a_badge_could_save_goes_in_by_its_dice() {
    let flags = format!("{SHORT_TAVERN} --badge tin-resurrection");
    let states = states(&Sandbox::new(), &flags, "152346;keep 15;farkle;2346;farkle;");
    assert!(states[3]["error"].as_str().unwrap().contains("enter the dice"));
    assert_eq!(states[4]["options"].as_array().unwrap().len(), 2);
    assert_eq!(states[5]["mover"], "Bob");
}

#[test]
fn programs_get_a_joker_as_its_face_and_a_mistake_with_its_slots() {
    let (sandbox, flags) = (Sandbox::new(), format!("{SHORT_TAVERN} --dice weighted,devils-head"));
    let rolled = &states(&sandbox, &flags, "1J1234;bank ..1...;")[1];
    assert_eq!([&rolled["roll"], &rolled["jokers"]], [&json!([1, 1, 1, 2, 3, 4]), &json!([2])]);
    let review = sandbox.json("review g.game");
    let mistake = &review["players"][0]["mistakes"][0];
    assert_eq!(mistake["roll"], rolled["roll"]);
    assert_eq!(mistake["played"]["slots"], json!([3]));
    assert_eq!(mistake["best"]["jokers"], json!([2]));
}

#[test]
fn a_badge_line_without_dice_makes_the_best_use_of_its_kind() {
    let flags = format!("{SHORT_TAVERN} --badge gold-warlord");
    let states = states(&Sandbox::new(), &flags, "555246;badge reroll;badge bank;");
    assert!(states[2]["error"].as_str().unwrap().contains("no `badge reroll`"));
    assert_eq!(states[3]["winners"], json!(["Ann"]));
}

#[test]
fn a_spoilt_roll_and_a_pit_are_named() {
    let flags = format!(r#"{SHORT_TAVERN} --set spoils=["2222"] --set pits=[[600,1000]]"#);
    let text = play(&Sandbox::new(), &flags, "+700;222215;").answer();
    assert!(text.contains("2 2 2 2 spoils the roll. Bob farkles."), "{text}");
    assert!(text.contains("Ann to roll six dice, and needs 300 to get out of the pit."), "{text}");
}
