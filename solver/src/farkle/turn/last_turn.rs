//! The final turn of a game, which needs no table.

use super::{chase::Chase, hands::Hands};
use crate::{
    farkle::{
        Farkle,
        rules::referee::{Board, Referee, Seat, Start, Steps},
    },
    numeric::lanes::larger,
};

/// What the mover must do on a board with one turn left, whatever is on offer.
pub struct LastTurn<'a> {
    referee: &'a Referee,
    hands: &'a Hands,
    chase: &'a Chase,
    gets_offers: bool,
    /// The total to bank.
    needed: Steps,
    /// Whether a bank that is one step short shares the win.
    can_tie: bool,
    /// The mover's share after a farkle.
    farkle: f64,
}

impl LastTurn<'_> {
    #[inline]
    pub fn chance(&self, offer: Option<Start>) -> f64 {
        let mut banks = 0.0;
        for Start { dice, total } in self.referee.starts_given(offer.filter(|_| self.gets_offers)) {
            for hand in self.hands.starts(dice) {
                banks = larger(banks, self.of_banking(hand, self.needed - total));
            }
        }
        self.farkle + banks * (1.0 - self.farkle)
    }

    #[inline]
    fn of_banking(&self, hand: usize, needed: Steps) -> f64 {
        match self.can_tie {
            true => self.chase.chance_or_tie(hand, needed),
            false => self.chase.chance(hand, needed),
        }
    }
}

impl Farkle {
    /// The mover's chance on a board with one turn left, or none.
    pub(crate) fn closing_chance(&self, board: &Board) -> f64 {
        match board.is_over() {
            true => self.referee.ending.shares(board)[0],
            false => self.last_turn(board).chance(board.offer),
        }
    }

    #[inline]
    pub(crate) fn last_turn(&self, board: &Board) -> LastTurn<'_> {
        let (referee, model) = (&self.referee, self.model(board));
        let (mover, to_lead) = (board.seats[0], board.gain_to_lead().unwrap_or(0));
        let least = referee.least_bank_of(mover);
        let can_tie = to_lead > least && referee.ending.shares_ties();
        let leads = |seat: &&Seat| seat.score == mover.score + to_lead - 1;
        let leaders = if can_tie { board.seats[1..].iter().filter(leads).count() } else { 1 };
        // The mover can be level or ahead already, by a gift or in a game by rounds.
        let farkle = if to_lead > 1 {
            0.0
        } else {
            referee.ending.shares(&referee.farkle(board))[board.seats.len() - 1]
        };
        let (chase, needed) = (model.chase(leaders), to_lead.max(least));
        LastTurn {
            referee,
            hands: &model.hands,
            chase,
            gets_offers: referee.gets_offers(mover),
            needed,
            can_tie,
            farkle,
        }
    }
}
