//! Quick tables: near to exact ones under every kind of rule, and never taken for them.

use std::num::NonZeroUsize;

use setaside_benches::measure::compare;
use setaside_solver::{
    Advisor, AdvisorSource, Control, Error, Exactness, Export, Plan, Position, Reply, Rows, Rules,
    Score, Setup, Table, Tables, Value,
};

fn rules(keys: &str) -> Rules {
    Rules::from_toml(&format!("extends = 'boxed'\n{}", keys.replace("; ", "\n"))).unwrap()
}

fn solve(plan: Result<Plan, Error>) -> Table {
    plan.unwrap().solve(&Control::new()).unwrap()
}

#[test]
fn quick_tables_play_and_judge_nearly_as_exact_ones_do() {
    let (usual, rough) = ([0.05, 0.3], [0.25, 0.7]);
    for (keys, [loss, error]) in [
        ("farkle_penalty = 500; floor = -500", usual),
        ("farkle_penalty = 500; floor = -500; high_stakes = 'bonus'", usual),
        ("high_stakes = 'piggyback'", usual),
        ("welfare = 'excess'; equal_turns = true", usual),
        ("welfare = 'excess'; farkle_penalty = 1000; floor = -1000", usual),
        ("pits = [[1000, 2000]]; hot_dice = 'must'", usual),
        ("barred = [[3050, 4000]]", usual),
        ("barred = [[1000, 1500], [2500, 3000]]; last_round = false", usual),
        ("bank_within = 2", usual),
        ("most_rolls = 1", usual),
        ("most_rolls = 3", usual),
        ("combinations = { 1234 = 500, 22 = 50 }", usual),
        ("ending = 'rounds'; rounds = 3; high_stakes = 'bonus'", usual),
        ("opening = 0; last_round = false; first_badge = 'tin-warlord'", usual),
        ("exact_finish = 'farkle'", rough),
        ("welfare = 'exact'", rough),
        ("exact_finish = 'lose_turn'; three_pairs = 775", rough),
    ] {
        let rules = rules(&format!("target = 4000; {keys}"));
        let [quick, exact] =
            [Plan::quick(&rules, 2), Plan::new(&rules, 2)].map(solve).map(Advisor::with_table);
        let found = compare(&Position::start(&rules, 2).unwrap(), &quick, &exact, 30).unwrap();
        assert!(found.loss.mean <= loss && found.error.mean <= error, "{keys}: {found:?}");
    }
}

#[test]
fn quick_tables_for_three_play_and_judge_nearly_as_exact_ones_do() {
    for keys in [
        "target = 2500; opening = 0; last_round = false",
        "target = 2000",
        "target = 1000; opening = 1200",
        "target = 700; farkle_penalty = 200; floor = 0; last_round = false; opening = 0",
    ] {
        let rules = rules(keys);
        let [quick, exact] =
            [Plan::quick(&rules, 3), Plan::new(&rules, 3)].map(solve).map(Advisor::with_table);
        let found = compare(&Position::start(&rules, 3).unwrap(), &quick, &exact, 20).unwrap();
        assert!(found.loss.mean <= 0.05 && found.error.mean <= 0.3, "{keys}: {found:?}");
    }
}

#[test]
fn three_players_who_seldom_bank_get_nearly_their_exact_chances() {
    for keys in ["target = 300; opening = 4000", "target = 1500; opening = 2500"] {
        let rules = rules(&format!("last_round = false; {keys}"));
        let [quick, exact] = [Plan::quick(&rules, 3), Plan::new(&rules, 3)]
            .map(|plan| solve(plan).start_values().unwrap());
        let is_near = |(a, b): (&Value, &Value)| (a.number() - b.number()).abs() < 1e-3;
        assert!(quick.iter().zip(&exact).all(is_near), "{keys}: {quick:?} for {exact:?}");
    }
}

#[test]
fn a_seat_that_the_table_lacks_is_solved_on_the_ladder() {
    for (keys, scores) in [
        ("target = 3000; high_stakes = 'piggyback'", &[1250, 850][..]),
        ("target = 1500", &[1250, 850, 400]),
    ] {
        let (rules, players) = (rules(keys), scores.len());
        let setup = Setup::new().scores(scores.iter().copied().map(Score::new));
        let position = setup.on_board((0..players).map(|seat| seat > 0)).check(&rules).unwrap();
        let [quick, exact] = [Plan::quick(&rules, players), Plan::new(&rules, players)]
            .map(|plan| Advisor::with_table(solve(plan)).odds(&position).unwrap())
            .map(|advice| advice.best().unwrap().value());
        assert!(
            matches!((quick, exact), (Value::Estimate(a), Value::Exact(b)) if (a - b).abs() < 0.01),
            "{keys}: {quick:?} for {exact:?}"
        );
    }
}

#[test]
fn a_quick_table_is_the_same_on_any_threads_and_serves_no_exact_purpose() {
    for (keys, players) in [("floor = -1000", 2), ("floor = -200; target = 1000", 3)] {
        let rules = rules(&format!("farkle_penalty = 500; {keys}"));
        let [alone, shared] = [1, 3].map(|threads| {
            let control = Control::new().threads(NonZeroUsize::new(threads).unwrap());
            Plan::quick(&rules, players).unwrap().solve(&control).unwrap()
        });
        let values = alone.start_values().unwrap();
        assert_eq!(values, shared.start_values().unwrap());
        assert!(values.iter().all(|value| matches!(value, Value::Estimate(_))));

        let exact = Plan::new(&rules, players).unwrap();
        assert!(!alone.plan().is_exact() && alone.plan().identity() != exact.identity());
        assert!(alone.verify(&Control::new()).is_err());
        assert!(alone.start_chances().is_err() && alone.fairest_head_start().is_err());
        let export = Export::for_win(&exact, Rows::Values);
        assert!(export.run(Some(&alone), |_| std::ops::ControlFlow::Break(())).is_err());
    }
    assert!(Plan::quick(&Rules::preset("par").unwrap(), 2).is_err());
    assert!([0, 1, 4].iter().all(|&players| Plan::quick(&rules(""), players).is_err()));
    assert!(Plan::quick(&rules("high_stakes = 'bonus'"), 3).is_err());
}

/// Solves in memory, and has these tables to hand.
struct Held(Vec<Table>);

impl Tables for Held {
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        Ok(self.0.iter().find(|table| table.plan().identity() == plan.identity()).cloned())
    }

    fn solve(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        plan.solve(&Control::new()).map(Some)
    }
}

#[test]
fn a_quick_table_is_used_where_it_is_asked_for_or_the_exact_one_is_past_a_limit() {
    let is_exact = |rules: &Rules, exactness, held: Vec<Table>, players| {
        let start = Position::start(rules, players).unwrap();
        let source = AdvisorSource::new(rules, exactness);
        let reply = source.query(&Held(held), &start, |advisor| advisor.odds(&start));
        reply.map(|reply| reply.ready().unwrap().is_exact()).ok()
    };
    let (small, fine) =
        (rules("target = 1000"), rules("singles = [100, 0, 0, 0, 1, 0]; target = 6000"));
    assert_eq!(is_exact(&small, Exactness::IfShort, vec![], 2), Some(true));
    assert_eq!(is_exact(&small, Exactness::Quick, vec![], 2), Some(false));
    assert_eq!(is_exact(&small, Exactness::Quick, vec![], 3), Some(false));
    assert_eq!(
        is_exact(&small, Exactness::Quick, vec![solve(Plan::new(&small, 2))], 2),
        Some(true)
    );
    assert_eq!(is_exact(&fine, Exactness::IfShort, vec![], 2), Some(false));
    assert_eq!(is_exact(&fine, Exactness::Exact, vec![], 2), None);
}

/// Has no table, and solves none.
struct Waiting;

impl Tables for Waiting {
    fn cached(&self, _: &Plan) -> Result<Option<Table>, Error> {
        Ok(None)
    }

    fn solve(&self, _: &Plan) -> Result<Option<Table>, Error> {
        Ok(None)
    }
}

#[test]
fn three_players_wait_for_the_best_table_that_is_short() {
    use Exactness::{Estimate, Exact, IfShort, Quick, Soonest};
    let (small, penalty) = ("target = 1000", "farkle_penalty = 500; floor = -500");
    for (keys, exactness, players, is_exact) in [
        (small, IfShort, 3, true),
        (small, Quick, 3, false),
        ("", IfShort, 3, false),
        ("", Exact, 3, true),
        ("", Estimate, 2, true),
        ("", Soonest, 2, false),
        (penalty, IfShort, 2, true),
        (penalty, Quick, 2, false),
        ("high_stakes = 'bonus'", IfShort, 2, true),
        ("high_stakes = 'bonus'", Quick, 2, false),
    ] {
        let reply = AdvisorSource::new(&rules(keys), exactness).for_game(&Waiting, 3).unwrap();
        let Reply::NotYet(plan) = reply else { panic!("{keys}: no table is awaited") };
        assert_eq!((plan.players(), plan.is_exact()), (players, is_exact), "{keys}, {exactness:?}");
    }
}
