//! Everyone's score and chance.

use setaside_solver::{Advice, Match, Objective, Position, Stage, Standing, Value};

use crate::advice::{Certainty, needs};
use crate::advising::CurrentAdvice;
use crate::words::{self, Align};

/// Each side's chance, from the `current` on a turn that has not begun.
pub fn chances(game: &Match, current: &CurrentAdvice) -> Option<(Vec<Value>, Certainty)> {
    let certainty = match current.is_provisional() {
        true => Certainty::Provisional,
        false => Certainty::new(current.advice().is_none_or(Advice::is_exact)),
    };
    Some((game.chances(current.advice())?, certainty))
}

pub fn text(game: &Match, advice: Option<&Advice>) -> String {
    let chances = game.chances(advice);
    let has_lives = game.rules().has_lives() && game.position().objective() == Objective::Win;
    let row = |side: usize| {
        let chance = chances.as_ref().map(|chances| match chances[side] {
            Value::Exact(chance) => words::percent(chance, 1),
            estimate => format!("est. {}", words::percent(estimate.number(), 1)),
        });
        let name = format!("  {}", game.sides()[side].name());
        [
            name,
            match game.standing(side) {
                standing if has_lives => words::lives(standing.score.get() as usize),
                standing => words::standing(standing),
            },
            chance.unwrap_or_default(),
            remarks(game, side).join(", "),
        ]
    };
    let rows: Vec<_> = game.seating().iter().copied().map(row).collect();
    let board = words::columns([Align::Left, Align::Right, Align::Right, Align::Left], &rows);
    format!(
        "\n{board}{}",
        countdown(game.position()).map(|line| format!("\n{line}")).unwrap_or_default()
    )
}

pub fn countdown(position: &Position) -> Option<String> {
    let turns_left = position.setup().turns_left.filter(|_| position.stage() != Stage::Over)?;
    let count = match (turns_left, position.round()) {
        (1, None | Some((_, 1))) => "The last turn.".to_owned(),
        (turns, Some((_, 1))) => format!("{turns} turns left."),
        (1, Some((round, of))) => format!("Round {round} of {of}: the last turn."),
        (_, Some((round, of))) => format!("Round {round} of {of}."),
        (turns, None) => format!("Last round: {turns} turns left."),
    };
    let to_beat = needs::to_beat(position).map(|fact| format!(" {}.", words::capitalised(&fact)));
    Some(count + &to_beat.unwrap_or_default())
}

pub fn remarks(game: &Match, side: usize) -> Vec<String> {
    let left = (!game.order().contains(&side)).then(|| "left".to_owned());
    left.into_iter().chain(remarks_on(game.position(), game.standing(side), side)).collect()
}

/// Those on a `standing`, which is that of `side` if there are kits.
pub fn remarks_on(position: &Position, standing: Standing, side: usize) -> Vec<String> {
    let remarks = [
        (standing.is_out, "out"),
        (!standing.is_on_board, "not on the board"),
        (standing.farkles == 1, "one farkle"),
        (standing.farkles == 2, "two farkles in a row"),
    ];
    let remarks =
        remarks.into_iter().filter(|&(applies, _)| applies).map(|(_, remark)| remark.to_owned());
    remarks.chain(badge(position, standing.badge_uses, side)).collect()
}

fn badge(position: &Position, uses: u32, side: usize) -> Option<String> {
    let kits = position.rules().kits()?;
    let (own, other) = (kits.get(side)?, kits.get(1 - side)?);
    let name = words::badge(own.badge()?);
    Some(match own.badge_against(other) {
        None => format!("{name} is cancelled"),
        Some(badge) if badge.uses() == 0 => name,
        Some(_) if position.objective() == Objective::Points => {
            format!("{name} is not used for points")
        }
        Some(_) => format!("{name}: {uses} left"),
    })
}
