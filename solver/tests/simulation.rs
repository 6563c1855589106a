//! Simulated games against the solved chances.

#[allow(dead_code)]
mod common;

use std::{
    num::NonZeroUsize,
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use common::{InMemory, rules, values};
use setaside_solver::{
    Advisor, Bot, Contestant, Control, Dice, Error, Kit, Move, Plan, Position, Results, Rules,
    Score, Setup, Simulation, Store, Strategy, Table, WinRate,
};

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

/// Checks the table, and then plays it against itself: by the simulator's own players, and by
/// advice that goes through the referee of a real game move by move.
#[track_caller]
fn assert_games_agree(rules: &Rules, players: usize, name: &str) {
    let table = solve(rules, players);
    assert!(table.verify(&Control::new()).unwrap().holds(), "{name}");
    let chances = table.start_chances().unwrap();
    let advisor = Advisor::with_table(table);
    let built_in = simulation(rules, &vec!["optimal"; players].join(" ")).games(20_000);
    let advised = Simulation::with_bots(rules, vec![Contestant::bot(advisor.clone()); players]);
    for (who, games) in [("built in", built_in), ("advised", advised.unwrap().games(300))] {
        // Equal players who rotate play each deal over again, which adds no evidence.
        let repeats = if games.rotates() { players as f64 } else { 1.0 };
        let results = games.run(&advisor, &Control::new());
        let results = results.unwrap_or_else(|why| panic!("{name}, {who}: {why}"));
        assert!(results.is_exact() && results.stalled() == 0, "{name}, {who}: {results:?}");
        for (rate, chance) in results.by_seat().iter().zip(&chances) {
            let deviation = (chance * (1.0 - chance) * repeats / results.games() as f64).sqrt();
            let is_close = (rate.share() - chance).abs() < 4.0 * deviation;
            assert!(is_close, "{name}, {who}: {rate:?} against {chance}");
        }
    }
}

#[test]
fn games_agree_with_the_table_under_each_house_rule() {
    for keys in [
        "must_keep = 'all'",
        "add_on = true",
        "wins_outright = ['666']",
        "spoils = ['22']",
        "roll_after_set = true",
        "pits = [[300, 800]]",
        "barred = [[300, 800]]; bank_within = 2; combinations = { 22 = 50 }",
        "most_rolls = 2; min_bank = 300; add_on = true; high_stakes = 'bonus'",
        "most_rolls = 3; high_stakes = 'piggyback'; last_round = true",
        "opening = 50; high_stakes = 'bonus'; high_stakes_on_board = true",
        "equal_turns = true",
        "equal_turns = true; tie = 'first'; high_stakes = 'piggyback'",
        "exact_finish = 'lose_turn'",
        "exact_finish = 'farkle'; farkle_penalty = 100; floor = -100",
        "ending = 'rounds'; rounds = 2",
        "ending = 'rounds'; rounds = 1; opening = 400; high_stakes = 'bonus'",
        "add_on = true; must_keep = 'all'; roll_after_set = true; high_stakes = 'bonus'",
    ] {
        assert_games_agree(&rules("kcd", &format!("target = 800; {keys}")).unwrap(), 2, keys);
    }
}

#[test]
fn games_of_three_agree_with_the_table_under_house_rules() {
    for keys in ["must_keep = 'all'", "spoils = ['22']"] {
        assert_games_agree(&rules("core", &format!("target = 400; {keys}")).unwrap(), 3, keys);
    }
}

fn with_dice(list: &str) -> Kit {
    Kit::default().with_dice(list).unwrap()
}

#[test]
fn games_agree_with_the_table_for_loaded_dice_and_jokers() {
    for (preset, keys, first, second) in [
        ("kcd", "", "weighted,2xpie", "2xeven"),
        ("kcd", "", "ordinary,2xdevils-head", "tengris,lu"),
        ("kcd", "", "2xdevils-head", "2xdevils-head"),
        ("kcd", "jokers_alone = true; most_rolls = 2", "4xdevils-head", "lu"),
        ("kcd", "add_on = true; equal_turns = true", "2xodd", "even"),
        ("boxed", "must_keep = 'all'", "devils-head", "2xunlucky"),
        ("core", "ending = 'rounds'; rounds = 2", "2xeven", "lucky"),
    ] {
        let rules = rules(preset, &format!("target = 600; {keys}")).unwrap();
        let rules = rules.with_kits(&with_dice(first), &with_dice(second)).unwrap();
        assert_games_agree(&rules, 2, &format!("{preset}, {keys}: {first} against {second}"));
    }
}

#[test]
fn games_agree_with_the_table_for_each_kind_of_badge() {
    for (first, second) in [
        ("carpenter", "executioner"),
        ("priest", "emperor"),
        ("tyche", "gold-headstart"),
        ("silver-defence", "silver-warlord"),
        ("tin-defence", "gold-warlord"),
        ("tin-doppelganger", "tin-warlord"),
        ("gold-resurrection", "priest"),
        ("gold-fortune", "silver-swap"),
        ("gold-swap", "tin-transmutation"),
        ("gold-transmutation", "silver-balatro"),
        ("tin-resurrection", "tin-resurrection"),
    ] {
        let kits = [first, second].map(|badge| with_dice("devils-head").with_badge(badge).unwrap());
        let rules = rules("kcd", "target = 600").unwrap().with_kits(&kits[0], &kits[1]).unwrap();
        assert_games_agree(&rules, 2, &format!("{first} against {second}"));
    }
}

#[test]
fn games_agree_with_the_table_when_one_turn_doubles_several_keeps() {
    let kit = Kit::default().with_badge("gold-doppelganger").unwrap();
    let rules = rules("kcd", "target = 1000").unwrap().with_kits(&kit, &Kit::default()).unwrap();
    assert_games_agree(&rules, 2, "gold-doppelganger");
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
    assert_eq!((results.stalled(), results.mean_turns()), (10, None));
    assert_eq!(results.by_seat()[0].share(), 0.5);
}

#[test]
fn the_mean_length_is_that_of_the_games_that_ended() {
    // Any keep wins, so a game ends in its first turn unless that is a farkle.
    let rules = rules("core", "target = 50").unwrap();
    let results = by_rote(&rules, simulation(&rules, "points points").max_turns(1));
    assert!(results.stalled() > 0 && results.mean_turns() == Some(1.0), "{results:?}");
    let rules = Rules::preset("core").unwrap();
    let results = by_rote(&rules, simulation(&rules, "points points").max_turns(36));
    // With so many stopped at 36 turns, a mean that counted them would be over 35.
    assert!(results.stalled() > 8000 && results.mean_turns().unwrap() < 35.0, "{results:?}");
}

#[test]
fn the_order_in_which_strategies_are_listed_favours_none() {
    // Under High Stakes it matters greatly whose dice one is offered.
    let rules = rules("boxed", "target = 3000; high_stakes = 'piggyback'").unwrap();
    let run = |players| by_rote(&rules, simulation(&rules, players).games(60_000));
    let one = run("bank-at:300 bank-at:2000 points bank-at:300");
    let other = run("points bank-at:300 bank-at:2000 bank-at:300");
    assert_eq!(one.by_player()[0], one.by_player()[3]);
    for (here, there) in [(0, 1), (1, 2), (2, 0)] {
        assert!(
            agrees(one.by_player()[here], other.by_player()[there].share()),
            "{one:?} {other:?}"
        );
    }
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
fn a_bot_that_follows_the_advisor_wins_as_optimal_play_does() {
    for (preset, keys) in [
        ("core", "target = 1500"),
        ("boxed", "target = 1000; high_stakes = 'piggyback'"),
        ("par-race", "target = 5; floor = -10"),
    ] {
        let rules = rules(preset, keys).unwrap();
        let advisor = Advisor::with_table(solve(&rules, 2));
        let optimal = simulation(&rules, "optimal points")
            .games(100_000)
            .run(&advisor, &Control::new())
            .unwrap();
        let players = [Contestant::bot(advisor.clone()), Strategy::Points.into()];
        let games = Simulation::with_bots(&rules, players).unwrap();
        assert!(games.advised_start().is_none());
        let rate = by_rote(&rules, games.clone().games(4000)).by_player()[0];
        assert!(
            agrees(rate, optimal.by_player()[0].share()),
            "{preset}: {rate:?} against {optimal:?}"
        );
        let [one, many] = [1, 3].map(|threads| {
            let control = Control::new().threads(NonZeroUsize::new(threads).unwrap());
            games.clone().games(100).run(&advisor, &control).unwrap()
        });
        assert_eq!(one, many);
    }
}

#[test]
fn a_bot_sees_the_game_and_is_not_asked_once_it_is_out() {
    let rules = rules("par-chips", "chips = 3").unwrap();
    let advisor = Advisor::new(&rules);
    let bot = Contestant::bot(move |position: &Position, roll: Option<Dice>| {
        let (scores, aside) = (position.scores(), 5 - roll.unwrap().len() as i32);
        assert!(scores.len() == 4 && scores[0].get() > 0);
        assert!((aside..=6 * aside).contains(&position.turn_total().get()));
        advisor.choose(&position.for_points(), roll)
    });
    let results = by_rote(&rules, Simulation::with_bots(&rules, vec![bot; 4]).unwrap().games(60));
    assert!(results.by_player().iter().all(|rate| rate.share() == 0.25), "{results:?}");
}

#[test]
fn an_illegal_move_is_named() {
    let rules = Rules::preset("core").unwrap();
    let whole_turn = Move::Total { points: Score::new(10_000), dice_left: None };
    for (illegal, named) in [
        (Move::Keep("2".parse().unwrap()), "keep 2"),
        (Move::Take, "take"),
        (whole_turn, "+10000"),
        (Move::Skip, "skip"),
    ] {
        let bot = Contestant::bot(move |_: &Position, _: Option<Dice>| Ok(illegal));
        let games = Simulation::with_bots(&rules, [Strategy::Points.into(), bot]).unwrap();
        let error = games.run(&Advisor::new(&rules), &Control::new()).unwrap_err();
        assert!(
            matches!(&error, Error::IllegalMove { player: 1, made, .. } if made.starts_with(named)),
            "{error}"
        );
    }
}

#[test]
fn no_answer_depends_on_the_questions_before_it() {
    let mut random = fastrand::Rng::with_seed(3);
    let rules =
        rules("boxed", "target = 2000; hot_dice = 'must'; high_stakes = 'piggyback'").unwrap();
    let table = solve(&rules, 2);
    let new_advisor = || Advisor::estimating(&rules, Some(table.clone()));
    let advisor = new_advisor();
    for scores in [&[][..], &[500, 900], &[900, 500], &[500, 900, 0], &[500, 900, 2000]] {
        for _ in 0..20 {
            let mut setup = Setup::new();
            if !scores.is_empty() {
                setup = setup.scores(scores.iter().copied().map(Score::new));
            }
            let roll = Dice::from_faces((0..6).map(|_| random.u8(1..=6)))
                .ok()
                .filter(|_| random.u8(..4) > 0);
            let total = roll.map_or(0, |_| 50 * random.i32(0..70));
            let position = setup.turn_total(Score::new(total)).check(&rules).unwrap();
            let ask = |advisor: &Advisor| match roll {
                Some(roll) => advisor.keep(&position, roll).unwrap(),
                None => advisor.odds(&position).unwrap(),
            };
            assert_eq!(ask(&advisor), ask(&new_advisor()), "{position:?}");
        }
    }
}

#[test]
fn the_rolls_of_a_turn_read_the_table_no_more() {
    struct Counted(InMemory, Arc<AtomicUsize>);
    impl Store for Counted {
        fn read(
            &self,
            first: u64,
            values: &mut [f64],
        ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
            self.1.fetch_add(1, Relaxed);
            self.0.read(first, values)
        }
    }
    for (preset, keys) in [("core", "target = 2000"), ("par-race", "target = 5; floor = -10")] {
        let rules = rules(preset, keys).unwrap();
        let (table, reads) = (solve(&rules, 2), Arc::new(AtomicUsize::new(0)));
        let store = Counted(InMemory(values(&table)), reads.clone());
        let advisor =
            Advisor::with_table(Table::from_store(table.plan().clone(), table.accuracy(), store));
        let setup = Setup::new().scores([Score::new(0); 2]);
        let setup = if rules.has_farkles() { setup.turn_total(Score::new(0)) } else { setup };
        let position = setup.check(&rules).unwrap();
        advisor.odds(&position).unwrap();
        assert!(reads.swap(0, Relaxed) > 0);
        for roll in ["12346", "55512"] {
            advisor.keep(&position, roll.parse().unwrap()).unwrap();
        }
        assert_eq!(reads.load(Relaxed), 0);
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
