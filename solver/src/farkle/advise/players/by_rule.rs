//! A player who goes by points or by a fixed rule, and needs no table.

use super::{Chosen, Opening};
use crate::{
    Error, Move, Score, Stage, Strategy,
    farkle::{
        Farkle,
        rules::referee::{Board, Steps},
        state::FarkleState,
        turn::{hands::Pick, plain::Turn},
    },
    model::state::State,
};

/// Such a player, for one turn. They never use a badge.
pub struct RulePlayer<'a> {
    game: &'a Farkle,
    board: &'a Board,
    strategy: Strategy,
    /// A smaller total may not be banked, or would leave them behind on their last turn.
    least: Steps,
}

/// The kinds of keep, the least wanted first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum KeepKind {
    /// It overshoots, or is not all that scores for a player who keeps all.
    Unwanted,
    Ordinary,
    Bank,
}

impl<'a> RulePlayer<'a> {
    pub fn new(game: &'a Farkle, board: &'a Board, strategy: Strategy) -> Self {
        let least_bank = game.referee.least_bank_of(board.seats[0]);
        Self { game, board, strategy, least: least_bank.max(board.gain_to_lead().unwrap_or(0)) }
    }

    /// The start that is worth more points: afresh, where they are worth the same.
    pub fn start(&self) -> Result<Opening, Error> {
        let Self { game, board, .. } = self;
        let mut best = ((game.model(board).hands.fresh, 0), f64::NEG_INFINITY);
        for start in game.referee.starts(board).filter(|_| board.offer.is_some()) {
            let (hand, worth) = self.with_points(start.total, |turn| turn.start(start))?;
            if worth > best.1 {
                best = ((hand, start.total), worth);
            }
        }
        Ok(best.0)
    }

    /// What to do with a roll that has these `picks`, with `before` set aside.
    #[inline]
    pub fn choose(&self, before: Steps, picks: &[Pick]) -> Result<Chosen, Error> {
        let (threshold, only) = match self.strategy {
            Strategy::BankAt(at) => (Some(at), None),
            Strategy::KeepAll(at) => (Some(at), self.top(before, picks)),
            Strategy::BankByDice(totals) => {
                let hands = &self.game.model(self.board).hands;
                let left = self.top(before, picks).map(|top| hands[top.left].dice);
                (Some(totals[left.filter(|&left| left < hands.full).unwrap_or(6) - 1]), None)
            }
            _ => (None, None),
        };
        self.with_points(before, |turn| {
            let ranked = picks.iter().map(|&pick| {
                let total = before + pick.gain as Steps;
                let (mut kind, points, banks) = self.rank(turn, total, pick.left, threshold);
                if only.is_some_and(|only| only != pick) && !(banks && self.ends_game(total)) {
                    kind = KeepKind::Unwanted;
                }
                ((kind, points), Chosen { pick, banks })
            });
            let best = ranked.reduce(|best, other| if other.0 > best.0 { other } else { best });
            best.expect("a roll that scores has a pick").1
        })
    }

    /// The pick that scores most without overshooting, and of those the one of most dice.
    fn top(&self, before: Steps, picks: &[Pick]) -> Option<Pick> {
        let (hands, mover) = (&self.game.model(self.board).hands, self.board.seats[0]);
        let fits = |pick: &Pick| !self.game.referee.overshoots(mover, before + pick.gain as Steps);
        let set_aside = |pick: &Pick| hands.full - hands[pick.left].dice % hands.full;
        picks
            .iter()
            .copied()
            .filter(fits)
            .max_by_key(|pick| (pick.gain, set_aside(pick), pick.left))
    }

    #[inline]
    fn ends_game(&self, total: Steps) -> bool {
        self.game.referee.ending.ends_with_bank(self.board, self.board.seats[0].score + total)
    }

    /// The same as a move, in a `state` on this player's board that awaits a choice.
    pub fn move_in(&self, state: &FarkleState) -> Result<Move, Error> {
        let model = self.game.model(self.board);
        let Stage::Choose(roll) = state.stage() else {
            return Ok(if self.start()?.0 == model.hands.fresh { Move::Fresh } else { Move::Take });
        };
        let keeps = self.game.keeps(self.board, roll, state.hand());
        if model.finder.scoring.wins_outright(roll) || keeps.is_empty() {
            return Ok(state.legal_moves()[0]);
        }
        let picks = Vec::from_iter(keeps.iter().map(|keep| keep.pick));
        let Chosen { pick, banks } = self.choose(state.total, &picks)?;
        let dice = keeps[picks.iter().position(|&other| other == pick).unwrap_or(0)].dice;
        Ok(if banks { Move::Bank(dice) } else { Move::Keep(dice) })
    }

    /// Reads the mover's turn for points, at `total` and at every keep from there.
    fn with_points<T>(&self, total: Steps, read: impl FnOnce(&Turn) -> T) -> Result<T, Error> {
        let player = self.game.player(self.board.side());
        let last = total + player.for_win.hands.most_gain as Steps;
        Ok(read(&*player.points_turns.turn(self.board.seats[0], total, last)?))
    }

    /// How much the player likes a keep: by its kind, and then by its points. And whether they
    /// would bank it, from `threshold` or else for the most points.
    #[inline]
    fn rank(
        &self,
        turn: &Turn,
        total: Steps,
        left: usize,
        threshold: Option<Score>,
    ) -> (KeepKind, f64, bool) {
        let (referee, mover) = (&self.game.referee, self.board.seats[0]);
        if referee.overshoots(mover, total) {
            return (KeepKind::Unwanted, -f64::from(total), true);
        }
        let is_barred =
            !self.board.is_for_points() && referee.bar_end(mover.score + total).is_some();
        if self.game.model(self.board).hands[left].is_final {
            let kind =
                if total >= self.least && !is_barred { KeepKind::Bank } else { KeepKind::Ordinary };
            return (kind, f64::from(total), true);
        }
        let roll = turn.roll(total, left);
        let Some(bank) = turn.bank(total, left).filter(|_| total >= self.least && !is_barred)
        else {
            return (KeepKind::Ordinary, roll, false);
        };
        match threshold {
            _ if self.ends_game(total) => (KeepKind::Bank, bank, true),
            Some(threshold) if referee.points(total) >= threshold => (KeepKind::Bank, bank, true),
            None if bank >= roll => (KeepKind::Ordinary, bank, true),
            _ => (KeepKind::Ordinary, roll, false),
        }
    }
}
