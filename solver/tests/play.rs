//! Matches under a stream of random moves, legal or not.

use setaside_solver::{Advisor, By, Dice, Match, Move, RuleDraft, Score, Side, Stage};

fn random_move(game: &mut Match, random: &mut fastrand::Rng) -> Move {
    let side = random.usize(..9);
    let points = Score::new(game.rules().step().get() * random.i32(-8..30));
    let mut roll =
        |dice| Move::Roll(Dice::from_faces((0..dice).map(|_| random.u8(1..=6))).unwrap());
    let rolls = [roll(5), roll(if let Stage::Roll(dice) = game.stage() { dice } else { 6 })];
    match (random.u8(..40), game.stage()) {
        (0, _) => Move::Leave { side, member: random.bool().then(|| random.usize(..3)) },
        (1..3, _) => Move::Correct { side, score: points },
        (3..6, _) => Move::Total { points, dice_left: random.bool().then(|| random.usize(..8)) },
        (6, _) => Move::Farkle,
        (7, _) => Move::Skip,
        (8, _) => {
            let arrival = Side::person(&format!("Late {side}")).unwrap();
            game.invite(arrival, random.bool().then_some(points)).unwrap_or(Move::Skip)
        }
        (_, Stage::Offer { .. }) => [Move::Take, Move::Fresh][random.usize(..2)],
        (_, Stage::Choose(roll)) => {
            let keep = Dice::from_faces(roll.faces().filter(|_| random.bool())).unwrap();
            [Move::Keep(keep), Move::Bank(keep)][random.usize(..2)]
        }
        _ => rolls[random.usize(..2)],
    }
}

fn summary(game: &Match) -> String {
    format!("{:?}", (game.position(), game.stage(), game.scores(), game.roller(), game.result()))
}

#[test]
fn a_refused_move_changes_nothing_and_the_record_holds_the_rest() {
    let mut random = fastrand::Rng::with_seed(6);
    for (preset, changes) in [
        ("standard", "target=1500 tie=first"),
        ("welfare", "target=1500 high_stakes=piggyback"),
        ("high-stakes", "target=1500 welfare=exact hot_dice=must high_stakes_optional=false"),
        ("par", "rounds=3"),
        ("par-race", "floor=-5"),
        ("par-chips", "chips=9"),
    ] {
        let changes = changes.split(' ').filter_map(|change| change.split_once('='));
        let draft = RuleDraft::preset(preset).unwrap();
        let draft = changes.fold(draft, |draft, (key, value)| draft.set(key, value).unwrap());
        let rules = draft.build().unwrap();
        for sides in (1..=8).cycle().take(32) {
            let team = |n| Side::person(&format!("T{n}"))?.with_member(&format!("m{n}"));
            let sides = (0..sides).map(|n| team(n)?.with_member(&format!("w{n}")));
            let mut game = Match::new(&rules, sides.map(Result::unwrap).collect()).unwrap();
            let (mut past, mut record) = (Vec::new(), game.to_record());
            for _ in 0..300 {
                let (before, moves) = (summary(&game), game.moves().len());
                let made = random_move(&mut game, &mut random);
                match game.apply(made, By::Person) {
                    Ok(_) => {
                        record += &game.record_from(moves);
                        past.push(before);
                    }
                    Err(_) => assert_eq!(summary(&game), before),
                }
                if let Some(shares) = game.result() {
                    assert!((shares.iter().sum::<f64>() - 1.0).abs() < 1e-12, "{game:?}");
                } else {
                    assert!(!game.standing(game.mover()).is_out, "{game:?}");
                }
            }
            if game.position().is_turn_start() && game.position().players() == 1 {
                assert!(Advisor::new(&rules).odds(game.position()).unwrap().best().is_some());
            }
            assert_eq!(record, game.to_record());
            assert_eq!(summary(&Match::from_record(&record).unwrap()), summary(&game));
            while game.undo().is_some() {
                assert_eq!(Some(summary(&game)), past.pop());
            }
            assert!(past.is_empty());
        }
    }
}

#[test]
fn undo_is_right_at_any_depth_of_a_long_game() {
    let mut random = fastrand::Rng::with_seed(7);
    let rules = RuleDraft::preset("core").unwrap().set("target", "1000000").unwrap();
    let sides = ["A", "B", "C"].map(|name| Side::person(name).unwrap());
    let mut game = Match::new(&rules.build().unwrap(), sides.into()).unwrap();
    let mut past = Vec::new();
    for _ in 0..30 {
        for _ in 0..random.usize(..500) {
            past.push(summary(&game));
            let points = Score::new(50 * random.i32(1..9));
            game.apply(Move::Total { points, dice_left: None }, By::Person).unwrap();
        }
        for _ in 0..random.usize(..400) {
            assert_eq!(game.undo().map(|_| summary(&game)), past.pop());
        }
    }
}
