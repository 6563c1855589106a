//! Where the scores overturn the play for points, and which fact of the game does that.

use setaside_solver::{Action, Advisor, Choice, Error, Event, Move, RuleValue, Score, Spend};

use super::{comparison::Comparison, finishes};
use crate::{advice::needs, words};

/// A player is near the target within this fraction of it.
const NEAR: i32 = 6;

pub fn points(points: i32) -> String {
    words::score(Score::new(points))
}

/// The best choice for points, if it is legal here and wins less often.
pub fn usual_play<'a>(it: &Comparison<'a>) -> Result<Option<&'a Choice>, Error> {
    if !it.is_for_win {
        return Ok(None);
    }
    let advice = Advisor::new(it.position.rules()).advise(&it.position.for_points())?;
    let usual = advice.best().and_then(|best| it.position.choice_of(it.advice, best.into()));
    Ok(usual.filter(|usual| !it.is_tie(usual)))
}

pub fn sentence(it: &Comparison<'_>, usual: Option<&Choice>) -> Option<String> {
    let terms = it.rolled.terms;
    let Some(usual) = usual else {
        let fact = last_turn(it).filter(|_| !terms.names_score_to_beat);
        return fact.map(|fact| words::capitalised(&fact) + ".");
    };
    let said = match usual.overshoots() || usual.is_forfeit() {
        true => format!("keep {}", it.rolled.name(usual.keep())),
        false => it.said(usual),
    };
    let opening = format!("The usual play, for {}, is to {said}, but", terms.aim);
    if terms.names_score_to_beat {
        let fact = needs::to_beat(it.position).filter(|_| finishes::beats_it_more_often(it, usual));
        let fact = fact.unwrap_or_else(|| "the best average does not win most often here".into());
        return Some(format!("{opening} {fact}."));
    } else if it.position.rules().has_lives() {
        return Some(format!("{opening} {}.", lives(it, usual)?));
    }
    let drawback = drawback(it, usual).map(|it| format!("that {it}"));
    let fact = last_turn(it).or(drawback).or_else(|| raised_bank(it));
    let fact = fact.or_else(|| standing(it, usual)).unwrap_or_else(|| {
        let own = it.position.standings()[0];
        let place = margin(own.score.get() - rivals_score(it), "");
        let badge = if own.badge_uses > 0 { " with a badge still to use" } else { "" };
        format!("you are {place}{badge}, and there it wins less often")
    });
    // No other sentence weighs one bank against another that is usual.
    let are_banks = [usual, it.best].iter().all(|one| one.action() == Action::Bank);
    let values =
        if are_banks { format!(": it gives {}", it.against(usual)) } else { String::new() };
    Some(format!("{opening} {fact}{values}."))
}

/// What the lives that are left have to do with it.
fn lives(it: &Comparison<'_>, usual: &Choice) -> Option<String> {
    let (scores, victim) = (it.position.scores(), it.position.victim()?);
    let [own, theirs] = [0, victim].map(|seat| scores[seat].get());
    let [its, best] = [usual, it.best].map(|one| 1.0 - one.chance_over_par(1 - own).unwrap_or(1.0));
    let own = words::lives(own as usize);
    if its < best + 0.005 {
        return Some(format!("it wins less often with {own} against the victim's {theirs}"));
    }
    let [its, best] =
        [its, best].map(|chance| words::percent(if chance < words::TIE { 0.0 } else { chance }, 1));
    Some(format!("with {own} left that puts you out {its} of the time, and the best keep {best}"))
}

/// The total from which a badge that raises the whole bank wins, where the best choice rolls on.
fn raised_bank(it: &Comparison<'_>) -> Option<String> {
    let (best, rules) = (it.best, it.position.rules());
    let doubles_keeps = it.first(|one| matches!(one.spend(), Some(Spend::Keep(_)))).is_some();
    let room = it.target()? - it.position.scores().first()?.get();
    let wins = |total: &i32| {
        let before = it.position.setup().turn_total(Score::new(total - best.points().get()));
        before.check(rules).is_ok_and(|mut then| {
            then.play(Move::Spend(Spend::Bank(best.keep()))).is_ok() && then.outcome().is_some()
        })
    };
    it.first(|one| one.spend().is_some())
        .filter(|_| best.action() == Action::Roll && !doubles_keeps)?;
    // A total that is further off is no reason to roll on.
    let near = best.turn_total().get()..room.min(3 * best.turn_total().get());
    let total = near.step_by(rules.step().get() as usize).find(wins)?;
    Some(format!("from a turn total of {} your badge makes a bank win the game", points(total)))
}

fn last_turn(it: &Comparison<'_>) -> Option<String> {
    let needed = words::score(it.position.points_needed()?);
    Some(format!("this is your last turn, and it must score {needed} to take the lead"))
}

/// What is wrong with the bank `other`, and not with the best choice. It follows "that".
pub fn drawback(it: &Comparison<'_>, other: &Choice) -> Option<String> {
    if other.action() != Action::Bank || other.is_finish() {
        return None;
    }
    let (best, [score, theirs]) = (it.best, it.scores_after(other));
    let pits = match it.position.rules().value("pits") {
        Some(RuleValue::Ranges(pits)) => pits,
        _ => Vec::new(),
    };
    let pit = |score| pits.iter().find(|[low, high]| (*low..*high).contains(&score));
    Some(if let Some(gift) = other.gift().filter(|&gift| Some(gift) != best.gift()) {
        format!("would pass the target and give {} to an opponent", words::score(gift.points))
    } else if other.overshoots() {
        "would pass the target and lose the turn".to_owned()
    } else if other.is_forfeit() {
        "would end the turn with nothing".to_owned()
    } else if causes(it, other, Event::LastRound) && !causes(it, best, Event::LastRound) {
        format!(
            "would start the last round with you on {}, {}",
            points(score),
            margin(score - theirs, "only ")
        )
    } else if let Some([_, end]) = pit(score) {
        format!("would land you in a pit, where no bank counts until it reaches {}", points(*end))
    } else {
        let dice = other.offered_dice().filter(|&dice| Some(dice) > best.offered_dice())?;
        let fewer = best.offered_dice().map(|dice| format!(" instead of {}", words::count(dice)));
        format!(
            "would offer the next player {}{} and a head start",
            words::dice(dice),
            fewer.unwrap_or_default()
        )
    })
}

fn causes(it: &Comparison<'_>, one: &Choice, event: Event) -> bool {
    it.position.clone().play(one.into()).is_ok_and(|events| events.contains(&event))
}

/// The highest score of the other players.
fn rivals_score(it: &Comparison<'_>) -> i32 {
    it.position.scores().iter().skip(1).map(|score| score.get()).max().unwrap_or(0)
}

/// As in `only 200 ahead`.
fn margin(lead: i32, only: &str) -> String {
    match lead {
        0 => "level".to_owned(),
        lead @ 1.. => format!("{only}{} ahead", points(lead)),
        lead => format!("{} behind", points(-lead)),
    }
}

/// The fact of the scoreboard that points the way in which the best choice differs from the `usual`.
fn standing(it: &Comparison<'_>, usual: &Choice) -> Option<String> {
    let (best, position, target) = (it.best, it.position, it.target());
    let short_of = |score: i32| {
        let target = target.filter(|target| (1..=target / NEAR).contains(&(target - score)))?;
        Some(format!("{} short of the target", points(target - score)))
    };
    let banks = |one: &Choice| one.action() == Action::Bank && !one.is_finish();
    let is_bolder = match (best.action(), usual.action()) {
        (Action::Bank, Action::Bank) => return None,
        (Action::Bank | Action::Fresh, _) => false,
        (_, Action::Bank | Action::Fresh) => true,
        _ if best.dice_left() == usual.dice_left() => return None,
        _ => best.dice_left() > usual.dice_left(),
    };
    let ([score, theirs], you) = match [best, usual].into_iter().find(|&one| banks(one)) {
        Some(bank) => (it.scores_after(bank), "banking leaves you"),
        None => ([position.scores().first()?.get(), rivals_score(it)], "you are"),
    };
    // A small gap is no reason to play otherwise.
    let gap = target.map_or(1, |target| target / (2 * NEAR));
    let place = format!("{you} {}", margin(score - theirs, ""));
    let threat = short_of(theirs).map(|short| format!(" while an opponent is just {short}"));
    let (has_threat, threat) = (threat.is_some(), threat.unwrap_or_default());
    Some(match short_of(score) {
        _ if causes(it, best, Event::LastRound) => format!("{place} and starts the last round"),
        _ if causes(it, best, Event::Opened) => {
            "banking gets you on the board, after which smaller turns count too".to_owned()
        }
        Some(short) if is_bolder && banks(usual) && (has_threat || score > theirs) => {
            format!("{you} {short}{threat}, and rolling on can get there this turn")
        }
        _ if is_bolder && (score + gap <= theirs || has_threat && score < theirs) => {
            format!("{place}{threat}, so you need a bigger turn than usual")
        }
        // In Par a keep of more dice is not always the surer one.
        _ if is_bolder || best.par_chance() < usual.par_chance() => return None,
        Some(short) => format!("{you} only {short}, so sure points count for more than a big turn"),
        None if score >= theirs + gap => {
            format!("{place}, so sure points count for more than a big turn")
        }
        None => return None,
    })
}
