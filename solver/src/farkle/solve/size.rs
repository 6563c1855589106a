//! What sizing up a Farkle table takes, for any number of players.

use super::{ladder::Ladder, layout::Layout};
use crate::{
    Error, Score,
    farkle::{
        Farkle,
        rules::{badge::Power, settings::HighStakes},
        turn::turn_model::TurnModel,
    },
    numeric::lanes::Lanes,
};

/// The most scores, from the floor to the target, that a table may span.
const MAX_SCORES: i32 = 5000;

/// One core's seconds for one total of one position, fitted to the presets.
pub const SECONDS_A_ROW: f64 = 3e-9;

/// The picks that take the general solver as long as one total takes the tuned one.
const PICKS_A_TUNED_ROW: f64 = 300.0;

/// About the most totals that a turn is solved for in a game by rounds.
const MOST_ROWS_BY_ROUNDS: f64 = 2000.0;

/// The grids that two threads keep for one side's badge.
const LAYERS: f64 = 32.0;

/// What the program and its threads take, beside the values.
pub const WORKING_BYTES: f64 = 1.4e7;

/// One core's seconds for one turn of one position, fitted to the presets. It hardly depends on
/// the target, since a turn is cut off where banking is proved best.
pub fn seconds_a_turn(game: &Farkle) -> f64 {
    game.models().map(seconds_with).into_iter().sum::<f64>() / 2.0
}

/// About the most that any turn gains.
pub fn likely_horizon(game: &Farkle) -> f64 {
    game.models().map(|model| model.cutoff.reach.likely_horizon()).into_iter().fold(0.0, f64::max)
}

/// About the memory that turns take on two threads, where hands are many or a badge has uses.
pub fn bytes_for_turns(game: &Farkle) -> f64 {
    let bytes = |model: &TurnModel| {
        let (referee, rolls) = (&model.referee, model.finder.slots.distinct_rolls() as f64);
        let (to_target, horizon) = (f64::from(referee.target), model.cutoff.reach.likely_horizon());
        let rows = match model.has_layers() {
            true => LAYERS * to_target,
            // Rough sweeps have a grid of their own, in single precision.
            false if referee.ending.plays_on() => 1.5 * horizon,
            false => horizon.min(to_target + model.hands.most_gain as f64),
        };
        let bytes_a_roll = match model.power {
            None | Some(Power::Multiply(_)) => 200.0,
            Some(Power::Reroll(dice)) => 300.0 + 500.0 * dice as f64,
            Some(_) => 600.0,
        };
        rows * (model.hands.width * size_of::<Lanes>()) as f64 + rolls * bytes_a_roll
    };
    let is_large = |model: &&TurnModel| game.kits.is_some() || !model.hands.are_counts();
    game.models().into_iter().filter(is_large).map(bytes).sum()
}

fn seconds_with(model: &TurnModel) -> f64 {
    let TurnModel { referee, hands, cutoff, .. } = model;
    let mut rows =
        cutoff.reach.likely_horizon() + 4.5 * hands.most_gain as f64 + f64::from(referee.bonus);
    if !hands.are_counts() || !model.finder.slots.are_fair() || model.power.is_some() {
        // Strong dice can go on far longer than any turn needs to.
        let scores = f64::from(referee.target - referee.floor + 16);
        rows = rows.min(match referee.ending.rounds() {
            Some(_) => MOST_ROWS_BY_ROUNDS,
            None if referee.ending.plays_on() => 8.0 * scores,
            None => 2.0 * scores,
        });
        rows *= picks_a_row(model) / PICKS_A_TUNED_ROW;
    }
    let slower = [
        (cutoff.any_must_roll || hands.least_farkle() == 0.0, 1.3),
        (referee.can_stall(), 1.8),
        (referee.must_land(), 2.0),
        (referee.must_land() && referee.scores_can_fall(), 1.5),
        (referee.banks_differ_by_dice(), 3.0),
        (referee.high_stakes == HighStakes::Piggyback, 18.0),
    ];
    slower
        .iter()
        .filter(|(applies, _)| *applies)
        .fold(SECONDS_A_ROW * rows, |seconds, (_, factor)| seconds * factor)
}

/// About how many picks the general solver weighs at one total.
fn picks_a_row(model: &TurnModel) -> f64 {
    let classes = model.hands.iter().flat_map(|hand| &hand.top_classes);
    let picks = classes.map(|class| class.picks.len()).sum::<usize>() as f64;
    let rolls = model.finder.slots.distinct_rolls() as f64;
    match model.power {
        None | Some(Power::Multiply(_)) => picks,
        Some(Power::Resurrect) => 3.0 * picks,
        Some(Power::Double) => 5.0 * picks,
        Some(Power::Reroll(dice)) => 3.0 * picks + 7.0 * dice as f64 * rolls,
        Some(_) => 3.0 * picks + 5.0 * rolls,
    }
}

/// The layout of the game's tables, unless it spans too many scores.
pub fn checked_layout(game: &Farkle, players: usize, is_quick: bool) -> Result<Layout, Error> {
    let referee = &game.referee;
    let scores = referee.target - referee.floor;
    let most =
        MAX_SCORES.saturating_mul(if is_quick { Ladder::widest_gap(game, players) } else { 1 });
    if scores > most {
        let [floor, target, step] =
            [referee.floor, referee.target, 1].map(|steps| referee.points(steps).grouped());
        let [scores, most] = [scores, most].map(|count| Score::new(count).grouped());
        return Err(Error::TooLarge(format!(
            "from {floor} to the target of {target} in scoring steps of {step} is {scores} scores, \
             and the limit is {most}"
        )));
    }
    Ok(if is_quick { Layout::quick(game, players) } else { Layout::new(game) })
}
