//! Simulated players of Farkle.

mod badged;
mod draws;
mod preferences;

use std::sync::Arc;

use super::{policy::Policy, turns::TurnSource};
use crate::{
    Error, Strategy,
    base::seats::BySeat,
    farkle::{
        Farkle,
        rules::referee::{Board, Steps},
        turn::{hands::Pick, plain::Turn},
    },
    model::simulation::{games::Simulator, memo::Memo, random::Random},
    model::table::Solved,
};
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
struct Move {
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
        mut choose: impl FnMut(Steps, &[Pick]) -> Result<Move, Error>,
    ) -> Result<Board, Error> {
        let (referee, hands) = (&self.game.referee, &self.game.model(board).hands);
        loop {
            let Move { pick, banks } = match self.draws[board.side()][hand].draw(random) {
                Draw::Class(class) => choose(total, &hands.rolled(hand).classes[class].picks)?,
                Draw::Win => return Ok(board.won()),
                Draw::Farkle => return Ok(referee.farkle(board)),
            };
            (hand, total) = (pick.left, total + pick.gain as Steps);
            if banks && let Some(next) = referee.bank(board, total, hands[hand].dice) {
                return Ok(next);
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

    /// The start that is worth more points: afresh, where they are worth the same.
    fn best_start(&self, board: &Board) -> Result<Opening, Error> {
        let mut best = ((self.game.model(board).hands.fresh, 0), f64::NEG_INFINITY);
        for start in self.game.referee.starts(board).filter(|_| board.offer.is_some()) {
            let (hand, worth) = self.with_points(board, start.total, |turn| turn.start(start))?;
            if worth > best.1 {
                best = ((hand, start.total), worth);
            }
        }
        Ok(best.0)
    }

    /// Reads the mover's turn for points, at `total` and at every keep from there.
    fn with_points<T>(
        &self,
        board: &Board,
        total: Steps,
        read: impl FnOnce(&Turn) -> T,
    ) -> Result<T, Error> {
        let turns = &self.game.player(board.side()).points_turns;
        Ok(read(&*turns.turn(board.seats[0], total, total + self.reach)?))
    }

    /// Plays for points, or banks at `threshold` points if there is one.
    fn play_by_rule(
        &self,
        board: &Board,
        threshold: Option<i32>,
        random: &mut Random,
    ) -> Result<Board, Error> {
        let least_bank = self.game.referee.least_bank_of(board.seats[0]);
        let rule =
            BankingRule { threshold, least: least_bank.max(board.gain_to_lead().unwrap_or(0)) };
        self.roll_out(board, self.best_start(board)?, random, |before, picks| {
            self.with_points(board, before, |turn| {
                let ranked = picks.iter().map(|&pick| {
                    let total = before + pick.gain as Steps;
                    let (kind, points, banks) =
                        self.rank_by_rule(board, turn, rule, total, pick.left);
                    ((kind, points), Move { pick, banks })
                });
                let best = ranked.reduce(|best, other| if other.0 > best.0 { other } else { best });
                best.expect("a class has a pick").1
            })
        })
    }

    /// How much a player by a fixed rule likes a keep: by its kind, and then by its points. And whether
    /// they would bank it.
    #[inline]
    fn rank_by_rule(
        &self,
        board: &Board,
        turn: &Turn,
        BankingRule { threshold, least }: BankingRule,
        total: Steps,
        left: usize,
    ) -> (KeepKind, f64, bool) {
        let (referee, mover) = (&self.game.referee, board.seats[0]);
        if referee.overshoots(mover, total) {
            return (KeepKind::Overshoot, -f64::from(total), true);
        }
        let (roll, score) = (turn.roll(total, left), mover.score + total);
        let Some(bank) = turn.bank(total, left).filter(|_| total >= least) else {
            return (KeepKind::Ordinary, roll, false);
        };
        match threshold {
            _ if referee.ending.ends_with_bank(board, score) => (KeepKind::Bank, bank, true),
            Some(threshold) if referee.points(total).get() >= threshold => {
                (KeepKind::Bank, bank, true)
            }
            None if bank >= roll => (KeepKind::Ordinary, bank, true),
            _ => (KeepKind::Ordinary, roll, false),
        }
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
            Strategy::Points => self.play_by_rule(board, None, dice),
            Strategy::BankAt(total) => self.play_by_rule(board, Some(total.get()), dice),
        }
    }
}

/// When a player by a fixed rule banks in one turn.
#[derive(Clone, Copy)]
struct BankingRule {
    /// The points to bank at, unless the player goes for the most points.
    threshold: Option<i32>,
    /// A smaller total may not be banked, or would leave them behind on their last turn.
    least: Steps,
}

/// The kinds of keep for a player by a fixed rule, the least wanted first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum KeepKind {
    Overshoot,
    Ordinary,
    Bank,
}
