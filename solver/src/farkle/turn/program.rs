//! The sums that give one row of a turn, trimmed to what can matter in that row.
//!
//! Two facts, both observed by the kernel as it goes, let most picks be dropped:
//! - where values do not fall as the total rises, a pick loses to one with more points and the
//!   same dice left;
//! - where banking has beaten rolling with some hands at every higher total, all picks that leave
//!   those hands are plain banks. Such a pick loses to any with as many points, or, under High
//!   Stakes, to any with as many that is seen to make a worse offer: see [`worse_offers`].

use std::{collections::BTreeMap, sync::OnceLock};

use super::hands::{ByDice, Hands, Pick};
use crate::farkle::Referee;

/// Cells to a row of the kernel's workspace: one for stopping, then one for each hand.
pub const PLANES: usize = 7;

/// The plane that holds the value of stopping.
pub const STOP: usize = 0;

/// How many lengths of rising run get their own programs.
const RUNS: usize = 12;

/// A chance, times the best of `N` cells given by their distance from the start of the row.
pub struct Term<const N: usize> {
    pub chance: f64,
    pub cells: [usize; N],
}

/// The value of rolling one hand, less the farkle's part. Terms are grouped by length, so that
/// the kernel's loops have no branch inside.
#[derive(Default)]
pub struct Program {
    pub ones: Vec<Term<1>>,
    pub twos: Vec<Term<2>>,
    pub threes: Vec<Term<3>>,
    pub longer: Vec<(f64, Vec<usize>)>,
}

/// Pairs of hands where leaving the first is usually no worse for a banker than leaving the second.
/// Hot dice offer nothing, and otherwise fewer dice are riskier to take. One die is in no order with
/// two or three, since it is the surer way to hot dice.
pub fn worse_offers(referee: &Referee) -> Vec<[usize; 2]> {
    let full = referee.full;
    let hot = [[full, 1], [full, 2]].into_iter().filter(|_| !referee.must_roll_hot_dice);
    hot.chain([[1, 4]]).chain((3..full).map(|dice| [dice - 1, dice])).collect()
}

/// What the kernel has seen in the rows above one.
#[derive(Clone, Copy, Default)]
pub struct Shape {
    /// For how many rows values rise.
    pub rising: usize,
    /// For how many rows offers are in their usual order.
    pub ordered: usize,
    /// Every smaller hand banks.
    pub least_rolled: usize,
}

/// The programs of a rule set, each built when it is first needed.
pub struct Programs<'a> {
    hands: &'a Hands,
    referee: &'a Referee,
    /// Ascending from 0 to the largest gain.
    runs: Vec<usize>,
    /// By the rising run, the ordered run, and the least hand that is rolled.
    built: Vec<[ByDice<OnceLock<Box<ByDice<Program>>>>; 3]>,
}

impl<'a> Programs<'a> {
    pub fn new(hands: &'a Hands, referee: &'a Referee) -> Self {
        let classes = hands.by_dice.iter().flat_map(|hand| &hand.classes);
        let mut gains: Vec<usize> =
            classes.flat_map(|class| &class.picks).map(|pick| pick.gain).chain([0]).collect();
        gains.sort_unstable();
        gains.dedup();
        let mut runs: Vec<usize> =
            (0..=RUNS).map(|run| gains[run * (gains.len() - 1) / RUNS]).collect();
        runs.dedup();
        let built = runs.iter().map(|_| Default::default()).collect();
        Self { hands, referee, runs, built }
    }

    #[inline(always)]
    pub fn get(&self, Shape { rising, ordered, least_rolled }: Shape) -> &ByDice<Program> {
        let run = self.runs.iter().rposition(|&run| run <= rising).unwrap_or(0);
        let orders = [0, self.runs[self.runs.len() / 4], self.hands.most_gain];
        let order = orders.iter().rposition(|&order| order <= ordered).unwrap_or(0);
        self.built[run][order][least_rolled].get_or_init(|| {
            Box::new(std::array::from_fn(|dice| {
                self.build(dice, self.runs[run], orders[order], least_rolled)
            }))
        })
    }

    fn build(&self, dice: usize, rising: usize, ordered: usize, least_rolled: usize) -> Program {
        let by_dice = self.referee.banks_differ_by_dice();
        let is_bank = |pick: &Pick| pick.left < least_rolled;
        let plane = |pick: &Pick| if is_bank(pick) && !by_dice { STOP } else { pick.left };
        let banks_as_well = |a: &Pick, b: &Pick| {
            let is_in_order = !by_dice
                || b.gain <= ordered
                    && (a.left == self.hands.full || a.left < b.left && (a.left > 1 || b.left > 3));
            is_in_order && (a.left < self.hands.full || !self.referee.must_roll_hot_dice)
        };
        let beats = |a: &Pick, b: &Pick| {
            let is_as_good = plane(a) == plane(b) || is_bank(b) && banks_as_well(a, b);
            let is_no_less = a.gain == b.gain || (b.gain..=rising).contains(&a.gain);
            is_as_good && is_no_less && (a.gain, plane(a)) != (b.gain, plane(b))
        };

        let mut terms: BTreeMap<(usize, Vec<usize>), f64> = BTreeMap::new();
        for class in &self.hands.by_dice[dice].classes {
            let unbeaten = |pick: &&Pick| !class.picks.iter().any(|other| beats(other, pick));
            let cell = |pick: &Pick| pick.gain * PLANES + plane(pick);
            let mut cells: Vec<usize> = class.picks.iter().filter(unbeaten).map(cell).collect();
            cells.sort_unstable();
            cells.dedup();
            *terms.entry((cells.len(), cells)).or_default() += class.chance;
        }

        let mut program = Program::default();
        for ((_, cells), chance) in terms {
            match cells[..] {
                [a] => program.ones.push(Term { chance, cells: [a] }),
                [a, b] => program.twos.push(Term { chance, cells: [a, b] }),
                [a, b, c] => program.threes.push(Term { chance, cells: [a, b, c] }),
                _ => program.longer.push((chance, cells)),
            }
        }
        program
    }
}
