//! Points, as players count them.

use std::{borrow::Cow, fmt, str::FromStr};

use crate::Error;

/// A number of points or chips. Parses from `10000` or `10,000`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Score(i32);

impl Score {
    /// No score or turn total is further from 0, which keeps every sum far from overflow.
    pub(crate) const LIMIT: i32 = 100_000_000;

    /// This many points.
    pub const fn new(points: i32) -> Self {
        Self(points)
    }

    /// The number of points.
    pub const fn get(self) -> i32 {
        self.0
    }

    /// Reads points as records hold them, which allows `0,500` too.
    pub(crate) fn loosely(text: &str) -> Result<Self, Error> {
        let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
        if is_grouped { text.replace(',', "").parse() } else { text.parse() }
    }

    /// As a sentence gives it, with commas between the thousands.
    pub(crate) fn grouped(self) -> String {
        match self.0 / 1000 {
            0 => self.to_string(),
            thousands => format!("{},{:03}", Self(thousands).grouped(), (self.0 % 1000).abs()),
        }
    }

    /// The number of points, if it is within [`Self::LIMIT`].
    pub(crate) fn bounded(self) -> Result<i32, Error> {
        if (-Self::LIMIT..=Self::LIMIT).contains(&self.0) {
            return Ok(self.0);
        }
        Err(past_limit(self.grouped()))
    }
}

fn past_limit(score: impl fmt::Display) -> Error {
    Error::Position(format!(
        "{score} is past the limit of {} points",
        Score(Score::LIMIT).grouped()
    ))
}

/// A number without the commas between its thousands. Any other comma stays, to be refused.
pub(crate) fn ungrouped(text: &str) -> Cow<'_, str> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let is_grouped =
        whole.trim_start_matches(['+', '-']).split_once(',').is_some_and(|(head, rest)| {
            (1..=3).contains(&head.len())
                && !head.starts_with('0')
                && rest.split(',').all(|group| group.len() == 3)
        });
    if is_grouped && !fraction.contains(',') { text.replace(',', "").into() } else { text.into() }
}

impl FromStr for Score {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        use std::num::IntErrorKind::{NegOverflow, PosOverflow};
        ungrouped(text.trim()).parse().map(Self).map_err(|error| match error.kind() {
            PosOverflow | NegOverflow => past_limit(text.trim()),
            _ => Error::Position(format!("{text:?} is not a whole number of points")),
        })
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The greatest common divisor of two numbers that are not negative.
pub(crate) fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
