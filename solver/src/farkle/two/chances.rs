//! Reading a solved two-player game.

use super::solver;
use crate::{
    Control, Error,
    farkle::{Board, Farkle, Layout, Steps, turn::scalar::Payoffs},
    values::{Reader, Values},
};

/// The chance of winning on any board that a layout holds, or where the end is in sight.
pub struct Chances<'a> {
    pub game: &'a Farkle,
    pub layout: &'a Layout,
    pub values: Reader<'a>,
}

impl Chances<'_> {
    pub fn of_mover(&mut self, board: &Board) -> Result<f64, Error> {
        match board.turns_left {
            Some(_) => Ok(self.game.closing_chance(board)),
            None => self.values.get(self.layout.index(&board.seats)),
        }
    }
}

/// Calls `read` with the chances of `board` and of every board that can follow it.
///
/// A player who is off the board at a score where play cannot have left them is not in the
/// table. The few positions that this adds are solved here, from the table's.
pub fn with_chances<T>(
    game: &Farkle,
    table: Option<&Values>,
    board: &Board,
    read: impl FnOnce(&mut Chances<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let layout = &Layout::new(&game.referee);
    if board.turns_left.is_some() {
        return read(&mut Chances { game, layout, values: Reader::Memory(&[]) });
    }
    let table = table.ok_or_else(|| Error::NotCovered("this position needs a table".into()))?;
    if board.seats.iter().all(|&seat| layout.holds(seat)) {
        return read(&mut Chances { game, layout, values: table.reader() });
    }
    let wider = &layout.with(&game.referee, &board.seats);
    let (values, _) = solver::solve(game, wider, Some((layout, &table.all()?)), &Control::new())?;
    read(&mut Chances { game, layout: wider, values: Reader::Memory(&values) })
}

/// The payoffs of the mover's turn on a board.
pub struct ForWin<'a, 'b> {
    pub chances: &'a mut Chances<'b>,
    pub board: &'a Board,
}

impl Payoffs for ForWin<'_, '_> {
    const IS_CHANCE: bool = true;

    fn farkle(&mut self) -> Result<f64, Error> {
        let next = self.chances.game.referee.farkle(self.board);
        Ok(1.0 - self.chances.of_mover(&next)?)
    }

    fn bank(&mut self, total: Steps, left: usize) -> Result<Option<f64>, Error> {
        let game = self.chances.game;
        if !game.referee.may_bank(self.board.seats[0].on_board, total, left == game.hands.full) {
            return Ok(None);
        }
        Ok(Some(1.0 - self.chances.of_mover(&game.referee.bank(self.board, total))?))
    }
}
