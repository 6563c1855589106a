//! The value of rolling a hand, for a player whose badge has a use left.
//!
//! A use leads into the *spent* turn: the same turn with one use fewer, which is solved first. A
//! badge that changes a roll needs the value of each roll there, and not only of each class. Those
//! are averaged over one die at a time.

use std::sync::OnceLock;

use hashbrown::HashMap;

use super::{
    circuit::{Circuit, Graph, Input},
    hands::{Hands, Pick},
    keeps::KeepFinder,
    picks::top_picks,
};
use crate::{
    Dice,
    base::{dice::MAX_DICE, slots::SlotSet},
    farkle::rules::{badge::Power, referee::Steps},
    numeric::sort::StableSort,
};

/// The gains for which a hand has a circuit of its own, in which so much wins the game.
const ENOUGH: [usize; 15] = [2, 4, 6, 8, 10, 12, 16, 20, 24, 30, 36, 44, 56, 80, usize::MAX];

/// A larger graph is of single rolls, few of which fall together, so it has no such circuits.
const MOST_COPIED: usize = 2000;

/// The sums that value the roll of one hand.
#[derive(Default)]
pub struct Spending {
    graph: Option<Graph>,
    pub whole: Circuit,
    /// By the gain that wins, and whether hot dice are the best hand.
    near_target: [[OnceLock<Circuit>; 2]; ENOUGH.len()],
    /// The cell of each roll whose pending dice are rolled again, by its [key](super::slots::Slots::key).
    rerolls: HashMap<[u16; MAX_DICE], u32>,
}

impl Spending {
    /// In a badge's game more points are never worse, so only the top picks are tried.
    pub fn new(finder: &KeepFinder, hands: &Hands, hand: usize, power: Option<Power>) -> Self {
        let mut builder = Builder {
            finder,
            graph: Graph::default(),
            means: HashMap::new(),
            bests: HashMap::new(),
        };
        match power {
            Some(
                power
                @ (Power::Reroll(_) | Power::RerollPair | Power::Turn(_) | Power::TurnToJoker),
            ) => {
                builder.add_rolls(hand, power);
            }
            _ => builder.add_classes(hands, hand, power),
        }
        let mut farkle = vec![builder.graph.input(Input::Farkle)];
        if power == Some(Power::Resurrect) {
            farkle.push(builder.graph.input(Input::SpentRoll));
        }
        builder.graph.add_term(farkle, hands[hand].farkle);
        let Builder { graph, means: rerolls, .. } = builder;
        let whole = Circuit::new(&graph);
        Self {
            whole,
            graph: (graph.size() <= MOST_COPIED).then_some(graph),
            near_target: Default::default(),
            rerolls,
        }
    }

    /// A circuit that will do where a gain of `needed` wins the game, and where any
    /// `best_hand` is the fresh one, and worth most at every higher total.
    #[inline(always)]
    pub fn won_by(&self, needed: usize, best_hand: Option<usize>) -> &Circuit {
        let level = ENOUGH.partition_point(|&enough| enough < needed);
        match (&self.graph, self.near_target.get(level)) {
            (Some(graph), Some(known)) => {
                known[usize::from(best_hand.is_some())].get_or_init(|| {
                    let graph = best_hand
                        .into_iter()
                        .fold(graph.won_by(ENOUGH[level]), Graph::with_best_hand);
                    Circuit::new(&graph)
                })
            }
            _ => &self.whole,
        }
    }

    /// Where the whole circuit leaves the value of a legal reroll, which has this key.
    pub fn reroll_cell(&self, key: [u16; MAX_DICE]) -> Option<usize> {
        self.rerolls.get(&key).map(|&cell| self.whole.place(cell))
    }
}

struct Builder<'a> {
    finder: &'a KeepFinder,
    graph: Graph,
    means: HashMap<[u16; MAX_DICE], u32>,
    bests: HashMap<[u16; MAX_DICE], u32>,
}

impl Builder<'_> {
    fn add_classes(&mut self, hands: &Hands, hand: usize, power: Option<Power>) {
        let input = |pick: Pick| match power.and_then(|it| it.boosted(0, pick.gain as Steps, false))
        {
            Some(gain) => Input::Boosted(pick, gain as u32),
            None => Input::Kept(pick),
        };
        for class in &hands[hand].top_classes {
            let cells = class.picks.iter().map(|&pick| self.graph.input(input(pick))).collect();
            self.graph.add_term(cells, class.chance);
        }
    }

    fn add_rolls(&mut self, hand: usize, power: Power) {
        let slots = self.finder.slots;
        let (part, none) = (slots.part(hand), SlotSet::default());
        for (roll, ways) in slots.rolls(part) {
            let Some(kept) = self.best_keep(roll, Input::Kept) else { continue };
            let mut cells = vec![kept];
            match power {
                Power::Reroll(most) => cells.extend(self.rerolls_of_one_more(roll, none, most)),
                Power::RerollPair => {
                    for pair in part
                        .parts()
                        .filter(|&pair| pair.len() == 2 && power.rerolls(roll.only(pair)))
                    {
                        cells.push(self.mean(roll, pair));
                    }
                }
                _ => cells.extend(
                    power.turnings(roll, slots.kinds).map(|(_, turned)| self.mean(turned, none)),
                ),
            }
            self.graph.add_term(cells, ways / slots.all_ways(part));
        }
    }

    fn best_keep(&mut self, roll: Dice, input: fn(Pick) -> Input) -> Option<u32> {
        let keeps = self.finder.keeps(&self.finder.slots, roll, Default::default());
        let mut picks = Vec::from_iter(keeps.iter().map(|keep| keep.pick));
        picks.stable_sort();
        let cells = Vec::from_iter(top_picks(&picks).map(|pick| self.graph.input(input(pick))));
        (!cells.is_empty()).then(|| self.graph.best(cells))
    }

    /// The value of `roll` in the spent turn, once the `pending` dice are rolled again.
    fn mean(&mut self, roll: Dice, pending: SlotSet) -> u32 {
        let key = self.finder.slots.key(roll, pending);
        if let Some(&cell) = self.means.get(&key) {
            return cell;
        }
        let cell = match pending.iter().last() {
            None => self
                .best_keep(roll, Input::SpentKept)
                .unwrap_or_else(|| self.graph.input(Input::SpentFarkle)),
            Some(slot) => {
                let die = SlotSet::from_iter([slot]);
                let (others, rest) = (roll.without(roll.only(die)), pending.without(die));
                let faces = self.finder.slots.kinds[slot].faces();
                let landed = faces.map(|(face, weight)| {
                    (self.mean(others.with(Dice::in_slot(slot, face)), rest), u64::from(weight))
                });
                let landed = Vec::from_iter(landed);
                self.graph.mean(landed)
            }
        };
        *self.means.entry(key).or_insert(cell)
    }

    /// For each further die, the best way to roll it again with the `pending` dice and any others,
    /// up to `most` in all. Kinds of dice are taken in order, so that few ways are met twice.
    fn rerolls_of_one_more(&mut self, roll: Dice, pending: SlotSet, most: usize) -> Vec<u32> {
        let kinds = self.finder.slots.kinds;
        let is_next = |&slot: &usize| pending.iter().all(|other| kinds[other] <= kinds[slot]);
        let further = roll.filled().without(pending).iter().filter(|_| pending.len() < most);
        let best_with = |slot| {
            let pending = pending.with(SlotSet::from_iter([slot]));
            let key = self.finder.slots.key(roll, pending);
            self.bests.get(&key).copied().unwrap_or_else(|| {
                let mut cells = self.rerolls_of_one_more(roll, pending, most);
                cells.push(self.mean(roll, pending));
                let cell = self.graph.best(cells);
                *self.bests.entry(key).or_insert(cell)
            })
        };
        further.filter(is_next).map(best_with).collect()
    }
}
