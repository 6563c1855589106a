//! Quick tables: near to exact ones under every kind of rule, and never taken for them.

use std::num::NonZeroUsize;

use setaside_benches::measure::compare;
use setaside_solver::{
    Advisor, AdvisorSource, Control, Error, Exactness, Export, Plan, Position, Rows, Rules, Score,
    Setup, Table, Tables, Value,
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
        ("ending = 'rounds'; rounds = 3; high_stakes = 'bonus'", usual),
        ("opening = 0; last_round = false; first_badge = 'tin-warlord'", usual),
        ("exact_finish = 'farkle'", rough),
        ("welfare = 'exact'", rough),
        ("exact_finish = 'lose_turn'; three_pairs = 775", rough),
    ] {
        let rules = rules(&format!("target = 4000; {keys}"));
        let [quick, exact] =
            [Plan::quick(&rules), Plan::new(&rules, 2)].map(solve).map(Advisor::with_table);
        let found = compare(&Position::start(&rules, 2).unwrap(), &quick, &exact, 30).unwrap();
        assert!(found.loss.mean <= loss && found.error.mean <= error, "{keys}: {found:?}");
    }
}

#[test]
fn a_seat_that_the_table_lacks_is_solved_on_the_ladder() {
    let rules = rules("target = 3000; high_stakes = 'piggyback'");
    let setup = Setup::new().scores([1250, 850].map(Score::new)).on_board([false, true]);
    let [quick, exact] = [Plan::quick(&rules), Plan::new(&rules, 2)].map(|plan| {
        let advice = Advisor::with_table(solve(plan)).odds(&setup.check(&rules).unwrap()).unwrap();
        advice.best().unwrap().value()
    });
    assert!(
        matches!((quick, exact), (Value::Estimate(a), Value::Exact(b)) if (a - b).abs() < 0.01)
    );
}

#[test]
fn a_quick_table_is_the_same_on_any_threads_and_serves_no_exact_purpose() {
    let rules = rules("farkle_penalty = 500; floor = -1000");
    let [alone, shared] = [1, 3].map(|threads| {
        let control = Control::new().threads(NonZeroUsize::new(threads).unwrap());
        Plan::quick(&rules).unwrap().solve(&control).unwrap()
    });
    assert_eq!(alone.start_chances().unwrap(), shared.start_chances().unwrap());

    let exact = Plan::new(&rules, 2).unwrap();
    assert!(!alone.plan().is_exact() && alone.plan().identity() != exact.identity());
    assert!(alone.verify(&Control::new()).is_err());
    let export = Export::for_win(&exact, Rows::Values);
    assert!(export.run(Some(&alone), |_| std::ops::ControlFlow::Break(())).is_err());
    assert!(Plan::quick(&Rules::preset("par").unwrap()).is_err());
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
