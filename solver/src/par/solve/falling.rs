//! Everyone's chances under fixed play, in a game for lives.
//!
//! Lives only fall, so the positions with the fewest are solved first. The only way back to a
//! position is a whole round of turns that score nothing, which is a geometric series.

use super::{
    layout::{Layout, Tier},
    row::Row,
};
use crate::{Error, MAX_PLAYERS, numeric::memory::allocate};

/// Adds to a tier's `values` what removes their `residuals`. `zero` is the outcome that scores nothing.
pub fn correct(
    (layout, tier): (&Layout, &Tier),
    rows: &[Row],
    zero: usize,
    residuals: &[f64],
    values: &mut [f64],
) -> Result<(), Error> {
    let players = tier.players;
    let mut by_total: Vec<Vec<u32>> = Vec::new();
    for place in 0..rows.len() {
        let total = layout.board(tier, place).scores.iter().sum::<i32>() as usize;
        by_total.resize(by_total.len().max(total + 1), Vec::new());
        by_total[total].push(place as u32);
    }
    // An extra position stays 0: what is already solved needs no correction.
    let mut corrections = allocate(values.len() + players, || 0.0)?;
    for &start in by_total.iter().flatten() {
        let (mut place, mut reach, mut sums) = (start as usize, 1.0, [0.0; MAX_PLAYERS]);
        for passes in 0..players {
            let row = &rows[place];
            for seat in 0..players {
                // The mover sits last on the next board.
                let next = (seat + players - 1) % players;
                let ends = row.chances.iter().zip(&row.links).enumerate();
                let onward =
                    ends.filter(|&(outcome, _)| outcome != zero).map(|(_, (chance, &link))| {
                        chance * corrections[link as usize * players + next]
                    });
                sums[(seat + passes) % players] +=
                    reach * (residuals[place * players + seat] + onward.sum::<f64>());
            }
            (place, reach) = (row.links[zero] as usize, reach * row.chances[zero]);
        }
        let own = corrections[start as usize * players..].iter_mut().take(players);
        own.zip(sums).for_each(|(correction, sum)| *correction = sum / (1.0 - reach));
    }
    values.iter_mut().zip(corrections).for_each(|(value, correction)| *value += correction);
    Ok(())
}
