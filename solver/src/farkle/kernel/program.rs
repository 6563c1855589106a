//! The sum that gives the value of rolling one hand: each roll's chance times its best pick.

use fearless_simd::Simd;

use crate::{
    base::dice::WIDTH,
    farkle::turn::hands::{Class, Pick},
    numeric::sort::StableSort,
    numeric::{
        lanes::Lanes,
        wide::{Real, Wide},
    },
};

/// Cells to a row of the grid: one for stopping, then one for each hand.
pub const PLANES: usize = WIDTH;

/// The plane that holds the value of stopping.
pub const STOP: usize = 0;

/// The cells of the picks of `class` that no rival `beats`, in ascending order.
pub fn unbeaten(
    class: &Class,
    beats: impl Fn(Pick, Pick) -> bool,
    cell: impl Fn(Pick) -> u32,
) -> Vec<u32> {
    let mut picks = class.picks.clone();
    // One at a time, so that of picks that beat each other, one is left.
    for &pick in &class.picks {
        if picks.iter().any(|&rival| rival != pick && beats(rival, pick)) {
            picks.retain(|&other| other != pick);
        }
    }
    let mut cells = Vec::from_iter(picks.into_iter().map(cell));
    cells.stable_sort();
    cells
}

/// A chance, times the best of some cells given by their distance from the start of the row.
#[derive(Clone, Copy)]
struct Term<Cells> {
    chance: f64,
    rough_chance: f32,
    cells: Cells,
}

impl<Cells: AsRef<[u32]>> Term<Cells> {
    fn new(chance: f64, cells: Cells) -> Self {
        Self { chance, rough_chance: chance as f32, cells }
    }

    #[inline(always)]
    fn value<S: Simd, T: Real>(&self, simd: S, cells: &[Lanes<T>]) -> Wide<S, T> {
        Wide::best_of(simd, self.cells.as_ref(), cells) * T::choose(self.chance, self.rough_chance)
    }

    #[inline(always)]
    fn spread<S: Simd, T: Real>(
        &self,
        rolling: Wide<S, T>,
        cells: &[Lanes<T>],
        visits: &mut [Lanes<T>],
    ) {
        let share = rolling * T::choose(self.chance, self.rough_chance);
        match *self.cells.as_ref() {
            [only] => visits[only as usize].increase(share),
            ref picks => share.add_to_best(picks, cells, visits),
        }
    }
}

/// Terms are grouped by length, so that the common loops have no branch inside.
#[derive(Default)]
pub struct Program {
    /// In pairs, which halves the chain of additions that wait for each other.
    ones: Vec<[Term<[u32; 1]>; 2]>,
    twos: Vec<Term<[u32; 2]>>,
    threes: Vec<Term<[u32; 3]>>,
    longer: Option<Box<Longer>>,
}

/// The terms that most programs are without.
#[derive(Default)]
struct Longer {
    fours: Vec<Term<[u32; 4]>>,
    fives: Vec<Term<[u32; 5]>>,
    sixes: Vec<Term<[u32; 6]>>,
    rest: Vec<Term<Vec<u32>>>,
}

impl Longer {
    fn add(&mut self, chance: f64, cells: &[u32]) {
        match *cells {
            [a, b, c, d] => self.fours.push(Term::new(chance, [a, b, c, d])),
            [a, b, c, d, e] => self.fives.push(Term::new(chance, [a, b, c, d, e])),
            [a, b, c, d, e, f] => self.sixes.push(Term::new(chance, [a, b, c, d, e, f])),
            _ => self.rest.push(Term::new(chance, cells.to_vec())),
        }
    }
}

/// Does `$work` for each term of a program that has more than one cell.
macro_rules! for_choices {
    ($program:expr, $term:ident => $work:expr) => {
        for_choices!($program, $term => $work, twos threes);
        if let Some(longer) = &$program.longer {
            for_choices!(longer, $term => $work, fours fives sixes rest);
        }
    };
    ($owner:expr, $term:ident => $work:expr, $($group:ident)*) => {
        $(for $term in &$owner.$group { $work })*
    };
}

impl Program {
    /// Takes the chance of each kind of roll, and the cells of its picks in ascending order.
    pub fn new(mut rolls: Vec<(f64, Vec<u32>)>) -> Self {
        // The nearest cells were the last to be solved, so they are the last to be waited for.
        rolls.stable_sort_by(|(_, a), (_, b)| (a.len(), b).cmp(&(b.len(), a)));
        let (mut program, mut ones) = (Self::default(), Vec::new());
        for alike in rolls.chunk_by(|(_, a), (_, b)| a == b) {
            let chance = alike.iter().map(|(chance, _)| chance).sum();
            match alike[0].1[..] {
                [a] => ones.push(Term::new(chance, [a])),
                [a, b] => program.twos.push(Term::new(chance, [a, b])),
                [a, b, c] => program.threes.push(Term::new(chance, [a, b, c])),
                ref cells => program.longer.get_or_insert_default().add(chance, cells),
            }
        }
        if ones.len() % 2 == 1 {
            ones.insert(0, Term::new(0.0, ones[0].cells));
        }
        program.ones = ones.as_chunks().0.to_vec();
        program
    }

    #[inline(always)]
    pub fn run<S: Simd, T: Real>(&self, simd: S, cells: &[Lanes<T>]) -> Wide<S, T> {
        let mut sum = Wide::splat(simd, 0.0);
        for [a, b] in &self.ones {
            sum = sum + (a.value(simd, cells) + b.value(simd, cells));
        }
        for_choices!(self, term => sum = sum + term.value(simd, cells));
        sum
    }

    /// Passes the chance of a roll on to the `visits` of the picks that are made from it.
    #[inline(always)]
    pub fn spread<S: Simd, T: Real>(
        &self,
        rolling: Wide<S, T>,
        cells: &[Lanes<T>],
        visits: &mut [Lanes<T>],
    ) {
        for term in self.ones.as_flattened() {
            term.spread(rolling, cells, visits);
        }
        for_choices!(self, term => term.spread(rolling, cells, visits));
    }
}
