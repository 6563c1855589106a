//! The legal moves from a roll, as a screen offers them. They need no advice.

use serde::Serialize;
use setaside_solver::{Advice, Dice, Event, Move, Position, Score, Spend};

use crate::advice::{Alternative, choice};
use crate::{slots, terms::Terms};

/// One legal keep from the roll.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct KeepView {
    pub dice: Vec<u8>,
    /// Where they lie in the roll, if it matters which die is which.
    pub places: Option<Vec<usize>>,
    /// The places under which the advice lists it, since like dice are listed once.
    pub listed_as: Option<Vec<usize>>,
    pub turn_total: i32,
    /// The button for rolling on, if the rules allow that.
    pub roll_on: Option<String>,
    /// The button for ending the turn, if the rules allow that.
    pub bank: Option<String>,
}

/// A use of the badge, or on a farkle that it could undo, going without.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SpendView {
    /// Where the dice that it acts on lie in the roll.
    pub places: Vec<usize>,
    pub button: String,
    /// As [`Alternative::action`](Alternative#structfield.action).
    pub action: String,
    /// The move, for [`Request::Line`](super::Request::Line).
    pub line: String,
}

/// The position after a legal move, and what the move causes.
fn after(position: &Position, made: Move) -> Option<(Position, Vec<Event>)> {
    let mut next = position.clone();
    next.play(made).ok().map(|events| (next, events))
}

pub fn spends(position: &Position, roll: Dice) -> Vec<SpendView> {
    let view = |made: Move| {
        let banked = |event| if let Event::Banked(total) = event { Some(total) } else { None };
        let button = match made {
            Move::Spend(spend @ Spend::Bank(_)) => {
                choice::spend_button(spend, after(position, made)?.1.into_iter().find_map(banked)?)
            }
            Move::Spend(spend) => choice::spend_button(spend, Score::default()),
            Move::Farkle => choice::GIVE_UP.to_owned(),
            _ => return None,
        };
        let places = made.dice().and_then(|dice| slots::places(dice, roll)).unwrap_or_default();
        Some(SpendView {
            places,
            button,
            action: Alternative::action(made),
            line: made.to_string(),
        })
    };
    position.legal_moves().into_iter().rev().filter_map(view).collect()
}

/// Every legal keep, the highest scoring first.
pub fn legal(position: &Position, roll: Dice, advice: Option<&Advice>) -> Vec<KeepView> {
    let moves = position.legal_moves().into_iter();
    let mut kept =
        Vec::from_iter(moves.filter(|made| !matches!(made, Move::Spend(_))).filter_map(Move::dice));
    kept.dedup();
    let view = |keep| {
        let (total, ways) = (position.total_with(keep)?, [Move::Keep(keep), Move::Bank(keep)]);
        let listed = ways.into_iter().find_map(|made| position.choice_of(advice?, made));
        let [rolled_on, banked] = ways.map(|made| after(position, made));
        Some(KeepView {
            dice: slots::in_order(keep),
            places: slots::places(keep, roll),
            listed_as: listed.and_then(|choice| slots::places(choice.keep(), roll)),
            turn_total: total.get(),
            roll_on: rolled_on
                .and_then(|(next, _)| next.stage().dice_to_roll())
                .map(choice::roll_button),
            bank: banked.map(|(_, events)| {
                let overshoots = events.contains(&Event::Overshot(total));
                choice::bank_button(Terms::of(position.rules()), total, overshoots)
            }),
        })
    };
    let mut keeps = Vec::from_iter(kept.into_iter().filter_map(view));
    tiny_sort::stable::sort_by_key(&mut keeps, |keep| -keep.turn_total);
    keeps
}
