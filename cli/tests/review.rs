//! `setaside review`.

mod common;

use std::fs;

use common::Sandbox;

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
    assert!(text.contains("keep 1, bank 100  keep 111, bank 1,000"), "{text}");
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
