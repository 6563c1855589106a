//! Three-player Farkle, and solves that are interrupted.

use std::{
    io::{self, Cursor, Read, Write},
    num::NonZeroUsize,
    sync::{Arc, Mutex},
};

use common::{rules, values};
use setaside_solver::{Advisor, Checkpoints, Control, Plan, Score, Setup, Table, Vectors};

mod common;

fn solve(preset: &str, keys: &str, players: usize, control: &Control) -> Table {
    Plan::new(&rules(preset, keys).unwrap(), players).unwrap().solve(control).unwrap()
}

const WITH_PENALTY: &str =
    "dice = 5; target = 150; farkle_penalty = 50; floor = -50; opening = 100";

#[test]
fn tables_pass_verification_and_have_the_same_bits_at_any_width() {
    for (preset, keys) in [
        // Pure play goes round for ever on some boards of this game.
        ("core", "target = 1500"),
        ("greed", "target = 200; tie = 'first'; hot_dice = 'must'; three_of_a_kind = 200"),
        ("core", WITH_PENALTY),
    ] {
        let table = solve(preset, keys, 3, &Control::new());
        let verdict = table.verify(&Control::new()).unwrap();
        assert!(verdict.holds(), "{keys}: {verdict:?} against {:?}", table.accuracy());
        assert!(table.accuracy().gain() < 1e-6, "{keys}: {:?}", table.accuracy());
        let narrow =
            Control::new().vectors(Vectors::Portable).threads(NonZeroUsize::new(3).unwrap());
        assert!(values(&solve(preset, keys, 3, &narrow)) == values(&table), "{keys}");
    }
}

#[test]
fn a_player_off_the_board_at_any_score_gets_an_exact_answer() {
    let table = solve("greed", "target = 600; opening = 200", 3, &Control::new());
    let (short, advisor) = (table.plan().rules().clone(), Advisor::with_table(table));
    let chances = |advisor: &Advisor, rules, scores: [i32; 3]| {
        let setup = Setup::new().scores(scores.map(Score::new)).on_board([false, true, true]);
        advisor.odds(&setup.check(rules).unwrap()).unwrap().chances().unwrap().to_vec()
    };
    // The same game with 100 taken off every score and the target has that player at 0.
    let table = solve("greed", "target = 500; opening = 200", 3, &Control::new());
    let (shorter, other) = (table.plan().rules().clone(), Advisor::with_table(table));
    for (a, b) in chances(&advisor, &short, [100, 300, 450]).iter().zip(chances(
        &other,
        &shorter,
        [0, 200, 350],
    )) {
        assert!((a.number() - b.number()).abs() < 1e-7, "{a:?} against {b:?}");
    }
}

/// Keeps every state, and offers one of them back.
#[derive(Clone, Default)]
struct Saves {
    states: Arc<Mutex<Vec<Vec<u8>>>>,
    resume_from: Option<Vec<u8>>,
}

impl Checkpoints for Saves {
    fn load(&self) -> Option<Box<dyn Read>> {
        self.resume_from.clone().map(|state| Box::new(Cursor::new(state)) as _)
    }

    fn is_due(&self) -> bool {
        true
    }

    fn save(&self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        let mut state = Vec::new();
        write(&mut state).unwrap();
        self.states.lock().unwrap().push(state);
    }
}

#[test]
fn a_resumed_solve_skips_what_was_done_and_gives_the_same_table() {
    for (preset, keys, players) in [
        ("greed", "target = 500", 3),
        ("core", WITH_PENALTY, 3),
        ("standard", "target = 500; floor = -200", 2),
    ] {
        let saves = Saves::default();
        let whole = solve(preset, keys, players, &Control::new().checkpoints(saves.clone()));
        let states = saves.states.lock().unwrap();
        for done in [1, states.len() / 2, states.len()] {
            let resumed = Saves { resume_from: Some(states[done - 1].clone()), ..Saves::default() };
            let table = solve(preset, keys, players, &Control::new().checkpoints(resumed.clone()));
            assert!(
                values(&table) == values(&whole) && table.accuracy() == whole.accuracy(),
                "{keys}"
            );
            assert_eq!(resumed.states.lock().unwrap().len(), states.len() - done);
        }
    }
}
