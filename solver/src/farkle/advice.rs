//! Advice: one turn, solved afresh over the values of the positions after it.

use super::{
    Board, Farkle, Position, Steps,
    appraiser::{Appraised, Appraiser},
    estimate::Estimate,
    last_round::LastRound,
    points::ForPoints,
    three,
    turn::kernel::Kernel,
    turn::scalar::{Payoffs, Turn},
    two::{self, ForWin},
};
use crate::{
    Action, Advice, Choice, Dice, Error, Gift, Objective, Score, Value, Vectors, position::refuse,
    seats::BySeat, values::Values,
};

/// Every legal choice after `roll`, or without one, every way to start the turn.
pub(crate) fn advise(
    game: &Farkle,
    table: Option<&Values>,
    is_estimate: bool,
    position: &Position,
    roll: Option<Dice>,
) -> Result<Advice, Error> {
    let board = &position.board;
    let (mut advice, chances) = match board.seats.len() {
        1 => return rank(game, &mut ForPoints::new(game, board.seats[0])?, position, roll),
        2 => two::with_chances(game, table, board, |chances| {
            let advice =
                rank(game, &mut ForWin { chances, board, confined: None }, position, roll)?;
            Ok((advice, BySeat::<f64>::from_iter([0.0, 1.0])))
        })?,
        _ => with_appraiser(game, table, is_estimate, board, position.total, |appraiser| {
            let payoffs = &mut Appraised { game, appraiser, board, weights: &[1.0] };
            let advice = rank(game, payoffs, position, roll)?;
            Ok((advice, if roll.is_none() { appraiser.chances(board)? } else { BySeat::new() }))
        })?,
    };
    if let (None, Some(best)) = (roll, advice.best()) {
        // The mover's chance is the one just found, and the others share what it leaves.
        let own = best.value.number().clamp(0.0, 1.0);
        let others: f64 = chances[1..].iter().map(|chance| chance.max(f64::MIN_POSITIVE)).sum();
        let others = chances[1..]
            .iter()
            .map(|chance| (1.0 - own) * (chance.max(f64::MIN_POSITIVE) / others));
        advice.chances = Some([own].into_iter().chain(others).map(Value::Exact).collect());
    }
    Ok(advice)
}

/// The mover's turn as it is advised, for totals from `first` to `last`.
pub(super) fn solve_for_win(
    game: &Farkle,
    table: Option<&Values>,
    is_estimate: bool,
    board: &Board,
    first: Steps,
    last: Steps,
) -> Result<Turn, Error> {
    if board.seats.len() == 2 {
        return two::with_chances(game, table, board, |chances| {
            Turn::solve(game, &mut ForWin { chances, board, confined: None }, first, last)
        });
    }
    with_appraiser(game, table, is_estimate, board, first, |appraiser| {
        Turn::solve(game, &mut Appraised { game, appraiser, board, weights: &[1.0] }, first, last)
    })
}

/// Calls `read` with the judge of a board of three or more, whose mover has `total` aside.
fn with_appraiser<T>(
    game: &Farkle,
    table: Option<&Values>,
    is_estimate: bool,
    board: &Board,
    total: Steps,
    read: impl FnOnce(&mut dyn Appraiser) -> Result<T, Error>,
) -> Result<T, Error> {
    if board.turns_left.is_some() {
        return read(&mut LastRound::new(&Kernel::new(game, Vectors::Widest), board, total));
    }
    let table = table.ok_or_else(Error::no_table)?;
    if is_estimate {
        read(&mut Estimate::new(game, table))
    } else {
        three::with_appraiser(game, table, board, read)
    }
}

fn rank(
    game: &Farkle,
    payoffs: &mut impl Payoffs,
    position: &Position,
    roll: Option<Dice>,
) -> Result<Advice, Error> {
    let choices = match roll {
        Some(roll) => keeps(game, payoffs, position, roll)?,
        None => starts(game, payoffs, position)?,
    };
    Ok(Advice::new(objective(position), choices))
}

fn keeps(
    game: &Farkle,
    payoffs: &mut impl Payoffs,
    position: &Position,
    roll: Dice,
) -> Result<Vec<Choice>, Error> {
    let referee = &game.referee;
    let step = referee.points(1).get();
    let mut keeps: Vec<(Dice, i32)> = game.scoring.keeps_in(roll).collect();
    // Of choices that are worth the same, players expect the one with more points.
    keeps.sort_by_key(|&(_, points)| -points);
    let total_with = |points: i32| position.total + points / step;
    let (Some(most), Some(least)) = (keeps.first(), keeps.last()) else {
        return Ok(Vec::new());
    };
    let turn = Turn::solve(game, payoffs, total_with(least.1), total_with(most.1))?;

    let mut choices = Vec::new();
    for action in [Action::Bank, Action::Roll] {
        for &(keep, points) in &keeps {
            let (total, left) = (total_with(points), game.hands.left_after(roll, keep));
            let value = match action {
                Action::Bank => turn.bank(total, left),
                _ => turn.roll_on(total, left),
            };
            let Some(value) = value else { continue };
            let mut choice = choice(game, action, total, left, value);
            (choice.keep, choice.points, choice.hot_dice) =
                (keep, Score::new(points), keep == roll);
            if action == Action::Bank && objective(position) == Objective::Win {
                describe_bank(game, &position.board, total, &mut choice);
            }
            choices.push(choice);
        }
    }
    Ok(choices)
}

/// Notes what a bank hands to the other players.
fn describe_bank(game: &Farkle, board: &Board, total: Steps, choice: &mut Choice) {
    let referee = &game.referee;
    let next =
        referee.bank(board, total, choice.dice_left).filter(|next| next.turns_left != Some(0));
    choice.offered_dice = next.and_then(|next| next.offer).map(|offer| offer.dice);
    choice.gift =
        referee.gift(board, total).map(|(seat, gift)| Gift { seat, points: referee.points(gift) });
    choice.overshoots = referee.overshoots(board.seats[0], total);
}

fn starts(
    game: &Farkle,
    payoffs: &mut impl Payoffs,
    position: &Position,
) -> Result<Vec<Choice>, Error> {
    if position.total != 0 {
        return refuse("a turn that is about to start has no turn total yet");
    }
    let choices = game.referee.starts(&position.board).map(|start| {
        let value =
            Turn::solve(game, payoffs, start.total, start.total)?.roll(start.total, start.dice);
        let action = if start.dice == game.hands.full { Action::Fresh } else { Action::Take };
        Ok(choice(game, action, start.total, start.dice, value))
    });
    choices.collect()
}

fn objective(position: &Position) -> Objective {
    if position.board.seats.len() == 1 { Objective::Points } else { Objective::Win }
}

fn choice(game: &Farkle, action: Action, total: Steps, left: usize, value: f64) -> Choice {
    Choice {
        farkle_risk: Some(game.hands.by_dice[left].farkle),
        ..Choice::new(action, Value::Exact(value), game.referee.points(total), left)
    }
}
