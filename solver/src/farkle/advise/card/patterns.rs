//! The rolls of a hand, as a card tells them apart.

use crate::{
    Dice,
    farkle::{
        rules::scoring::face_of_set,
        turn::{hands::Pick, keeps::Keep, turn_model::TurnModel},
    },
    numeric::sort::StableSort,
};

/// The rolls of one hand in which the same keep scores most.
pub struct Pattern {
    pub chance: f64,
    /// That keep, and then its best part for each hand that is left.
    pub keeps: Vec<Keep>,
    /// If a set is open or among those dice, and they are not hot dice.
    pub with_set: Option<WithSet>,
}

/// Where a roll with a set leads, once the single dice are left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct SetHand {
    /// The set.
    pub set: Dice,
    /// The dice that are left to roll.
    pub dice: usize,
    /// Whether the set is new and may not be banked, so that a bank must do without it.
    pub must_roll: bool,
}

/// The two ways to play a roll with a set.
#[derive(Clone, Copy)]
pub struct WithSet {
    /// The keep that leaves out the single dice, and what it leads to.
    pub roll: Pick,
    pub hand: SetHand,
    /// The most that a keep which may be banked gains.
    pub bank: Option<usize>,
}

impl Pattern {
    /// That of a roll of so many `dice`, with `set` open, unless it has no `keeps`.
    pub fn of(model: &TurnModel, set: Dice, dice: usize, mut keeps: Vec<Keep>) -> Option<Self> {
        keeps.stable_sort_by_key(|keep| std::cmp::Reverse((keep.pick.gain, keep.dice.len())));
        let top = keeps.first()?.dice;
        let mut is_seen = vec![false; model.hands.width];
        keeps.retain(|keep| {
            top.contains(keep.dice) && !std::mem::replace(&mut is_seen[keep.pick.left], true)
        });
        let goes_on = top.len() < dice && !model.hands[keeps[0].pick.left].is_final;
        let with_set = with_set(model, set, &keeps).filter(|_| goes_on);
        Some(Self { chance: 0.0, keeps, with_set })
    }

    /// The best die to keep alone, if more score, but not all the `dice`.
    pub fn single(&self, dice: usize) -> Option<Keep> {
        let single = self.keeps[1..].iter().find(|keep| keep.dice.len() == 1);
        single.copied().filter(|_| self.keeps[0].dice.len() < dice)
    }
}

/// Whether a card can keep less than all that scores from a roll of `hand`: not with an open set,
/// nor from a last roll.
pub fn has_exceptions(model: &TurnModel, hand: usize) -> bool {
    let key = model.hands[hand].key;
    key.set.is_empty() && model.hands.most_rolls.is_none_or(|most| key.rolled + 1 < most)
}

pub fn patterns(model: &TurnModel, hand: usize) -> Vec<Pattern> {
    let (dice, set) = (model.hands[hand].dice, model.hands[hand].key.set);
    let mut patterns: Vec<Pattern> = Vec::new();
    for (roll, ways) in Dice::rolls(dice).into_iter().filter(|_| !model.hands[hand].is_final) {
        let keeps = model.finder.keeps(&model.finder.slots, roll, model.hands[hand].key);
        let Some(own) = Pattern::of(model, set, dice, keeps) else { continue };
        let chance = f64::from(ways) / 6f64.powi(dice as i32);
        match patterns.iter_mut().find(|pattern| pattern.keeps[0].dice == own.keeps[0].dice) {
            Some(pattern) => pattern.chance += chance,
            None => patterns.push(Pattern { chance, ..own }),
        }
    }
    patterns
}

fn with_set(model: &TurnModel, open: Dice, keeps: &[Keep]) -> Option<WithSet> {
    let top = keeps[0];
    let face = open.faces().next().or(face_of_set(top.dice))?;
    let alone = |face| Some(model.finder.scoring.keeps_in(Dice::alike(face, 1)).next()?.1);
    let lacks_only_singles = |keep: &&Keep| {
        let rest = top.dice.without(keep.dice);
        rest.count(face) == 0
            && rest.faces().map(alone).sum::<Option<i32>>() == Some(top.points - keep.points)
    };
    let roll = keeps.iter().filter(lacks_only_singles).min_by_key(|keep| keep.dice.len())?.pick;
    let set = Dice::alike(face, open.len() + top.dice.count(face));
    let bank = keeps.iter().find(|keep| !model.hands[keep.pick.left].must_roll);
    let left = &model.hands[roll.left];
    Some(WithSet {
        roll,
        hand: SetHand { set, dice: left.dice, must_roll: left.key.follows_set },
        bank: bank.map(|keep| keep.pick.gain),
    })
}
