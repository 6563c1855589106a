//! Progress in words and figures. A screen draws these, and the report sets them in columns.

use std::rc::Rc;

use serde::Serialize;
use setaside_solver::Rules;

use super::memo::Play;
use super::summary::{GameSummary, SideSummary};
use crate::advice::{Certainty, Figure};
use crate::habits::{Habit, ranked};
use crate::review::{lost, lucky};
use crate::words;

/// The trend is the mean of so many games.
pub(super) const TREND_GAMES: usize = 10;

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ProgressView {
    pub certainty: Certainty,
    /// In the order in which they first appear.
    pub players: Vec<PlayerProgress>,
    pub notes: Vec<String>,
}

/// Loss, luck and costs are means over the games in `losses`. Their numbers are chances, and their
/// texts are in percentage points.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PlayerProgress {
    /// As it was last spelt.
    pub name: String,
    pub is_program: bool,
    pub games: usize,
    pub finished: usize,
    /// A shared win counts by its share. The text is as in `12 of 20`.
    pub wins: Figure,
    /// The loss in each game that holds choices of theirs, the oldest first.
    pub losses: Vec<f64>,
    /// After each of those, the mean of the latest few.
    pub trend: Vec<f64>,
    pub loss: Option<Figure>,
    pub luck: Option<Figure>,
    /// The dearest first.
    pub habits: Vec<HabitView>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct HabitView {
    pub key: &'static str,
    pub name: &'static str,
    pub cost: Figure,
    /// The latest rules under which the player showed it.
    #[serde(skip)]
    pub rules: Rules,
}

/// A player's side in one game.
type Appearance<'a> = (&'a SideSummary, &'a Rules);

impl ProgressView {
    /// `games` come the oldest first.
    pub fn new(games: &[&GameSummary]) -> Self {
        // The program is nobody's namesake.
        let mut players: Vec<((String, bool), Vec<Appearance>)> = Vec::new();
        for game in games {
            for side in &game.sides {
                let (key, seen) =
                    ((side.name.to_lowercase(), side.is_program), (side, &*game.rules));
                match players.iter_mut().find(|(known, _)| *known == key) {
                    Some((_, appearances)) => appearances.push(seen),
                    None => players.push((key, vec![seen])),
                }
            }
        }
        Self {
            certainty: match games.iter().any(|game| game.awaited.is_some()) {
                true => Certainty::Provisional,
                false => Certainty::new(games.iter().all(|game| game.is_exact)),
            },
            players: players.iter().map(|(_, seen)| PlayerProgress::new(seen)).collect(),
            notes: notes(games),
        }
    }
}

impl PlayerProgress {
    fn new(appearances: &[Appearance]) -> Self {
        let (mut finished, mut wins, mut luck) = (0, 0.0, 0.0);
        let (mut losses, mut trend, mut costs) = (Vec::new(), Vec::new(), Vec::new());
        for (side, _) in appearances {
            finished += usize::from(side.result.is_some());
            wins += side.result.unwrap_or(0.0);
            if let Some(play) = &side.play {
                luck += play.luck;
                losses.push(play.loss);
                trend.push(mean(&losses[losses.len().saturating_sub(TREND_GAMES)..]));
                costs.extend_from_slice(&play.habits);
            }
        }
        let (latest, rated) = (appearances[appearances.len() - 1], losses.len() as f64);
        let habit = |(habit, cost): (Habit, f64)| {
            let shows = |play: &Play| play.habits.iter().any(|&(shown, _)| shown == habit);
            let last = appearances.iter().rfind(|(side, _)| side.play.as_ref().is_some_and(shows));
            let rules = last.unwrap_or(&latest).1.clone();
            HabitView { key: habit.key(), name: habit.words(), cost: lost(cost / rated), rules }
        };
        let won = format!("{wins:.1}");
        Self {
            name: latest.0.name.clone(),
            is_program: latest.0.is_program,
            games: appearances.len(),
            finished,
            wins: Figure {
                number: wins,
                text: format!("{} of {finished}", won.strip_suffix(".0").unwrap_or(&won)),
            },
            loss: (rated > 0.0).then(|| lost(mean(&losses))),
            luck: (rated > 0.0).then(|| lucky(luck / rated)),
            habits: ranked(costs).into_iter().map(habit).collect(),
            losses,
            trend,
        }
    }
}

pub(super) fn mean(numbers: &[f64]) -> f64 {
    numbers.iter().sum::<f64>() / numbers.len() as f64
}

fn notes(games: &[&GameSummary]) -> Vec<String> {
    type Test = fn(&GameSummary) -> bool;
    let kinds: [(Test, &str); 6] = [
        (|game| game.awaited.is_some(), "Counted for wins alone until the rules are solved"),
        (
            |game| {
                let has_only_result =
                    |side: &SideSummary| side.play.is_none() && side.result.is_some();
                game.awaited.is_none() && game.sides.iter().any(has_only_result)
            },
            "Counted for wins alone where a player has no choice on record, as with totals",
        ),
        (
            |game| game.sides.iter().any(|side| side.result.is_none()),
            "Unfinished, so counted for loss and luck so far, and not for wins",
        ),
        (|game| game.sides.is_empty(), "Left out, since play for points has no winning chance"),
        (
            |game| game.sides.iter().any(|side| side.is_team),
            "With a team, which counts as one player under its own name",
        ),
        (|game| !game.is_exact, "Resting on estimated chances"),
    ];
    let mut notes = vec![
        "Loss is the winning chance that a player's choices give up in a game, and luck is what \
         their own rolls add. Both are in percentage points, as is the cost of each habit."
            .to_owned(),
    ];
    for (test, note) in kinds {
        let count = games.iter().filter(|game| test(game)).count();
        if count > 0 {
            notes.push(format!("{note}: {count} game{}.", words::plural(count)));
        }
    }
    if games.iter().any(|game| !Rc::ptr_eq(&game.rules, &games[0].rules)) {
        let note =
            "The rules differ between these games, and a longer game has room for more loss.";
        notes.push(note.to_owned());
    }
    notes
}
