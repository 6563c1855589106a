//! The sentences that go with the line of advice.

use setaside_solver::{Action, Advice, Choice, Event, Gift, Position, RuleValue};

use super::rolled::Rolled;
use super::{choice, needs};
use crate::words;

/// The line of advice or, for a roll with no choices, the farkle.
pub fn headline(position: &Position, advice: &Advice, rolled: Rolled<'_>) -> String {
    choice::line(advice, rolled).unwrap_or_else(|| {
        let loss = match Some(position.turn_total()).filter(|total| total.get() != 0) {
            Some(total) => format!("this turn's {} points are lost", words::score(total)),
            None => "the turn is over".to_owned(),
        };
        let roll = rolled.roll.unwrap_or_default();
        match position.spoiler_in(roll) {
            Some(spoiler) => {
                format!("Farkle: {} spoils the roll, and {loss}.", words::faces(spoiler))
            }
            None => {
                format!("Farkle: nothing in {} scores, and {loss}.", words::faces(roll.unordered()))
            }
        }
    })
}

/// What follows from the advice: a penalty, a finished sum, what is needed, a gift or an offer.
pub fn consequences(position: &Position, advice: &Advice) -> Vec<String> {
    let Some(best) = advice.best() else {
        return position.farkle_penalty().map(words::penalty).into_iter().collect();
    };
    let receiver = |gift: Gift| {
        let score = position.scores().get(gift.seat).copied();
        let score = score.map(|score| format!(", who has {}", words::score(score)));
        format!("the {} player{}", words::SEATS[gift.seat], score.unwrap_or_default())
    };
    let gift = match best.gift() {
        Some(gift) => {
            Some(format!("That gives {} points to {}.", words::score(gift.points), receiver(gift)))
        }
        None => (advice.choices().iter().find_map(Choice::gift))
            .map(|gift| format!("Passing the target would give points to {}.", receiver(gift))),
    };
    let offer = (best.offered_dice())
        .map(|dice| format!("The next player is offered the {} left.", words::dice(dice)));
    let mut after = position.clone();
    let events = after.play(best.into()).unwrap_or_default();
    let is_out = events.contains(&Event::Out(0));
    let sum = best.over_par().map(|over| finished_sum(over, position, is_out));
    let to_qualify = needs::after_keep(position, &after).filter(|_| !best.is_finish());
    let to_beat = needs::to_beat(position).map(|fact| words::capitalised(&fact) + ".");
    [sum, to_qualify, to_beat, needs::head_start(position), gift, offer]
        .into_iter()
        .flatten()
        .collect()
}

/// What the choices cannot show: why none is a bank or all are, or how often a turn of Par makes par.
pub fn footnote(position: &Position, advice: &Advice) -> Option<String> {
    let (best, choices) = (advice.best()?, advice.choices());
    let may_bank = choices.iter().any(|choice| choice.action() == Action::Bank);
    let aim = best.par_chance().map(|chance| ("makes par", chance));
    match (
        position.stage().roll(),
        aim.or(best.qualifying_chance().map(|chance| ("qualifies", chance))),
    ) {
        (Some(_), _) if best.action() == Action::Win => None,
        (Some(_), None) if position.setup().rolls_left == Some(0) => {
            let lost = choices.iter().find_map(|choice| needs::forfeit(position, choice.keep()));
            let lost = lost.map(|lost| format!(" {lost}")).unwrap_or_default();
            Some(format!("This is the turn's last roll, so every keep ends the turn.{lost}"))
        }
        (Some(_), None) if !may_bank => {
            let rolls = choices.iter().filter(|choice| choice.action() == Action::Roll);
            let why = needs::why_no_bank(position, rolls.max_by_key(|it| it.turn_total())?)?;
            Some(format!("You cannot bank on this roll: {why}."))
        }
        (Some(_), None) => needs::missing_bank(position, advice),
        (None, Some((aim, chance))) => Some(format!(
            "With the {} play, the turn {aim} {} of the time.",
            if advice.is_exact() { "best" } else { "advised" },
            words::percent(chance, 1)
        )),
        _ => None,
    }
}

fn finished_sum(over_par: i32, position: &Position, is_out: bool) -> String {
    let (rules, is_for_chips) = (position.rules(), Rolled::of(position).is_for_chips);
    let amount = over_par.unsigned_abs() as usize;
    let unit = if is_for_chips { "chip" } else { "point" };
    let stake = match rules.has_lives() {
        true => words::lives(amount),
        false => format!("{amount} {unit}{}", words::plural(amount)),
    };
    let hit = |gain: String| {
        let rolls = match rules.value("hits") {
            Some(RuleValue::Word("chain")) => ", then the rest for as long as each roll hits",
            Some(RuleValue::Word("refill")) => {
                ", then the rest for as long as each roll hits (all of them, once all have hit)"
            }
            _ => " once",
        };
        format!(
            "The hit number is {amount}: roll {}{rolls}, and {gain} for each {amount}.",
            words::dice(rules.dice())
        )
    };
    match (over_par, is_for_chips) {
        (0, _) => "That is par: nothing is won or lost.".to_owned(),
        (1.., false) if rules.has_lives() => {
            let from =
                position.victim().map(|seat| format!(" from the {} player", words::SEATS[seat]));
            hit(format!("take {stake}{}", from.unwrap_or_default()))
        }
        (_, false) if is_out => {
            "That is under par: you lose all your lives, and are out.".to_owned()
        }
        (1.., false) => hit(format!("score {stake}")),
        (1.., true) => hit(format!("collect {stake} from every other player")),
        (_, false) => format!("That is under par: you lose {stake}."),
        (_, true) => format!("That is under par: pay every other player {stake}."),
    }
}
