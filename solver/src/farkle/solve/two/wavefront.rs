//! The order in which pairs of seat scores are solved, on all threads.
//!
//! Seat scores are numbered from the top, and a bank moves a player to a lower number. So the pair
//! `(u, v)` needs only pairs with a smaller sum, and itself. Pairs with `u ≤ v` are cut into
//! strips of consecutive `u`; a block is the part of one strip with one sum, and fills the lanes.
//! A block can run once its own strip and the one before have finished the previous sum.
//!
//! Where it matters which player has the upper seat score, a block can be split by that, into two *tracks*
//! that need nothing of each other. Level seat scores go to the first.

use std::{
    ops::{Range, RangeInclusive},
    sync::atomic::{AtomicU8, Ordering::AcqRel},
};

use crate::{numeric::lanes::LANES, runtime::parallel};

pub const HALF: usize = LANES / 2;

/// Pairs of seat score numbers with one sum, one to a lane. Spare lanes repeat a pair.
pub struct Block {
    pub strip: usize,
    pub track: usize,
    pub pairs: [[usize; 2]; LANES],
    /// Whether the second half of the lanes repeats the first, as it does at the ends of a strip.
    pub is_doubled: bool,
}

impl Block {
    /// The pairs, each with the mover first, for one side to move and then for the other.
    pub fn sides(&self) -> [[[usize; 2]; LANES]; 2] {
        [self.pairs, self.pairs.map(|[upper, lower]| [lower, upper])]
    }
}

/// Every pair of `seat_scores` seat scores.
pub struct Wavefront {
    seat_scores: usize,
    /// One or two.
    pub tracks: usize,
}

impl Wavefront {
    pub fn new(seat_scores: usize, tracks: usize) -> Self {
        Self { seat_scores, tracks }
    }

    pub fn strips(&self) -> usize {
        self.seat_scores.div_ceil(LANES)
    }

    pub fn blocks(&self) -> usize {
        (0..self.strips()).map(|strip| self.sums(strip).len() * self.tracks).sum()
    }

    fn uppers(&self, strip: usize) -> RangeInclusive<usize> {
        strip * LANES..=((strip + 1) * LANES).min(self.seat_scores) - 1
    }

    fn sums(&self, strip: usize) -> Range<usize> {
        if strip >= self.strips() {
            return 0..0;
        }
        2 * self.uppers(strip).start()..self.uppers(strip).end() + self.seat_scores
    }

    fn block(&self, strip: usize, sum: usize, track: usize) -> Option<Block> {
        let uppers = self.uppers(strip);
        let least = (sum + 1).saturating_sub(self.seat_scores).max(*uppers.start());
        let most = (sum.checked_sub(track)? / 2).min(*uppers.end());
        let is_doubled = most.checked_sub(least)? < HALF;
        let pair = |lane: usize| {
            let upper = (least + if is_doubled { lane % HALF } else { lane }).min(most);
            [upper, sum - upper]
        };
        Some(Block { strip, track, pairs: std::array::from_fn(pair), is_doubled })
    }

    /// Solves every block, each after all that it needs and before all that need it.
    pub fn run(&self, solve: &(dyn Fn(&Block) + Sync)) {
        if parallel::worker().is_none() {
            for strip in 0..self.strips() {
                for sum in self.sums(strip) {
                    (0..self.tracks)
                        .filter_map(|track| self.block(strip, sum, track))
                        .for_each(|block| solve(&block));
                }
            }
            return;
        }
        let waits = |strip: usize, sum: usize| {
            let earlier = [Some(strip), strip.checked_sub(1)].into_iter().flatten();
            earlier.filter(|&earlier| sum > 0 && self.sums(earlier).contains(&(sum - 1))).count()
                as u8
        };
        let waiting = (0..self.strips())
            .map(|strip| self.sums(strip).map(|sum| AtomicU8::new(waits(strip, sum))).collect())
            .collect();
        let run = Run { wavefront: self, waiting, solve };
        rayon::scope(|scope| run.follow(scope, 0, 0));
    }
}

struct Run<'a> {
    wavefront: &'a Wavefront,
    /// By strip and sum: how many blocks must still finish first.
    waiting: Vec<Vec<AtomicU8>>,
    solve: &'a (dyn Fn(&Block) + Sync),
}

impl Run<'_> {
    /// Solves a block, then those that this makes ready.
    fn follow<'s>(&'s self, scope: &rayon::Scope<'s>, mut strip: usize, mut sum: usize) {
        loop {
            let solve = |track| self.wavefront.block(strip, sum, track).iter().for_each(self.solve);
            match self.wavefront.tracks {
                1 => solve(0),
                _ => rayon::join(|| solve(0), || solve(1)).0,
            }
            sum += 1;
            match [self.release(strip, sum), self.release(strip + 1, sum)] {
                [true, true] => scope.spawn(move |scope| self.follow(scope, strip + 1, sum)),
                [true, false] => {}
                [false, true] => strip += 1,
                [false, false] => return,
            }
        }
    }

    fn release(&self, strip: usize, sum: usize) -> bool {
        let sums = self.wavefront.sums(strip);
        sums.contains(&sum) && self.waiting[strip][sum - sums.start].fetch_sub(1, AcqRel) == 1
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn every_pair_comes_after_those_that_it_can_bank_into() {
        for (seat_scores, threads, tracks) in
            [1, 2, 15, 16, 17, 33, 50].into_iter().flat_map(|seat_scores| {
                [(seat_scores, 1, 1), (seat_scores, 3, 1), (seat_scores, 1, 2), (seat_scores, 3, 2)]
            })
        {
            let solved = Mutex::new(vec![vec![false; seat_scores]; seat_scores]);
            let solve = |block: &Block| {
                let mut solved = solved.lock().unwrap();
                let sides = block.sides();
                let own = if tracks == 1 { &sides[..] } else { &sides[block.track..][..1] };
                for &[u, v] in own.iter().flatten() {
                    assert!(
                        (0..u).all(|higher| solved[higher][v] && solved[v][higher])
                            && (0..v).all(|higher| solved[u][higher] && solved[higher][u])
                    );
                    solved[u][v] = true;
                }
            };
            let control = crate::Control::new().threads(threads.try_into().unwrap());
            let run = || {
                Wavefront::new(seat_scores, tracks).run(&solve);
                Ok(())
            };
            control.run(run).unwrap();
            assert!(solved.into_inner().unwrap().iter().flatten().all(|&solved| solved));
        }
    }
}
