//! Simulated players of Farkle.

mod badged;
mod by_rule;
mod draws;
mod preferences;

use std::sync::Arc;

use super::{card::FarkleCard, policy::Policy, turns::TurnSource};
use crate::{
    Error, Objective, Strategy,
    base::seats::BySeat,
    farkle::{
        Farkle,
        rules::referee::{Board, Steps},
        state::FarkleState,
        turn::{hands::Pick, plain::Turn},
    },
    model::simulation::{bots::play_turn, games::Simulator, memo::Memo, random::Random},
    model::{state::State, table::Solved},
};
pub(super) use by_rule::RulePlayer;
use draws::{Draw, Draws};
use preferences::Preferences;

/// Every strategy, for one set of rules.
pub(crate) struct Players<'a> {
    game: &'a Arc<Farkle>,
    turns: TurnSource<'a>,
    /// By side and hand.
    draws: [Vec<Draws>; 2],
    /// The most that one keep gains.
    reach: Steps,
    /// By board and first total.
    for_win: Memo<(Board, Steps), Preferences>,
    /// The turns of players whose badge has a use left, if any has.
    badged: Option<Memo<Board, Arc<Turn>>>,
}

/// What a player does with a roll.
#[derive(Clone, Copy)]
pub(super) struct Chosen {
    pick: Pick,
    banks: bool,
}

/// The hand that a turn starts with, and the total.
type Opening = (usize, Steps);

impl<'a> Players<'a> {
    pub fn new(game: &'a Arc<Farkle>, table: Option<Solved<'a>>) -> Self {
        let [first, second] = game.models().map(|model| &model.hands);
        let (reach, width) = (first.most_gain.max(second.most_gain), first.width.max(second.width));
        let has_uses = game.models().iter().any(|model| model.power.is_some());
        let layers = 2 * usize::from(
            game.referee.badge_of(0).most_uses.max(game.referee.badge_of(1).most_uses),
        ) + 2;
        Self {
            game,
            turns: TurnSource { game, table },
            draws: game.models().map(Draws::of_each_hand),
            reach: reach as Steps,
            for_win: Memo::new(Preferences::rows(reach as Steps) * width * size_of::<u32>()),
            badged: has_uses.then(|| {
                Memo::new(layers * (game.referee.target as usize + reach) * (8 * width + 64))
            }),
        }
    }

    /// Rolls from `start` until the turn ends. `choose` is given the total before each roll.
    fn roll_out(
        &self,
        board: &Board,
        (mut hand, mut total): Opening,
        random: &mut Random,
        mut choose: impl FnMut(Steps, &[Pick]) -> Result<Chosen, Error>,
    ) -> Result<Board, Error> {
        let (referee, hands) = (&self.game.referee, &self.game.model(board).hands);
        loop {
            let Chosen { pick, banks } = match self.draws[board.side()][hand].draw(random) {
                Draw::Class(class) => choose(total, &hands.rolled(hand).classes[class].picks)?,
                Draw::Win => return Ok(board.won()),
                Draw::Farkle => return Ok(referee.farkle(board)),
            };
            (hand, total) = (pick.left, total + pick.gain as Steps);
            if banks && let Some(next) = referee.bank(board, total, hands[hand].dice) {
                return Ok(next);
            } else if hands[hand].is_final {
                return Ok(referee.farkle(board));
            }
        }
    }

    fn play_for_win(&self, board: &Board, random: &mut Random) -> Result<Board, Error> {
        if let Some(memo) = self.badged.as_ref().filter(|_| board.seats[0].uses > 0) {
            return badged::play(self.game, self.turns, memo, board, random);
        }
        let at = |total: Steps| {
            let first = total - total % Preferences::span(self.reach);
            self.for_win.get((board.clone(), first), || self.preferences(board, first))
        };
        let mut known = at(0)?;
        self.roll_out(board, known.start, random, |total, picks| {
            if total - known.first >= Preferences::span(self.reach) {
                known = at(total)?;
            }
            Ok(known.choose(total, picks))
        })
    }

    fn preferences(&self, board: &Board, first: Steps) -> Result<Preferences, Error> {
        let (game, rows) = (self.game, Preferences::rows(self.reach));
        let offered = board.offer.map_or(0, |offer| offer.total);
        let last = offered.max(first + rows as Steps - 1);
        let turn = self.turns.solve(board, [first, last])?;
        let policy = &mut Policy::new(game, board, turn, [first, last]);
        let totals = [0, offered].into_iter().filter(|_| first == 0);
        let mut starts: Vec<_> =
            totals.flat_map(|total| policy.start_at(total)).map(|start| (start, ())).collect();
        policy.rank(&mut starts)?;
        let hands = &game.model(board).hands;
        let start = starts.first().map_or((hands.fresh, 0), |(best, _)| (best.left, best.total));
        Preferences::new(policy, start, first, rows, hands)
    }

    fn play_by_rule(
        &self,
        board: &Board,
        strategy: Strategy,
        random: &mut Random,
    ) -> Result<Board, Error> {
        let player = RulePlayer::new(self.game, board, strategy);
        self.roll_out(board, player.start()?, random, |before, picks| player.choose(before, picks))
    }
}

impl Simulator for Players<'_> {
    type Board = Board;
    type Player = Strategy;

    fn first_board(&self, players: usize) -> Board {
        self.game.referee.first_board(players)
    }

    fn shares(&self, board: &Board) -> Option<BySeat<f64>> {
        self.game.referee.ending.result(board)
    }

    fn is_out(&self, _: &Board, _: usize) -> bool {
        false
    }

    fn play_turn(
        &self,
        board: &Board,
        strategy: &Strategy,
        dice: &mut Random,
    ) -> Result<Board, Error> {
        match strategy {
            Strategy::Optimal => self.play_for_win(board, dice),
            // A card speaks of the dice themselves.
            Strategy::Card | Strategy::SimpleCard => {
                let card = FarkleCard::of(self.game, *strategy == Strategy::SimpleCard)?;
                let mut state = FarkleState::at(self.game, Objective::Win, board.clone());
                play_turn(&mut state, dice, |state| state.play(&mut card.move_in(state)))?;
                Ok(state.board)
            }
            _ => self.play_by_rule(board, *strategy, dice),
        }
    }
}
