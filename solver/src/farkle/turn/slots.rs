//! Numbering the parts of a player's dice, so that dice of one kind are interchangeable.
//!
//! A part's number has a digit for each kind of die: how many of that kind it holds. With dice of
//! one kind, that is just how many there are.

use crate::{
    Dice,
    base::{dice::MAX_DICE, slots::SlotSet},
    farkle::rules::die::Kind,
    numeric::sort::StableSort,
};

/// A player's dice, in the order of their slots.
#[derive(Clone, Copy)]
pub struct Slots {
    pub kinds: [Kind; MAX_DICE],
    pub full: usize,
    /// What the die in each slot adds to a part's number. Only dice of one kind add the same.
    units: [u8; MAX_DICE],
}

impl Slots {
    pub fn new(kinds: [Kind; MAX_DICE], full: usize) -> Self {
        let mut sorted = kinds[..full].to_vec();
        sorted.stable_sort();
        let unit = |slot: usize| {
            let earlier = sorted.chunk_by(Kind::eq).take_while(|alike| alike[0] < kinds[slot]);
            earlier.map(|alike| alike.len() as u8 + 1).product()
        };
        Self { kinds, full, units: std::array::from_fn(unit) }
    }

    /// The same dice in an order that does not depend on this one.
    pub fn sorted(mut self) -> Self {
        self.kinds[..self.full].stable_sort();
        Self::new(self.kinds, self.full)
    }

    pub fn all(&self) -> SlotSet {
        SlotSet::first(self.full)
    }

    pub fn are_alike(&self) -> bool {
        self.number(self.all()) == self.full
    }

    pub fn are_fair(&self) -> bool {
        self.kinds[..self.full].iter().all(|&kind| kind == Kind::FAIR)
    }

    pub fn number(&self, part: SlotSet) -> usize {
        part.iter().map(|slot| usize::from(self.units[slot])).sum()
    }

    /// The lowest slots that have this number.
    pub fn part(&self, number: usize) -> SlotSet {
        let is_in = |&slot: &usize| {
            let alike = self.all().iter().filter(|&other| self.units[other] == self.units[slot]);
            let held = number / usize::from(self.units[slot]) % (alike.clone().count() + 1);
            alike.take(held).any(|other| other == slot)
        };
        self.all().iter().filter(is_in).collect()
    }

    /// Whether no die of `part` could be exchanged for a like one of the `roll`, in a lower slot.
    pub fn is_lowest(&self, roll: Dice, part: SlotSet) -> bool {
        let die = |slot: usize| (self.units[slot], roll.face_in(slot));
        part.iter().all(|slot| (0..slot).all(|lower| part.has(lower) || die(lower) != die(slot)))
    }

    /// A key that two rolls share if they differ only by exchanging dice of one kind. The dice
    /// in the slots that are `pending` are yet to land.
    pub fn key(&self, roll: Dice, pending: SlotSet) -> [u16; MAX_DICE] {
        let mut key = std::array::from_fn(|slot| match roll.face_in(slot) {
            _ if pending.has(slot) => u16::from(self.units[slot]) << 4,
            0 => 0,
            face => u16::from(self.units[slot]) << 4 | u16::from(face),
        });
        key.stable_sort();
        key
    }

    /// Every distinct roll of `part`, with its share of [`Self::all_ways`].
    pub fn rolls(&self, part: SlotSet) -> Vec<(Dice, f64)> {
        let (mut rolls, mut rest) = (vec![(Dice::default(), 1.0)], part);
        while let Some(first) = rest.iter().next() {
            let alike = rest.iter().filter(|&slot| self.units[slot] == self.units[first]).collect();
            let more = rolls_of_one_kind(self.kinds[first], alike);
            let with_more = |&(roll, ways): &(Dice, f64)| {
                more.iter().map(move |&(more, more_ways)| (roll.with(more), ways * more_ways))
            };
            rolls = rolls.iter().flat_map(with_more).collect();
            rest = rest.without(alike);
        }
        rolls
    }

    /// About how many distinct rolls all the parts have together.
    pub fn distinct_rolls(&self) -> usize {
        let mut units = self.units[..self.full].to_vec();
        units.stable_sort();
        // Each die shows one of six faces, or is aside.
        let of_a_kind =
            |alike: &[u8]| (1..=alike.len()).fold(1, |rolls, dice| rolls * (6 + dice) / dice);
        units.chunk_by(u8::eq).map(of_a_kind).product()
    }

    pub fn all_ways(&self, part: SlotSet) -> f64 {
        part.iter().map(|slot| self.kinds[slot].total_weight() as f64).product()
    }

    /// Rolls `part`, where `below(n)` draws a number from 0 up to `n`.
    pub fn roll(&self, part: SlotSet, mut below: impl FnMut(u64) -> u64) -> Dice {
        part.iter().fold(Dice::default(), |roll, slot| {
            let kind = self.kinds[slot];
            roll.with(Dice::in_slot(slot, kind.landing(below(kind.total_weight()))))
        })
    }
}

fn rolls_of_one_kind(kind: Kind, slots: SlotSet) -> Vec<(Dice, f64)> {
    let placed = |(roll, orders): (Dice, u32)| {
        let dice = slots.iter().zip(roll.faces());
        dice.fold((Dice::default(), f64::from(orders)), |(placed, ways), (slot, face)| {
            (
                placed.with(Dice::in_slot(slot, kind.shown(face))),
                ways * f64::from(kind.weight(face)),
            )
        })
    };
    Dice::rolls(slots.len()).into_iter().map(placed).filter(|&(_, ways)| ways > 0.0).collect()
}
