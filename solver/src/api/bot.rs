//! A caller's own way to play, and its seat in a simulation.

use std::{fmt, sync::Arc};

use crate::{
    Advisor, Dice, Error, Move, Position, Rules, Strategy,
    base::error::refuse,
    model::{simulation::bots::Player, state::State},
};

/// A way to play, written by you. An [`Advisor`] is one, and so is a closure.
///
/// Games are played on many threads at once, in any order. Their results depend on the seed alone
/// as long as the bot's move depends only on what it is given.
pub trait Bot: Send + Sync {
    /// One of the position's [legal moves](Position::legal_moves). `roll` is the one on the table.
    /// Without a roll, the position's [stage](Position::stage) is a High Stakes offer. A farkle is
    /// asked about only if a badge could undo it.
    ///
    /// # Errors
    /// Any error stops the simulation, which returns it.
    fn choose(&self, position: &Position, roll: Option<Dice>) -> Result<Move, Error>;
}

impl<F: Fn(&Position, Option<Dice>) -> Result<Move, Error> + Send + Sync> Bot for F {
    fn choose(&self, position: &Position, roll: Option<Dice>) -> Result<Move, Error> {
        self(position, roll)
    }
}

impl Bot for Advisor {
    fn choose(&self, position: &Position, roll: Option<Dice>) -> Result<Move, Error> {
        let advice = roll.map_or_else(|| self.odds(position), |roll| self.keep(position, roll))?;
        advice.best().map_or_else(|| refuse("a farkle leaves no choice"), |best| Ok(best.into()))
    }
}

/// A player in a [`Simulation`](crate::Simulation): a [`Bot`], or a [`Strategy`] by `into`.
#[derive(Clone)]
pub struct Contestant(Kind);

#[derive(Clone)]
enum Kind {
    BuiltIn(Strategy),
    Bot(Arc<dyn Bot>),
}

impl Contestant {
    /// A player whose moves `bot` chooses.
    pub fn bot(bot: impl Bot + 'static) -> Self {
        Self(Kind::Bot(Arc::new(bot)))
    }

    pub(crate) fn enter(self, rules: &Rules, player: usize) -> Player {
        match self.0 {
            Kind::BuiltIn(strategy) => Player::BuiltIn(strategy),
            Kind::Bot(bot) => {
                let rules = rules.clone();
                let choose = move |state: &dyn State| {
                    let position = Position { rules: rules.clone(), state: state.duplicate() };
                    bot.choose(&position, state.stage().roll())
                };
                Player::Bot { player, choose: Arc::new(choose) }
            }
        }
    }
}

impl From<Strategy> for Contestant {
    fn from(strategy: Strategy) -> Self {
        Self(Kind::BuiltIn(strategy))
    }
}

impl fmt::Debug for Contestant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::BuiltIn(strategy) => strategy.fmt(f),
            Kind::Bot(_) => f.write_str("Bot"),
        }
    }
}
