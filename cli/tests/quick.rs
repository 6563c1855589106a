//! Quick tables, which never pass for exact ones.

mod common;

use common::{SHORT, Sandbox};
use serde_json::{Value, json};

#[test]
fn a_quick_table_answers_until_the_exact_one_is_cached() {
    let sandbox = Sandbox::new();
    let [odds, solve] = ["odds --scores 100,450", "solve"].map(|verb| format!("{verb} {SHORT}"));
    let quick = sandbox.json(&format!("{odds} --quick"));
    assert_eq!(quick["exact"], false);
    assert!(sandbox.text(&format!("{odds} --quick")).contains("--exact in place of --quick"));
    assert!(sandbox.text("tables list").contains("(quick table)"));
    assert_eq!(sandbox.json(&format!("{solve} --quick"))["exact"], false);
    assert_eq!(sandbox.json(&format!("simulate {SHORT} --games 10 --quick"))["exact"], false);

    let exact = sandbox.json(&odds);
    assert_eq!(exact["exact"], true);
    let chance = |answer: &Value| answer["chances"][0].as_f64().unwrap();
    assert!((chance(&quick) - chance(&exact)).abs() < 0.01);
    assert_eq!(sandbox.json(&format!("{odds} --quick")), exact);
    assert_eq!(sandbox.json(&format!("{solve} --quick"))["exact"], true);
}

#[test]
fn a_quick_table_in_a_file_claims_no_accuracy() {
    let sandbox = Sandbox::new();
    let solved = sandbox.text(&format!("solve {SHORT} --quick --out q.table"));
    assert!(solved.contains("est. ") && solved.contains("none is claimed"), "{solved}");
    let info = sandbox.json("tables info q.table");
    assert_eq!(json!([info["exact"], info["accuracy"]]), json!([false, null]));
    assert!(sandbox.text("odds --scores 0,0 --table q.table").contains("in place of --table"));
    sandbox.assert_refused("odds --scores 0,0 --table q.table --exact", "quick table");
    sandbox.assert_refused("tables verify q.table", "cannot be verified");
    sandbox.assert_refused(&format!("solve {SHORT} --quick --players 4"), "up to three players");

    let solved = sandbox.json(&format!("solve {SHORT} --quick --players 3 --out three.table"));
    assert!(solved["exact"] == false && solved["players"] == 3 && solved.get("gain").is_none());
    let odds = sandbox.json("odds --scores 0,300,500 --table three.table");
    assert_eq!(odds["exact"], false);
    assert_eq!(
        odds["chances"],
        sandbox.json(&format!("odds {SHORT} --scores 0,300,500 --quick"))["chances"]
    );
}

#[test]
fn the_flag_changes_nothing_for_par() {
    for verb in ["solve", "odds --scores 0,0 --turns-left 2"] {
        let answer = Sandbox::new().json(&format!("{verb} --rules par --set rounds=1 --quick"));
        assert_eq!(answer["exact"], true);
    }
}

#[test]
fn two_players_past_a_limit_get_estimates_unless_exact_ones_are_asked_for() {
    let (sandbox, rules) =
        (Sandbox::new(), "--rules core --set singles=[100,0,0,0,51,0] --set target=25000");
    for verb in ["solve", "odds --scores 0,0"] {
        sandbox.assert_refused(&format!("{verb} {rules} --exact"), "limit");
        assert_eq!(sandbox.json(&format!("{verb} {rules}"))["exact"], false);
    }
}

#[test]
fn a_choice_by_quick_tables_is_marked() {
    let sandbox = Sandbox::new();
    let long =
        "choose --bag weighted,pie --badges gold-warlord,gold-doppelganger --set target=5000";
    let text = sandbox.text(long);
    assert!(text.contains(": est. ") && !text.contains("this is the best"), "{text}");
    assert_eq!(sandbox.json("choose --bag weighted --set target=500")["exact"], true);
}
