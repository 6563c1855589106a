//! The real solver against the textbook one, on seeded random rules.

use proptest::{prelude::*, test_runner::RngSeed};
use setaside_benches::{HouseRules, Player, Textbook};
use setaside_solver::{Action, Advisor, Control, Dice, Plan, Rules, Score, Setup};

/// No turn under the rules drawn here gets this far more than once in a trillion.
const CAP: i32 = 11_000;

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(2026),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

/// Up to `most` steps of 50, and often off.
fn points(most: i32) -> impl Strategy<Value = i32> + Clone {
    prop_oneof![1 => Just(0), 2 => (1..=most).prop_map(|steps| 50 * steps)]
}

fn scoring(most: i32) -> impl Strategy<Value = String> {
    let by_face = || proptest::array::uniform6(points(most));
    let singles = prop::sample::select(vec![
        [100, 0, 0, 0, 50, 0],
        [50, 0, 0, 0, 50, 0],
        [0, 0, 50, 0, 0, 0],
    ]);
    let whole = proptest::array::uniform8(points(most));
    (5..=6, singles, [by_face(), by_face(), by_face(), by_face()], whole).prop_map(|(dice, singles, kinds, whole)| {
        let kinds = ["three", "four", "five", "six"].iter().zip(kinds);
        let kinds: String = kinds.map(|(count, points)| format!("{count}_of_a_kind = {points:?}\n")).collect();
        let names = "straight low_straight high_straight three_pairs four_and_pair two_triplets full_house nothing";
        let whole: String = names.split(' ').zip(whole).map(|(name, points)| format!("{name} = {points}\n")).collect();
        format!("dice = {dice}\nsingles = {singles:?}\n{kinds}{whole}")
    })
}

prop_compose! {
    fn small_game()(
        scoring in scoring(3),
        opening in points(4),
        min_bank in points(3),
        (penalty, target) in prop_oneof![(Just(0), 3..=9), (1..=2, 2..=4)],
        floor in points(2),
        hot_dice in prop::sample::select(vec!["may", "may", "must"]),
        last_round: bool,
        tie in prop::sample::select(vec!["split", "first"]),
    ) -> String {
        let (penalty, target) = (50 * penalty, 50 * target);
        format!(
            "{scoring}target = {target}\nopening = {opening}\nmin_bank = {min_bank}\nfarkle_penalty = {penalty}\n\
             floor = {}\nhot_dice = {hot_dice:?}\nlast_round = {last_round}\ntie = {tie:?}\n",
            -floor
        )
    }
}

prop_compose! {
    fn player()(steps in -2..=10, farkles in 0..3u32, on_board in prop::bool::weighted(0.8)) -> Player {
        Player { score: 50 * steps, farkles, on_board }
    }
}

fn setup(players: [Player; 2]) -> Setup {
    Setup::new()
        .scores(players.map(|player| Score::new(player.score)))
        .farkles(players.map(|player| player.farkles))
        .on_board(players.map(|player| player.on_board))
}

fn both_readings(text: &str) -> (Rules, HouseRules) {
    let rules = Rules::from_toml(text).unwrap();
    let house_rules = HouseRules::from_toml(&rules.to_toml()).unwrap();
    (rules, house_rules)
}

proptest! {
    #![proptest_config(config(6))]

    #[test]
    fn the_scorer_agrees_with_brute_force_on_every_roll(scoring in scoring(12)) {
        let (rules, house_rules) = both_readings(&format!("{scoring}farkle_penalty = 0"));
        let (advisor, position) = (Advisor::new(&rules), Setup::new().check(&rules).unwrap());
        for (roll, _) in (1..=house_rules.dice).flat_map(HouseRules::rolls) {
            let advice = advisor.keep(&position, Dice::from_faces(roll.clone()).unwrap()).unwrap();
            let rolling = advice.choices().iter().filter(|choice| choice.action() == Action::Roll);
            let mut keeps: Vec<(Vec<u8>, i32)> =
                rolling.map(|choice| (choice.keep().faces().collect(), choice.points().get())).collect();
            keeps.sort_unstable();
            prop_assert_eq!(keeps, house_rules.keeps(&roll));
        }
    }
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn the_solver_agrees_with_value_iteration(
        text in small_game(),
        questions in prop::collection::vec(([player(), player()], 0..6, prop::collection::vec(1..=6u8, 1..=5)), 60),
    ) {
        let (rules, house_rules) = both_readings(&text);
        let table = Plan::new(&rules, 2).unwrap().solve(&Control::new()).unwrap();
        let verdict = table.verify(&Control::new()).unwrap();
        prop_assert!(verdict.holds(), "{verdict:?} against {:?}", table.accuracy());

        let advisor = Advisor::with_table(table);
        let start = [Player { score: 0, farkles: 0, on_board: false }; 2];
        let questions: Vec<_> = questions
            .into_iter()
            .chain([(start, 0, vec![1, 3, 5])])
            .filter(|(players, ..)| setup(*players).check(&rules).is_ok())
            .collect();
        let mut textbook = Textbook::new(&house_rules, rules.step().get(), CAP);
        textbook.solve(&questions.iter().map(|question| question.0).collect::<Vec<_>>(), 1e-12);

        for (players, steps, roll) in questions {
            let odds = advisor.odds(&setup(players).check(&rules).unwrap()).unwrap();
            let total = Score::new(steps * rules.step().get());
            let position = setup(players).turn_total(total).check(&rules).unwrap();
            let advice = advisor.keep(&position, Dice::from_faces(roll).unwrap()).unwrap();
            for choice in odds.choices().iter().chain(advice.choices()) {
                let (total, left) = (choice.turn_total().get(), choice.dice_left());
                let expected = match choice.action() {
                    Action::Bank => textbook.bank(players, total, left).unwrap(),
                    _ => textbook.roll(players, total, left),
                };
                let error = (choice.value().number() - expected).abs();
                prop_assert!(error < 1e-9, "{choice:?} at {players:?} should be {expected}");
            }
        }
    }
}
