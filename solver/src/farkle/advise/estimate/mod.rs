//! The chances of three to eight players, estimated from the two-player table.
//!
//! The table gives each player's chance against each other one. To win is to beat them all, and
//! those events are tied together by the player's own luck, which is taken to be normal.

mod duels;
mod last_round;
mod normal;

use crate::{
    Error, MAX_PLAYERS,
    base::seats::BySeat,
    farkle::{
        Farkle,
        rules::referee::{Board, Steps},
        turn::evaluator::BoardEvaluator,
    },
    model::table::Solved,
};
use duels::{Duels, duel};

/// An evaluator for any number of players.
pub struct Estimate<'a> {
    game: &'a Farkle,
    duels: Duels<'a>,
    /// The size of a turn, in steps: the sum, over all totals, of the best chance of banking each.
    reach: f64,
}

impl<'a> Estimate<'a> {
    /// `table` is the two-player table of `game`.
    pub fn new(game: &'a Farkle, table: Solved<'a>) -> Self {
        let model = &game.player(0).for_points;
        let chances = (1..).map(|total| model.chase(1).chance(model.hands.fresh, total));
        let reach = chances.take_while(|&chance| chance > 0.0).sum();
        Self { game, duels: Duels::new(game, table), reach }
    }

    fn race(&mut self, board: &Board) -> Result<BySeat<f64>, Error> {
        let seats = &board.seats;
        let (count, target) = (seats.len(), self.game.referee.target);
        // The variance of a player's luck grows with the way that they have to go, and a last turn.
        // By rounds it grows with their turns.
        let luck = |seat: usize| match board.turns_of(seat) {
            0 => f64::from(target - seats[seat].score) + self.reach,
            turns => f64::from(turns),
        };
        let luck: BySeat<f64> = (0..count).map(luck).collect();
        let offer = match board.offer {
            Some(offer) => self.duels.offer_gain(duel(board, [0, count - 1]), offer)?,
            None => 0.0,
        };
        let offer = offer * (luck[0] + luck[count - 1]).sqrt();

        let mut leads = [[0.0; MAX_PLAYERS]; MAX_PLAYERS];
        for first in 0..count {
            for second in first + 1..count {
                let spread = (luck[first] + luck[second]).sqrt();
                let lead = self.duels.lead(&duel(board, [first, second]))? * spread;
                let lead = if first == 0 { lead + offer } else { lead };
                (leads[first][second], leads[second][first]) = (lead, -lead);
            }
        }
        let claims: BySeat<f64> =
            (0..count).map(|seat| beats_all(seat, &leads[seat], &luck)).collect();
        let all_claims: f64 = claims.iter().sum();
        Ok(claims.iter().map(|claim| claim / all_claims).collect())
    }
}

impl BoardEvaluator for Estimate<'_> {
    fn chances(&mut self, board: &Board) -> Result<BySeat<f64>, Error> {
        match board.turns_left.filter(|&turns| usize::from(turns) < board.seats.len()) {
            Some(turns) => {
                Ok(last_round::chances(self.game, board, turns.into(), (self.reach / 2.0) as Steps))
            }
            None => self.race(board),
        }
    }
}

/// The chance that `seat` beats every rival, taking them in turn: each one beaten is evidence of
/// good luck, which is then taken to be normal again.
fn beats_all(seat: usize, leads: &[f64], luck: &[f64]) -> f64 {
    let (mut chance, mut mean, mut variance) = (1.0, 0.0, luck[seat]);
    for rival in (1..luck.len()).map(|ahead| (seat + ahead) % luck.len()) {
        let spread = (variance + luck[rival]).sqrt();
        let (lead, share) = ((leads[rival] + mean) / spread, variance / spread);
        let (beats, lift) = normal::below(lead);
        chance *= beats;
        mean += share * lift;
        variance -= share * share * (lift * (lift + lead)).min(1.0);
    }
    chance.max(f64::MIN_POSITIVE)
}
