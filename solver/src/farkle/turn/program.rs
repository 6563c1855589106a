//! The sum that gives the value of rolling one hand: each roll's chance times its best pick.

use fearless_simd::Simd;

use crate::lanes::{Lanes, Wide};

/// A chance, times the best of `N` cells given by their distance from the start of the row.
#[derive(Clone, Copy)]
struct Term<const N: usize> {
    chance: f64,
    cells: [usize; N],
}

impl<const N: usize> Term<N> {
    #[inline(always)]
    fn value<S: Simd>(&self, simd: S, cells: &[Lanes]) -> Wide<S> {
        Wide::best_of(simd, &self.cells, cells) * self.chance
    }
}

/// Terms are grouped by length, so that the common loops have no branch inside.
#[derive(Default)]
pub struct Program {
    /// In pairs, which halves the chain of additions that wait for each other.
    ones: Vec<[Term<1>; 2]>,
    twos: Vec<Term<2>>,
    threes: Vec<Term<3>>,
    longer: Vec<(f64, Vec<usize>)>,
}

impl Program {
    /// Takes the chance of each kind of roll, and the cells of its picks in ascending order.
    pub fn new(mut rolls: Vec<(f64, Vec<usize>)>) -> Self {
        // The nearest cells were the last to be solved, so they are the last to be waited for.
        rolls.sort_by(|(_, a), (_, b)| (a.len(), b).cmp(&(b.len(), a)));
        let (mut program, mut ones) = (Self::default(), Vec::new());
        for alike in rolls.chunk_by(|(_, a), (_, b)| a == b) {
            let chance = alike.iter().map(|(chance, _)| chance).sum();
            match alike[0].1[..] {
                [a] => ones.push(Term { chance, cells: [a] }),
                [a, b] => program.twos.push(Term { chance, cells: [a, b] }),
                [a, b, c] => program.threes.push(Term { chance, cells: [a, b, c] }),
                ref cells => program.longer.push((chance, cells.to_vec())),
            }
        }
        if ones.len() % 2 == 1 {
            ones.insert(0, Term { chance: 0.0, ..ones[0] });
        }
        program.ones = ones.as_chunks().0.to_vec();
        program
    }

    #[inline(always)]
    pub fn run<S: Simd>(&self, simd: S, cells: &[Lanes]) -> Wide<S> {
        let mut sum = Wide::splat(simd, 0.0);
        for [a, b] in &self.ones {
            sum = sum + (a.value(simd, cells) + b.value(simd, cells));
        }
        for term in &self.twos {
            sum = sum + term.value(simd, cells);
        }
        for term in &self.threes {
            sum = sum + term.value(simd, cells);
        }
        for (chance, picks) in &self.longer {
            sum = sum + Wide::best_of(simd, picks, cells) * *chance;
        }
        sum
    }

    /// Passes the chance of a roll on to the `visits` of the picks that are made from it.
    #[inline(always)]
    pub fn spread<S: Simd>(&self, rolling: Wide<S>, cells: &[Lanes], visits: &mut [Lanes]) {
        for term in self.ones.as_flattened() {
            visits[term.cells[0]].increase(rolling * term.chance);
        }
        for term in &self.twos {
            (rolling * term.chance).add_to_best(&term.cells, cells, visits);
        }
        for term in &self.threes {
            (rolling * term.chance).add_to_best(&term.cells, cells, visits);
        }
        for (chance, picks) in &self.longer {
            (rolling * *chance).add_to_best(picks, cells, visits);
        }
    }
}
