//! How a simulated player chooses.

use std::{fmt, str::FromStr};

use crate::{Error, Game, Score};

/// A way to play. Parses from `optimal`, `points` or `bank-at:N`.
///
/// In Farkle, every strategy takes a bank that wins the game, and none banks short in a last round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// For the best chance of winning, as the advisor says.
    Optimal,
    /// For the most points a turn in the long run.
    Points,
    /// In Farkle, banks as soon as the turn can total this much, and until then keeps for points.
    BankAt(Score),
}

impl Strategy {
    pub(crate) fn check_suits(self, has_farkles: bool, game: Game) -> Result<(), Error> {
        if has_farkles || !matches!(self, Self::BankAt(_)) {
            return Ok(());
        }
        Err(Error::Simulation(format!(
            "bank-at is for Farkle: a turn of {game} goes on until all its dice are aside"
        )))
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_lowercase();
        match (name.as_str(), name.strip_prefix("bank-at:")) {
            ("optimal", _) => Ok(Self::Optimal),
            ("points", _) => Ok(Self::Points),
            (_, Some(total)) => match total.parse::<Score>()?.bounded()? {
                total @ 0.. => Ok(Self::BankAt(Score::new(total))),
                _ => Err(Error::Simulation("a turn total cannot be negative".into())),
            },
            _ => Err(Error::Simulation(format!(
                "a strategy is optimal, points or bank-at:N (as in bank-at:350), not {text:?}"
            ))),
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => f.write_str("optimal"),
            Self::Points => f.write_str("points"),
            Self::BankAt(total) => write!(f, "bank-at:{total}"),
        }
    }
}
