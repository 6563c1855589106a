//! Progress over the stored games. They are reviewed one to a call, so that no call is long.

use setaside_coach::progress::{GameSummary, Memo, ProgressView, Reviewer};
use setaside_solver::Match;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::files::refused;
use crate::table_cache::{TableCache, Wanted};

#[wasm_bindgen]
pub struct History {
    reviewer: Reviewer<TableCache>,
    /// Each after its record.
    games: Vec<(String, GameSummary)>,
}

impl History {
    pub fn new(reviewer: Reviewer<TableCache>) -> Self {
        Self { reviewer, games: Vec::new() }
    }

    fn find(&self, record: &str) -> Option<&GameSummary> {
        self.games.iter().find(|(known, _)| known == record).map(|(_, game)| game)
    }
}

#[wasm_bindgen]
impl History {
    /// Takes what `news` gave on an earlier visit.
    pub fn remember(&mut self, memo: &str) {
        self.reviewer.memo = Memo::read(memo);
    }

    /// What to store, if any game has been reviewed since this was last asked.
    pub fn news(&mut self) -> Option<String> {
        self.reviewer.memo.news()
    }

    /// Reviews a game unless that is done, and gives any table that it waits for.
    #[wasm_bindgen(js_name = sumUp)]
    pub fn sum_up(&mut self, record: String) -> Result<Vec<Ts<Wanted>>, JsError> {
        if self.find(&record).is_some_and(|game| game.awaited.is_none()) {
            return Ok(Vec::new());
        }
        let game = Match::from_record(&record).and_then(|game| self.reviewer.summarise(&game));
        let game = game.map_err(refused)?;
        let wanted = Wanted::all(game.awaited.as_slice());
        self.games.retain(|(known, _)| *known != record);
        self.games.push((record, game));
        wanted.iter().map(|table| Ok(table.into_ts()?)).collect()
    }

    /// The progress over `records`, the oldest first. Other games are forgotten.
    pub fn progress(&mut self, records: Vec<String>) -> Result<Ts<ProgressView>, JsError> {
        // After a crash, the engine has forgotten them.
        for record in &records {
            if self.find(record).is_none() {
                self.sum_up(record.clone())?;
            }
        }
        self.reviewer.release();
        self.games.retain(|(known, _)| records.contains(known));
        let games = Vec::from_iter(records.iter().filter_map(|record| self.find(record)));
        Ok(ProgressView::new(&games).into_ts()?)
    }
}
