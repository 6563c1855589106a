//! Rolling against banking: what it risks, what it stands to gain, and where the two break even.

use setaside_solver::{Action, Choice, Score};

use super::{comparison::Comparison, scores::points};
use crate::words;

/// Weighs a roll against a bank, or an offer against a fresh start. One of them is the best choice.
pub fn sentence(it: &Comparison<'_>, other: &Choice) -> Option<String> {
    let is_worth_it = matches!(it.best.action(), Action::Roll | Action::Take);
    let (roll, safe) = if is_worth_it { (it.best, other) } else { (other, it.best) };
    let (risk, if_farkle, if_scores) = (roll.farkle_risk()?, roll.if_farkle()?, roll.if_scores()?);
    let (dice, total) = (words::dice(roll.dice_left()), words::score(roll.turn_total()));
    let rolling = match roll.action() {
        Action::Take => format!("Taking {total} points and rolling {dice}"),
        _ if is_worth_it || roll.keep() == safe.keep() => format!("Rolling {dice}"),
        _ => {
            let is_best = it.first(|other| other.action() == Action::Roll) == Some(roll);
            let kept = format!("eeping {} and rolling {dice}", it.rolled.name(roll.keep()));
            if is_best {
                format!("Even the best way to go on, k{kept},")
            } else {
                format!("K{kept}")
            }
        }
    };
    let instead = match safe.action() {
        Action::Fresh => format!("starting at 0 with {}", words::dice(safe.dice_left())),
        _ if safe.overshoots() => "passing the target".to_owned(),
        _ if is_worth_it && roll.keep() != safe.keep() => {
            let (kept, total) = (it.rolled.name(safe.keep()), words::score(safe.turn_total()));
            let total = if it.is_for_win { &total } else { "them" };
            format!("keeping {kept} and banking {total}")
        }
        _ if it.is_for_win => format!("banking {}", words::score(safe.turn_total())),
        _ => "banking".to_owned(),
    };
    let against = format!("against {} for {instead}", it.value(safe));
    if risk == 0.0 {
        return Some(format!("{rolling} cannot farkle, and gives {}, {against}.", it.worth(roll)));
    }
    let mut farkle = match it.position.can_save_farkle() {
        true => "needs the badge to undo it".to_owned(),
        false => format!("loses the {total}"),
    };
    let penalty = it.position.farkle_penalty().filter(|penalty| penalty.get() > 0);
    match penalty.map(words::score) {
        Some(penalty) => farkle += &format!(" plus {penalty} as your third in a row"),
        // Play for points prices each step towards the penalty.
        None if !it.is_for_win && if_farkle <= -0.5 => {
            let price = points(-if_farkle.round() as i32);
            farkle += &format!(" plus about {price} for a step towards the three-farkle penalty");
        }
        None => {}
    }
    match if_farkle {
        _ if !it.is_for_win => {}
        0.0 => farkle += " and the game",
        _ => farkle += &format!(" and leaves you {} to win", it.number(if_farkle)),
    }
    let scores = match (is_worth_it, it.is_for_win) {
        (true, true) => "but a roll that scores leaves you",
        (false, true) => "and a roll that scores leaves you only",
        (true, false) => "but after a roll that scores the turn averages",
        (false, false) => "and after a roll that scores the turn averages only",
    };
    let (not, unit) = (
        if is_worth_it { "" } else { "not " },
        if it.is_for_win && if_farkle == 0.0 { " to win" } else { "" },
    );
    Some(format!(
        "{rolling} is {not}worth the risk: a farkle ({} of rolls) {farkle}, {scores} {}{unit}, \
         which makes {} overall, {against}.",
        words::percent(risk, 1),
        it.number(if_scores),
        it.value(roll)
    ))
}

/// Whether the dice that are left can be rolled or banked, and the scores do not name the total.
pub fn has_break_even(it: &Comparison<'_>) -> bool {
    let is_short = it.position.points_needed() > Some(it.best.turn_total());
    let is_twin = |other: &Choice| other.keep() == it.best.keep() && other.spend().is_none();
    !is_short
        && match it.best.action() {
            Action::Roll => true,
            Action::Bank => it.first(is_twin).is_some(),
            _ => false,
        }
}

pub fn break_even(it: &Comparison<'_>, total: Option<Score>) -> Option<String> {
    let (total, dice) = (total?, words::dice(it.best.dice_left()));
    let here = if it.is_for_win { " at these scores" } else { "" };
    let rule = match words::score(total) {
        _ if total == it.position.rules().step() => {
            "even the smallest bank beats rolling".to_owned()
        }
        least if Some(total) == it.position.least_bank() => {
            format!("bank as soon as the rules allow, at a turn total of {least}")
        }
        total => format!("banking starts to beat rolling at a turn total of {total}"),
    };
    // Totals that reach the target follow other rules, so near it the claim stops there.
    let own = it.position.scores().first().map(|own| own.get());
    let room = it.target().zip(own).map(|(target, own)| target - own);
    let now = it.best.turn_total().get();
    let limit = room
        .filter(|&room| total.get().max(now) < room && room <= 2 * now)
        .map(|room| format!(", for totals short of the {} that reaches the target", points(room)));
    let rolls = it.position.setup().rolls_left.map(|left| left as usize);
    let rolls =
        rolls.map(|left| format!(" and {} roll{}", words::count(left), words::plural(left)));
    let dice = dice + &rolls.unwrap_or_default();
    Some(format!("With {dice} left{here}, {rule}{}.", limit.unwrap_or_default()))
}
