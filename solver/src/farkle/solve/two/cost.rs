//! What a two-player solve will take, worked out before it starts.

use super::{slopes::Slopes, stalls, sweeps};
use crate::{
    farkle::{
        Farkle,
        solve::{
            layout::Layout,
            size::{WORKING_BYTES, bytes_for_turns, likely_horizon, seconds_a_turn},
        },
    },
    numeric::acceleration::Acceleration,
    runtime::cost::Cost,
};

const SECONDS_A_CROSSING: f64 = 3e-8;

pub fn of(game: &Farkle, layout: &Layout) -> Cost {
    let game = game.as_solved().0;
    let [fresh, values] = layout.sizes(2);
    let (turns_each, copies) = match game.referee.scores_can_fall() {
        false => (3.0, 0),
        true => (
            4.8,
            8 * fresh
                + Acceleration::bytes(fresh, sweeps::room_to_accelerate(game, layout))
                    .max(Slopes::bytes(game, layout)),
        ),
    };
    let crossings = crossings(game, layout);
    Cost {
        values: values as f64,
        bytes: 8.0 * (values as f64 + crossings)
            + copies as f64
            + WORKING_BYTES
            + bytes_for_turns(game),
        seconds: fresh as f64 * turns_each * seconds_a_turn(game) + crossings * SECONDS_A_CROSSING,
        checking_bytes: stalls::bytes(game, layout),
    }
}

/// The share of a solve that goes to its crossings, before any turn is solved.
pub fn share_of_crossings(game: &Farkle, layout: &Layout) -> f64 {
    crossings(game, layout) * SECONDS_A_CROSSING / of(game, layout).seconds
}

/// How many payoffs are listed for banks that reach the target.
fn crossings(game: &Farkle, layout: &Layout) -> f64 {
    let hands = if game.referee.banks_differ_by_dice() { game.referee.full } else { 1 };
    let totals = likely_horizon(game).floor() + f64::from(game.referee.bonus);
    let is_listed = game.referee.ending.plays_on();
    (layout.sides * layout.seat_count() * hands) as f64 * if is_listed { totals } else { 1.0 }
}
