//! Explaining the advice in a game, without giving away a choice that is still to be made.

use setaside_solver::{By, Error, Match, Move};

use super::dialogue::Session;
use super::request::{Refusal, refuse};
use crate::advice::{Question, Rolled, choice};
use crate::{advising::LiveAdvisor, tables::Tables, words};

/// Explains the choice that is due if its advice `is_on_show`, and else a person's last choice.
pub fn why<T: Tables>(
    game: &Match,
    coach: &mut LiveAdvisor<T>,
    is_on_show: bool,
) -> Result<Option<String>, Error> {
    if is_on_show && game.stage().is_choice() {
        return coach.why(&game.position().into());
    }
    let Some((before, made)) = before_last_choice(game) else { return Ok(None) };
    let current = coach.advise(Question::from(before.position()))?;
    let rolled = Rolled::of(before.position());
    let best = current.advice().and_then(|advice| advice.best());
    let (Some(best), Some(why)) = (best, current.why(Some(made))?) else { return Ok(None) };
    let what = rolled.roll.map_or("the offer".to_owned(), words::faces);
    Ok(Some(format!("On {what}, the advice was to {}. {why}", choice::wording(best, rolled))))
}

impl<T: Tables> Session<T> {
    pub(super) fn say_why(&mut self) -> Result<(), Refusal> {
        let is_on_show = self.game.seed().is_none() || self.is_hinted;
        match why(&self.game, &mut self.coach, is_on_show)? {
            Some(why) => self.say(why),
            None if self.game.seed().is_some() => {
                return refuse(
                    "there is nothing to explain yet: choose first, or ask for a `hint`",
                );
            }
            None => return self.out_of_place("there is no advice to explain"),
        }
        Ok(())
    }
}

fn before_last_choice(game: &Match) -> Option<(Match, Move)> {
    let mut before = game.clone();
    loop {
        let (made, by) = before.undo()?;
        let was_choice = by != By::Program && made.action().is_some() && before.stage().is_choice();
        if was_choice {
            return Some((before, made));
        }
    }
}
