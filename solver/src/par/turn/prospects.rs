//! What the mover's turn can lead to.

use crate::{
    Error,
    base::seats::{BySeat, before_passing, weighted},
    par::{
        BySum, Par,
        rules::{
            outcomes::ByOutcome,
            referee::{Board, Referee},
        },
    },
};

/// Each seat's chance after each of the mover's outcomes.
pub struct OutcomeChances(pub ByOutcome<BySeat<f64>>);

impl OutcomeChances {
    pub fn new(
        game: &Par,
        mut after: impl FnMut(i32) -> Result<BySeat<f64>, Error>,
    ) -> Result<Self, Error> {
        let points = &game.outcomes().points;
        let mut prospects = Vec::with_capacity(points.len());
        for &points in points {
            prospects.push(after(points)?);
        }
        Ok(Self(prospects))
    }

    /// Gives 0 to each seat that is left too far behind to catch up. A table by rounds stops at a
    /// deficit that is only as good as hopeless, and an estimate knows no certainty.
    pub fn without_false_hope(mut self, game: &Par, board: &Board) -> Self {
        let (referee, outcomes) = (game.referee, game.outcomes());
        if !matches!(referee, Referee::Rounds { .. }) {
            return self;
        }
        let ([worst, best], players) = (outcomes.ends(), board.scores.len() as u32);
        for (chances, &points) in self.0.iter_mut().zip(&outcomes.points) {
            let next = referee.after(board, points);
            let finals = |each: i32| {
                let turns = move |seat| next.turns_left.saturating_sub(seat).div_ceil(players);
                next.scores
                    .iter()
                    .zip(0..)
                    .map(move |(score, seat)| score + each * turns(seat) as i32)
            };
            let bar = finals(worst).max().unwrap_or(0);
            let can_win = before_passing(finals(best).map(|most| most >= bar).collect());
            let is_decided = can_win.iter().filter(|&&can| can).count() == 1;
            for (chance, can_win) in chances.iter_mut().zip(can_win) {
                if is_decided || !can_win {
                    *chance = f64::from(can_win);
                }
            }
        }
        self
    }

    /// The mover's chance when their scores come with these chances.
    pub fn own(&self, outcomes: &[f64]) -> f64 {
        outcomes.iter().zip(&self.0).map(|(chance, after)| chance * after[0]).sum()
    }

    /// The payoff of each finished sum to one who weighs the seats' chances so.
    pub fn payoffs(&self, game: &Par, weights: &[f64]) -> BySum<f64> {
        game.outcomes().by_sum(|outcome| weighted(weights, &self.0[outcome]))
    }

    /// Each seat's chance when the mover's scores come with these chances.
    pub fn expected(&self, outcomes: &[f64]) -> BySeat<f64> {
        let of_seat = |seat: usize| {
            outcomes.iter().zip(&self.0).map(|(chance, after)| chance * after[seat]).sum()
        };
        (0..self.0[0].len()).map(of_seat).collect()
    }
}
