//! The words of a Farkle card.

use serde_json::{Value, json};
use setaside_solver::{Dice, FarkleCard, Rules, Score};

use super::{Card, Section, Table, row};
use crate::chart::total_or_never;
use crate::words;

const FARKLE_COUNTS: [&str; 3] = ["bank at", "after one farkle", "after two in a row"];

pub(super) fn describe(card: &FarkleCard, rules: &Rules) -> Card {
    Card {
        sections: sections(card, rules),
        json: json(card),
        points: card.points,
        perfect: card.perfect_points,
        decimals: 2,
    }
}

fn scoring(card: &FarkleCard, rules: &Rules) -> Section {
    let rows = rules.scoring_table().into_iter();
    let prices = rows.map(|row| [row.label, words::score(row.points)]);
    let prose = match card.adds_on {
        true => "Dice count the way that scores most. Only adding on spans two rolls.",
        false => "Dice combine only within one roll, and count the way that scores most.",
    };
    Section { heading: "What scores", prose: prose.into(), table: Table::List(prices.collect()) }
}

fn sections(card: &FarkleCard, rules: &Rules) -> Vec<Section> {
    let hands = (card.dice(), 1);
    let mut table = vec![row("dice left to roll", hands, words::count)];
    for (farkles, label) in FARKLE_COUNTS.iter().enumerate().take(card.farkle_counts()) {
        table.push(row(label, hands, |dice| total_or_never(card.bank_at(farkles, dice))));
    }
    let mut prose = format!(
        "Always bank if it wins the game. Otherwise, if you kept all that scores, bank once your \
         turn has come to the total below. Hot dice leave {} to roll.",
        words::count(card.dice())
    );
    if let Some(opening) = card.opening {
        prose += &format!(" Your first bank also needs {}.", words::score(opening));
    }
    let table = Table::Headed(table);
    let mut sections =
        vec![scoring(card, rules), keeps(card), Section { heading: "When to bank", prose, table }];
    if card.has_offers() {
        let offers = (card.dice() - 1, 1);
        let least = |dice| match card.take_at(dice) {
            Some(least) if least.get() == 0 => "any".to_owned(),
            least => total_or_never(least),
        };
        sections.push(Section {
            heading: "When to take an offer",
            prose: "Take the dice if they start your turn at this total or more.".into(),
            table: Table::Headed(vec![
                row("dice on offer", offers, words::count),
                row("take at", offers, least),
            ]),
        });
    }
    sections
}

fn keeps(card: &FarkleCard) -> Section {
    let (heading, scoring) = ("What to keep", card.scoring_dice());
    let is_listed = |&rolled: &usize| scoring.iter().any(|&dice| card.keep(rolled, dice).is_some());
    let Some(fewest) = (1..=card.dice()).find(is_listed) else {
        let prose = "Keep the dice that score the most.".into();
        return Section { heading, prose, table: Table::None };
    };
    let rolls = || (fewest..=card.dice()).rev();
    let mut header = vec!["if these score".to_owned(), "keep only".to_owned()];
    header.extend(rolls().map(|rolled| format!("{} rolled", words::count(rolled))));
    let mut table = vec![header];
    for scoring in scoring {
        let mut parts: Vec<Dice> = Vec::new();
        for (part, _) in rolls().filter_map(|rolled| card.keep(rolled, scoring)) {
            if parts.contains(&part) {
                continue;
            }
            parts.push(part);
            let when = |rolled| match card.keep(rolled, scoring).filter(|keep| keep.0 == part) {
                None => "-".to_owned(),
                Some((_, most)) if most.get() == 0 => "first roll".to_owned(),
                Some((_, most)) => format!("up to {}", words::score(most)),
            };
            let dice = [words::faces(scoring), words::kept(part, scoring)];
            table.push(dice.into_iter().chain(rolls().map(when)).collect());
        }
    }
    let mut prose =
        "Keep all the dice that score, except in the cases below: there, keep fewer and \
                     roll on. Look under the number of dice you rolled. \"Up to\" means the points \
                     you had in this turn before the roll, \"first roll\" that you had none, and a \
                     dash that the line does not apply."
            .to_owned();
    if card.adds_on {
        prose += " Once you have a set to add on to, always keep them all.";
    }
    if card.farkle_counts() > 1 {
        prose += " After two farkles in a row, always keep them all.";
    }
    Section { heading, prose, table: Table::Headed(table) }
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
        "opening": card.opening.map(Score::get),
        "bank_at": Value::from_iter(banks),
        "keeps": Value::from_iter(keeps),
        "take_at": Value::from_iter(takes),
    })
}
