//! The sets of dice that can be taken from a bag.

use crate::{Die, Kit, farkle::rules::die::Kind};

/// How many dice of each of a bag's kinds a set holds.
pub type Set = Vec<usize>;

pub struct Bag {
    /// The dice of each kind, as many as a set can hold. Fair ones come last, and never run out.
    kinds: Vec<Vec<Die>>,
    full: usize,
}

impl Bag {
    pub fn new(dice: &[Die], full: usize) -> Self {
        let mut kinds: Vec<Vec<Die>> = Vec::new();
        for die in dice.iter().filter(|die| die.kind() != Kind::FAIR) {
            match kinds.iter_mut().find(|alike| alike[0].kind() == die.kind()) {
                Some(alike) => alike.extend((alike.len() < full).then(|| die.clone())),
                None => kinds.push(vec![die.clone()]),
            }
        }
        kinds.push(vec![Die::ordinary(); full]);
        Self { kinds, full }
    }

    /// How many sets there are that differ in play.
    pub fn set_count(&self) -> u64 {
        let mut by_size = vec![0; self.full + 1];
        by_size[0] = 1;
        for alike in &self.kinds {
            for size in (1..=self.full).rev() {
                by_size[size] +=
                    by_size[size.saturating_sub(alike.len())..size].iter().sum::<u64>();
            }
        }
        by_size[self.full]
    }

    pub fn kit(&self, set: &Set) -> Kit {
        Kit::default().holding(
            self.kinds
                .iter()
                .zip(set)
                .flat_map(|(alike, &count)| alike[..count].to_vec())
                .collect(),
        )
    }

    /// For each kind, the set with all of it and otherwise fair dice.
    pub fn plainest_sets(&self) -> Vec<Set> {
        let set = |kind: usize| {
            let mut set = vec![0; self.kinds.len()];
            set[kind] = self.kinds[kind].len();
            set[self.kinds.len() - 1] += self.full - set[kind];
            set
        };
        (0..self.kinds.len()).map(set).collect()
    }

    /// A set with as many kinds as can be, in even numbers.
    pub fn most_varied_set(&self) -> Set {
        let mut set = vec![0; self.kinds.len()];
        let with_more = |held| (0..self.kinds.len()).filter(move |&at| self.kinds[at].len() > held);
        (0..self.full).flat_map(with_more).take(self.full).for_each(|kind| set[kind] += 1);
        set
    }

    /// The sets that `set` becomes when dice of one kind make way for dice of another: one, or as
    /// many as can.
    pub fn neighbours(&self, set: &Set) -> Vec<Set> {
        let mut neighbours = Vec::new();
        for (out, into) in
            (0..set.len()).flat_map(|out| (0..set.len()).map(move |into| (out, into)))
        {
            let most = set[out].min(self.kinds[into].len() - set[into]);
            for count in (1..=most).filter(|&count| out != into && (count == 1 || count == most)) {
                let mut other = set.clone();
                (other[out], other[into]) = (set[out] - count, set[into] + count);
                neighbours.push(other);
            }
        }
        neighbours
    }
}
