//! The hot loop: one turn for each of a batch of positions, in vector lanes.

use std::ops::Range;

use super::{
    banks::{Banks, FORBIDDEN, Source},
    hands::ByDice,
    program::{PLANES, Program, Programs, STOP, Shape, Term, worse_offers},
    stops::Stops,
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
    /// The lowest row whose small picks all lead to cells that are kept.
    first_compared: usize,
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
        let (hands, programs) = (&game.hands, Programs::new(&game.hands, &game.referee));
        let first_kept =
            |left: usize| hands.by_dice[left].least_total.saturating_sub(programs.small[left]);
        let first_compared = match programs.least_single {
            0 => usize::MAX,
            _ => (1..hands.full).map(first_kept).max().unwrap_or(0),
        };
        Self { game, programs, worse_offers: worse_offers(&game.referee), first_compared, vectors }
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
    // The lowest row in which hands are not in their usual order.
    let mut disorder = usize::MAX;
    // Smaller hands have banked in every row so far. Unless `BY_DICE`, their planes are not kept.
    let mut least_rolled = full;
    // The last value of rolling each hand. While values rise, it bounds those in the rows below.
    let mut rolled: ByDice<Lanes> = [Lanes::splat(2.0); PLANES];

    // The largest of those among the hands that have only banked.
    let mut most_banked = Lanes::splat(2.0);
    let mut outbids = 0;

    // Above the cut, plain rules have nothing to solve.
    let first_plain = if BY_DICE || must_roll || may_be_forced { top } else { cut };
    for row in (first_plain..top).rev() {
        let (here, stop) = (row * PLANES, stops.with(banks, row, full));
        (cells[here + STOP], cells[here + full]) = (stop, stop);
        if stop.exceeds(&cells[here + PLANES + STOP], Lanes::ROUNDING) {
            fall = row;
        }
    }

    for row in (0..first_plain).rev() {
        let (here, rising, all_rising) = (row * PLANES, fall - row, fall.min(hot_fall) - row);
        let mut shape =
            Shape { rising, ordered: disorder - row - 1, least_rolled, ..Shape::default() };
        let has_choices = if BY_DICE { row < cut } else { least_rolled < full };
        if has_choices && rising >= kernel.programs.small[1] && row >= kernel.first_compared {
            compare_small_picks::<BY_DICE>(kernel, &cells[here..], &mut outbids, &mut shape);
        }
        let programs = kernel.programs.get(shape);
        if let Some(kept) = workspace.shapes.get_mut(row) {
            *kept = shape;
        }
        if row >= first_forced {
            fall = row;
        }

        let is_offered = offers.contains(&row);
        let (stop, mut least_visited) = (stops.with(banks, row, full), 1);
        if BY_DICE {
            // Whatever dice a pick leaves, it can stop for this much.
            cells[here + STOP] = stops.range(banks, row)[0];
            let is_reversed = |&[worse, better]: &[usize; 2]| {
                stops
                    .with(banks, row, better)
                    .exceeds(&stops.with(banks, row, worse), Lanes::ROUNDING)
            };
            if kernel.worse_offers.iter().any(is_reversed) {
                disorder = row;
            }
        } else {
            cells[here + STOP] = stop;
            if stop.exceeds(&cells[here + PLANES + STOP], Lanes::ROUNDING) {
                fall = row;
            }
            if row >= cut || !is_offered && all_rising > window && !most_banked.exceeds(&stop, 0.0)
            {
                least_visited = least_rolled;
            }
        }

        let mut best_of_others = stop;
        for dice in (least_visited..full + 1).rev() {
            let hand = &hands.by_dice[dice];
            let is_wanted = is_offered && dice < full || row == 0 && dice == full;
            let is_reached = is_wanted || row >= hand.least_total.min(first_offer);
            let mut best = if BY_DICE { stops.with(banks, row, dice) } else { stop };
            if must_roll && dice == full && !may_be_forced {
                let survival = if row < cut { 0.0 } else { cutoff.hot_dice_survival };
                best = stops.range(banks, row)[0]
                    .zip(&farkle, |stop, farkle| farkle + survival * (stop - farkle));
            }
            if row < cut && is_reached {
                if is_wanted || all_rising <= hand.most_gain || rolled[dice].exceeds(&best, 0.0) {
                    rolled[dice] = run(programs.of(dice), &cells[here..], hand.farkle, &farkle);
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
                        for above in (row..row + window + 1).filter(|_| !BY_DICE) {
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
                // While payoffs rise, so do all values: a higher total can copy a lower one's play.
                let may_fall = BY_DICE || fall < usize::MAX;
                if may_fall && best.exceeds(&cells[here + PLANES + dice], Lanes::ROUNDING) {
                    *(if dice == full && !BY_DICE { &mut hot_fall } else { &mut fall }) = row;
                }
                if dice < full {
                    best_of_others = best_of_others.max(&best);
                }
            }
        }
        if !BY_DICE {
            let is_compared = (must_roll || least_rolled < full)
                && row >= hands.by_dice[full].least_total.min(first_offer);
            if is_compared && best_of_others.exceeds(&cells[here + full], Lanes::ROUNDING) {
                disorder = row;
            }
            if least_visited == 1 {
                most_banked = rolled[1..least_rolled]
                    .iter()
                    .fold(Lanes::splat(FORBIDDEN), |most, rolled| most.max(rolled));
            }
        }
    }
    rolled[full]
}

/// Finds what beats the picks of a few single dice, in a row above which values rise.
#[inline(always)]
fn compare_small_picks<const BY_DICE: bool>(
    kernel: &Kernel<'_>,
    cells: &[Lanes],
    outbids: &mut usize,
    shape: &mut Shape,
) {
    let (programs, one_kept) = (&kernel.programs, kernel.game.hands.full - 1);
    let largest = |left: usize| &cells[programs.small[left] * PLANES + left];
    let mut small = cells[programs.small[1] * PLANES + STOP];
    for left in if BY_DICE { 1 } else { shape.least_rolled }..one_kept {
        small = small.max(largest(left));
    }
    shape.one_die_wins = !small.exceeds(&cells[programs.least_single * PLANES + one_kept], 0.0);
    small = small.max(largest(one_kept));
    // The answer changes slowly from row to row, so one step from the last is enough.
    let holds = |level: usize| {
        programs
            .outbids
            .get(level)
            .is_some_and(|gain| !small.exceeds(&cells[gain * PLANES + STOP], 0.0))
    };
    *outbids += 1;
    while *outbids > 0 && !holds(*outbids - 1) {
        *outbids -= 1;
    }
    shape.outbids = *outbids;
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
