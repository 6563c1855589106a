//! The hot loop: one turn for each of a batch of positions, in vector lanes.

use super::{
    banks::{Banks, Source},
    hands::ByDice,
    program::{PLANES, Program, Programs, STOP, Term},
};
use crate::{Vectors, control::vectorised, farkle::Farkle, lanes::Lanes};

/// The turn solver for one rule set.
pub struct Kernel<'a> {
    game: &'a Farkle,
    programs: Programs<'a>,
    vectors: Vectors,
}

/// A batch of turns to solve.
pub struct Batch<'a> {
    pub source: &'a dyn Source,
    pub banks: &'a mut Banks,
    pub farkle: Lanes,
    /// What cutting the turn off may cost.
    pub tolerance: f64,
}

/// Memory that one thread reuses from batch to batch.
#[derive(Default)]
pub struct Workspace {
    /// The value after a keep, by turn total and plane.
    cells: Vec<Lanes>,
}

impl<'a> Kernel<'a> {
    pub fn new(game: &'a Farkle, vectors: Vectors) -> Self {
        Self {
            game,
            programs: Programs::new(&game.hands, game.referee.must_roll_hot_dice),
            vectors,
        }
    }

    /// The value of each turn at its start.
    pub fn solve(&self, batch: Batch<'_>, workspace: &mut Workspace) -> Lanes {
        dispatch(self.vectors, self, batch, workspace)
    }

    /// The lowest total from which every turn is settled. Fetches the payoffs up to there.
    #[inline(always)]
    fn cut(&self, batch: &mut Batch<'_>) -> usize {
        let cutoff = &self.game.cutoff;
        let rolling = batch.farkle.map(|farkle| cutoff.rolling_at_most(farkle));
        let (mut row, mut cut) = (1, 1);
        while row < cut + self.game.hands.most_gain {
            match batch.banks.rows().get(row) {
                None => batch.banks.fetch_more(batch.source),
                Some(bank) => {
                    let allowance = cutoff.allowance(row, batch.tolerance);
                    row += 1;
                    if rolling.exceeds(&bank.max(&batch.farkle), allowance) {
                        cut = row;
                    }
                }
            }
        }
        cut
    }
}

vectorised!(fn dispatch(kernel: &Kernel<'_>, batch: Batch<'_>, workspace: &mut Workspace) -> Lanes = solve);

#[inline(always)]
fn solve(kernel: &Kernel<'_>, mut batch: Batch<'_>, workspace: &mut Workspace) -> Lanes {
    let hands = &kernel.game.hands;
    let (full, window) = (hands.full, hands.most_gain);
    let must_roll = kernel.game.referee.must_roll_hot_dice;
    let cut = kernel.cut(&mut batch);
    let (banks, farkle, top) = (batch.banks.rows(), batch.farkle, cut + window);
    if workspace.cells.len() < top * PLANES {
        workspace.cells.resize(top * PLANES, farkle);
    }
    let cells = &mut workspace.cells[..top * PLANES];

    // The lowest row that is worth more than the one above it.
    let mut fall = usize::MAX;
    // Smaller hands have banked in every row so far, and their planes are not kept.
    let mut least_rolled = full;
    // The last value of rolling each hand. While values rise, it bounds those in the rows below.
    let mut rolled: ByDice<Lanes> = [Lanes::splat(2.0); PLANES];

    for row in (1..top).rev() {
        let here = row * PLANES;
        // A player can always roll on until a farkle, so stopping is worth no less than one.
        let stop = banks[row].max(&farkle);
        cells[here + STOP] = stop;
        let rising = fall - row;
        let mut falls =
            row + 1 < top && stop.exceeds(&cells[here + PLANES + STOP], Lanes::ROUNDING);
        if row >= cut {
            let survival = kernel.game.cutoff.hot_dice_survival;
            cells[here + full] = match must_roll {
                true => stop.zip(&farkle, |stop, farkle| farkle + survival * (stop - farkle)),
                false => stop,
            };
        } else {
            let programs = kernel.programs.get(rising, least_rolled);
            for dice in (1..=full).rev() {
                let hand = &hands.by_dice[dice];
                if hand.least_total.is_none_or(|least| row < least) {
                    continue;
                }
                let stop = if must_roll && dice == full { farkle } else { stop };
                let is_bounded = rising > hand.most_gain;
                if !is_bounded || rolled[dice].exceeds(&stop, 0.0) {
                    rolled[dice] = run(&programs[dice], &cells[here..], hand.farkle, &farkle);
                    while dice < least_rolled && rolled[dice].exceeds(&stop, Lanes::ROUNDING) {
                        least_rolled -= 1;
                        for above in row..=row + window {
                            cells[above * PLANES + least_rolled] = cells[above * PLANES + STOP];
                        }
                    }
                }
                if dice >= least_rolled {
                    let best = stop.max(&rolled[dice]);
                    cells[here + dice] = best;
                    falls |= best.exceeds(&cells[here + PLANES + dice], Lanes::ROUNDING);
                }
            }
        }
        if falls {
            fall = row;
        }
    }
    let program = &kernel.programs.get(fall, least_rolled)[full];
    run(program, cells, hands.by_dice[full].farkle, &farkle)
}

#[inline(always)]
fn run(program: &Program, cells: &[Lanes], risk: f64, farkle: &Lanes) -> Lanes {
    let mut sum = farkle.map(|farkle| risk * farkle);
    sum = add_terms(sum, &program.ones, cells);
    sum = add_terms(sum, &program.twos, cells);
    sum = add_terms(sum, &program.threes, cells);
    for (chance, picks) in &program.longer {
        sum = sum.add_scaled(*chance, &Lanes::best_of(picks, cells));
    }
    sum
}

#[inline(always)]
fn add_terms<const N: usize>(mut sum: Lanes, terms: &[Term<N>], cells: &[Lanes]) -> Lanes {
    for term in terms {
        sum = sum.add_scaled(term.chance, &Lanes::best_of(&term.cells, cells));
    }
    sum
}
