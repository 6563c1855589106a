//! Progress for programs.

use serde_json::{Value, json};

use super::view::{PlayerProgress, ProgressView};
use crate::advice::Certainty;
use crate::review::habit;

pub fn json(view: &ProgressView) -> Value {
    let players: Value = view.players.iter().map(player).collect();
    json!({"exact": view.certainty == Certainty::Exact, "players": players})
}

fn player(player: &PlayerProgress) -> Value {
    let habits = player.habits.iter().map(|it| habit(it.key, it.name, it.cost.number));
    json!({
        "name": player.name,
        "program": player.is_program,
        "games": player.games,
        "finished": player.finished,
        "wins": player.wins.number,
        "loss": player.loss.as_ref().map(|loss| loss.number),
        "luck": player.luck.as_ref().map(|luck| luck.number),
        "losses": player.losses,
        "habits": habits.collect::<Value>(),
    })
}
