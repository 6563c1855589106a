//! The card for some rules, and its chance against perfect play.

use serde::Serialize;
use setaside_coach::chart::{self, CardKind, Section};
use setaside_coach::tables::Reply;
use setaside_solver::{Control, Error, Rules};
use tsify::Tsify;

use crate::table_cache::{TableCache, Wanted};

#[derive(Serialize, Tsify)]
pub struct Card {
    svg: String,
    sections: Vec<Section>,
    /// The table that its chance is waiting for.
    wanted: Vec<Wanted>,
}

impl Card {
    /// It states its chance if there are `tables` to ask.
    pub fn new(
        rules: &Rules,
        name: &str,
        kind: CardKind,
        tables: Option<&TableCache>,
    ) -> Result<Self, Error> {
        let (mut chance, mut wanted) = (None, Vec::new());
        if let Some(tables) = tables {
            match kind
                .plan(rules)?
                .query(tables, |table| kind.win_chance(table, &Control::new()))?
            {
                Reply::Ready(found) => chance = Some(found),
                Reply::NotYet(plan) => wanted = Wanted::all(&[plan]),
            }
        }
        let chart = chart::card(rules, name, kind, chance)?;
        Ok(Self { svg: chart.svg, sections: chart.sections, wanted })
    }
}
