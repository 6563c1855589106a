//! A drill's position, and the verdict on its answer, laid out for a front end.

use serde::Serialize;
use setaside_solver::{Error, Fact, Objective, Position, Stage};

use super::Drill;
use super::natural::{CLOSE_ENOUGH, cost};
use super::progress::Source;
use crate::advice::{Answer, Rolled, choice};
use crate::advising::CurrentAdvice;
use crate::session::{self, MoveView};
use crate::slots::{self, SlotView};
use crate::{tables::Tables, terms::GameWords, words};

#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct DrillView {
    /// How many answers were right, and how many positions wait.
    pub tally: String,
    /// The habit in focus, and where the position is from, a sentence each.
    pub notes: Vec<String>,
    /// Those whose mistakes in games are waiting, once for each.
    pub names: Vec<String>,
    /// How the game is won, and how near its end is.
    pub goal: String,
    pub scores_heading: &'static str,
    /// Each player's name, score and remarks, the mover's first.
    pub sides: Vec<(String, String, String)>,
    /// What is asked, or why there is no position.
    pub prompt: String,
    pub roll: Vec<u8>,
    pub slots: Vec<SlotView>,
    /// The legal choices, until one is made.
    pub moves: Vec<MoveView>,
    pub cannot_finish: &'static str,
    pub verdict: Option<Verdict>,
    pub is_provisional: bool,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Verdict {
    pub is_right: bool,
    /// The player's choice, by its [line](crate::advice::Alternative::line).
    pub line: String,
    /// What that cost, in a sentence.
    pub text: String,
    pub why: Option<String>,
    pub advice: Answer,
}

impl<T: Tables> Drill<T> {
    pub fn view(&mut self) -> Result<DrillView, Error> {
        let progress = &self.progress;
        let waiting = progress.waiting.iter().filter(|item| self.focus.admits(item)).count();
        let names = progress.waiting.iter().map(|item| item.name.clone());
        let habit = self.focus.habit;
        let mut view = DrillView {
            tally: format!("{} of {} right, {waiting} to redo", progress.right, progress.answered),
            notes: Vec::from_iter(habit.map(|habit| format!("The habit to break: {habit}."))),
            names: Vec::from_iter(names.filter(|name| !name.is_empty())),
            prompt: match habit {
                _ if !self.is_empty => "The first position comes once these rules are solved.",
                Some(_) => "No position was found where that habit tempts a player under these rules. If it comes from games under other rules, choose those.",
                None => "Under these rules, no position was found where a tempting choice is costly.",
            }
            .to_owned(),
            ..DrillView::default()
        };
        if let (Some(item), Some(position)) = (&progress.now, self.position()?) {
            view.notes.extend(match item.source {
                Source::Missed => Some("You got this one wrong before.".to_owned()),
                Source::Played => Some(format!("{} got this one wrong in a game.", item.name)),
                Source::Drawn => None,
            });
            let current = self.consult(&position)?;
            if current.advice().is_some() && !current.lacks_table() {
                describe(&position, &mut view);
                match self.progress.answer.clone() {
                    Some(line) => view.verdict = verdict(&position, &current, line)?,
                    None => view.moves = session::choices(&position, None),
                }
            }
        }
        view.is_provisional = !self.awaited.is_empty();
        Ok(view)
    }
}

/// From the advice as it is now, which a better table may have changed since the answer.
fn verdict(
    position: &Position,
    current: &CurrentAdvice,
    line: String,
) -> Result<Option<Verdict>, Error> {
    let Some((advice, mut answer)) = current.advice().zip(current.answer()) else {
        return Ok(None);
    };
    let made = position.read_move(&line).ok().flatten();
    let Some(chosen) = made.and_then(|made| position.choice_of(advice, made)) else {
        return Ok(None);
    };
    let is_right = cost(position, advice, chosen) < CLOSE_ENOUGH;
    let text = match session::price(position, advice, chosen) {
        None => "Right.".to_owned(),
        Some(price) if is_right => format!("Close enough: that costs only {price}."),
        Some(price) => {
            format!("Wrong: to {} costs {price}.", choice::wording(chosen, Rolled::of(position)))
        }
    };
    let why = current.why(made)?;
    answer.notes.retain(|note| !why.as_ref().is_some_and(|why| why.contains(note)));
    Ok(Some(Verdict { is_right, line, text, why, advice: answer }))
}

fn describe(position: &Position, view: &mut DrillView) {
    let (rules, is_for_win) = (position.rules(), position.objective() == Objective::Win);
    let seat = position.seat().filter(|_| is_for_win && rules.facts().contains(&Fact::Seat));
    view.scores_heading = GameWords::scores_heading(position);
    let goal = [
        Some(match is_for_win {
            true => format!("Won by {}.", rules.goal()),
            false => format!("Play for {}.", GameWords::of(rules).aim),
        }),
        session::countdown(position).filter(|_| is_for_win),
        seat.map(|seat| format!("You have seat {seat} in the round.")),
    ];
    view.goal = Vec::from_iter(goal.into_iter().flatten()).join(" ");
    for (seat, standing) in position.standings().into_iter().enumerate() {
        let name = match seat {
            0 => "You".to_owned(),
            _ if position.players() == 2 => "Opponent".to_owned(),
            _ => words::capitalised(words::SEATS[seat]),
        };
        let side = (position.seat().unwrap_or(1) - 1 + seat) % 2;
        let mut remarks = session::remarks_on(position, standing, side);
        remarks
            .extend(rules.kits().filter(|_| seat > 0).and_then(|kits| slots::names(&kits[side])));
        let score = if is_for_win { words::standing(standing) } else { String::new() };
        if is_for_win || !remarks.is_empty() {
            view.sides.push((name, score, remarks.join(", ")));
        }
    }
    let (so_far, needed) = (session::so_far(position), session::needed(position));
    view.prompt = match position.stage() {
        Stage::Offer { dice, points, .. } => format!(
            "You are offered {}, starting at {}{needed}: take or fresh?",
            words::dice(dice),
            words::score(points)
        ),
        _ => session::with_dice_needed(format!("Your roll{so_far}{needed}."), position),
    }
    .replace(", and needs", ", and you need");
    if position.setup().is_badge_used {
        view.prompt += " The badge has changed it already.";
    }
    view.roll = slots::in_order(position.stage().roll().unwrap_or_default());
    view.slots = slots::views(position.kit(), &slots::in_play(position).unwrap_or_default());
    view.cannot_finish = GameWords::of(rules).cannot_finish;
}
