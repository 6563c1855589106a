//! Following the kernel's best play forwards, to find how each turn of a batch ends.
//!
//! The kernel gives the mover's own chance. With three or more players the others' chances are
//! needed too, and they are sums over these endings.

use super::{
    banks::Banks,
    kernel::{Kernel, Workspace},
    program::{PLANES, Program, STOP},
};
use crate::{control::vectorised, lanes::Lanes};

const ZERO: Lanes = Lanes::splat(0.0);

/// The chance of each way for a batch of turns to end.
#[derive(Default)]
pub struct Endings {
    /// In the order of the cells of [`Banks`].
    pub banks: Vec<Lanes>,
    pub farkle: Lanes,
    /// The chance of coming to each of the workspace's cells.
    visits: Vec<Lanes>,
}

impl Endings {
    /// Follows the turns last solved in `workspace` over `banks`, from a first roll of `dice`.
    pub fn find(&mut self, kernel: &Kernel<'_>, workspace: &Workspace, banks: &Banks, dice: usize) {
        dispatch(kernel.vectors, self, kernel, workspace, banks.cells(), dice);
    }

    /// The part of each turn's expected payoff that comes from banks.
    pub fn banked(&self, payoffs: &Banks) -> Lanes {
        let terms = self.banks.iter().zip(payoffs.cells());
        terms.fold(ZERO, |sum, (chance, payoff)| {
            sum.zip(&chance.zip(payoff, |a, b| a * b), |a, b| a + b)
        })
    }
}

vectorised!(
    fn dispatch(endings: &mut Endings, kernel: &Kernel<'_>, workspace: &Workspace, banks: &[Lanes], dice: usize) -> () = follow
);

#[inline(always)]
fn follow(
    endings: &mut Endings,
    kernel: &Kernel<'_>,
    workspace: &Workspace,
    banks: &[Lanes],
    first_roll: usize,
) {
    let (game, Workspace { cells, shapes, farkle, .. }) = (kernel.game, workspace);
    let (full, by_dice) = (game.hands.full, game.referee.banks_differ_by_dice());
    let (cut, width) = (shapes.len(), if by_dice { full } else { 1 });
    let top = cut + game.hands.most_gain;
    let Endings { banks: banked, visits, .. } = endings;
    visits.clear();
    visits.resize(top * PLANES, ZERO);
    banked.clear();
    banked.resize(top * width, ZERO);
    let add = |a: f64, b: f64| a + b;

    let programs = kernel.programs.get(shapes[0]);
    spread(programs.of(first_roll), Lanes::splat(1.0), cells, visits);
    let mut lost = Lanes::splat(game.hands.by_dice[first_roll].farkle);
    let least_kept = if by_dice { 1 } else { shapes[0].least_rolled };
    for row in 1..top {
        let here = row * PLANES;
        banked[row * width] = visits[here + STOP];
        for dice in least_kept..=full {
            let mut stopping = visits[here + dice];
            if !stopping.exceeds(&ZERO, 0.0) {
                continue;
            }
            let must_roll = game.referee.must_roll_hot_dice && dice == full;
            let cell = row * width + if by_dice && !must_roll { dice - 1 } else { 0 };
            if row < cut {
                let visiting = stopping;
                stopping = if must_roll {
                    ZERO
                } else {
                    visiting.where_equal(&cells[here + dice], &banks[cell].max(farkle))
                };
                let rolling = visiting.zip(&stopping, |a, b| a - b);
                if rolling.exceeds(&ZERO, 0.0) {
                    spread(
                        kernel.programs.get(shapes[row]).of(dice),
                        rolling,
                        &cells[here..],
                        &mut visits[here..],
                    );
                    lost = lost.add_scaled(game.hands.by_dice[dice].farkle, &rolling);
                }
            } else if must_roll {
                lost = lost.add_scaled(1.0 - game.cutoff.hot_dice_survival, &stopping);
                stopping = stopping.map(|chance| chance * game.cutoff.hot_dice_survival);
            }
            banked[cell] = banked[cell].zip(&stopping, add);
        }
    }
    // Stopping where a bank is forbidden, or worse than a farkle, means rolling on until one.
    for (chance, bank) in banked.iter_mut().zip(banks) {
        let stopping = *chance;
        *chance = stopping.where_equal(bank, &bank.max(farkle));
        lost = lost.zip(&stopping.zip(chance, |a, b| a - b), add);
    }
    endings.farkle = lost;
}

/// Passes the chance of a roll on to the picks that are made from it.
#[inline(always)]
fn spread(program: &Program, rolling: Lanes, cells: &[Lanes], visits: &mut [Lanes]) {
    for term in &program.ones {
        visits[term.cells[0]] = visits[term.cells[0]].add_scaled(term.chance, &rolling);
    }
    for term in &program.twos {
        rolling.map(|rolling| term.chance * rolling).add_to_best(&term.cells, cells, visits);
    }
    for term in &program.threes {
        rolling.map(|rolling| term.chance * rolling).add_to_best(&term.cells, cells, visits);
    }
    for (chance, picks) in &program.longer {
        rolling.map(|rolling| chance * rolling).add_to_best(picks, cells, visits);
    }
}
