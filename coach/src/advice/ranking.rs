//! The choices after a roll, best first, as columns.

use setaside_solver::{Advice, Objective};

use super::choice;
use super::rolled::Rolled;
use crate::terms::GameWords;
use crate::words::Align::{Left, Right};
use crate::words::{self, Listing};

const BEST_FEW: usize = 6;

/// The headings over the turn's total, the value, the cost and the side chance.
pub(super) fn headings(advice: &Advice, terms: &GameWords) -> [String; 4] {
    let worth = if advice.objective() == Objective::Win { "to win" } else { "worth" };
    let [worth, costs] = [worth, "costs"].map(|name| words::heading(name, advice.is_exact()));
    [terms.total.to_owned(), worth, costs, terms.side_chance.to_owned()]
}

pub fn alternatives(advice: &Advice, rolled: Rolled<'_>, listing: Listing) -> String {
    let (choices, terms) = (advice.choices(), rolled.terms);
    let extra = choices.iter().position(|choice| choice.action() == terms.asked_about);
    let is_listed = |rank| rank < listing.most(BEST_FEW) || Some(rank) == extra;
    let [total, worth, costs, chance] = headings(advice, terms);
    let has_badge = choices.iter().any(|one| one.keep().is_empty());
    let mut rows = vec![[
        if has_badge { "dice" } else { "keep" }.to_owned(),
        total,
        "then".to_owned(),
        worth,
        costs,
        chance,
    ]];
    rows.extend(choices.iter().enumerate().filter(|&(rank, _)| is_listed(rank)).map(|(_, one)| {
        let dice = choice::dice_of(one);
        [
            words::faces(if rolled.mixed_kit().is_some() { dice } else { dice.unordered() }),
            words::score(one.turn_total()),
            choice::then(one, rolled.is_for_chips),
            choice::value(advice, one, terms),
            choice::cost_text(advice, one, terms),
            choice::side_chance(one).map(|odds| words::percent(odds, 1)).unwrap_or_default(),
        ]
    }));
    let text = words::columns([Left, Right, Left, Right, Right, Right], &rows);
    match (choices.len() + 1 - rows.len(), listing) {
        (hidden @ 1.., Listing::Few { rest }) => format!("{text}and {hidden} more ({rest})\n"),
        _ => text,
    }
}
