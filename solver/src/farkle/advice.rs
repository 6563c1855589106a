//! Advice: one turn, solved afresh over the values of the positions after it.

use super::{
    Board, Farkle, Position, Steps,
    points::ForPoints,
    turn::scalar::Turn,
    two::{self, ForWin},
};
use crate::{Action, Advice, Choice, Dice, Error, Gift, Objective, Score, Value, values::Values};

/// Every legal choice after `roll`.
pub(crate) fn keep(
    game: &Farkle,
    table: Option<&Values>,
    position: &Position,
    roll: Dice,
) -> Result<Advice, Error> {
    let referee = &game.referee;
    let step = referee.points(1).get();
    let mut keeps: Vec<(Dice, i32)> = game.scoring.keeps_in(roll).collect();
    // Of choices that are worth the same, players expect the one with more points.
    keeps.sort_by_key(|&(_, points)| -points);
    let total_with = |points: i32| position.total + points / step;
    let (Some(most), Some(least)) = (keeps.first(), keeps.last()) else {
        return Ok(Advice::new(objective(position), Vec::new()));
    };
    let turn = solve(game, table, position, total_with(least.1), total_with(most.1))?;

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
    Ok(Advice::new(objective(position), choices))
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

/// The value of a turn that is about to start.
pub(crate) fn odds(
    game: &Farkle,
    table: Option<&Values>,
    position: &Position,
) -> Result<Advice, Error> {
    if position.total != 0 {
        return Err(Error::Position("a turn that is about to start has no turn total yet".into()));
    }
    let choices = game.referee.starts(&position.board).map(|start| {
        let value =
            solve(game, table, position, start.total, start.total)?.roll(start.total, start.dice);
        let action = if start.dice == game.hands.full { Action::Fresh } else { Action::Take };
        Ok(choice(game, action, start.total, start.dice, value))
    });
    let mut advice = Advice::new(objective(position), choices.collect::<Result<_, Error>>()?);
    if let (Objective::Win, Some(best)) = (objective(position), advice.best()) {
        let value = best.value.number().min(1.0);
        advice.chances = Some(vec![Value::Exact(value), Value::Exact(1.0 - value)]);
    }
    Ok(advice)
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

fn solve(
    game: &Farkle,
    table: Option<&Values>,
    position: &Position,
    first: Steps,
    last: Steps,
) -> Result<Turn, Error> {
    let board = &position.board;
    if objective(position) == Objective::Points {
        return Turn::solve(game, &mut ForPoints::new(game, board.seats[0])?, first, last);
    }
    two::with_chances(game, table, board, |chances| {
        Turn::solve(game, &mut ForWin { chances, board, confined: None }, first, last)
    })
}
