//! Where a turn can stand between rolls: a hand, and the sum aside.

use crate::{Dice, par::rules::scoring::Scoring};

/// A keep, by its effect: the hand that it leaves, and what it adds to the sum.
#[derive(Clone, Copy)]
pub struct Pick {
    pub hand: usize,
    pub sum: usize,
}

/// A roll, and what can be set aside from it.
pub struct Roll {
    pub ways: u32,
    /// Most dice first, and for each hand the best sum first: the order that breaks ties.
    pub picks: Vec<Pick>,
}

/// The dice still to roll, and the needed ones that are not yet aside.
pub struct Hand {
    pub left: usize,
    pub missing: Dice,
    /// The sums that can be aside, the least first.
    pub sums: Vec<usize>,
    pub rolls: Vec<Roll>,
}

/// Every hand, those with the fewest dice first. Hand 0 is a finished turn that scores its sum,
/// and any other without dice scores as a sum of 0.
pub struct Hands {
    pub all: Vec<Hand>,
    /// One more than the highest sum.
    pub width: usize,
    pub scoring: Scoring,
}

impl Hands {
    pub fn new(scoring: Scoring) -> Self {
        let Scoring { dice, needs, sign, .. } = scoring;
        let mut all = Vec::new();
        for left in 0..=dice {
            let lacks = [Dice::default()].into_iter().chain(needs.parts());
            let lacks = lacks.filter(|missing| needs.len() - missing.len() <= dice - left);
            all.extend(lacks.map(|missing| Hand { left, missing, sums: vec![], rolls: vec![] }));
        }
        let mut hands = Self { all, width: 0, scoring };
        let width = dice * scoring.faces.iter().max().unwrap_or(&0) + 1;
        let mut is_reached = vec![false; hands.all.len() * width];
        is_reached[hands.full() * width] = true;
        for hand in (0..hands.all.len()).rev() {
            let sums = Vec::from_iter((0..width).filter(|sum| is_reached[hand * width + sum]));
            if hands.all[hand].left == 0 {
                is_reached[0] |= hand > 0 && !sums.is_empty();
            } else if !sums.is_empty() {
                for (roll, ways) in Dice::rolls(hands.all[hand].left) {
                    let order = |pick: &Pick| (pick.hand, -sign * pick.sum as i32);
                    let mut picks: Vec<Pick> = Vec::new();
                    for pick in roll.parts().map(|keep| hands.pick(hand, keep)) {
                        if let Err(place) = picks.binary_search_by_key(&order(&pick), order) {
                            picks.insert(place, pick);
                            let first = pick.hand * width + pick.sum;
                            sums.iter().for_each(|sum| is_reached[first + sum] = true);
                        }
                    }
                    hands.all[hand].rolls.push(Roll { ways, picks });
                }
            }
            hands.all[hand].sums = sums;
        }
        let sums = hands.all.iter().filter_map(|hand| hand.sums.last());
        hands.width = sums.max().unwrap_or(&0) + 1;
        hands
    }

    /// The hand that starts a turn.
    pub fn full(&self) -> usize {
        self.all.len() - 1
    }

    /// The effect of setting `keep` aside from a roll of `hand`.
    pub fn pick(&self, hand: usize, keep: Dice) -> Pick {
        let (missing, sum) = self.scoring.take(self.all[hand].missing, keep);
        let next = (self.all[hand].left - keep.len(), missing);
        let hand = self.all.iter().position(|hand| (hand.left, hand.missing) == next);
        Pick { hand: hand.unwrap_or(0), sum }
    }

    /// Each hand with dice to roll, and its number.
    pub fn unfinished(&self) -> impl DoubleEndedIterator<Item = (usize, &Hand)> {
        self.all.iter().enumerate().filter(|(_, hand)| !hand.rolls.is_empty())
    }

    /// Each cell, by hand and sum, at which a turn is over, and the sum that it scores as.
    pub fn finishes(&self) -> impl Iterator<Item = (usize, usize)> {
        let finished = self.all.iter().enumerate().take_while(|(_, hand)| hand.left == 0);
        finished.flat_map(move |(number, hand)| {
            let cell = move |&sum| (number * self.width + sum, if number == 0 { sum } else { 0 });
            hand.sums.iter().map(cell)
        })
    }

    /// The picks that solving a turn tries.
    pub fn work(&self) -> usize {
        let picks = |hand: &Hand| hand.rolls.iter().map(|roll| roll.picks.len()).sum::<usize>();
        self.all.iter().map(|hand| hand.sums.len() * picks(hand)).sum()
    }
}
