//! The scores that a quick table holds. It reads any other from the two *rungs* around it.
//!
//! Stored quick tables depend on these rungs: if they change, so must `QUICK` in `api/plan.rs`.

use crate::{
    base::score::gcd,
    farkle::{Farkle, rules::referee::Steps},
};

/// The widest gap between two rungs, in units.
const WIDEST: Steps = 8;

/// The same under a limit on rolls. Turns vary less there, so values bend more with the lead.
const WIDEST_FOR_SHORT_TURNS: Steps = 5;

/// The same for three players. With a wider gap their table would be no better than an estimate.
const WIDEST_FOR_THREE: Steps = 3;

/// Every score within so many units of the target is a rung: where a bank must land on it, and
/// where players may wait just short of it, or of a bar.
const LANDING: Steps = 40;
const WAITING: Steps = 13;
const MOST_NEAR_RUNGS: Steps = 120;

/// The gap between two leads grows by a step for each so many of the lead.
const LEAD_A_GAP: Steps = 12;

#[derive(Debug)]
pub struct Ladder {
    /// Ascending, from the floor to just under the target.
    pub rungs: Vec<Steps>,
    /// By height over the floor: the rung at or under that score, and the share of the next one.
    places: Vec<(u32, f32)>,
    /// The gap between the piggyback totals that are held.
    pub offer_gap: usize,
}

impl Ladder {
    pub fn new(game: &Farkle, players: usize) -> Self {
        let (referee, unit) = (&game.referee, unit(game));
        // A value jumps at the edge of a pit or a bar, and the first board is worth having as it is.
        let edges = referee
            .pits()
            .iter()
            .chain(referee.bars())
            .flatten()
            .flat_map(|&edge| [edge - 1, edge]);
        let fixed = Vec::from_iter(edges.chain([0, referee.floor]));
        let units = if referee.must_land() { LANDING } else { WAITING };
        let (near, widest) = ((unit * units).min(MOST_NEAR_RUNGS), Self::widest_gap(game, players));
        // How many rungs there are before the gaps grow.
        let mut even = if referee.can_stall() { near - 1 } else { 0 };
        let mut rungs = vec![referee.target - 1];
        while let Some(&score) = rungs.last().filter(|&&score| score > referee.floor) {
            // Just under a bar, each score allows other banks.
            if referee.bars().iter().any(|bar| bar[0] == score + 1) {
                even = even.max(rungs.len() as Steps + (unit * WAITING).min(MOST_NEAR_RUNGS) - 2);
            }
            // Values bend most near the target, so the gaps grow from there.
            let gap = match rungs.len() as Steps - 1 - even {
                ..0 => 1,
                further => unit.saturating_mul(1 + further / 2).min(widest),
            };
            let nearer = fixed.iter().copied().filter(|&fixed| fixed < score);
            rungs.push(nearer.fold(score - gap, Steps::max));
        }
        rungs.reverse();
        Self::of(game, rungs)
    }

    /// The ladder with these ascending rungs.
    pub fn of(game: &Farkle, rungs: Vec<Steps>) -> Self {
        let between = rungs.array_windows().zip(0..).flat_map(|(&[low, high], rung)| {
            (low..high).map(move |score| (rung, (score - low) as f32 / (high - low) as f32))
        });
        let places = between.chain([(rungs.len() as u32 - 1, 0.0)]).collect();
        Self { rungs, places, offer_gap: (unit(game) * WIDEST / 2) as usize }
    }

    /// The most scores from one rung to the next.
    pub fn widest_gap(game: &Farkle, players: usize) -> Steps {
        if players > 2 {
            return WIDEST_FOR_THREE * unit(game);
        }
        // Unless single dice score in single steps, a score that can land on the target may lie
        // next to one that hardly can, however far off they are.
        let singles = game.settings.singles.into_iter().map(i64::from).fold(0, gcd);
        let is_smooth = singles == i64::from(game.referee.points(1).get()) && unit(game) == 1;
        let widest = game.referee.most_rolls.map_or(WIDEST, |_| WIDEST_FOR_SHORT_TURNS);
        if game.referee.must_land() && !is_smooth { 1 } else { widest * unit(game) }
    }

    /// The rung at or under `score`, and the share of its value that comes from the next one.
    #[inline]
    pub fn place(&self, score: Steps) -> (usize, f64) {
        let (rung, share) = self.places[(score - self.rungs[0]) as usize];
        (rung as usize, share.into())
    }

    /// The places of all scores from this one up.
    #[inline]
    pub fn places_from(&self, score: Steps) -> impl Iterator<Item = (usize, f64)> {
        let places = &self.places[(score - self.rungs[0]) as usize..];
        places.iter().map(|&(rung, share)| (rung as usize, share.into()))
    }

    /// The leads that a quick table solves where only those matter, from `-reach` to `reach`.
    pub fn leads(game: &Farkle, reach: Steps) -> Vec<Steps> {
        let unit = unit(game);
        let next =
            |&lead: &Steps| (lead < reach).then(|| reach.min(lead + unit + lead / LEAD_A_GAP));
        let ahead = Vec::from_iter(std::iter::successors(Some(0), next));
        ahead[1..].iter().rev().map(|lead| -lead).chain(ahead.iter().copied()).collect()
    }
}

/// The value at `first`, with these `shares` of those that lie `strides` further on, three ways.
#[inline]
pub fn interpolate<E>(
    first: usize,
    shares: [f64; 3],
    strides: [usize; 3],
    mut value: impl FnMut(usize) -> Result<f64, E>,
) -> Result<f64, E> {
    let sides = |way: usize| {
        let share = shares[way];
        [(0, 1.0 - share), (strides[way], share)].into_iter().take(1 + usize::from(share > 0.0))
    };
    let mut sum = 0.0;
    for (a, by_first) in sides(0) {
        for (b, by_second) in sides(1) {
            for (c, by_third) in sides(2) {
                sum += by_first * by_second * by_third * value(first + a + b + c)?;
            }
        }
    }
    Ok(sum)
}

/// Half of what the best single die scores, in steps. In most rules that is one step, of 50 points.
fn unit(game: &Farkle) -> Steps {
    let single = game.settings.singles.into_iter().max().unwrap_or(0);
    (single / game.referee.points(2).get()).max(1)
}
