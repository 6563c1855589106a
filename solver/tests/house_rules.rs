//! House rules: what they do to a table's identity, and where they strain the solver.

#[allow(dead_code)]
mod common;

use std::collections::HashSet;

use common::rules;
use setaside_solver::{Control, Plan};

fn identity(preset: &str, keys: &str) -> Vec<u8> {
    Plan::new(&rules(preset, keys).unwrap(), 2).unwrap().identity()
}

#[test]
fn each_house_rule_makes_another_game() {
    let mut seen = HashSet::new();
    for keys in [
        "",
        "must_keep = 'all'",
        "add_on = true",
        "wins_outright = ['111111']",
        "wins_outright = ['2222']",
        "spoils = ['2222']",
        "spoils = ['3333']",
        "roll_after_set = true",
        "pits = [[9000, 10000]]",
        "pits = [[9050, 10000]]",
        "pits = [[9000, 9950]]",
        "combinations = { 22 = 50 }",
        "barred = [[9000, 10000]]",
        "bank_within = 2",
        "most_rolls = 3",
        "most_rolls = 3; hot_dice = 'must'",
        "high_stakes = 'bonus'",
        "high_stakes = 'bonus'; high_stakes_on_board = true",
        "first_dice = '6xdevils-head'",
        "first_dice = '6xdevils-head'; jokers_alone = true",
        "equal_turns = true",
        "exact_finish = 'lose_turn'",
        "exact_finish = 'farkle'",
        "ending = 'rounds'",
        "ending = 'rounds'; rounds = 9",
    ] {
        assert!(seen.insert(identity("standard", keys)), "{keys}");
    }
}

#[test]
fn a_house_rule_that_is_off_leaves_the_game_alone() {
    for preset in ["standard", "boxed", "kcd", "welfare", "high-stakes"] {
        for keys in [
            "must_keep = 'any'",
            "add_on = false",
            "wins_outright = []",
            "spoils = []",
            "roll_after_set = false",
            "pits = []",
            "bank_within = 5",
            "jokers_alone = true",
            "equal_turns = false",
            "exact_finish = 'off'",
            "ending = 'target'",
            "rounds = 3",
        ] {
            assert_eq!(identity(preset, keys), identity(preset, ""), "{preset}: {keys}");
        }
    }
}

#[test]
fn rules_that_mean_the_same_share_a_table() {
    for (one, other) in [
        ("spoils = ['2222', '334']", "spoils = ['433', '2222']"),
        ("pits = [[200, 500], [9000, 10000]]", "pits = [[9000, 10000], [200, 500]]"),
        ("barred = [[200, 500], [500, 900]]", "barred = [[200, 900]]"),
        ("combinations = { 21 = 200, 12 = 150 }", "combinations = '12=200'"),
        ("equal_turns = true", "equal_turns = true; last_round = false"),
        ("exact_finish = 'farkle'", "exact_finish = 'farkle'; last_round = false"),
        ("ending = 'rounds'", "ending = 'rounds'; target = 500; floor = 0; tie = 'first'"),
    ] {
        assert_eq!(identity("standard", one), identity("standard", other), "{other}");
    }
}

/// In these games the banks level off short of a win, so rolling on pays at any total.
#[test]
fn tables_hold_where_no_bank_is_safe() {
    for keys in [
        "target = 150; last_round = true; min_bank = 150; welfare = 'excess'; wins_outright = ['2222']",
        "ending = 'rounds'; rounds = 2; wins_outright = ['666', '1234']",
        "target = 250; last_round = true; high_straight = 50; three_pairs = 150; nothing = 100; \
         wins_outright = ['666', '1234']",
        "ending = 'rounds'; rounds = 2; dice = 5; singles = [0, 100, 50, 0, 0, 0]; \
         three_of_a_kind = [50, 0, 0, 0, 50, 200]; full_house = 100; nothing = 50; min_bank = 150; \
         hot_dice = 'must'; high_stakes = 'piggyback'; roll_after_set = true",
    ] {
        let plan = Plan::new(&rules("core", keys).unwrap(), 2).unwrap();
        let verdict = plan.solve(&Control::new()).unwrap().verify(&Control::new()).unwrap();
        assert!(verdict.holds(), "{keys}: {verdict:?}");
    }
}
