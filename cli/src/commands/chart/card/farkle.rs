//! The words of a Farkle card.

use serde_json::{Value, json};
use setaside_solver::{Dice, FarkleCard, Score};

use super::{Card, Section, row};
use crate::commands::chart::total_or_never;
use crate::words;

const FARKLE_COUNTS: [&str; 3] = ["bank at", "after one farkle", "after two in a row"];

pub fn describe(card: &FarkleCard) -> Card {
    Card {
        game: "Farkle",
        sections: sections(card),
        json: json(card),
        points: card.points(),
        perfect: card.perfect_points(),
        decimals: 2,
    }
}

fn sections(card: &FarkleCard) -> Vec<Section> {
    let hands = (card.dice(), 1);
    let mut table = vec![row("dice left to roll", hands, words::count)];
    for (farkles, label) in FARKLE_COUNTS.iter().enumerate().take(card.farkle_counts()) {
        table.push(row(label, hands, |dice| total_or_never(card.bank_at(farkles, dice))));
    }
    let mut prose = format!(
        "If you kept them all, bank once the turn has come to this total, and until then roll on. \
         Hot dice leave {} to roll.",
        words::count(card.dice())
    );
    if let Some(opening) = card.opening() {
        prose += &format!(" Until you are on the board, you also need {}.", words::score(opening));
    }
    let mut sections = vec![keeps(card), Section { heading: "When to bank", prose, table }];
    if card.has_offers() {
        let offers = (card.dice() - 1, 1);
        let least = |dice| match card.take_at(dice) {
            Some(least) if least.get() == 0 => "any".to_owned(),
            least => total_or_never(least),
        };
        sections.push(Section {
            heading: "When to take an offer",
            prose: "Take the dice if they start your turn at this total or more.".into(),
            table: vec![row("dice on offer", offers, words::count), row("take at", offers, least)],
        });
    }
    sections
}

fn keeps(card: &FarkleCard) -> Section {
    let (heading, scoring) = ("What to keep", card.scoring_dice());
    let is_listed = |&rolled: &usize| scoring.iter().any(|&dice| card.keep(rolled, dice).is_some());
    let Some(fewest) = (1..=card.dice()).find(is_listed) else {
        let prose = "Keep the dice that score the most.".into();
        return Section { heading, prose, table: Vec::new() };
    };
    let rolls = (card.dice(), fewest);
    let line = |&scoring: &Dice| {
        row(&words::faces(scoring), rolls, |rolled| match card.keep(rolled, scoring) {
            _ if rolled < scoring.len() => String::new(),
            None => "all".into(),
            Some((keep, most)) => format!("{} ({})", words::faces(keep), words::score(most)),
        })
    };
    let mut prose = "On the left, find the dice that score the most, and on top how many you rolled. \
                     If your turn before this roll was at most the total in brackets, keep only the \
                     dice shown and roll on. In every other case, keep them all."
        .to_owned();
    if card.farkle_counts() > 1 {
        prose += " After two farkles in a row, always keep them all.";
    }
    let header = row("scoring dice, of", rolls, words::count);
    Section {
        heading,
        prose,
        table: [header].into_iter().chain(scoring.iter().map(line)).collect(),
    }
}

fn json(card: &FarkleCard) -> Value {
    let hands = || 1..=card.dice();
    let banks = (0..card.farkle_counts()).flat_map(|farkles| {
        hands().map(move |dice| {
            json!({"farkles": farkles, "dice": dice, "total": card.bank_at(farkles, dice).map(Score::get)})
        })
    });
    let keeps = card.scoring_dice().into_iter().flat_map(|scoring| {
        hands().filter_map(move |rolled| {
            let (keep, most) = card.keep(rolled, scoring)?;
            let [scoring, keep] = [scoring, keep].map(|dice| Vec::from_iter(dice.faces()));
            Some(json!({"dice": rolled, "scoring": scoring, "keep": keep, "up_to": most.get()}))
        })
    });
    let offers = (1..card.dice()).filter(|_| card.has_offers());
    let takes =
        offers.map(|dice| json!({"dice": dice, "total": card.take_at(dice).map(Score::get)}));
    json!({
        "game": "farkle",
        "opening": card.opening().map(Score::get),
        "bank_at": Value::from_iter(banks),
        "keeps": Value::from_iter(keeps),
        "take_at": Value::from_iter(takes),
    })
}
