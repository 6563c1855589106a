//! What solving a Farkle table will take, worked out before it starts.

use super::{Farkle, Layout, settings::HighStakes};
use crate::{Error, acceleration::Acceleration, plan::Cost};

/// The most scores, from the floor to the target, that a table may span.
const MAX_SCORES: i32 = 5000;

/// One core's seconds for one turn total of one position, fitted to the presets.
const SECONDS_A_ROW: f64 = 6e-9;

pub(crate) fn cost(game: &Farkle, players: usize) -> Result<Cost, Error> {
    let referee = &game.referee;
    if players > 2 {
        return Err(Error::TooLarge(format!("Farkle is solved for two players, not {players}")));
    }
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
    let (seats, count, values) =
        (layout.seat_count(), layout.fresh_count(players), layout.count(players));
    let horizon = game.cutoff.horizon();
    let (turns_each, copies) = match referee.penalty {
        0 => (3.5, 0),
        _ => (8.0, 8 * count + Acceleration::bytes(count)),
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
