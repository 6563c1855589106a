//! One player's last turn, against a batch of best scores.
//!
//! A bank that takes the lead leaves the same round whatever lead it beat. So what follows is found
//! once for each score, and only one that comes level or falls short is found for each lane.

use std::{cell::RefCell, mem::take, ops::Range};

use super::{LastRound, RoundState, Shares, has_short_banks};
use crate::{
    MAX_PLAYERS,
    base::dice::MAX_DICE,
    farkle::{
        kernel::{
            banks::{FORBIDDEN, Source},
            endings::Endings,
        },
        rules::{
            referee::{Seat, Steps},
            settings::HighStakes,
        },
    },
    numeric::lanes::{LANES, Lanes},
};

/// What a scoring step adds to a payoff where there are short banks. A player with no hope then
/// plays for points, as advised, which decides what the next one is offered.
const TIE_BREAK: f64 = 1e-14;

/// By the dice left, the place in [`Shares`], and the score from the lowest that is at stake.
type Leading = [[Vec<f64>; MAX_PLAYERS + 1]; MAX_DICE];

pub struct Attempt<'a> {
    round: &'a LastRound<'a>,
    standings: [RoundState; LANES],
    player: Seat,
    /// What the first lane has at stake, and how much more each has than the one before: 0 or 1.
    total: Steps,
    stride: usize,
    /// The banks to a total: one for each number of dice left, or one for all.
    width: usize,
    /// What follows the banks that take the lead, as far as they have been fetched.
    leading: RefCell<Leading>,
    /// By lane and the dice left: what follows the bank that comes level.
    level: RefCell<[[Shares; MAX_DICE]; LANES]>,
    /// By lane, and the bank's cell as far as it matters: what follows a short bank, once it is found.
    short: RefCell<[Vec<Option<Shares>>; LANES]>,
    /// A short bank that is rarer than this counts as a farkle.
    rare: f64,
    /// Where there are short banks: what a farkle costs in play for points, in steps.
    farkle_cost: Option<f64>,
}

impl<'a> Attempt<'a> {
    /// `totals` are at stake already, and are either all alike or consecutive.
    pub fn new(
        round: &'a LastRound<'a>,
        standings: [RoundState; LANES],
        totals: [Steps; LANES],
        rare: f64,
    ) -> Self {
        let (referee, player) = (&round.game.referee, round.waiting[standings[0].turn]);
        let farkle_cost = || {
            let turn = round.game.player(0).points_turns.turn(player, 0, 0);
            turn.map_or(0.0, |turn| -turn.farkle / f64::from(referee.points(1).get()))
        };
        Self {
            round,
            standings,
            player,
            total: totals[0],
            stride: (totals[1] - totals[0]) as usize,
            width: if referee.banks_differ_by_dice() { referee.full } else { 1 },
            leading: RefCell::default(),
            level: RefCell::default(),
            short: RefCell::default(),
            rare,
            farkle_cost: has_short_banks(round.game).then(farkle_cost),
        }
    }

    /// Everyone's chances by lane, from how the turns end.
    pub fn shares(&self, endings: &mut Endings, farkled: &[Shares; LANES]) -> [Shares; LANES] {
        let (own, level) = (self.own(), self.level.borrow());
        let mut all: [Shares; LANES] =
            std::array::from_fn(|lane| farkled[lane].map(|share| share * endings.farkle.0[lane]));
        for (lane, shares) in all.iter_mut().enumerate() {
            shares[own] += endings.won.0[lane];
            let Ok(gain) = usize::try_from(self.gain_to_level(lane)) else { continue };
            let short = if self.farkle_cost.is_some() { gain * self.width } else { 0 };
            for (cell, chance) in endings.banks.iter_mut().enumerate().take(short) {
                let chance = take(&mut chance.0[lane]);
                if chance > 0.0 {
                    let after = if chance > self.rare {
                        self.after_short(lane, cell)
                    } else {
                        farkled[lane]
                    };
                    shares
                        .iter_mut()
                        .zip(after)
                        .for_each(|(share, after)| *share += chance * after);
                }
            }
            let banks = endings.banks.iter_mut().skip(gain * self.width).take(self.width);
            for (chance, after) in banks.zip(&level[lane]) {
                let chance = take(&mut chance.0[lane]);
                shares.iter_mut().zip(after).for_each(|(share, after)| *share += chance * after);
            }
        }
        let places = own..=self.round.waiting.len();
        let (leading, mut sums) = (self.leading.borrow(), [Lanes::ZERO; MAX_PLAYERS + 1]);
        for (gain, chances) in endings.banks.chunks(self.width).enumerate() {
            let banks = chances.iter().zip(&*leading);
            for (chance, after) in banks.filter(|(chance, _)| chance.0.iter().any(|&it| it > 0.0)) {
                for (sum, after) in sums[places.clone()].iter_mut().zip(&after[own..]) {
                    let after = match after[gain..].first_chunk().filter(|_| self.stride > 0) {
                        Some(&consecutive) => Lanes(consecutive),
                        None => Lanes::splat(after[gain]),
                    };
                    *sum = Lanes::from_fn(|lane| sum.0[lane] + chance.0[lane] * after.0[lane]);
                }
            }
        }
        for (lane, shares) in all.iter_mut().enumerate() {
            shares.iter_mut().zip(&sums).for_each(|(share, sum)| *share += sum.0[lane]);
        }
        all
    }

    /// The player's place in [`Shares`].
    fn own(&self) -> usize {
        1 + self.standings[0].turn
    }

    fn gain_to_level(&self, lane: usize) -> Steps {
        self.standings[lane].best - self.player.score - self.total - (lane * self.stride) as Steps
    }

    /// What follows a bank to `score` with `left` dice: nothing, if it is not allowed.
    fn after_bank(&self, standing: RoundState, score: Steps, left: usize) -> Shares {
        let (referee, total) = (&self.round.game.referee, score - self.player.score);
        match referee.may_bank(self.player, total, left) {
            true => self.round.finish(standing, score, referee.offer(total, left)),
            false => Shares::default(),
        }
    }

    /// What follows the short bank in this `cell` of a lane's payoffs.
    fn after_short(&self, lane: usize, cell: usize) -> Shares {
        let (gain, left) = (cell / self.width + lane * self.stride, cell % self.width + 1);
        let is_piggyback = self.round.game.referee.high_stakes == HighStakes::Piggyback;
        let (known, at) =
            (&mut self.short.borrow_mut()[lane], if is_piggyback { cell } else { left });
        known.resize(known.len().max(at + 1), None);
        let score = self.player.score + self.total + gain as Steps;
        *known[at].get_or_insert_with(|| self.after_bank(self.standings[lane], score, left))
    }

    /// The payoff of a bank that wins with the chance `own`, so many steps `above` the lowest total.
    fn payoff(&self, own: f64, above: usize, left: usize) -> f64 {
        let (referee, total) = (&self.round.game.referee, self.total + above as Steps);
        match self.farkle_cost {
            Some(cost) if referee.may_bank(self.player, total, left) => {
                own + TIE_BREAK * (f64::from(total) + cost)
            }
            // A bank that cannot win is then never better than rolling on.
            None if own > 0.0 => own,
            _ => FORBIDDEN,
        }
    }

    /// Finds what follows the first `count` scores that are at stake, if they take the lead.
    fn fetch_leading(&self, count: usize) {
        let (first, own) = (self.standings[0], self.own());
        for (by_place, left) in self.leading.borrow_mut()[..self.width].iter_mut().zip(1..) {
            for above in by_place[own].len()..count {
                let score = self.player.score + self.total + above as Steps;
                let after = (score > first.best).then(|| self.after_bank(first, score, left));
                let after = after.unwrap_or_default();
                (own..=self.round.waiting.len())
                    .for_each(|place| by_place[place].push(after[place]));
            }
        }
    }
}

impl Source for Attempt<'_> {
    fn fill(&self, lane: usize, gains: Range<usize>, cells: &mut [Lanes]) {
        let (standing, own, shift) = (self.standings[lane], self.own(), lane * self.stride);
        self.fetch_leading(gains.end + shift);
        let (leading, to_level) = (self.leading.borrow(), self.gain_to_level(lane));
        for (row, gain) in cells.chunks_exact_mut(self.width).zip(gains) {
            for (at, (cell, after)) in row.iter_mut().zip(&*leading).enumerate() {
                let chance = if gain as Steps > to_level {
                    after[own][gain + shift]
                } else if gain as Steps == to_level {
                    let after = self.after_bank(standing, standing.best, at + 1);
                    self.level.borrow_mut()[lane][at] = after;
                    after[own]
                } else {
                    0.0
                };
                cell.0[lane] = self.payoff(chance, gain + shift, at + 1);
            }
        }
    }
}
