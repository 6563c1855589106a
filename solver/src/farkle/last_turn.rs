//! The final turn of a two-player game, which needs no table.

use super::{Board, Farkle, settings::Tie};

impl Farkle {
    /// The mover's chance on a two-player board where the end is in sight.
    pub(super) fn closing_chance(&self, board: &Board) -> f64 {
        let referee = &self.referee;
        if board.turns_left == Some(0) {
            return referee.shares(board)[0];
        }
        let (mover, leader) = (board.seats[0], board.seats[1]);
        let (deficit, least) = (leader.score - mover.score, referee.least_bank(mover.on_board));
        let (chase, needed) = match referee.tie {
            _ if deficit < least => (&self.chase, least),
            Tie::First => (&self.chase, deficit + 1),
            Tie::Split => {
                (self.chase_or_tie.get_or_init(|| self.chase.or_tie(&self.hands)), deficit + 1)
            }
        };
        let starts =
            referee.starts(board).map(|start| chase.chance(start.dice, needed - start.total));
        let banks = starts.fold(0.0, f64::max);
        // A gift can have put the mover level or ahead already.
        let farkle = if deficit > 0 { 0.0 } else { referee.shares(&referee.farkle(board))[1] };
        farkle + banks * (1.0 - farkle)
    }
}
