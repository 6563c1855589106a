//! One page of advice, for a player without the program.

use crate::{Error, FarkleCard, ParCard, Rules, rules::Kind};

/// A simple way to play for points, which knows exactly what it scores.
#[derive(Clone, Debug)]
pub enum Card {
    /// When to bank, and what to keep.
    Farkle(Box<FarkleCard>),
    /// What to keep.
    Par(ParCard),
}

impl Card {
    /// The card for `rules`.
    ///
    /// # Errors
    /// The points a turn do not settle under these rules.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        Ok(match &rules.0 {
            Kind::Farkle(game) => Self::Farkle(Box::new(FarkleCard::new(game)?)),
            Kind::Par(game) => Self::Par(ParCard::new(game)),
        })
    }
}
