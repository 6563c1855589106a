//! The state of the game, for a program.

use serde::Serialize;
use serde_json::{Value, json};
use setaside_solver::{Advice, Choice, Stage};

use super::dialogue::Session;
use super::narration;
use super::request::Response;
use crate::facts::{Awaited, TurnJson};
use crate::tables::Tables;

#[derive(Serialize)]
struct Joined {
    #[serde(flatten)]
    turn: TurnJson,
    #[serde(flatten)]
    rest: Value,
}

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
        let mut turn = TurnJson::new(position);
        if let Some(result) = pending {
            (turn.awaits, turn.turn_total) = (Awaited::DiceLeft, result.get());
            (turn.dice, turn.roll, turn.slots, turn.jokers) = (None, None, None, None);
        }
        let choices =
            advice.filter(|_| game.stage().is_choice() && pending.is_none()).map(Advice::choices);
        let option = |choice: &Choice| json!({"line": game.move_text(choice.into()), "value": choice.value().number()});
        let options = choices.unwrap_or_default().iter().map(option);
        let rest = json!({
            "mover": (game.stage() != Stage::Over).then(|| game.roller()),
            "opponent": game.seed().map(|_| game.opponent().to_string()),
            "players": players.collect::<Value>(),
            "exact": advice.is_none_or(Advice::is_exact),
            "options": options.collect::<Value>(),
            "winners": narration::winners_names(game),
            "text": response.said.join("\n"),
            "error": response.refusal,
        });
        json!(Joined { turn, rest })
    }
}
