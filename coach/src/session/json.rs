//! The state of the game, for a program.

use serde_json::{Value, json};
use setaside_solver::{Advice, Choice, Score, Stage};

use super::dialogue::Session;
use super::narration;
use super::request::Response;
use crate::slots;
use crate::tables::Tables;

impl<T: Tables> Session<T> {
    /// What `play --json` prints after `response`.
    pub fn json(&self, response: &Response) -> Value {
        let (game, advice) = (&self.game, self.advice());
        let (position, chances) = (game.position(), game.chances(advice));
        let players = game.sides().iter().enumerate().map(|(side, player)| {
            json!({
                "name": player.name(),
                "score": game.standing(side).score.get(),
                "chance": chances.as_ref().map(|chances| chances[side].number()),
                "badge_uses": game.kit(side).map(|_| game.standing(side).badge_uses),
                "playing": game.order().contains(&side) && !game.standing(side).is_out,
            })
        });
        // A result replaces all that was entered of its turn.
        let pending = game.pending_result();
        let (awaits, dice) = match game.stage() {
            _ if pending.is_some() => ("dice_left", None),
            Stage::Offer { dice, .. } => ("offer", Some(dice)),
            Stage::Roll(dice) => ("roll", Some(dice)),
            Stage::Choose(_) => ("choice", None),
            Stage::Hit { .. } => ("hit", None),
            _ => ("nothing", None),
        };
        let choices =
            advice.filter(|_| game.stage().is_choice() && pending.is_none()).map(Advice::choices);
        let option = |choice: &Choice| json!({"line": game.move_text(choice.into()), "value": choice.value().number()});
        let options = choices.unwrap_or_default().iter().map(option);
        let roll = game.stage().roll().filter(|_| pending.is_none());
        let in_play = slots::in_play(position).filter(|_| pending.is_none());
        json!({
            "awaits": awaits,
            "dice": dice,
            "roll": roll.map(|roll| slots::faces_rolled(roll, game.kit(game.mover()))),
            "slots": in_play.map(|slots| Value::from_iter(slots.iter().map(|slot| slot + 1))),
            "jokers": roll.map(slots::jokers).filter(|jokers| !jokers.is_empty()),
            "points_needed": position.points_needed().map(Score::get),
            "round": position.round().map(|(round, _)| round),
            "mover": (game.stage() != Stage::Over).then(|| game.roller()),
            "turn_total": pending.unwrap_or(position.turn_total()).get(),
            "players": players.collect::<Value>(),
            "exact": advice.is_none_or(Advice::is_exact),
            "options": options.collect::<Value>(),
            "winners": narration::winners_names(game),
            "text": response.said.join("\n"),
            "error": response.refusal,
        })
    }
}
