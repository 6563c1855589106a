//! The mover's legal choices, as a screen offers them. They need no advice.

use serde::Serialize;
use setaside_solver::{Advice, Event, Move, Position};

use crate::advice::{Alternative, choice};
use crate::slots::{self, SlotView};
use crate::terms::GameWords;

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct MoveView {
    /// The move, for [`Request::Line`](super::Request::Line).
    pub line: String,
    /// The line under which the advice lists it, since like dice are listed once.
    pub listed_as: Option<String>,
    /// As [`Alternative::action`](Alternative#structfield.action).
    pub action: String,
    /// The dice of the roll that it acts on, and where they lie if it matters which die is which.
    pub dice: Vec<u8>,
    pub places: Option<Vec<usize>>,
    pub button: String,
    /// The first die of the roll that follows it, if that has a name.
    pub next_die: Option<SlotView>,
}

pub fn choices(position: &Position, advice: Option<&Advice>) -> Vec<MoveView> {
    let view = |made: Move| {
        let mut next = position.clone();
        let events = next.play(made).unwrap_or_default();
        let banked =
            |event: &Event| if let Event::Banked(total) = *event { Some(total) } else { None };
        let kept = made.dice().and_then(|dice| position.total_with(dice));
        let total = events.iter().find_map(banked).or(kept).unwrap_or_default();
        let (left, overshoots) =
            (next.stage().dice_to_roll(), events.contains(&Event::Overshot(total)));
        let listed = advice.and_then(|advice| position.choice_of(advice, made));
        MoveView {
            line: made.to_string(),
            listed_as: listed.map(|choice| Move::from(choice).to_string()),
            action: Alternative::action(made),
            dice: slots::in_order(made.dice().unwrap_or_default()),
            places: made
                .dice()
                .zip(position.stage().roll())
                .and_then(|(dice, roll)| slots::places(dice, roll)),
            next_die: slots::due(&next, 0),
            button: choice::button(
                if events.contains(&Event::Farkled(total)) { Move::Farkle } else { made },
                total,
                left.unwrap_or(0),
                overshoots,
                GameWords::of(position.rules()),
            ),
        }
    };
    position.legal_moves().into_iter().map(view).collect()
}
