//! One keep against another.

use setaside_solver::{Action, Choice};

use super::{
    comparison::Comparison,
    finishes::{does_as_well, mark, reaches, telling_finish},
    scores,
};
use crate::words;

/// The keep that a player would wonder about: the `usual` one, one of more dice, or the next best.
pub fn rival<'a>(it: &Comparison<'a>, usual: Option<&'a Choice>) -> Option<&'a Choice> {
    let best = it.best;
    let is_alike = |other: &Choice| other.action() == best.action();
    // Fewer points need no answer if they are banked, or leave no more dice.
    let is_tempting = |other: &Choice| match best.action() {
        Action::Bank => other.points() > best.points(),
        _ => other.points() >= best.points() || other.dice_left() > best.dice_left(),
    };
    usual
        .or(it.first(|other| is_alike(other) && other.keep().len() > best.keep().len()))
        .or(it.first(|other| is_alike(other) && is_tempting(other)))
}

/// In Farkle: the points of `other`, and what it leaves.
pub fn sentence(it: &Comparison<'_>, other: &Choice) -> String {
    let (best, kept, against) = (it.best, it.rolled.name(other.keep()), it.against(other));
    let gain = other.points().get() - best.points().get();
    let points = match scores::points(gain.abs()) {
        _ if gain == 0 => "score the same".to_owned(),
        more if gain > 0 => format!("score {more} more"),
        less => format!("score {less} less"),
    };
    if best.action() == Action::Bank {
        let (own, theirs) = (it.score_after(best), it.score_after(other));
        let drawback = scores::drawback(it, other).unwrap_or_else(|| {
            format!(
                "would put you on {} instead of {}",
                scores::points(theirs),
                scores::points(own)
            )
        });
        return format!("Keeping {kept} would {points}, but banking that {drawback}: {against}.");
    }
    let risk = |one: &Choice| one.farkle_risk().unwrap_or(0.0);
    let (dice, [its, own]) =
        (words::dice(other.dice_left()), [other, best].map(|one| words::percent(risk(one), 1)));
    let (only, leaves) = match its == own {
        true => ("", format!("{dice} at the same risk")),
        false => (
            if other.dice_left() < best.dice_left() { "only " } else { "" },
            format!("{dice}, with a farkle risk of {its} instead of {own}"),
        ),
    };
    if gain < 0 && risk(other) < risk(best) {
        let lost = scores::points(-gain);
        return format!(
            "Keeping {kept} instead would leave {leaves}, but that is not worth giving up {lost} \
             points: it gives {against}."
        );
    }
    let keeping = match other.keep().len() > best.keep().len() && risk(other) > risk(best) {
        true => "It pays to keep fewer dice: keeping",
        false => "Keeping",
    };
    let but = if gain >= 0 && risk(other) > risk(best) { "but" } else { "and" };
    format!("{keeping} {kept} would {points} {but} leave {only}{leaves}, and so gives {against}.")
}

/// In Par: where the best keep tends to finish, beside the best keeps of more and of fewer dice.
pub fn by_sums(it: &Comparison<'_>, usual: Option<&Choice>) -> Vec<String> {
    let (best, count) = (it.best, it.best.keep().len());
    let mean = |one: &Choice| one.mean_sum().unwrap_or(0.0);
    let par = |one: &Choice| words::percent(one.par_chance().unwrap_or(0.0), 0);
    let is_rival = |other: &&Choice| match usual {
        Some(usual) => usual == *other,
        None => [true, false].into_iter().any(|is_more| {
            let is_such = |one: &Choice| one.keep().len().cmp(&count) == is_more.cmp(&!is_more);
            it.first(is_such) == Some(other)
        }),
    };
    let rivals = Vec::from_iter(it.advice.choices().iter().filter(is_rival));
    let is_close = rivals.iter().any(|other| (mean(other) - mean(best)).abs() < 0.1);
    let decimals = if is_close { 2 } else { 1 };
    let outlook = |one: &Choice| {
        let (kept, sum) = (it.rolled.name(one.keep()), one.turn_total());
        let Some(over) = one.over_par() else {
            let added = mean(one) - f64::from(sum.get());
            return format!(
                "Keeping {kept} puts {sum} aside, and the {} left should add {added:.decimals$}, \
                 to finish on {:.decimals$} on average and make par {} of the time",
                words::dice(one.dice_left()),
                mean(one),
                par(one)
            );
        };
        let result = match over {
            0 => "exactly par".to_owned(),
            1.. => format!("{over} over par"),
            _ => format!("{} under par", -over),
        };
        format!("Keeping {kept} finishes on a sure {sum}, which is {result}")
    };
    let mut sentences = vec![format!("{}: that gives {}.", outlook(best), it.worth(best))];
    sentences.extend(rivals.into_iter().map(|other| {
        let kept = it.rolled.name(other.keep());
        let just =
            if other.keep().len() < count && !kept.starts_with("both") { "just " } else { "" };
        let way = if mean(other) < mean(best) { "lower" } else { "higher" };
        let finish = match other.over_par() {
            Some(_) => format!("a sure {}", other.turn_total()),
            None => format!(
                "{:.decimals$} on average, with par {} of the time",
                mean(other),
                par(other)
            ),
        };
        let is_by_mean = way == "lower" && it.position.points_needed().is_none();
        let telling = telling_finish(best, other).filter(|_| it.is_for_win && !is_by_mean);
        let odds = telling.map(|over| {
            let (what, [its, own]) = match [other, best].map(|one| reaches(one, over)) {
                chances if over > 0 => (format!("gets a hit number of {over} or more"), chances),
                chances => (format!("loses {} or more", 1 - over), chances.map(|it| 1.0 - it)),
            };
            let [its, own] = [its, own].map(|chance| words::percent(chance.max(0.0), 1));
            format!(": it {what} {its} of the time, and the best keep {own}")
        });
        let but = if way == "higher" { "but" } else { "and" };
        format!(
            "Keeping {just}{kept} would finish {way}, on {finish}, {but} gives only {}{}.",
            it.value(other),
            odds.unwrap_or_default()
        )
    }));
    sentences
}

/// In Par's kin: where the best keep tends to finish, beside the `usual` one or else the next best.
pub fn by_scores(it: &Comparison<'_>, usual: Option<&Choice>) -> Vec<String> {
    let (rules, rival) = (it.position.rules(), usual.or(it.first(|_| true)));
    let mark =
        rival.filter(|_| it.is_for_win && !rules.has_par()).and_then(|other| mark(it, other));
    let outlook = |one: &Choice| {
        let mut facts = vec![match one.qualifying_chance() {
            Some(0.0) => "fails to qualify".to_owned(),
            _ if one.is_finish() => format!("finishes on a sure {}", one.turn_total()),
            _ => format!("finishes on {:.2} on average", one.mean_sum().unwrap_or(0.0)),
        }];
        if !one.is_finish() && one.qualifying_chance() != Some(0.0) {
            let doubt = one.qualifying_chance().filter(|&chance| chance < 1.0);
            facts
                .extend(doubt.map(|it| format!("qualifies {} of the time", words::percent(it, 0))));
            facts.extend(mark.as_ref().map(|(sum, name)| {
                format!("{name} {} of the time", words::percent(does_as_well(it, one, *sum), 1))
            }));
        }
        let gives =
            (it.is_for_win || rules.has_par()).then(|| format!(": that gives {}", it.worth(one)));
        let (kept, facts) = (it.rolled.name(one.keep()), words::list(facts, "and"));
        format!("Keeping {kept} {facts}{}.", gives.unwrap_or_default())
    };
    [Some(it.best), rival].into_iter().flatten().map(outlook).collect()
}
