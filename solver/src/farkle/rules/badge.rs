//! The badges of Kingdom Come: Deliverance II, and what each does.

use std::{fmt, str::FromStr};

use super::{
    board::Steps,
    die::{Kind, slug},
};
use crate::{
    Dice, Error, NameKind,
    base::{dice::MAX_DICE, slots::SlotSet},
};

/// What a badge is made of. A defence cancels badges of its own tier or a lower one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Tier {
    /// The lowest.
    Tin,
    /// The middle.
    Silver,
    /// The highest.
    Gold,
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Tin => "tin",
            Self::Silver => "silver",
            Self::Gold => "gold",
        })
    }
}

/// What a badge does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Power {
    /// These faces, without jokers, score these points.
    Combination(&'static [u8], i32),
    TripledOnes,
    RicherSixes,
    /// The game starts at this percentage of the target.
    HeadStart(i32),
    Defence,
    Double,
    /// A bank is worth this many quarters of itself.
    Multiply(Steps),
    Resurrect,
    /// Up to this many dice are rolled again.
    Reroll(usize),
    RerollPair,
    Turn(u8),
    TurnToJoker,
}

/// A badge. It parses from its name, such as `gold-warlord`, and displays as that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Badge {
    name: &'static str,
    tier: Tier,
    pub(crate) power: Power,
    uses: u8,
}

const fn badge(name: &'static str, tier: Tier, power: Power, uses: u8) -> Badge {
    Badge { name, tier, power, uses }
}

const ALL: &[Badge] = {
    use {Power::*, Tier::*};
    &[
        badge("carpenter", Tin, Combination(&[3, 5], 200), 0),
        badge("executioner", Silver, Combination(&[4, 5, 6], 400), 0),
        badge("priest", Gold, Combination(&[1, 3, 5], 500), 0),
        badge("emperor", Gold, TripledOnes, 0),
        badge("tyche", Gold, RicherSixes, 0),
        badge("tin-headstart", Tin, HeadStart(5), 0),
        badge("silver-headstart", Silver, HeadStart(10), 0),
        badge("gold-headstart", Gold, HeadStart(20), 0),
        badge("tin-defence", Tin, Defence, 0),
        badge("silver-defence", Silver, Defence, 0),
        badge("gold-defence", Gold, Defence, 0),
        badge("tin-doppelganger", Tin, Double, 1),
        badge("silver-doppelganger", Silver, Double, 2),
        badge("gold-doppelganger", Gold, Double, 3),
        badge("tin-warlord", Tin, Multiply(5), 1),
        badge("silver-warlord", Silver, Multiply(6), 1),
        badge("gold-warlord", Gold, Multiply(8), 1),
        badge("tin-resurrection", Tin, Resurrect, 1),
        badge("silver-resurrection", Silver, Resurrect, 2),
        badge("gold-resurrection", Gold, Resurrect, 3),
        badge("tin-fortune", Tin, Reroll(1), 1),
        badge("silver-fortune", Silver, Reroll(2), 1),
        badge("gold-fortune", Gold, Reroll(3), 1),
        badge("silver-swap", Silver, Reroll(1), 1),
        badge("gold-swap", Gold, RerollPair, 1),
        badge("tin-transmutation", Tin, Turn(3), 1),
        badge("silver-transmutation", Silver, Turn(5), 1),
        badge("gold-transmutation", Gold, Turn(1), 1),
        badge("tin-balatro", Tin, TurnToJoker, 1),
        badge("silver-balatro", Silver, TurnToJoker, 2),
        badge("gold-balatro", Gold, TurnToJoker, 3),
    ]
};

impl Badge {
    /// Every badge.
    pub fn all() -> &'static [Self] {
        ALL
    }

    /// The name that selects it.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it is made of.
    pub fn tier(self) -> Tier {
        self.tier
    }

    /// How often it can be used in a game: 0 if it always applies.
    pub fn uses(self) -> u32 {
        self.uses.into()
    }

    /// What it does, in words that follow its name and a colon.
    pub fn effect(self) -> String {
        match self.power {
            Power::Combination(faces, points) => {
                let faces = Vec::from_iter(faces.iter().map(u8::to_string)).join(" ");
                format!("{faces}, without jokers, scores {points}")
            }
            Power::TripledOnes => "three or more 1s score three times as much".into(),
            Power::RicherSixes => "three real 6s score 600 more, as does each further one".into(),
            Power::HeadStart(percent) => format!("start on {percent}% of the target"),
            Power::Defence => "cancels the other badge, if it is of this tier or lower".into(),
            Power::Double => "double what a keep scores".into(),
            Power::Multiply(quarters) => {
                format!("multiply a bank by {}", f64::from(quarters) / 4.0)
            }
            Power::Resurrect => "roll a farkle again, and keep the turn's total".into(),
            Power::Reroll(1) => "roll one die again".into(),
            Power::Reroll(dice) => format!("roll up to {dice} dice again"),
            Power::RerollPair => "roll two dice that show the same again".into(),
            Power::Turn(face) => format!("turn a die to a {face}"),
            Power::TurnToJoker => "turn a die so that it shows its joker".into(),
        }
    }

    pub(crate) fn is_cancelled_by(self, other: Self) -> bool {
        other.power == Power::Defence && self.tier <= other.tier
    }
}

impl Power {
    /// Numbers that tell the powers apart, unless this one leaves every position's value alone.
    pub fn identity(self) -> Option<[i32; 2]> {
        Some(match self {
            Self::HeadStart(_) | Self::Defence => return None,
            Self::Combination(_, points) => [1, points],
            Self::TripledOnes => [2, 0],
            Self::RicherSixes => [3, 0],
            Self::Double => [4, 0],
            Self::Multiply(quarters) => [5, quarters],
            Self::Resurrect => [6, 0],
            Self::Reroll(dice) => [7, dice as i32],
            Self::RerollPair => [8, 0],
            Self::Turn(face) => [9, face.into()],
            Self::TurnToJoker => [10, 0],
        })
    }

    pub fn changes_scoring(self) -> bool {
        matches!(self, Self::Combination(..) | Self::TripledOnes | Self::RicherSixes)
    }

    /// Of a badge with uses: whether a turn goes on after one. A multiplied bank is just a payoff.
    pub fn acts_within_a_turn(self) -> bool {
        !matches!(self, Self::Multiply(_))
    }

    /// What `dice` that stand for three or more of one `face` score, in place of `points`.
    pub fn alike(self, face: u8, dice: Dice, points: i32) -> i32 {
        match (self, face, dice.count(face) as i32) {
            (Self::TripledOnes, 1, _) => 3 * points,
            (Self::RicherSixes, 6, real @ 3..) => points + 600 * (real - 2),
            _ => points,
        }
    }

    /// The turn total when the badge is used on a keep that adds `gain` to `before`, if it can
    /// be for a keep that `banks`, or for one that does not.
    pub fn boosted(self, before: Steps, gain: Steps, banks: bool) -> Option<Steps> {
        match self {
            Self::Double => Some(before + 2 * gain),
            Self::Multiply(quarters) if banks => Some((before + gain) * quarters / 4),
            _ => None,
        }
    }

    /// What a die of this kind shows once the badge has turned it, if it can.
    pub fn turned(self, kind: Kind) -> Option<u8> {
        match self {
            Self::Turn(face) => Some(kind.shown(face)),
            Self::TurnToJoker => kind.has_joker().then_some(Dice::JOKER),
            _ => None,
        }
    }

    /// Each slot whose die the badge can turn, with the roll that this gives.
    pub fn turnings(
        self,
        roll: Dice,
        kinds: [Kind; MAX_DICE],
    ) -> impl Iterator<Item = (SlotSet, Dice)> {
        roll.filled().iter().filter_map(move |slot| {
            let face = self.turned(kinds[slot]).filter(|&face| face != roll.face_in(slot))?;
            let slots = SlotSet::from_iter([slot]);
            Some((slots, roll.without(roll.only(slots)).with(Dice::in_slot(slot, face))))
        })
    }

    /// The roll once the one die in `slots` is turned, if it can be.
    pub fn turning(self, roll: Dice, slots: SlotSet, kinds: [Kind; MAX_DICE]) -> Option<Dice> {
        self.turnings(roll, kinds).find(|&(die, _)| die == slots).map(|(_, turned)| turned)
    }

    /// Whether the badge can roll just these dice of a roll again.
    pub fn rerolls(self, dice: Dice) -> bool {
        match self {
            Self::Reroll(most) => (1..=most).contains(&dice.len()),
            Self::RerollPair => dice.len() == 2 && dice.faces().all(|face| dice.count(face) == 2),
            _ => false,
        }
    }
}

impl FromStr for Badge {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // The game words its names in several ways, as in "Priest's Badge of Advantage".
        let text_slug = slug(text).replace("defense", "defence").replace('ä', "a");
        let text_slug = text_slug.replace("head-start", "headstart").replace("swapout", "swap");
        let words = text_slug.split('-').map(|word| word.strip_suffix('s').unwrap_or(word));
        let words = words.filter(|word| !["the", "badge", "of", "advantage", "out"].contains(word));
        let (tier, rest): (Vec<_>, Vec<_>) =
            words.partition(|word| ["tin", "silver", "gold"].contains(word));
        let wanted = [tier, rest].concat().join("-");
        let given: String = text.trim().chars().take(60).collect();
        if wanted.contains("might") || wanted.contains("bird") {
            return Err(Error::Dice(format!(
                "the badge {given:?} adds a seventh die, and is left out: the accounts of how it works disagree"
            )));
        }
        let wanted = if wanted.ends_with("wedding") { "gold-fortune" } else { &wanted };
        let is_wanted = |badge: &&Self| {
            badge.name == wanted || format!("{}-{}", badge.tier, badge.name) == wanted
        };
        ALL.iter()
            .find(is_wanted)
            .copied()
            .ok_or_else(|| Error::unknown(NameKind::Badge, text, wanted))
    }
}

impl fmt::Display for Badge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
