//! A whole answer as lines of text.

use setaside_solver::{Action, Advice, Position};

use super::{Rolled, ranking, remarks};
use crate::terms::GameWords;
use crate::words::Align::{Left, Right};
use crate::words::{self, Listing};

/// Paragraphs: the advice, any `why`, the choices or else everyone's chance, and any footnote.
pub fn text(position: &Position, advice: &Advice, why: Option<&str>, listing: Listing) -> String {
    let rolled = Rolled::of(position);
    let mut text = remarks::headline(position, advice, rolled) + "\n";
    text.extend(remarks::consequences(position, advice).into_iter().map(|line| line + "\n"));
    text.extend(why.map(|why| format!("\n{why}\n")));
    let table = match rolled.roll {
        Some(_) => (advice.best().filter(|best| best.action() != Action::Win))
            .map(|_| ranking::alternatives(advice, rolled, listing)),
        None => seats(position, advice),
    };
    let gap = if table.is_some() || why.is_some() { "\n" } else { "" };
    text.extend(table.map(|table| format!("\n{table}")));
    let is_new = |note: &String| !why.is_some_and(|why| why.contains(note));
    text.extend(
        remarks::footnote(position, advice).filter(is_new).map(|note| format!("{gap}{note}\n")),
    );
    text
}

fn seats(position: &Position, advice: &Advice) -> Option<String> {
    let held = GameWords::of(position.rules()).score;
    let to_win = words::heading("to win", advice.is_exact());
    let mut rows = vec![["player", held, &to_win].map(String::from)];
    let seats = words::SEATS.into_iter().zip(position.standings());
    for ((player, standing), chance) in seats.zip(advice.chances()?) {
        let chance =
            if standing.is_out { "out".into() } else { words::percent(chance.number(), 1) };
        rows.push([player.to_owned(), words::standing(standing), chance]);
    }
    Some(words::columns([Left, Right, Right], &rows))
}
