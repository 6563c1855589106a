//! The last round of a game by rounds, solved on the spot for any number of players.
//!
//! Of the players who have finished, only the best score matters, and how many share it.

use std::cmp::Ordering;

use hashbrown::HashMap;

use crate::{
    Error, Vectors,
    base::seats::BySeat,
    numeric::{lanes::LANES, sort::StableSort},
    par::{Par, kernel::Kernel, rules::referee::Board, turn::prospects::OutcomeChances},
};

/// The best finished score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Lead {
    score: i32,
    holders: u32,
}

impl Lead {
    const NONE: Self = Self { score: i32::MIN, holders: 0 };

    fn after(self, score: i32) -> Self {
        match score.cmp(&self.score) {
            Ordering::Less => self,
            Ordering::Equal => Self { holders: self.holders + 1, ..self },
            Ordering::Greater => Self { score, holders: 1 },
        }
    }
}

/// For each lead that a player can face: the chances of those still to play, and last the chance
/// of any one holder of the lead.
type Solved = HashMap<Lead, BySeat<f64>>;

/// The mover's prospects on a board where nobody has more than one turn left.
pub fn prospects(game: &Par, board: &Board, vectors: Vectors) -> Result<OutcomeChances, Error> {
    let (playing, finished) = board.scores.split_at(board.turns_left as usize);
    let first = finished.iter().copied().fold(Lead::NONE, Lead::after);

    let (mut leads, mut faced) = (vec![first], Vec::new());
    for score in playing {
        let next = leads.iter().flat_map(|lead| {
            game.outcomes().points.iter().map(|points| lead.after(score + points))
        });
        let mut next = Vec::from_iter(next);
        next.stable_sort();
        next.dedup();
        faced.push(std::mem::replace(&mut leads, next));
    }

    let kernel = Kernel::new(game, vectors);
    let share = |lead: Lead| (lead, BySeat::from_iter([1.0 / f64::from(lead.holders)]));
    let mut solved: Solved = leads.into_iter().map(share).collect();
    for (&score, leads) in playing.iter().zip(&faced).skip(1).rev() {
        let later = std::mem::take(&mut solved);
        for leads in leads.chunks(LANES) {
            let turns = leads.iter().map(|&lead| {
                OutcomeChances::new(game, |points| {
                    let (mut chances, holder) = finishing_on(score + points, lead, &later);
                    chances.push(holder);
                    Ok(chances)
                })
            });
            let turns = turns.collect::<Result<Vec<_>, Error>>()?;
            let best = kernel.solve(&turns).outcomes();
            for ((&lead, prospects), best) in leads.iter().zip(turns).zip(best) {
                solved.insert(lead, prospects.expected(&best));
            }
        }
    }

    OutcomeChances::new(game, |points| {
        let (mut chances, holder) = finishing_on(playing[0] + points, first, &solved);
        chances
            .extend(finished.iter().map(|&score| if score == first.score { holder } else { 0.0 }));
        Ok(chances)
    })
}

/// The chances of a mover who ends on `score` and of those after them, and that of one holder of
/// the `lead` that the mover faced.
fn finishing_on(score: i32, lead: Lead, later: &Solved) -> (BySeat<f64>, f64) {
    let next = lead.after(score);
    let mut chances = later[&next].clone();
    let holder = chances.pop().unwrap_or(0.0);
    let chance = |score| if score == next.score { holder } else { 0.0 };
    chances.insert(0, chance(score));
    (chances, chance(lead.score))
}
