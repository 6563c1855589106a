//! Making moves and taking them back: each is recorded, and then told.

use std::collections::HashSet;

use setaside_solver::{Advisor, By, Event, Match, Move, Position, Score, Spend, Stage, Strategy};

use super::dialogue::Session;
use super::request::{Medium, Refusal, Response, refuse};
use super::{narration, practice, typed};
use crate::{advising::CurrentAdvice, tables::Tables, words};

/// Under some rules nobody wants to finish, so the program does not play itself for ever.
const MAX_UNATTENDED_MOVES: usize = 20_000;
/// It gives up sooner if so many bring no scoreboard that it has not seen.
const MAX_IDLE_MOVES: usize = 1500;

/// A total that is rarer than this is more likely a slip of the thumb.
const UNLIKELY: f64 = 1e-3;

/// Players tend to type the sum of their dice, or only the last hits of a run.
fn doubt_against_par(position: &Position, points: Score) -> Option<String> {
    let dice = position.rules().dice() as i32;
    match position.setup().turn_total {
        Some(run) => (points < run).then(|| format!("The hits so far already come to {run}.")),
        None => (3 * dice..=6 * dice).contains(&points.get()).then(|| {
            format!(
                "That means hits worth {points}, and not a sum of {points}. \
                 For a sum of 2 under par, enter −2."
            )
        }),
    }
}

impl<T: Tables> Session<T> {
    /// Why a result that could be entered should be confirmed first.
    pub(super) fn doubt(&self, points: i32) -> Option<String> {
        let (points, position) = (Score::new(points), self.game.position());
        let made = Move::Total { points, dice_left: None };
        let is_legal = position.needs_dice_left(points) || position.clone().enter(made).is_ok();
        let is_due = is_legal && self.possible().total;
        if is_due && self.game.rules().has_par() {
            return doubt_against_par(position, points);
        }
        (is_due && self.game.chance_of_result(points)? < UNLIKELY).then(|| {
            let (rarity, points) = (words::grouped((1.0 / UNLIKELY) as u64), words::score(points));
            format!("Fewer than 1 turn in {rarity} comes to {points}.")
        })
    }

    /// Carries out a move that a person asked for.
    pub(super) fn enter(&mut self, made: Move, by: By) -> Result<(), Refusal> {
        match made {
            Move::Total { points, .. } => self.game.check_result(points)?,
            Move::Correct { side, score } | Move::Join { side, score, .. } => {
                self.game.check_score(side, score)?;
            }
            _ => {}
        }
        let (position, is_practice) = (self.game.position(), self.game.seed().is_some());
        match (made, self.game.stage()) {
            _ if narration::is_programs_choice(&self.game) && !made.is_amendment() => {
                return self.out_of_place("that cannot be done now");
            }
            (Move::Farkle, Stage::Choose(_)) if position.legal_moves().contains(&made) => {}
            (Move::Roll(_) | Move::Total { .. } | Move::Farkle | Move::Win, _) if is_practice => {
                return refuse("in practice the program rolls: expected a choice, like `keep 15`");
            }
            (Move::Farkle, Stage::Roll(_))
                if self.game.turn_has_begun() && position.can_save_farkle() =>
            {
                return refuse("the badge can roll a farkle again: enter the dice as they fell");
            }
            (Move::Total { points, dice_left: None }, _) if position.needs_dice_left(points) => {
                self.response.lines += &self.game.hold_result(points)?;
                self.print(self.prompt());
                return Ok(());
            }
            // The number of dice rolled answers an offer.
            (Move::Roll(roll), Stage::Offer { dice, .. }) => {
                let answer = if roll.len() == dice { Move::Take } else { Move::Fresh };
                let mut trial = position.clone();
                if trial.play(answer).and_then(|_| trial.play(made)).is_ok() {
                    self.make(answer, by)?;
                }
            }
            _ => {}
        }
        self.make(made, by)?;
        self.go_on(matches!(made, Move::Spend(Spend::Turn(_))))
    }

    fn make(&mut self, made: Move, by: By) -> Result<(), Refusal> {
        let (who, side) = (self.game.roller().to_owned(), self.game.mover());
        let (recorded, before) = (self.game.moves().len(), self.game.scores());
        let advice = self.advice().filter(|_| self.game.seed().is_some() && by == By::Person);
        let verdict =
            advice.and_then(|advice| practice::verdict(self.game.position(), advice, made));
        let why_lost = narration::why_lost(self.game.position(), made);
        let events = self.game.apply(made, by).map_err(|error| {
            let remedy = typed::remedy(self.game.position(), made);
            match remedy.filter(|_| self.medium == Medium::Terminal) {
                Some(remedy) => Refusal(format!("{error}; {remedy}")),
                None => error.into(),
            }
        })?;
        self.response.lines += &self.game.record_from(recorded);

        let made = self.game.moves().next_back().map_or(made, |(made, _)| made);
        let hedge = if self.awaited_tables().is_empty() { "" } else { " (Provisional.)" };
        self.response.said.extend(verdict.map(|verdict| verdict + hedge));
        let caused = events.iter().map(|&event| narration::event(&self.game, &who, side, event));
        let told = [narration::announce(&self.game, (&who, side), (made, by), &before), why_lost]
            .into_iter()
            .chain(caused);
        let told = told.flatten().collect::<Vec<_>>().join(" ");
        self.response.said.extend(Some(told).filter(|told| !told.is_empty()));

        self.refresh(made.is_amendment() || events.contains(&Event::TurnEnded));
        Ok(())
    }

    /// The last move that a person made, after the number of moves since.
    pub(super) fn last_entered(&self) -> Option<(usize, Move)> {
        let mut moves = self.game.moves().rev().enumerate();
        moves.find_map(|(since, (made, by))| (by != By::Program).then_some((since, made)))
    }

    /// Takes back the last move that a person made, and in practice all that followed it.
    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        let pending = self.game.pending_result();
        let pending = pending.map(|points| (0, Move::Total { points, dice_left: None }));
        let Some((since, made)) = pending.or_else(|| self.last_entered()) else {
            return refuse("there is no move to undo: the game has just begun");
        };
        for _ in 0..=since {
            self.game.undo();
            self.response.lines += Match::UNDO_LINE;
        }
        let whose = (!made.is_amendment()).then(|| format!(", from {}'s turn", self.game.roller()));
        let (made, whose) = (self.game.move_text(made), whose.unwrap_or_default());
        self.say(match self.medium {
            Medium::Terminal => format!("Took back `{made}`{whose}."),
            Medium::Screen => format!("Took back “{made}”{whose}."),
        });
        self.take_stock()
    }

    /// A run of the program's moves that has no end is taken back, so none of it is recorded.
    pub(super) fn play_for_program(&mut self, seed: u64) -> Result<(), Refusal> {
        let Response { lines, said, .. } = &self.response;
        let (moves, lines, said) = (self.game.moves().len(), lines.len(), said.len());
        self.is_stalled = !self.play_unattended(seed)?;
        if self.is_stalled {
            while self.game.moves().len() > moves {
                self.game.undo();
            }
            self.response.lines.truncate(lines);
            self.response.said.truncate(said);
            self.refresh(self.medium == Medium::Screen);
        }
        Ok(())
    }

    /// Says whether the run came to an end. Perfect play is only for the win, so it waits for
    /// its first table.
    fn play_unattended(&mut self, seed: u64) -> Result<bool, Refusal> {
        let (mut seen, mut idle) = (HashSet::new(), 0);
        let (opponent, without_table) = (self.game.opponent(), Advisor::new(self.game.rules()));
        for _ in 0..MAX_UNATTENDED_MOVES {
            let made = match (practice::next_roll(&self.game, seed), self.best()) {
                (Some(roll), _) => Move::Roll(roll?),
                _ if !narration::is_programs_choice(&self.game) => return Ok(true),
                _ if opponent != Strategy::Optimal => {
                    without_table.play_as(opponent, self.game.position())?
                }
                _ if self.current.as_ref().is_ok_and(CurrentAdvice::lacks_table) => {
                    return Ok(true);
                }
                (None, Ok((best, _))) => best.into(),
                (None, Err(Refusal(why))) => {
                    self.response.failure = Some(why);
                    return Ok(true);
                }
            };
            idle = if seen.insert(self.game.scores()) { 0 } else { idle + 1 };
            if idle == MAX_IDLE_MOVES {
                break;
            }
            self.make(made, By::Program)?;
        }
        Ok(false)
    }
}
