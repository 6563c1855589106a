//! What the estimates must satisfy and, ignored, the measurements in `docs/estimates.md`.

use fastrand::Rng;
use setaside_benches::measure::{
    self, Comparison, Figure, Forecast, compare, forecasts, gain_over_points,
};
use setaside_solver::{
    Advisor, Control, Game, Move, Plan, Position, Rules, Score, Setup, Simulation, Strategy, Table,
};

fn rules(preset: &str, changes: &str) -> Rules {
    Rules::from_toml(&format!("extends = {preset:?}\n{}", changes.replace("; ", "\n"))).unwrap()
}

fn solve(plan: Plan) -> Table {
    plan.solve(&Control::new()).unwrap()
}

fn exact(rules: &Rules, players: usize) -> Advisor {
    Advisor::with_table(solve(Plan::new(rules, players).unwrap()))
}

fn estimating(rules: &Rules) -> Advisor {
    Advisor::estimating(rules, Some(solve(Plan::new(rules, 2).unwrap())))
}

/// The same for a whole game. Par needs a table only with chips or lives, once two players are left.
fn estimating_from(start: &Position) -> Advisor {
    let (rules, mut two_left) = (start.rules(), start.clone());
    if rules.game() == Game::Farkle {
        return estimating(rules);
    }
    let holders = if rules.has_lives() { 1 } else { start.players() as i32 - 1 };
    let held = start.scores()[0].get() * holders;
    for side in 1..start.players() {
        let score = Score::new(if side == 1 { held } else { 0 });
        two_left.enter(Move::Correct { side, score }).unwrap();
    }
    Advisor::estimating(rules, two_left.estimate_plan().unwrap().map(solve))
}

fn board(scores: impl IntoIterator<Item = i32>) -> Setup {
    Setup::new().scores(scores.into_iter().map(Score::new))
}

fn chances(advisor: &Advisor, position: &Position) -> Vec<f64> {
    measure::chances(advisor, position).unwrap()
}

#[test]
fn any_board_and_all_that_follow_it_have_chances_that_add_up() {
    let mut random = Rng::with_seed(5);
    for variant in [
        "",
        "last_round = false",
        "high_stakes = 'bonus'; tie = 'first'",
        "high_stakes = 'piggyback'; high_stakes_optional = false",
        "welfare = 'excess'",
        "welfare = 'excess'; high_stakes = 'piggyback'; hot_dice = 'must'",
        "welfare = 'exact'",
        "add_on = true; must_keep = 'all'; spoils = ['222']",
        "pits = [[100, 300]]; roll_after_set = true; wins_outright = ['1111']",
        "exact_finish = 'farkle'",
        "most_rolls = 2; high_stakes = 'bonus'; bank_within = 3",
    ] {
        let tiny = "target = 400; opening = 200; floor = -100; farkle_penalty = 100";
        let rules = rules("greed", &format!("{tiny}; {variant}"));
        let advisor = estimating(&rules);
        for players in (3..=8).cycle().take(30) {
            let mut setup = board((0..players).map(|_| 50 * random.i32(-2..8)))
                .farkles((0..players).map(|_| random.u32(0..3)))
                .on_board((0..players).map(|_| random.bool()));
            if variant.contains("high_stakes") {
                let points = Score::new(50 * random.i32(1..100));
                setup = setup.offer(
                    random.usize(1..rules.dice()),
                    variant.contains("piggyback").then_some(points),
                );
            }
            let position = setup.check(&rules).unwrap();
            // Advice on a board weighs every bank from it, so a few of those are enough here.
            let banks = [200, 400, 2950].map(Score::new).map(|points| {
                let dice_left =
                    position.needs_dice_left(points).then(|| random.usize(1..rules.dice()));
                Move::Total { points, dice_left }
            });
            let after = banks.into_iter().chain([Move::Farkle]).filter_map(|made| {
                let mut next = position.clone();
                (next.enter(made).is_ok() && next.outcome().is_none()).then_some(next)
            });
            for next in after.chain([position.clone()]) {
                let chances = chances(&advisor, &next);
                assert_eq!(chances.len(), players);
                assert!(chances.iter().all(|chance| (0.0..=1.0).contains(chance)), "{next:?}");
                assert!((chances.iter().sum::<f64>() - 1.0).abs() < 1e-12, "{next:?}");
            }
        }
    }
}

#[test]
fn a_hopeless_third_player_leaves_the_two_player_game() {
    let rules = rules("core", "target = 6000");
    let advisor = estimating(&rules);
    let [duel, three] = [&[5500, 5700][..], &[5500, 5700, 0]]
        .map(|scores| chances(&advisor, &board(scores.to_vec()).check(&rules).unwrap()));
    assert!((three[0] - duel[0]).abs() < 0.005 && three[2] < 0.001, "{three:?} {duel:?}");
}

#[test]
fn a_game_that_nobody_wants_to_end_is_shared_equally() {
    let rules = rules("greed", "target = 500; welfare = 'excess'");
    let chances = chances(&estimating(&rules), &board([450; 5]).check(&rules).unwrap());
    assert!(chances.iter().all(|chance| (chance - 0.2).abs() < 1e-6), "{chances:?}");
}

#[test]
fn points_the_board_and_an_offer_all_help() {
    let rules = rules("high-stakes", "target = 2000; farkle_penalty = 0");
    let advisor = estimating(&rules);
    let at =
        |score, is_on| board([score, 750, 750, 750, 750]).on_board([is_on, true, true, true, true]);
    let rising = [
        at(0, false),
        at(350, false),
        at(350, true),
        at(1000, true),
        at(1000, true).offer(5, None),
    ];
    let chances = rising.map(|setup| chances(&advisor, &setup.check(&rules).unwrap())[0]);
    assert!(chances.is_sorted_by(|a, b| a < b), "{chances:?}");
}

#[test]
fn eight_seats_in_a_short_game_get_the_chances_that_games_give() {
    let rules = rules("core", "target = 1000");
    let (start, advisor) = (Position::start(&rules, 8).unwrap(), estimating(&rules));
    let seats = forecasts(&start, &advisor, 20_000).unwrap().by_seat;
    assert!((seats[1].shown - 21.6).abs() < 3.0, "{seats:?}");
    assert!(seats.iter().all(|seat| seat.miss.mean.abs() + seat.miss.margin < 3.0), "{seats:?}");
}

fn far_behind_two_who_are_nearly_there(advisor: impl Fn(&Rules) -> Advisor) -> f64 {
    let rules = rules("boxed", "target = 4000");
    let position = board([1700, 3750, 3700]).turn_total(Score::new(1000)).check(&rules).unwrap();
    let position = position.with_roll("411".parse().unwrap()).unwrap();
    advisor(&rules).advise(&position).unwrap().choices()[0].value().number()
}

/// The exact chance there, which `the_exact_chance_far_behind` checks.
const FAR_BEHIND: f64 = 0.140;

#[test]
fn one_long_turn_beats_both_leaders() {
    let shown = far_behind_two_who_are_nearly_there(estimating);
    assert!((shown - FAR_BEHIND).abs() < 0.03, "{shown}");
}

/// Advice in a last round reads no table, but the value of a bank just before it is a stored one.
#[test]
fn the_last_round_of_par_agrees_with_the_table() {
    let rules = rules("par", "rounds = 2");
    let (stored, mut random) = (exact(&rules, 3), Rng::with_seed(5));
    for spread in (1..40).flat_map(|spread| [spread, 2]) {
        let setup = board((0..3).map(|_| random.i32(0..=spread))).turns_left(4);
        for roll in ["44555", "45555", "34445"].map(|roll| roll.parse().unwrap()) {
            let mut position = setup.check(&rules).unwrap().with_roll(roll).unwrap();
            let advice = stored.advise(&position).unwrap();
            let stored = position.choice_of(&advice, Move::Bank(roll)).unwrap().value().number();
            position.play(Move::Bank(roll)).unwrap();
            let found = chances(&Advisor::new(&rules), &position)[2];
            assert!((found - stored).abs() < 1e-9, "{position:?}: {found} against {stored}");
        }
    }
}

#[test]
fn the_truth_loses_nothing_and_beats_play_for_points() {
    let rules = rules("kcd", "target = 1000");
    let (start, truth) = (Position::start(&rules, 2).unwrap(), exact(&rules, 2));
    let found = compare(&start, &truth, &truth, 200).unwrap();
    assert_eq!((found.loss.mean, found.worst_error), (0.0, 0.0));
    assert!(found.points_loss.mean > found.points_loss.margin, "{found:?}");
    let gain = gain_over_points(&start, &truth, 3000).unwrap();
    assert!(gain.mean > gain.margin, "{gain}");
}

fn check_against_exact_play(preset: &str, changes: &str, games: u64) -> f64 {
    check_among(3, preset, changes, games)
}

/// Returns the worst error.
fn check_among(players: usize, preset: &str, changes: &str, games: u64) -> f64 {
    let rules = rules(preset, changes);
    let start = Position::start(&rules, players).unwrap();
    let (truth, deals) = (exact(&rules, players), games / players as u64);
    let Comparison { loss, points_loss, error, worst_error } =
        compare(&start, &estimating_from(&start), &truth, deals).unwrap();
    println!(
        "{preset} {changes} | {players} players | {games} | {loss:.4} | {error} | {worst_error:.2} | {points_loss:.3}"
    );
    assert!(loss.mean < 0.2 && loss.mean < points_loss.mean && error.mean < 1.0);
    worst_error
}

#[test]
fn small_games_of_farkle_are_estimated_well() {
    assert!(check_against_exact_play("core", "target = 1000", 900) < 3.0);
    assert!(check_against_exact_play("greed", "target = 1500", 900) < 3.0);
}

#[test]
fn small_games_of_par_are_estimated_well() {
    check_against_exact_play("par", "rounds = 2", 60);
    check_against_exact_play("par-chips", "chips = 8", 60);
    check_against_exact_play("par-race", "target = 6; floor = -5", 60);
}

#[test]
fn small_games_of_its_kin_are_estimated_well() {
    check_against_exact_play("thirty", "lives = 12", 150);
    check_against_exact_play("midnight", "ending = 'target'; target = 40; floor = 0", 150);
    check_against_exact_play("threes", "rounds = 2", 150);
}

#[test]
fn a_long_race_of_sums_comes_true() {
    let races = [("midnight", 1000), ("midnight", 2500), ("par", 1000), ("par", 2500)];
    races.into_iter().for_each(|(preset, target)| check_race_of_sums(preset, target));
    // Past the length that the model follows, or with no luck at all, the seats are still in order.
    for keys in ["target = 10000", "target = 10000; faces = 100"] {
        let rules = rules("par", &format!("turn = 'sum'; ending = 'target'; {keys}"));
        let start = Position::start(&rules, 8).unwrap();
        let shown = chances(&Advisor::estimating(&rules, None), &start);
        assert!(shown.is_sorted_by(|one, next| one >= next), "{keys}: {shown:?}");
    }
}

fn check_race_of_sums(preset: &str, target: i32) {
    let rules = rules(preset, &format!("turn = 'sum'; ending = 'target'; target = {target}"));
    let shown = chances(&Advisor::estimating(&rules, None), &Position::start(&rules, 3).unwrap());
    let games = Simulation::new(&rules, &[Strategy::Points; 3]).unwrap().games(10_000);
    let results = games.run(&Advisor::new(&rules), &Control::new()).unwrap();
    for (shown, wins) in shown.iter().zip(results.by_seat()) {
        assert!((shown - wins.share()).abs() < 0.03, "{shown} against {wins:?}");
    }
}

#[test]
#[ignore = "a measurement"]
fn the_kin_of_par() {
    check_against_exact_play("thirty", "", 600);
    check_against_exact_play("thirty", "victim = 'previous'", 600);
    check_among(4, "thirty", "lives = 15", 600);
    check_among(5, "par", "ending = 'lives'; lives = 8", 600);
    check_against_exact_play("midnight", "rounds = 3", 600);
    check_against_exact_play("threes", "rounds = 3", 600);
    check_against_exact_play("midnight", "ending = 'target'; target = 60; floor = 0", 600);
    check_against_exact_play("par-race", "dice = 6; hits = 'chain'; target = 15; floor = -20", 600);
}

#[test]
#[ignore = "a measurement"]
fn larger_tables_of_thirty() {
    let found = [(4, 5000), (8, 1000)].map(|(players, games)| {
        misses(&Position::start(&rules("thirty", ""), players).unwrap(), "thirty", games)
    });
    assert!(come_true(&found.concat()));
}

#[test]
#[ignore = "a measurement"]
fn three_players_of_farkle() {
    check_against_exact_play("kcd", "", 900);
    check_against_exact_play("standard", "target = 1000; floor = -500; farkle_penalty = 500", 900);
}

#[test]
#[ignore = "solves a large table"]
fn the_exact_chance_far_behind() {
    let chance = far_behind_two_who_are_nearly_there(|rules| exact(rules, 3));
    assert!((chance - FAR_BEHIND).abs() < 0.0005, "{chance}");
}

#[test]
#[ignore = "a measurement"]
fn three_players_of_par() {
    check_against_exact_play("par", "", 600);
    check_against_exact_play("par-chips", "", 600);
    check_against_exact_play("par-race", "target = 15; floor = -20", 600);
}

fn gains(preset: &str, changes: &str, tables: &[usize], games: u64) -> Vec<Figure> {
    let rules = rules(preset, changes);
    let gain = |&players: &usize| {
        let start = Position::start(&rules, players).unwrap();
        let gain =
            gain_over_points(&start, &estimating_from(&start), games / players as u64).unwrap();
        println!("{preset} {changes} | {players} players | {games} | {gain}");
        gain
    };
    tables.iter().map(gain).collect()
}

#[test]
#[ignore = "a measurement"]
fn larger_tables_of_farkle() {
    let gains = [
        gains("kcd", "", &[4, 6, 8], 1680),
        gains("kcd", "add_on = true; target = 2000", &[3, 5], 1500),
        gains("kcd", "equal_turns = true; target = 2000", &[3, 5], 3000),
        gains("kcd", "ending = 'rounds'; rounds = 3", &[3], 18_000),
    ];
    assert!(gains.concat().iter().all(|gain| gain.mean > gain.margin));
}

/// Prints how far the chances of each seat, and those of each size, are from coming true.
fn misses(start: &Position, name: &str, games: u64) -> Vec<Forecast> {
    let found = forecasts(start, &estimating_from(start), games).unwrap();
    let worst = |group: &[Forecast]| {
        let by_miss =
            |a: &&Forecast, b: &&Forecast| a.miss.mean.abs().total_cmp(&b.miss.mean.abs());
        let Forecast { shown, miss } = group.iter().max_by(by_miss).unwrap();
        let mean = group.iter().map(|one| one.miss.mean.abs()).sum::<f64>() / group.len() as f64;
        format!("mean {mean:.1}, worst {miss:.1} at {shown:.0}")
    };
    let (players, seats, sizes) = (start.players(), worst(&found.by_seat), worst(&found.by_size));
    println!("{name} | {players} players | {games} | seats: {seats} | sizes: {sizes}");
    [found.by_seat, found.by_size].concat()
}

fn come_true(forecasts: &[Forecast]) -> bool {
    forecasts.iter().all(|Forecast { miss, .. }| miss.mean.abs() < 3.0 + miss.margin)
}

#[test]
#[ignore = "a measurement"]
fn short_and_late_games_come_true() {
    let games = [
        ("core", "target = 1000", vec![0; 8], 50_000),
        ("kcd", "", vec![3000, 3500, 2000, 3800, 3300, 2600], 10_000),
        ("kcd", "equal_turns = true; target = 1000", vec![0; 5], 3000),
        ("boxed", "target = 4000", vec![2500, 3700, 1500, 3500, 3800], 1000),
        ("core", "exact_finish = 'farkle'; target = 1000", vec![0; 5], 3000),
    ];
    let found = games.map(|(preset, changes, scores, games)| {
        let setup =
            if changes.contains("equal_turns") { board(scores).seat(1) } else { board(scores) };
        let start = setup.check(&rules(preset, changes)).unwrap();
        misses(&start, &format!("{preset} {changes}"), games)
    });
    assert!(come_true(&found.concat()));
}

fn check_variant(changes: &str, games: u64) {
    let gains = gains("core", changes, &[3, 5], games);
    let start = |players| Position::start(&rules("core", changes), players).unwrap();
    let found = [3, 5].map(|players| misses(&start(players), changes, games));
    assert!(gains.iter().all(|gain| gain.mean > gain.margin) && come_true(&found.concat()));
}

#[test]
#[ignore = "a measurement"]
fn high_stakes() {
    check_variant("high_stakes = 'bonus'; target = 2000", 2100);
    check_variant("high_stakes = 'piggyback'; target = 1500", 2100);
}

#[test]
#[ignore = "a measurement"]
fn limits_on_banking_and_rolling() {
    for limit in ["most_rolls = 3", "bank_within = 2", "barred = [[1050, 1500]]"] {
        check_variant(&format!("{limit}; target = 1500"), 2100);
    }
}

#[test]
#[ignore = "a measurement"]
fn exact_welfare() {
    check_variant("welfare = 'exact'; target = 1500", 2100);
}

/// Players who all follow the estimate often stall here, which it does not foresee. So its misses
/// are only printed.
#[test]
#[ignore = "a measurement"]
fn excess_welfare() {
    let changes = "welfare = 'excess'; last_round = true; target = 1500";
    assert!(gains("core", changes, &[3, 5], 2100).iter().all(|gain| gain.mean > gain.margin));
    for players in [3, 5] {
        misses(&Position::start(&rules("core", changes), players).unwrap(), changes, 2100);
    }
}

/// Gains in Par are too small for so few games to show reliably, so this only rules out a clear loss.
#[test]
#[ignore = "a measurement"]
fn larger_tables_of_par() {
    let gains = [
        gains("par", "", &[4, 6, 8], 9600),
        gains("par-chips", "", &[4], 2400),
        gains("par-race", "", &[4], 960),
    ];
    assert!(gains.concat().iter().all(|gain| gain.mean > -gain.margin));
}
