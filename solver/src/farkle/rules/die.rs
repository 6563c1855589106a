//! One die: how often each face comes up, and which faces are jokers.

use std::{borrow::Cow, fmt, str::FromStr, sync::LazyLock};

use crate::{Dice, Error, NameKind, base::score::gcd};

const MAX_WEIGHT: f64 = 1e6;

/// Weights may have this many parts to the unit, so that percentages can be typed.
const PARTS: f64 = 1000.0;

/// The most dice in a list.
const MAX_LISTED: usize = 500;

static KNOWN: LazyLock<Vec<Die>> = LazyLock::new(|| {
    let lines = include_str!("../../../data/kingdom-come-dice.csv").lines();
    lines.skip(1).filter_map(Die::from_line).collect()
});

/// A die, fair or loaded. It parses from a name such as `weighted`, or from six weights such as
/// `10/1/1/1/1/1`, with `J` before a joker's. It displays in the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Die {
    name: Cow<'static, str>,
    title: Cow<'static, str>,
    kind: Kind,
}

/// All that matters of a die in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Kind {
    /// With no common factor.
    weights: [u32; 6],
    is_joker: [bool; 6],
}

impl Kind {
    pub const FAIR: Self = Self { weights: [1; 6], is_joker: [false; 6] };

    fn new(weights: [u32; 6], is_joker: [bool; 6]) -> Option<Self> {
        let common = weights.into_iter().map(i64::from).fold(0, gcd) as u32;
        (common > 0).then(|| Self { weights: weights.map(|weight| weight / common), is_joker })
    }

    /// What the die shows when it lands on `face`.
    pub fn shown(self, face: u8) -> u8 {
        let is_joker = self.is_joker.get(usize::from(face) - 1).is_some_and(|&is_joker| is_joker);
        if is_joker { Dice::JOKER } else { face }
    }

    /// What it shows on each face that it can land on, with that face's weight.
    pub fn faces(self) -> impl Iterator<Item = (u8, u32)> {
        let faces = (1..).zip(self.weights).filter(|&(_, weight)| weight > 0);
        faces.map(move |(face, weight)| (self.shown(face), weight))
    }

    pub fn weight(self, face: u8) -> u32 {
        self.weights[usize::from(face) - 1]
    }

    pub fn total_weight(self) -> u64 {
        self.weights.into_iter().map(u64::from).sum()
    }

    pub fn has_joker(self) -> bool {
        self.is_joker.contains(&true)
    }

    /// What it shows for a `draw` from 0 up to its total weight.
    pub fn landing(self, mut draw: u64) -> u8 {
        let lands = |&(_, weight): &(u8, u32)| {
            let is_within = draw < weight.into();
            draw = draw.saturating_sub(weight.into());
            is_within
        };
        self.faces().find(lands).map_or(0, |(face, _)| face)
    }

    pub fn identity(self) -> impl Iterator<Item = i32> {
        self.weights.map(u32::cast_signed).into_iter().chain(self.is_joker.map(i32::from))
    }
}

impl Die {
    /// The dice of Kingdom Come: Deliverance II, and then those of the first game, whose names
    /// start with `kcd1-`.
    pub fn all() -> &'static [Self] {
        &KNOWN
    }

    /// A fair die.
    pub fn ordinary() -> Self {
        Self { name: "ordinary".into(), title: "Ordinary die".into(), kind: Kind::FAIR }
    }

    /// Reads dice with commas between them, where `3xpie` or `3 pie` is three of one kind.
    ///
    /// # Errors
    /// A die is unknown or has wrong weights, or there are more than 500.
    pub fn list(text: &str) -> Result<Vec<Self>, Error> {
        let mut dice = Vec::new();
        for entry in text.split(',').map(str::trim).filter(|entry| !entry.is_empty()) {
            let is_counted = |(count, _): &(&str, &str)| {
                !count.is_empty() && count.trim().bytes().all(|digit| digit.is_ascii_digit())
            };
            let spaced = entry.split_once(' ').filter(|_| !entry.contains('/'));
            let counted = [entry.split_once(['x', 'X', '×', '*']), spaced]
                .into_iter()
                .flatten()
                .find(is_counted);
            let (count, name) = counted.unwrap_or(("1", entry));
            let count = count.trim().parse().unwrap_or(usize::MAX);
            if count == 0 {
                return Err(Error::Dice(format!("{entry:?} is no dice at all: leave it out")));
            } else if count > MAX_LISTED - dice.len() {
                return Err(Error::Dice(format!("the limit is {MAX_LISTED} dice in a list")));
            }
            dice.extend(std::iter::repeat_n(name.parse::<Self>()?, count));
        }
        Ok(dice)
    }

    /// Writes dice as [`Die::list`] reads them.
    pub fn list_text(dice: &[Self]) -> String {
        let entry = |alike: &[Self]| match alike {
            [die] => die.to_string(),
            _ => format!("{}x{}", alike.len(), alike[0]),
        };
        Vec::from_iter(dice.chunk_by(Self::eq).map(entry)).join(",")
    }

    /// The name that selects it, such as `devils-head`. A die without one is called by its weights.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What its game calls it, such as "Devil's head die".
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The chance of each face, from 1 to 6.
    pub fn chances(&self) -> [f64; 6] {
        self.kind.weights.map(|weight| f64::from(weight) / self.kind.total_weight() as f64)
    }

    /// The first face that is a joker, if one is.
    pub fn joker_face(&self) -> Option<u8> {
        (1..=6).find(|&face| self.kind.shown(face) == Dice::JOKER)
    }

    pub(crate) fn kind(&self) -> Kind {
        self.kind
    }

    fn from_line(line: &'static str) -> Option<Self> {
        let [_, title, name, weights @ .., joker] = &Vec::from_iter(line.split(','))[..] else {
            return None;
        };
        let weights: Vec<u32> = weights.iter().flat_map(|weight| weight.parse()).collect();
        let is_joker = std::array::from_fn(|at| joker.parse() == Ok(at + 1));
        let kind = Kind::new(weights.try_into().ok()?, is_joker)?;
        Some(Self { name: (*name).into(), title: (*title).into(), kind })
    }

    fn from_weights(text: &str) -> Result<Self, Error> {
        let name: String = text.split_whitespace().collect::<String>().to_uppercase();
        let refuse = |why: &str| {
            let shown: String = name.chars().take(60).collect();
            Error::Dice(format!("the die {shown:?} {why}"))
        };
        let parts: [&str; 6] = Vec::from_iter(name.split('/'))
            .try_into()
            .map_err(|_| refuse("needs six weights, for faces 1 to 6, as in 10/1/1/1/1/1"))?;
        let mut weights = [0; 6];
        for (weight, part) in weights.iter_mut().zip(parts) {
            let number = part.strip_prefix('J').unwrap_or(part).parse::<f64>().ok();
            let number = number.filter(|number| (0.0..=MAX_WEIGHT).contains(number));
            let parts = number.map(|number| number * PARTS);
            *weight = match parts.filter(|parts| (parts - parts.round()).abs() < 1e-6) {
                Some(parts) => parts.round() as u32,
                None => {
                    return Err(refuse(
                        "needs weights from 0 to 1,000,000, with three decimals at most",
                    ));
                }
            };
        }
        let kind = Kind::new(weights, parts.map(|part| part.starts_with('J')))
            .ok_or_else(|| refuse("has no face that can come up: its weights are all 0"))?;
        Ok(Self { title: format!("Die {name}").into(), name: name.into(), kind })
    }
}

/// A name as it is compared: `Devil's Head` is `devils-head`.
pub(super) fn slug(name: &str) -> String {
    let name = name.to_lowercase().replace(['\'', '’', '‘', '`', '´', '.'], "");
    let words = name.split(|letter: char| letter.is_whitespace() || "-_".contains(letter));
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("-")
}

impl FromStr for Die {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.contains('/') {
            return Self::from_weights(text);
        }
        let bare = |name: &str| {
            let name = slug(name).replace("favorable", "favourable");
            Vec::from_iter(name.split('-').filter(|word| !["die", "dice"].contains(word))).join("-")
        };
        let wanted = bare(text);
        let by_name = KNOWN.iter().find(|die| die.name == wanted);
        let found = by_name.or_else(|| KNOWN.iter().find(|die| bare(&die.title) == wanted));
        found.cloned().ok_or_else(|| Error::unknown(NameKind::Die, text, &wanted))
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}
