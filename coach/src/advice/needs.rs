//! What a turn needs: a score to beat, dice to qualify, or a total that may be banked.

use setaside_solver::{Action, Advice, Choice, Dice, Move, Position, Stage};

use super::Rolled;
use crate::{terms::GameWords, words};

/// As in `the score to beat is 22`, in a game that speaks of one.
pub fn to_beat(position: &Position) -> Option<String> {
    let rules = position.rules();
    let score = position.score_to_beat().filter(|_| GameWords::of(rules).names_score_to_beat)?;
    let (own, gap) = position.scores().first().map(|own| (own.get(), score.get() - own.get()))?;
    let turn = match (position.points_needed(), position.points_allowed()) {
        _ if own == 0 => String::new(),
        (Some(points), _) => format!(", so this turn needs {points} or more to lead"),
        (_, Some(points)) => format!(", so this turn needs {points} or less to lead"),
        _ if !rules.lowest_wins() && gap < 0 => return None,
        _ => ", which this turn cannot beat".to_owned(),
    };
    Some(format!("the score to beat is {}{turn}", words::score(score)))
}

/// Names a score that comes before its player's only turn, which is seldom meant.
pub fn head_start(position: &Position) -> Option<String> {
    position.round().filter(|&(_, rounds)| rounds == 1)?;
    let mut scores = position.scores().into_iter().enumerate();
    let (_, score) =
        scores.find(|&(seat, score)| score.get() != 0 && position.has_turn_to_come(seat))?;
    let score = words::score(score);
    Some(format!("The player on {score} has yet to finish a turn, so that counts as a head start."))
}

/// What is still needed to qualify, as a sentence.
pub fn to_qualify(position: &Position) -> Option<String> {
    let needed = position.dice_needed().filter(|_| position.stage() != Stage::Over)?;
    let left = position.stage().dice_to_roll().or(position.stage().roll().map(Dice::len))?;
    Some(match needed.len() {
        0 => "The turn has qualified.".to_owned(),
        count if count > left => "Too few dice are left to qualify.".to_owned(),
        _ if left == position.rules().dice() => format!("It takes {} to qualify.", named(needed)),
        _ => format!("It still takes {} to qualify.", named(needed)),
    })
}

/// The same for the position `after` a keep from `position`, unless the turn had qualified before.
pub fn after_keep(position: &Position, after: &Position) -> Option<String> {
    position.stage().roll().and(position.dice_needed()).filter(|needed| !needed.is_empty())?;
    match after.dice_needed()?.is_empty() {
        true => Some("That keep qualifies.".to_owned()),
        false => to_qualify(after),
    }
}

/// As in `a 1 and two 4s`.
pub fn named(dice: Dice) -> String {
    let alike = (1..=6).filter_map(|face| match words::showing(dice, face) {
        0 => None,
        1 => Some(format!("a {face}")),
        count => Some(format!("{} {face}s", words::count(count))),
    });
    words::list(alike, "and")
}

/// The rule that forbids banking the keep of `choice`.
pub fn why_no_bank(position: &Position, choice: &Choice) -> Option<String> {
    position.why_no_bank(Move::Bank(choice.keep()))
}

/// Why there is no bank of the best keep or a larger one, although its total is enough.
pub fn missing_bank(position: &Position, advice: &Advice) -> Option<String> {
    let best = advice.best()?;
    let is_expected = |&one: &&Choice| {
        (one == best || one.turn_total() > best.turn_total())
            && one.action() == Action::Roll
            && Some(one.turn_total()) >= position.least_bank()
    };
    advice.choices().iter().filter(is_expected).find_map(|one| {
        let (why, kept) = (why_no_bank(position, one)?, Rolled::of(position).name(one.keep()));
        Some(format!("You cannot bank after keeping {kept}: {why}."))
    })
}

/// Why a keep from the last roll scores nothing, as a sentence.
pub fn forfeit(position: &Position, keep: Dice) -> Option<String> {
    position.setup().rolls_left.filter(|&left| left == 0)?;
    let (total, why) = (position.total_with(keep)?, position.why_no_bank(Move::Bank(keep))?);
    Some(format!("With no roll left, {} scores nothing: {why}.", words::score(total)))
}
