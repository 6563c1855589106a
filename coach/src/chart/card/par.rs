//! The words of a Par card.

use serde_json::{Value, json};
use setaside_solver::{ParCard, Rules};

use super::{Card, CardKind, Section, Table, row};
use crate::words;

pub(super) fn describe(card: &ParCard, rules: &Rules, kind: CardKind) -> Card {
    Card {
        sections: sections(card, rules, kind),
        json: json(card),
        points: card.points,
        perfect: card.perfect_points,
        decimals: 4,
        heeds_scores: false,
    }
}

fn sections(card: &ParCard, rules: &Rules, kind: CardKind) -> Vec<Section> {
    let mut prices = vec![["your five dice", "for example", "points"].map(String::from).into()];
    for row in rules.scoring_table() {
        prices.push(vec![row.label, words::faces(row.dice), words::score(row.points)]);
    }
    let prose = "Add up your five dice when they are all aside.".into();
    let scoring = Section { heading: "What scores", prose, table: Table::Headed(prices) };
    let faces = |dice| match card.least_face(dice) {
        Some(6) => "6".to_owned(),
        Some(5) => "5 or 6".to_owned(),
        least => format!("{} to 6", least.unwrap_or(1)),
    };
    let sum = |dice| card.least_sum(dice).unwrap_or(0).to_string();
    let mut rule = Section {
        heading: "What to keep",
        prose:
            "Always set the highest die aside. Then go through the others, highest first. Count \
                the dice that are not yet aside, this one included, and look below. If they reach \
                the sum, keep them all. If this one shows the face, keep it and go on. If neither, \
                roll them."
                .into(),
        table: Table::Headed(vec![
            row("dice not yet aside", (4, 1), words::count),
            row("keep all if they total", (4, 1), sum),
            row("else keep this die on", (4, 1), faces),
        ]),
    };
    if kind == CardKind::Simple {
        let prose = "Always set the highest die aside, and with it every die that shows";
        (rule.prose, rule.table) = (format!("{prose} {}. Roll the rest.", faces(1)), Table::None);
    }
    let rolls = ["66521", "65542", "66554", "43321", "6553", "554", "54", "63"];
    let examples = rolls.into_iter().filter_map(|roll| roll.parse().ok());
    let examples = examples.map(|roll| vec![words::faces(roll), words::faces(card.keep(roll))]);
    let table = [vec!["roll".into(), "keep".into()]].into_iter().chain(examples).collect();
    vec![
        scoring,
        rule,
        Section {
            heading: "For example",
            prose: "The dice that are already aside make no difference.".into(),
            table: Table::Headed(table),
        },
    ]
}

fn json(card: &ParCard) -> Value {
    let keeps = (1..=4).map(|dice| json!({"dice": dice, "least_sum": card.least_sum(dice), "least_face": card.least_face(dice)}));
    json!({"game": "par", "keeps": Value::from_iter(keeps)})
}
