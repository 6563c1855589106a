//! A review as lines of text.

use setaside_solver::{Match, Review};

use super::view::{MistakeView, PlayerView, ReviewView};
use crate::advice::Figure;
use crate::terms::GameWords;
use crate::words::Align::{Left, Right};
use crate::words::{self, Listing};

pub fn text(game: &Match, review: &Review, listing: Listing) -> String {
    let ReviewView { players, reckoning, notes, .. } = ReviewView::new(game, review, listing);
    let mut parts = vec![summary(game, review, &players), turns(game, &players)];
    parts.extend(reckoning.map(|line| line + "\n"));
    let erring = players.iter().filter(|player| player.mistake_count > 0);
    parts.extend(erring.map(|player| mistakes(game, player, listing)));
    parts.extend(notes.into_iter().map(|note| note + "\n"));
    parts.join("\n")
}

fn summary(game: &Match, review: &Review, players: &[PlayerView]) -> String {
    let [start, latest, luck, loss] =
        ["start", "latest", "luck", "loss"].map(|name| words::heading(name, review.is_exact));
    let end = if game.result().is_some() { "result" } else { &latest };
    let mut rows = vec![
        ["player", GameWords::of(game.rules()).score, &start, end, &luck, &loss, "mistakes"]
            .map(String::from),
    ];
    rows.extend(players.iter().map(|player| {
        let PlayerView { name, score, start, end, luck, loss, .. } = player;
        let mistakes = format!("{} of {}", player.mistake_count, player.choices);
        [name, score, &start.text, text_or(end, "left"), &luck.text, &loss.text, &mistakes]
            .map(String::from)
    }));
    words::columns([Left, Right, Right, Right, Right, Right, Right], &rows)
}

fn turns(game: &Match, players: &[PlayerView]) -> String {
    let farkles = if game.rules().has_farkles() { "farkle rate" } else { "" };
    let mut rows = vec![["player", "turns", "mean turn", farkles].map(String::from)];
    rows.extend(players.iter().map(
        |PlayerView { name, turns, mean_turn, farkle_rate, .. }| {
            [name, &turns.to_string(), text_or(mean_turn, ""), text_or(farkle_rate, "")]
                .map(String::from)
        },
    ));
    words::columns([Left, Right, Right, Right], &rows)
}

fn text_or<'a>(figure: &'a Option<Figure>, absent: &'a str) -> &'a str {
    figure.as_ref().map_or(absent, |figure| &figure.text)
}

fn mistakes(game: &Match, player: &PlayerView, listing: Listing) -> String {
    let terms = GameWords::of(game.rules());
    let scores = &match game.sides().len() {
        2 => terms.scores.to_lowercase(),
        _ => format!("{} v top rival", terms.score),
    };
    let aside = terms.total_before;
    let mut rows =
        vec![["cost", "turn", scores, aside, "roll", "played", "better"].map(String::from)];
    rows.extend(player.mistakes.iter().map(row));
    let more = match (player.mistake_count - player.mistakes.len(), listing) {
        (more @ 1.., Listing::Few { rest }) => format!("And {more} more: {rest}.\n"),
        _ => String::new(),
    };
    let table = words::columns([Right, Left, Left, Right, Left, Left, Left], &rows);
    format!("{}: mistakes, worst first\n{table}{more}", player.name)
}

fn row(mistake: &MistakeView) -> [String; 7] {
    let MistakeView { cost, turn, member, scores, turn_total, roll, played, better } = mistake;
    let turn = member.as_ref().map_or(turn.to_string(), |member| format!("{turn} ({member})"));
    let roll =
        roll.as_ref().map_or("offer".to_owned(), |roll| roll.iter().map(u8::to_string).collect());
    [&cost.text, &turn, scores, turn_total, &roll, played, better].map(String::from)
}
