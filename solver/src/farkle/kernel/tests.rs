//! The general solver against the tuned kernel, on seeded random rules that both take.

use crate::{Control, Plan, Rules, farkle::Farkle};

/// A larger table, as by rounds with piggyback, would take too long.
const MOST_VALUES: u64 = 100_000;

/// Up to `most` steps of 50, and often off.
fn points(random: &mut fastrand::Rng, most: i32) -> i32 {
    if random.u8(..3) == 0 { 0 } else { 50 * random.i32(1..=most) }
}

fn random_rules(random: &mut fastrand::Rng) -> String {
    let mut lines = Vec::new();
    for count in ["three", "four", "five", "six"] {
        let by_face = [(); 6].map(|()| points(random, 8));
        lines.push(format!("{count}_of_a_kind = {by_face:?}"));
    }
    let in_points = "straight low_straight high_straight three_pairs four_and_pair two_triplets \
                     full_house nothing opening min_bank high_stakes_bonus";
    lines.extend(in_points.split(' ').map(|key| format!("{key} = {}", points(random, 5))));
    lines.push(format!("target = {}", 50 * random.i32(6..=20)));
    let choices: [&[&str]; 9] = [
        &["dice = 5", "dice = 6"],
        &["", "singles = [50, 0, 0, 0, 50, 0]", "singles = [0, 100, 50, 0, 0, 0]"],
        &["farkle_penalty = 0", "farkle_penalty = 0", "farkle_penalty = 100\nfloor = -100"],
        &["", "", "hot_dice = 'must'"],
        &["", "last_round = false"],
        &["", "tie = 'first'"],
        &["", "", "high_stakes = 'bonus'", "high_stakes = 'piggyback'"],
        &["", "high_stakes_optional = false"],
        &[
            "",
            "welfare = 'excess'",
            "welfare = 'exact'",
            "pits = [[100, 300]]",
            "equal_turns = true",
            "exact_finish = 'lose_turn'",
            "exact_finish = 'farkle'",
            "ending = 'rounds'\nrounds = 2",
        ],
    ];
    lines.extend(choices.map(|choices| choices[random.usize(..choices.len())].to_owned()));
    lines.join("\n")
}

#[test]
fn the_general_solver_gives_the_tuned_kernels_values() {
    let mut random = fastrand::Rng::with_seed(14);
    let plans = std::iter::repeat_with(|| {
        let text = random_rules(&mut random);
        (Plan::new(&Rules::from_toml(&text).unwrap(), 2).unwrap(), text)
    });
    for (plan, text) in plans.filter(|(plan, _)| plan.value_count() <= MOST_VALUES).take(48) {
        let game = plan.rules().of::<Farkle>().unwrap();
        assert!(game.models().iter().all(|model| model.hands.are_counts()), "not tuned:\n{text}");
        let [tuned, general] = [false, true].map(|shuns_tuning| {
            let mut control = Control::new();
            control.shuns_tuning = shuns_tuning;
            let table = plan.solve(&control).unwrap_or_else(|error| panic!("{error}:\n{text}"));
            table.values.all().unwrap().into_owned()
        });
        let gaps = tuned.iter().zip(&general).map(|(tuned, general)| (tuned - general).abs());
        let gap = gaps.max_by(f64::total_cmp).unwrap();
        assert!(tuned.len() == general.len() && gap < 1e-9, "apart by {gap:e}:\n{text}");
    }
}
