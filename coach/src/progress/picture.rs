//! Each player's loss from game to game.

use std::cmp::Reverse;

use super::view::{ProgressView, TREND_GAMES};
use crate::advice::Certainty;
use crate::review::plot::{COLOURS, Plot};

/// The picture, as SVG. It has room for the eight people with the most games.
pub fn picture(view: &ProgressView) -> String {
    let is_drawn = |it: &&super::PlayerProgress| !it.is_program && !it.losses.is_empty();
    let mut players = Vec::from_iter(view.players.iter().filter(is_drawn));
    players.sort_by_key(|player| Reverse(player.losses.len()));
    players.truncate(COLOURS.len());
    let games = players.first().map_or(1, |player| player.losses.len());
    let most = players.iter().flat_map(|player| &player.losses).copied().fold(0.0, f64::max);
    let step = if most > 0.2 { 20 } else { 4 };
    let top = ((100.0 * most).ceil() as usize).max(1).next_multiple_of(step);

    let is_exact = view.certainty == Certainty::Exact;
    let title = if is_exact { "Loss a game" } else { "Estimated loss a game" };
    let key = format!(
        "The winning chance that a player's choices gave up. A dot is a game, and the line is \
         the mean of the last {TREND_GAMES}."
    );
    let mut plot = Plot::new(title, &key, (games, "games played"), top);
    for (at, (player, colour)) in players.into_iter().zip(COLOURS).enumerate() {
        for game in (1..).zip(player.losses.iter().copied()) {
            plot.dot(game, 2.5, colour);
        }
        plot.line((1..).zip(player.trend.iter().copied()), colour);
        let loss = player.loss.as_ref().map_or("", |loss| &loss.text);
        plot.name(at, &player.name, &format!("loss {loss}, won {}", player.wins.text));
    }
    plot.finish()
}
