//! The final turn of a game, which needs no table.

use super::{Board, Farkle, settings::Tie};

impl Farkle {
    /// The mover's chance on a board with one turn left, or none.
    pub(super) fn closing_chance(&self, board: &Board) -> f64 {
        let referee = &self.referee;
        if board.turns_left == Some(0) {
            return referee.shares(board)[0];
        }
        let (mover, others) = (board.seats[0], board.seats[1..].iter().map(|seat| seat.score));
        let best = others.clone().max().unwrap_or(0);
        let (deficit, least) = (best - mover.score, referee.least_bank(mover.on_board));
        let (chase, needed) = match referee.tie {
            _ if deficit < least => (&self.chase, least),
            Tie::First => (&self.chase, deficit + 1),
            Tie::Split => {
                let leaders = others.filter(|&score| score == best).count();
                let or_tie = || self.chase.or_tie(&self.hands, 1.0 / (leaders + 1) as f64);
                (self.chase_or_tie[leaders].get_or_init(or_tie), deficit + 1)
            }
        };
        let starts =
            referee.starts(board).map(|start| chase.chance(start.dice, needed - start.total));
        let banks = starts.fold(0.0, f64::max);
        // A gift can have put the mover level or ahead already.
        let farkle = if deficit > 0 {
            0.0
        } else {
            referee.shares(&referee.farkle(board))[board.seats.len() - 1]
        };
        farkle + banks * (1.0 - farkle)
    }
}
