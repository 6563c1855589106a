//! A card against a perfect opponent, followed through every game that they can play.

use hashbrown::HashMap;

use super::{advice::AdvisedTurn, card::ParCard};
use crate::{
    Control, Error,
    par::{
        Par,
        rules::referee::Board,
        solve::{layout::Layout, linear::Correction, row::Row},
    },
    runtime::values::Values,
};

/// The most values in a table whose games are followed.
pub const MAX_VALUES: usize = 200_000;

/// The share of the progress reports that goes to finding the states.
const EXPLORING: f64 = 0.9;

const MAX_RESTARTS: usize = 20;

/// The most that a chance may differ from the one that a turn derives from the others.
const TOLERANCE: f64 = 1e-12;

/// The link of a score that ends the game, until the states are counted.
const OVER: u32 = u32::MAX;

/// A board, and whether it is the card's turn.
type State = (Board, bool);

/// Where each state's turn leads, and the mover's and the other's share of the games that it ends.
type SolvedBatch = (Vec<Row>, Vec<[f64; 2]>);

/// The chance that a player who follows `card` beats one who plays by the table,
/// when a coin decides who starts.
pub fn win_chance(
    game: &Par,
    layout: &Layout,
    values: &Values,
    card: &ParCard,
    control: &Control,
) -> Result<f64, Error> {
    let (rows, ended) = explore(game, layout, values, card, control)?;
    let mut chances = vec![0.5; 2 * rows.len()];
    let (mut correction, mut gap) = (Correction::new(chances.len())?, 0.0);
    for _ in 0..MAX_RESTARTS {
        gap = 0.0;
        for (index, residual) in correction.residuals()[..chances.len()].iter_mut().enumerate() {
            let (row, seat) = (&rows[index / 2], index % 2);
            let after = |link: u32| chances.get(2 * link as usize + 1 - seat).unwrap_or(&0.0);
            let onward =
                row.chances.iter().zip(&row.links).map(|(chance, &link)| chance * after(link));
            *residual = ended[index / 2][seat] + onward.sum::<f64>() - chances[index];
            gap = residual.abs().max(gap);
        }
        if gap < TOLERANCE {
            return Ok((chances[0] + chances[3]) / 2.0);
        }
        while !correction.step(&rows, TOLERANCE / 2.0, &mut chances) {
            control.proceed(EXPLORING)?;
        }
    }
    Err(Error::Unsettled(gap))
}

/// Every state that play can reach: first the card's start, and then the other's.
fn explore(
    game: &Par,
    layout: &Layout,
    values: &Values,
    card: &ParCard,
    control: &Control,
) -> Result<SolvedBatch, Error> {
    let (referee, values) = (layout.referee, &mut values.reader());
    let mut states: Vec<State> =
        [true, false].map(|is_card| (referee.first_board(2), is_card)).into();
    let key = |(board, is_card): &State| {
        let (tier, place) = layout.locate(board);
        (tier.number, place, *is_card)
    };
    let mut numbers: HashMap<_, u32> = states.iter().map(key).zip(0..).collect();
    let usual = card.scores(game, None);
    let (mut rows, mut ended): SolvedBatch = Default::default();
    while let Some((board, is_card)) = states.get(rows.len()).cloned() {
        // A board comes up at most twice: on the card's turn, and on the other's.
        control.proceed(EXPLORING * rows.len() as f64 / (2 * layout.value_count()) as f64)?;
        let chances = if is_card {
            card.goal(game, &board)
                .map_or_else(|| usual.clone(), |goal| card.scores(game, Some(goal)))
        } else {
            let outlook = AdvisedTurn::new(game, Some(&layout.prospects(game, &board, values)?));
            game.outcomes().spread(&outlook.play.chances())
        };
        let (mut links, mut won) = (vec![OVER; chances.len()], [0.0; 2]);
        for ((&points, chance), link) in game.outcomes().points.iter().zip(&chances).zip(&mut links)
        {
            let next = (referee.after(&board, points), !is_card);
            if let Some(shares) = referee.shares(&next.0) {
                won = [won[0] + chance * shares[1], won[1] + chance * shares[0]];
                continue;
            }
            *link = *numbers.entry(key(&next)).or_insert_with(|| {
                states.push(next);
                states.len() as u32 - 1
            });
        }
        rows.push(Row { chances: chances.into(), links: links.into() });
        ended.push(won);
    }
    for link in rows.iter_mut().flat_map(|row| &mut row.links).filter(|link| **link == OVER) {
        *link = states.len() as u32;
    }
    Ok((rows, ended))
}
