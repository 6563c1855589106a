//! Checking a table with the plain turn solver.

use super::{
    Farkle, Layout,
    turn::scalar::Turn,
    two::{Chances, ForWin},
};
use crate::{Accuracy, Control, Error, values::Reader, verify};

pub(crate) fn verify(game: &Farkle, values: &[f64], control: &Control) -> Result<Accuracy, Error> {
    let layout = &Layout::new(&game.referee);
    verify::worst(values.len(), control, |index| {
        let chances = &mut Chances { game, layout, values: Reader::Memory(values) };
        let turn =
            Turn::solve(game, &mut ForWin { chances, board: &layout.board(2, index) }, 0, 0)?;
        Ok(Accuracy::new((turn.roll(0, game.hands.full) - values[index]).abs(), 0.0))
    })
}
