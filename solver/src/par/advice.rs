//! Advice: one turn, solved afresh over the values of the positions after it.

use std::cmp::Ordering;

use super::{
    Board, DICE, Layout, PAR, Par, Position, Turn, estimate, last_round, outcomes,
    prospects::Prospects,
};
use crate::{
    Action, Advice, Choice, Dice, Error, Objective, Score, Value, position::refuse, values::Values,
};

/// Every legal choice after `roll`.
pub(crate) fn keep(
    game: &Par,
    table: Option<(&Layout, &Values)>,
    is_estimate: bool,
    position: &Position,
    roll: Dice,
) -> Result<Advice, Error> {
    let prospects = prospects(game, table, is_estimate, position)?;
    let turn = Outlook::new(game, prospects.as_ref());
    let mut keeps: Vec<Dice> = roll.parts().collect();
    keeps.sort_by(turn.best_first(position.kept.sum(), roll));
    let choices = keeps.into_iter().map(|keep| {
        let action = if keep == roll { Action::Bank } else { Action::Roll };
        Choice {
            keep,
            points: Score::new(keep.sum() as i32),
            ..choice(&turn, action, position.kept.with(keep))
        }
    });
    Ok(Advice::new(objective(position), choices.collect()))
}

/// The value of a turn that is about to start.
pub(crate) fn odds(
    game: &Par,
    table: Option<(&Layout, &Values)>,
    is_estimate: bool,
    position: &Position,
) -> Result<Advice, Error> {
    if !position.kept.is_empty() {
        return refuse("a turn that is about to start has no dice kept yet");
    }
    let prospects = prospects(game, table, is_estimate, position)?;
    let turn = Outlook::new(game, prospects.as_ref());
    let mut advice =
        Advice::new(objective(position), vec![choice(&turn, Action::Fresh, position.kept)]);
    advice.chances = prospects.map(|prospects| {
        let chances = prospects.expected(&outcomes::spread(&turn.play.chances(DICE, 0)));
        chances.into_iter().map(|chance| Value::Exact(chance.clamp(0.0, 1.0))).collect()
    });
    Ok(advice)
}

fn objective(position: &Position) -> Objective {
    if position.board.is_some() { Objective::Win } else { Objective::Points }
}

fn prospects(
    game: &Par,
    table: Option<(&Layout, &Values)>,
    is_estimate: bool,
    position: &Position,
) -> Result<Option<Prospects>, Error> {
    let Some(board) = &position.board else { return Ok(None) };
    prospects_on(game, table, is_estimate, board).map(Some)
}

/// The mover's turn as it is advised.
pub(super) fn solve_for_win<'a>(
    game: &'a Par,
    table: Option<(&Layout, &Values)>,
    is_estimate: bool,
    board: &Board,
) -> Result<Turn<'a>, Error> {
    Ok(Outlook::new(game, Some(&prospects_on(game, table, is_estimate, board)?)).play)
}

fn prospects_on(
    game: &Par,
    table: Option<(&Layout, &Values)>,
    is_estimate: bool,
    board: &Board,
) -> Result<Prospects, Error> {
    if is_estimate || board.is_last_round() {
        return without_table(game, board);
    }
    let (layout, values) = table.ok_or_else(Error::no_table)?;
    layout.prospects(board, &mut values.reader())
}

/// Exact in the last round, and otherwise an estimate.
pub(super) fn without_table(game: &Par, board: &Board) -> Result<Prospects, Error> {
    if board.is_last_round() {
        last_round::prospects(game, board)
    } else {
        estimate::prospects(game, board)
    }
}

/// The mover's turn.
pub(super) struct Outlook<'a> {
    pub play: Turn<'a>,
    /// The chance of winning, if nothing in this turn can change it. The play is then for points,
    /// since noise would otherwise choose it.
    decided: Option<f64>,
}

impl<'a> Outlook<'a> {
    pub fn new(game: &'a Par, prospects: Option<&Prospects>) -> Self {
        let Some(payoffs) = prospects.map(|prospects| prospects.payoffs(&[1.0])) else {
            return Self { play: game.turn_for_points(), decided: None };
        };
        if payoffs[DICE..].iter().all(|payoff| (payoff - payoffs[PAR]).abs() < 1e-10) {
            return Self { play: game.turn_for_points(), decided: Some(payoffs[PAR]) };
        }
        Self { play: Turn::solve(&game.rolls, &payoffs), decided: None }
    }

    /// What the turn is worth with `left` dice to roll and `sum` aside.
    pub fn value(&self, left: usize, sum: usize) -> f64 {
        self.decided.unwrap_or(self.play.value(left, sum))
    }

    /// Orders the keeps from `roll`: by worth, then the most dice, then the highest sum.
    pub fn best_first(&self, sum: usize, roll: Dice) -> impl Fn(&Dice, &Dice) -> Ordering {
        let worth = move |keep: &Dice| self.play.value(roll.len() - keep.len(), sum + keep.sum());
        let size = |keep: &Dice| (keep.len(), keep.sum());
        move |a, b| worth(b).total_cmp(&worth(a)).then(size(b).cmp(&size(a)))
    }
}

fn choice(turn: &Outlook<'_>, action: Action, aside: Dice) -> Choice {
    let (left, sum) = (DICE - aside.len(), aside.sum());
    let ways = turn.play.endings(left, sum);
    let par_chance = ways[PAR..].iter().sum::<u64>() as f64 / ways.iter().sum::<u64>() as f64;
    Choice {
        par_chance: Some(par_chance),
        ..Choice::new(action, Value::Exact(turn.value(left, sum)), Score::new(sum as i32), left)
    }
}
