//! Two players, each playing for the win. A table holds the mover's chance on every board.

pub(crate) mod chances;
mod columns;
pub(super) mod cost;
mod pairs;
mod quick;
mod rounds;
mod slopes;
mod solver;
mod stalls;
mod sweeps;
mod verify;
mod wavefront;

use std::num::NonZeroUsize;

use chances::Chances;
use columns::Columns;
use solver::Solver;
pub(crate) use verify::verify;

use super::{boards::Boards, layout::Layout, size};
use crate::{
    Accuracy, Control, Error, HeadStart,
    farkle::{Farkle, rules::referee::Board, turn::cutoff},
    model::table::Solved,
    numeric::memory::{AtomicValue, allocate},
    runtime::{cost::Cost, values::Reader},
};

/// What the exact table takes, or the quick one.
pub(crate) fn cost(game: &Farkle, is_quick: bool) -> Result<Cost, Error> {
    Ok(match game.referee.ending.rounds() {
        Some(count) => rounds::cost(game, count, is_quick),
        None => cost::of(game, &size::checked_layout(game, 2, is_quick)?),
    })
}

pub(crate) fn solve(
    game: &Farkle,
    is_quick: bool,
    control: &Control,
) -> Result<(Vec<f64>, Accuracy), Error> {
    let (mut values, gap) = match Boards::of(game, is_quick) {
        Boards::ByScores(layout) => solve_layout(game, &layout, None, control)?,
        Boards::ByLead(leads) => rounds::solve(game, &leads, is_quick, control)?,
    };
    // Single precision can round past a certainty.
    values.iter_mut().filter(|_| is_quick).for_each(|value| *value = value.clamp(0.0, 1.0));
    Ok((values, Accuracy::new(gap + cutoff::COST, 0.0)))
}

/// Solves every board of `layout`, given those of a narrower layout if they are `known`.
/// Returns the values, and a bound on their gap.
fn solve_layout(
    game: &Farkle,
    layout: &Layout,
    known: Option<(&Layout, &[f64])>,
    control: &Control,
) -> Result<(Vec<f64>, f64), Error> {
    let (game, further_gap) = game.as_solved();
    let values = allocate(layout.count(2), || AtomicValue::new(0.5))?;
    if let Some((narrower, known)) = known {
        for (index, &value) in known.iter().enumerate() {
            values[layout.place(&narrower.board(2, index))].set(value);
        }
    }
    let gap = control.run(|| {
        let set_up = cost::share_of_crossings(game, layout);
        let columns = Columns::new(game, layout, &values, &control.part(0.0, set_up))?;
        let control = &control.part(set_up, 1.0);
        let solver = Solver::new(columns, control, known.is_some());
        match game.referee.scores_can_fall() {
            _ if layout.ladder.is_some() => quick::solve(&solver).map(|()| 1.0),
            true => sweeps::solve(&solver),
            false => pairs::solve(&solver),
        }
    })?;
    control.report(1.0);
    Ok((values.into_iter().map(|value| value.get()).collect(), gap + further_gap))
}

/// Calls `read` with the chances of a `board` that play can reach, and of all that follow it.
pub(crate) fn with_chances<T>(
    game: &Farkle,
    table: Option<Solved<'_>>,
    board: &Board,
    read: impl FnOnce(&mut Chances<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    with_any_chances(game, table, board, &Control::new().threads(NonZeroUsize::MIN), read)
}

/// The same for any board.
///
/// A player who is off the board at a score where play cannot have left them is not in the
/// table. The few positions that this adds are solved here, from the table's.
pub(crate) fn with_any_chances<T>(
    game: &Farkle,
    table: Option<Solved<'_>>,
    board: &Board,
    control: &Control,
    read: impl FnOnce(&mut Chances<'_>) -> Result<T, Error>,
) -> Result<T, Error> {
    let boards = &Boards::of(game, table.is_some_and(Solved::is_quick));
    if board.turns_left.is_some() {
        return read(&mut Chances { game, boards, values: Reader::Memory(&[]) });
    }
    let table = table.ok_or_else(Error::no_table)?.values;
    let layout = match boards {
        Boards::ByScores(layout) if !board.seats.iter().all(|&seat| layout.holds(seat)) => layout,
        _ => return read(&mut Chances { game, boards, values: table.reader() }),
    };
    let wider = &layout.with(&game.referee, &board.seats);
    cost::of(game, wider).check_widening(cost::of(game, layout), 2, control)?;
    let (values, _) = solve_layout(game, wider, Some((layout, &table.all()?)), control)?;
    let boards = &Boards::ByScores(wider.clone());
    read(&mut Chances { game, boards, values: Reader::Memory(&values) })
}

pub(crate) fn start_chances(game: &Farkle, table: Solved<'_>) -> Result<Vec<f64>, Error> {
    let (board, boards) = (game.referee.first_board(2), &Boards::of(game, table.is_quick()));
    let first = Chances { game, boards, values: table.values.reader() }.of_mover(&board)?;
    Ok(vec![first, 1.0 - first])
}

/// The score to give the player who is behind, putting them on the board, that brings the first
/// player's chance nearest to a half.
pub(crate) fn fairest_head_start(game: &Farkle, table: Solved<'_>) -> Result<HeadStart, Error> {
    let referee = &game.referee;
    let boards = &Boards::of(game, table.is_quick());
    let most = match boards {
        Boards::ByScores(_) => referee.target,
        Boards::ByLead(leads) => leads.stretch(leads.most_turns()).reach,
    };
    let mut chances = Chances { game, boards, values: table.values.reader() };
    let seat = usize::from(chances.of_mover(&referee.first_board(2))? >= 0.5);
    let mut head_start = |steps| -> Result<HeadStart, Error> {
        let mut board = referee.first_board(2);
        board.seats[seat] = referee.seat(steps, 0, steps > 0);
        Ok(HeadStart {
            seat: seat + 1,
            points: referee.points(steps),
            first_player_chance: chances.of_mover(&board)?,
        })
    };
    let unfairness = |start: &HeadStart| (start.first_player_chance - 0.5).abs();
    (1..most).try_fold(head_start(0)?, |fairest, steps| {
        let other = head_start(steps)?;
        Ok(if unfairness(&other) < unfairness(&fairest) { other } else { fairest })
    })
}
