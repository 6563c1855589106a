//! The final turn of a two-player game, which needs no table.

use super::{Board, Farkle, settings::Tie};

impl Farkle {
    /// The mover's chance on a two-player board where the end is in sight.
    pub(super) fn closing_chance(&self, board: &Board) -> f64 {
        if board.turns_left == Some(0) {
            return self.referee.shares(board)[0];
        }
        let (mover, leader) = (board.seats[0], board.seats[1]);
        let (deficit, least) =
            (leader.score - mover.score, self.referee.least_bank(mover.on_board));
        let full = self.hands.full;
        if deficit < least {
            return self.chase.chance(full, least);
        }
        let chase = match self.referee.tie {
            Tie::First => &self.chase,
            Tie::Split => self.chase_or_tie.get_or_init(|| self.chase.or_tie(&self.hands)),
        };
        chase.chance(full, deficit + 1)
    }
}
