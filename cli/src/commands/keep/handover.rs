//! What a bank hands to the other players: dice under High Stakes, and points under Welfare.

use setaside_solver::{Advice, Choice, Gift, Score};

use crate::words;

/// A choice that ends the turn, for the `then` column.
pub fn ending(choice: &Choice) -> String {
    let verb = if choice.overshoots() { "overshoot" } else { "bank" };
    let gift = choice.gift().map(|gift| format!(", give {}", words::score(gift.points())));
    let offer = choice.offered_dice().map(|dice| format!(", offer {}", words::count(dice)));
    format!("{verb}{}{}", gift.unwrap_or_default(), offer.unwrap_or_default())
}

/// The lines that follow the headline: what `best` hands over, and who would receive points.
pub fn sentences(advice: &Advice, best: &Choice, scores: &[Score]) -> String {
    let mut text = String::new();
    if let Some(gift) = best.gift() {
        let (points, receiver) = (words::score(gift.points()), receiver(&gift, scores));
        text += &format!("That gives {points} points to {receiver}.\n");
    } else if let Some(gift) = advice.choices().iter().find_map(Choice::gift) {
        text += &format!("Passing the target would give points to {}.\n", receiver(&gift, scores));
    }
    if let Some(dice) = best.offered_dice() {
        text += &format!("The next player is offered the {} left.\n", words::dice(dice));
    }
    text
}

fn receiver(gift: &Gift, scores: &[Score]) -> String {
    let score = scores.get(gift.seat()).map(|&score| format!(", who has {}", words::score(score)));
    format!("the {} player{}", words::SEATS[gift.seat()], score.unwrap_or_default())
}
