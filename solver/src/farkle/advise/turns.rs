//! Solving the mover's turn for advice, once for all the questions about it.
//!
//! Where a turn is cut off depends on the highest total that it is solved for. A question therefore
//! raises that to a fixed mark, and gets the same bits whoever asked first.

use std::{num::NonZeroUsize, sync::Arc};

use super::estimate::Estimate;
use crate::{
    Control, Error,
    base::seats::BySeat,
    farkle::{
        Farkle,
        rules::referee::{Board, Steps},
        solve::{
            on_the_spot::{self, Reporting},
            three,
            two::{self, chances::ForWin},
        },
        turn::{
            evaluator::{BoardEvaluator, EvaluatedPayoffs},
            plain::{Picks, Turn},
            points::ForPoints,
        },
    },
    model::{recent::RecentCache, table::Solved},
};

/// The points between two marks. Few turns pass the first, and a wider gap slows a lone question.
const POINTS_BETWEEN_MARKS: i32 = 1600;

/// The first and the last of a range of turn totals.
pub type Totals = [Steps; 2];

/// All that a solved turn follows from.
#[derive(PartialEq)]
struct Key {
    board: Board,
    /// Rules that make the same game can still have their sides the other way round.
    are_sides_swapped: bool,
    last: Steps,
    /// The total aside that a last round is prepared for.
    aside: Steps,
}

/// Where solved turns come from.
#[derive(Clone, Copy)]
pub struct TurnSource<'a> {
    pub game: &'a Farkle,
    pub table: Option<Solved<'a>>,
}

/// A turn for each range of totals that was asked for.
pub struct SolvedTurns {
    pub turns: Vec<Arc<Turn>>,
    /// Each seat's chance before the turn, if that was asked for and there are three or more.
    pub chances: Option<Arc<BySeat<f64>>>,
}

impl TurnSource<'_> {
    /// The turn for exactly these totals, for a simulation, which shares out its own work.
    pub fn solve(self, board: &Board, totals: Totals) -> Result<Arc<Turn>, Error> {
        let control = &Control::new().threads(NonZeroUsize::MIN);
        Ok(self.solve_all(board, &[totals], totals[0], false, control)?.turns.remove(0))
    }

    /// Turns that cover each of `ranges`, from `recent` if they are there.
    pub fn recall(
        self,
        board: &Board,
        ranges: &[Totals],
        is_start: bool,
        recent: &RecentCache,
        control: &Control,
    ) -> Result<SolvedTurns, Error> {
        let ranges = Vec::from_iter(ranges.iter().map(|&totals| self.widened(totals)));
        let is_crowded = board.seats.len() > 2;
        // Only a last round is prepared for the offer and the total that the mover begins with.
        let is_prepared = is_crowded && board.turns_left.is_some();
        let aside = match ranges.first() {
            Some([_, last]) if is_prepared && !is_start => last - self.most_gain(),
            _ => 0,
        };
        let key = |[_, last]: Totals| Key {
            board: Board { offer: board.offer.filter(|_| is_prepared), ..board.clone() },
            are_sides_swapped: self.game.are_sides_swapped(),
            last,
            aside: aside.max(0),
        };
        let known = |&totals: &Totals| {
            recent.get(&key(totals)).filter(|turn: &Arc<Turn>| turn.first <= totals[0])
        };
        let wants_chances = is_start && is_crowded;
        let chances = wants_chances.then(|| recent.get(board)).flatten();
        if let Some(turns) = ranges.iter().map(known).collect()
            && chances.is_some() == wants_chances
        {
            return Ok(SolvedTurns { turns, chances });
        }
        let found = self.solve_all(board, &ranges, aside.max(0), wants_chances, control)?;
        for (&totals, turn) in ranges.iter().zip(&found.turns) {
            recent.put(key(totals), turn.clone());
        }
        if let Some(chances) = &found.chances {
            recent.put(board.clone(), chances.clone());
        }
        Ok(found)
    }

    fn most_gain(self) -> Steps {
        self.game.models().map(|model| model.hands.most_gain).into_iter().max().unwrap_or(0)
            as Steps
    }

    fn widened(self, [first, last]: Totals) -> Totals {
        let gap = POINTS_BETWEEN_MARKS / self.game.referee.points(1).get();
        let gap = gap.min(self.most_gain()).max(1);
        [first, last - last % gap + gap - 1]
    }

    fn solve_all(
        self,
        board: &Board,
        ranges: &[Totals],
        aside: Steps,
        wants_chances: bool,
        control: &Control,
    ) -> Result<SolvedTurns, Error> {
        let (game, model) = (self.game, self.game.model(board));
        match board.seats.len() {
            1 => {
                let payoffs = &mut ForPoints::new(model, board.seats[0])?;
                solve_each(ranges, |first, last| Turn::solve(model, payoffs, first, last))
            }
            2 => two::with_any_chances(game, self.table, board, control, |chances| {
                let payoffs = &mut ForWin { chances, board, confined: None };
                solve_each(ranges, |first, last| payoffs.turn(Picks::Needed, first, last))
            }),
            _ => self.with_evaluator(board, aside, control, |evaluator| {
                let payoffs = &mut EvaluatedPayoffs { game, evaluator, board, weights: &[1.0] };
                let found =
                    solve_each(ranges, |first, last| Turn::solve(model, payoffs, first, last))?;
                let chances = wants_chances.then(|| evaluator.chances(board)).transpose()?;
                Ok(SolvedTurns { chances: chances.map(Arc::new), ..found })
            }),
        }
    }

    /// Calls `read` with the judge of a board of three or more, whose mover has a total `aside`.
    fn with_evaluator<T>(
        self,
        board: &Board,
        aside: Steps,
        control: &Control,
        read: impl FnOnce(&mut dyn BoardEvaluator) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let game = self.game;
        if board.turns_left.is_some() {
            return on_the_spot::with_last_round(game, board, aside, control, read);
        }
        let table = self.table.ok_or_else(Error::no_table)?;
        if table.table_key.players == 2 {
            read(&mut Reporting::new(game, Estimate::new(game, table), control))
        } else {
            three::with_any_evaluator(game, table, board, control, read)
        }
    }
}

fn solve_each(
    ranges: &[Totals],
    mut solve: impl FnMut(Steps, Steps) -> Result<Turn, Error>,
) -> Result<SolvedTurns, Error> {
    let mut turns: Vec<Arc<Turn>> = Vec::new();
    for (at, &[first, last]) in ranges.iter().enumerate() {
        // A small offer falls under the same mark as a fresh start.
        let same =
            ranges[..at].iter().position(|earlier| earlier[0] <= first && earlier[1] == last);
        turns.push(match same {
            Some(earlier) => turns[earlier].clone(),
            None => Arc::new(solve(first, last)?),
        });
    }
    Ok(SolvedTurns { turns, chances: None })
}
