//! A batch of turns over any graph of hands, row by row from the highest total down.
//!
//! Four proofs drop picks here. While values rise with the total, more points beat fewer. Hands
//! that have banked in every row so far share the plane of stopping, where their picks compete.
//! While hot dice are the best hand, they beat any pick that gains no more. And at high totals,
//! any bank beats every hand that must be rolled. Under a limit on rolls, a hand is solved only for
//! the totals that its rolls so far can have come to.
//! As in [`descent`](super::descent), values are counted from the farkle's payoff.

mod rows;

use std::sync::OnceLock;

use super::{catalogue::Key, program::Program};
use crate::{
    farkle::turn::{
        hands::{Class, Hand, Pick},
        turn_model::TurnModel,
    },
    numeric::sort::StableSort,
};

/// The shares of the largest gain, in 64ths, over which values may be known to rise.
const RISING_SHARES: [usize; 5] = [0, 3, 8, 24, 64];

/// What the rows above one show about the order of the hands.
#[derive(Clone, Copy)]
enum Order {
    Unknown,
    /// No hand is worth more than hot dice at the same total.
    HotDiceFirst,
    /// No hand that must be rolled is worth more, at any total, than the lowest bank.
    ForcedLast,
}

const ORDERS: [Order; 3] = [Order::Unknown, Order::HotDiceFirst, Order::ForcedLast];

/// The keys for each level: one for each order and share.
const KEYS: usize = ORDERS.len() * RISING_SHARES.len();

/// A hand, by its *rank*: hands that are likelier to roll on come later.
pub(super) struct Ranked<'a> {
    pub hand: &'a Hand,
    /// The rank of the hand that holds its classes.
    rolls_as: usize,
    /// The plane that holds the value of stopping with it.
    stop: usize,
    /// The largest gain that leaves it.
    arrival: usize,
    /// The largest gain that it, or any hand before it, can roll.
    reach: usize,
    is_start: bool,
}

/// The programs of one player's dice. A row has the planes for stopping, then one for each rank.
pub(super) struct General<'a> {
    model: &'a TurnModel,
    pub stops: usize,
    pub ranked: Vec<Ranked<'a>>,
    /// By the hand's number.
    pub ranks: Vec<usize>,
    /// How many hands have had their last roll. They rank first, and are never rolled. If there are
    /// any, the planes for stopping are theirs, and others share them only while no bank loses.
    finals: usize,
    /// The ranks from which planes are kept, descending. There are few, so that rows share programs.
    levels: Vec<usize>,
    rising_levels: [usize; RISING_SHARES.len()],
    /// By key and rank.
    programs: Vec<OnceLock<Program>>,
}

impl<'a> General<'a> {
    pub fn new(model: &'a TurnModel) -> Self {
        let (hands, by_dice) = (&*model.hands, model.referee.banks_differ_by_dice());
        let urges =
            Vec::from_iter((0..hands.numbers().end).map(|number| hands[number].break_even()));
        let mut order = Vec::from_iter(hands.numbers());
        // A hand that follows a set comes after the one that it rolls as.
        let kind = |number: usize| {
            (!hands[number].is_final, hands[number].key.follows_set, hands[number].must_roll)
        };
        order.stable_sort_by(|&a, &b| kind(a).cmp(&kind(b)).then(urges[a].total_cmp(&urges[b])));
        let (mut ranks, mut arrivals) = (vec![0; hands.width], vec![1; hands.width]);
        order.iter().enumerate().for_each(|(rank, &number)| ranks[number] = rank);
        for pick in hands.iter().flat_map(|hand| &hand.top_classes).flat_map(|class| &class.picks) {
            arrivals[pick.left] = arrivals[pick.left].max(pick.gain);
        }
        let ranked = order.iter().scan(1, |reach, &number| {
            let hand = &hands[number];
            *reach = hand.most_gain.max(*reach);
            let (rolls_as, stop) = (ranks[hand.rolls_as], if by_dice { hand.dice - 1 } else { 0 });
            let is_start = number <= hands.fresh;
            Some(Ranked {
                hand,
                rolls_as,
                stop,
                arrival: arrivals[number],
                reach: *reach,
                is_start,
            })
        });
        let may_bank = hands.iter().filter(|hand| !hand.must_roll).count();
        let rolled = std::iter::successors(Some(0), |&count| {
            (count < may_bank).then_some((count + 1).max(count * 7 / 5))
        });
        let finals = hands.iter().filter(|hand| hand.is_final).count();
        let level = |count: usize| {
            let rank = may_bank.saturating_sub(count).max(finals);
            // Hands that differ only in their rolls left start to roll at much the same total.
            let is_alike = |&lower: &usize| urges[order[lower]] == urges[order[rank]];
            match finals {
                0 => rank,
                _ if by_dice => finals,
                _ => {
                    (finals..=rank).find(|lower| rank < may_bank && is_alike(lower)).unwrap_or(rank)
                }
            }
        };
        let mut levels = Vec::from_iter(rolled.map(level));
        levels.dedup();
        Self {
            model,
            stops: if by_dice { hands.full } else { 1 },
            ranked: ranked.collect(),
            programs: (0..levels.len() * KEYS * order.len()).map(|_| OnceLock::new()).collect(),
            ranks,
            finals,
            levels,
            rising_levels: RISING_SHARES.map(|share| hands.most_gain * share / 64),
        }
    }

    pub fn planes(&self) -> usize {
        self.stops + self.ranked.len()
    }

    /// The lowest rank whose plane is kept in a row with this key.
    pub fn least_kept(&self, key: Key) -> usize {
        self.levels[key.0 / KEYS]
    }

    #[inline(always)]
    pub fn program(&self, key: Key, rank: usize) -> &Program {
        let rank = self.ranked[rank].rolls_as;
        let known = &self.programs[key.0 * self.ranked.len() + rank];
        known.get().unwrap_or_else(|| known.get_or_init(|| self.new_program(key, rank)))
    }

    #[cold]
    fn new_program(&self, key: Key, rank: usize) -> Program {
        let (hand, least_kept) = (self.ranked[rank].hand, self.least_kept(key));
        let rising = self.rising_levels[key.0 % RISING_SHARES.len()];
        let ranked = |pick: Pick| &self.ranked[self.ranks[pick.left]];
        let banks = |pick: Pick| self.ranks[pick.left] < least_kept;
        let order = ORDERS[key.0 % KEYS / RISING_SHARES.len()];
        let beats = |rival: Pick, pick: Pick| {
            let can_bank_too =
                !ranked(rival).hand.must_roll && ranked(rival).stop == ranked(pick).stop;
            let is_best = match order {
                Order::Unknown => false,
                Order::HotDiceFirst => rival.left == self.model.hands.fresh,
                Order::ForcedLast if ranked(pick).hand.must_roll && can_bank_too => {
                    return rival.gain <= rising;
                }
                Order::ForcedLast => false,
            };
            (rival.left == pick.left || is_best || banks(pick) && can_bank_too)
                && (rival.gain == pick.gain || (pick.gain..=rising).contains(&rival.gain))
        };
        let cell = |pick: Pick| {
            let plane =
                if banks(pick) { ranked(pick).stop } else { self.stops + self.ranks[pick.left] };
            Pick { left: plane, ..pick }.cell(self.planes()) as u32
        };
        let classes = if rising >= hand.most_gain { &hand.top_classes } else { &hand.classes };
        let term = |class: &Class| (class.chance, super::program::unbeaten(class, beats, cell));
        Program::new(classes.iter().map(term).collect())
    }
}
