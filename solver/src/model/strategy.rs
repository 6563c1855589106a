//! How a simulated player chooses.

use std::{fmt, str::FromStr};

use crate::{Error, Score};

/// A way to play. Parses from `optimal`, `points`, `card`, `simple-card`, `keep-all:N`,
/// `bank-at:N` or `bank-at:N1/N2/N3/N4/N5/N6`.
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
    /// The same, with a total for each number of dice that the keep of most points leaves: one to
    /// five, and last hot dice.
    BankByDice([Score; 6]),
    /// In Farkle, always makes the keep of most points, and banks from this total.
    KeepAll(Score),
    /// Follows the [`FarkleCard`](crate::FarkleCard) or the [`ParCard`](crate::ParCard).
    Card,
    /// Follows the simple form of that card.
    SimpleCard,
}

impl Strategy {
    pub(crate) fn is_card(self) -> bool {
        matches!(self, Self::Card | Self::SimpleCard)
    }
}

fn total(text: &str) -> Result<Score, Error> {
    match text.parse::<Score>()?.bounded()? {
        total @ 0.. => Ok(Score::new(total)),
        _ => Err(Error::Simulation("a turn total cannot be negative".into())),
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_lowercase();
        Ok(match (name.as_str(), name.split_once(':')) {
            ("optimal", _) => Self::Optimal,
            ("points", _) => Self::Points,
            ("card", _) => Self::Card,
            ("simple-card", _) => Self::SimpleCard,
            (_, Some(("keep-all", at))) => Self::KeepAll(total(at)?),
            (_, Some(("bank-at", at))) if !at.contains('/') => Self::BankAt(total(at)?),
            (_, Some(("bank-at", at))) if at.split('/').count() == 6 => {
                let mut totals = [Score::default(); 6];
                for (slot, text) in totals.iter_mut().zip(at.split('/')) {
                    *slot = total(text)?;
                }
                Self::BankByDice(totals)
            }
            _ => {
                return Err(Error::Simulation(format!(
                    "a strategy is optimal, points, card, simple-card, keep-all:N, bank-at:N (as in \
                     bank-at:350), or bank-at with six totals, for one to five dice left and for hot \
                     dice (as in bank-at:300/300/400/1000/3000/9000), not {text:?}"
                )));
            }
        })
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Optimal => f.write_str("optimal"),
            Self::Points => f.write_str("points"),
            Self::Card => f.write_str("card"),
            Self::SimpleCard => f.write_str("simple-card"),
            Self::KeepAll(total) => write!(f, "keep-all:{total}"),
            Self::BankAt(total) => write!(f, "bank-at:{total}"),
            Self::BankByDice([first, rest @ ..]) => {
                write!(f, "bank-at:{first}")?;
                rest.iter().try_for_each(|total| write!(f, "/{total}"))
            }
        }
    }
}
