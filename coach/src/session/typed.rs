//! Moves as people type them at the table, and what to type in place of a wrong one.

use setaside_solver::{Dice, Match, Move, Position, Score, Stage};

use super::request::{Refusal, refuse};
use crate::terms::GameWords;

/// Reads a move that a person typed. Whether it is legal is for the game to say.
pub fn read(game: &mut Match, line: &str) -> Result<Move, Refusal> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (word, rest, roller) = (word.to_lowercase(), rest.trim(), game.roller().to_owned());
    let made = match word.as_str() {
        "join" => return join(game, rest),
        "rename" | "swap" if !rest.contains(char::is_whitespace) => {
            let example = if word == "swap" { "swap Ann and Bob" } else { "rename Bob to Rob" };
            return refuse(format!("expected two names, as in `{example}`"));
        }
        "rename" => return Ok(game.read_rename(rest)?),
        "score" if !rest.contains([' ', '=']) => {
            let (name, score) =
                (game.sides()[0].name(), game.rules().step().get().saturating_mul(10));
            return refuse(format!("expected a name and a score, as in `score {name} {score}`"));
        }
        "score" => game.read_correction(rest)?,
        "skip" if !rest.is_empty() && game.find(rest)?.0 == game.mover() => Some(Move::Skip),
        "skip" if !rest.is_empty() => {
            return refuse(format!(
                "it is the turn of {roller}: type `skip` when the turn to be missed comes"
            ));
        }
        "+" | "-" => game.read_move(&format!("{word}{rest}"))?,
        "keep" | "bank" | "roll" if rest.is_empty() => {
            return refuse(format!("expected dice after `{word}`"));
        }
        "keep" | "bank" => with_dice(game, line, rest, "set aside dice, not points")?,
        "roll" => with_dice(game, line, rest, "that is not a roll")?,
        _ if !rest.is_empty() && game.find(&word).is_ok() => {
            return game.read_move(line).ok().flatten().ok_or(Refusal(format!(
                "a move needs no name, and it is the turn of {roller}: type just `{rest}`, or \
                 correct a score with `score`"
            )));
        }
        _ => with_dice(game, line, line, "that is not a roll")?,
    };
    made.ok_or_else(|| {
        let (line, stage) = (String::from_iter(line.chars().take(40)), game.stage());
        let answers = matches!(stage, Stage::Offer { .. })
            .then(|| quoted(game.position(), |_| true, ", ") + ", ");
        Refusal(format!(
            "{line:?} is not a move: expected {}dice, `keep`, `bank`, a result like {}, \
             `score`, `undo` or `help`",
            answers.unwrap_or_default(),
            results(game.position())
        ))
    })
}

/// Reads `line`, unless it has points in the place of its `dice`.
fn with_dice(game: &Match, line: &str, dice: &str, fault: &str) -> Result<Option<Move>, Refusal> {
    let is_result =
        |points: &Score| (GameWords::of(game.rules()).could_be_result)(game.rules(), points.get());
    // Where a result is a small number, it looks like one or two dice.
    let is_dice = dice.parse::<Dice>().is_ok_and(|dice| {
        let is_due = !matches!(game.stage(), Stage::Roll(count) if count != dice.len());
        is_due || game.turn_has_begun() || game.rules().has_farkles()
    });
    let is_signed = dice.starts_with(['+', '-']);
    match dice.parse().ok().filter(is_result).filter(|_| !is_dice && !is_signed).map(Score::get) {
        None => Ok(game.read_move(line)?),
        Some(_) if game.seed().is_some() => refuse(fault),
        Some(0) if game.rules().has_farkles() => {
            refuse(format!("{fault}: a turn without points goes in as `farkle`"))
        }
        Some(points) => refuse(format!("{fault}: a whole turn goes in as `{points:+}`")),
    }
}

fn join(game: &mut Match, text: &str) -> Result<Move, Refusal> {
    if text.is_empty() {
        return refuse("expected a name, and a score if you like, as in `join Cy`");
    } else if game.stage() == Stage::Over {
        return refuse("the game is over: a late arrival can `join` after `rematch`");
    }
    match game.read_join(text)? {
        Move::Join { score, .. } if score.get() % game.rules().step().get() != 0 => {
            refuse(format!(
                "{score} is read as a starting score, and is off the scoring step: if it is part of \
             the name, type `join {text} 0`"
            ))
        }
        made => Ok(made),
    }
}

/// What to type in place of `made`, which `position` has refused.
pub fn remedy(position: &Position, made: Move) -> Option<String> {
    let is_legal = |made| position.clone().enter(made).is_ok();
    let is_plain = |made: &Move| !matches!(made, Move::Spend(_));
    Some(match (made, position.stage()) {
        (Move::Correct { .. } | Move::Rename { .. }, _) => return None,
        (_, Stage::Over) => "expected `rematch`, `undo`, or a correction with `score`".to_owned(),
        (Move::Leave { .. }, _) if position.players() == 1 => "`quit` ends it".to_owned(),
        (Move::Leave { .. }, _) => "`undo` takes back a `leave`".to_owned(),
        (Move::Join { .. } | Move::Swap(..), _) => return None,
        (Move::Total { points, dice_left: Some(_) }, _)
            if is_legal(Move::Total { points, dice_left: None }) =>
        {
            format!("expected just `{:+}`", points.get())
        }
        (Move::Total { points, .. }, _)
            if Some(points) < position.least_bank() || position.why_no_bank(made).is_some() =>
        {
            "a turn that fell short goes in as `farkle`".to_owned()
        }
        (Move::Farkle, _) => format!("expected a result like {}", results(position)),
        (Move::Total { .. } | Move::Win, _) => return None,
        (Move::Spend(_), Stage::Choose(_)) => {
            let spends = quoted(position, |made| !is_plain(made), " or ");
            return (!spends.is_empty()).then(|| format!("expected {spends}"));
        }
        (Move::Spend(_), _) => return None,
        (Move::Bank(keep), Stage::Choose(roll)) if is_legal(Move::Keep(keep)) => {
            let finish =
                is_legal(Move::Bank(roll)).then(|| format!(", or finish with `bank {roll}`"));
            format!("`keep {keep}` and roll on{}", finish.unwrap_or_default())
        }
        (Move::Roll(dice), Stage::Choose(roll)) => {
            let example = (dice != roll && is_legal(Move::Keep(dice)))
                .then(|| format!(", as in `keep {dice}`"));
            format!(
                "expected `keep` or `bank`, with dice from it{}, or `undo` to enter that roll anew",
                example.unwrap_or_default()
            )
        }
        (_, Stage::Choose(_) | Stage::Offer { .. }) => {
            let is_like = |other: &Move| other.dice().is_none() || matches!(other, Move::Keep(_));
            format!(
                "expected {}",
                Some(quoted(position, is_like, " or ")).filter(|text| !text.is_empty())?
            )
        }
        (Move::Roll(_), Stage::Roll(_)) => {
            "`undo` takes back a move, and a result ends the turn".to_owned()
        }
        _ => return None,
    })
}

/// The first few of the legal moves that are `wanted`, as they are typed.
fn quoted(position: &Position, wanted: impl Fn(&Move) -> bool, between: &str) -> String {
    let moves = position.legal_moves().into_iter().filter(wanted).take(4);
    Vec::from_iter(moves.map(|made| format!("`{made}`"))).join(between)
}

fn results(position: &Position) -> String {
    format!("`{}`", GameWords::of(position.rules()).result_help.0.replace(", ", "` or `"))
}
