//! The payoffs for banking, laid out so that the kernel's batches can copy them in runs.

use std::ops::Range;

use rayon::prelude::*;

use crate::{
    farkle::{
        Board, Farkle, Layout, Seat, Steps,
        layout::Rung,
        turn::banks::{FORBIDDEN, Source},
    },
    lanes::{LANES, Lanes},
    values::Slot,
};

/// For each seat of the opponent, what it is worth to bank to each score.
pub struct Columns<'a> {
    game: &'a Farkle,
    layout: &'a Layout,
    values: &'a [Slot],
    /// By the opponent's seat: the payoffs from the target up, until they no longer change.
    crossings: Vec<Vec<f64>>,
}

impl<'a> Columns<'a> {
    pub fn new(game: &'a Farkle, layout: &'a Layout, values: &'a [Slot]) -> Self {
        let referee = &game.referee;
        let crossing = |number| {
            let board =
                Board::new([referee.seat(referee.target - 1, 0, true), layout.seat(number)]);
            let mut payoffs = Vec::new();
            for total in 1..=game.cutoff.horizon() as Steps {
                payoffs.push(1.0 - game.closing_chance(&referee.bank(&board, total)));
                if payoffs.last() == Some(&1.0) {
                    break;
                }
            }
            payoffs
        };
        let crossings = (0..layout.seat_count()).into_par_iter().map(crossing).collect();
        Self { game, layout, values, crossings }
    }
}

/// A batch of movers, each against one opponent.
pub struct Facing<'a> {
    pub columns: &'a Columns<'a>,
    pub movers: [Rung; LANES],
    pub opponents: [Seat; LANES],
}

impl Source for Facing<'_> {
    fn fill(&self, lane: usize, totals: Range<usize>, rows: &mut [Lanes]) {
        let Columns { game, layout, values, crossings } = self.columns;
        let (mover, opponent) = (self.movers[lane], self.opponents[lane]);
        let to_target = (game.referee.target - mover.score) as usize;
        let least =
            (game.referee.least_bank(mover.on_board) as usize).clamp(totals.start, totals.end);
        let crossing = to_target.clamp(least, totals.end);
        let (forbidden, rows) = rows.split_at_mut(least - totals.start);
        let (short, past) = rows.split_at_mut(crossing - least);

        for row in forbidden {
            row.0[lane] = FORBIDDEN;
        }
        if !short.is_empty() {
            let banked = Seat { score: mover.score + least as Steps, farkles: 0, on_board: true };
            for (row, theirs) in short.iter_mut().zip(&values[layout.index(&[opponent, banked])..])
            {
                row.0[lane] = 1.0 - theirs.get();
            }
        }
        let payoffs = &crossings[layout.number(opponent)];
        for (row, excess) in past.iter_mut().zip(crossing.saturating_sub(to_target)..) {
            row.0[lane] = payoffs[excess.min(payoffs.len() - 1)];
        }
    }
}
