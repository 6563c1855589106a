//! Simulated games against the solved chances.

#[allow(dead_code)]
mod common;

use std::num::NonZeroUsize;

use common::rules;
use setaside_solver::{Advisor, Control, Plan, Results, Rules, Simulation, Table, WinRate};

fn simulation(rules: &Rules, players: &str) -> Simulation {
    let players: Vec<_> = players.split(' ').map(|player| player.parse().unwrap()).collect();
    Simulation::new(rules, &players).unwrap()
}

fn solve(rules: &Rules, players: usize) -> Table {
    Plan::new(rules, players).unwrap().solve(&Control::new()).unwrap()
}

fn by_rote(rules: &Rules, simulation: Simulation) -> Results {
    simulation.run(&Advisor::new(rules), &Control::new()).unwrap()
}

/// Whether `chance` is within twice the 95% margin: about four standard deviations.
fn agrees(rate: WinRate, chance: f64) -> bool {
    (rate.share() - chance).abs() < rate.high() - rate.low()
}

#[test]
fn optimal_players_win_as_often_as_the_table_says() {
    for (preset, keys, players) in [
        ("core", "target = 1000", 2),
        ("standard", "target = 1000; floor = -500; tie = 'first'", 2),
        ("boxed", "target = 1000; high_stakes = 'piggyback'", 2),
        ("boxed", "target = 1000; high_stakes = 'bonus'; welfare = 'excess'", 2),
        ("core", "target = 600; welfare = 'exact'; hot_dice = 'must'", 2),
        ("greed", "target = 400", 3),
        ("par", "rounds = 2", 2),
        ("par-race", "target = 5; floor = -10", 2),
        ("par-chips", "chips = 3", 3),
    ] {
        let rules = rules(preset, keys).unwrap();
        let table = solve(&rules, players);
        let chances = table.start_chances().unwrap();
        let games = simulation(&rules, &vec!["optimal"; players].join(" ")).games(60_000);
        // Under Welfare with so low a target, it can be that nobody wants to finish.
        let results =
            games.max_turns(200).run(&Advisor::with_table(table), &Control::new()).unwrap();
        assert!(results.is_exact());
        assert!(results.stalled() < 60 || keys.contains("excess"), "{keys}: {results:?}");
        for (&rate, chance) in results.by_seat().iter().zip(chances) {
            assert!(agrees(rate, chance), "{preset}, {keys}: {rate:?} against {chance}");
        }
    }
}

#[test]
fn the_seed_decides_the_games_and_the_threads_do_not() {
    let rules = rules("core", "target = 2000").unwrap();
    let advisor = Advisor::with_table(solve(&rules, 2));
    let run = |seed, threads| {
        let control = Control::new().threads(NonZeroUsize::new(threads).unwrap());
        simulation(&rules, "optimal points").seed(seed).run(&advisor, &control).unwrap()
    };
    assert_eq!(run(1, 1), run(1, 5));
    assert_ne!(run(1, 1), run(2, 1));
    assert!(run(1, 2).by_player()[0].low() > 0.5);
}

#[test]
fn equal_strategies_get_the_same_dice_and_so_the_same_wins() {
    for preset in ["high-stakes", "par-chips"] {
        let rules = Rules::preset(preset).unwrap();
        let results = by_rote(&rules, simulation(&rules, &["points"; 8].join(" ")).games(801));
        assert_eq!(results.games(), 808);
        assert!(results.by_player().iter().all(|rate| rate.share() == 0.125), "{results:?}");
    }
}

#[test]
fn a_player_by_rote_takes_a_winning_bank() {
    // Any keep wins, so the first player loses only by a farkle that the second does not match.
    let rules = rules("core", "target = 50").unwrap();
    let results = by_rote(&rules, simulation(&rules, "bank-at:99999 points").games(100_000));
    assert!(agrees(results.by_seat()[0], 1.0 / (1.0 + 1440.0 / 46656.0)), "{results:?}");
}

#[test]
fn a_player_by_rote_does_not_bank_short_in_the_last_round() {
    // The first player banks one roll. The second would win under half by doing the same.
    let rules = rules("core", "target = 50; last_round = true").unwrap();
    let results = by_rote(&rules, simulation(&rules, "bank-at:50 bank-at:50"));
    assert!(results.by_seat()[1].low() > 0.65, "{results:?}");
}

#[test]
fn a_stalled_game_is_shared() {
    let rules = Rules::preset("boxed").unwrap();
    let games = simulation(&rules, "bank-at:900000 bank-at:800000").games(10).max_turns(50);
    let results = by_rote(&rules, games);
    assert_eq!((results.stalled(), results.mean_turns()), (10, 50.0));
    assert_eq!(results.by_seat()[0].share(), 0.5);
}

#[test]
fn play_by_estimates_says_so() {
    for (preset, keys) in [("core", "target = 1000"), ("par-chips", "chips = 4")] {
        let rules = rules(preset, keys).unwrap();
        let games = simulation(&rules, "optimal points points points").games(200);
        let plan = games.advised_start().unwrap().estimate_plan().unwrap();
        let table = plan.map(|plan| plan.solve(&Control::new()).unwrap());
        let results = games.run(&Advisor::estimating(&rules, table), &Control::new()).unwrap();
        assert!(!results.is_exact());
        let all: f64 = results.by_player().iter().map(WinRate::share).sum();
        assert!((all - 1.0).abs() < 1e-12);
    }
}

#[test]
#[ignore = "plays a million whole games"]
fn under_core_optimal_play_wins_52_39_percent_against_points() {
    let rules = Rules::preset("core").unwrap();
    let games = simulation(&rules, "optimal points").games(1_000_000);
    let results = games.run(&Advisor::with_table(solve(&rules, 2)), &Control::new()).unwrap();
    assert!(agrees(results.by_player()[0], 0.5239), "{results:?}");
}
