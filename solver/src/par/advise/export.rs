//! The rows of an export.

use super::advice::AdvisedTurn;
use crate::{
    Action, Cell, Dice, Error, Objective, Rows,
    model::{rows::by_seat, sink::RowWriter},
    par::{Par, rules::referee::Referee, solve::layout::Layout},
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
    if rows != Rows::Values && !game.scoring.needs.is_empty() {
        columns.push("needs".into());
    }
    columns.extend(rest.iter().map(|&name| name.into()));
    columns.extend(by_seat("chance", players).filter(|_| is_for_win && rows == Rows::Values));
    columns
}

pub(crate) fn for_points(game: &Par, sink: &mut RowWriter<'_>) -> Result<(), Error> {
    let outlook = AdvisedTurn::new(game, None);
    match sink.rows() {
        Rows::Values => {
            sink.finish([Cell::Number(f64::from(game.scoring.sign) * outlook.play.fresh() + 0.0)])
        }
        _ => turn(game, &outlook, game.scoring.sign, sink),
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
        // Players who are out take the last seats.
        board.scores.extend((tier.players..layout.players).map(|_| 0));
        let turns_left = (board.turns_left > 0).then_some(board.turns_left as i32);
        let standing = board
            .scores
            .iter()
            .map(|score| game.scoring.sign * score)
            .chain(turns_left)
            .map(Cell::Whole);
        sink.position(standing, |sink| match sink.rows() {
            Rows::Values => {
                sink.finish(layout.chances(&board, values)?.into_iter().map(Cell::Number))
            }
            _ => turn(
                game,
                &AdvisedTurn::new(game, Some(&layout.prospects(game, &board, values)?)),
                1,
                sink,
            ),
        })?;
        if !sink.is_open() {
            break;
        }
    }
    Ok(())
}

/// The rows of one turn, whose values are written times `sign`.
fn turn(
    game: &Par,
    outlook: &AdvisedTurn<'_>,
    sign: i32,
    sink: &mut RowWriter<'_>,
) -> Result<(), Error> {
    let (hands, scoring) = (game.hands(), &game.scoring);
    // Adding 0 keeps a minus sign off nothing.
    let value = |(hand, sum)| Cell::Number(f64::from(sign) * outlook.value(hand, sum) + 0.0);
    for (number, hand) in hands.unfinished().rev() {
        let rolls = Dice::rolls(hand.left);
        let needs = (!scoring.needs.is_empty()).then_some(Cell::Dice(hand.missing));
        for &sum in &hand.sums {
            let place = [hand.left, sum].map(|number| Cell::Whole(number as i32));
            sink.under(needs.into_iter().chain(place), |sink| {
                if sink.rows() == Rows::Turns {
                    return sink.finish([value((number, sum))]);
                }
                rolls.iter().rev().try_for_each(|&(roll, _)| {
                    let leaves = |&keep: &Dice| {
                        let pick = hands.pick(number, keep);
                        (pick.hand, sum + pick.sum)
                    };
                    let keep =
                        outlook.best(scoring.keeps(roll).into_iter(), leaves).unwrap_or(roll);
                    let action = if keep == roll { Action::Bank } else { Action::Roll };
                    sink.finish([
                        Cell::Dice(roll),
                        Cell::Dice(keep),
                        Cell::Whole(scoring.count(keep) as i32),
                        Cell::Action(action),
                        value(leaves(&keep)),
                    ])
                })
            })?;
        }
    }
    Ok(())
}
