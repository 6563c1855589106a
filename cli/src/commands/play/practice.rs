//! Practice: the program's dice, and the price of a choice.

use setaside_solver::{Advice, Dice, Error, Match, Move, Objective, Stage};

use super::narration;
use crate::words;

const PAR_DICE: usize = 5;

/// The roll that the game is waiting for, if it is. Each roll has its own six dice of the seed's
/// sequence, so neither resuming nor undoing changes what comes next.
pub fn next_roll(game: &Match, seed: u64) -> Option<Result<Dice, Error>> {
    let dice = match game.stage() {
        Stage::Roll(dice) => dice,
        Stage::Hit(_) => PAR_DICE,
        _ => return None,
    };
    let rolls = game.moves().filter(|(made, _)| matches!(made, Move::Roll(_))).count();
    let mut random = fastrand::Rng::with_seed(seed);
    let faces = std::iter::repeat_with(|| random.u8(1..=6));
    Some(Dice::from_faces(faces.skip(6 * rolls).take(dice)))
}

/// What `made` cost against the best of `advice`, where there was more than one choice.
pub fn verdict(advice: &Advice, made: Move, stage: Stage) -> Option<String> {
    let [best, _, ..] = advice.choices() else { return None };
    let chosen = advice.choices().iter().find(|&choice| Move::from(choice) == made)?;
    let cost = best.value().number() - chosen.value().number();
    let hedge = if advice.is_exact() { "" } else { "an estimated " };
    let price = match advice.objective() {
        _ if cost < words::TIE && advice.is_exact() => return Some("Best play.".to_owned()),
        _ if cost < words::TIE => return Some("Best play, by the estimate.".to_owned()),
        Objective::Win => format!("{hedge}{} in winning chance", words::percent(cost, 2)),
        _ => format!("{cost:.2} points on average"),
    };
    Some(format!(
        "That cost {price}. Better: {}",
        narration::advice(best, advice, stage).to_lowercase()
    ))
}
