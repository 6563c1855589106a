//! Three players, each playing for their own win.

mod blocks;
mod cost;
mod cycle;
mod solver;
mod table;
mod turns;

use std::num::NonZeroUsize;

use super::size;
use crate::{
    Accuracy, Control, Error,
    farkle::{
        Farkle,
        rules::referee::Board,
        turn::{
            evaluator::{BoardEvaluator, EvaluatedPayoffs},
            plain::{Picks, Turn},
        },
    },
    model::table::Solved,
    runtime::{cost::Cost, values::Reader, verify},
};
use table::{Numbering, Solution};

/// What solving the game takes for `players`, who are three or more.
pub(crate) fn cost(game: &Farkle, players: usize, is_quick: bool) -> Result<Cost, Error> {
    game.referee.shortcuts.check_for_three()?;
    let layout = size::checked_layout(game, players, is_quick)?;
    cost::check_players(&layout, players)?;
    Ok(cost::of(game, &Numbering::new(game, layout)))
}

pub(crate) fn solve(
    game: &Farkle,
    is_quick: bool,
    control: &Control,
) -> Result<(Vec<f64>, Accuracy), Error> {
    solver::solve(game, &Numbering::of(game, is_quick), None, control)
}

/// Calls `read` with the chances of a `board` that play can reach, and of all that follow it.
pub(crate) fn with_evaluator<T>(
    game: &Farkle,
    table: Solved<'_>,
    board: &Board,
    read: impl FnOnce(&mut dyn BoardEvaluator) -> Result<T, Error>,
) -> Result<T, Error> {
    with_any_evaluator(game, table, board, &Control::new().threads(NonZeroUsize::MIN), read)
}

/// The same for any board. Seats that the table does not hold are solved first, as they are for
/// two players.
pub(crate) fn with_any_evaluator<T>(
    game: &Farkle,
    table: Solved<'_>,
    board: &Board,
    control: &Control,
    read: impl FnOnce(&mut dyn BoardEvaluator) -> Result<T, Error>,
) -> Result<T, Error> {
    let (numbering, table) = (&Numbering::of(game, table.is_quick()), table.values);
    if board.seats.iter().all(|&seat| numbering.layout.holds(seat)) {
        return read(&mut Solution { game, numbering, values: table.reader() });
    }
    let wider = &Numbering::new(game, numbering.layout.with(&game.referee, &board.seats));
    cost::of(game, wider).check_widening(cost::of(game, numbering), 3, control)?;
    let (values, _) = solver::solve(game, wider, Some((numbering, &table.all()?)), control)?;
    read(&mut Solution { game, numbering: wider, values: Reader::Memory(&values) })
}

pub(crate) fn start_chances(game: &Farkle, table: Solved<'_>) -> Result<Vec<f64>, Error> {
    let board = Board::new([game.referee.first_seat(); 3]);
    with_evaluator(game, table, &board, |evaluator| Ok(evaluator.chances(&board)?.to_vec()))
}

pub(crate) fn verify(game: &Farkle, values: &[f64], control: &Control) -> Result<Accuracy, Error> {
    let numbering = &Numbering::of(game, false);
    verify::worst(numbering.boards(), control, |place| {
        let board = &numbering.board(place);
        let evaluator = &mut Solution { game, numbering, values: Reader::Memory(values) };
        let stored = evaluator.chances(board)?;
        if stored[2] < -crate::runtime::accuracy::LARGEST_GAP {
            return Ok(Accuracy::new(-stored[2], 0.0));
        }
        verify::position(&stored, |weights| {
            let payoffs = &mut EvaluatedPayoffs { game, evaluator, board, weights };
            Ok(Turn::trying(Picks::Every, game.common_model(), payoffs, 0, 0)?
                .roll(0, game.referee.full))
        })
    })
}
