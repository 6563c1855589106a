//! Checking a table with the plain turn solver.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rayon::prelude::*;

use super::{
    Farkle, Layout,
    turn::scalar::Turn,
    two::{Chances, ForWin},
};
use crate::{Control, Error, values::Reader};

/// The most by which any value differs from the one that the others give it.
pub(crate) fn largest_gap(game: &Farkle, values: &[f64], control: &Control) -> Result<f64, Error> {
    if !values.iter().all(|value| (-1e-9..=1.0 + 1e-9).contains(value)) {
        return Ok(f64::INFINITY);
    }
    let layout = &Layout::new(&game.referee);
    let done = AtomicUsize::new(0);
    let gap = |index: usize| -> Result<f64, Error> {
        let chances = &mut Chances { game, layout, values: Reader::Memory(values) };
        let turn =
            Turn::solve(game, &mut ForWin { chances, board: &layout.board(2, index) }, 0, 0)?;
        let done = done.fetch_add(1, Relaxed);
        if done.is_multiple_of(256) {
            control.report(done as f64 / values.len() as f64);
        }
        Ok((turn.roll(0, game.hands.full) - values[index]).abs())
    };
    control
        .run(|| (0..values.len()).into_par_iter().map(gap).try_reduce(|| 0.0, |a, b| Ok(a.max(b))))
}
