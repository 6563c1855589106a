//! What a score keeper looks up: the turns so far, and the game's own rules.

use serde::Serialize;
use setaside_solver::{Error, Event, Match, Move, Objective, Rules};

use super::narration;
use crate::terms::GameWords;
use crate::words::{self, Align};

/// A finished turn, or a change to the scoreboard.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PastTurn {
    /// From 1, counting everyone's, as a review does. A change to the scoreboard has none.
    pub number: Option<usize>,
    pub text: String,
    /// The side's score after its turn.
    pub score: Option<String>,
}

/// The first comes first.
pub fn past_turns(game: &Match) -> Result<Vec<PastTurn>, Error> {
    let (mut replay, mut past, mut turns) = (game.restarted(), Vec::new(), 0);
    for (made, by) in game.moves() {
        let (who, side, before) = (replay.roller().to_owned(), replay.mover(), replay.scores());
        let events = replay.apply(made, by)?;
        let is_turn = events.contains(&Event::TurnEnded);
        if !is_turn && !made.is_amendment() {
            continue;
        }
        turns += usize::from(is_turn);
        let change = (made.is_amendment() || made == Move::Skip)
            .then(|| narration::announce(&replay, (&who, side), (made, by), &before));
        let caused = events.iter().map(|&event| narration::event(&replay, &who, side, event));
        past.push(PastTurn {
            number: is_turn.then_some(turns),
            text: Vec::from_iter(change.into_iter().chain(caused).flatten()).join(" "),
            score: is_turn.then(|| words::score(replay.standing(side).score)),
        });
    }
    Ok(past)
}

pub fn turns_text(game: &Match) -> Result<String, Error> {
    let row = |PastTurn { number, text, score }| {
        [number.map(|number| number.to_string()), score, Some(text)].map(Option::unwrap_or_default)
    };
    let mut rows = vec![["turn", GameWords::of(game.rules()).score, ""].map(String::from)];
    rows.extend(past_turns(game)?.into_iter().map(row));
    Ok(match rows.len() {
        1 => "No turn has been played yet.".to_owned(),
        _ => words::columns([Align::Right, Align::Right, Align::Left], &rows),
    })
}

pub fn rules_text(game: &Match) -> String {
    let rules = game.rules();
    let plain = Rules::preset("core");
    let is_set =
        |key: &&str| plain.as_ref().is_ok_and(|plain| plain.value(key) != rules.value(key));
    let for_several = ["pits", "barred", "exact_finish", "high_stakes", "welfare"];
    let alone = match words::stake(rules) {
        _ if game.position().objective() == Objective::Win => String::new(),
        Some(stake) => format!("Alone, you play by rounds, with no {stake} at stake.\n"),
        None if rules.has_farkles() && for_several.iter().any(is_set) => {
            "Alone, you play without pits, bars, an exact finish, offers or gifts.\n".to_owned()
        }
        None => String::new(),
    };
    let scoring =
        rules.scoring_table().into_iter().map(|row| [row.label, words::score(row.points)]);
    let scoring = words::columns([Align::Left, Align::Right], &Vec::from_iter(scoring));
    format!("{scoring}\n{}\n{alone}", rules.summary().join("\n"))
}
