//! What the commands say, and the forms of input that they take.

mod common;

use std::fs;

use common::{Run, SHORT, Sandbox};

#[test]
fn the_first_line_is_a_sentence_to_act_on() {
    let sandbox = Sandbox::new();
    for (line, sentence) in [
        (
            "keep 125 --turn 900 --scores 9000,9900 --rules boxed",
            "Keep the 5, not the 1, and bank 950: 45.5% to win.",
        ),
        ("keep 115 --turn 2000", "Keep all three dice and roll all six again: worth"),
        ("keep 1123 --turn 2000", "Keep both 1s and bank 2,200."),
        ("keep 155234 --rules core", "Keep the 1, not the 5s, and roll five dice: worth"),
        (
            "keep 234 --turn 1300",
            "Farkle: nothing in 2 3 4 scores, and this turn's 1,300 points are lost.",
        ),
        ("odds --rules core", "This turn is worth 446.6 points on average."),
        ("odds --rules core --scores 0,0", "The player about to roll is 53.7% to win."),
    ] {
        let answer = sandbox.text(line);
        assert!(answer.starts_with(sentence), "{line}: {answer}");
    }
}

#[test]
fn the_answer_names_the_risk_the_rules_and_the_objective() {
    let answer = Sandbox::new().text(&format!("keep 125 --turn 600 --scores 100,300 {SHORT}"));
    assert!(answer.contains("44.4%"), "{answer}");
    assert!(
        answer
            .ends_with("Rules: core with target=1000. Playing for the win, at 100 against 300.\n")
    );
}

#[test]
fn all_lists_every_choice() {
    let sandbox = Sandbox::new();
    let keep = "keep 111555 --turn 500";
    let rows = |text: String| text.lines().filter(|line| line.starts_with(['1', '5'])).count();
    assert!(sandbox.text(keep).contains("more (--all lists them)"));
    assert_eq!(
        rows(sandbox.text(&format!("{keep} --all"))),
        sandbox.json(keep)["options"].as_array().unwrap().len()
    );
}

#[test]
fn dice_may_be_written_in_any_of_three_ways() {
    let sandbox = Sandbox::new();
    let expected = sandbox.text("keep 115234");
    assert_eq!(sandbox.text("keep 4 3 2 5 1 1"), expected);
    assert_eq!(sandbox.text("keep 1,1,5,2,3,4"), expected);
}

#[test]
fn odds_gives_each_seat_a_chance_and_no_keep() {
    let odds = Sandbox::new().json(&format!("odds --scores 100,300 {SHORT}"));
    let [mover, next] = [0, 1].map(|seat| odds["chances"][seat].as_f64().unwrap());
    assert!((mover + next - 1.0).abs() < 1e-12);
    assert_eq!(odds["objective"], "win");
    assert_eq!(odds["options"][0]["value"], mover);
    assert!(odds["options"][0].get("keep").is_none());
}

#[test]
fn solve_gives_the_published_figures_of_core_in_a_small_file() {
    let report = Sandbox::new().json("solve --rules core");
    assert!((report["chances"][0].as_f64().unwrap() - 0.536953031813).abs() < 1e-9);
    assert_eq!(report["head_start"]["points"], 200);
    assert!(report["bytes"].as_u64().unwrap() < 400_000);
}

#[test]
fn the_environment_sets_the_default_rules() {
    let sandbox = Sandbox::new();
    let under_core = |line| Run::of(sandbox.command(line).env("SETASIDE_RULES", "core")).answer();
    assert_eq!(under_core("odds"), sandbox.text("odds --rules core"));
    assert_eq!(under_core("odds --rules standard"), sandbox.text("odds"));
}

#[test]
fn every_preset_shown_reads_back_the_same() {
    let sandbox = Sandbox::new();
    let listing = sandbox.json("rules list");
    for preset in listing["presets"].as_array().unwrap() {
        let shown = sandbox.text(&format!("rules show {}", preset["name"].as_str().unwrap()));
        sandbox.write("shown.toml", &shown);
        assert_eq!(sandbox.text("rules show shown.toml"), shown);
    }
}

#[test]
fn a_rule_file_saved_by_notepad_reads_the_same() {
    let sandbox = Sandbox::new();
    sandbox.add_fixture("short.toml");
    let clean = fs::read_to_string(sandbox.path("short.toml")).unwrap();
    sandbox.write(
        "notepad.toml",
        format!("\u{feff}{}", clean.lines().collect::<Vec<_>>().join("\r\n")),
    );
    assert_eq!(sandbox.text("rules show notepad.toml"), sandbox.text("rules show short.toml"));
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let run = Run::of(Sandbox::new().command("keep 115234").stdout(writer));
    assert_eq!((run.code, run.stderr.as_str()), (Some(0), ""));
}

#[test]
fn every_help_has_examples() {
    let sandbox = Sandbox::new();
    let commands = "keep,odds,solve,rules,rules list,rules show,tables,tables list,tables info,tables verify,tables remove,";
    for command in commands.split(',') {
        let help = sandbox.text(&format!("{command} --help"));
        assert!(help.contains(&format!("Examples:\n  setaside {command}")), "{help}");
    }
}

#[test]
fn a_third_farkle_names_its_penalty_down_to_the_floor() {
    let sandbox = Sandbox::new();
    let short = "--set target=500 --set farkle_penalty=200 --set floor=-200 --farkles 2,0";
    for (flags, second_line) in [
        ("--farkles 2", "The third in a row: a penalty of 1,000."),
        ("--farkles 2 --set floor=0", "The third in a row: a penalty of 1,000."),
        (&format!("{short} --scores -150,0"), "The third in a row: a penalty of 50."),
        (
            &format!("{short} --scores -200,0"),
            "The third in a row, but the score is at the floor already.",
        ),
        ("--farkles 1", ""),
        ("--farkles 2 --rules boxed", ""),
    ] {
        let answer = sandbox.text(&format!("keep 2346 --turn 300 {flags}"));
        assert_eq!(answer.lines().nth(1), Some(second_line), "{flags}");
    }
}

#[test]
fn a_flag_or_a_change_that_has_no_effect_gets_one_note() {
    let sandbox = Sandbox::new();
    for (rules, flag, note) in [
        ("core", "--farkles 2", "--farkles has no effect"),
        ("core", "--on-board no", "--on-board has no effect"),
        ("boxed", "--set floor=-100 --set floor=-200", "`floor` has no effect without a"),
        ("greed", "--set straight=900", "`straight` has no effect with five dice"),
        ("core", "--set tie=first", "`tie` has no effect"),
        ("core", "--set welfare=excess", "`welfare` has no effect"),
        ("core", "--set high_stakes_bonus=500", "`high_stakes_bonus` has no effect"),
        ("par", "--set target=40", "`target` has no effect unless `ending` is \"target\""),
        ("par-race", "--set chips=5", "`chips` has no effect"),
    ] {
        let run = sandbox.run(&format!("odds --rules {rules} {flag}"));
        assert!(run.stderr.contains(note) && run.stderr.lines().count() == 1, "{run:?}");
        let plain = sandbox.text(&format!("odds --rules {rules}"));
        assert_eq!(run.answer().lines().next(), plain.lines().next());
    }
    for flags in ["--farkles 2 --on-board no --set floor=0", "--rules par-race --set target=40"] {
        assert_eq!(sandbox.run(&format!("odds {flags}")).stderr, "");
    }
}

#[test]
fn a_shown_key_that_has_no_effect_is_marked() {
    let is_marked = |preset| {
        let shown = Sandbox::new().text(&format!("rules show {preset}"));
        shown.lines().find(|line| line.starts_with("floor")).unwrap().contains("floor is then 0")
    };
    assert!(is_marked("kcd") && !is_marked("standard"));
}

#[test]
fn five_dice_are_chosen_where_five_are_rolled() {
    let text = Sandbox::new().text("choose --bag weighted --set dice=5 --set target=500");
    assert!(text.starts_with("Play Weighted and 4 Ordinary:"), "{text}");
}

#[test]
fn badges_that_are_easy_to_misjudge_get_a_note() {
    let notes = |flags| {
        Sandbox::new()
            .run(&format!("odds --rules kcd --set target=500 --scores 0,0 {flags}"))
            .stderr
    };
    assert!(notes("--badge tin-warlord --their-badge tin-defence").contains("is cancelled"));
    assert!(notes("--their-badge gold-headstart").contains("starts its player on 100"));
    assert!(notes("--set pits=[[600,900]]").contains("no effect"));
}

#[test]
fn a_keep_of_all_but_one_die_names_that_one() {
    let text = Sandbox::new().text("keep 223J46 --rules kcd --dice weighted,2xpie,devils-head");
    assert!(text.starts_with("Keep all but the 2 in slot "), "{text}");
}

#[test]
fn the_head_start_goes_to_the_first_player_where_the_second_is_favoured() {
    let (sandbox, rules) = (Sandbox::new(), "--rules five-thousand");
    let start = &sandbox.json(&format!("solve {rules}"))["head_start"];
    let points = start["points"].as_i64().unwrap();
    assert!(start["seat"] == 1 && points > 0, "{start}");
    let chance = |points| {
        let odds = sandbox.json(&format!("odds {rules} --seat 1 --scores {points},0"));
        odds["chances"][0].as_f64().unwrap()
    };
    assert!((chance(points) - start["first_player_chance"].as_f64().unwrap()).abs() < 1e-9);
    for other in [points - 50, points + 50] {
        assert!((chance(other) - 0.5).abs() > (chance(points) - 0.5).abs());
    }
    assert!(sandbox.text(&format!("solve {rules}")).contains("to the first player"));
}
