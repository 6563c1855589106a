//! Long work is sized, reported and kept to its threads, and no checkpoint can mislead it.

use std::{
    io::{self, Cursor, Read, Write},
    num::NonZeroUsize,
    sync::{Arc, Mutex},
    thread::{self, ThreadId},
};

use setaside_solver::{
    Advisor, Checkpoints, Control, Error, Plan, Position, Rules, Score, Setup, Simulation, Table,
};

/// One small game for each solver that saves its progress, and the bytes that say where it stands.
const GAMES: [(&str, &str, usize, usize); 5] = [
    ("standard", "target = 500; floor = -200", 2, 16),
    ("greed", "target = 300", 3, 36),
    ("par", "rounds = 2", 2, 56),
    ("par-race", "target = 4; floor = -3", 2, 56),
    ("par-chips", "chips = 3", 3, 56),
];

fn rules(preset: &str, keys: &str) -> Rules {
    Rules::from_toml(&format!("extends = '{preset}'\n{}", keys.replace("; ", "\n"))).unwrap()
}

fn position(rules: &Rules, scores: &[i32]) -> Position {
    Setup::new().scores(scores.iter().copied().map(Score::new)).check(rules).unwrap()
}

fn bits(table: &Table) -> Vec<u64> {
    let mut values = vec![0.0; table.plan().value_count() as usize];
    table.read(0, &mut values).unwrap();
    values.into_iter().map(f64::to_bits).collect()
}

type Reports = Arc<Mutex<Vec<(ThreadId, f64)>>>;

fn watched(threads: usize) -> (Control, Reports) {
    let reports = Reports::default();
    let shared = reports.clone();
    let control = Control::new()
        .threads(NonZeroUsize::new(threads).unwrap())
        .on_progress(move |done| shared.lock().unwrap().push((thread::current().id(), done)));
    (control, reports)
}

#[track_caller]
fn assert_reported_from_here(reports: &Reports) {
    let reports = std::mem::take(&mut *reports.lock().unwrap());
    assert!(reports.iter().any(|&(_, done)| done < 1.0));
    assert!(reports.iter().all(|&(thread, _)| thread == thread::current().id()));
    assert_eq!(rayon::current_thread_index(), None);
}

#[test]
fn one_thread_is_the_callers_and_gives_the_same_bits() {
    let (control, reports) = watched(1);
    let welfare = ("core", "target = 500; welfare = 'excess'", 2, 0);
    for (preset, keys, players, _) in GAMES.into_iter().chain([welfare]) {
        let rules = rules(preset, keys);
        let plan = Plan::new(&rules, players).unwrap();
        let table = plan.solve(&control).unwrap();
        assert_reported_from_here(&reports);
        assert_eq!(bits(&table), bits(&plan.solve(&watched(3).0).unwrap()), "{preset}");
        assert!(table.verify(&control).unwrap().holds());
        assert_reported_from_here(&reports);
        let games = Simulation::new(&rules, &vec!["optimal".parse().unwrap(); players]).unwrap();
        games.games(12).run(&Advisor::with_table(table), &control).unwrap();
        assert_reported_from_here(&reports);
    }
}

#[test]
fn what_an_answer_solves_on_the_spot_follows_the_advisors_control() {
    let (control, reports) = watched(1);
    let boxed = rules("boxed", "");
    let last_round = position(&boxed, &[7000, 8000, 9000, 10_000]);
    Advisor::new(&boxed).control(control.clone()).odds(&last_round).unwrap();
    assert_eq!(reports.lock().unwrap().last().unwrap().1, 1.0);
    assert_reported_from_here(&reports);

    let short = rules("boxed", "target = 1000");
    let table = Plan::new(&short, 2).unwrap().solve(&Control::new()).unwrap();
    let estimating = Advisor::estimating(&short, Some(table)).control(control);
    estimating.odds(&position(&short, &[0; 4])).unwrap();
    assert_reported_from_here(&reports);
}

#[test]
fn a_last_round_past_the_limit_is_refused_before_any_work() {
    let (control, reports) = watched(1);
    let fine = rules("boxed", "singles = [100, 0, 0, 0, 51, 0]");
    let eight = position(&fine, &[1000, 2000, 3000, 4000, 5000, 6000, 7000, 10_000]);
    let advisor = Advisor::new(&fine).control(control);
    assert!(matches!(advisor.odds(&eight), Err(Error::TooLarge(why)) if why.contains("limit")));
    assert!(reports.lock().unwrap().iter().all(|&(_, done)| done == 1.0));
    assert!(advisor.odds(&position(&fine, &[9000, 9500, 10_000])).is_ok());
}

#[test]
fn games_with_more_values_than_32_bits_can_count_are_refused() {
    for (preset, keys, players) in [
        ("core", "target = 250000; high_stakes = 'piggyback'", 2),
        ("core", "target = 102400", 3),
        ("par-chips", "chips = 125", 8),
    ] {
        assert!(matches!(Plan::new(&rules(preset, keys), players), Err(Error::TooLarge(_))));
    }
}

/// Keeps the first state that it is given.
#[derive(Clone, Default)]
struct FirstState(Arc<Mutex<Option<Vec<u8>>>>);

impl Checkpoints for FirstState {
    fn load(&self) -> Option<Box<dyn Read>> {
        self.0.lock().unwrap().clone().map(|state| Box::new(Cursor::new(state)) as _)
    }

    fn is_due(&self) -> bool {
        self.0.lock().unwrap().is_none()
    }

    fn save(&self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) {
        write(self.0.lock().unwrap().insert(Vec::new())).unwrap();
    }
}

/// The table of a solve from `state`, and how often that was reported as bad.
fn resumed(plan: &Plan, state: Vec<u8>) -> (Vec<u64>, usize) {
    let reports = Arc::new(Mutex::new(0));
    let shared = reports.clone();
    let control = Control::new()
        .threads(NonZeroUsize::MIN)
        .checkpoints(FirstState(Arc::new(Mutex::new(Some(state)))))
        .on_bad_checkpoint(move || *shared.lock().unwrap() += 1);
    let table = plan.solve(&control).unwrap();
    (bits(&table), *reports.lock().unwrap())
}

fn first_state(plan: &Plan) -> (Vec<u64>, Vec<u8>) {
    let kept = FirstState::default();
    let table = plan.solve(&Control::new().checkpoints(kept.clone())).unwrap();
    (bits(&table), kept.0.lock().unwrap().clone().unwrap())
}

#[test]
fn an_impossible_checkpoint_is_reported_and_the_solve_starts_afresh() {
    for (preset, keys, players, marks) in GAMES {
        let plan = Plan::new(&rules(preset, keys), players).unwrap();
        let (table, state) = first_state(&plan);
        assert_eq!(resumed(&plan, state.clone()), (table.clone(), 0));
        // The last of these is the length of the values.
        let starts = (0..=marks).rev().step_by(8).chain([0]);
        let of_marks = starts.flat_map(|at| [f64::NAN, -1.0, 1e9 + 0.1].map(|bad| (at, bad)));
        let of_body = [(marks + 8, -5.0), (marks + 16, 1e308), (state.len() - 8, f64::INFINITY)];
        let cut = state[..state.len() - 1].to_vec();
        assert!(resumed(&plan, cut) == (table.clone(), 1), "{preset}: cut short");
        for (at, bad) in of_marks.chain(of_body) {
            let mut state = state.clone();
            state[at..at + 8].copy_from_slice(&bad.to_le_bytes());
            assert!(resumed(&plan, state) == (table.clone(), 1), "{preset}: {bad} at {at}");
        }
    }
}

#[test]
fn a_checkpoint_that_claims_work_it_lacks_does_not_give_a_table_of_zeros() {
    let plan = Plan::new(&rules("par", "rounds = 2"), 2).unwrap();
    let (table, mut state) = first_state(&plan);
    let last_stage = 3;
    state[0] = last_stage;
    assert!(resumed(&plan, state) == (table, 1));
}

#[test]
fn solves_in_one_pass_resume_to_the_same_table() {
    for (preset, keys) in [
        ("kcd", "target = 1500; first_badge = 'tin-doppelganger'"),
        ("boxed", "target = 2000; exact_finish = 'farkle'"),
        ("standard", "ending = 'rounds'; rounds = 2"),
    ] {
        let plan = Plan::new(&rules(preset, keys), 2).unwrap();
        let (table, state) = first_state(&plan);
        assert_eq!(table, bits(&plan.solve(&Control::new()).unwrap()), "{keys}");
        assert!(resumed(&plan, state.clone()) == (table.clone(), 0), "{keys}");
        assert!(resumed(&plan, state[..state.len() - 1].to_vec()) == (table, 1), "{keys}");
    }
}
