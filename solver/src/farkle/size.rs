//! What solving a Farkle table will take, worked out before it starts.

use super::{Farkle, Layout};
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
    let seats = Layout::new(referee).seat_count();
    let count = seats.pow(players as u32);
    let horizon = game.cutoff.horizon();
    let (turns_each, copies) = match referee.penalty {
        0 => (3.5, 0),
        _ => (8.0, 8 * count + Acceleration::bytes(count)),
    };
    let rows = (scores as usize / 2).min(horizon) + game.hands.most_gain + horizon / 16;
    Ok(Cost {
        values: count as f64,
        bytes: (8 * count + copies + 8 * seats * horizon) as f64,
        seconds: (count * rows) as f64 * turns_each * SECONDS_A_ROW,
    })
}
