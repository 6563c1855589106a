//! The totals from which a solved turn banks.

use crate::{
    base::dice::ByDice,
    farkle::{
        rules::referee::Steps,
        turn::{keeps::HandKey, plain::Turn, turn_model::TurnModel},
    },
};

/// A turn total for each number of dice, if there is one.
pub type Banks = ByDice<Option<Steps>>;

/// Under a limit on rolls, how many a turn has had where a card reads its usual totals.
pub fn midway(model: &TurnModel) -> usize {
    model.hands.most_rolls.map_or(0, |most| ((most - 1) / 2).max(1))
}

/// [`least_bank`] for each number of dice.
pub fn least_banks(model: &TurnModel, turn: &Turn, rolled: usize, last: Steps) -> Banks {
    std::array::from_fn(|dice| least_bank(model, turn, dice, rolled, last))
}

/// The least total up to `last` at which a player with `dice` in hand chooses to bank. Under a limit
/// on rolls, the turn has `rolled` so often.
pub fn least_bank(
    model: &TurnModel,
    turn: &Turn,
    dice: usize,
    rolled: usize,
    last: Steps,
) -> Option<Steps> {
    let key = HandKey { part: dice, rolled, ..HandKey::default() };
    let hand = (1..=model.hands.full).contains(&dice).then(|| model.finder.number(key))?;
    if model.hands[hand].is_final {
        return Some(model.referee.least_bank(true));
    }
    (1..=last).find(|&total| {
        let both = turn.bank(total, hand).zip(turn.roll_on(total, hand));
        both.is_some_and(|(bank, roll)| bank >= roll)
    })
}
