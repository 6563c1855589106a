//! Advice laid out for a screen, which need only draw it.

use serde::Serialize;
use setaside_solver::{Advice, Choice, Move, Position};

use super::question::{Assumption, Question, aim};
use super::{Rolled, choice, json, ranking, remarks};
use crate::{slots, words};

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Answer {
    /// What to do, and what it is worth.
    pub line: String,
    /// `win` or `points`, which is what the values measure.
    pub objective: &'static str,
    /// The same in words, with the scores.
    pub aim: String,
    pub certainty: Certainty,
    /// Every choice, the advised one first. A farkle has none.
    pub alternatives: Vec<Alternative>,
    pub headings: Headings,
    /// Before a roll, for the win: everyone's chance, the mover's first.
    pub chances: Vec<Figure>,
    pub notes: Vec<String>,
    pub assumptions: Vec<Assumption>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(rename_all = "snake_case")]
pub enum Certainty {
    Exact,
    Estimated,
    /// The best that is to be had until a table is solved.
    Provisional,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Alternative {
    /// The move, as it is typed. It tells one alternative from another.
    pub line: String,
    /// The dice that it keeps, or that its badge changes.
    pub keep: Vec<u8>,
    /// Where they lie in the roll, if it matters which die is which.
    pub places: Option<Vec<usize>>,
    /// Their slots, from 1, if the dice differ.
    pub slots: Vec<usize>,
    /// `bank`, `roll`, `take` or `fresh`, or else its line without the dice, as `badge keep`.
    pub action: String,
    pub ends_turn: bool,
    /// As in `Keep both 1s and roll four dice`.
    pub wording: String,
    /// What follows the keep, as in `roll four`.
    pub then: String,
    /// For a button that makes this choice, as in `Roll four` or `Bank 450`.
    pub button: String,
    pub value: Figure,
    pub cost: Figure,
    /// The risk of a farkle on rolling on, or the chance of making par.
    pub side_chance: Option<Figure>,
}

/// What to call the figures of an [`Alternative`].
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Headings {
    pub value: String,
    pub cost: String,
    pub side_chance: String,
}

/// A number to draw with, and the same to read.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Figure {
    pub number: f64,
    pub text: String,
}

impl Figure {
    pub fn chance(number: f64) -> Self {
        Self { number, text: words::percent(number, 1) }
    }
}

impl Certainty {
    pub fn new(is_exact: bool) -> Self {
        if is_exact { Self::Exact } else { Self::Estimated }
    }
}

impl Answer {
    pub fn new(question: &Question, advice: &Advice) -> Self {
        let position = &question.position;
        let rolled = Rolled { is_drawn: true, ..Rolled::of(position) };
        let [_, value, cost, side_chance] = ranking::headings(advice, rolled.terms);
        let chances = advice.chances().unwrap_or_default().iter();
        let mut notes = remarks::consequences(position, advice);
        notes.extend(remarks::footnote(position, advice));
        Self {
            line: remarks::headline(position, advice, rolled),
            objective: json::objective(advice),
            aim: aim(position),
            certainty: Certainty::new(advice.is_exact()),
            alternatives: (advice.choices().iter())
                .map(|choice| Alternative::new(rolled, advice, choice))
                .collect(),
            headings: Headings { value, cost, side_chance },
            chances: chances.map(|chance| Figure::chance(chance.number())).collect(),
            notes,
            assumptions: question.caveats(advice),
        }
    }

    /// Marks advice that awaits a table: an estimate, or else that on the position `for_points`.
    pub(crate) fn provisional(mut self, for_points: Option<&Position>) -> Self {
        if let Some(position) = for_points {
            self.aim = aim(position);
            let note =
                "Until these rules are solved, the advice plays for points, not for the win.";
            self.notes.push(note.to_owned());
        }
        Self { certainty: Certainty::Provisional, ..self }
    }
}

impl Alternative {
    pub(crate) fn action(made: Move) -> String {
        let line = if let Move::Keep(_) = made { "roll".to_owned() } else { made.to_string() };
        line.trim_end_matches(|letter: char| !letter.is_lowercase()).to_owned()
    }

    fn new(rolled: Rolled<'_>, advice: &Advice, one: &Choice) -> Self {
        let (terms, dice) = (rolled.terms, choice::dice_of(one));
        Self {
            line: Move::from(one).to_string(),
            keep: slots::in_order(dice),
            places: rolled.roll.and_then(|roll| slots::places(dice, roll)),
            slots: Vec::from_iter(
                slots::filled(dice)
                    .iter()
                    .filter(|_| rolled.mixed_kit().is_some())
                    .map(|slot| slot + 1),
            ),
            action: Self::action(one.into()),
            ends_turn: choice::ends_turn(one),
            wording: words::capitalised(&choice::wording(one, rolled)),
            then: choice::then(one, rolled.is_for_chips),
            button: choice::button(
                if one.is_forfeit() { Move::Farkle } else { one.into() },
                one.turn_total(),
                one.dice_left(),
                one.overshoots(),
                terms,
            ),
            value: Figure { number: one.value().number(), text: choice::value(advice, one, terms) },
            cost: Figure {
                number: choice::cost(advice, one),
                text: choice::cost_text(advice, one, terms),
            },
            side_chance: choice::side_chance(one).map(Figure::chance),
        }
    }
}
