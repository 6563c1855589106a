//! Published figures, and what must hold for any Farkle rules.

use std::num::NonZeroUsize;

use common::{InMemory, rules, values};
use setaside_solver::{Accuracy, Advisor, Control, Plan, Rules, Score, Setup, Table, Vectors};

mod common;

fn solve(preset: &str, keys: &str, control: &Control) -> Table {
    Plan::new(&rules(preset, keys).unwrap(), 2).unwrap().solve(control).unwrap()
}

#[track_caller]
fn assert_near(value: f64, expected: f64, tolerance: f64) {
    assert!((value - expected).abs() <= tolerance, "{value} should be {expected}");
}

#[test]
fn published_points_a_turn() {
    for (preset, expected) in [("core", 446.571440344), ("zilch", 620.854672277)] {
        let rules = Rules::preset(preset).unwrap();
        let advice = Advisor::new(&rules).odds(&Setup::new().check(&rules).unwrap()).unwrap();
        assert_near(advice.best().unwrap().value().number(), expected, 1e-9);
    }
}

#[test]
fn published_first_player_chances() {
    let domsleee = "four_of_a_kind = 1000; five_of_a_kind = 2000; six_of_a_kind = 3000; \
                    straight = 2500; three_pairs = 1500; four_and_pair = 1500";
    for (preset, keys, expected) in [
        ("core", "", 0.536953031813),
        ("core", domsleee, 0.532518924529),
        ("facebook", "", 0.534870261795),
    ] {
        assert_near(
            solve(preset, keys, &Control::new()).start_chances().unwrap()[0],
            expected,
            1e-9,
        );
    }
}

#[test]
fn published_head_start() {
    let fairest = solve("core", "", &Control::new()).fairest_head_start().unwrap().unwrap();
    assert_eq!(fairest.points, Score::new(200));
    assert_near(fairest.first_player_chance, 0.504002188330, 1e-9);
}

#[test]
fn every_width_and_thread_count_gives_the_same_bits() {
    for (preset, keys) in [("boxed", "target = 3000"), ("standard", "target = 1500; floor = -500")]
    {
        let expected = values(&solve(preset, keys, &Control::new()));
        for (vectors, threads) in [(Vectors::Widest, 1), (Vectors::Avx2, 5), (Vectors::Portable, 3)]
        {
            let control =
                Control::new().vectors(vectors).threads(NonZeroUsize::new(threads).unwrap());
            assert!(values(&solve(preset, keys, &control)) == expected, "{preset}, {control:?}");
        }
    }
}

#[test]
fn awkward_rules_pass_verification() {
    for (preset, keys) in [
        ("boxed", "target = 3000"),
        ("zilch", "target = 500; floor = -100"),
        ("boxed", "target = 2000; hot_dice = 'must'"),
        ("boxed", "target = 1000; opening = 6000"),
        ("standard", "target = 500; floor = -200; farkle_penalty = 100; min_bank = 3000"),
        ("core", "target = 1"),
        ("core", "target = 1000; singles = 0"),
    ] {
        let table = solve(preset, keys, &Control::new());
        let verdict = table.verify(&Control::new()).unwrap();
        assert!(verdict.holds(), "{keys}: {verdict:?} against {:?}", table.accuracy());
    }
}

#[test]
fn verification_finds_a_wrong_value_whatever_the_table_claims() {
    let table = solve("core", "target = 1000", &Control::new());
    for (error, claim) in
        [(1e-10, table.accuracy()), (1e-6, Accuracy::new(1.0, 1.0)), (f64::NAN, table.accuracy())]
    {
        let mut values = values(&table);
        values[123] += error;
        let forged = Table::from_store(table.plan().clone(), claim, InMemory(values));
        assert!(!forged.verify(&Control::new()).unwrap().holds(), "{error}");
    }
}

#[test]
fn verification_refuses_stalled_values_that_only_agree_with_each_other() {
    // Reaching the target nearly always loses here, so nobody does, and the game is shared.
    let table = solve("boxed", "welfare = 'excess'; target = 100; opening = 0", &Control::new());
    assert!(values(&table).iter().all(|value| (value - 0.5).abs() < 1e-10));
    assert!(table.verify(&Control::new()).unwrap().holds());

    let agreeing = InMemory(vec![0.5, 0.6, 0.4, 0.5]);
    let verdict = Table::from_store(table.plan().clone(), table.accuracy(), agreeing)
        .verify(&Control::new())
        .unwrap();
    assert!(!verdict.holds());
    assert_near(verdict.largest_gap(), 0.1, 1e-9);
}

#[test]
fn games_that_end_only_by_a_rare_roll_are_verified() {
    for (preset, keys) in [
        ("boxed", "target = 500; welfare = 'excess'; wins_outright = ['111111']"),
        ("dice-10000", "target = 500; exact_finish = 'farkle'; min_bank = 350"),
        ("dice-10000", "target = 600; exact_finish = 'farkle'; min_bank = 450; must_keep = 'all'"),
        ("core", "dice = 5; target = 400; exact_finish = 'lose_turn'; wins_outright = ['11111']"),
    ] {
        let verdict = solve(preset, keys, &Control::new()).verify(&Control::new()).unwrap();
        assert!(verdict.holds() && verdict.largest_gap() < 2e-10, "{keys}: {verdict:?}");
    }
}

#[test]
fn identity_follows_meaning_and_not_spelling() {
    let identity = |preset, keys| Plan::new(&rules(preset, keys).unwrap(), 2).unwrap().identity();
    for (preset, keys) in [
        ("core", "floor = -50; tie = 'first'; opening = 50; min_bank = 20; target = 9990"),
        ("core", "four_of_a_kind = [1100, 0, 0, 0, 100, 0]"),
        ("greed", "straight = 1234; six_of_a_kind = 7"),
    ] {
        assert_eq!(identity(preset, keys), identity(preset, ""), "{keys}");
    }
    for keys in
        ["opening = 100", "full_house = 600", "nothing = 50", "dice = 5", "last_round = true"]
    {
        assert_ne!(identity("core", keys), identity("core", ""), "{keys}");
    }
}

#[test]
fn every_preset_survives_being_written_and_saved_by_notepad() {
    for preset in Rules::presets() {
        let text = Rules::preset(preset.name).unwrap().to_toml();
        let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert_eq!(Rules::from_toml(&saved).unwrap().to_toml(), text);
    }
}

#[test]
fn rules_that_make_no_game_are_refused_with_the_cause() {
    for (keys, cause) in [
        ("singles = 0; three_of_a_kind = 0", "nothing can score"),
        ("singles = 50", "no roll can farkle"),
        ("singles = 0; three_of_a_kind = 0; straight = 100; nothing = 50", "no roll can farkle"),
        ("singles = 0; three_of_a_kind = 0; straight = 100; hot_dice = 'must'", "never be banked"),
        ("dice = 5; singles = 0; min_bank = 1050", "1,100, the `min_bank`"),
        ("opening = 900000", "900,000, the `opening`"),
        ("target = 1000000000", "1 to 1000000"),
        ("singles = [100, 0, 0, 0, 51, 0]", "scoring steps of 1 "),
        ("taget = 5000", "there is no rule \"taget\""),
    ] {
        let error = rules("core", keys).and_then(|rules| Plan::new(&rules, 2)).unwrap_err();
        assert!(error.is_input() && error.to_string().contains(cause), "{keys}: {error}");
    }
}

fn assert_verified(preset: &str, keys: &str) {
    let plan = Plan::new(&rules(preset, keys).unwrap(), 2).unwrap();
    let table = plan.solve(&Control::new()).unwrap();
    let verdict = table.verify(&Control::new()).unwrap();
    assert!(verdict.holds(), "{verdict:?} against {:?}", table.accuracy());
}

#[test]
fn the_accuracy_covers_level_scores_where_farkles_are_likely() {
    assert_verified(
        "core",
        "dice = 5; singles = [0, 0, 50, 0, 0, 0]; three_of_a_kind = [0, 50, 0, 150, 0, 50]; \
         four_of_a_kind = [0, 150, 0, 0, 0, 0]; five_of_a_kind = [100, 0, 100, 100, 100, 50]; \
         high_straight = 50; full_house = 50; target = 150; opening = 200; min_bank = 100; \
         hot_dice = 'must'; last_round = true; high_stakes = 'piggyback'",
    );
}

#[test]
fn a_hand_that_cannot_score_may_still_be_rolled_short_of_an_exact_target() {
    let keys = "singles = 0; target = 600; floor = -200; min_bank = 350; hot_dice = 'must'; \
                welfare = 'exact'";
    assert_verified("facebook", keys);
}
