//! Why the best choice is best, in up to three sentences whose numbers are all the solver's.

mod comparison;
mod finishes;
mod keeps;
mod risk;
mod scores;

use setaside_solver::{Action, Advice, Advisor, Choice, Error, Event, Move, Position};

use crate::advice::{footnote, needs};
use crate::words;
use comparison::Comparison;

const MOST_SENTENCES: usize = 3;

/// The advice on `position`, with its explanation if that `is_wanted`.
pub fn advise(
    advisor: &Advisor,
    position: &Position,
    is_wanted: bool,
) -> Result<(Advice, Option<String>), Error> {
    let advice = advisor.advise(position)?;
    let why = is_wanted.then(|| explain(position, advisor, position, &advice, None)).transpose()?;
    Ok((advice, why))
}

/// Explains `advice` on `position`. The advisor was `asked` about that, or one with the same choices.
/// The move that was `played`, if any, is what the best choice is weighed against.
pub(crate) fn explain(
    position: &Position,
    advisor: &Advisor,
    asked: &Position,
    advice: &Advice,
    played: Option<Move>,
) -> Result<String, Error> {
    let (best, second) = match advice.choices() {
        [best, second, ..] => (best, second),
        _ => return Ok(no_choice(position, advice)),
    };
    let it = Comparison::new(position, advice, best, second);
    if let Some(sentence) = win(&it) {
        return Ok(sentence);
    }
    let played = played.and_then(|made| position.choice_of(advice, made));
    let mistake = played.filter(|one| !it.is_tie(one) && one.spend().is_none());
    let mut sentences = match it.is_tie(second) && mistake.is_none() {
        true => vec![tie(&it, second)],
        false => reasons(&it, advisor, asked, mistake)?,
    };
    sentences.truncate(MOST_SENTENCES);
    let mark = if advice.is_exact() { "" } else { " (These chances are estimates.)" };
    Ok(sentences.join(" ") + mark)
}

/// The sentences that apply, those that matter most first.
fn reasons<'a>(
    it: &Comparison<'a>,
    advisor: &Advisor,
    asked: &Position,
    mistake: Option<&'a Choice>,
) -> Result<Vec<String>, Error> {
    let (best, badge) = (it.best, badge(it, advisor, asked)?);
    if matches!(best.action(), Action::Badge | Action::Farkle) {
        let other_use = it.first(|other| other.action() == Action::Badge).map(|other| {
            let (said, against) = (it.said(other), it.against(other));
            format!("The next best use of it, to {}, gives {against}.", without_badge(&said))
        });
        return Ok(badge.into_iter().chain(other_use.filter(|_| best.spend().is_some())).collect());
    }
    let usual = scores::usual_play(it)?;
    // Of several rivals, the player's own choice needs an answer most, and then the usual play.
    let chief = mistake.or(usual);
    let chief_if = |is_alike| chief.filter(|chief| (chief.action() == best.action()) == is_alike);
    let mut sentences = Vec::from_iter(scores::sentence(it, usual));
    if best.mean_sum().is_some() {
        sentences.extend(match best.par_chance().filter(|_| !it.position.rules().lowest_wins()) {
            Some(_) => keeps::by_sums(it, chief),
            None => keeps::by_scores(it, chief),
        });
        return Ok(sentences);
    }
    let is_plain = |other: &Choice| other.action() != Action::Badge;
    let opposite =
        chief_if(false).or(it.first(|other| is_plain(other) && other.action() != best.action()));
    let risk = opposite.and_then(|other| risk::sentence(it, other));
    // A bank that the rules forbid is as much a reason as the price of the one that they allow.
    sentences.extend(needs::missing_bank(it.position, it.advice).filter(|_| risk.is_some()));
    let risk = risk.or_else(|| footnote(it.position, it.advice));
    // The sentence on the scores has already weighed a usual bank against the best.
    let is_told = |rival: &Choice| Some(rival) == usual && rival.action() == Action::Bank;
    // That one is answered first, and else the closer rival.
    let is_first = |rival| match chief {
        Some(chief) => chief == rival,
        None => opposite.is_some_and(|other| it.cost(rival) < it.cost(other)),
    };
    match keeps::rival(it, chief_if(true)).filter(|rival| !is_told(rival)) {
        Some(rival) if is_first(rival) => {
            sentences.extend([keeps::sentence(it, rival)].into_iter().chain(risk));
        }
        rival => {
            sentences.extend(risk.into_iter().chain(rival.map(|one| keeps::sentence(it, one))))
        }
    }
    sentences.extend(badge);
    if sentences.len() < MOST_SENTENCES && risk::has_break_even(it) {
        sentences.extend(risk::break_even(it, advisor.break_even(asked, best)?));
    }
    Ok(sentences)
}

fn no_choice(position: &Position, advice: &Advice) -> String {
    let Some(only) = advice.best() else {
        return "There is no choice: the roll is a farkle.".to_owned();
    };
    let reason = match only.action() {
        Action::Fresh => "the dice have yet to be rolled",
        Action::Win => "that roll wins the game outright",
        Action::Take => "under these rules an offer must be taken",
        Action::Bank if only.overshoots() => "the only keep passes the target",
        Action::Bank if only.is_finish() => "the last die must be kept",
        Action::Bank => "the only keep ends the turn",
        _ => &format!("the only keep makes {}", words::score(only.turn_total())),
    };
    let rule =
        footnote(position, advice).filter(|_| only.action() == Action::Roll || only.is_forfeit());
    format!(
        "There is no choice: {reason}.{}",
        rule.map(|rule| format!(" {rule}")).unwrap_or_default()
    )
}

/// A bank that ends the game in the mover's favour.
fn win(it: &Comparison<'_>) -> Option<String> {
    let mut after = it.position.clone();
    let banked =
        after.play(Move::from(it.best)).ok()?.into_iter().find_map(|event| match event {
            Event::Banked(total) => Some(total),
            _ => None,
        })?;
    let how = if it.best.spend().is_some() { "With the badge, banking" } else { "Banking" };
    (after.outcome().is_some() && it.best.value().number() == 1.0).then(|| {
        let (total, score) = (words::score(banked), scores::points(it.score_after(it.best)));
        format!("{how} {total} takes you to {score} and wins the game.")
    })
}

fn tie(it: &Comparison<'_>, second: &Choice) -> String {
    let (worth, choices) = (it.worth(it.best), it.advice.choices());
    match choices.iter().all(|other| it.is_tie(other)) {
        true if choices.iter().all(Choice::overshoots) => {
            "It makes no difference: every keep passes the target, so the turn is lost.".to_owned()
        }
        true if choices.iter().all(Choice::is_forfeit) => {
            let why = footnote(it.position, it.advice).unwrap_or_default();
            format!("It makes no difference: no keep can be banked. {why}")
        }
        true if choices.iter().all(|one| one.qualifying_chance() == Some(0.0)) => {
            "It makes no difference: the turn can no longer qualify.".to_owned()
        }
        true => format!("It makes no real difference: every choice gives you {worth}."),
        false => format!(
            "It is a tie: you get {worth} whether you {}, or {}.",
            it.said(it.best),
            it.said(second)
        ),
    }
}

/// What a use of the badge adds now, against what it adds if it is saved.
fn badge(
    it: &Comparison<'_>,
    advisor: &Advisor,
    asked: &Position,
) -> Result<Option<String>, Error> {
    let first = |advice: &'_ Advice, spends| {
        advice.choices().iter().position(|one| one.spend().is_some() == spends)
    };
    let (Some(spend), Some(save)) = (first(it.advice, true), first(it.advice, false)) else {
        return Ok(None);
    };
    let (spend, save) = (&it.advice.choices()[spend], &it.advice.choices()[save]);
    let mut setup = asked.setup();
    setup.badge_uses.iter_mut().take(1).for_each(|uses| *uses = uses.saturating_sub(1));
    setup.is_badge_used = true;
    let without = advisor.advise(&setup.check(asked.rules())?)?;
    let without = without.best().map(|best| best.value().number());
    let (now, later) =
        (format!("use it now to {}", without_badge(&it.said(spend))), "save it for later");
    let [(better, high), (worse, low)] = match it.best.spend() {
        Some(_) => [(&now[..], spend), (later, save)],
        None => [(later, save), (&now[..], spend)],
    };
    let Some(without) = without else {
        let (total, high, low) = (words::score(save.turn_total()), it.worth(high), it.value(low));
        return Ok(Some(format!(
            "This farkle loses {total} unless the badge undoes it: you are {high} if you {better}, \
             and only {low} if you {worse}."
        )));
    };
    let [most, least] = [high, low].map(|one| one.value().number() - without);
    let least =
        if least > words::TIE { format!("only {}", it.number(least)) } else { "nothing".into() };
    Ok(Some(format!(
        "One use of the badge adds {} to your chance if you {better}, and {least} if you {worse}.",
        it.number(most)
    )))
}

fn without_badge(said: &str) -> &str {
    said.trim_start_matches("use the badge to ").trim_start_matches("use the badge: ")
}
