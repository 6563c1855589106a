//! `drill` through a pipe, and the file of its progress.

mod common;

use std::fs;
use std::path::PathBuf;

use common::{Run, Sandbox, tests_folder};
use serde_json::{Value, json};

const RULES: &str = "--rules boxed --set target=2000";

const GAME: &str = "setaside game 1\nrule extends = 'boxed'\nrule target = 2000\nside Ann\nside Bob\n\
    roll 555523\nkeep 5\nroll 23346\nroll 666234\nkeep 666\nroll 234\n+500\nroll 152336\nkeep 15\n";

fn run(sandbox: &Sandbox, flags: &str, lines: &str) -> Run {
    sandbox.write("lines", lines.replace(';', "\n"));
    let lines = fs::File::open(sandbox.path("lines")).unwrap();
    Run::of(sandbox.command(&format!("drill {flags}")).stdin(lines))
}

fn states(sandbox: &Sandbox, flags: &str, lines: &str) -> Vec<Value> {
    let answer = run(sandbox, &format!("{flags} --json"), lines).answer();
    answer.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The name must never change, or stored progress would not be found.
fn progress_file(sandbox: &Sandbox) -> PathBuf {
    fs::create_dir_all(sandbox.path("games")).unwrap();
    sandbox.path("games").join("farkle-11898432828742038932.drill")
}

#[test]
fn a_record_s_mistakes_come_first_and_are_priced_as_keep_prices_them() {
    let sandbox = Sandbox::new();
    sandbox.write("g.game", GAME);
    let told = states(&sandbox, "g.game --name ann", "keep 6;bnk;keep 5;");
    assert_eq!(told[0]["position"]["roll"], json!([2, 3, 5, 5, 5, 5]));
    assert!(told[1..3].iter().all(|state| state["error"].is_string() && state["answered"] == 0));

    let advice = sandbox.json(&format!("keep 555523 --scores 0,0 {RULES}"));
    let options = advice["options"].as_array().unwrap();
    let value = |option: &Value| option["value"].as_f64().unwrap();
    let played = options.iter().find(|option| option["line"] == "keep 5").unwrap();
    let verdict = &told[3]["verdict"];
    assert_eq!((&verdict["right"], &verdict["best"]), (&json!(false), &options[0]["line"]));
    assert!((verdict["cost"].as_f64().unwrap() - value(&options[0]) + value(played)).abs() < 1e-12);
    assert!(verdict["why"].is_string());
    assert_eq!(told[3]["source"], "drawn");

    // The next run goes on from the same position.
    let again = states(&sandbox, "g.game --name ann", "");
    assert_eq!((&again[0]["position"], &again[0]["answered"]), (&told[3]["position"], &json!(1)));
    sandbox.assert_refused("drill g.game --name Zed", "nobody called \"Zed\"");
}

#[test]
fn without_records_it_reads_the_folder_of_games() {
    let sandbox = Sandbox::new();
    fs::write(progress_file(&sandbox).with_file_name("game1.game"), GAME).unwrap();
    let text = run(&sandbox, &format!("{RULES} --name Bob"), "").answer();
    assert!(text.contains("Bob got this one wrong in a game."), "{text}");
    assert_eq!(states(&sandbox, common::SHORT, "")[0]["source"], "drawn");
}

#[test]
fn a_seed_gives_the_same_positions_and_a_habit_may_have_none() {
    let sandbox = Sandbox::new();
    let first =
        |seed| states(&sandbox, &format!("{RULES} --seed {seed}"), "")[0]["position"].take();
    let [one, other, again] = [1, 2, 1].map(first);
    assert!(one == again && one != other);
    let text = run(&sandbox, &format!("{RULES} --habit takes-offers"), "").answer();
    assert!(text.contains("No position was found"), "{text}");
    sandbox.assert_refused("drill --habit sloth", "spare-5s");
}

#[test]
fn progress_of_version_1_opens_whole_and_other_files_are_left_alone() {
    let sandbox = Sandbox::new();
    let (path, sample) = (progress_file(&sandbox), tests_folder().join("fixtures/version-1.drill"));
    let sample = fs::read_to_string(sample).unwrap();
    fs::write(&path, &sample).unwrap();
    let state = &states(&sandbox, RULES, "")[0];
    assert_eq!([&state["answered"], &state["right"], &state["waiting"]], [1, 0, 3]);
    assert_eq!(fs::read_to_string(&path).unwrap(), sample);

    let spoilt = [
        (sample.replace("drill 1", "drill 2").into_bytes(), "from a newer version"),
        (sample.replace("end\n", "").into_bytes(), "damaged at line"),
        (vec![0xff, 0], "cannot read"),
    ];
    for (bytes, cause) in spoilt {
        fs::write(&path, &bytes).unwrap();
        sandbox.assert_refused(&format!("drill {RULES}"), cause);
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
}
