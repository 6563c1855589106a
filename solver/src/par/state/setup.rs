//! From a setup to a state of Par, and back.

use std::sync::Arc;

use super::ParState;
use crate::{
    Error, Fact, Objective, Score, Setup, Stage,
    base::error::refuse,
    model::{
        ruleset::Ruleset,
        setup::{Refusal, reject},
    },
    par::{
        Par,
        rules::{
            referee::{Board, Referee},
            settings::MOST_LIVES,
        },
    },
};

impl ParState {
    pub fn new(game: &Arc<Par>, objective: Objective, setup: &Setup) -> Result<Self, Refusal> {
        let (scoring, name) = (game.scoring, game.name());
        let kept = setup.kept.unwrap_or_default().ordinary()?;
        let number = scoring.hit_number(scoring.sum(kept)).filter(|_| kept.len() == scoring.dice);
        // In a run of rolls for the hit number, the turn's total is what its hits are worth so far.
        let hits = match (setup.turn_total, number.filter(|_| scoring.dice_after(1).is_some())) {
            (None, _) => 0,
            (Some(total), Some(number)) => {
                let (total, number) = (total.bounded()?, i32::from(number));
                if total < 0
                    || total % number != 0
                    || scoring.dice_after((total / number) as usize).is_none()
                {
                    return reject(format!("no unfinished run of {number}s is worth {total}"));
                }
                (total / number) as usize
            }
            _ => {
                return Fact::Kept.ask(format!(
                    "these rules are for {name}, and only Farkle has a turn total: \
                     give the dice kept instead"
                ));
            }
        };
        let of_farkle = [
            (!setup.farkles.is_empty(), "farkles in a row"),
            (!setup.on_board.is_empty(), "being on the board"),
            (setup.rolls_left.is_some(), "rolls left"),
            (setup.offer_dice.is_some() || setup.offer_points.is_some(), "offers"),
            (!setup.badge_uses.is_empty() || setup.staying.is_some(), "badges"),
        ];
        if let Some((_, what)) = of_farkle.iter().find(|(is_given, _)| *is_given) {
            return reject(format!("these rules are for {name}, and only Farkle has {what}"));
        }
        let stage = match (kept.len(), number.zip(scoring.dice_after(hits))) {
            (count, _) if count < scoring.dice => Stage::Roll(scoring.dice - count),
            (_, Some((number, dice))) => Stage::Hit { dice, number },
            (count, None) => {
                let why = format!(
                    "{name} has {} dice, so with {count} kept there are none to roll",
                    scoring.dice_word()
                );
                return Err(Error::Dice(why).into());
            }
        };
        let mut board = read_board(game.referee_for(objective), objective, setup)?;
        board.scores.iter_mut().for_each(|score| *score *= scoring.sign);
        Ok(Self { kept, hits, stage, ..Self::at(game, objective, board) })
    }

    pub(super) fn to_setup(&self) -> Setup {
        let is_by_rounds = matches!(self.referee(), Referee::Rounds { .. });
        Setup {
            objective: Some(self.objective),
            scores: self
                .board
                .scores
                .iter()
                .map(|score| Score::new(self.game.scoring.sign * score))
                .collect(),
            turn_total: match self.stage {
                Stage::Hit { number, .. } if self.hits > 0 => {
                    Some(Score::new(i32::from(number) * self.hits as i32))
                }
                _ => None,
            },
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
        (Referee::Lives { .. }, held) if !(0..=MOST_LIVES).contains(&held) => {
            refuse(format!("a player has from 0 to {MOST_LIVES} lives, not {score}"))
        }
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
    let stake = referee.stake().unwrap_or_default();
    match (referee.shares(&board), referee) {
        _ if referee.is_out(board.scores[0]) => reject(format!(
            "the mover has no {stake}, and is out: give the {stake} from the next player who is in"
        )),
        (None, _) => Ok(board),
        (_, Referee::Race { target, .. }) => reject(format!(
            "the game is already over: a player has reached {}",
            Score::new(target).grouped()
        )),
        _ => reject(format!("the game is already over: only one player has {stake}")),
    }
}
