//! The one wording of a choice, and of what it is worth.

use setaside_solver::{
    Action, Advice, Choice, Dice, Move, Objective, Score, Spend, Standstill, Value,
};

use super::rolled::Rolled;
use crate::terms::GameWords;
use crate::words::{self, showing};

/// The advice in one sentence: on a roll, or without one on an offer or on the turn to come.
/// A farkle has none.
pub fn line(advice: &Advice, rolled: Rolled<'_>) -> Option<String> {
    let best = advice.best()?;
    let (said, worth) =
        (words::capitalised(&advised(advice, best, rolled)), worth(advice, best, rolled.terms));
    let other = advice.choices().get(1);
    let against = |other| {
        format!("against {} if you {}", number(advice, other, rolled.terms), clause(other, ""))
    };
    let for_the_win = advice.objective() == Objective::Win;
    Some(match (best.action(), other) {
        (Action::Win, _) => "That roll wins the game outright.".to_owned(),
        _ if advice.standstill() == Some(Standstill::NeverEnds) => {
            "Best play never ends from here: nobody can finish, or gains by trying, so the game counts as shared.".to_owned()
        }
        _ if advice.choices().iter().all(Choice::overshoots) => {
            let keep = best.gift().map(|_| format!(". {said}")).unwrap_or_default();
            format!("Every keep passes the target, so the turn is lost{keep}: {worth}.")
        }
        (Action::Roll | Action::Fresh | Action::Take, _) if advice.standstill() == Some(Standstill::Won) => {
            "The game is won, whatever this turn brings.".to_owned()
        }
        (Action::Roll | Action::Fresh, _) if advice.standstill().is_some() => {
            format!("Best play never banks in this turn, since no bank is better than a farkle: {worth}.")
        }
        _ if advice.choices().iter().any(|choice| choice.action() == Action::Farkle) => {
            format!("Farkle. {said}: {worth}.")
        }
        (Action::Take | Action::Fresh, Some(other)) => {
            format!("{said}: {worth}, {}.", against(other))
        }
        (Action::Take, None) => format!("You must {}: {worth}.", clause(best, "")),
        (Action::Fresh, None) if for_the_win => format!("The player about to roll is {worth}."),
        (Action::Fresh, None) => format!("This turn is {worth}."),
        // The points are settled, unless a roll for the hit number follows.
        (Action::Bank, _) if !for_the_win && best.over_par().is_none_or(|over| over <= 0) => {
            format!("{said}.")
        }
        _ => format!("{said}: {worth}."),
    })
}

/// A choice from a roll, as in `keep both 1s and bank 2,200`.
pub fn wording(choice: &Choice, rolled: Rolled<'_>) -> String {
    let said = clause(choice, &rolled.name(dice_of(choice)));
    match rolled.mixed_kit().filter(|_| choice.action() == Action::Take) {
        Some(_) => format!("{said}, with {}", words::slots(&choice.slots_left())),
        None => said,
    }
}

/// The same with the dice in digits, for a table: `keep 11 and bank 2,200`.
pub fn in_digits(choice: &Choice) -> String {
    clause(choice, &dice_of(choice).to_string())
}

/// The dice that a choice keeps, or that its badge changes.
pub fn dice_of(choice: &Choice) -> Dice {
    Move::from(choice).dice().unwrap_or(choice.keep())
}

/// Whether the turn is over after a choice.
pub fn ends_turn(choice: &Choice) -> bool {
    matches!(choice.action(), Action::Bank | Action::Farkle | Action::Win)
        || matches!(choice.spend(), Some(Spend::Bank(_)))
}

/// The wording, with the dice that could score but are better left: `keep the 5, not the 1, ...`.
fn advised(advice: &Advice, best: &Choice, rolled: Rolled<'_>) -> String {
    let is_plain =
        rolled.terms.names_dice_left && !best.keep().is_empty() && rolled.mixed_kit().is_none();
    let Some(roll) = rolled.roll.filter(|_| is_plain) else { return wording(best, rolled) };
    let adds = |face, other: Dice| {
        (1..=6)
            .all(|shown| (showing(other, shown) == showing(best.keep(), shown)) != (shown == face))
    };
    let could_keep = |face| advice.choices().iter().any(|choice| adds(face, choice.keep()));
    let left = (1..=6).filter(|&face| showing(best.keep(), face) == 0 && could_keep(face));
    let left = left.map(|face| format!("the {face}{}", words::plural(showing(roll, face))));
    let kept = words::kept(best.keep(), roll);
    match words::list(left, "or") {
        left if left.is_empty() => clause(best, &kept),
        left => clause(best, &format!("{kept}, not {left}")),
    }
}

fn clause(choice: &Choice, kept: &str) -> String {
    let (total, left) = (words::score(choice.turn_total()), choice.dice_left());
    match choice.spend() {
        Some(Spend::Reroll(_)) => return format!("use the badge to roll {kept} again"),
        Some(Spend::Turn(_)) => {
            return format!("use the badge to turn {kept} to {}", turned(choice));
        }
        Some(Spend::Again) => return format!("use the badge to roll {} again", words::dice(left)),
        _ => {}
    }
    let badge = if choice.spend().is_some() { "use the badge: " } else { "" };
    let then = match choice.action() {
        Action::Win => return "win outright".to_owned(),
        Action::Farkle => return "save the badge and take the farkle".to_owned(),
        Action::Badge if ends_turn(choice) => format!("bank {total}"),
        Action::Fresh => return "start fresh".to_owned(),
        Action::Take => return format!("take the {} and {total} points", words::dice(left)),
        Action::Bank if choice.qualifying_chance() == Some(0.0) => "fail to qualify".to_owned(),
        Action::Bank if choice.is_finish() => {
            return format!("keep {kept} to finish on {total}");
        }
        Action::Bank if choice.overshoots() => "overshoot the target".to_owned(),
        Action::Bank if choice.is_forfeit() => format!("lose the {total}, which cannot be banked"),
        Action::Bank => format!("bank {total}"),
        _ if choice.is_hot_dice() => format!("roll all {} again", words::count(left)),
        _ => format!("roll {}", words::dice(left)),
    };
    let pause = if kept.contains(',') || kept.contains(" and ") { "," } else { "" };
    let doubled = if matches!(choice.spend(), Some(Spend::Keep(_))) { " for double" } else { "" };
    format!("{badge}keep {kept}{doubled}{pause} and {then}")
}

/// What a badge turns a die to: `a 5`, `a joker`.
fn turned(choice: &Choice) -> String {
    format!("a {}", words::face(choice.turned_to().unwrap_or(Dice::JOKER)))
}

/// The shortest name for a move whose dice are on show. It leads to this `total`, with dice `left`.
pub(crate) fn button(
    made: Move,
    total: Score,
    left: usize,
    overshoots: bool,
    terms: &GameWords,
) -> String {
    match made {
        Move::Keep(_) => format!("Roll {}", words::dice(left)),
        Move::Bank(_) if overshoots => "Overshoot".to_owned(),
        Move::Bank(_) => (terms.finish)(total),
        Move::Spend(Spend::Keep(_)) => "Badge, roll on".to_owned(),
        Move::Spend(Spend::Bank(_)) => format!("Badge, bank {}", words::score(total)),
        Move::Spend(Spend::Turn(die)) => {
            format!("Badge: turn the {}", words::faces(die.unordered()))
        }
        Move::Spend(Spend::Reroll(dice)) => {
            format!("Badge: reroll {}", words::faces(dice.unordered()))
        }
        Move::Spend(_) => "Badge: roll again".to_owned(),
        Move::Take => "Take the offer".to_owned(),
        Move::Fresh => "Start fresh".to_owned(),
        Move::Win => "Win outright".to_owned(),
        _ => "Take the farkle".to_owned(),
    }
}

/// What follows the keep, for a column or a button: `roll three`, `bank, offer two`, `lose 3`.
pub(super) fn then(choice: &Choice, is_for_chips: bool) -> String {
    match (choice.action(), choice.over_par()) {
        (Action::Roll, _) => format!("roll {}", words::count(choice.dice_left())),
        (Action::Bank, Some(0)) => "par".to_owned(),
        (Action::Bank, Some(hit @ 1..)) => format!("hit number {hit}"),
        (Action::Bank, Some(under)) if is_for_chips => format!("pay {} each", -under),
        (Action::Bank, Some(under)) => format!("lose {}", -under),
        (Action::Bank, None) if choice.is_forfeit() => "score nothing".to_owned(),
        (Action::Bank, None) if choice.qualifying_chance() == Some(0.0) => {
            "fail to qualify".to_owned()
        }
        (Action::Bank, None) if choice.is_finish() => "finish".to_owned(),
        (Action::Bank, None) => {
            let verb = if choice.overshoots() { "overshoot" } else { "bank" };
            let gift = choice.gift().map(|gift| format!(", give {}", words::score(gift.points)));
            let offer = choice.offered_dice().map(|dice| format!(", offer {}", words::count(dice)));
            format!("{verb}{}{}", gift.unwrap_or_default(), offer.unwrap_or_default())
        }
        (Action::Badge, _) => match choice.spend() {
            Some(Spend::Keep(_)) => format!("badge, roll {}", words::count(choice.dice_left())),
            Some(Spend::Bank(_)) => "badge, bank".to_owned(),
            Some(Spend::Turn(_)) => format!("badge, turn to {}", turned(choice)),
            _ => "badge, roll again".to_owned(),
        },
        (action, _) => action.to_string(),
    }
}

fn worth(advice: &Advice, choice: &Choice, terms: &GameWords) -> String {
    match advice.objective() {
        Objective::Win => format!("{} to win", number(advice, choice, terms)),
        _ => format!("worth {} {} on average", number(advice, choice, terms), terms.unit),
    }
}

/// The value in a sentence, where an estimate says that it is one.
fn number(advice: &Advice, choice: &Choice, terms: &GameWords) -> String {
    match advice.objective() {
        Objective::Win => words::chance(choice.value()),
        _ => value(advice, choice, terms),
    }
}

/// The value alone: `45.5%`, or `542.1` points.
pub(super) fn value(advice: &Advice, choice: &Choice, terms: &GameWords) -> String {
    let value = choice.value().number();
    match advice.objective() {
        Objective::Win => words::percent(value, 1),
        _ => format!("{value:.*}", terms.decimals),
    }
}

/// What `choice` gives up against the best.
pub fn cost(advice: &Advice, choice: &Choice) -> f64 {
    // Where the lowest score wins, the best choice has the least value.
    (advice.best().map(Choice::value).map_or(0.0, Value::number) - choice.value().number()).abs()
}

/// The cost alone, which never rounds to nothing when it is something.
pub(super) fn cost_text(advice: &Advice, choice: &Choice, terms: &GameWords) -> String {
    let decimals = terms.decimals;
    let smallest = 0.1_f64.powi(decimals as i32);
    match cost(advice, choice) {
        _ if advice.best() == Some(choice) => "best".to_owned(),
        ..words::TIE => "same".to_owned(),
        cost if advice.objective() == Objective::Win => words::percent(cost, 2),
        cost if cost < smallest => format!("<{smallest:.decimals$}"),
        cost => format!("{cost:.decimals$}"),
    }
}

/// The chance that a player weighs beside the value: of making par, of qualifying, or of a farkle on rolling on.
pub(super) fn side_chance(choice: &Choice) -> Option<f64> {
    let rolls = matches!(choice.action(), Action::Roll | Action::Take | Action::Badge)
        && !ends_turn(choice);
    choice.par_chance().or(choice.qualifying_chance()).or(choice.farkle_risk().filter(|_| rolls))
}
