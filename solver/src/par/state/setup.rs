//! From a setup to a state of Par, and back.

use std::sync::Arc;

use super::ParState;
use crate::{
    Error, Fact, Objective, Score, Setup, Stage,
    base::error::refuse,
    model::setup::{Refusal, reject},
    par::{
        DICE, PAR, Par,
        rules::referee::{Board, Referee},
    },
};

impl ParState {
    pub fn new(game: &Arc<Par>, objective: Objective, setup: &Setup) -> Result<Self, Refusal> {
        if setup.turn_total.is_some() {
            return Fact::Kept.ask("these rules are for Par, and only Farkle has a turn total: give the dice kept instead");
        }
        let of_farkle = [
            (!setup.farkles.is_empty(), "farkles in a row"),
            (!setup.on_board.is_empty(), "being on the board"),
            (setup.rolls_left.is_some(), "rolls left"),
            (setup.offer_dice.is_some() || setup.offer_points.is_some(), "offers"),
            (!setup.badge_uses.is_empty() || setup.staying.is_some(), "badges"),
        ];
        if let Some((_, what)) = of_farkle.iter().find(|(is_given, _)| *is_given) {
            return reject(format!("these rules are for Par, and only Farkle has {what}"));
        }
        let kept = setup.kept.unwrap_or_default().ordinary()?;
        let stage = match kept.len() {
            ..DICE => Stage::Roll(DICE - kept.len()),
            DICE if kept.sum() > PAR => Stage::Hit { dice: DICE, number: (kept.sum() - PAR) as u8 },
            count => {
                let why = format!("Par has five dice, so with {count} kept there are none to roll");
                return Err(Error::Dice(why).into());
            }
        };
        let board = read_board(game.referee_for(objective), objective, setup)?;
        Ok(Self { kept, stage, ..Self::at(game, objective, board) })
    }

    pub(super) fn to_setup(&self) -> Setup {
        let is_by_rounds = matches!(self.referee(), Referee::Rounds { .. });
        Setup {
            objective: Some(self.objective),
            scores: self.board.scores.iter().copied().map(Score::new).collect(),
            turns_left: is_by_rounds.then_some(self.board.turns_left),
            kept: Some(self.kept),
            roll: self.stage.roll(),
            ..Setup::new()
        }
    }
}

/// The points or chips in `score`, if a player can have them.
pub(super) fn read_score(referee: Referee, score: Score) -> Result<i32, Error> {
    match (referee, score.bounded()?) {
        (Referee::Race { floor, .. }, points) if points < floor => {
            let (score, floor) = (score.grouped(), Score::new(floor).grouped());
            refuse(format!("a score of {score} is under the floor, which is {floor}"))
        }
        (Referee::Chips { .. }, ..0) => refuse(format!("nobody can hold {score} chips")),
        (_, points) => Ok(points),
    }
}

fn read_board(referee: Referee, objective: Objective, setup: &Setup) -> Result<Board, Refusal> {
    let turns_left = match referee {
        Referee::Rounds { rounds } => setup.turns_in_rounds(rounds, objective == Objective::Win)?,
        _ if setup.turns_left.is_some() => {
            return reject("turns left are counted only in a game by rounds");
        }
        _ => 0,
    };
    let score = |seat| read_score(referee, setup.scores.get(seat).copied().unwrap_or_default());
    let scores = (0..setup.scores.len().max(1)).map(score).collect::<Result<_, _>>();
    let scores = scores.map_err(|error| Fact::Scores.blame(error))?;
    let board = Board { scores, turns_left };
    match (referee.shares(&board), referee) {
        _ if referee.is_out(board.scores[0]) => reject(
            "the mover has no chips, and is out: give the chips from the next player who is in",
        ),
        (None, _) => Ok(board),
        (_, Referee::Race { target, .. }) => reject(format!(
            "the game is already over: a player has reached {}",
            Score::new(target).grouped()
        )),
        _ => reject("the game is already over: only one player has chips"),
    }
}
