//! Farkle, as the public types see it.

use std::sync::Arc;

use super::advise::{export, players::Players};
use super::rules::{referee::Board, scoring_table};
use super::solve::{three, two};
use super::{
    Farkle,
    state::{self, FarkleState},
};
use crate::model::simulation::{
    bots::{Player, WithBots},
    games::Games,
    tally::Tally,
};
use crate::model::table::{AdviceBasis, Solved, TableKey};
use crate::model::{
    keys::Entry,
    ruleset::{BulkWork, Ruleset, Solvable},
    setup::Refusal,
    sink::RowWriter,
    state::State,
};
use crate::runtime::{accuracy::are_chances, cost::Cost};
use crate::{
    Accuracy, Control, Error, Fact, Game, HeadStart, Objective, Rows, Score, ScoringRow, Setup,
};

impl Ruleset for Farkle {
    fn game(&self) -> Game {
        Game::Farkle
    }

    fn entries(&self) -> Vec<Entry> {
        self.settings.entries()
    }

    fn identity(&self) -> Vec<u8> {
        [0].into_iter().chain(Self::identity(self).into_iter().flat_map(i32::to_le_bytes)).collect()
    }

    fn most_players(&self) -> usize {
        if self.kits.is_some() { 2 } else { crate::MAX_PLAYERS }
    }

    fn goal(&self) -> String {
        self.referee.goal()
    }

    fn why_unused(&self, key: &str) -> Option<&'static str> {
        self.settings.why_unused(key)
    }

    fn scoring_table(&self) -> Vec<ScoringRow> {
        scoring_table::rows(&self.settings, &self.scoring)
    }

    fn summary(&self) -> Vec<String> {
        let rules = scoring_table::summary(&self.settings, &self.scoring, &self.referee);
        rules
            .into_iter()
            .chain(self.kits.iter().flat_map(|kits| scoring_table::kits(&self.settings, kits)))
            .collect()
    }

    fn dice(&self) -> usize {
        self.referee.full
    }

    fn facts(&self) -> Vec<Fact> {
        state::facts(self)
    }

    fn step(&self) -> Score {
        self.referee.points(1)
    }

    fn has_farkles(&self) -> bool {
        true
    }

    fn start(self: Arc<Self>, objective: Objective, players: usize) -> Box<dyn State> {
        Box::new(FarkleState::at(&self, objective, self.referee.first_board(players)))
    }

    fn state(
        self: Arc<Self>,
        objective: Objective,
        setup: &Setup,
    ) -> Result<Box<dyn State>, Refusal> {
        Ok(Box::new(FarkleState::new(&self, objective, setup)?))
    }
}

impl Solvable for Farkle {
    fn table_key(&self, players: usize, _: Option<Score>) -> Result<TableKey, Error> {
        if players > self.most_players() {
            return Err(Error::Position(format!(
                "loaded dice and badges are for two players, not {players}"
            )));
        }
        Ok(TableKey::exact(players, None))
    }

    fn has_quick_tables(&self) -> bool {
        true
    }

    fn cost(&self, table_key: TableKey) -> Result<Cost, Error> {
        if table_key.players == 2 {
            two::cost(self, table_key.is_quick)
        } else {
            three::cost(self, table_key.players, table_key.is_quick)
        }
    }

    fn solve(&self, table_key: TableKey, control: &Control) -> Result<(Vec<f64>, Accuracy), Error> {
        if table_key.players == 2 {
            two::solve(self, table_key.is_quick, control)
        } else {
            three::solve(self, table_key.is_quick, control)
        }
    }

    fn adds_up(&self, table_key: TableKey, values: &[f64]) -> bool {
        table_key.players == 2 || values.chunks(2).all(|pair| are_chances(&[pair.iter().sum()]))
    }

    fn start_chances(&self, table: Solved<'_>) -> Result<Vec<f64>, Error> {
        match table.table_key.players {
            2 => two::start_chances(self, table),
            _ => three::start_chances(self, table),
        }
    }

    fn fairest_head_start(&self, table: Solved<'_>) -> Result<Option<HeadStart>, Error> {
        (table.table_key.players == 2 && self.kits.is_none())
            .then(|| two::fairest_head_start(self, table))
            .transpose()
    }
}

impl BulkWork for Farkle {
    fn columns(&self, objective: Objective, players: usize, rows: Rows) -> Vec<String> {
        export::columns(self, objective, players, rows)
    }

    fn export(&self, table: Option<Solved<'_>>, sink: &mut RowWriter<'_>) -> Result<(), Error> {
        export::run(self, table, sink)
    }

    fn verify(
        &self,
        table_key: TableKey,
        values: &[f64],
        control: &Control,
    ) -> Result<Accuracy, Error> {
        match table_key.players {
            2 => two::verify(self, values, control),
            _ => three::verify(self, values, control),
        }
    }

    fn simulate(
        self: Arc<Self>,
        games: &Games<Player>,
        basis: AdviceBasis<'_>,
        control: &Control,
    ) -> Result<Tally, Error> {
        let simulator = Players::new(&self, basis.table);
        let state_at = |board: &Board| FarkleState::at(&self, Objective::Win, board.clone());
        games.play_all(
            &WithBots { simulator, state_at, board_of: |state: FarkleState| state.board },
            control,
        )
    }
}
