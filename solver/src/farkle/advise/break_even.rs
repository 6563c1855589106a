//! The turn total at which banking starts to beat rolling.

use super::{
    policy::{Play, Policy},
    turns::TurnSource,
};
use crate::{
    Action, Choice, Control, Error, Score,
    farkle::rules::referee::{Board, Steps},
    model::recent::RecentCache,
};

/// How many points above the choice's total to look. Most searches end within the first.
const REACHES: [i32; 3] = [0, 3200, 20_000];

pub fn find(
    turns: TurnSource<'_>,
    board: &Board,
    choice: &Choice,
    recent: &RecentCache,
    control: &Control,
) -> Result<Option<Score>, Error> {
    let (game, referee) = (turns.game, &turns.game.referee);
    let step = referee.points(1).get();
    let own = choice.turn_total.get() / step;
    let hands = &game.model(board).hands;
    if !hands.numbers().any(|hand| hand == choice.hand && !hands[hand].is_final) {
        return Ok(None);
    }
    for reach in REACHES {
        let totals = [if reach == 0 { 0 } else { own }, own + reach / step];
        let turn = turns.recall(board, &[totals], false, recent, control)?.turns.remove(0);
        let mut policy = Policy::new(game, board, turn, totals);
        let mut banks = |total: Steps| -> Result<bool, Error> {
            let actions = policy.actions(total, choice.hand);
            let mut actions = Vec::from_iter(actions.map(|valued| (valued, Play::default())));
            policy.rank(&mut actions)?;
            let is_lost = !board.is_for_points() && referee.overshoots(board.seats[0], total);
            Ok(!is_lost && actions.first().is_some_and(|(best, _)| best.action == Action::Bank))
        };
        for mut total in own..=totals[1] {
            if banks(total)? {
                while total > totals[0].max(1) && banks(total - 1)? {
                    total -= 1;
                }
                return Ok(Some(referee.points(total)));
            }
        }
    }
    Ok(None)
}
