//! The schema of the rule keys. Rule files, refusals and editors are all made from it.

use std::fmt;

use crate::Dice;

/// The most points that any rule may name.
pub(crate) const MAX_POINTS: i32 = 1_000_000;

/// One key of a rule file, from [`Game::keys`](crate::Game::keys). Its default is its value under
/// [`Game::default_preset`](crate::Game::default_preset).
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RuleKey {
    /// Its name in a rule file, such as `min_bank`.
    pub name: &'static str,
    /// The values that it takes.
    pub kind: KeyKind,
    /// The heading that it belongs under.
    pub group: KeyGroup,
    /// What a player calls it, such as "Least bank".
    pub label: &'static str,
    /// What it does, in plain words.
    pub sentence: &'static str,
}

impl RuleKey {
    pub(crate) const fn new(
        name: &'static str,
        kind: KeyKind,
        group: KeyGroup,
        label: &'static str,
        sentence: &'static str,
    ) -> Self {
        Self { name, kind, group, label, sentence }
    }
}

/// The values that a key takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyKind {
    /// A [`RuleValue::Number`].
    #[non_exhaustive]
    Number {
        /// The lowest that is allowed.
        least: i32,
        /// The highest.
        most: i32,
    },
    /// A [`RuleValue::ByFace`], with points from 0 up.
    #[non_exhaustive]
    ByFace {
        /// Whether `2T` may stand for twice the face's three of a kind.
        takes_multiples: bool,
        /// The most points.
        most: i32,
    },
    /// A [`RuleValue::Switch`].
    Switch,
    /// A [`RuleValue::Word`]: one of these.
    Word(&'static [Word]),
    /// A [`RuleValue::Patterns`].
    Patterns,
    /// A [`RuleValue::Text`] of faces, as in `14`, which may be empty.
    Dice,
    /// A [`RuleValue::Ranges`].
    Ranges,
    /// A [`RuleValue::Combinations`].
    Combinations,
    /// A [`RuleValue::Text`] that lists dice, as [`Die::list`](crate::Die::list) reads them.
    DieList,
    /// A [`RuleValue::Text`] that names a [`Badge`](crate::Badge), or is empty.
    Badge,
}

impl KeyKind {
    pub(crate) const POINTS: Self = Self::Number { least: 0, most: MAX_POINTS };
    pub(crate) const POSITIVE: Self = Self::Number { least: 1, most: MAX_POINTS };
    pub(crate) const FLOOR: Self = Self::Number { least: -MAX_POINTS, most: 0 };
    pub(crate) const FACES: Self = Self::ByFace { takes_multiples: false, most: MAX_POINTS };
    pub(crate) const MULTIPLES: Self = Self::ByFace { takes_multiples: true, most: MAX_POINTS };
}

/// One of the choices of a [`KeyKind::Word`].
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Word {
    /// The word in a rule file.
    pub name: &'static str,
    /// What it means, in a few plain words.
    pub label: &'static str,
}

impl Word {
    pub(crate) const fn new(name: &'static str, label: &'static str) -> Self {
        Self { name, label }
    }
}

/// A heading for keys that belong together. It displays as its title.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum KeyGroup {
    /// How the game ends, and who wins.
    Winning,
    /// What may be banked, and what a farkle costs.
    Banking,
    /// What the dice are worth.
    Scoring,
    /// Rules that most tables go without.
    Variants,
    /// Each player's own dice and badge.
    Kits,
}

impl fmt::Display for KeyGroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Winning => "Winning",
            Self::Banking => "Banking and farkles",
            Self::Scoring => "What scores",
            Self::Variants => "Variants",
            Self::Kits => "Loaded dice and badges",
        })
    }
}

/// The value of a key. It displays as in a rule file, which
/// [`RuleDraft::set`](crate::RuleDraft::set) reads back.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RuleValue {
    /// Points, or a count.
    Number(i32),
    /// Points for each face, from 1 to 6.
    ByFace([i32; 6]),
    /// On or off.
    Switch(bool),
    /// The [`Word::name`] of a choice.
    Word(&'static str),
    /// Dice that a roll may contain.
    Patterns(Vec<Dice>),
    /// Scores, each from its first number up to its second.
    Ranges(Vec<[i32; 2]>),
    /// Dice that score together, each with their points.
    Combinations(Vec<(Dice, i32)>),
    /// Names.
    Text(String),
}

impl RuleValue {
    pub(crate) fn to_toml(&self) -> toml::Value {
        match *self {
            Self::Number(number) => number.into(),
            Self::ByFace(points) if points == [points[0]; 6] => points[0].into(),
            Self::ByFace(points) => points.to_vec().into(),
            Self::Switch(is_on) => is_on.into(),
            Self::Word(word) => word.into(),
            Self::Patterns(ref all) => Vec::from_iter(all.iter().map(Dice::to_string)).into(),
            Self::Ranges(ref all) => Vec::from_iter(all.iter().map(|ends| ends.to_vec())).into(),
            Self::Combinations(ref all) => toml::Value::Table(
                all.iter().map(|&(dice, points)| (dice.to_string(), points.into())).collect(),
            ),
            Self::Text(ref text) => text.as_str().into(),
        }
    }
}

impl fmt::Display for RuleValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_toml().fmt(f)
    }
}
