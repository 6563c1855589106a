//! The kinds of mistake, in a player's words. Every mistake is of exactly one kind.

use std::fmt;
use std::str::FromStr;

use setaside_solver::{Account, Action, Choice, Dice, Mistake, Position, Rules};

use crate::words::{self, showing};

/// A kind of mistake. It displays as its words, such as `keeps spare 5s`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Habit {
    key: &'static str,
    words: &'static str,
}

const fn habit(key: &'static str, words: &'static str) -> Habit {
    Habit { key, words }
}

/// By the dice left to roll, from one.
const BANKS_EARLY: [Habit; 6] = [
    habit("banks-early-1", "banks too early with one die"),
    habit("banks-early-2", "banks too early with two dice"),
    habit("banks-early-3", "banks too early with three dice"),
    habit("banks-early-4", "banks too early with four dice"),
    habit("banks-early-5", "banks too early with five dice"),
    habit("banks-early-hot", "banks too early with hot dice"),
];
const ROLLS_ON: [Habit; 6] = [
    habit("rolls-on-1", "rolls on too long with one die"),
    habit("rolls-on-2", "rolls on too long with two dice"),
    habit("rolls-on-3", "rolls on too long with three dice"),
    habit("rolls-on-4", "rolls on too long with four dice"),
    habit("rolls-on-5", "rolls on too long with five dice"),
    habit("rolls-on-hot", "rolls on too long with hot dice"),
];
const SPARE_FIVES: Habit = habit("spare-5s", "keeps spare 5s");
const SPARE_ONES: Habit = habit("spare-1s", "keeps spare 1s");
const WEAK_SETS: Habit = habit("weak-sets", "keeps a set that is better rolled again");
const BREAKS_SETS: Habit = habit("breaks-sets", "breaks up three of a kind");
const LEAVES_POINTS: Habit = habit("leaves-points", "leaves points on the table");
const BANKS_TOO_MUCH: Habit = habit("banks-too-much", "banks more when less is better");
const WRONG_DICE: Habit = habit("wrong-dice", "picks the wrong dice to roll again");
const LAST_TURN_BANKS: Habit = habit("last-turn-banks", "banks too early on the last turn");
const LAST_TURN_ROLLS: Habit = habit("last-turn-rolls", "rolls on too long on the last turn");
const MISSES_WINS: Habit = habit("misses-wins", "passes up a sure win");
const OVERSHOOTS: Habit = habit("overshoots", "overshoots the target");
const TAKES_OFFERS: Habit = habit("takes-offers", "takes poor offers");
const REFUSES_OFFERS: Habit = habit("refuses-offers", "turns down good offers");
const SPENDS_BADGE: Habit = habit("spends-badge", "spends the badge too soon");
const SAVES_BADGE: Habit = habit("saves-badge", "saves the badge too long");
const MISUSES_BADGE: Habit = habit("misuses-badge", "uses the badge in the wrong way");
const FARKLE: [Habit; 16] = [
    SPARE_FIVES,
    SPARE_ONES,
    WEAK_SETS,
    BREAKS_SETS,
    LEAVES_POINTS,
    BANKS_TOO_MUCH,
    WRONG_DICE,
    LAST_TURN_BANKS,
    LAST_TURN_ROLLS,
    MISSES_WINS,
    OVERSHOOTS,
    TAKES_OFFERS,
    REFUSES_OFFERS,
    SPENDS_BADGE,
    SAVES_BADGE,
    MISUSES_BADGE,
];

const KEEPS_FIVES: Habit = habit("keeps-5s", "keeps 5s that are better rolled again");
const KEEPS_LOW: Habit = habit("keeps-low", "keeps 4s and lower that are better rolled again");
const REROLLS_GOOD: Habit = habit("rerolls-good", "rolls good dice again");
const SETTLES: Habit = habit("settles", "stops at par or over when more is in reach");
const PAR: [Habit; 4] = [KEEPS_FIVES, KEEPS_LOW, REROLLS_GOOD, SETTLES];

/// For Par's kin in which a high die need not be a good one.
const KEEPS_POOR: Habit = habit("keeps-poor", "keeps dice that are better rolled again");
const PASSES_NEEDED: Habit = habit("passes-needed", "passes up a die that is needed to qualify");
const QUALIFIES_EARLY: Habit = habit("qualifies-early", "takes a qualifying die too soon");
/// The last two are for rules with `needs`.
const KIN: [Habit; 4] = [REROLLS_GOOD, KEEPS_POOR, PASSES_NEEDED, QUALIFIES_EARLY];

/// Whether a turn aims to get over par, for which high dice are best.
pub(crate) fn aims_over_par(rules: &Rules) -> bool {
    rules.has_par() && !rules.lowest_wins()
}

impl Habit {
    /// The habit of choosing `played` in `position`, where `best` is better.
    pub fn of(position: &Position, played: &Choice, best: &Choice) -> Self {
        if position.rules().has_farkles() {
            in_farkle(position, played, best)
        } else if aims_over_par(position.rules()) {
            in_par(played, best)
        } else {
            in_kin(position.dice_needed().unwrap_or_default(), played, best)
        }
    }

    pub fn of_mistake(mistake: &Mistake) -> Self {
        Self::of(&mistake.position, &mistake.played, &mistake.best)
    }

    /// The habits of the game that `rules` are for. Not all of them arise under all rules.
    pub fn under(rules: &Rules) -> impl Iterator<Item = Self> + use<> {
        let is_farkle = rules.has_farkles();
        let has_needs = rules.needs().is_some();
        let own: &[Self] =
            if aims_over_par(rules) { &PAR } else { &KIN[..if has_needs { 4 } else { 2 }] };
        Self::all().filter(move |habit| match is_farkle {
            true => !PAR.contains(habit) && !KIN.contains(habit),
            false => own.contains(habit),
        })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        [&BANKS_EARLY[..], &ROLLS_ON, &FARKLE, &PAR, &KIN[1..]].into_iter().flatten().copied()
    }

    /// Its name in commands, links and stored progress, which never changes.
    pub fn key(self) -> &'static str {
        self.key
    }

    /// What the player does, as in `banks too early with four dice`.
    pub fn words(self) -> &'static str {
        self.words
    }
}

impl fmt::Display for Habit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.words)
    }
}

/// A key that no habit has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UnknownHabit;

impl fmt::Display for UnknownHabit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keys = words::list(Habit::all().map(|habit| habit.key.to_owned()), "and");
        write!(f, "there is no such habit: the habits are {keys}")
    }
}

impl std::error::Error for UnknownHabit {}

impl FromStr for Habit {
    type Err = UnknownHabit;

    fn from_str(key: &str) -> Result<Self, UnknownHabit> {
        Self::all().find(|habit| habit.key.eq_ignore_ascii_case(key)).ok_or(UnknownHabit)
    }
}

/// What each of a side's habits cost it, the dearest first.
pub fn habit_costs(account: &Account) -> Vec<(Habit, f64)> {
    ranked(account.mistakes.iter().map(|made| (Habit::of_mistake(made), made.cost())).collect())
}

/// The sum for each habit, the largest first.
pub(crate) fn ranked(costs: Vec<(Habit, f64)>) -> Vec<(Habit, f64)> {
    let mut sums: Vec<(Habit, f64)> = Vec::new();
    for (habit, cost) in costs {
        let known = sums.iter().position(|&(known, _)| known == habit);
        let sum = cost + known.map_or(0.0, |at| sums.remove(at).1);
        sums.insert(sums.partition_point(|&(_, other)| other >= sum), (habit, sum));
    }
    sums
}

fn in_farkle(position: &Position, played: &Choice, best: &Choice) -> Habit {
    let (did, better) = (played.action(), best.action());
    let is_last = position.is_last_round();
    match (did, better) {
        (Action::Take, _) => TAKES_OFFERS,
        (Action::Fresh, _) => REFUSES_OFFERS,
        (Action::Badge, Action::Badge) => MISUSES_BADGE,
        (Action::Badge, _) => SPENDS_BADGE,
        (_, Action::Badge) => SAVES_BADGE,
        (_, Action::Win) => MISSES_WINS,
        _ if played.overshoots() && !best.overshoots() => OVERSHOOTS,
        _ if has_set_beyond(best, played) => BREAKS_SETS,
        (Action::Bank, Action::Roll) if is_last => LAST_TURN_BANKS,
        // Without hot dice a bank can leave none, where a smaller keep leaves some.
        (Action::Bank, Action::Roll) if played.dice_left() == 0 => by_dice(&BANKS_EARLY, best),
        (Action::Bank, Action::Roll) => by_dice(&BANKS_EARLY, played),
        (Action::Roll, Action::Bank) if is_last => LAST_TURN_ROLLS,
        (Action::Roll, Action::Bank) => by_dice(&ROLLS_ON, played),
        _ if played.points() < best.points() && played.keep().len() <= best.keep().len() => {
            LEAVES_POINTS
        }
        (Action::Bank, _) if played.points() > best.points() => BANKS_TOO_MUCH,
        _ if played.keep().len() <= best.keep().len() => WRONG_DICE,
        _ if has_set_beyond(played, best) => WEAK_SETS,
        _ if faces_beyond(played, best).any(|face| face != 1 && face != 5) => WEAK_SETS,
        _ if faces_beyond(played, best).any(|face| face == 5) => SPARE_FIVES,
        _ => SPARE_ONES,
    }
}

fn in_par(played: &Choice, best: &Choice) -> Habit {
    match faces_beyond(played, best).next() {
        None => REROLLS_GOOD,
        Some(_) if played.over_par().is_some_and(|over| over >= 0) => SETTLES,
        Some(5..) => KEEPS_FIVES,
        Some(_) => KEEPS_LOW,
    }
}

fn in_kin(needed: Dice, played: &Choice, best: &Choice) -> Habit {
    let [met, due] = [played, best].map(|one| {
        (1..=6).map(|face| showing(one.keep(), face).min(showing(needed, face))).sum::<usize>()
    });
    match faces_beyond(played, best).next() {
        _ if met < due => PASSES_NEEDED,
        _ if met > due => QUALIFIES_EARLY,
        Some(_) => KEEPS_POOR,
        None => REROLLS_GOOD,
    }
}

fn by_dice(habits: &[Habit; 6], choice: &Choice) -> Habit {
    habits[if choice.is_hot_dice() { 5 } else { choice.dice_left().clamp(1, 6) - 1 }]
}

/// The faces of which `one` keeps more than `other` does, lowest first.
fn faces_beyond(one: &Choice, other: &Choice) -> impl Iterator<Item = u8> + use<> {
    let (one, other) = (one.keep(), other.keep());
    (1..=6).filter(move |&face| showing(one, face) > showing(other, face))
}

/// Whether `one` keeps three or more of a kind that `other` does not keep whole.
fn has_set_beyond(one: &Choice, other: &Choice) -> bool {
    faces_beyond(one, other).any(|face| showing(one.keep(), face) >= 3)
}
