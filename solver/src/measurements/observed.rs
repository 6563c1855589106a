//! Simulated games of Farkle, with a record of how one player fares.

use std::sync::Mutex;

use super::figure::Figure;
use crate::{
    Control, Error, Simulation, Strategy,
    base::seats::BySeat,
    farkle::{advise::players::Players, rules::referee::Board},
    model::simulation::{
        games::{Games, Simulator},
        random::Random,
    },
};

/// A simulator in which one player, the subject, plays in a way of its own.
pub struct Observed<'a, F> {
    /// How everyone else plays. In a last round, everyone plays for the win.
    pub others: (&'a Players<'a>, Strategy),
    pub subject: (&'a Players<'a>, Strategy),
    /// Called with the board before each of the subject's own turns.
    pub watch: F,
}

impl<F: Fn(&Board) + Sync> Observed<'_, F> {
    /// Plays one deal of the dice with the subject in each seat, and gives its share of the wins.
    pub fn deal(&self, players: usize, seed: u64) -> f64 {
        let games = Games {
            rotates: true,
            players: (0..players).map(|player| player == 0).collect(),
            count: players as u64,
            seed,
            max_turns: Simulation::DEFAULT_MAX_TURNS,
        };
        games.play_all(self, &Control::new()).unwrap().results(players, true).by_player()[0].share()
    }
}

impl<F: Fn(&Board) + Sync> Simulator for Observed<'_, F> {
    type Board = Board;
    /// Whether the player is the subject.
    type Player = bool;

    fn first_board(&self, players: usize) -> Board {
        self.others.0.first_board(players)
    }

    fn shares(&self, board: &Board) -> Option<BySeat<f64>> {
        self.others.0.shares(board)
    }

    fn is_out(&self, board: &Board, seat: usize) -> bool {
        self.others.0.is_out(board, seat)
    }

    fn play_turn(
        &self,
        board: &Board,
        &is_subject: &bool,
        dice: &mut Random,
    ) -> Result<Board, Error> {
        let (players, strategy) = match board.turns_left {
            Some(_) => (self.others.0, Strategy::Optimal),
            None if is_subject => {
                (self.watch)(board);
                self.subject
            }
            None => self.others,
        };
        players.play_turn(board, &strategy, dice)
    }
}

/// The figure over `deals` deals of three games, of what `sum_up` makes of each deal's `measure`s.
pub fn by_deal(
    exact: &Players<'_>,
    subject: (&Players<'_>, Strategy),
    deals: u64,
    measure: impl Fn(&Board) -> f64 + Sync,
    sum_up: impl Fn(&[f64]) -> f64,
) -> Figure {
    let deal = |seed| {
        let turns = Mutex::new(Vec::new());
        let watch = |board: &Board| turns.lock().unwrap().push(measure(board));
        Observed { others: (exact, Strategy::Optimal), subject, watch }.deal(3, seed);
        sum_up(&turns.into_inner().unwrap())
    };
    Figure::of(&Vec::from_iter((0..deals).map(deal)))
}
