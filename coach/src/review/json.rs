//! A review for programs.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use setaside_solver::{Account, Chances, Choice, Kit, Match, Mistake, Review};

use crate::advice::OptionJson;
use crate::habits::habit_costs;
use crate::slots;

#[derive(Serialize)]
struct Report<'a> {
    exact: bool,
    players: Vec<Player<'a>>,
    standings: Streamed<'a, Chances>,
    unrated: Value,
}

#[derive(Serialize)]
struct Player<'a> {
    #[serde(flatten)]
    figures: Value,
    mistakes: Streamed<'a, Mistake>,
}

/// A list that grows with the record, and so is turned into JSON an item at a time.
struct Streamed<'a, T>(&'a [T], Box<dyn Fn(&T) -> Value + 'a>);

impl<T> Serialize for Streamed<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(&self.1))
    }
}

pub fn json<'a>(game: &'a Match, review: &'a Review) -> impl Serialize {
    let (scores, result, unrated) = (game.scores(), game.result(), review.unrated);
    let players = review.accounts.iter().enumerate().map(|(side, account)| Player {
        figures: json!({
            "name": game.sides()[side].name(),
            "score": scores[side].get(),
            "loss": account.loss,
            "luck": account.luck,
            "start": review.standings[0].chances[side].number(),
            "result": result.as_ref().map(|shares| shares[side]),
            "turns": account.turns.count,
            "mean_turn": account.turns.mean(),
            "farkle_rate": account.turns.farkle_rate(),
            "choices": account.choices,
            "games": 1,
            "habits": habits(account),
        }),
        mistakes: Streamed(&account.mistakes, Box::new(move |made| mistake(made, game.kit(side)))),
    });
    Report {
        exact: review.is_exact,
        players: players.collect(),
        standings: Streamed(&review.standings, Box::new(standing)),
        unrated: json!({
            "turns": unrated.turns,
            "corrections": unrated.corrections,
            "departures": unrated.departures,
            "rolls": unrated.rolls,
            "arrivals": unrated.arrivals,
            "skips": unrated.skips,
        }),
    }
}

fn habits(account: &Account) -> Value {
    let costs = habit_costs(account).into_iter();
    costs.map(|(it, cost)| habit(it.key(), it.words(), cost)).collect()
}

pub(crate) fn habit(key: &str, name: &str, cost: f64) -> Value {
    json!({"name": name, "key": key, "cost": cost})
}

fn standing(standing: &Chances) -> Value {
    let chances = standing.chances.iter().map(|chance| chance.number());
    json!({"turns": standing.turns, "chances": chances.collect::<Value>()})
}

fn mistake(mistake: &Mistake, kit: Option<&Kit>) -> Value {
    json!({
        "turn": mistake.turn,
        "by": mistake.roller,
        "scores": mistake.scores.iter().map(|score| score.get()).collect::<Value>(),
        "turn_total": mistake.turn_total.get(),
        "roll": mistake.roll.map(|roll| slots::faces_rolled(roll, kit)),
        "played": choice(&mistake.played, kit),
        "best": choice(&mistake.best, kit),
        "cost": mistake.cost(),
    })
}

/// As in advice, but an answer to an offer has a `keep` too.
fn choice(choice: &Choice, kit: Option<&Kit>) -> Value {
    let mut fields = json!(OptionJson::new(choice, kit));
    if choice.keep().is_empty() {
        fields["keep"] = json!([]);
    }
    fields
}
