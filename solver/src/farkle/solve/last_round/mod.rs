//! The last round, solved exactly for any number of players.
//!
//! All that a player needs to know of those who have played is the best score, how many share it,
//! and the dice on offer. Turns are solved as they are asked for, sixteen best scores at a time.
//!
//! A player rolls on rather than make a *short* bank, which misses the lead. Only a last roll forces
//! one, and only High Stakes tells it from a farkle.

mod attempt;

use std::{
    cell::{Cell, RefCell},
    ops::Range,
};

use attempt::Attempt;
use hashbrown::HashMap;

use crate::{
    Error, MAX_PLAYERS,
    base::seats::BySeat,
    farkle::{
        Farkle,
        kernel::{Batch, Kernel, Precision, Workspace, banks::Banks, endings::Endings},
        rules::{
            ending::Lead,
            referee::{Board, Seat, Start, Steps},
            settings::HighStakes,
        },
        turn::{cutoff::TOLERANCE, evaluator::BoardEvaluator, turn_model::TurnModel},
    },
    model::ranking::TIE,
    numeric::lanes::{LANES, Lanes},
};

/// A turn that may be out by this much can be solved in single precision.
const ROUGH: f64 = 1e-5;

/// A turn is not followed to where it comes less often than this share of its tolerance.
const RARE: f64 = 0.01;

/// The chance of the leaders together, then that of each player who had a turn to come.
type Shares = [f64; MAX_PLAYERS + 1];

/// Where the round stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RoundState {
    /// Which of the waiting players is to play.
    turn: usize,
    best: Steps,
    leaders: usize,
    /// The total on offer, where a short bank has made it another than [`LastRound::offered_total`].
    short_offer: Option<Steps>,
}

/// Shares by lane, and by the dice on offer: 0 for none.
type Solved = Box<[[Shares; 6]; LANES]>;

/// The rest of one last round.
pub struct LastRound<'a> {
    game: &'a Farkle,
    kernel: &'a Kernel<'a>,
    /// Those with a turn to come, in order.
    waiting: BySeat<Seat>,
    first_best: Steps,
    first_offer: Option<Start>,
    /// A best score above this is rare, and needs less care in proportion.
    likely_best: Steps,
    solved: RefCell<HashMap<RoundState, Solved>>,
    /// By the turn, since solving one calls for those after it.
    scratch: [RefCell<(Banks, Workspace, Endings)>; MAX_PLAYERS],
    /// Told how many batches are solved, after each. It returns whether to go on.
    on_batch: Option<&'a dyn Fn(usize) -> bool>,
    /// Once set, no more is solved, and what is under way is worthless.
    is_cancelled: Cell<bool>,
}

impl<'a> LastRound<'a> {
    /// The round from `board` on, where the best score may be asked about up to `reach` above
    /// the higher of itself and the mover's.
    pub fn new(game: &'a Farkle, kernel: &'a Kernel<'a>, board: &Board, reach: Steps) -> Self {
        let (waiting, finished) = board.waiting_and_finished();
        let scores = || board.seats.iter().map(|seat| seat.score);
        let (top, bottom) = (scores().max().unwrap_or(0), scores().min().unwrap_or(0));
        let referee = &game.referee;
        // A piggyback total is added to each score in turn.
        let carried =
            if referee.high_stakes == HighStakes::Piggyback { top - bottom } else { referee.bonus };
        let offered = board.offer.map_or(0, |offer| offer.total);
        Self {
            game,
            kernel,
            waiting: waiting.iter().copied().collect(),
            // In a game by rounds, nobody need have finished yet.
            first_best: finished
                .iter()
                .map(|seat| seat.score)
                .max()
                .unwrap_or(board.seats[0].score - referee.penalty - 1),
            first_offer: board.offer,
            likely_best: top + carried + offered + reach + kernel.model.hands.most_gain as Steps,
            solved: RefCell::default(),
            scratch: Default::default(),
            on_batch: None,
            is_cancelled: Cell::new(false),
        }
    }

    /// Calls `report` with the number of batches that are solved, as it grows, and stops once
    /// that returns false.
    pub fn reporting(self, report: &'a dyn Fn(usize) -> bool) -> Self {
        Self { on_batch: Some(report), ..self }
    }

    /// The total that an offer starts at, if the last bank was to the best score.
    fn offered_total(&self, standing: RoundState) -> Steps {
        let total = match standing.turn.checked_sub(1) {
            Some(banker) => self.game.referee.offer(standing.best - self.waiting[banker].score, 1),
            None => self.first_offer,
        };
        total.map_or(0, |offer| offer.total)
    }

    fn shares(&self, standing: RoundState, offer: Option<Start>) -> Shares {
        let gets_offers = |&seat: &Seat| self.game.referee.gets_offers(seat);
        let offer = offer.filter(|_| self.waiting.get(standing.turn).is_some_and(gets_offers));
        let mut shares = Shares::default();
        match self.waiting[standing.turn..] {
            [] => shares[0] = 1.0,
            [last] => {
                let leaders =
                    (0..standing.leaders).map(|_| self.game.referee.seat(standing.best, 0, true));
                let board = Board::final_turn(last, leaders, offer, self.was_there_first(standing));
                let own = self.game.closing_chance(&board);
                (shares[0], shares[1 + standing.turn]) = (1.0 - own, own);
            }
            _ if self.is_cancelled.get() => {}
            _ => {
                let lane = (standing.best - self.first_best) as usize % LANES;
                let is_short = |&total: &Steps| {
                    has_short_banks(self.game) && total != self.offered_total(standing)
                };
                let short_offer = offer.map(|offer| offer.total).filter(is_short);
                let best = standing.best - lane as Steps;
                let first = RoundState { best, short_offer, ..standing };
                let offered = offer.map_or(0, |offer| offer.dice);
                let known = self.solved.borrow().get(&first).map(|solved| solved[lane][offered]);
                shares = known.unwrap_or_else(|| {
                    let solved = self.solve(first);
                    if let Some(report) = self.on_batch
                        && !self.is_cancelled.get()
                        && !report(self.solved.borrow().len() + 1)
                    {
                        self.is_cancelled.set(true);
                    }
                    self.solved.borrow_mut().entry(first).or_insert(solved)[lane][offered]
                });
            }
        }
        shares
    }

    /// Whether a gift put the player on the best score before a bank of this round came to it.
    fn was_there_first(&self, standing: RoundState) -> bool {
        self.waiting[standing.turn].score == standing.best && standing.best > self.first_best
    }

    /// The shares once the player has ended their turn on `score`.
    fn finish(&self, standing: RoundState, score: Steps, offer: Option<Start>) -> Shares {
        let (turn, leaders) = (standing.turn + 1, standing.leaders);
        let lead =
            self.game.referee.ending.lead(score, standing.best, self.was_there_first(standing));
        let (next, own) = match lead {
            Lead::Shared => {
                (RoundState { turn, leaders: leaders + 1, ..standing }, 1.0 / (leaders + 1) as f64)
            }
            Lead::Taken => (RoundState { turn, best: score, leaders: 1, ..standing }, 1.0),
            Lead::Missed => (RoundState { turn, ..standing }, 0.0),
        };
        let mut shares = self.shares(next, offer);
        (shares[0], shares[turn]) = (shares[0] * (1.0 - own), shares[0] * own);
        shares
    }

    /// Solves the player's turn against `first` and the best scores just above it.
    fn solve(&self, first: RoundState) -> Solved {
        let (TurnModel { referee, hands, .. }, chase) =
            (self.kernel.model, self.kernel.model.chase(1));
        let (player, own) = (self.waiting[first.turn], 1 + first.turn);
        let has_short_banks = has_short_banks(self.game);
        let standings: [RoundState; LANES] =
            std::array::from_fn(|lane| RoundState { best: first.best + lane as Steps, ..first });
        let after_farkle = referee.farkle(&Board::new([player])).seats[0].score;
        let farkled = standings.map(|standing| self.finish(standing, after_farkle, None));
        let tolerance = self.tolerance(first.best);

        let mut solved: Solved = Box::new(farkled.map(|shares| [shares; 6]));
        let mut play = |totals: [Steps; LANES], hands: Range<usize>| {
            let needed = standings
                .iter()
                .zip(totals)
                .map(|(standing, total)| standing.best - player.score - total);
            let needed = needed.min().unwrap_or(0);
            let matters = |dice| if has_short_banks { 1.0 } else { chase.chance(dice, needed) };
            if hands.clone().all(|dice| matters(dice) < tolerance) {
                return;
            }
            let attempt = Attempt::new(self, standings, totals, tolerance * RARE);
            let (banks, workspace, endings) = &mut *self.scratch[first.turn].borrow_mut();
            let farkle = Lanes::from_fn(|lane| farkled[lane][own]);
            let offers = 0..usize::from(hands.len() > 1);
            let precision = Precision { tolerance, is_rough: tolerance > ROUGH };
            banks.clear();
            self.kernel
                .solve(Batch { source: &attempt, banks, farkle, offers, precision }, workspace);
            for dice in hands {
                endings.find(self.kernel, workspace, banks, dice, tolerance * RARE);
                for (solved, shares) in solved.iter_mut().zip(attempt.shares(endings, &farkled)) {
                    solved[dice % referee.full] = shares;
                }
            }
        };
        if first.short_offer.is_none() {
            play([0; LANES], hands.full..hands.full + 1);
        }
        let totals = standings.map(|it| it.short_offer.unwrap_or_else(|| self.offered_total(it)));
        if referee.high_stakes != HighStakes::Off {
            play(totals, 1..hands.full);
        }
        for (lane, shares) in solved.iter_mut().enumerate().filter(|_| !referee.must_take_offers) {
            if first.short_offer.is_some() {
                shares[0] = self.shares(standings[lane], None);
            }
            let (fresh, total) = (shares[0], totals[lane].max(0));
            for (dice, taken) in shares[..hands.full].iter_mut().enumerate().skip(1) {
                let takes = match taken[own] - fresh[own] {
                    gain if has_short_banks && gain.abs() < TIE * RARE => {
                        let points = |start| self.points(player, start);
                        points(Start { dice, total }) > points(Start { dice: hands.full, total: 0 })
                    }
                    gain => gain > 0.0,
                };
                if !takes {
                    *taken = fresh;
                }
            }
        }
        solved
    }

    /// What a turn against this `best` score may be out by.
    fn tolerance(&self, best: Steps) -> f64 {
        let TurnModel { hands, cutoff, .. } = self.kernel.model;
        // Several turns together get further than one, so rarity is counted at a discount.
        let gain = (best - self.likely_best).max(0) as usize * 3 / 4;
        if hands.most_rolls.is_none() {
            return cutoff.allowance(gain, TOLERANCE);
        }
        // They also get past the most that one can gain.
        let most = cutoff.horizon() - 1;
        let whole = (0..gain / most).fold(TOLERANCE, |so_far, _| cutoff.allowance(most, so_far));
        cutoff.allowance(gain % most, whole)
    }

    /// What a `start` is worth in points, which decide between choices that win equally often.
    fn points(&self, player: Seat, start: Start) -> f64 {
        let turn = self.game.player(0).points_turns.turn(player, start.total, start.total);
        turn.map_or(0.0, |turn| turn.start(start).1)
    }
}

/// Whether a bank that misses the lead can be forced, and leave the next player an offer.
pub fn has_short_banks(game: &Farkle) -> bool {
    game.referee.most_rolls.is_some() && game.referee.high_stakes != HighStakes::Off
}

impl BoardEvaluator for LastRound<'_> {
    /// For the first board, those that follow it, and those that differ in a higher best score.
    fn chances(&mut self, board: &Board) -> Result<BySeat<f64>, Error> {
        let (waiting, finished) = board.waiting_and_finished();
        let of_leaders = self.game.referee.ending.shares_so_far(board);
        let standing = RoundState {
            turn: self.waiting.len() - waiting.len(),
            best: finished.iter().map(|seat| seat.score).max().unwrap_or(self.first_best),
            leaders: of_leaders.iter().filter(|&&share| share > 0.0).count(),
            short_offer: None,
        };
        let shares = self.shares(standing, board.offer);
        if self.is_cancelled.get() {
            return Err(Error::Cancelled);
        }
        let of_waiting = shares[1 + standing.turn..][..waiting.len()].iter().copied();
        Ok(of_waiting.chain(of_leaders.iter().map(|share| share * shares[0])).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Control, Rules,
        base::seats::before_passing,
        farkle::turn::{evaluator::EvaluatedPayoffs, plain::Turn},
        runtime::verify,
    };

    /// Plays the round out through the referee, with the plain turn solver.
    struct PlainSolver<'a>(&'a Farkle, HashMap<Board, BySeat<f64>>);

    impl BoardEvaluator for PlainSolver<'_> {
        /// Gives the chance of the last seat, who has just played, and of the mover.
        fn chances(&mut self, board: &Board) -> Result<BySeat<f64>, Error> {
            if let Some(chances) = self.1.get(board) {
                return Ok(chances.clone());
            }
            let game = self.0;
            assert_eq!(board.turns_left, Some(1));
            let mut own = 0.0_f64;
            for start in game.referee.starts(board) {
                let payoffs =
                    &mut EvaluatedPayoffs { game, evaluator: self, board, weights: &[1.0] };
                own = own.max(
                    Turn::solve(game.common_model(), payoffs, start.total, start.total)?
                        .roll(start.total, start.dice),
                );
            }
            let beaten = Board {
                seats: [game.referee.seat(-99, 0, true)]
                    .into_iter()
                    .chain(board.seats[1..].iter().copied())
                    .collect(),
                ..board.clone()
            };
            let mut chances =
                before_passing(game.referee.ending.shares(&game.referee.farkle(&beaten)));
            chances.iter_mut().for_each(|share| *share *= 1.0 - own);
            chances[0] = own;
            Ok(self.1.entry(board.clone()).or_insert(chances).clone())
        }
    }

    #[test]
    fn every_turn_of_the_round_follows_from_the_next() {
        let mut random = fastrand::Rng::with_seed(5);
        for keys in [
            "",
            "tie = 'first'\nhot_dice = 'must'",
            "high_stakes = 'bonus'\nhigh_stakes_bonus = 200",
            "high_stakes = 'piggyback'\nhigh_stakes_optional = false",
            "welfare = 'excess'\nfarkle_penalty = 100\ntie = 'first'",
            "add_on = true\nroll_after_set = true\nhigh_stakes = 'bonus'\nhigh_stakes_bonus = 200",
            "wins_outright = ['1111']\npits = [[2700, 3100]]",
            "most_rolls = 3\nhot_dice = 'must'\nbarred = [[2800, 3000]]",
            "bank_within = 2\nhigh_stakes = 'bonus'\nhigh_stakes_on_board = true",
            "most_rolls = 2\nhigh_stakes = 'bonus'\nhigh_stakes_bonus = 200\nwelfare = 'excess'",
            "most_rolls = 2\nhigh_stakes = 'piggyback'\nbarred = [[2850, 2950]]",
            "most_rolls = 1\nhigh_stakes = 'piggyback'\nhigh_stakes_optional = false",
        ] {
            let rules = Rules::from_toml(&format!("extends = 'greed'\n{keys}")).unwrap();
            let game: &Farkle = rules.of().unwrap();
            let (referee, kernel) =
                (&game.referee, Kernel::new(game.common_model(), &Control::new()));
            for turns in [2, 2, 3, 3] {
                // Scores near each other make ties, and some waiting players are already ahead.
                let mut seat = |low| {
                    referee.seat(referee.target + random.i32(low..3), random.u8(..3), random.bool())
                };
                let mut board =
                    Board::new((0..5).map(|place| seat(if place < turns { -6 } else { 0 })));
                (board.turns_left, board.offer) = (Some(turns), referee.offer(4, 3));
                let stored = LastRound::new(game, &kernel, &board, 0).chances(&board).unwrap();
                let (mut round, mut plainly) =
                    (LastRound::new(game, &kernel, &board, 0), PlainSolver(game, HashMap::new()));
                let found = verify::position(&stored, |weights| {
                    let evaluator: &mut dyn BoardEvaluator =
                        if turns == 2 { &mut plainly } else { &mut round };
                    let payoffs = &mut EvaluatedPayoffs { game, evaluator, board: &board, weights };
                    referee.starts(&board).try_fold(0.0, |best: f64, start| {
                        Ok(best.max(
                            Turn::solve(game.common_model(), payoffs, start.total, start.total)?
                                .roll(start.total, start.dice),
                        ))
                    })
                });
                let found = found.unwrap();
                assert!(found.gap().max(found.gain()) < 1e-10, "{keys}: {found:?} at {board:?}");
            }
        }
    }
}
