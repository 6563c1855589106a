//! Rules and numbers as people type them mean the same as the clean form, or the message says why not.

mod common;

use common::{SHORT, Sandbox};
use serde_json::json;

#[test]
fn values_of_keys() {
    let sandbox = Sandbox::new();
    let cases = [
        ("target=12,500", json!(12500)),
        ("floor=-2,000", json!(-2000)),
        ("last_round=False", json!(false)),
        ("last_round=off", json!(false)),
        ("last_round=YES", json!(true)),
        ("welfare=no", json!("off")),
        ("tie=“first”", json!("first")),
        ("six_of_a_kind=5,000", json!(5000)),
        ("four_of_a_kind=2T", json!([2000, 400, 600, 800, 1000, 1200])),
        ("five_of_a_kind=3t --set three_of_a_kind=100", json!(300)),
        ("full_house=[T,2T,0,0,0,750]", json!([1000, 400, 0, 0, 0, 750])),
    ];
    for (change, expected) in cases {
        let key = change.split('=').next().unwrap();
        assert_eq!(sandbox.json(&format!("rules show --set {change}"))[key], expected, "{change}");
    }
}

#[test]
fn a_full_house_goes_by_the_face_of_the_three() {
    let sandbox = Sandbox::new();
    for (roll, points) in [("22233", 850), ("22333", 900)] {
        let advice =
            sandbox.text(&format!("keep {roll} --turn 0 --set full_house=[0,850,900,0,0,0]"));
        assert!(advice.contains(&format!(" {points} ")), "{advice}");
    }
}

#[test]
fn thousands_commas_in_flags() {
    let sandbox = Sandbox::new();
    for line in [
        "keep 15 --turn 1,000",
        "odds --set high_stakes=piggyback --offer 2:1,050",
        "export turns --where turn_total=1,000..1,100",
        &format!("simulate points bank-at:1,000 --games 1,000 --max-turns 2,000 {SHORT}"),
    ] {
        assert_eq!(sandbox.text(line), sandbox.text(&line.replace(',', "")));
    }
    let results = sandbox.json(&format!("simulate bank-at:1,000,points --games 2 {SHORT}"));
    assert_eq!(results["players"][0]["strategy"], "bank-at:1000");
    for scores in ["0,500", "100,500"] {
        let run = sandbox.run(&format!("odds --scores {scores} {SHORT}"));
        assert!(run.code == Some(0) && !run.stderr.contains("comma"), "{run:?}");
    }
}

#[test]
fn refusals_name_the_real_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("house.toml", "target = 5000");
    for (line, cause) in [
        ("odds --scores 9,500", "9,500 is two scores: for one, write 9500"),
        ("odds --scores 500,10,000", "write 10000"),
        ("odds --set singles=[1,000,0,0,50,0]", "write 1000, not 1,000"),
        ("odds --set three_of_a_kind=[1,500,200,300,400,500,600]", "write 1000, not 1,000"),
        ("odds --set three_of_a_kind=2T", "`three_of_a_kind` must be"),
        ("odds --set six_of_a_kind=2000000000T", "`six_of_a_kind` must be"),
        ("odds --set target=10,00", "`target` must be"),
        ("keep 15 --turn 0,500", "not a whole number"),
        ("simulate points bank-at:300,500", "bank-at:300,bank-at:500"),
        ("odds --rules house", "house.toml"),
        ("export policy --where score_1=0", "--players"),
        ("export values --rules par --where score_2=0", "--players"),
    ] {
        sandbox.assert_refused(line, cause);
    }
}

#[test]
fn a_line_that_is_not_toml_comes_back_corrected() {
    let sandbox = Sandbox::new();
    for (typed, corrected) in [
        ("tie = first", "tie = \"first\""),
        ("tie = “first” # ours", "tie = \"first\""),
        ("extends = boxed", "extends = \"boxed\""),
        ("welfare = off", "welfare = \"off\""),
        ("last_round = True", "last_round = true"),
        ("last_round = off", "last_round = false"),
        ("target = 10,000", "target = 10000"),
        ("target: 5000", "target = 5000"),
        ("four_of_a_kind = 2T", "four_of_a_kind = \"2T\""),
        ("full_house = [2T, 0, 0, 0, 0, 0]", "full_house = [\"2T\", 0, 0, 0, 0, 0]"),
    ] {
        sandbox.write("house.toml", typed);
        sandbox.assert_refused("rules show house.toml", &format!("`{corrected}`"));
        sandbox.write("house.toml", corrected);
        sandbox.text("rules show house.toml");
    }
}

#[test]
fn a_multiplier_without_its_t_gets_a_note() {
    let sandbox = Sandbox::new();
    sandbox.write("house.toml", "four_of_a_kind = 2");
    for line in ["rules show house.toml", "rules show --set four_of_a_kind=2"] {
        assert!(sandbox.run(line).stderr.contains("\"2T\""), "{line}");
    }
    assert_eq!(sandbox.run("rules show zilch").stderr, "");
}

#[test]
fn a_rule_file_in_utf_16() {
    let sandbox = Sandbox::new();
    let clean = sandbox.text("rules show kcd");
    let saved = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
    for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
        sandbox.write("house.toml", saved.encode_utf16().flat_map(bytes_of).collect::<Vec<_>>());
        assert_eq!(sandbox.text("rules show house.toml"), clean);
    }
}

#[test]
fn dice_or_a_badge_with_no_rules_named_mean_kcd() {
    let sandbox = Sandbox::new();
    for flag in ["--dice pie", "--their-dice pie", "--badge emperor", "--their-badge emperor"] {
        for command in ["rules show", "keep 115234", "export values"] {
            let named = sandbox.text(&format!("{command} {flag} --rules kcd"));
            assert_eq!(sandbox.text(&format!("{command} {flag}")), named, "{command} {flag}");
        }
    }
    assert_eq!(sandbox.json("rules show --dice pie --rules boxed")["target"], 10_000);
    let mut command = sandbox.command("rules show --dice pie");
    let shown = common::Run::of(command.env("SETASIDE_RULES", "team")).answer();
    assert!(shown.contains("target = 20000"), "{shown}");
    sandbox.assert_refused("export values --table a.table --dice pie", "cannot be used with");
    sandbox
        .assert_refused("choose --bag pie --badges gold-warlrod", "did you mean \"gold-warlord\"");
}
