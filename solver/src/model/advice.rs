//! What an advisor answers.

use std::fmt;

use super::ranking;
use crate::{Dice, Error, Score, base::slots::SlotSet};

/// What a player is trying for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Objective {
    /// The most points a turn, in the long run.
    Points,
    /// The best chance of winning.
    Win,
}

/// What to do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Set the keep aside and end the turn.
    Bank,
    /// Set the keep aside and roll on.
    Roll,
    /// Start the turn with a full hand.
    Fresh,
    /// Start the turn with the dice on offer.
    Take,
    /// Nothing: the roll wins the game outright.
    Win,
    /// Use the badge, as [`Choice::spend`] says.
    Badge,
    /// Accept a farkle that the badge could undo.
    Farkle,
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

impl Action {
    /// The word that it displays as.
    pub fn word(self) -> &'static str {
        match self {
            Self::Bank => "bank",
            Self::Roll => "roll",
            Self::Fresh => "fresh",
            Self::Take => "take",
            Self::Win => "win",
            Self::Badge => "badge",
            Self::Farkle => "farkle",
        }
    }
}

/// A way to spend one use of a badge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Spend {
    /// Set these aside for double, and roll on.
    Keep(Dice),
    /// Set these aside and bank, with the keep doubled or the bank multiplied.
    Bank(Dice),
    /// Roll these dice of the roll again.
    Reroll(Dice),
    /// Turn this die of the roll.
    Turn(Dice),
    /// Roll a farkle again.
    Again,
    /// A use in a turn that is entered by its result.
    Unseen,
}

/// Expected points or a chance of winning, marked with how it is known.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// The value under optimal play.
    Exact(f64),
    /// An approximation of it.
    Estimate(f64),
}

impl Value {
    /// The number, whether exact or not.
    pub fn number(self) -> f64 {
        match self {
            Self::Exact(number) | Self::Estimate(number) => number,
        }
    }
}

/// Points that a choice gives away, under Welfare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gift {
    /// The receiver, counted in turn order from the mover's 0.
    pub seat: usize,
    /// The points that the mover gives up. The receiver may be stopped short of them all.
    pub points: Score,
}

/// One legal choice and what it is worth.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    pub(crate) keep: Dice,
    pub(crate) points: Score,
    pub(crate) action: Action,
    pub(crate) value: Value,
    pub(crate) turn_total: Score,
    pub(crate) dice_left: usize,
    pub(crate) hot_dice: bool,
    pub(crate) farkle_risk: Option<f64>,
    pub(crate) if_farkle: Option<f64>,
    pub(crate) par_chance: Option<f64>,
    pub(crate) qualifying_chance: Option<f64>,
    /// In Par, the sum that is par, and the chance of finishing on each sum.
    pub(crate) sums: Option<(i32, Box<[f64]>)>,
    pub(crate) over_par: Option<i32>,
    pub(crate) offered_dice: Option<usize>,
    pub(crate) gift: Option<Gift>,
    pub(crate) overshoots: bool,
    pub(crate) is_forfeit: bool,
    pub(crate) open_set: Dice,
    pub(crate) spend: Option<Spend>,
    pub(crate) turned_to: Option<u8>,
    pub(crate) slots_left: SlotSet,
    /// The game's own number for the hand that is left.
    pub(crate) hand: usize,
}

impl Choice {
    /// A choice that sets nothing aside.
    pub(crate) fn new(action: Action, value: Value, turn_total: Score, dice_left: usize) -> Self {
        Self {
            keep: Dice::default(),
            points: Score::new(0),
            action,
            value,
            turn_total,
            dice_left,
            hot_dice: false,
            farkle_risk: None,
            if_farkle: None,
            par_chance: None,
            qualifying_chance: None,
            sums: None,
            over_par: None,
            offered_dice: None,
            gift: None,
            overshoots: false,
            is_forfeit: false,
            open_set: Dice::default(),
            spend: None,
            turned_to: None,
            slots_left: SlotSet::default(),
            hand: dice_left,
        }
    }

    /// The dice to set aside; none at the start of a turn.
    pub fn keep(&self) -> Dice {
        self.keep
    }

    /// The face that a badge turns a die to, which may be [`Dice::JOKER`].
    pub fn turned_to(&self) -> Option<u8> {
        self.turned_to
    }

    /// What the keep scores; in Par, its sum.
    pub fn points(&self) -> Score {
        self.points
    }

    /// What to do after setting the keep aside.
    pub fn action(&self) -> Action {
        self.action
    }

    /// The value of this choice, with the best play after it.
    pub fn value(&self) -> Value {
        self.value
    }

    /// The turn's total, this keep included; in Par, the sum of all the dice aside.
    pub fn turn_total(&self) -> Score {
        self.turn_total
    }

    /// The dice in hand for a next roll.
    pub fn dice_left(&self) -> usize {
        self.dice_left
    }

    /// Whether the keep returns all the dice to hand.
    pub fn is_hot_dice(&self) -> bool {
        self.hot_dice
    }

    /// Under High Stakes, the dice that this bank offers to the next player.
    pub fn offered_dice(&self) -> Option<usize> {
        self.offered_dice
    }

    /// Under Welfare, what this bank gives away.
    pub fn gift(&self) -> Option<Gift> {
        self.gift
    }

    /// Whether the keep passes a target that must be hit exactly, which ends the turn.
    pub fn overshoots(&self) -> bool {
        self.overshoots
    }

    /// Under `most_rolls`, whether the turn ends here on a total that may not be banked, which
    /// counts as a farkle.
    pub fn is_forfeit(&self) -> bool {
        self.is_forfeit
    }

    /// With `add_on`, the set that is open after the keep, for [`Setup::kept`](crate::Setup::kept).
    pub fn open_set(&self) -> Option<Dice> {
        Some(self.open_set).filter(|set| !set.is_empty())
    }

    /// How the badge is used, if the action is [`Action::Badge`].
    pub fn spend(&self) -> Option<Spend> {
        self.spend
    }

    /// Where dice are [in slots](Dice::in_slots), the slots of a next roll, from 0.
    pub fn slots_left(&self) -> Vec<usize> {
        self.slots_left.iter().collect()
    }

    /// In Par, the chance of finishing on par or more, with the best play after this choice.
    pub fn par_chance(&self) -> Option<f64> {
        self.par_chance
    }

    /// Where a turn needs certain dice, the chance of getting them, with the best play after this choice.
    pub fn qualifying_chance(&self) -> Option<f64> {
        self.qualifying_chance
    }

    /// Whether it sets the last dice aside, in Par or one of its kin.
    pub fn is_finish(&self) -> bool {
        self.sums.is_some() && self.dice_left == 0
    }

    /// In Par, the sum that the turn finishes on, on average, with the best play after this choice.
    pub fn mean_sum(&self) -> Option<f64> {
        Some(
            self.sums
                .as_ref()?
                .1
                .iter()
                .zip(0..)
                .map(|(chance, sum)| chance * f64::from(sum))
                .sum(),
        )
    }

    /// In Par, the chance of finishing at least so far over par, with the best play after this choice.
    pub fn chance_over_par(&self, least: i32) -> Option<f64> {
        let (par, sums) = self.sums.as_ref()?;
        let under = usize::try_from(par.saturating_add(least)).unwrap_or(0);
        Some(sums.iter().skip(under).fold(0.0, |all, chance| all + chance))
    }

    /// In Par, how far over par a keep of the last dice finishes: under 0 for a loss.
    pub fn over_par(&self) -> Option<i32> {
        self.over_par
    }

    /// In Farkle, the chance that a next roll is a farkle.
    pub fn farkle_risk(&self) -> Option<f64> {
        self.farkle_risk
    }

    /// In Farkle, for a choice that rolls: its value if that roll is a farkle. A badge that can
    /// roll a farkle again counts in this.
    pub fn if_farkle(&self) -> Option<f64> {
        self.if_farkle
    }

    /// Its value if that roll scores or wins outright, so that the mean of the two by the
    /// [risk](Choice::farkle_risk) is its value. Where no roll can score, it is that value.
    pub fn if_scores(&self) -> Option<f64> {
        let (risk, value, farkle) = (self.farkle_risk?, self.value.number(), self.if_farkle?);
        let scores = if risk < 1.0 { farkle + (value - farkle) / (1.0 - risk) } else { value };
        // Rounding must not take a chance past a certainty.
        Some([0.0, 1.0].into_iter().find(|sure| (scores - sure).abs() < 1e-13).unwrap_or(scores))
    }
}

/// Something that advice for points leaves out, and that could change its best choice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Caveat {
    /// The advice is to roll on, although a bank would reach this target.
    BankReachesTarget(Score),
    /// The advised keep passes this target, which must be hit exactly.
    KeepPassesTarget(Score),
    /// The advised bank is under this opening, so only a player on the board may make it.
    BankUnderOpening(Score),
    /// After two farkles in a row, which put this penalty at stake, a bank is best.
    DiffersAfterFarkles(Score),
    /// Under High Stakes, the advised bank offers this many dice to the next player.
    BankOffersDice(usize),
    /// The roll wins the game outright.
    RollWins,
    /// The player's badge has uses, which only play for the win spends.
    BadgeUnused,
}

/// Why nothing is left to play for in a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Standstill {
    /// The mover wins, whatever the turn brings.
    Won,
    /// No way to end this turn is better than a farkle.
    NoBankHelps,
    /// The same holds in the turns to come, so best play never ends, and the game counts as shared.
    NeverEnds,
}

/// Every legal choice in a position, best first. Of choices that tie for the win, the one that is
/// worth more points comes first.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    objective: Objective,
    exact: bool,
    choices: Vec<Choice>,
    pub(crate) chances: Option<Vec<Value>>,
    pub(crate) caveats: Vec<Caveat>,
    pub(crate) standstill: Option<Standstill>,
}

impl Advice {
    /// Ranks `choices`, given the `points` that each is worth.
    pub(crate) fn new(
        objective: Objective,
        mut choices: Vec<Choice>,
        points: impl FnMut(&Choice) -> Result<f64, Error>,
    ) -> Result<Self, Error> {
        for choice in choices.iter_mut().filter(|_| objective == Objective::Win) {
            choice.value = Value::Exact(ranking::tidy(choice.value.number()));
        }
        ranking::rank(&mut choices, |choice| choice.value.number(), points)?;
        Ok(Self {
            objective,
            exact: true,
            choices,
            chances: None,
            caveats: Vec::new(),
            standstill: None,
        })
    }

    /// In Farkle for the win, why nothing is left to play for, if that is so.
    pub fn standstill(&self) -> Option<Standstill> {
        self.standstill
    }

    /// What advice for points leaves out, where that matters to its best choice.
    pub fn caveats(&self) -> &[Caveat] {
        &self.caveats
    }

    /// Turns the values round and keeps the order, for points of which the fewest are best.
    pub(crate) fn negated(mut self) -> Self {
        for choice in &mut self.choices {
            choice.value = Value::Exact(0.0 - choice.value.number());
        }
        self
    }

    /// Marks every value as an estimate.
    pub(crate) fn estimated(mut self) -> Self {
        let values = self.choices.iter_mut().map(|choice| &mut choice.value);
        values
            .chain(self.chances.iter_mut().flatten())
            .for_each(|value| *value = Value::Estimate(value.number()));
        Self { exact: false, ..self }
    }

    /// What the values measure.
    pub fn objective(&self) -> Objective {
        self.objective
    }

    /// Whether the values are those of optimal play, and not estimates.
    pub fn is_exact(&self) -> bool {
        self.exact
    }

    /// The choices, best first. A farkle has none.
    pub fn choices(&self) -> &[Choice] {
        &self.choices
    }

    /// The best choice, unless the roll is a farkle.
    pub fn best(&self) -> Option<&Choice> {
        self.choices.first()
    }

    /// Each seat's chance of winning, the mover's first. Given by
    /// [`Advisor::odds`](crate::Advisor::odds) when the objective is the win.
    pub fn chances(&self) -> Option<&[Value]> {
        self.chances.as_deref()
    }
}
