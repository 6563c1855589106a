//! What each kind of a three-player solve does with one block of cycles.

use super::{
    cycle::{Cycle, MAX_PLAYS},
    solver::{Pass, Solver},
    turns::{BankChances, TurnBatch, chances_at, chances_between},
};
use crate::{
    farkle::{
        kernel::Precision,
        rules::referee::{Board, Seat},
    },
    numeric::sort::StableSort,
    numeric::{
        lanes::{LANES, Lanes},
        memory::AtomicValue,
    },
};

/// A play that gains no more than this on the known ones is not worth following up.
const WORTH_LEARNING: f64 = 1e-9;

/// A cycle of a quick table is left once a round changes it by no more than this, or after so many.
const CLOSED: f64 = 1e-3;
const MAX_ROUNDS: usize = 12;

/// Rounds would not close a cycle in which all three farkle more often than this.
const SLOW: f64 = 0.5;

const ROUGH: Precision = Precision { tolerance: 1e-5, is_rough: true };

/// Numbers of seat scores that stand for the three boards of a cycle, one cycle to a lane.
pub type Block = [[usize; 3]; LANES];

impl Solver<'_> {
    /// The board of a cycle on which `side` is to move.
    fn seats(&self, cycle: [usize; 3], side: usize, farkles: [u8; 3]) -> [Seat; 3] {
        std::array::from_fn(|seat| {
            self.numbering.seat_scores[cycle[(side + seat) % 3]].seat(farkles[seat])
        })
    }

    fn payoffs<'a>(
        &'a self,
        values: &'a [AtomicValue],
        boards: &'a [[Seat; 3]; LANES],
    ) -> BankChances<'a> {
        BankChances { game: self.game, numbering: self.numbering, values, boards, of_next: false }
    }

    /// Guesses a seat's chance once `side` has farkled, from the solved corners of the cube above.
    fn guess(&self, cycle: [usize; 3], side: usize, seat: usize) -> f64 {
        let corners = (1..8_usize).filter_map(|corner| {
            let raised = |seat: usize| cycle[seat].checked_sub(corner >> seat & 1);
            let seats = self.seats([raised(0)?, raised(1)?, raised(2)?], side + 1, [0; 3]);
            let sign = if corner.count_ones() == 2 { -1.0 } else { 1.0 };
            Some(sign * chances_at(self.slots, self.numbering.layout.index(&seats))[seat])
        });
        corners.sum::<f64>().clamp(0.0, 1.0)
    }

    /// Solves the boards with no farkles behind them, and returns the largest gain that is left.
    pub fn solve_cycles(&self, block: &Block, turns: &mut [TurnBatch; 3]) -> f64 {
        let boards = [0, 1, 2].map(|side| block.map(|cycle| self.seats(cycle, side, [0; 3])));
        let mut farkles =
            [0, 1, 2].map(|side| Lanes::from_fn(|lane| self.guess(block[lane], side, 2)));
        let mut cycles: [Cycle; LANES] = Default::default();
        let mut chances = [[[0.0; 3]; 3]; LANES];
        let mut gain = 0.0_f64;
        turns.iter_mut().for_each(TurnBatch::clear);
        for round in 0..=MAX_PLAYS {
            let mut has_learnt = [false; LANES];
            gain = 0.0;
            for (side, turns) in turns.iter_mut().enumerate() {
                let (aims, farkle) = (self.payoffs(self.values(), &boards[side]), farkles[side]);
                let best = turns.solve(&self.kernel, &aims, farkle, Precision::FULL);
                gain = (0..LANES)
                    .map(|lane| best.0[lane] - chances[lane][side][0])
                    .fold(gain, f64::max);
                let is_new = |lane: usize| {
                    round == 0
                        || best.0[lane]
                            > cycles[lane].best_known(side, farkle.0[lane]) + WORTH_LEARNING
                };
                let learners: [bool; LANES] = std::array::from_fn(is_new);
                if round < MAX_PLAYS && learners.contains(&true) {
                    let plays = turns.plays(&self.kernel, &aims, None);
                    for lane in (0..LANES).filter(|&lane| learners[lane]) {
                        cycles[lane].learn(side, plays[lane]);
                        has_learnt[lane] = true;
                    }
                }
            }
            if !has_learnt.contains(&true) {
                break;
            }
            for lane in (0..LANES).filter(|&lane| has_learnt[lane]) {
                chances[lane] = cycles[lane].settle();
                (0..3).for_each(|side| farkles[side].0[lane] = chances[lane][(side + 1) % 3][2]);
            }
        }
        for (side, boards) in boards.iter().enumerate() {
            for (seats, chances) in boards.iter().zip(&chances) {
                self.store(self.numbering.layout.index(seats), &chances[side]);
            }
        }
        gain
    }

    /// The same for a quick table. A small bank lands partly on the rung that it left, which is
    /// the board that a farkle leads to, so the turns are simply solved round and round.
    pub fn solve_roughly(&self, block: &Block, turns: &mut [TurnBatch; 3]) -> f64 {
        let boards = [0, 1, 2].map(|side| block.map(|cycle| self.seats(cycle, side, [0; 3])));
        for (&cycle, seats) in block.iter().zip(&boards[0]) {
            let guess = [0, 1].map(|seat| self.guess(cycle, 2, seat));
            self.store(self.numbering.layout.index(seats), &guess);
        }
        for _ in 0..MAX_ROUNDS {
            let (mut change, mut repeats) = (0.0, Lanes::splat(1.0));
            for side in [2, 1, 0] {
                let farkled = &boards[(side + 1) % 3];
                change = self.solve_boards(&boards[side], farkled, Pass::Sweep, &mut turns[0]);
                repeats = repeats.zip(&turns[0].farkles(), |a, b| a * b);
            }
            if repeats.0.iter().any(|&repeats| repeats > SLOW) {
                break;
            }
            if change <= CLOSED {
                return change;
            }
        }
        self.solve_cycles(block, turns)
    }

    /// Solves each board once, from the most farkles down. Returns the largest change, or gain.
    pub fn sweep(&self, block: &Block, kind: Pass, turns: &mut TurnBatch) -> f64 {
        let mut counts: [[u8; 3]; 27] =
            std::array::from_fn(|n| [n as u8 / 9, n as u8 / 3 % 3, n as u8 % 3]);
        counts.stable_sort_by_key(|counts| std::cmp::Reverse(counts.iter().sum::<u8>()));
        let mut largest = 0.0_f64;
        for (farkles, side) in
            counts.into_iter().flat_map(|counts| [0, 1, 2].map(|side| (counts, side)))
        {
            let boards = block.map(|cycle| self.seats(cycle, side, farkles));
            let farkled = boards.map(|seats| {
                let seats = self.game.referee.farkle(&Board::new(seats)).seats;
                [seats[0], seats[1], seats[2]]
            });
            largest = largest.max(self.solve_boards(&boards, &farkled, kind, turns));
        }
        largest
    }

    /// Solves one turn on each board, from the values as they stand.
    fn solve_boards(
        &self,
        boards: &[[Seat; 3]; LANES],
        farkled: &[[Seat; 3]; LANES],
        kind: Pass,
        turns: &mut TurnBatch,
    ) -> f64 {
        let (layout, values) = (&self.numbering.layout, self.values());
        let deciding = if kind == Pass::FixedSweep { self.fixed_values() } else { values };
        let places = boards.map(|seats| layout.index(&seats));
        // A penalty can leave the mover between two rungs.
        let farkled = farkled.map(|seats| (layout.index(&seats), layout.share(seats[2])));
        let after =
            |values, lane: usize| chances_between(values, farkled[lane].0, farkled[lane].1, 1);
        let aims = self.payoffs(deciding, boards);
        let precision = if self.numbering.is_quick() { ROUGH } else { Precision::FULL };
        turns.clear();
        let best = turns.solve(
            &self.kernel,
            &aims,
            Lanes::from_fn(|lane| after(deciding, lane)[2]),
            precision,
        );
        let before = places.map(|place| chances_at(values, place));
        if kind == Pass::FindGain {
            return best
                .0
                .iter()
                .zip(before)
                .map(|(best, before)| best - before[0])
                .fold(0.0, f64::max);
        }
        let plays = turns.plays(&self.kernel, &aims, (kind == Pass::FixedSweep).then_some(values));
        let found: [_; LANES] =
            std::array::from_fn(|lane| plays[lane].chances(after(values, lane)));
        places.iter().zip(&found).for_each(|(&place, chances)| self.store(place, chances));
        let pairs = found.as_flattened().iter().zip(before.as_flattened());
        pairs.map(|(now, before)| (now - before).abs()).fold(0.0, f64::max)
    }
}
