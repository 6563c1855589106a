//! The words of a card.

mod farkle;
mod par;

use serde_json::{Value, json};
use setaside_solver::{Error, FarkleCard, Game, ParCard, Rules, ScoringRow};

use super::Chart;
use super::page::{Page, Section, Table};
use crate::words;

/// What a card of either game says.
struct Card {
    /// What scores, and then how to play.
    sections: Vec<Section>,
    json: Value,
    points: f64,
    perfect: f64,
    decimals: usize,
}

/// The card for either game. `win_chance` is its chance against one perfect opponent, if that is
/// to be stated.
pub fn card(rules: &Rules, rules_name: &str, win_chance: Option<f64>) -> Result<Chart, Error> {
    let Card { mut sections, mut json, points, perfect, decimals } = match rules.game() {
        Game::Par => par::describe(&ParCard::new(rules)?, rules),
        _ => farkle::describe(&FarkleCard::new(rules)?, rules),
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
    sections.push(Section { heading: "What it costs", prose, table: Table::None });
    let prose = rules.summary().join(" ");
    sections.insert(1, Section { heading: "The rules", prose, table: Table::None });
    for (key, value) in [("points", points), ("perfect_points", perfect), ("loss", loss)] {
        json[key] = value.into();
    }
    let scoring = |row: ScoringRow| {
        let dice = Vec::from_iter(row.dice.faces());
        json!({"label": row.label, "dice": dice, "points": row.points.get()})
    };
    json["scoring"] = rules.scoring_table().into_iter().map(scoring).collect();
    json["summary"] = rules.summary().into();
    let title = format!("{} card", rules.game());
    let page = Page { title, rules_name: rules_name.to_owned(), sections };
    Ok(Chart { text: page.text(), json, svg: page.svg().finish(), sections: page.sections })
}

/// A label, and a cell for each number of dice from `most` down to `least`.
fn row(label: &str, (most, least): (usize, usize), cell: impl Fn(usize) -> String) -> Vec<String> {
    [label.to_owned()].into_iter().chain((least..=most).rev().map(cell)).collect()
}
