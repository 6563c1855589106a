//! Following the kernel's best play forwards, to find how each turn of a batch ends.
//!
//! The kernel gives the mover's own chance. With three or more players the others' chances are
//! needed too, and they are sums over these endings.

use fearless_simd::{Simd, dispatch};

use super::{
    banks::Banks,
    kernel::{Kernel, Workspace},
    shapes::{PLANES, STOP},
};
use crate::lanes::{Lanes, Wide};

/// The chance of each way for a batch of turns to end.
#[derive(Default)]
pub struct Endings {
    /// In the order of the cells of [`Banks`].
    pub banks: Vec<Lanes>,
    pub farkle: Lanes,
    /// Where no turn of the batch comes more often than this, it is counted as stopping.
    pub negligible: f64,
    /// The chance of coming to each of the workspace's cells.
    visits: Vec<Lanes>,
}

impl Endings {
    /// Follows the turns last solved in `workspace` over `banks`, from a first roll of `dice`.
    pub fn find(&mut self, kernel: &Kernel<'_>, workspace: &Workspace, banks: &Banks, dice: usize) {
        dispatch!(kernel.level, simd => follow(simd, self, kernel, workspace, banks.cells(), dice));
    }

    /// The part of each turn's expected payoff that comes from banks.
    pub fn banked(&self, payoffs: &Banks) -> Lanes {
        let terms = self.banks.iter().zip(payoffs.cells());
        terms.fold(Lanes::ZERO, |sum, (chance, payoff)| {
            sum.zip(&chance.zip(payoff, |a, b| a * b), |a, b| a + b)
        })
    }
}

#[inline(always)]
fn follow<S: Simd>(
    simd: S,
    endings: &mut Endings,
    kernel: &Kernel<'_>,
    workspace: &Workspace,
    banks: &[Lanes],
    first_roll: usize,
) {
    let (game, Workspace { cells, keys, farkle, .. }) = (kernel.game, workspace);
    let (full, by_dice) = (game.hands.full, game.referee.banks_differ_by_dice());
    let (cut, width) = (keys.len(), if by_dice { full } else { 1 });
    let top = cut + game.hands.most_gain;
    let Endings { banks: banked, visits, negligible, .. } = endings;
    visits.clear();
    visits.resize(top * PLANES, Lanes::ZERO);
    banked.clear();
    banked.resize(top * width, Lanes::ZERO);
    let (zero, farkle) = (Wide::splat(simd, 0.0), farkle.load(simd));

    let program = |row: usize, dice| kernel.programs.get(kernel.programs.row(keys[row]), dice);
    program(0, first_roll).spread(Wide::splat(simd, 1.0), cells, visits);
    let mut lost = Wide::splat(simd, game.hands.by_dice[first_roll].farkle);
    let least_kept = if by_dice { 1 } else { keys[0].least_rolled() };
    for row in 1..top {
        let here = row * PLANES;
        banked[row * width] = visits[here + STOP];
        for dice in least_kept..full + 1 {
            let mut stopping = visits[here + dice].load(simd);
            if !stopping.any_above(0.0) {
                continue;
            }
            let must_roll = game.referee.must_roll_hot_dice && dice == full;
            let cell = row * width + if by_dice && !must_roll { dice - 1 } else { 0 };
            if row < cut {
                let (visiting, stop) = (stopping, (banks[cell].load(simd) - farkle).max(zero));
                stopping = match must_roll {
                    true => zero,
                    false => visiting.where_at_least(stop, cells[here + dice].load(simd)),
                };
                let rolling = visiting - stopping;
                if rolling.any_above(*negligible) {
                    program(row, dice).spread(rolling, &cells[here..], &mut visits[here..]);
                    lost = lost + rolling * game.hands.by_dice[dice].farkle;
                } else {
                    stopping = visiting;
                }
            } else if must_roll {
                lost = lost + stopping * (1.0 - game.cutoff.hot_dice_survival);
                stopping = stopping * game.cutoff.hot_dice_survival;
            }
            banked[cell].increase(stopping);
        }
    }
    // Stopping where a bank is forbidden, or worse than a farkle, means rolling on until one.
    for (chance, bank) in banked.iter_mut().zip(banks) {
        let stopping = chance.load(simd);
        let banking = stopping.where_at_least(bank.load(simd), farkle);
        *chance = banking.store();
        lost = lost + (stopping - banking);
    }
    endings.farkle = lost.store();
}
