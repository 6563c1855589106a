//! Par, as the public types see it.

use std::sync::Arc;

use super::advise::{export, players::Players};
use super::rules::{
    referee::{Board, Referee},
    scoring_table,
};
use super::solve::{layout::Layout, solver, table};
use super::{Par, state::ParState};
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
use crate::{
    Accuracy, Control, Dice, Error, Fact, Game, Objective, Rows, Score, ScoringRow, Setup,
    runtime::cost::Cost,
};

impl Ruleset for Par {
    fn game(&self) -> Game {
        Game::Par
    }

    fn entries(&self) -> Vec<Entry> {
        self.settings.entries()
    }

    fn identity(&self) -> Vec<u8> {
        [vec![1], self.referee.identity(), self.scoring.identity()].concat()
    }

    fn goal(&self) -> String {
        self.referee.goal(self.scoring.sign)
    }

    fn why_unused(&self, key: &str) -> Option<&'static str> {
        self.settings.why_unused(key)
    }

    fn scoring_table(&self) -> Vec<ScoringRow> {
        scoring_table::rows(&self.scoring)
    }

    fn summary(&self) -> Vec<String> {
        scoring_table::summary(&self.scoring, self.referee)
    }

    fn dice(&self) -> usize {
        self.scoring.dice
    }

    fn name(&self) -> &'static str {
        scoring_table::name(&self.scoring, self.referee)
    }

    fn has_lives(&self) -> bool {
        self.referee.lives().is_some()
    }

    fn has_par(&self) -> bool {
        self.scoring.par.is_some()
    }

    fn needs(&self) -> Option<Dice> {
        Some(self.scoring.needs).filter(|needs| !needs.is_empty())
    }

    fn lowest_wins(&self) -> bool {
        self.scoring.sign < 0
    }

    fn is_implied(&self, key: &str) -> bool {
        key == "par" && self.settings.par == self.settings.usual_par()
    }

    fn facts(&self) -> Vec<Fact> {
        let turns = matches!(self.referee, Referee::Rounds { .. }).then_some(Fact::TurnsLeft);
        [Fact::Scores, Fact::Kept].into_iter().chain(turns).collect()
    }

    fn has_chips(&self) -> bool {
        self.referee.has_chips()
    }

    fn fresh_turn_fraction(&self) -> Option<(i64, i64)> {
        self.scoring.is_classic().then(|| self.mean_turn())
    }

    fn start(self: Arc<Self>, objective: Objective, players: usize) -> Box<dyn State> {
        Box::new(ParState::at(&self, objective, self.referee_for(objective).first_board(players)))
    }

    fn state(
        self: Arc<Self>,
        objective: Objective,
        setup: &Setup,
    ) -> Result<Box<dyn State>, Refusal> {
        Ok(Box::new(ParState::new(&self, objective, setup)?))
    }
}

impl Solvable for Par {
    fn table_key(&self, players: usize, pot: Option<Score>) -> Result<TableKey, Error> {
        let at_start = || self.referee.pot_of(&self.referee.first_board(players));
        let pot = self.referee.pot(players, pot.unwrap_or_else(at_start))?;
        Ok(TableKey::exact(players, (pot > 0).then_some(Score::new(pot))))
    }

    fn table_to_solve(&self, least: TableKey) -> TableKey {
        TableKey { pot: least.pot.map(|pot| self.pot_for(least.players, pot)), ..least }
    }

    fn cost(&self, TableKey { players, pot, .. }: TableKey) -> Result<Cost, Error> {
        Layout::cost(self, players, pot.unwrap_or_default().get())
    }

    fn solve(&self, table_key: TableKey, control: &Control) -> Result<(Vec<f64>, Accuracy), Error> {
        let layout = self.layout(table_key);
        let fewer = layout.referee.lives().map(|lives| self.with_hits_up_to(lives)).transpose()?;
        solver::solve(fewer.as_ref().unwrap_or(self), &layout, control)
    }

    fn adds_up(&self, table_key: TableKey, values: &[f64]) -> bool {
        self.layout(table_key).adds_up(values)
    }

    fn start_chances(&self, solved: Solved<'_>) -> Result<Vec<f64>, Error> {
        table::start_chances(self, &self.layout(solved.table_key), solved.values)
    }
}

impl BulkWork for Par {
    fn columns(&self, objective: Objective, players: usize, rows: Rows) -> Vec<String> {
        export::columns(self, objective, players, rows)
    }

    fn export(&self, table: Option<Solved<'_>>, sink: &mut RowWriter<'_>) -> Result<(), Error> {
        match table {
            Some(table) => export::for_win(self, &self.layout(table.table_key), table.values, sink),
            None => export::for_points(self, sink),
        }
    }

    fn verify(
        &self,
        table_key: TableKey,
        values: &[f64],
        control: &Control,
    ) -> Result<Accuracy, Error> {
        table::verify(self, &self.layout(table_key), values, control)
    }

    fn simulate(
        self: Arc<Self>,
        games: &Games<Player>,
        basis: AdviceBasis<'_>,
        control: &Control,
    ) -> Result<Tally, Error> {
        let layout = basis.table.map(|table| self.layout(table.table_key));
        let table = layout.as_ref().zip(basis.table.map(|table| table.values));
        let simulator = Players::new(&self, table, basis.is_estimate, control.vectors);
        let state_at = |board: &Board| ParState::at(&self, Objective::Win, board.clone());
        games.play_all(
            &WithBots { simulator, state_at, board_of: |state: ParState| state.board },
            control,
        )
    }
}
