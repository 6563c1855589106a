//! The hot loop: one turn for each of a batch of positions, in vector lanes.

use std::ops::Range;

use super::{
    banks::{Banks, FORBIDDEN, Source},
    cutoff::Tail,
    hands::ByDice,
    program::{PLANES, Program, Programs, STOP, Shape, Term, worse_offers},
};
use crate::{
    Vectors,
    control::vectorised,
    farkle::{Farkle, settings::Welfare},
    lanes::Lanes,
};

/// The turn solver for one rule set.
pub struct Kernel<'a> {
    pub game: &'a Farkle,
    pub(super) programs: Programs<'a>,
    worse_offers: Vec<[usize; 2]>,
    pub(super) vectors: Vectors,
}

/// A batch of turns to solve.
pub struct Batch<'a> {
    pub source: &'a dyn Source,
    pub banks: &'a mut Banks,
    pub farkle: Lanes,
    /// The totals at which the value of rolling every hand is wanted, for offers.
    pub offers: Range<usize>,
    /// What cutting the turn off may cost.
    pub tolerance: f64,
}

/// Memory that one thread reuses from batch to batch.
#[derive(Default)]
pub struct Workspace {
    /// The value after a keep, by turn total and plane.
    pub(super) cells: Vec<Lanes>,
    /// The shape of each row under the cut.
    pub(super) shapes: Vec<Shape>,
    pub(super) farkle: Lanes,
    /// The value of rolling each hand, at each total of the last batch's offers.
    pub offers: Vec<ByDice<Lanes>>,
}

impl<'a> Kernel<'a> {
    pub fn new(game: &'a Farkle, vectors: Vectors) -> Self {
        Self {
            game,
            programs: Programs::new(&game.hands, &game.referee),
            worse_offers: worse_offers(&game.referee),
            vectors,
        }
    }

    /// The value of each turn at its start, with a full hand.
    pub fn solve(&self, batch: Batch<'_>, workspace: &mut Workspace) -> Lanes {
        match self.game.referee.banks_differ_by_dice() {
            true => solve_by_dice(self.vectors, self, batch, workspace),
            false => solve_alike(self.vectors, self, batch, workspace),
        }
    }
}

vectorised!(fn solve_alike(kernel: &Kernel<'_>, batch: Batch<'_>, workspace: &mut Workspace) -> Lanes = solve::<false>);
vectorised!(fn solve_by_dice(kernel: &Kernel<'_>, batch: Batch<'_>, workspace: &mut Workspace) -> Lanes = solve::<true>);

/// What stopping is worth in a batch of turns. `BY_DICE` is whether the dice left matter to it.
struct Stops<'a, const BY_DICE: bool> {
    game: &'a Farkle,
    farkle: Lanes,
    /// What a player can be sure of without banking.
    floor: Lanes,
    /// The total at which the rules' tail begins.
    tail: Lanes,
}

impl<const BY_DICE: bool> Stops<'_, BY_DICE> {
    #[inline(always)]
    fn with(&self, banks: &[Lanes], row: usize, dice: usize) -> Lanes {
        banks[if BY_DICE { row * self.game.hands.full + dice - 1 } else { row }].max(&self.floor)
    }

    /// The least and the most, over the hands that may bank.
    #[inline(always)]
    fn range(&self, banks: &[Lanes], row: usize) -> [Lanes; 2] {
        let hands = self.game.hands.full - usize::from(self.game.referee.must_roll_hot_dice);
        let [mut least, mut most] = [self.with(banks, row, 1); 2];
        for dice in 2..=if BY_DICE { hands } else { 0 } {
            let stop = self.with(banks, row, dice);
            [least, most] = [least.min(&stop), most.max(&stop)];
        }
        [least, most]
    }

    /// The lowest total from which every turn is settled. Fetches the payoffs up to there.
    #[inline(always)]
    fn cut(&self, batch: &mut Batch<'_>) -> usize {
        let Farkle { cutoff, hands, referee, .. } = self.game;
        let width = if BY_DICE { hands.full } else { 1 };
        let asked = batch.offers.end.max(1) - 1;
        let (mut row, mut cut) = (asked + 1, asked + 1);
        while row < cut + hands.most_gain {
            if batch.banks.cells().len() <= row * width {
                batch.banks.fetch_more(batch.source, width);
                continue;
            }
            let [least, most] = self.range(batch.banks.cells(), row);
            let shortfall = |tail: fn(usize) -> Tail| {
                Lanes::from_fn(|lane| {
                    let tail = tail(self.tail.0[lane] as usize);
                    cutoff.shortfall(tail, row, self.farkle.0[lane], least.0[lane], most.0[lane])
                })
            };
            let shortfall = match referee.welfare {
                Welfare::Off => least.zip(&self.farkle, |least, farkle| {
                    cutoff.shortfall(Tail::Rising, row, farkle, least, least)
                }),
                Welfare::Excess => shortfall(Tail::Falling),
                Welfare::Exact => shortfall(Tail::Forced),
            };
            if shortfall.exceeds(&Lanes::splat(cutoff.allowance(row - asked, batch.tolerance)), 0.0)
            {
                cut = row + 1;
            }
            row += 1;
        }
        cut
    }
}

#[inline(always)]
fn solve<const BY_DICE: bool>(
    kernel: &Kernel<'_>,
    mut batch: Batch<'_>,
    workspace: &mut Workspace,
) -> Lanes {
    let Farkle { hands, referee, cutoff, .. } = kernel.game;
    let (full, window, farkle) = (hands.full, hands.most_gain, batch.farkle);
    let (must_roll, may_be_forced) =
        (referee.must_roll_hot_dice, referee.welfare == Welfare::Exact);
    // Unless a keep can end the turn, a player can always roll on until a farkle.
    let floor = if may_be_forced { Lanes::splat(FORBIDDEN) } else { farkle };
    let stops = Stops::<BY_DICE> { game: kernel.game, farkle, floor, tail: batch.source.tail() };
    let first_forced = if may_be_forced { stops.tail.least() as usize } else { usize::MAX };
    let cut = stops.cut(&mut batch);
    let (banks, offers, top) = (batch.banks.cells(), batch.offers, cut + window);
    let first_offer = if offers.is_empty() { usize::MAX } else { offers.start };

    if workspace.cells.len() < (top + 1) * PLANES {
        workspace.cells.resize((top + 1) * PLANES, farkle);
    }
    workspace.shapes.resize(cut, Shape::default());
    workspace.farkle = farkle;
    workspace.offers.resize(offers.len(), [farkle; PLANES]);
    let cells = &mut workspace.cells[..(top + 1) * PLANES];
    cells[top * PLANES..].fill(Lanes::splat(2.0));

    // The lowest row that is worth more than the one above it: on hot dice, and otherwise. No
    // roll offers two ways to hot dice, so programs do not rely on a rise there.
    let (mut hot_fall, mut fall) = (usize::MAX, usize::MAX);
    // The lowest row in which offers are not in their usual order.
    let mut disorder = usize::MAX;
    // Smaller hands have banked in every row so far. Unless `BY_DICE`, their planes are not kept.
    let mut least_rolled = full;
    // The last value of rolling each hand. While values rise, it bounds those in the rows below.
    let mut rolled: ByDice<Lanes> = [Lanes::splat(2.0); PLANES];

    for row in (0..top).rev() {
        let (here, rising, all_rising) = (row * PLANES, fall - row, fall.min(hot_fall) - row);
        let shape = Shape { rising, ordered: disorder - row - 1, least_rolled };
        let programs = kernel.programs.get(shape);
        if let Some(kept) = workspace.shapes.get_mut(row) {
            *kept = shape;
        }
        if row >= first_forced {
            fall = row;
        }
        if BY_DICE {
            for &[worse, better] in &kernel.worse_offers {
                if stops
                    .with(banks, row, better)
                    .exceeds(&stops.with(banks, row, worse), Lanes::ROUNDING)
                {
                    disorder = row;
                }
            }
        } else {
            let stop = stops.with(banks, row, full);
            cells[here + STOP] = stop;
            if stop.exceeds(&cells[here + PLANES + STOP], Lanes::ROUNDING) {
                fall = row;
            }
        }

        let is_offered = offers.contains(&row);
        for dice in (if row < cut || BY_DICE { 1 } else { full }..=full).rev() {
            let hand = &hands.by_dice[dice];
            let is_wanted = is_offered && dice < full || row == 0 && dice == full;
            let is_reached = is_wanted || row >= hand.least_total.min(first_offer);
            let mut best = stops.with(banks, row, dice);
            if must_roll && dice == full && !may_be_forced {
                let survival = if row < cut { 0.0 } else { cutoff.hot_dice_survival };
                best = stops.range(banks, row)[0]
                    .zip(&farkle, |stop, farkle| farkle + survival * (stop - farkle));
            }
            if row < cut && is_reached {
                if is_wanted || all_rising <= hand.most_gain || rolled[dice].exceeds(&best, 0.0) {
                    rolled[dice] = run(&programs[dice], &cells[here..], hand.farkle, &farkle);
                    if is_offered {
                        workspace.offers[row - offers.start][dice] = rolled[dice];
                    }
                    if row >= first_forced {
                        let unless_forced =
                            |rolled, tail| if (row as f64) < tail { rolled } else { FORBIDDEN };
                        rolled[dice] = rolled[dice].zip(&stops.tail, unless_forced);
                    }
                    while dice < least_rolled && rolled[dice].exceeds(&best, Lanes::ROUNDING) {
                        least_rolled -= 1;
                        for above in (row..=row + window).filter(|_| !BY_DICE) {
                            cells[above * PLANES + least_rolled] = cells[above * PLANES + STOP];
                        }
                    }
                }
                if dice >= least_rolled {
                    best = best.max(&rolled[dice]);
                }
            }
            if BY_DICE || dice >= least_rolled && is_reached {
                cells[here + dice] = best;
                if best.exceeds(&cells[here + PLANES + dice], Lanes::ROUNDING) {
                    *(if dice == full && !BY_DICE { &mut hot_fall } else { &mut fall }) = row;
                }
            }
        }
    }
    rolled[full]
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
