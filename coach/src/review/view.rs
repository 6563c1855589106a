//! A review in words and figures. A screen draws these, and the report sets them in columns.

use serde::Serialize;
use setaside_solver::{Match, Mistake, Review};

use super::picture;
use crate::advice::{Certainty, Figure, choice};
use crate::terms::GameWords;
use crate::words::{self, Listing};

const WORST_FEW: usize = 5;

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct ReviewView {
    pub certainty: Certainty,
    /// In the starting order.
    pub players: Vec<PlayerView>,
    /// How the result came about, for two sides.
    pub reckoning: Option<String>,
    pub notes: Vec<String>,
}

/// The numbers of luck, loss and cost are chances, and their texts are in percentage points.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct PlayerView {
    pub name: String,
    pub score: String,
    pub start: Figure,
    /// The result or the latest chance; none for a side that has left.
    pub end: Option<Figure>,
    /// The turns played and the chance then, through the game or a sample of it.
    pub course: Vec<(usize, f64)>,
    pub luck: Figure,
    pub loss: Figure,
    pub turns: usize,
    pub mean_turn: Option<Figure>,
    pub farkle_rate: Option<Figure>,
    /// How many choices had more than one option.
    pub choices: usize,
    pub mistake_count: usize,
    /// The worst first.
    pub mistakes: Vec<MistakeView>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct MistakeView {
    pub cost: Figure,
    pub turn: usize,
    /// Who held the dice, in a team.
    pub member: Option<String>,
    /// The side's own score against its top rival's.
    pub scores: String,
    pub turn_total: String,
    /// None for an offer.
    pub roll: Option<Vec<u8>>,
    pub played: String,
    pub better: String,
}

impl ReviewView {
    pub fn new(game: &Match, review: &Review, listing: Listing) -> Self {
        let meaning = "Luck is what a side's own rolls did to its winning chance, and loss is what \
                       its choices gave up.\nBoth are in percentage points, as is each cost.";
        let doubt =
            "These figures rest on estimated chances, so a small cost may be no mistake at all.";
        let doubt = (!review.is_exact).then(|| doubt.to_owned());
        Self {
            certainty: Certainty::new(review.is_exact),
            players: (0..review.accounts.len())
                .map(|side| PlayerView::new(game, review, side, listing))
                .collect(),
            reckoning: reckoning(game, review),
            notes: [Some(meaning.to_owned()), unrated(review), doubt]
                .into_iter()
                .flatten()
                .collect(),
        }
    }
}

impl PlayerView {
    fn new(game: &Match, review: &Review, side: usize, listing: Listing) -> Self {
        let (account, standings) = (&review.accounts[side], &review.standings);
        let chance = |at: usize| Figure::chance(standings[at].chances[side].number());
        let mean =
            |number| Figure { number, text: (GameWords::of(game.rules()).mean_turn)(number) };
        let worst = account.mistakes.iter().take(listing.most(WORST_FEW));
        Self {
            name: game.sides()[side].name().to_owned(),
            score: words::standing(game.standing(side)),
            start: chance(0),
            end: game.order().contains(&side).then(|| chance(standings.len() - 1)),
            course: picture::sample(standings)
                .map(|at| (at.turns, at.chances[side].number()))
                .collect(),
            luck: lucky(account.luck),
            loss: lost(account.loss),
            turns: account.turns.count,
            mean_turn: account.turns.mean().map(mean),
            farkle_rate: account.turns.farkle_rate().map(Figure::chance),
            choices: account.choices,
            mistake_count: account.mistakes.len(),
            mistakes: worst.map(|mistake| MistakeView::new(game, side, mistake)).collect(),
        }
    }
}

impl MistakeView {
    fn new(game: &Match, side: usize, mistake: &Mistake) -> Self {
        let mut others = mistake.scores.to_vec();
        let own = others.remove(side);
        let (others, position) = (others.into_iter(), &mistake.position);
        let top = if game.rules().lowest_wins() { others.min() } else { others.max() };
        let top = position.score_to_beat().or(top).unwrap_or_default();
        let is_team = !game.sides()[side].members().is_empty();
        Self {
            cost: lost(mistake.cost()),
            turn: mistake.turn,
            member: is_team.then(|| mistake.roller.to_owned()),
            scores: match position.score_to_beat() {
                _ if position.standings()[0].has_score => {
                    format!("{} v {}", words::score(own), words::score(top))
                }
                Some(score) => format!("{} to beat", words::score(score)),
                None => "none to beat".to_owned(),
            },
            turn_total: words::score(mistake.turn_total),
            roll: mistake.roll.map(crate::slots::in_order),
            played: choice::in_digits(&mistake.played),
            better: choice::in_digits(&mistake.best),
        }
    }
}

/// Luck in percentage points, with its sign.
pub(crate) fn lucky(number: f64) -> Figure {
    Figure { number, text: format!("{:+.2}", 100.0 * number).replace("-0.00", "+0.00") }
}

/// A loss in percentage points, which never rounds to nothing when it is something.
pub(crate) fn lost(number: f64) -> Figure {
    let text = match number {
        words::TIE..5e-5 => "<0.01".to_owned(),
        _ => format!("{:.2}", 100.0 * number),
    };
    Figure { number, text }
}

/// How the first of two sides got from the start to the result, if every step is on record.
fn reckoning(game: &Match, review: &Review) -> Option<String> {
    let ([own, other], result) = (&review.accounts[..], game.result()?) else { return None };
    unrated(review).is_none().then(|| {
        format!(
            "{} went from {} to {}: {:+.2} by the dice of both, and {:+.2} by the play of both.",
            game.sides()[0].name(),
            words::percent(review.standings[0].chances[0].number(), 2),
            words::percent(result[0], 2),
            100.0 * (own.luck - other.luck),
            100.0 * (other.loss - own.loss),
        )
    })
}

fn unrated(review: &Review) -> Option<String> {
    let unrated = review.unrated;
    let kinds = [
        (unrated.turns, "turn", " entered by result alone"),
        (unrated.corrections, "correction", ""),
        (unrated.skips, "skipped turn", ""),
        (unrated.arrivals, "late arrival", ""),
        (unrated.departures, "departure", ""),
        (unrated.rolls, "roll", " straight after a change in mid-turn"),
    ];
    let found = kinds
        .into_iter()
        .filter(|&(count, ..)| count > 0)
        .map(|(count, noun, rest)| format!("{count} {noun}{}{rest}", words::plural(count)));
    let found = words::list(found, "and");
    (!found.is_empty()).then(|| format!("Counted as neither luck nor skill: {found}."))
}
