//! Sizing, and reporting on, the work that one answer does without a table to hold it.

use super::{
    last_round::{LastRound, has_short_banks},
    size::likely_horizon,
};
use crate::{
    Control, Error,
    base::seats::BySeat,
    farkle::{
        Farkle,
        kernel::Kernel,
        rules::{
            referee::{Board, Steps},
            settings::HighStakes,
        },
        turn::evaluator::BoardEvaluator,
    },
    numeric::lanes::LANES,
};

/// The most time that a last round may be expected to take.
const MAX_SECONDS: f64 = 300.0;

/// One core's seconds for one total of one batch of turns, fitted to the presets.
const SECONDS_A_ROW: f64 = 4e-7;

/// The amount of work is only estimated, so it is never reported as all done.
const NEARLY_DONE: f64 = 0.99;

/// Calls `read` with the last round from `board` on, whose mover has `total` aside.
pub fn with_last_round<T>(
    game: &Farkle,
    board: &Board,
    total: Steps,
    control: &Control,
    read: impl FnOnce(&mut dyn BoardEvaluator) -> Result<T, Error>,
) -> Result<T, Error> {
    let game = game.as_solved().0;
    let batches = batches(game, board, total);
    let seconds = batches * payoffs_a_turn(game) * SECONDS_A_ROW;
    if seconds > MAX_SECONDS {
        return Err(Error::TooLarge(format!(
            "with {} turns to come and a scoring step of {}, this last round needs about {:.0} \
             minutes to solve, and the limit is {:.0}; rounder scoring values make it quicker",
            board.turns_left.unwrap_or(0),
            game.referee.points(1).grouped(),
            (seconds / 60.0).ceil(),
            MAX_SECONDS / 60.0
        )));
    }
    let report =
        |solved: usize| control.proceed((solved as f64 / batches).min(NEARLY_DONE)).is_ok();
    let kernel = Kernel::new(game.common_model(), control);
    read(&mut LastRound::new(game, &kernel, board, total).reporting(&report))
}

/// About how many batches of turns a last round solves.
fn batches(game: &Farkle, board: &Board, total: Steps) -> f64 {
    let (waiting, finished) = board.waiting_and_finished();
    let best =
        f64::from(finished.iter().map(|seat| seat.score).max().unwrap_or(board.seats[0].score));
    let horizon = likely_horizon(game);
    let carried = f64::from(game.referee.bonus + board.offer.map_or(0, |offer| offer.total));
    // How many best scores the players so far can have left to the next.
    let (mut bests, mut batches) = (0.0_f64, 0.0);
    for (turn, pair) in waiting.windows(2).enumerate().take(waiting.len().saturating_sub(2)) {
        let aside = if turn == 0 { f64::from(total) } else { 0.0 };
        let reach = |score: Steps| f64::from(score) + carried + horizon - best;
        bests = bests.max((reach(pair[0].score) + aside).min(horizon));
        // Each earlier player can have tied, and a player with no hope is not solved.
        let leaders = if game.referee.ending.shares_ties() { turn + 1 } else { 1 };
        let solved = match game.referee.high_stakes {
            _ if !has_short_banks(game) => bests.min(reach(pair[1].score)).max(0.0),
            // Any total can then be on offer, against a best score that each turn has added to.
            HighStakes::Piggyback => (LANES as f64 + turn as f64 * horizon) * horizon,
            _ => bests.max(0.0),
        };
        batches += leaders as f64 * solved / LANES as f64;
    }
    batches + 1.0
}

/// About how many banks one turn weighs.
fn payoffs_a_turn(game: &Farkle) -> f64 {
    let hands = if game.referee.banks_differ_by_dice() { game.referee.full } else { 1 };
    likely_horizon(game) * hands as f64
}

/// An evaluator that reports how much of one turn it has been asked about.
pub struct Reporting<'a, A> {
    evaluator: A,
    control: &'a Control,
    asked: f64,
    expected: f64,
}

impl<'a, A> Reporting<'a, A> {
    pub fn new(game: &Farkle, evaluator: A, control: &'a Control) -> Self {
        Self { evaluator, control, asked: 0.0, expected: payoffs_a_turn(game) }
    }
}

impl<A: BoardEvaluator> BoardEvaluator for Reporting<'_, A> {
    fn chances(&mut self, board: &Board) -> Result<BySeat<f64>, Error> {
        self.asked += 1.0;
        self.control.proceed((self.asked / self.expected).min(NEARLY_DONE))?;
        self.evaluator.chances(board)
    }
}
