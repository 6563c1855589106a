//! In Par: the sums that tell two keeps apart.

use setaside_solver::Choice;

use super::comparison::Comparison;
use crate::words;

/// The chance of finishing on `sum` or better.
pub fn does_as_well(it: &Comparison<'_>, one: &Choice, sum: i32) -> f64 {
    let is_lowest = it.position.rules().lowest_wins();
    match if is_lowest { 1.0 - reaches(one, sum + 1) } else { reaches(one, sum) } {
        ..words::TIE => 0.0,
        chance if chance > 1.0 - words::TIE => 1.0,
        chance => chance,
    }
}

/// The sum that comes level with the score to beat.
fn sum_to_tie(it: &Comparison<'_>) -> Option<i32> {
    Some(it.position.score_to_beat()?.get() - it.position.scores().first()?.get())
}

/// Whether the best keep ties or passes the score to beat more often than `other` does.
pub fn beats_it_more_often(it: &Comparison<'_>, other: &Choice) -> bool {
    let way = if it.position.rules().lowest_wins() { -1 } else { 1 };
    let is_likelier =
        |sum| does_as_well(it, it.best, sum) > does_as_well(it, other, sum) + words::TIE;
    sum_to_tie(it).is_some_and(|tie| is_likelier(tie) || is_likelier(tie + way))
}

/// A sum that the best keep reaches more often than `other` does, and the words for reaching it:
/// the one that takes the lead if that is so, and else the clearest that is any use.
pub fn mark(it: &Comparison<'_>, other: &Choice) -> Option<(i32, String)> {
    const VISIBLE: f64 = 0.001;
    let (way, or) = if it.position.rules().lowest_wins() { (-1, "less") } else { (1, "more") };
    let edge = |sum| does_as_well(it, it.best, sum) - does_as_well(it, other, sum);
    let own = it.position.scores().first()?.get();
    if let Some(sum) = it.target().map(|it| it - own).filter(|&sum| edge(sum) >= VISIBLE) {
        return Some((sum, "reaches the target".to_owned()));
    }
    let tie = sum_to_tie(it);
    if let Some(lead) = tie.map(|tie| tie + way).filter(|&lead| edge(lead) >= VISIBLE) {
        return Some((lead, "takes the lead".to_owned()));
    }
    let sums = (0..).take_while(|&sum| reaches(it.best, sum).max(reaches(other, sum)) > 0.0);
    let useful = sums.filter(|&sum| tie.is_none_or(|tie| way * (sum - tie) >= 0));
    let is_just_qualifying = |sum| {
        it.best
            .qualifying_chance()
            .is_some_and(|chance| chance < 1.0 && chance - does_as_well(it, it.best, sum) < 0.01)
    };
    // Of sums that are alike, the hardest is one that the dice can make.
    let clear = useful.filter(|&sum| edge(sum) >= VISIBLE && !is_just_qualifying(sum));
    let sum = clear.max_by(|&a, &b| edge(a).total_cmp(&edge(b)).then((way * a).cmp(&(way * b))))?;
    Some((
        sum,
        if Some(sum) == tie { "ties or leads".to_owned() } else { format!("scores {sum} or {or}") },
    ))
}

pub fn reaches(one: &Choice, over_par: i32) -> f64 {
    one.chance_over_par(over_par).unwrap_or(0.0)
}

/// The finish, over par, that `best` makes most clearly likelier than `other` does: a high one if it takes more
/// risk, and else one that it makes safe.
pub fn telling_finish(best: &Choice, other: &Choice) -> Option<i32> {
    // Keeps a sum that hardly ever comes from looking decisive.
    const VISIBLE: f64 = 0.02;
    let edge = |sum| {
        let (own, its) = (reaches(best, sum), reaches(other, sum));
        let base = if best.dice_left() > other.dice_left() { its } else { 1.0 - own };
        (own - its) / (base + VISIBLE)
    };
    let lowest = (0..).map(|under| -under).find(|&over| reaches(other, over) > 1.0 - words::TIE)?;
    let sums = (lowest..).take_while(|&sum| reaches(best, sum) > 0.0);
    let clear = sums.filter(|&sum| reaches(best, sum) - reaches(other, sum) >= 0.01);
    clear.max_by(|&one, &two| edge(one).total_cmp(&edge(two)))
}
