//! Reviews of whole games.

#[allow(dead_code)]
mod common;

use common::rules;
use fastrand::Rng;
use setaside_solver::{Advisor, By, Control, Match, Move, Plan, Review, Rules, Side, Stage};

fn review(game: &Match, advisor: &Advisor) -> Review {
    Review::new(game, &Control::new(), |position| advisor.advise(position)).unwrap()
}

fn advisor(rules: &Rules) -> Advisor {
    let table = Plan::new(rules, 2).unwrap().solve(&Control::new()).unwrap();
    Advisor::estimating(rules, Some(table))
}

fn seated(rules: &Rules, sides: usize) -> Match {
    let sides = (0..sides).map(|side| Side::person(&format!("P{side}")).unwrap());
    Match::new(rules, sides.collect()).unwrap()
}

/// A whole game, in which side 0 always plays best and the others often pick at random.
fn play(rules: &Rules, sides: usize, advisor: &Advisor, seed: u64) -> Match {
    let (mut game, mut random) = (seated(rules, sides), Rng::with_seed(seed));
    while game.stage() != Stage::Over {
        let roll = game.position().roll_dice(|below| random.u64(..below));
        let made = roll.map(Move::Roll).unwrap_or_else(|| {
            let advice = advisor.advise(game.position()).unwrap();
            let errs = game.mover() > 0 && random.bool();
            let at = if errs { random.usize(..advice.choices().len()) } else { 0 };
            Move::from(&advice.choices()[at])
        });
        game.apply(made, By::Person).unwrap();
    }
    game
}

#[test]
fn luck_and_loss_add_up_to_the_result_of_two_players() {
    for (preset, keys) in [
        ("standard", "target = 1500; floor = -500"),
        ("boxed", "target = 1000; high_stakes = 'piggyback'; tie = 'first'"),
        ("boxed", "target = 2000; welfare = 'excess'"),
        ("core", "target = 600; welfare = 'exact'; hot_dice = 'must'"),
        ("par", "rounds = 3"),
        ("par-race", "target = 5; floor = -10"),
        ("par-chips", "chips = 8"),
    ] {
        let rules = rules(preset, keys).unwrap();
        let advisor = advisor(&rules);
        let mut mistakes = 0;
        for seed in 0..8 {
            let game = play(&rules, 2, &advisor, seed);
            let review = review(&game, &advisor);
            let [own, other] = &review.accounts[..] else { panic!("there are two sides") };
            let start = review.standings[0].chances[0].number();
            let sum = start + own.luck - other.luck - own.loss + other.loss;
            assert!((sum - game.result().unwrap()[0]).abs() < 1e-6, "{sum} in {game:?}");
            assert!(review.is_exact && own.loss == 0.0 && own.mistakes.is_empty());
            assert!(other.mistakes.is_sorted_by(|a, b| a.cost() >= b.cost()));
            mistakes += other.mistakes.len();
        }
        assert!(mistakes > 0, "{keys}");
    }
}

#[test]
fn a_review_of_many_sides_is_marked_as_an_estimate() {
    let rules = rules("core", "target = 1000").unwrap();
    let advisor = advisor(&rules);
    let game = play(&rules, 8, &advisor, 1);
    let review = review(&game, &advisor);
    assert!(!review.is_exact && review.accounts[0].loss == 0.0);
    let last = review.standings.last().unwrap().chances.iter().map(|chance| chance.number());
    assert_eq!(last.collect::<Vec<_>>(), game.result().unwrap());
}

#[test]
fn results_corrections_and_departures_are_neither_luck_nor_skill() {
    let rules = rules("core", "target = 1000").unwrap();
    let (advisor, mut game) = (advisor(&rules), seated(&rules, 3));
    let mut enter = |lines: &[&str]| {
        for line in lines {
            game.apply(game.read_move(line).unwrap().unwrap(), By::Person).unwrap();
        }
        review(&game, &advisor)
    };
    let review = enter(&["+400", "farkle", "score P1 300", "leave P2"]);
    let unrated = review.unrated;
    assert_eq!((unrated.turns, unrated.corrections, unrated.departures), (2, 1, 1));
    assert!(review.accounts.iter().all(|side| side.luck == 0.0 && side.loss == 0.0));

    let luck = enter(&["123446", "keep 1"]).accounts[0].luck;
    let review = enter(&["score P1 900", "23446"]);
    assert_eq!((review.accounts[0].luck, review.unrated.rolls), (luck, 1));
}

#[test]
fn a_long_review_reports_its_progress() {
    let rules = rules("core", "target = 500").unwrap();
    let (mut game, advisor) = (seated(&rules, 2), advisor(&rules));
    for _ in 0..128 {
        game.apply(Move::Farkle, By::Person).unwrap();
    }
    let (sender, reports) = std::sync::mpsc::channel();
    let control = Control::new().on_progress(move |done| sender.send(done).unwrap());
    Review::new(&game, &control, |position| advisor.advise(position)).unwrap();
    assert_eq!(reports.try_iter().collect::<Vec<_>>(), [0.25, 0.5, 0.75, 1.0]);
}
