//! Advice: one turn, solved afresh over the values of the positions after it.

use super::{
    Farkle, Position, Steps,
    points::ForPoints,
    turn::scalar::Turn,
    two::{self, ForWin},
};
use crate::{Action, Advice, Choice, Dice, Error, Objective, Score, Value, values::Values};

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
                _ => Some(turn.roll(total, left)),
            };
            choices.extend(value.map(|value| Choice {
                keep,
                points: Score::new(points),
                hot_dice: keep == roll,
                ..choice(game, action, total, left, value)
            }));
        }
    }
    Ok(Advice::new(objective(position), choices))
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
    let full = game.hands.full;
    let value = solve(game, table, position, 0, 0)?.roll(0, full);
    let mut advice =
        Advice::new(objective(position), vec![choice(game, Action::Fresh, 0, full, value)]);
    if objective(position) == Objective::Win {
        let value = value.min(1.0);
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
        Turn::solve(game, &mut ForWin { chances, board }, first, last)
    })
}
