//! `setaside simulate`.

mod common;

use common::{SHORT, Sandbox};

#[test]
fn a_cached_table_and_other_threads_give_the_same_results() {
    let sandbox = Sandbox::new();
    let line = format!("simulate optimal bank-at:2000 --games 999 --seed 3 {SHORT}");
    let results = sandbox.json(&line);
    assert_eq!(results, sandbox.json(&format!("{line} --threads 3")));
    assert_eq!((&results["games"], &results["exact"]), (&1000.into(), &true.into()));
    assert_eq!(results["players"][1]["strategy"], "bank-at:2000");
    assert!(results["players"][0]["interval"][0].as_f64().unwrap() > 0.5);
}

#[test]
fn estimates_and_stalls_are_reported() {
    let line = format!("simulate optimal,points,points,points --games 8 --max-turns 1 {SHORT}");
    let text = Sandbox::new().text(&line);
    assert!(text.contains("optimal (est.)") && text.contains("counted as shared"), "{text}");
}

#[test]
fn wrong_input_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.assert_refused("simulate optimal", "2 to 8 strategies");
    sandbox.assert_refused("simulate optimal greedy", "bank-at:N");
    sandbox.assert_refused("simulate points bank-at:300/400", "six totals");
    sandbox.assert_refused("simulate points keep-all:300 --rules par", "is for Farkle");
    sandbox.assert_refused("simulate points card --set first_dice=weighted", "ordinary dice");
    sandbox.assert_refused("simulate points bank-at:-5", "negative");
    sandbox.assert_refused("simulate points bank-at:20 --rules par", "is for Farkle");
    sandbox.assert_refused("simulate --games 0", "--games");
}
