//! Three or more players: when an answer is exact, and how an estimate shows itself.

mod common;

use common::{SHORT, Sandbox};

const SMALL_CHIPS: &str = "odds --rules par-chips --scores 2,3,4";

/// Three players whose table takes minutes, though that of two takes a moment.
const LONG: &str = "odds --rules core --scores 4200,6100,3000";

fn cached_players(sandbox: &Sandbox) -> Vec<u64> {
    let list = sandbox.json("tables list");
    let tables = list["tables"].as_array().unwrap();
    tables.iter().map(|table| table["players"].as_u64().unwrap()).collect()
}

#[test]
fn a_short_solve_is_done_unless_an_estimate_is_asked_for() {
    for (odds, needed) in
        [(SMALL_CHIPS, &[][..]), (&format!("odds {SHORT} --scores 0,300,500"), &[2])]
    {
        let sandbox = Sandbox::new();
        let estimate = sandbox.json(&format!("{odds} --estimate"));
        assert_eq!(estimate["exact"], false);
        assert_eq!(cached_players(&sandbox), needed);

        let exact = sandbox.json(odds);
        assert!(exact["exact"] == true && exact.get("exact_table").is_none(), "{exact}");
        assert!(cached_players(&sandbox).contains(&3));
        assert!(!sandbox.text(odds).contains("estimate"));

        assert_eq!(sandbox.json(&format!("{odds} --estimate")), estimate);
        assert!(sandbox.text(&format!("{odds} --estimate")).contains("leave out --estimate"));
    }
}

#[test]
fn a_long_solve_gives_way_to_an_estimate_that_names_its_cost() {
    let sandbox = Sandbox::new();
    let answer = sandbox.json(&format!("{LONG} --estimate"));
    assert_eq!(answer["exact"], false);
    assert!(answer["exact_table"]["seconds"].as_f64().unwrap() > 10.0);
    assert_eq!(cached_players(&sandbox), [2]);
    std::fs::copy(&sandbox.cached_tables()[0], sandbox.path("two.table")).unwrap();
    let text = sandbox.text(LONG);
    assert!(sandbox.text("tables list").contains("(quick table)"));
    assert!(cached_players(&sandbox).contains(&3));
    for words in ["roll is an estimated ", "est. to win", "ask with --exact", " MB, in about "] {
        assert!(text.contains(words), "`{words}` is not in {text}");
    }

    let named = "odds --scores 4200,6100,3000 --table two.table";
    assert_eq!(sandbox.json(named)["chances"], answer["chances"]);
    assert!(sandbox.text(named).contains("in place of --table"));
    sandbox.assert_refused(&format!("{named} --exact"), "the table is for 2 players");
}

#[test]
fn eight_players_get_an_estimate_and_no_exact_table() {
    let sandbox = Sandbox::new();
    let farkle = format!("keep 115234 {SHORT} --scores 0,100,200,300,400,500,600,700");
    for keep in [&farkle, "keep 65521 --rules par-chips --scores 20,21,22,23,19,18,17,20"] {
        let text = sandbox.text(keep);
        assert!(text.lines().next().unwrap().contains(": an estimated "), "{text}");
        assert!(
            text.contains("est. to win  est. costs") && text.contains("no exact table"),
            "{text}"
        );
        let answer = sandbox.json(keep);
        assert!(answer["exact"] == false && answer.get("exact_table").unwrap().is_null());
    }
    let chips = "odds --rules par-chips --scores 20,21,22,23,19,18,17,20";
    assert!(sandbox.text(chips).contains("chips  est. to win"));
    sandbox.assert_refused(&format!("{chips} --exact"), "of memory, and the limit is 4.0 GB");
}

#[test]
fn what_needs_no_large_table_stays_exact() {
    let sandbox = Sandbox::new();
    for question in [
        "keep 115234",
        "odds --rules par-chips --scores 3,0,4",
        "odds --rules boxed --scores 9000,8000,7000,10200,500",
        "odds --rules par --scores 1,2,3,4,5 --turns-left 3",
    ] {
        for flag in ["", "--exact", "--estimate"] {
            assert_eq!(sandbox.json(&format!("{question} {flag}"))["exact"], true, "{question}");
        }
    }
    assert_eq!(cached_players(&sandbox), [2]);
}

#[test]
fn a_damaged_table_that_is_slow_to_solve_gives_way_to_an_estimate() {
    let sandbox = Sandbox::new();
    let rules = setaside_solver::Rules::preset("core").unwrap();
    let cache = setaside_tables::Cache::new(sandbox.path("cache"));
    std::fs::create_dir(cache.folder()).unwrap();
    std::fs::write(cache.path(&setaside_solver::Plan::new(&rules, 3).unwrap()), "").unwrap();
    let run = sandbox.run(LONG);
    assert!(
        run.answer().contains("an estimated") && run.stderr.contains("--exact solves it again")
    );
}

#[test]
fn too_much_is_refused_before_any_solve() {
    let sandbox = Sandbox::new();
    sandbox.assert_refused("odds --scores 0,0,0,0,0,0,0,0,0", "9 players, and the limit is 8");
    sandbox.assert_refused(
        "keep 65521 --rules par-chips --scores 1,1,1,1,1,1,1,1,1 --estimate",
        "the limit is 8",
    );
    sandbox.assert_refused("odds --scores 0,0,0,0 --exact", "players");
    sandbox.assert_refused(&format!("{SMALL_CHIPS} --exact --estimate"), "cannot be used with");
    assert!(sandbox.cached_tables().is_empty());
}
