//! A review for programs.

use serde_json::{Value, json};
use setaside_solver::{Choice, Dice, Match, Mistake, Review};

pub fn review(game: &Match, review: &Review) -> Value {
    let (scores, result, unrated) = (game.scores(), game.result(), review.unrated());
    let players = review.accounts().iter().enumerate().map(|(side, account)| {
        json!({
            "name": game.sides()[side].name(),
            "score": scores[side].get(),
            "loss": account.loss(),
            "luck": account.luck(),
            "start": review.standings()[0].chances()[side].number(),
            "result": result.as_ref().map(|shares| shares[side]),
            "choices": account.choices(),
            "mistakes": account.mistakes().iter().map(mistake).collect::<Value>(),
        })
    });
    let standings = review.standings().iter().map(|standing| {
        let chances = standing.chances().iter().map(|chance| chance.number());
        json!({"turns": standing.turns(), "chances": chances.collect::<Value>()})
    });
    json!({
        "exact": review.is_exact(),
        "players": players.collect::<Value>(),
        "standings": standings.collect::<Value>(),
        "unrated": {
            "turns": unrated.turns(),
            "corrections": unrated.corrections(),
            "departures": unrated.departures(),
            "rolls": unrated.rolls(),
        },
    })
}

fn mistake(mistake: &Mistake) -> Value {
    json!({
        "turn": mistake.turn(),
        "by": mistake.roller(),
        "scores": mistake.scores().iter().map(|score| score.get()).collect::<Value>(),
        "turn_total": mistake.turn_total().get(),
        "roll": mistake.roll().map(faces),
        "played": choice(mistake.played()),
        "best": choice(mistake.best()),
        "cost": mistake.cost(),
    })
}

fn choice(choice: &Choice) -> Value {
    let (action, value) = (choice.action().to_string(), choice.value().number());
    json!({"keep": faces(choice.keep()), "action": action, "value": value})
}

fn faces(dice: Dice) -> Value {
    dice.faces().collect()
}
