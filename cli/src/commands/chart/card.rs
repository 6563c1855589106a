//! The words of a card.

use serde_json::{Value, json};
use setaside_solver::{Card, Dice, FarkleCard, ParCard, Score};

use super::Chart;
use super::page::{Page, Section};
use crate::words;

const FARKLE_COUNTS: [&str; 3] = ["bank at", "after one farkle", "after two in a row"];

pub fn chart(card: &Card, win_chance: Option<f64>, rules_name: &str) -> Chart {
    let (game, mut sections, mut json, (points, perfect), decimals) = match card {
        Card::Farkle(card) => {
            ("Farkle", farkle(card), farkle_json(card), (card.points(), card.perfect_points()), 2)
        }
        Card::Par(card) => {
            ("Par", par(card), par_json(card), (card.points(), card.perfect_points()), 4)
        }
    };
    let loss = (perfect - points).max(0.0);
    let mut prose = format!(
        "This card scores {points:.decimals$} points a turn, and perfect play for points \
         {perfect:.decimals$}: it loses {loss:.decimals$} a turn. It does not look at the scores, \
         so take more risk when far behind and less when far ahead, above all near the end."
    );
    if let Some(chance) = win_chance {
        let shown = words::percent(chance, 2);
        prose +=
            &format!(" Against one perfect opponent it wins {shown} of games, in place of 50%.");
        json["win_chance"] = chance.into();
    }
    sections.push(Section { heading: "What it costs", prose, table: Vec::new() });
    for (key, value) in [("points", points), ("perfect_points", perfect), ("loss", loss)] {
        json[key] = value.into();
    }
    let page = Page { title: format!("{game} card"), rules_name: rules_name.to_owned(), sections };
    Chart { text: page.text(), json, svg: page.svg() }
}

/// A label, and a cell for each number of dice from `most` down to `least`.
fn row(label: &str, (most, least): (usize, usize), cell: impl Fn(usize) -> String) -> Vec<String> {
    [label.to_owned()].into_iter().chain((least..=most).rev().map(cell)).collect()
}

fn total(total: Option<Score>) -> String {
    total.map_or("never".into(), words::score)
}

fn farkle(card: &FarkleCard) -> Vec<Section> {
    let hands = (card.dice(), 1);
    let mut table = vec![row("dice left to roll", hands, words::count)];
    for (farkles, label) in FARKLE_COUNTS.iter().enumerate().take(card.farkle_counts()) {
        table.push(row(label, hands, |dice| total(card.bank_at(farkles, dice))));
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
            least => total(least),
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

fn farkle_json(card: &FarkleCard) -> Value {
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

fn par(card: &ParCard) -> Vec<Section> {
    let faces = |dice| match card.least_face(dice) {
        Some(6) => "6".to_owned(),
        Some(5) => "5 or 6".to_owned(),
        least => format!("{} to 6", least.unwrap_or(1)),
    };
    let sum = |dice| card.least_sum(dice).unwrap_or(0).to_string();
    let rule = Section {
        heading: "What to keep",
        prose:
            "Always set the highest die aside. Then go through the others, highest first. Count \
                the dice that are not yet aside, this one included, and look below. If they reach \
                the sum, keep them all. If this one shows the face, keep it and go on. If neither, \
                roll them."
                .into(),
        table: vec![
            row("dice not yet aside", (4, 1), words::count),
            row("keep all at a sum of", (4, 1), sum),
            row("or else keep a", (4, 1), faces),
        ],
    };
    let rolls = ["66521", "65542", "66554", "43321", "6553", "554", "54", "63"];
    let examples = rolls.into_iter().filter_map(|roll| roll.parse().ok());
    let examples = examples.map(|roll| vec![words::faces(roll), words::faces(card.keep(roll))]);
    let table = [vec!["roll".into(), "keep".into()]].into_iter().chain(examples).collect();
    vec![
        rule,
        Section {
            heading: "For example",
            prose: "The dice that are already aside make no difference.".into(),
            table,
        },
    ]
}

fn par_json(card: &ParCard) -> Value {
    let keeps = (1..=4).map(|dice| json!({"dice": dice, "least_sum": card.least_sum(dice), "least_face": card.least_face(dice)}));
    json!({"game": "par", "keeps": Value::from_iter(keeps)})
}
