//! The words of a card.

mod farkle;
mod par;
mod scores;
mod simple;

use serde_json::{Value, json};
use setaside_solver::{
    Control, Error, FarkleCard, Game, ParCard, Plan, Rules, ScoringRow, Strategy,
};

use super::Chart;
use super::page::{Page, Section, Table};
use crate::{terms::GameWords, words};

/// What a card of either game says.
struct Card {
    /// What scores, and then how to play.
    sections: Vec<Section>,
    json: Value,
    points: f64,
    perfect: f64,
    decimals: usize,
    /// Whether it has a line for being far ahead or behind.
    heeds_scores: bool,
}

/// Which of a game's two cards is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardKind {
    Full,
    /// At most five short rules.
    Simple,
}

impl CardKind {
    pub fn new(is_simple: bool) -> Self {
        if is_simple { Self::Simple } else { Self::Full }
    }

    fn farkle(self, rules: &Rules) -> Result<FarkleCard, Error> {
        if self == Self::Simple { FarkleCard::simple(rules) } else { FarkleCard::new(rules) }
    }

    fn par(self, rules: &Rules) -> Result<ParCard, Error> {
        if self == Self::Simple { ParCard::simple(rules) } else { ParCard::new(rules) }
    }

    fn strategy(self) -> Strategy {
        if self == Self::Simple { Strategy::SimpleCard } else { Strategy::Card }
    }

    /// The table that [`Self::win_chance`] needs. It refuses first what that would refuse.
    pub fn plan(self, rules: &Rules) -> Result<Plan, Error> {
        let plan = Plan::new(rules, 2)?;
        match rules.game() {
            Game::Par => ParCard::check_plan(&plan)?,
            _ => drop(self.farkle(rules)?),
        }
        Ok(plan)
    }

    /// The card's chance against one perfect opponent.
    pub fn win_chance(
        self,
        table: &setaside_solver::Table,
        control: &Control,
    ) -> Result<f64, Error> {
        let rules = table.plan().rules();
        // Par's exact method is left out of the page, which it would make larger.
        match rules.game() {
            Game::Par if !cfg!(target_family = "wasm") => {
                self.par(rules)?.win_chance(table, control)
            }
            _ => self.strategy().win_chance(table, control),
        }
    }
}

/// The card for either game. `win_chance` is its chance against one perfect opponent, if that is
/// to be stated.
pub fn card(
    rules: &Rules,
    rules_name: &str,
    kind: CardKind,
    win_chance: Option<f64>,
) -> Result<Chart, Error> {
    let Card { mut sections, mut json, points, perfect, decimals, heeds_scores } =
        match rules.game() {
            Game::Par => par::describe(&kind.par(rules)?, rules, kind),
            _ => farkle::describe(&kind.farkle(rules)?, rules, kind),
        };
    let loss = if rules.lowest_wins() { points - perfect } else { perfect - points }.max(0.0);
    let unit = GameWords::of(rules).unit;
    let mut prose = format!(
        "This card scores {points:.decimals$} {unit} a turn, and perfect play for points \
         {perfect:.decimals$}: it loses {loss:.decimals$} a turn."
    );
    if !heeds_scores {
        prose += " Take more risk than it says when far behind, and less when far ahead.";
    }
    if let Some(chance) = win_chance {
        let shown = match rules.game() {
            Game::Par if !cfg!(target_family = "wasm") => words::percent(chance, 2),
            _ => format!("about {}", words::percent(chance, 1)),
        };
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
    let title = format!(
        "{} {}card",
        rules.game_name(),
        if kind == CardKind::Simple { "simple " } else { "" }
    );
    let page = Page { title, rules_name: rules_name.to_owned(), sections };
    Ok(Chart { text: page.text(), json, svg: page.svg().finish(), sections: page.sections })
}

/// A label, and a cell for each number of dice from `most` down to `least`.
fn row(label: &str, (most, least): (usize, usize), cell: impl Fn(usize) -> String) -> Vec<String> {
    [label.to_owned()].into_iter().chain((least..=most).rev().map(cell)).collect()
}
