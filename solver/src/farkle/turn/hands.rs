//! The graph of hands: what each can roll, with rolls merged where they offer the same choices.

use std::{ops::Index, sync::OnceLock};

use hashbrown::HashMap;

pub use super::picks::{Class, Pick};
use super::{
    keeps::{HandKey, KeepFinder},
    nested::Nested,
    picks::top_picks,
    sums::Sums,
};
use crate::{
    Dice, Error,
    base::dice::{ByDice, WIDTH},
    farkle::rules::referee::Referee,
    numeric::sort::StableSort,
};

/// Enough steps for the chance of escaping from hands that must be rolled to stop changing.
const MAX_ESCAPES: usize = 100_000;

/// The dice that a player holds between two rolls.
#[derive(Default)]
pub struct Hand {
    pub dice: usize,
    pub key: HandKey,
    /// Whether the rules forbid a bank with this hand.
    pub must_roll: bool,
    /// Whether the turn has had its last roll. It ends in a bank if the total allows one, even where
    /// a farkle would be better, and else in a farkle.
    pub is_final: bool,
    /// The hand whose classes are this one's too: itself, unless it follows a set.
    pub rolls_as: usize,
    pub farkle: f64,
    /// The chance that a roll wins outright.
    pub win: f64,
    /// The best chance of coming to a hand that may be banked, or of winning outright.
    pub escape: f64,
    pub classes: Vec<Class>,
    /// The classes with only the top pick for each hand that is left. They give the same
    /// values wherever more points are never worse.
    pub top_classes: Vec<Class>,
    /// The sums over `classes`, and over `top_classes`.
    sums: [OnceLock<Sums>; 2],
    nested: OnceLock<Nested>,
    pub most_gain: usize,
    /// The least turn total with which a keep leaves this hand, or `usize::MAX` if none does.
    pub least_total: usize,
    /// The most, in a turn that starts afresh. Without a limit on rolls it is `usize::MAX`.
    pub most_total: usize,
}

/// Every hand of one player's dice, by its number.
pub struct Hands {
    /// The number of dice in a full hand.
    pub full: usize,
    /// The number of the hand that a turn starts with.
    pub fresh: usize,
    /// The cells in a row that has one for each hand.
    pub width: usize,
    /// The most that one keep gains.
    pub most_gain: usize,
    /// The most rolls in a turn, if there is a limit.
    pub most_rolls: Option<usize>,
    /// Entry 0 is spare.
    all: Vec<Hand>,
    starts: ByDice<Vec<usize>>,
}

impl Index<usize> for Hands {
    type Output = Hand;

    #[inline(always)]
    fn index(&self, number: usize) -> &Hand {
        &self.all[number]
    }
}

impl Hands {
    pub fn new(finder: &KeepFinder, referee: &Referee) -> Result<Self, Error> {
        let mut all = vec![Hand::default()];
        for &key in &finder.keys[1..] {
            let rolls_as = finder.number(HandKey { follows_set: false, ..key });
            let is_final = referee.most_rolls == Some(key.rolled);
            let hand = match all.get(rolls_as) {
                _ if is_final => Hand {
                    dice: finder.slots.part(key.part).len(),
                    farkle: 1.0,
                    is_final,
                    ..Hand::default()
                },
                Some(&Hand { dice, farkle, win, most_gain, .. }) => {
                    Hand { dice, farkle, win, most_gain, ..Hand::default() }
                }
                None => Hand::rolled(finder, key),
            };
            let must_roll = key.follows_set || !is_final && referee.must_roll_on(hand.dice);
            all.push(Hand {
                key,
                rolls_as,
                must_roll,
                least_total: usize::MAX,
                most_total: usize::MAX,
                ..hand
            });
        }
        let most_gain = all.iter().map(|hand| hand.most_gain).max().unwrap_or(0);
        let (full, fresh, width) = (referee.full, finder.fresh, all.len().max(WIDTH));
        let starts =
            std::array::from_fn(|dice| (1..=fresh).filter(|&at| all[at].dice == dice).collect());
        let mut hands =
            Self { full, fresh, width, most_gain, most_rolls: referee.most_rolls, all, starts };
        match referee.most_rolls {
            Some(_) => hands.find_totals_by_roll(),
            None => hands.find_least_totals(),
        }
        let is_in_play =
            |&number: &usize| number == fresh || hands[number].least_total < usize::MAX;
        if hands
            .numbers()
            .filter(is_in_play)
            .all(|number| hands[number].farkle + hands[number].win == 0.0)
        {
            return Err(Error::Unplayable("no roll can farkle, so a turn need never end".into()));
        }
        let is_hot = |class: &Class| class.picks.iter().any(|pick| pick.left == fresh);
        if hands[fresh].farkle + hands[fresh].win == 0.0 && hands[fresh].classes.iter().all(is_hot)
        {
            return Err(Error::Unplayable(
                "every roll is hot dice, so a turn need never farkle and need never end".into(),
            ));
        }
        hands.find_escapes();
        Ok(hands)
    }

    pub fn numbers(&self) -> std::ops::Range<usize> {
        1..self.all.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Hand> + Clone {
        self.all[1..].iter()
    }

    /// The hands that a turn can start with, if it starts with this many dice.
    #[inline]
    pub fn starts(&self, dice: usize) -> impl Iterator<Item = usize> + Clone {
        self.starts[dice].iter().copied()
    }

    /// The hands from the fewest dice up, so that a pick leads to an earlier one or to hot dice.
    pub fn by_size(&self) -> Vec<usize> {
        let mut numbers = Vec::from_iter(self.numbers());
        numbers.stable_sort_by_key(|&number| self[number].dice);
        numbers
    }

    /// The hand that holds the classes of hand `number`.
    pub fn rolled(&self, number: usize) -> &Hand {
        &self[self[number].rolls_as]
    }

    /// Whether a hand is just a count of dice, only hot dice may have to be rolled, and a roll
    /// either farkles or offers picks.
    pub fn are_counts(&self) -> bool {
        self.all.len() == self.full + 1
            && !self.can_win()
            && self.iter().all(|hand| !hand.must_roll || hand.dice == self.full)
    }

    pub fn can_win(&self) -> bool {
        self.iter().any(|hand| hand.win > 0.0)
    }

    pub fn any_must_roll(&self) -> bool {
        self.iter().any(|hand| hand.must_roll)
    }

    /// The least chance of a farkle with any hand.
    pub fn least_farkle(&self) -> f64 {
        self.iter().map(|hand| hand.farkle).fold(1.0, f64::min)
    }

    /// The sum over a hand's classes, with every pick or with only the top ones.
    pub(super) fn sums(&self, number: usize, is_top: bool) -> &Sums {
        let hand = &self[number];
        let classes = if is_top { &hand.top_classes } else { &hand.classes };
        hand.sums[usize::from(is_top)]
            .get_or_init(|| Sums::new(classes, |pick| pick.cell(self.width)))
    }

    pub(super) fn nested(&self, number: usize) -> &Nested {
        let hand = &self[number];
        hand.nested.get_or_init(|| Nested::new(&hand.classes, |pick| pick.cell(self.width)))
    }

    fn find_least_totals(&mut self) {
        let mut least = vec![usize::MAX; self.all.len()];
        for number in self.by_size().into_iter().rev() {
            let total = if self[number].dice == self.full { 0 } else { least[number] };
            for pick in self.rolled(number).classes.iter().flat_map(|class| &class.picks) {
                least[pick.left] = least[pick.left].min(total.saturating_add(pick.gain));
            }
        }
        self.all.iter_mut().zip(least).for_each(|(hand, least)| hand.least_total = least);
    }

    /// Under a limit on rolls, every pick leads to a hand with a higher number.
    fn find_totals_by_roll(&mut self) {
        let mut totals = vec![[usize::MAX, 0]; self.all.len()];
        totals[self.fresh][0] = 0;
        for number in self.numbers() {
            let [least, most] = totals[number];
            let classes = self.rolled(number).classes.iter().filter(|_| least <= most);
            for &Pick { left, gain } in classes.flat_map(|class| &class.picks) {
                totals[left] =
                    [totals[left][0].min(least + gain), totals[left][1].max(most + gain)];
            }
        }
        for (hand, totals) in self.all.iter_mut().zip(totals) {
            [hand.least_total, hand.most_total] = totals;
        }
    }

    /// Under a limit on rolls, the best chance that a turn has of coming to its end, from any start.
    pub fn chance_of_last_roll(&self) -> f64 {
        let mut chances = vec![1.0; self.all.len()];
        for number in self.numbers().rev().filter(|&number| !self[number].is_final) {
            let best = |class: &Class| {
                class.chance * class.picks.iter().map(|pick| chances[pick.left]).fold(0.0, f64::max)
            };
            chances[number] = self.rolled(number).top_classes.iter().map(best).sum();
        }
        chances[1..=self.fresh].iter().copied().fold(0.0, f64::max)
    }

    fn find_escapes(&mut self) {
        let mut escapes = Vec::from_iter(self.all.iter().map(|hand| f64::from(!hand.must_roll)));
        let forced =
            Vec::from_iter(self.by_size().into_iter().filter(|&number| self[number].must_roll));
        let escape = |number: usize, escapes: &[f64]| {
            let hand = self.rolled(number);
            // A roll that can only lead back to this hand is as good as not made.
            let leaves = |class: &&Class| class.picks.iter().any(|pick| pick.left != number);
            let (mut escape, mut leave) = (0.0, 0.0);
            for class in hand.classes.iter().filter(leaves) {
                let best = class.picks.iter().map(|pick| escapes[pick.left]).fold(0.0, f64::max);
                (escape, leave) = (escape + class.chance * best, leave + class.chance);
            }
            let escape = escape + hand.win;
            if escape > 0.0 { escape / (leave + hand.farkle + hand.win) } else { 0.0 }
        };
        for _ in 0..MAX_ESCAPES {
            let mut has_risen = false;
            for &number in &forced {
                let found = escape(number, &escapes);
                has_risen |= found > escapes[number];
                escapes[number] = found;
            }
            if !has_risen {
                break;
            }
        }
        self.all.iter_mut().zip(escapes).for_each(|(hand, escape)| hand.escape = escape);
    }
}

impl Hand {
    /// What each pick of each class gains.
    pub fn gains(&self) -> impl Iterator<Item = usize> {
        self.classes.iter().flat_map(|class| &class.picks).map(|pick| pick.gain)
    }

    /// The steps at stake from which one more roll loses more than it gains.
    pub fn break_even(&self) -> f64 {
        let most =
            |class: &Class| class.picks.iter().map(|pick| pick.gain).max().unwrap_or(0) as f64;
        self.top_classes.iter().map(|class| class.chance * most(class)).sum::<f64>() / self.farkle
    }

    fn rolled(finder: &KeepFinder, key: HandKey) -> Self {
        let KeepFinder { slots, scoring, .. } = finder;
        let part = slots.part(key.part);
        let (mut every, mut farkle, mut win) = (Merged::default(), 0.0, 0.0);
        let (mut keeps, mut picks) = (Vec::new(), Vec::new());
        // Loaded dice have many rolls for each set of faces, and for each placing of those that score.
        let (mut by_faces, mut by_scoring_dice) = (HashMap::new(), HashMap::new());
        for (roll, ways) in slots.rolls(part) {
            if scoring.wins_outright(roll) {
                win += ways;
                continue;
            }
            let (legal, scoring_faces) = &*by_faces.entry(roll.unordered()).or_insert_with(|| {
                let legal = scoring.legal_keeps(roll, key.set);
                let faces = legal.iter().flat_map(|(keep, _)| keep.faces());
                let faces = faces.fold(0_u8, |faces, face| faces | 1 << face);
                (legal, faces)
            });
            if legal.is_empty() {
                farkle += ways;
                continue;
            }
            let scoring_dice: Dice =
                roll.only(roll.slots_where(|face| scoring_faces >> face & 1 == 1));
            let class = *by_scoring_dice.entry(scoring_dice).or_insert_with(|| {
                let roll = if slots.are_alike() { roll.unordered() } else { roll };
                finder.place(legal, slots, roll, key, &mut keeps);
                picks.clear();
                picks.extend(keeps.drain(..).map(|keep| keep.pick));
                picks.stable_sort();
                picks.dedup();
                every.number(&picks)
            });
            every.ways[class] += ways;
        }
        let all_ways = slots.all_ways(part);
        let (classes, mut top) = (every.into_classes(), Merged::default());
        for class in &classes {
            picks.clear();
            picks.extend(top_picks(&class.picks));
            let number = top.number(&picks);
            top.ways[number] += class.chance;
        }
        let [classes, top_classes] = [classes, top.into_classes()].map(|mut classes| {
            classes.iter_mut().for_each(|class| class.chance /= all_ways);
            classes
        });
        let (farkle, win) = (farkle / all_ways, win / all_ways);
        let hand = Self { dice: part.len(), farkle, win, classes, top_classes, ..Self::default() };
        Self { most_gain: hand.gains().max().unwrap_or(0), ..hand }
    }
}

/// The ways to roll each list of picks.
#[derive(Default)]
struct Merged {
    numbers: HashMap<Vec<Pick>, usize>,
    ways: Vec<f64>,
}

impl Merged {
    fn number(&mut self, picks: &[Pick]) -> usize {
        *self.numbers.entry_ref(picks).or_insert_with(|| {
            self.ways.push(0.0);
            self.ways.len() - 1
        })
    }

    /// The shortest first, each with its ways in the place of its chance.
    fn into_classes(self) -> Vec<Class> {
        let class =
            |(picks, number): (Vec<Pick>, usize)| Class { chance: self.ways[number], picks };
        let mut classes = Vec::from_iter(self.numbers.into_iter().map(class));
        classes.stable_sort_by(|a, b| (a.picks.len(), &a.picks).cmp(&(b.picks.len(), &b.picks)));
        classes
    }
}
