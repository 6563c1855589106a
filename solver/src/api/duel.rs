//! Where a strategy applies, and its chance against perfect play.

use crate::{
    Advisor, Control, Error, Event, Move, Position, Rules, Strategy, Table,
    model::simulation::random::Random,
};

/// Games are played until they have held this many choices, so that any rules take about as long.
const CHOICES: u32 = 100_000;

/// A game that holds so many choices has stalled, and nothing more is lost in it.
const MOST_IN_A_GAME: u32 = 20_000;

impl Strategy {
    /// Checks that it can be played under `rules`.
    ///
    /// # Errors
    /// It banks, and the game has no banking. Or it is a card, and the players have their own kits.
    pub fn check(self, rules: &Rules) -> Result<(), Error> {
        let banks = matches!(self, Self::BankAt(_) | Self::BankByDice(_) | Self::KeepAll(_));
        Err(Error::Simulation(if banks && !rules.has_farkles() {
            let game = rules.game_name();
            format!("{self} is for Farkle: a turn of {game} goes on until all its dice are aside")
        } else if self.is_card() && rules.kits().is_some() {
            format!("{self} is for ordinary dice and no badge")
        } else {
            return Ok(());
        }))
    }

    /// The chance of beating one opponent who plays by `table`, when a coin decides who starts.
    ///
    /// It is a half, less what the strategy's choices cost in a game, each at its exact price. The
    /// mean is over seeded games, so it is always the same. It settles far sooner than a count of
    /// wins: a card's chance is right to a tenth or two of a percentage point.
    ///
    /// # Errors
    /// The strategy does not suit the game, the table is not for two players, or its store fails.
    pub fn win_chance(self, table: &Table, control: &Control) -> Result<f64, Error> {
        let advisor = Advisor::with_table(table.clone());
        let start = Position::start(table.plan().rules(), 2)?;
        // In Par, advice on six dice takes four times as long as on five.
        let is_slow = !start.rules().has_farkles() && start.rules().dice() == 6;
        let enough = if is_slow { CHOICES / 4 } else { CHOICES };
        let (mut games, mut choices, mut loss) = (0_u32, 0, 0.0);
        while choices < enough || games % 2 == 1 {
            control.proceed(f64::from(choices.min(enough)) / f64::from(enough))?;
            let mut random = Random::new(0).branch(games.into());
            let (mut position, mut is_own) = (start.clone(), games % 2 == 0);
            let stalled = choices + MOST_IN_A_GAME;
            while position.outcome().is_none() && choices < stalled {
                let made = match position.roll_dice(|ways| random.below_wide(ways)) {
                    Some(roll) => Move::Roll(roll),
                    None => {
                        choices += 1;
                        let strategy = if is_own { self } else { Self::Optimal };
                        let (made, cost) = strategy.priced_move(&advisor, &position)?;
                        loss += cost;
                        made
                    }
                };
                is_own ^= position.play(made)?.contains(&Event::TurnEnded);
            }
            // Even a game without a choice brings the end nearer.
            (games, choices) = (games + 1, choices + 1);
        }
        Ok((0.5 - loss / f64::from(games)).clamp(0.0, 0.5))
    }

    fn priced_move(self, advisor: &Advisor, position: &Position) -> Result<(Move, f64), Error> {
        let made = advisor.play_as(self, position)?;
        if self == Self::Optimal {
            return Ok((made, 0.0));
        }
        let advice = advisor.advise(position)?;
        let both = advice.best().zip(position.choice_of(&advice, made));
        Ok((made, both.map_or(0.0, |(best, own)| best.value.number() - own.value.number())))
    }
}
