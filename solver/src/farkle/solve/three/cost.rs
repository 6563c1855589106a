//! What a three-player solve will take, worked out before it starts.

use super::table::Numbering;
use crate::{
    Error,
    base::error::megabytes,
    farkle::{
        Farkle,
        solve::{
            layout::Layout,
            size::{WORKING_BYTES, seconds_a_turn},
        },
    },
    runtime::cost::Cost,
};

/// Refuses more than three players.
pub fn check_players(layout: &Layout, players: usize) -> Result<(), Error> {
    if players > 3 {
        let size = megabytes(
            (layout.seat_count() as f64).powi(players as i32) * 8.0 * (players - 1) as f64,
        );
        return Err(Error::TooLarge(format!(
            "Farkle has tables for up to three players, and more are estimated; one for {players} would take {size}"
        )));
    }
    Ok(())
}

pub fn of(game: &Farkle, numbering: &Numbering) -> Cost {
    let (fresh, boards) = (numbering.layout.sizes(3)[0] as f64, numbering.size() as f64);
    let (turns_each, copies) = match game.referee.scores_can_fall() {
        false => (3.4, 1.0),
        true if numbering.is_quick() => (4.0, 1.0),
        true => (32.0, 2.0),
    };
    Cost {
        values: 2.0 * boards,
        bytes: 16.0 * boards * copies + WORKING_BYTES,
        seconds: (fresh * turns_each + (boards - fresh) * 20.0) * seconds_a_turn(game),
        checking_bytes: 0.0,
    }
}
