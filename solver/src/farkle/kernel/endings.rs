//! Following the kernel's best play forwards, to find how each turn of a batch ends.
//!
//! The kernel gives the mover's own chance. With three or more players the others' chances are
//! needed too, and they are sums over these endings.

use std::mem::take;

use fearless_simd::Simd;

use super::{
    Kernel, Method, Workspace,
    banks::{Banks, FORBIDDEN},
    catalogue::Key,
    descent::Grid,
    program::{PLANES, Program},
};
use crate::{
    farkle::turn::hands::Hand,
    numeric::{
        lanes::Lanes,
        wide::{Real, Wide, vectorised},
    },
};

/// The chance of each way for a batch of turns to end.
#[derive(Default)]
pub struct Endings {
    /// In the order of the cells of [`Banks`], as far as any turn comes.
    pub banks: Vec<Lanes>,
    pub farkle: Lanes,
    /// Outright.
    pub won: Lanes,
    /// The chance of coming to each of the grid's cells. Each is put back to 0 as it is read.
    visits: Vec<Lanes>,
    rough_visits: Vec<Lanes<f32>>,
}

impl Endings {
    /// Follows the turns last solved in `workspace` over `banks`, from a first roll of `hand`.
    /// Where none of them comes more often than `rare`, rolling on is counted as stopping.
    pub fn find(
        &mut self,
        kernel: &Kernel<'_>,
        workspace: &Workspace,
        banks: &Banks,
        hand: usize,
        rare: f64,
    ) {
        let Self { banks: banked, farkle, won, visits, rough_visits } = self;
        let turn = Turn { kernel, banks: banks.cells(), first_roll: hand, rare };
        [*farkle, *won] = match workspace.was_rough {
            false => {
                vectorised!(kernel.level, simd => turn.follow(simd, &workspace.exact, visits, banked))
            }
            true => {
                vectorised!(kernel.level, simd => turn.follow(simd, &workspace.rough, rough_visits, banked))
            }
        };
    }

    /// The part of each turn's expected payoff that comes from banks.
    pub fn banked(&self, payoffs: &Banks) -> Lanes {
        let terms = self.banks.iter().zip(payoffs.cells());
        terms.fold(Lanes::ZERO, |sum, (chance, payoff)| {
            sum.zip(&chance.zip(payoff, |a, b| a * b), |a, b| a + b)
        })
    }
}

struct Turn<'a> {
    kernel: &'a Kernel<'a>,
    banks: &'a [Lanes],
    first_roll: usize,
    rare: f64,
}

/// Where a method keeps the hands in its grid: after the planes for stopping, by an index of its own.
impl Method<'_> {
    /// How many planes are for stopping, and how many there are in all.
    fn planes(&self) -> [usize; 2] {
        match self {
            Self::Tuned(_) => [1, PLANES],
            Self::General(general) => [general.stops, general.planes()],
        }
    }

    fn index(&self, hand: usize) -> usize {
        match self {
            Self::Tuned(_) => hand - 1,
            Self::General(general) => general.ranks[hand],
        }
    }

    /// The hands that have a plane of their own by the row with this key.
    fn kept(&self, key: Key) -> Vec<(usize, &Hand)> {
        match self {
            Self::Tuned(tuned) => {
                let least =
                    if tuned.model.referee.banks_differ_by_dice() { 1 } else { key.least_rolled() };
                tuned.model.hands.iter().enumerate().skip(least - 1).collect()
            }
            Self::General(general) => {
                let hands = general.ranked.iter().map(|ranked| ranked.hand);
                hands.enumerate().skip(general.least_kept(key)).collect()
            }
        }
    }

    #[inline(always)]
    fn program(&self, key: Key, index: usize) -> &Program {
        match self {
            Self::Tuned(tuned) => tuned.programs.get(tuned.programs.row(key), index + 1),
            Self::General(general) => general.program(key, index),
        }
    }
}

impl Turn<'_> {
    /// Finds the chance of each bank, and returns those of a farkle and of an outright win.
    #[inline(always)]
    fn follow<S: Simd, T: Real>(
        &self,
        simd: S,
        grid: &Grid<T>,
        visits: &mut Vec<Lanes<T>>,
        banked: &mut Vec<Lanes>,
    ) -> [Lanes; 2] {
        let (&Self { kernel, banks, first_roll, rare }, Grid { cells, keys, farkle }) =
            (self, grid);
        let (hands, method) = (&kernel.model.hands, &kernel.method);
        let by_dice = kernel.model.referee.banks_differ_by_dice();
        let (cut, width) = (keys.len(), if by_dice { hands.full } else { 1 });
        let (top, [stops, planes]) = (cut + hands.most_gain, method.planes());
        visits.resize(visits.len().max(top * planes), Lanes::default());
        banked.clear();
        banked.resize(width, Lanes::ZERO);
        let (zero, farkle) = (Wide::splat(simd, 0.0), farkle.load(simd));
        // A last roll forces any bank that is allowed, so nobody can be sure of a farkle.
        let (floor, worst_bank) = match hands.most_rolls {
            Some(_) => (Wide::splat(simd, FORBIDDEN), Wide::splat(simd, FORBIDDEN / 2.0)),
            None => (zero, farkle),
        };

        method.program(keys[0], method.index(first_roll)).spread(
            Wide::splat(simd, 1.0),
            cells,
            visits,
        );
        let mut lost = Wide::splat(simd, hands[first_roll].farkle);
        let mut won = Wide::splat(simd, hands[first_roll].win);
        let kept = method.kept(keys[0]);
        let (mut row, mut last_rolled) = (0, 0);
        while row < last_rolled + hands.most_gain {
            row += 1;
            let here = row * planes;
            for plane in 0..width {
                let visited =
                    if plane < stops { take(&mut visits[here + plane]).load(simd) } else { zero };
                banked.push(T::widen(visited).store());
            }
            for &(index, hand) in &kept {
                let mut stopping = take(&mut visits[here + stops + index]).load(simd);
                if !stopping.any_above(0.0) {
                    continue;
                }
                let cell = row * width + if by_dice && !hand.must_roll { hand.dice - 1 } else { 0 };
                if row < cut && stopping.any_above(rare) {
                    let (visiting, stop) =
                        (stopping, T::narrow(banks[cell].load(simd) - farkle).max(floor));
                    stopping = match hand.must_roll {
                        true => zero,
                        false => {
                            visiting.where_at_least(stop, cells[here + stops + index].load(simd))
                        }
                    };
                    let rolling = visiting - stopping;
                    if rolling.any_above(0.0) {
                        method.program(keys[row], index).spread(
                            rolling,
                            &cells[here..],
                            &mut visits[here..],
                        );
                        last_rolled = row;
                        lost = lost + rolling * T::new(hand.farkle);
                        won = won + rolling * T::new(hand.win);
                    }
                } else if hand.must_roll {
                    lost = lost + stopping * T::new(1.0 - hand.escape);
                    stopping = stopping * T::new(hand.escape);
                }
                banked[cell].increase(T::widen(stopping));
            }
        }
        // Stopping where a bank is forbidden, or worse than a farkle, means rolling on until one.
        let mut lost = T::widen(lost);
        for (chance, bank) in banked.iter_mut().zip(banks) {
            let stopping = chance.load(simd);
            let banking = stopping.where_at_least(bank.load(simd), worst_bank);
            *chance = banking.store();
            lost = lost + (stopping - banking);
        }
        [lost.store(), T::widen(won).store()]
    }
}
