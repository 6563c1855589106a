//! What solving a Farkle table will take, worked out before it starts.

use super::{
    Farkle, Layout,
    settings::{HighStakes, Welfare},
    three::Shape,
    two::Slopes,
};
use crate::{
    Error,
    acceleration::Acceleration,
    plan::{Cost, megabytes},
};

/// The most scores, from the floor to the target, that a table may span.
const MAX_SCORES: i32 = 5000;

/// One core's seconds for one turn total of one position, fitted to the presets.
const SECONDS_A_ROW: f64 = 1.8e-8;

pub(crate) fn cost(game: &Farkle, players: usize) -> Result<Cost, Error> {
    let referee = &game.referee;
    let scores = referee.target - referee.floor;
    if scores > MAX_SCORES {
        let [floor, target, step] =
            [referee.floor, referee.target, 1].map(|steps| referee.points(steps));
        return Err(Error::TooLarge(format!(
            "from {floor} to the target of {target} in scoring steps of {step} is {scores} scores, \
             and the limit is {MAX_SCORES}"
        )));
    }
    let layout = Layout::new(referee);
    if players > 2 {
        return cost_for_many(game, layout, players);
    }
    let (seats, count, values) =
        (layout.seat_count(), layout.fresh_count(players), layout.count(players));
    let horizon = game.cutoff.horizon();
    let (turns_each, copies) = match referee.penalty {
        0 => (3.5, 0),
        _ => (8.0, 8 * count + Acceleration::bytes(count).max(Slopes::bytes(game, &layout))),
    };
    let mut rows = (scores as usize / 2).min(horizon) + game.hands.most_gain + horizon / 16;
    let mut crossings = seats * (horizon + referee.bonus as usize);
    if referee.banks_differ_by_dice() {
        (rows, crossings) = (2 * rows, crossings * game.hands.full);
    }
    if referee.high_stakes == HighStakes::Piggyback {
        rows += 8 * horizon;
    }
    Ok(Cost {
        values: values as f64,
        bytes: (8 * (values + crossings) + copies) as f64,
        seconds: count as f64
            * (rows as f64 + f64::from(referee.bonus))
            * turns_each
            * SECONDS_A_ROW,
    })
}

fn cost_for_many(game: &Farkle, layout: Layout, players: usize) -> Result<Cost, Error> {
    let referee = &game.referee;
    if players > 3 {
        let size = megabytes(
            (layout.seat_count() as f64).powi(players as i32) * 8.0 * (players - 1) as f64,
        );
        return Err(Error::TooLarge(format!(
            "Farkle is solved exactly for up to three players; a table for {players} would take {size}"
        )));
    } else if referee.high_stakes != HighStakes::Off || referee.welfare != Welfare::Off {
        return Err(Error::TooLarge(
            "High Stakes and Welfare are solved exactly for two players only".into(),
        ));
    }
    let (fresh, shape) = (layout.fresh_count(3) as f64, Shape::new(game, layout));
    let (boards, horizon) = (shape.boards() as f64, game.cutoff.horizon());
    let rows = ((shape.rungs.len() / 2).min(horizon) + game.hands.most_gain) as f64;
    let (turns_each, copies) = if referee.penalty > 0 { (50.0, 2.0) } else { (6.0, 1.0) };
    Ok(Cost {
        values: 2.0 * boards,
        bytes: 16.0 * boards * copies,
        seconds: (fresh * rows * turns_each + (boards - fresh) * 5.0 * horizon as f64)
            * SECONDS_A_ROW,
    })
}
