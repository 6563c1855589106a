//! What must hold for Par under every ending.

use std::{
    io::{self, Cursor, Read, Write},
    num::NonZeroUsize,
    sync::{Arc, Mutex},
};

use common::{InMemory, rules, values};
use setaside_solver::{
    Advice, Advisor, Checkpoints, Control, Plan, Rules, Score, Setup, Table, Value, Vectors,
};

mod common;

fn solve(preset: &str, keys: &str, players: usize, control: &Control) -> Table {
    Plan::new(&rules(preset, keys).unwrap(), players).unwrap().solve(control).unwrap()
}

const SMALL_GAMES: [(&str, &str, usize); 6] = [
    ("par", "", 2),
    ("par", "rounds = 1", 3),
    ("par-race", "target = 15; floor = -20", 2),
    ("par-race", "target = 6; floor = -5", 3),
    ("par-chips", "", 3),
    ("par-chips", "chips = 3", 5),
];

#[test]
fn a_fresh_turn_is_worth_the_known_fraction() {
    let rules = Rules::preset("par").unwrap();
    assert_eq!(rules.fresh_turn_fraction(), Some((147868801975, 705277476864)));
    let advice = Advisor::new(&rules).odds(&Setup::new().check(&rules).unwrap()).unwrap();
    assert!(
        (advice.best().unwrap().value().number() - 147868801975.0 / 705277476864.0).abs() < 1e-14
    );
}

#[test]
fn the_chance_of_par_counts_the_faces_that_reach_it() {
    let rules = Rules::preset("par").unwrap();
    let position = Setup::new().kept("655".parse().unwrap()).check(&rules).unwrap();
    let advice = Advisor::new(&rules).keep(&position, "14".parse().unwrap()).unwrap();
    let chances: Vec<_> = advice
        .choices()
        .iter()
        .map(|choice| (choice.keep().to_string(), choice.par_chance()))
        .collect();
    for (keep, chance) in [("4", 0.5), ("1", 0.0), ("14", 0.0)] {
        assert!(chances.contains(&(keep.into(), Some(chance))), "{chances:?}");
    }
}

#[test]
fn a_decided_game_is_played_for_points() {
    let table = solve("par", "rounds = 3", 2, &Control::new());
    let (rules, advisor) = (table.plan().rules().clone(), Advisor::with_table(table));
    let best = |setup: Setup| {
        advisor
            .keep(&setup.check(&rules).unwrap(), "12366".parse().unwrap())
            .unwrap()
            .best()
            .unwrap()
            .keep()
    };
    for scores in [[0, 500], [500, 0]] {
        assert_eq!(
            best(Setup::new().scores(scores.map(Score::new)).turns_left(6)),
            best(Setup::new())
        );
    }
}

#[test]
fn tables_pass_verification_and_have_the_same_bits_at_any_width() {
    for (preset, keys, players) in SMALL_GAMES {
        let table = solve(preset, keys, players, &Control::new());
        let verdict = table.verify(&Control::new()).unwrap();
        assert!(verdict.holds(), "{preset} {keys}: {verdict:?} against {:?}", table.accuracy());
        let narrow =
            Control::new().vectors(Vectors::Portable).threads(NonZeroUsize::new(3).unwrap());
        assert!(
            values(&solve(preset, keys, players, &narrow)) == values(&table),
            "{preset} {keys}"
        );
    }
}

#[test]
fn verification_finds_chance_moved_between_the_waiting_players() {
    let table = solve("par-chips", "chips = 4", 3, &Control::new());
    let mut values = values(&table);
    let last = values.len() - 1;
    values[last] += 1e-7;
    values[last - 1] -= 1e-7;
    let forged = Table::from_store(table.plan().clone(), table.accuracy(), InMemory(values));
    assert!(!forged.verify(&Control::new()).unwrap().holds());
}

fn odds_without_a_table(
    preset: &str,
    keys: &str,
    scores: &[i32],
    turns_left: Option<u32>,
) -> Advice {
    let rules = rules(preset, keys).unwrap();
    let setup = Setup::new().scores(scores.iter().copied().map(Score::new));
    let position = turns_left.into_iter().fold(setup, Setup::turns_left).check(&rules).unwrap();
    assert!(position.estimate_plan().unwrap().is_none());
    let advice = Advisor::estimating(&rules, None).odds(&position).unwrap();
    let total: f64 = advice.chances().unwrap().iter().map(|chance| chance.number()).sum();
    assert!((total - 1.0).abs() < 1e-9, "{preset} {keys} {scores:?}: {total}");
    advice
}

#[test]
fn hopeless_players_change_nothing_in_the_last_round() {
    let three = odds_without_a_table("par", "", &[3, 5, 6], Some(2));
    let eight = odds_without_a_table("par", "", &[3, -90, -90, 5, -90, 6, 2, 0], Some(5));
    assert!(three.is_exact() && eight.is_exact());
    for (chance, seat) in three.chances().unwrap().iter().zip([0, 3, 5]) {
        assert!((chance.number() - eight.chances().unwrap()[seat].number()).abs() < 1e-12);
    }
}

#[test]
fn estimates_are_marked_and_favour_the_leader_in_games_of_any_size() {
    let games: [(_, _, &[i32], _); 9] = [
        ("par", "", &[0, 9, 0, -5, 1, 2, 3, 4], Some(9)),
        ("par", "rounds = 1000", &[0, 50, 0, -5, 1, 2, 3, 4], Some(8000)),
        ("par", "", &[-90_000, 90_000, 0], Some(30)),
        ("par-race", "", &[-150, 24, 0, 3, 3, 3, 3, 3], None),
        ("par-race", "", &[-150, -140, -150], None),
        ("par-race", "target = 1; floor = -1", &[-1, 0, -1], None),
        ("par-race", "target = 90000; floor = -90000", &[0, 500, -90_000, 0], None),
        ("par-chips", "", &[1, 90_000, 0, 1, 0, 5, 5, 5], None),
        ("par-chips", "", &[900, 2000, 0], None),
    ];
    for (preset, keys, scores, turns_left) in games {
        let advice = odds_without_a_table(preset, keys, scores, turns_left);
        let chances = advice.chances().unwrap();
        assert!(!advice.is_exact() && matches!(chances[0], Value::Estimate(_)));
        assert!(
            chances[2..].iter().all(|chance| chance.number() < chances[1].number()),
            "{chances:?}"
        );
    }
}

/// Saves at every chance, starting from a given state.
#[derive(Clone, Default)]
struct Saves {
    start: Option<Vec<u8>>,
    /// How many saves there were, and those whose number is a power of three.
    saves: Arc<Mutex<(usize, Vec<Vec<u8>>)>>,
}

impl Checkpoints for Saves {
    fn load(&self) -> Option<Box<dyn Read>> {
        Some(Box::new(Cursor::new(self.start.clone()?)))
    }

    fn is_due(&self) -> bool {
        true
    }

    fn save(&self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        let (saves, kept) = &mut *self.saves.lock().unwrap();
        *saves += 1;
        if *saves == 3usize.pow(kept.len() as u32) {
            let mut state = Vec::new();
            write(&mut state).unwrap();
            kept.push(state);
        }
    }
}

#[test]
fn a_resumed_solve_does_only_the_rest_and_has_the_same_bits() {
    for (preset, keys, players) in [
        ("par", "rounds = 2", 3),
        ("par-race", "target = 4; floor = -3", 3),
        ("par-chips", "chips = 4", 4),
    ] {
        let solve_from = |start| {
            let log = Saves { start, ..Saves::default() };
            let table = solve(preset, keys, players, &Control::new().checkpoints(log.clone()));
            let (saves, kept) = std::mem::take(&mut *log.saves.lock().unwrap());
            (table, saves, kept)
        };
        let (whole, all_saves, states) = solve_from(None);
        assert!(states.len() > 1, "{preset}");
        for (state, power) in states.into_iter().zip(0..) {
            let (resumed, saves, _) = solve_from(Some(state));
            assert_eq!(saves, all_saves - 3usize.pow(power), "{preset}");
            assert_eq!(resumed.accuracy(), whole.accuracy(), "{preset}");
            assert!(values(&resumed) == values(&whole), "{preset}, from save 3^{power}");
        }
    }
}

#[test]
#[ignore = "solves a race of 200,000 positions"]
fn doubling_the_floor_of_the_race_moves_no_likely_value() {
    let preset = Rules::preset("par-race").unwrap().to_toml();
    let floor: i32 = preset
        .split_whitespace()
        .skip_while(|&word| word != "floor")
        .nth(2)
        .unwrap()
        .parse()
        .unwrap();
    let [shallow, deep] = [floor, 2 * floor].map(|floor| {
        let table = solve("par-race", &format!("floor = {floor}"), 2, &Control::new());
        let (rules, advisor) = (table.plan().rules().clone(), Advisor::with_table(table));
        let chance = |scores: [i32; 2]| {
            let position = Setup::new().scores(scores.map(Score::new)).check(&rules).unwrap();
            advisor.odds(&position).unwrap().best().unwrap().value().number()
        };
        (-25..25).flat_map(|a| (-25..25).map(move |b| [a, b])).map(chance).collect::<Vec<_>>()
    });
    let largest = shallow.iter().zip(deep).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    println!("doubling the floor of {floor} moves a value by up to {largest:.1e}");
    assert!(largest <= 1e-4);
}
