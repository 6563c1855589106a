//! Practice: the program's dice, and the price of a choice.

use setaside_solver::{Advice, Choice, Dice, Error, Match, Move, Objective, Position};

use crate::advice::{Rolled, choice};
use crate::words;

/// The roll that the game is waiting for, if it is. Each roll has its own six dice of the seed's
/// sequence, so neither resuming nor undoing changes what comes next.
pub fn next_roll(game: &Match, seed: u64) -> Option<Result<Dice, Error>> {
    let dice = game.stage().dice_to_roll()?;
    let rolls = game.moves().filter(|(made, _)| matches!(made, Move::Roll(_))).count();
    // Each loaded die takes one draw, which is so wide that no face is favoured by the rounding.
    let mut wide = draws(seed).skip(6 * rolls);
    let below = |ways| ((u128::from(wide.next().unwrap_or(0)) * u128::from(ways)) >> 64) as u64;
    if game.position().kit().is_some() {
        return game.position().roll_dice(below).map(Ok);
    }
    Some(Dice::from_faces(faces(seed).skip(6 * rolls).take(dice)))
}

/// A seed's numbers: WyRand. Records hold seeds, so this sequence must never change, which no
/// library of random numbers promises.
pub fn draws(seed: u64) -> impl Iterator<Item = u64> {
    const STEP: u64 = 0x2d35_8dcc_aa6c_78a5;
    const MIX: u64 = 0x8bb8_4b93_962e_acc9;
    let mut state = seed;
    std::iter::repeat_with(move || {
        state = state.wrapping_add(STEP);
        let product = u128::from(state) * u128::from(state ^ MIX);
        (product ^ (product >> 64)) as u64
    })
}

/// The same, brought to six faces by Lemire's method.
fn faces(seed: u64) -> impl Iterator<Item = u8> {
    /// 2^32 mod 6: the draws to pass over, so that the faces are equally likely.
    const SURPLUS: u32 = 4;
    let scaled = draws(seed).map(|draw| 6 * u64::from(draw as u32));
    scaled.filter(|&scaled| scaled as u32 >= SURPLUS).map(|scaled| 1 + (scaled >> 32) as u8)
}

/// What `made` cost against the best of `advice`, where there was more than one choice.
pub fn verdict(position: &Position, advice: &Advice, made: Move) -> Option<String> {
    let [_, _, ..] = advice.choices() else { return None };
    let chosen = position.choice_of(advice, made)?;
    let Some(price) = price(position, advice, chosen) else {
        let hedge = if advice.is_exact() { "" } else { ", by the estimate" };
        return Some(format!("Best play{hedge}."));
    };
    let better = choice::line(advice, Rolled::of(position))?;
    let (first, rest) = better.split_at_checked(1)?;
    Some(format!("That cost {price}. Better: {}{rest}", first.to_lowercase()))
}

/// What `chosen` costs, in words, unless that is nothing.
pub fn price(position: &Position, advice: &Advice, chosen: &Choice) -> Option<String> {
    let cost = choice::cost(advice, chosen);
    let hedge = if advice.is_exact() { "" } else { "an estimated " };
    (cost >= words::TIE).then(|| match advice.objective() {
        Objective::Win => format!("{hedge}{} in winning chance", words::percent(cost, 2)),
        _ => format!("{cost:.2} {} on average", Rolled::of(position).terms.unit),
    })
}
