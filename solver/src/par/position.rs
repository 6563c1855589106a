//! Checking what a player says of a game of Par.

use super::{Board, DICE, Referee};
use crate::{Dice, Error, Score, Setup, position::refuse, seats::BySeat};

/// A turn in progress.
#[derive(Clone, Debug)]
pub(crate) struct Position {
    /// None when playing for points.
    pub board: Option<Board>,
    pub kept: Dice,
}

impl Position {
    pub fn new(referee: Referee, setup: &Setup) -> Result<Self, Error> {
        let of_farkle = [
            (setup.turn_total.is_some(), "a turn total: give the dice kept instead"),
            (setup.farkles.is_some(), "farkles in a row"),
            (setup.on_board.is_some(), "being on the board"),
            (setup.offer.is_some(), "offers"),
        ];
        if let Some((_, what)) = of_farkle.iter().find(|(is_given, _)| *is_given) {
            return refuse(format!("these rules are for Par, and only Farkle has {what}"));
        }
        let kept = setup.kept.unwrap_or_default();
        if kept.len() >= DICE {
            return Err(Error::Dice(format!(
                "Par has five dice, so with {} kept there are none to roll",
                kept.len()
            )));
        }
        let board = match &setup.scores {
            Some(scores) => Some(board(referee, scores, setup.turns_left)?),
            None if setup.turns_left.is_some() => {
                return refuse("the turns left matter only to the win: give the scores too");
            }
            None => None,
        };
        Ok(Self { board, kept })
    }

    pub fn check_roll(&self, roll: Dice) -> Result<(), Error> {
        let (rolled, kept) = (roll.len(), self.kept.len());
        if rolled + kept == DICE {
            return Ok(());
        }
        let hint =
            if rolled + kept < DICE { ": give the dice kept before this roll too" } else { "" };
        Err(Error::Dice(format!("Par has five dice, not {rolled} rolled and {kept} kept{hint}")))
    }
}

pub(super) fn under_floor<T>(score: i32, floor: i32) -> Result<T, Error> {
    let [score, floor] = [score, floor].map(|points| Score::new(points).grouped());
    refuse(format!("a score of {score} is under the floor, which is {floor}"))
}

fn board(referee: Referee, scores: &[Score], turns_left: Option<u32>) -> Result<Board, Error> {
    let scores: BySeat<i32> =
        scores.iter().map(|score| score.bounded()).collect::<Result<_, _>>()?;
    let lowest = scores.iter().copied().fold(i32::MAX, i32::min);
    let most_turns = referee.first_board(scores.len()).turns_left;
    match (referee, turns_left) {
        (Referee::Rounds { .. }, Some(turns)) if (1..=most_turns).contains(&turns) => {}
        (Referee::Rounds { rounds }, given) => {
            let not = given.map_or(String::new(), |turns| format!(", not {turns}"));
            return refuse(format!(
                "a game by rounds needs the turns left, everyone's and this one included: \
                 1 to {most_turns} for {} players and {rounds} rounds{not}",
                scores.len()
            ));
        }
        (_, Some(_)) => return refuse("turns left are counted only in a game by rounds"),
        (Referee::Race { floor, .. }, _) if lowest < floor => {
            return under_floor(lowest, floor);
        }
        (Referee::Chips { .. }, _) if lowest < 0 => {
            return refuse(format!("nobody can hold {lowest} chips"));
        }
        _ if referee.is_out(scores[0]) => {
            return refuse(
                "the mover has no chips, and is out: give the chips from the next player who is in",
            );
        }
        _ => {}
    }
    let board = Board { scores, turns_left: turns_left.unwrap_or(0) };
    match (referee.shares(&board), referee) {
        (None, _) => Ok(board),
        (_, Referee::Race { target, .. }) => refuse(format!(
            "the game is already over: a player has reached {}",
            Score::new(target).grouped()
        )),
        _ => refuse("the game is already over: only one player has chips"),
    }
}
