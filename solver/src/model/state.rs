//! What each game implements for a [`Position`](crate::Position), which documents the methods.

use super::{
    recent::RecentCache,
    setup::Refusal,
    table::{AdviceBasis, TableKey},
};
use crate::{
    Advice, Choice, Control, Dice, Error, Event, Move, Objective, Score, Setup, Spend, Stage,
    Standing, Strategy,
    base::{error::refuse, seats::BySeat, slots::SlotSet},
};

/// Draws a number from 0 up to the one given.
pub(crate) type Draw<'a> = &'a mut dyn FnMut(u64) -> u64;

/// A scoreboard and the turn in progress. Seats count from the mover's 0.
pub(crate) trait State: Advise + Send + Sync {
    fn duplicate(&self) -> Box<dyn State>;
    fn for_points(&self) -> Box<dyn State>;
    fn objective(&self) -> Objective;
    fn setup(&self) -> Setup;
    /// What the turn awaits, whether or not the game is over.
    fn stage(&self) -> Stage;
    fn players(&self) -> usize;
    fn standing(&self, seat: usize) -> Standing;
    fn turn_total(&self) -> Score;
    fn total_with(&self, keep: Dice) -> Option<Score>;
    fn points_of(&self, keep: Dice) -> Option<Score> {
        Some(Score::new(self.total_with(keep)?.get() - self.turn_total().get()))
    }
    fn is_last_round(&self) -> bool;
    fn round(&self) -> Option<(u32, u32)>;
    fn points_needed(&self) -> Option<Score>;
    /// Each seat's share of the win, if the game is over.
    fn shares(&self) -> Option<BySeat<f64>>;

    /// The dice that would lie on the table after `roll`, or with it in place of those that do.
    fn check_roll(&self, roll: Dice) -> Result<Dice, Refusal>;
    /// Puts such dice on the table, to be chosen from.
    fn show(&mut self, roll: Dice);
    fn legal_moves(&self) -> Vec<Move>;
    /// Makes a move or an entry of the mover's, and rewrites it as [`State::legal_moves`] has it.
    /// After an error here or below, the state is not fit for use.
    fn play(&mut self, made: &mut Move) -> Result<Vec<Event>, Error>;
    fn correct(&mut self, seat: usize, score: Score) -> Result<(), Error>;
    fn remove(&mut self, seat: usize);
    fn swap(&mut self, one: usize, other: usize) -> Result<(), Error>;
    /// Seats a late arrival at `seat`, which is not the mover's, and ends the seating order.
    fn insert(&mut self, seat: usize, score: Score) -> Result<Vec<Event>, Error>;

    /// Whether `made` is a score keeper's entry, and neither a roll nor a choice.
    fn is_entry(&self, made: Move) -> bool {
        match made {
            Move::Roll(_) | Move::Keep(_) | Move::Bank(_) | Move::Take | Move::Fresh => false,
            Move::Spend(spend) => spend == Spend::Unseen,
            _ => !self.stage().is_choice() || !self.legal_moves().contains(&made),
        }
    }

    /// Passes the dice one seat on if the mover is out, and says whether it did.
    fn pass_if_out(&mut self) -> bool {
        false
    }

    /// The mover's place in the round, from 0, where the rules tell the places apart.
    fn place(&self) -> Option<usize> {
        None
    }

    fn points_allowed(&self) -> Option<Score> {
        None
    }

    fn score_to_beat(&self) -> Option<Score> {
        None
    }

    fn dice_needed(&self) -> Option<Dice> {
        None
    }

    fn victim(&self) -> Option<usize> {
        None
    }

    fn why_no_bank(&self, _bank: Move) -> Option<String> {
        None
    }

    fn farkle_penalty(&self) -> Option<Score> {
        None
    }

    fn rolls_left(&self) -> Option<u32> {
        None
    }

    fn least_bank(&self) -> Option<Score> {
        None
    }

    fn spoiler_in(&self, _roll: Dice) -> Option<Dice> {
        None
    }

    fn needs_dice_left(&self, _points: Score) -> bool {
        false
    }

    /// The best chance that a full hand gains so many points in one turn, if it has no bound.
    fn chance_to_gain(&self, _points: Score) -> Option<f64> {
        None
    }

    fn can_save_farkle(&self) -> bool {
        false
    }

    /// The slots of the roll that is due, where the players have their own dice.
    fn slots_to_roll(&self) -> Option<SlotSet> {
        None
    }

    /// The same slots, rolled.
    fn roll_own_dice(&self, _draw: Draw<'_>) -> Option<Dice> {
        None
    }

    fn read_roll(&self, text: &str) -> Result<Dice, Error> {
        text.parse()
    }

    /// Whether two moves differ at most by exchanging like dice.
    fn are_alike(&self, one: Move, other: Move) -> bool {
        one == other
    }
}

/// A game's advice on its states.
pub(crate) trait Advise {
    /// The least table behind an estimate or an exact answer, if there is such a table.
    fn table_key(&self, is_estimate: bool) -> Option<TableKey>;
    /// Every legal choice from a checked `roll`, or without one, every way to start the turn.
    fn advise(
        &self,
        basis: AdviceBasis<'_>,
        roll: Option<Dice>,
        recent: &RecentCache,
        control: &Control,
    ) -> Result<Advice, Error>;

    /// As [`Advisor::break_even`](crate::Advisor::break_even).
    fn break_even(
        &self,
        _basis: AdviceBasis<'_>,
        _choice: &Choice,
        _recent: &RecentCache,
        _control: &Control,
    ) -> Result<Option<Score>, Error> {
        Ok(None)
    }

    /// The choice of a strategy that needs no table, unless that is just the best for points.
    fn choose_by_rule(&self, _strategy: Strategy) -> Option<Result<Move, Error>> {
        None
    }
}

/// The roll that is due, if one is.
pub(crate) fn roll_dice(state: &dyn State, draw: Draw<'_>) -> Option<Dice> {
    let count = state.stage().dice_to_roll()?;
    let fair = |draw: Draw<'_>| Dice::from_faces((0..count).map(|_| 1 + (draw(6) % 6) as u8)).ok();
    state.roll_own_dice(draw).or_else(|| fair(draw))
}

/// Every distinct roll of `count` dice that are all alike.
pub(crate) fn rolls(count: usize) -> impl Iterator<Item = Move> {
    Dice::rolls(count).into_iter().map(|(roll, _)| Move::Roll(roll))
}

/// Where rounds count, only the first `to_play` seats have a turn left in this one.
pub(crate) fn check_swap(one: usize, other: usize, to_play: usize) -> Result<(), Error> {
    if (one < to_play) != (other < to_play) {
        return refuse("only one of them has played in this round: change seats after it");
    }
    Ok(())
}

pub(crate) fn check_keep(roll: Dice, keep: Dice) -> Result<(), Error> {
    if keep.is_empty() || !roll.contains(keep) {
        return refuse(format!("expected at least one die to set aside, all from the roll {roll}"));
    }
    Ok(())
}

/// Refuses a move that does not fit the stage.
pub(crate) fn unexpected<T>(made: Move, stage: Stage) -> Result<T, Error> {
    let dice = |count| format!("{count} {}", if count == 1 { "die" } else { "dice" });
    let not = if let Move::Roll(roll) = made { format!(", not {}", roll.len()) } else { "".into() };
    refuse(match (stage, made) {
        (Stage::Over, _) => "the game is over".to_owned(),
        (_, Move::Win) => "no roll wins outright here".to_owned(),
        (Stage::Offer { dice: count, .. }, _) => {
            format!("the offer of {} needs an answer first", dice(count))
        }
        (Stage::Roll(count), Move::Take | Move::Fresh) => {
            format!("nothing is on offer: expected a roll of {}", dice(count))
        }
        (Stage::Roll(count), _) => format!("expected a roll of {}{not}", dice(count)),
        (Stage::Hit { dice: count, number }, _) => {
            format!("expected a roll of {} for the hit number {number}{not}", dice(count))
        }
        (Stage::Choose(roll), _) => format!("the roll {roll} needs a choice first"),
    })
}
