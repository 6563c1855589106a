//! Lines as they are typed at the table.

use setaside_solver::{Action, By, Move};

use super::dialogue::Session;
use super::request::{Refusal, Request, Response, refuse};
use super::{narration, past, typed};
use crate::{tables::Tables, terms::GameWords};

impl<T: Tables> Session<T> {
    /// Carries out a line that has no space around it.
    pub fn line(&mut self, line: &str) -> Response {
        let outcome = self.obey_line(line);
        self.finish(outcome)
    }

    fn obey_line(&mut self, line: &str) -> Result<(), Refusal> {
        let request = match (line.to_lowercase().as_str(), self.game.pending_result()) {
            ("help" | "?", _) => {
                self.say(narration::help(&self.game));
                return Ok(());
            }
            ("undo", _) => Request::Undo,
            (left, Some(_)) => match left.parse() {
                Ok(dice) => Request::DiceLeft { dice },
                Err(_) => return refuse("expected the number of dice left, as in `2`, or `undo`"),
            },
            ("score" | "scores", _) => {
                self.show_scoreboard();
                self.say(self.prompt());
                return Ok(());
            }
            ("turns", _) => return self.look_up(past::turns_text(&self.game)?),
            ("rules", _) => return self.look_up(past::rules_text(&self.game)),
            ("hint", _) => return self.hint(),
            ("why" | "why?", _) => return self.say_why(),
            ("rematch", _) => Request::Rematch,
            ("", _) => return self.enter(self.best()?.0.into(), By::Advice),
            ("bank", _) => return self.enter(self.bare_bank()?, By::Person),
            (how @ ("badge keep" | "badge bank" | "badge reroll" | "badge turn"), _) => {
                return self.enter(self.bare_badge(how)?, By::Person);
            }
            _ => {
                let made = typed::read(&mut self.game, line)?;
                return self.enter(made, By::Person);
            }
        };
        self.obey(request)
    }

    fn look_up(&mut self, text: String) -> Result<(), Refusal> {
        self.say(text);
        self.say(self.prompt());
        Ok(())
    }

    /// What such a line means without dice: the best use of that kind.
    fn bare_badge(&self, how: &str) -> Result<Move, Refusal> {
        let mut moves = self.best()?.1.choices().iter().map(Move::from);
        match moves.find(|&made| self.game.move_text(made).starts_with(how)) {
            Some(made) => Ok(made),
            None => refuse(format!("there is no `{how}` to make: `hint` lists the choices")),
        }
    }

    /// What `bank` means without dice: the best bank, where that cannot come as a surprise.
    fn bare_bank(&self) -> Result<Move, Refusal> {
        let Some(roll) = self.game.stage().roll() else {
            return self.out_of_place(
                "a bank follows a roll, and a whole turn goes in by its result (see `help`)",
            );
        };
        let (advised, advice) = self.best()?;
        if !GameWords::of(self.game.rules()).has_bare_bank && advised.action() != Action::Bank {
            let sum = self.game.position().total_with(roll).unwrap_or_default();
            return refuse(format!(
                "in {}, a bank sets every die aside, which would finish on {sum}: type \
                 `bank {roll}` for that, or `keep` with the dice to set aside before rolling on",
                self.game.rules().game_name()
            ));
        }
        let choices = advice.choices();
        let bank = choices.iter().find(|choice| choice.action() == Action::Bank);
        // Without one, the game says what stands in the way of the largest keep.
        let largest = choices.iter().max_by_key(|choice| choice.points());
        Ok(Move::Bank(bank.or(largest).unwrap_or(advised).keep()))
    }
}
