//! The rows of an export.

use super::advice::AdvisedTurn;
use crate::{
    Action, Cell, Dice, Error, Objective, Rows,
    model::{rows::by_seat, sink::RowWriter},
    numeric::sort::StableSort,
    par::{DICE, Par, rules::referee::Referee, solve::layout::Layout, turn::plain::sums_aside},
    runtime::values::Values,
};

pub(crate) fn columns(game: &Par, objective: Objective, players: usize, rows: Rows) -> Vec<String> {
    let is_for_win = objective == Objective::Win;
    let mut columns: Vec<String> = by_seat("score", players).filter(|_| is_for_win).collect();
    if is_for_win && matches!(game.referee, Referee::Rounds { .. }) {
        columns.push("turns_left".into());
    }
    let rest: &[&str] = match rows {
        Rows::Values if !is_for_win => &["value"],
        Rows::Values => &[],
        Rows::Turns => &["dice", "turn_total", "value"],
        Rows::Policy => &["dice", "turn_total", "roll", "keep", "points", "action", "value"],
    };
    columns.extend(rest.iter().map(|&name| name.into()));
    columns.extend(by_seat("chance", players).filter(|_| is_for_win && rows == Rows::Values));
    columns
}

pub(crate) fn for_points(game: &Par, sink: &mut RowWriter<'_>) -> Result<(), Error> {
    let outlook = AdvisedTurn::new(game, None);
    match sink.rows() {
        Rows::Values => sink.finish([Cell::Number(outlook.value(DICE, 0))]),
        _ => turn(&outlook, sink),
    }
}

pub(crate) fn for_win(
    game: &Par,
    layout: &Layout,
    values: &Values,
    sink: &mut RowWriter<'_>,
) -> Result<(), Error> {
    let values = &mut values.reader();
    let places = layout.tiers.iter().flat_map(|tier| (0..tier.positions).map(move |at| (tier, at)));
    let count = layout.tiers.iter().map(|tier| tier.positions).sum();
    for (done, (tier, place)) in places.enumerate() {
        sink.proceed(done, count)?;
        let mut board = layout.board(tier, place);
        // Players who are out of chips take the last seats.
        board.scores.extend((tier.players..layout.players).map(|_| 0));
        let turns_left = (board.turns_left > 0).then_some(board.turns_left as i32);
        let standing = board.scores.iter().copied().chain(turns_left).map(Cell::Whole);
        sink.position(standing, |sink| match sink.rows() {
            Rows::Values => {
                sink.finish(layout.chances(&board, values)?.into_iter().map(Cell::Number))
            }
            _ => turn(&AdvisedTurn::new(game, Some(&layout.prospects(&board, values)?)), sink),
        })?;
        if !sink.is_open() {
            break;
        }
    }
    Ok(())
}

fn turn(outlook: &AdvisedTurn<'_>, sink: &mut RowWriter<'_>) -> Result<(), Error> {
    let value = |left, sum| Cell::Number(outlook.value(left, sum));
    for dice in (1..=DICE).rev() {
        let rolls = Dice::rolls(dice);
        for sum in sums_aside(dice) {
            sink.under([dice, sum].map(|number| Cell::Whole(number as i32)), |sink| {
                if sink.rows() == Rows::Turns {
                    return sink.finish([value(dice, sum)]);
                }
                rolls.iter().rev().try_for_each(|&(roll, _)| {
                    let mut keeps: Vec<Dice> = roll.parts().collect();
                    keeps.stable_sort_by_key(|keep| std::cmp::Reverse((keep.len(), keep.sum())));
                    let leaves = |keep: &Dice| (dice - keep.len(), sum + keep.sum());
                    let keep = outlook.best(keeps.into_iter(), leaves).unwrap_or(roll);
                    let action = if keep == roll { Action::Bank } else { Action::Roll };
                    sink.finish([
                        Cell::Dice(roll),
                        Cell::Dice(keep),
                        Cell::Whole(keep.sum() as i32),
                        Cell::Action(action),
                        value(dice - keep.len(), sum + keep.sum()),
                    ])
                })
            })?;
        }
    }
    Ok(())
}
