//! Checking a Welfare table where play can go on for ever.
//!
//! Where both players are content never to finish, any values that agree with each other pass the
//! one-turn check. The rules give such a board the limit of the game that is stopped after ever
//! more turns and shared, so those boards are found, and solved again in just that way.

use rayon::prelude::*;

use super::{Chances, ForWin};
use crate::{
    Error,
    farkle::{Farkle, Layout},
    values::Reader,
};

/// A loss no larger than this does not stop a player from stalling.
const INDIFFERENCE: f64 = 1e-9;

const MAX_TURNS: usize = 100_000;

/// The most by which a board where play can stall is off its defined value.
pub fn largest_error(game: &Farkle, layout: &Layout, values: &[f64]) -> Result<f64, Error> {
    let derive =
        |values: &[f64], places: &[usize], confined: Option<&[bool]>| -> Result<Vec<f64>, Error> {
            let derive = |&place: &usize| {
                let chances = &mut Chances { game, layout, values: Reader::Memory(values) };
                ForWin { chances, board: &layout.board(2, place), confined }.best_start()
            };
            places.par_iter().map(derive).collect()
        };

    // Drop the boards whose mover would lose by never leaving the set, until none is left to drop.
    let mut can_stall = vec![true; values.len()];
    let mut stalled: Vec<usize> = (0..values.len()).collect();
    loop {
        let (before, confined) = (stalled.len(), derive(values, &stalled, Some(&can_stall))?);
        for (&place, confined) in stalled.iter().zip(confined) {
            can_stall[place] = confined >= values[place] - INDIFFERENCE;
        }
        stalled.retain(|&place| can_stall[place]);
        if stalled.len() == before {
            break;
        }
    }

    let mut defined = values.to_vec();
    stalled.iter().for_each(|&place| defined[place] = 0.5);
    for _ in 0..MAX_TURNS {
        let (mut change, mut error) = (0.0_f64, 0.0_f64);
        for (&place, value) in stalled.iter().zip(derive(&defined, &stalled, None)?) {
            change = change.max((value - defined[place]).abs());
            error = error.max((value - values[place]).abs());
            defined[place] = value;
        }
        // A turn of play never moves two sets of values apart, so a small error stays small.
        if error <= INDIFFERENCE {
            return Ok(0.0);
        } else if change < 1e-14 {
            return Ok(error);
        }
    }
    Err(Error::Unsettled(INDIFFERENCE))
}
