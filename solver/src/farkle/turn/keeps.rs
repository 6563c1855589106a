//! From a roll to its keeps, and to the hand that each leaves.

use hashbrown::HashMap;

use super::{picks::Pick, slots::Slots};
use crate::{
    Dice,
    farkle::rules::{
        referee::Referee,
        scoring::{SET, Scoring},
    },
};

/// All that tells one hand from another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct HandKey {
    /// The dice in hand, as [`Slots::number`] counts them.
    pub part: usize,
    /// The open set, under `add_on`.
    pub set: Dice,
    /// Whether the last keep held a set, under `roll_after_set`.
    pub follows_set: bool,
    /// The rolls that the turn has had, under `most_rolls`.
    pub rolled: usize,
}

/// One legal keep.
#[derive(Clone, Copy, Debug)]
pub struct Keep {
    pub dice: Dice,
    pub points: i32,
    pub pick: Pick,
}

/// The scoring of one player's dice, and the numbering of their hands.
pub struct KeepFinder {
    pub scoring: Scoring,
    /// In a fixed order, so that nothing solved depends on the player's.
    pub slots: Slots,
    step: i32,
    most_rolls: Option<usize>,
    /// The number of the full hand. Up to there, a hand's number is that of its dice.
    pub fresh: usize,
    /// By number, from a spare entry 0. One that follows a set comes after the one that it rolls as.
    pub keys: Vec<HandKey>,
    numbers: HashMap<HandKey, usize>,
}

impl KeepFinder {
    pub fn new(scoring: Scoring, slots: Slots, referee: &Referee) -> Self {
        let (slots, full) = (slots.sorted(), slots.full);
        let fresh = slots.number(slots.all());
        let dice = |key: &HandKey| slots.part(key.part).len();
        let mut keys =
            Vec::from_iter((0..=fresh).map(|part| HandKey { part, ..HandKey::default() }));
        let sets = (1..=6).flat_map(|face| (SET..full).map(move |size| Dice::alike(face, size)));
        for set in sets.filter(|_| scoring.adds_on) {
            let with_set = (1..fresh).map(|part| HandKey { part, set, ..HandKey::default() });
            keys.extend(with_set.filter(|key| dice(key) + set.len() <= full));
        }
        if scoring.rolls_after_set {
            let can_follow = |key: &&HandKey| key.part == fresh || dice(key) + SET <= full;
            let following = keys[1..].iter().filter(can_follow);
            let following =
                Vec::from_iter(following.map(|&key| HandKey { follows_set: true, ..key }));
            keys.extend(following);
        }
        if let Some(most) = referee.most_rolls {
            // A turn starts with plain dice, and after its last roll only those matter.
            let (all, plain) = (keys[1..].to_vec(), keys[1..=fresh].to_vec());
            keys.truncate(fresh + 1);
            for rolled in 1..=most {
                let after = if rolled < most { &all } else { &plain };
                keys.extend(after.iter().map(|&key| HandKey { rolled, ..key }));
            }
        }
        let numbers = keys.iter().copied().zip(0..).skip(fresh + 1).collect();
        Self {
            scoring,
            slots,
            step: referee.points(1).get(),
            most_rolls: referee.most_rolls,
            fresh,
            keys,
            numbers,
        }
    }

    /// The number of a hand that a legal keep can leave.
    pub fn number(&self, key: HandKey) -> usize {
        if key.set.is_empty() && !key.follows_set && key.rolled == 0 {
            key.part
        } else {
            self.numbers[&key]
        }
    }

    /// The keeps of a roll that does not win outright, `from` a hand. Of those that differ only
    /// by exchanging like dice, it gives the one in the lowest `slots`.
    pub fn keeps(&self, slots: &Slots, roll: Dice, from: HandKey) -> Vec<Keep> {
        let (legal, mut keeps) = (self.scoring.legal_keeps(roll, from.set), Vec::new());
        self.place(&legal, slots, roll, from, &mut keeps);
        keeps
    }

    /// Adds to `keeps` each way to take one of the `legal` keeps from the dice of `roll`.
    pub fn place(
        &self,
        legal: &[(Dice, i32)],
        slots: &Slots,
        roll: Dice,
        from: HandKey,
        keeps: &mut Vec<Keep>,
    ) {
        let rolled = roll.filled();
        for &(faces, points) in legal {
            if rolled.len() == 0 {
                keeps.push(self.keep(faces, points, roll.len() - faces.len(), from));
                continue;
            }
            let whole = roll.slots_where(|face| faces.count(face) == roll.count(face));
            let in_part = roll.slots_where(|face| faces.count(face) > 0).without(whole);
            let parts = in_part.parts().filter(|part| whole.len() + part.len() == faces.len());
            for part in parts.filter(|&part| slots.is_lowest(roll, part)) {
                let kept = whole.with(part);
                let dice = roll.only(kept);
                if dice.unordered() == faces {
                    keeps.push(self.keep(dice, points, slots.number(rolled.without(kept)), from));
                }
            }
        }
    }

    /// A keep that leaves the dice whose number is `left`.
    fn keep(&self, dice: Dice, points: i32, left: usize, from: HandKey) -> Keep {
        let follows_set = self.scoring.must_roll_after(dice);
        let part = if left == 0 { self.fresh } else { left };
        let rolled = self.most_rolls.map_or(0, |most| most.min(from.rolled + 1));
        let plain = HandKey { part, rolled, ..HandKey::default() };
        let key = match left {
            _ if self.most_rolls == Some(rolled) => plain,
            0 => HandKey { follows_set, ..plain },
            _ => HandKey { set: self.scoring.set_after(from.set, dice), follows_set, ..plain },
        };
        Keep {
            dice,
            points,
            pick: Pick { left: self.number(key), gain: (points / self.step) as usize },
        }
    }
}
