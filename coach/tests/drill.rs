//! Drills: which positions come, what an answer does, and what is stored.

use std::cell::RefCell;
use std::rc::Rc;

use setaside_coach::advice::choice::cost;
use setaside_coach::advising::LiveAdvisor;
use setaside_coach::drill::{Drill, LEAST_COST, NaturalPlay, Progress, ProgressError, key};
use setaside_coach::habits::Habit;
use setaside_coach::tables::{Exactness, Tables};
use setaside_solver::{Action, Advice, Control, Error, Move, Plan, Position, Rules, Setup, Table};

/// Like a page, it solves only when it is told to, unless it `solves`.
#[derive(Clone)]
struct Shelf {
    tables: Rc<RefCell<Vec<Table>>>,
    solves: bool,
}

impl Shelf {
    fn add(&self, plan: &Plan) -> Table {
        let table = plan.solve(&Control::new()).unwrap();
        self.tables.borrow_mut().push(table.clone());
        table
    }
}

impl Tables for Shelf {
    fn cached(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        let tables = self.tables.borrow();
        Ok(tables.iter().find(|table| table.plan().identity() == plan.identity()).cloned())
    }

    fn solve(&self, plan: &Plan) -> Result<Option<Table>, Error> {
        Ok(self.solves.then(|| self.add(plan)))
    }
}

struct Pupil {
    rules: Rules,
    shelf: Shelf,
    drill: Drill<Shelf>,
}

const SHORT: &str = "extends = 'boxed'\ntarget = 2000";

impl Pupil {
    fn new(rules: &str) -> Self {
        Self::with(rules, true)
    }

    fn with(rules: &str, solves: bool) -> Self {
        let rules = Rules::from_toml(rules).unwrap();
        let shelf = Shelf { tables: Rc::default(), solves };
        let coach = LiveAdvisor::new(&rules, Exactness::IfShort, shelf.clone());
        let drill = Drill::new(&rules, coach, Progress::new(&rules, 7)).unwrap();
        Self { rules, shelf, drill }
    }

    fn advise(&self, position: &Position) -> Advice {
        let mut coach = LiveAdvisor::new(&self.rules, Exactness::IfShort, self.shelf.clone());
        coach.ask(position).unwrap().ready().unwrap()
    }

    /// Goes on from the stored text, as after a reload.
    fn next(&mut self) -> (Position, Advice) {
        let stored = Progress::parse(&self.drill.progress.to_string(), &self.rules).unwrap();
        assert_eq!(stored, self.drill.progress);
        self.drill.go_on().unwrap();
        let position = self.drill.position().unwrap().expect("there is a position");
        let advice = self.advise(&position);
        (position, advice)
    }

    /// Answers the next position with its best or its worst choice.
    fn answer(&mut self, is_right: bool) -> Position {
        let (position, advice) = self.next();
        let choice = if is_right { advice.best() } else { advice.choices().last() };
        self.drill.line(&Move::from(choice.unwrap()).to_string()).unwrap();
        assert_eq!(self.drill.view().unwrap().verdict.unwrap().is_right, is_right);
        position
    }
}

#[test]
fn no_drawn_position_is_trivial_or_a_coin_toss_under_any_kind_of_rules() {
    let games = [
        (SHORT, 2, None),
        (SHORT, 1, None),
        ("extends = 'core'\ntarget = 1000", 3, None),
        ("extends = 'boxed'\ntarget = 2000\nhigh_stakes = 'piggyback'", 2, Some(Action::Take)),
        ("extends = 'welfare'\ntarget = 1500", 2, None),
        ("extends = 'par'\nrounds = 3", 2, None),
        ("extends = 'par-chips'", 2, None),
        ("extends = 'par'", 1, None),
        (
            "extends = 'kcd'\ntarget = 1500\nfirst_dice = '3xodd,3xpie'\nfirst_badge = 'tin-fortune'",
            2,
            Some(Action::Badge),
        ),
    ];
    for (rules, players, special) in games {
        let mut pupil = Pupil::new(rules);
        pupil.drill.focus.players = players;
        let natural = NaturalPlay::new(&pupil.rules).unwrap();
        let mut is_special_seen = special.is_none();
        for _ in 0..25 {
            let (position, advice) = pupil.next();
            let mistakes = natural.mistakes(&position, &advice);
            let unit = if players == 1 { 100 * pupil.rules.step().get() } else { 1 };
            let least = cost(&advice, mistakes.first().expect("a wrong choice tempts"));
            assert!(least >= LEAST_COST * f64::from(unit), "{rules}: {position:?}");
            assert_eq!(position.players(), players);
            is_special_seen |= advice.choices().iter().any(|one| Some(one.action()) == special);
            pupil.answer(true);
        }
        assert!(is_special_seen, "{rules}");
    }
}

#[test]
fn a_choice_that_nobody_would_make_is_no_natural_mistake() {
    let pupil = Pupil::new("extends = 'boxed'");
    let natural = NaturalPlay::new(&pupil.rules).unwrap();
    let tempting = |roll: &str| {
        let position =
            Setup { roll: roll.parse().ok(), ..Setup::new() }.check(&pupil.rules).unwrap();
        let advice = pupil.advise(&position);
        Vec::from_iter(
            natural.mistakes(&position, &advice).iter().map(|&it| Move::from(it).to_string()),
        )
    };
    // Neither a bank of 50, nor a 5 in place of a 1.
    assert_eq!(tempting("523346"), [""; 0]);
    assert_eq!(tempting("152336"), ["keep 15"]);
}

#[test]
fn the_draw_favours_costly_mistakes_and_follows_its_seed() {
    let mut pupil = Pupil::new(SHORT);
    let natural = NaturalPlay::new(&pupil.rules).unwrap();
    let price = |position: &Position, advice: &Advice| {
        natural.mistakes(position, advice).first().map(|mistake| cost(advice, mistake))
    };
    let drawn = Vec::from_iter((0..200).map(|_| pupil.answer(true).setup()));
    pupil.drill.progress.reseed(7);
    assert_eq!(drawn[..5], Vec::from_iter((0..5).map(|_| pupil.answer(true).setup())));

    // The same games' positions, each as often as it arises.
    let (mut arising, mut state) = (Vec::new(), 1_u64);
    let mut below = |ways: u64| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) % ways
    };
    while arising.len() < 600 {
        let mut game = Position::start(&pupil.rules, 2).unwrap();
        while game.outcome().is_none() {
            let made = game.roll_dice(&mut below).map(Move::Roll).unwrap_or_else(|| {
                let advice = pupil.advise(&game);
                arising.extend(price(&game, &advice).filter(|&cost| cost >= LEAST_COST));
                advice.best().unwrap().into()
            });
            game.enter(made).unwrap();
        }
    }
    let drawn = Vec::from_iter(drawn.iter().map(|setup| {
        let position = setup.check(&pupil.rules).unwrap();
        price(&position, &pupil.advise(&position)).unwrap()
    }));
    let cheap = |costs: &[f64]| {
        costs.iter().filter(|&&cost| cost < 0.01).count() as f64 / costs.len() as f64
    };
    assert!(
        0.0 < cheap(&drawn) && cheap(&drawn) < 0.7 * cheap(&arising),
        "{} of {}",
        cheap(&drawn),
        cheap(&arising)
    );
}

#[test]
fn a_habit_gets_only_its_own_positions_or_a_plain_no() {
    let mut pupil = Pupil::new(SHORT);
    let natural = NaturalPlay::new(&pupil.rules).unwrap();
    for key in ["spare-5s", "banks-early-3", "rolls-on-2"] {
        pupil.drill.focus.habit = key.parse().ok();
        for _ in 0..10 {
            let (position, advice) = pupil.next();
            let mut mistakes = natural.mistakes(&position, &advice).into_iter();
            assert!(
                mistakes.any(|one| Habit::of(&position, one, &advice.choices()[0]).key() == key)
            );
            pupil.answer(true);
        }
    }
    for key in ["takes-offers", "keeps-5s"] {
        pupil.drill.focus.habit = key.parse().ok();
        pupil.drill.go_on().unwrap();
        let view = pupil.drill.view().unwrap();
        assert!(view.moves.is_empty() && view.prompt.contains("No position was found"), "{view:?}");
    }
}

#[test]
fn a_missed_position_returns_after_three_others_until_it_is_got_right() {
    let mut pupil = Pupil::new(SHORT);
    let seen = Vec::from_iter((0..14).map(|at| pupil.answer(![0, 4].contains(&at)).setup()));
    assert_eq!(Vec::from_iter((0..14).filter(|&at| seen[at] == seen[0])), [0, 4, 8]);
    assert_eq!(pupil.drill.view().unwrap().tally, "12 of 14 right, 0 to redo");
}

#[test]
fn a_refused_or_repeated_answer_counts_for_nothing() {
    let mut pupil = Pupil::new(SHORT);
    let (_, advice) = pupil.next();
    let before = pupil.drill.progress.clone();
    for line in
        ["", "kep 1", "keep", "keep 222222", "15", "+400", "farkle", "skip", "take", "badge"]
    {
        assert!(pupil.drill.line(line).is_err(), "{line}");
        assert_eq!(pupil.drill.progress, before);
    }
    pupil.answer(false);
    let answered = pupil.drill.progress.clone();
    pupil.drill.resume().unwrap();
    pupil.drill.answer(advice.best().unwrap().into()).unwrap();
    assert_eq!(pupil.drill.progress, answered);
}

const GAME: &str = "setaside game 1\nrule extends = 'boxed'\nrule target = 2000\nside Ann\nside Bob\n\
    roll 152336\nkeep 15\nroll 2346\nroll 666234\nkeep 666\nroll 234\nroll 555523\nkeep 5\nroll 23346\n";

#[test]
fn mistakes_from_games_come_first_the_costliest_first_and_only_once() {
    let roll = |position: Position| position.setup().roll.unwrap().to_string();
    let mut pupil = Pupil::new(SHORT);
    pupil.next();
    pupil.drill.study(&GAME.replace("2000", "2500")).unwrap();
    assert_eq!(pupil.drill.view().unwrap().tally, "0 of 0 right, 0 to redo");
    pupil.drill.study(GAME).unwrap();
    pupil.next();
    assert_eq!(pupil.drill.view().unwrap().notes, ["Ann got this one wrong in a game."]);
    assert_eq!(roll(pupil.answer(true)), "235555");
    pupil.drill.focus.name = Some("ann".to_owned());
    assert_eq!(roll(pupil.answer(true)), "123356");
    pupil.drill.focus.name = None;
    assert_eq!(roll(pupil.answer(true)), "234666");
    pupil.drill.study(&format!("{GAME}+500\n")).unwrap();
    assert_eq!(pupil.drill.view().unwrap().tally, "3 of 3 right, 0 to redo");
}

#[test]
fn a_drill_starts_from_the_quick_table() {
    let mut pupil = Pupil::with("extends = 'standard'", false);
    pupil.drill.resume().unwrap();
    assert!(pupil.drill.view().unwrap().prompt.contains("once these rules are solved"));
    let quick = pupil.drill.awaited_tables()[0].clone();
    assert!(!quick.is_exact());
    pupil.shelf.add(&quick);
    pupil.drill.resume().unwrap();
    let view = pupil.drill.view().unwrap();
    assert!(view.is_provisional);
    pupil.drill.line(&view.moves[0].line).unwrap();
    assert!(pupil.drill.view().unwrap().verdict.is_some());
}

#[test]
fn progress_that_is_cut_short_damaged_or_newer_is_refused() {
    let mut pupil = Pupil::new(SHORT);
    pupil.answer(false);
    let text = pupil.drill.progress.to_string();
    let parse = |text: &str| Progress::parse(text, &pupil.rules);
    assert!((0..text.len() - 1).all(|end| parse(&text[..end]).is_err()));
    assert_eq!(parse(&text.replace("drill 1", "drill 2")), Err(ProgressError::Newer));
    assert_eq!(parse(&text.replace("answered 1", "answered x")), Err(ProgressError::Damaged(4)));
    assert_eq!(parse(&text.replace('\n', "\r\n")).unwrap(), pupil.drill.progress);

    let mut restored = Progress::new(&pupil.rules, 1);
    (0..2).for_each(|_| restored.add(parse(&text).unwrap()));
    pupil.drill.progress = restored;
    assert_eq!(pupil.drill.view().unwrap().tally, "0 of 1 right, 1 to redo");
}

#[test]
fn each_set_of_rules_has_a_key_of_its_own() {
    let rules = Rules::presets().iter().map(|preset| Rules::preset(preset.name).unwrap());
    let rules = Vec::from_iter(rules);
    for one in &rules {
        assert_eq!(key(one), key(&Rules::from_toml(&one.to_toml()).unwrap()));
        assert!(
            rules
                .iter()
                .all(|other| (key(one) == key(other)) == (one.to_toml() == other.to_toml()))
        );
    }
}
