//! Playing the games of a simulation.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{
    random::Random,
    tally::{Played, Tally},
};
use crate::{
    Control, Error,
    base::seats::{BySeat, shared_by_leaders},
    runtime::parallel,
};

const MOST_DEALS_UNREPORTED: u64 = 64;

/// A game as the simulator plays it. Seats are listed from the mover on.
pub(crate) trait Simulator: Sync {
    type Board;
    /// What tells the ways to play apart.
    type Player: Sync;

    fn first_board(&self, players: usize) -> Self::Board;

    /// Each seat's share of the win, if the game is over.
    fn shares(&self, board: &Self::Board) -> Option<BySeat<f64>>;

    /// Whether a seat can no longer win.
    fn is_out(&self, board: &Self::Board, seat: usize) -> bool;

    /// The board after the mover's turn.
    fn play_turn(
        &self,
        board: &Self::Board,
        player: &Self::Player,
        dice: &mut Random,
    ) -> Result<Self::Board, Error>;
}

/// The games to play.
#[derive(Clone, Debug)]
pub(crate) struct Games<P> {
    pub players: BySeat<P>,
    pub count: u64,
    pub seed: u64,
    pub max_turns: u32,
    /// Whether the players take turns to begin. If not, each keeps their seat, and its dice.
    pub rotates: bool,
    /// For each player, the first who plays just as they do. Such players pool their wins.
    pub alike: BySeat<usize>,
}

impl<P: Sync> Games<P> {
    pub fn play_all(
        &self,
        simulator: &impl Simulator<Player = P>,
        control: &Control,
    ) -> Result<Tally, Error> {
        let count = self.players.len();
        let deals = self.count.div_ceil(count as u64);
        let done = AtomicU64::new(0);
        let play_deal = |mut tally: Tally, deal: usize| {
            control.check_cancelled()?;
            let order = self.order(deal as u64);
            let seated = |first: usize| (0..count).map(|at| order[(first + at) % count]).collect();
            let games = (0..count).map(|game| match self.rotates {
                true => self.play_game(simulator, deal as u64, seated(game)),
                false => self.play_game(simulator, (deal * count + game) as u64, seated(0)),
            });
            tally.add_deal(&games.collect::<Result<BySeat<Played>, Error>>()?, &self.alike);
            let done = done.fetch_add(1, Relaxed) + 1;
            if done.is_multiple_of(deals.div_ceil(1000).min(MOST_DEALS_UNREPORTED)) {
                control.report(done as f64 / deals as f64);
            }
            Ok(tally)
        };
        parallel::try_fold(deals as usize, play_deal, |one, other| one.with(&other))
    }

    /// The players round the table in a deal. Whom one follows matters, so each deal draws anew.
    fn order(&self, deal: u64) -> BySeat<usize> {
        let mut order: BySeat<usize> = (0..self.players.len()).collect();
        let mut random = Random::new(!self.seed).branch(deal);
        for last in 2..order.len() {
            order.swap(last, 1 + random.below(last));
        }
        order
    }

    /// One game of a deal, between `players` in turn order.
    fn play_game(
        &self,
        simulator: &impl Simulator<Player = P>,
        deal: u64,
        players: BySeat<usize>,
    ) -> Result<Played, Error> {
        let count = self.players.len();
        let mut board = simulator.first_board(count);
        let mut turns = 0;
        let mut seeds = Random::new(self.seed).branch(deal);
        let (mut shares, stalled) = loop {
            if let Some(shares) = simulator.shares(&board) {
                break (shares, false);
            }
            if turns == self.max_turns {
                let still_in = (0..count).map(|seat| i32::from(!simulator.is_out(&board, seat)));
                break (shared_by_leaders(still_in), true);
            }
            // Each turn has dice of its own, so one more roll in a turn shifts no later turn's.
            let mut dice = Random::new(seeds.next());
            let player = &self.players[players[turns as usize % count]];
            board = simulator.play_turn(&board, player, &mut dice)?;
            turns += 1;
        };
        shares.rotate_right(turns as usize % count);
        Ok(Played { players, shares, turns, stalled })
    }
}
