//! Values and best play as rows of cells, for programs that do not run this one.

use std::ops::ControlFlow;

use crate::{
    Cell, Control, Error, MAX_PLAYERS, Objective, Plan, Rows, Rules, Table,
    model::{filter::Filter, sink::RowWriter},
};

/// The positions whose rows are counted, to estimate those of all.
const SAMPLES: usize = 16;

/// The rows of one game, which are made one at a time and never held.
#[derive(Clone, Debug)]
pub struct Export {
    rules: Rules,
    objective: Objective,
    players: usize,
    rows: Rows,
    columns: Vec<String>,
    filters: Vec<Filter>,
    control: Control,
}

impl Export {
    /// The rows of play for points.
    pub fn for_points(rules: &Rules, rows: Rows) -> Self {
        Self::new(rules, Objective::Points, 1, rows)
    }

    /// The rows of play for the win, in the game that `plan` solves.
    pub fn for_win(plan: &Plan, rows: Rows) -> Self {
        Self::new(plan.rules(), Objective::Win, plan.players(), rows)
    }

    fn new(rules: &Rules, objective: Objective, players: usize, rows: Rows) -> Self {
        let columns = rules.bulk().columns(objective, players, rows);
        let (filters, control) = (Vec::new(), Control::new());
        Self { rules: rules.clone(), objective, players, rows, columns, filters, control }
    }

    /// Reports progress to `control`, which can also cancel. An export uses one thread.
    #[must_use]
    pub fn control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// The names of the columns, in order.
    pub fn columns(&self) -> &[String] {
        &self.columns
    }

    /// Whether `column` is one that only [`Export::for_win`] has, and this export lacks.
    pub fn needs_players(&self, column: &str) -> bool {
        let name = column.trim().to_lowercase();
        self.objective == Objective::Points
            && !self.columns.contains(&name)
            && self.rules.bulk().columns(Objective::Win, MAX_PLAYERS, self.rows).contains(&name)
    }

    /// Leaves out the rows whose `column` is not `wanted`: a value, or for numbers a range such
    /// as `300..900`, `300..` or `..900`, ends included.
    ///
    /// # Errors
    /// There is no such column, or it cannot hold such a value.
    pub fn filter(mut self, column: &str, wanted: &str) -> Result<Self, Error> {
        if self.needs_players(column) {
            return Err(Error::Filter(format!(
                "only play for the win has a column {:?}: give the number of players",
                column.trim().to_lowercase()
            )));
        }
        self.filters.push(Filter::new(&self.columns, column, wanted)?);
        Ok(self)
    }

    /// Gives each row to `take`, until it breaks off. Play for the win needs its `table`, and
    /// covers the positions that it holds.
    ///
    /// # Errors
    /// The table is missing or of another game, its store fails, or a filter asks for turn totals
    /// past the limit.
    pub fn run(
        &self,
        table: Option<&Table>,
        mut take: impl FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.sample(table, 1, &self.control, &mut take).map(drop)
    }

    /// About how many rows [`Export::run`] gives, judged by a few of its positions.
    ///
    /// # Errors
    /// As for that.
    pub fn rough_count(&self, table: Option<&Table>) -> Result<u64, Error> {
        let control = &self.control.within();
        let positions =
            self.sample(table, usize::MAX, control, &mut |_| ControlFlow::Continue(()))?;
        let (stride, mut rows) = ((positions / SAMPLES) | 1, 0);
        self.sample(table, stride, control, &mut |_| {
            rows += 1;
            ControlFlow::Continue(())
        })?;
        Ok(rows * positions.max(1) as u64 / positions.max(1).div_ceil(stride) as u64)
    }

    /// Gives the rows of one position in `stride`, and counts all that pass the filters.
    fn sample(
        &self,
        table: Option<&Table>,
        stride: usize,
        control: &Control,
        take: &mut dyn FnMut(&[Cell]) -> ControlFlow<()>,
    ) -> Result<usize, Error> {
        table.map_or(Ok(()), |table| {
            table.check_is_exact("it cannot be exported: solve the exact one")
        })?;
        let fits =
            |plan: &Plan| plan.players() == self.players && plan.rules().same_game(&self.rules);
        if !table.map_or(self.objective == Objective::Points, |table| fits(table.plan())) {
            return Err(Error::NotCovered(
                "this export needs the exact table of its own game".into(),
            ));
        }
        let sink = &mut RowWriter::new(
            self.rows,
            self.objective,
            &self.columns,
            &self.filters,
            take,
            control,
        );
        sink.stride = stride;
        self.rules.bulk().export(table.map(Table::solved), sink)?;
        Ok(sink.positions)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{CellKind, Dice};

    /// Between them, these have every column.
    const GAMES: [&str; 7] = [
        "extends = 'midnight'",
        "extends = 'thirty'\nlives = 2",
        "target = 300\nopening = 100\nfloor = 0\nhigh_stakes = 'bonus'\nhigh_stakes_bonus = 100",
        "extends = 'core'\ntarget = 200\nadd_on = true\nmost_rolls = 2\nequal_turns = true",
        "extends = 'core'\nending = 'rounds'\nrounds = 1\nmost_rolls = 1",
        "extends = 'kcd'\ntarget = 200\nfirst_badge = 'tin-fortune'",
        "extends = 'kcd'\ntarget = 200\nfirst_badge = 'tin-warlord'",
    ];

    fn first_rows(export: &Export, table: Option<&Table>) -> Vec<Vec<Cell>> {
        let mut rows = Vec::new();
        let take = |row: &[Cell]| {
            rows.push(row.to_vec());
            if rows.len() < 500 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        export.run(table, take).unwrap();
        rows
    }

    #[test]
    fn every_cell_is_of_its_columns_kind() {
        for game in GAMES {
            let plan = Plan::new(&Rules::from_toml(game).unwrap(), 2).unwrap();
            let table = plan.solve(&Control::new()).unwrap();
            for rows in [Rows::Values, Rows::Turns, Rows::Policy] {
                let export = Export::for_win(&plan, rows);
                let rows = first_rows(&export, Some(&table));
                assert!(!rows.is_empty());
                for (cell, name) in rows.iter().flat_map(|row| row.iter().zip(export.columns())) {
                    let fits = matches!(
                        (CellKind::of(name), cell),
                        (CellKind::Whole, Cell::Whole(_))
                            | (CellKind::Number, Cell::Number(_) | Cell::Whole(_) | Cell::Empty)
                            | (CellKind::Flag, Cell::Flag(_))
                            | (CellKind::Dice, Cell::Dice(_) | Cell::Empty)
                            | (CellKind::Action, Cell::Action(_) | Cell::Empty)
                    );
                    assert!(fits, "{cell:?} in `{name}` under\n{game}");
                }
            }
        }
    }

    #[test]
    fn a_filter_finds_dice_in_any_order_and_no_dice() {
        let first = |game, column, wanted| {
            let export = Export::for_points(&Rules::from_toml(game).unwrap(), Rows::Turns);
            let export = export.filter(column, wanted).unwrap();
            let at = export.columns().iter().position(|name| name == column).unwrap();
            first_rows(&export, None)[0][at]
        };
        assert_eq!(first(GAMES[0], "needs", "41"), Cell::Dice("14".parse().unwrap()));
        assert_eq!(first(GAMES[0], "needs", ""), Cell::Dice(Dice::default()));
        assert_eq!(first("add_on = true", "kept", ""), Cell::Empty);
    }
}
