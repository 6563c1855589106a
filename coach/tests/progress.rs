//! Habits and progress, over seeded games of players with one planted fault.

use std::cell::RefCell;
use std::rc::Rc;

use setaside_coach::habits::Habit;
use setaside_coach::progress::{ProgressView, Reviewer};
use setaside_coach::tables::{Exactness, Tables};
use setaside_solver::{
    Action, Advice, Advisor, By, Choice, Control, Error, Match, Plan, Position, Rules, Side, Table,
};

#[derive(Clone, Default)]
struct Solving(Rc<RefCell<Vec<Table>>>);

impl Tables for Solving {
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        Ok(self.0.borrow().iter().find(|it| it.plan().identity() == plan.identity()).cloned())
    }

    fn solve(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        self.0.borrow_mut().push(plan.solve(&Control::new())?);
        self.cached(plan)
    }
}

/// Picks a choice in place of the best, or none to play well.
type Fault = for<'a> fn(&Position, &'a Advice) -> Option<&'a Choice>;

/// Ann's progress against perfect play. Beside her fault, she now and then takes the second best.
fn progress(rules: &Rules, tables: &Solving, fault: Fault) -> ProgressView {
    let plan = Position::start(rules, 2).unwrap().plan().unwrap().unwrap();
    let advisor = plan.query(tables, |table| Ok(Advisor::with_table(table.clone())));
    let advisor = advisor.unwrap().ready().unwrap();
    let mut state = 7_u64;
    let mut draw = move |below: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % below
    };
    let mut reviewer = Reviewer::new(Exactness::Exact, tables.clone());
    let games = Vec::from_iter((0..60).map(|_| {
        let sides = ["Ann", "Bob"].map(|name| Side::person(name).unwrap());
        let mut game = Match::new(rules, sides.into()).unwrap();
        while game.result().is_none() {
            let position = game.position();
            let made = match position.roll_dice(&mut draw) {
                Some(roll) => setaside_solver::Move::Roll(roll),
                None => {
                    let advice = advisor.advise(position).unwrap();
                    let best = advice.best().unwrap();
                    let is_near = |it: &&Choice| best.value().number() - it.value().number() < 1e-3;
                    let slip = advice.choices().get(1).filter(is_near).filter(|_| draw(4) == 0);
                    let own = fault(position, &advice).or(slip).filter(|_| game.mover() == 0);
                    own.unwrap_or(best).into()
                }
            };
            game.apply(made, By::Person).unwrap();
        }
        reviewer.summarise(&game).unwrap()
    }));
    ProgressView::new(&Vec::from_iter(&games))
}

fn assert_named_first(rules: &str, faults: &[(&str, Fault)]) {
    let (rules, tables) = (Rules::from_toml(rules).unwrap(), Solving::default());
    for &(expected, fault) in faults {
        let view = progress(&rules, &tables, fault);
        let [ann, bob] = &view.players[..] else { panic!("{view:?}") };
        let costs = Vec::from_iter(ann.habits.iter().map(|it| (it.name, it.cost.number)));
        assert_eq!(costs[0].0, expected, "{costs:?}");
        assert!(costs.is_sorted_by(|a, b| a.1 >= b.1), "{costs:?}");
        let sum: f64 = costs.iter().map(|(_, cost)| cost).sum();
        assert!((sum - ann.loss.as_ref().unwrap().number).abs() < 1e-9, "{expected}");
        assert!(bob.habits.is_empty());
        assert_eq!(ann.wins.number + bob.wins.number, 60.0);
    }
}

fn first(advice: &Advice, is_wanted: impl Fn(&Choice) -> bool) -> Option<&Choice> {
    advice.choices().iter().find(|choice| is_wanted(choice))
}

fn kept(choice: &Choice, face: u8) -> usize {
    choice.keep().faces().filter(|&shown| shown == face).count()
}

/// The best of the choices that keep the most of `face`.
fn keeping_every(advice: &Advice, face: u8) -> Option<&Choice> {
    let most = advice.choices().iter().map(|choice| kept(choice, face)).max()?;
    first(advice, |choice| kept(choice, face) == most)
}

/// The best bank, if it leaves so many dice.
fn banking(advice: &Advice, left: usize) -> Option<&Choice> {
    first(advice, |it| it.action() == Action::Bank).filter(|it| it.dice_left() == left)
}

fn rolling(advice: &Advice, left: usize) -> Option<&Choice> {
    first(advice, |it| it.action() == Action::Roll).filter(|it| it.dice_left() == left)
}

#[test]
fn a_planted_habit_at_farkle_is_named_first() {
    assert_named_first(
        "extends = 'boxed'\ntarget = 4000",
        &[
            ("banks too early with four dice", |_, it| banking(it, 4)),
            ("banks too early with hot dice", |_, it| banking(it, 6)),
            ("rolls on too long with two dice", |_, it| rolling(it, 2)),
            ("rolls on too long with three dice", |_, it| rolling(it, 3)),
            ("keeps spare 5s", |_, it| keeping_every(it, 5)),
            ("keeps spare 1s", |_, it| keeping_every(it, 1)),
            ("keeps a set that is better rolled again", |_, it| keeping_every(it, 2)),
            ("breaks up three of a kind", |_, advice| {
                first(advice, |it| (1..=6).all(|face| kept(it, face) < 3))
            }),
            ("banks too early on the last turn", |position, advice| {
                first(advice, |it| position.is_last_round() && it.action() == Action::Bank)
            }),
        ],
    );
}

#[test]
fn a_planted_habit_with_offers_or_a_badge_is_named_first() {
    assert_named_first(
        "extends = 'high-stakes'\ntarget = 3000",
        &[
            ("takes poor offers", |_, advice| first(advice, |it| it.action() == Action::Take)),
            ("turns down good offers", |_, it| first(it, |it| it.action() == Action::Fresh)),
        ],
    );
    assert_named_first(
        "extends = 'kcd'\ntarget = 2000\nfirst_badge = 'gold-doppelganger'",
        &[
            ("spends the badge too soon", |_, it| first(it, |it| it.action() == Action::Badge)),
            ("saves the badge too long", |_, it| first(it, |it| it.action() != Action::Badge)),
        ],
    );
}

#[test]
fn a_planted_habit_at_par_is_named_first() {
    assert_named_first(
        "extends = 'par'\nrounds = 4",
        &[
            ("keeps 5s that are better rolled again", |_, it| keeping_every(it, 5)),
            ("keeps 4s and lower that are better rolled again", |_, it| keeping_every(it, 4)),
            ("rolls good dice again", |_, advice| first(advice, |it| it.keep().len() == 1)),
            ("stops at par or over when more is in reach", |_, advice| {
                first(advice, |it| it.over_par().is_some_and(|over| over >= 0))
            }),
        ],
    );
}

#[test]
fn every_key_reads_back_as_its_habit() {
    assert!(Habit::all().all(|habit| habit.key().parse() == Ok(habit)));
    assert!("luck".parse::<Habit>().is_err());
}
