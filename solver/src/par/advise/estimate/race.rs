//! In a race, the turns that each seat needs to finish are taken to be independent.

use super::best_play;
use crate::{
    base::seats::BySeat,
    par::{
        Par,
        rules::{outcomes::ByOutcome, referee::Board},
    },
};

/// The points between the worst and the best turn of `par`. The constants in points are for that
/// turn, and grow in proportion for a wider one.
const FITTED_SPREAD: f64 = 49.0;

/// The model's players value each point at this factor, which makes them a little bold. Fitted.
const PER_POINT: f64 = 1.08;

/// They value falling short of the target at this factor. Fitted.
const SHORT: f64 = 0.93;

/// A race whose leader has further to go is shrunk to this length.
const LONGEST: f64 = 60.0;

/// But where no turn loses, turns vary too little for a short race to stand for a long one. Such a
/// race is followed for as many average turns as take this many products, up to a limit.
const MOST_PRODUCTS: f64 = 1e7;
const MOST_TURNS: f64 = 200.0;

/// Nobody is taken to be further from the target than so many times that length.
const FURTHEST: f64 = 10.0 / 3.0;

/// The model stops when the race is this unlikely to be still on, or after [`MOST_ROUNDS`].
const NEGLIGIBLE: f64 = 1e-4;
const MOST_ROUNDS: usize = 1000;

/// How far scores are from the target, in the model's points.
#[derive(Clone, Copy)]
struct Track {
    leader: i32,
    leader_to_go: f64,
    scale: f64,
    furthest: f64,
    /// The part of a whole turn's start that shrinking takes away, as it does of any other lead.
    lost_start: f64,
}

impl Track {
    /// For a player who has `wait` of a round to wait.
    fn to_go(self, score: i32, wait: f64) -> f64 {
        let behind = self.scale * f64::from(self.leader - score) - self.lost_start * wait;
        (self.leader_to_go + behind).clamp(1.0, self.furthest)
    }
}

/// The model for the boards one turn after a given one.
pub struct Finishes {
    track: Track,
    /// By the points to go less one, and the round: the chance of not finishing in that round, for
    /// a player who has not finished before it.
    misses: Vec<Vec<f64>>,
}

impl Finishes {
    pub fn new(game: &Par, board: &Board, target: i32, floor: i32) -> Self {
        let leader = board.scores.iter().copied().fold(floor, i32::max);
        let length = f64::from(target - leader);
        let [worst, best] = game.outcomes().ends();
        let [most_lost, most_points] = [-worst, best].map(|points| points.max(0) as usize);
        let spread = f64::from(best - worst).max(1.0) / FITTED_SPREAD;
        let mean = game.turn_for_points().fresh();
        let turns = (MOST_PRODUCTS / (mean * game.outcomes().points.len() as f64)).sqrt();
        let followed = if most_lost == 0 { turns.min(MOST_TURNS) * mean } else { 0.0 };
        let longest = (LONGEST * spread).max(followed);
        // Luck grows as the root of a race's length, so leads shrink by the root too.
        let scale = (longest / length).min(1.0).sqrt();
        let furthest = (FURTHEST * longest).round();
        // Where luck and not the mean turn carries a race, going first is worth next to nothing.
        let lost_start = if longest > LONGEST * spread { (1.0 - scale) * mean } else { 0.0 };
        let track =
            Track { leader, leader_to_go: length.min(longest), scale, furthest, lost_start };
        // Where no turn loses, nobody falls behind the last player.
        let last = board.scores.iter().copied().fold(leader, i32::min);
        let span = track.to_go(if most_lost > 0 { floor } else { last }, 0.0).ceil() as usize;
        let play = play_by_distance(game, span, most_points, PER_POINT.powf(1.0 / spread));

        // The chance of not having finished, with margins for past the target and under the floor.
        let mut running = [vec![0.0; most_points], vec![1.0; span + most_lost]].concat();
        let mut misses = vec![Vec::new(); span];
        for _ in 0..MOST_ROUNDS {
            let mut next = vec![0.0; span];
            for (points, chances) in game.outcomes().points.iter().zip(&play) {
                let after = chances.iter().zip(&running[(most_points as i32 - points) as usize..]);
                next.iter_mut()
                    .zip(after)
                    .for_each(|(sum, (chance, after))| *sum += chance * after);
            }
            for ((misses, running), &next) in
                misses.iter_mut().zip(&mut running[most_points..]).zip(&next)
            {
                misses.push(if *running > 0.0 { (next / *running).min(1.0) } else { 0.0 });
                *running = next;
            }
            running[most_points + span..].fill(next[span - 1]);
            let at_worst = |&score: &i32| {
                next[(track.to_go(score - most_lost as i32, 0.0) as usize).min(span) - 1]
            };
            if board.scores.iter().map(at_worst).product::<f64>() < NEGLIGIBLE {
                break;
            }
        }
        Self { track, misses }
    }

    /// Each seat's chance of finishing first.
    pub fn weights(&self, board: &Board) -> BySeat<f64> {
        let between = |(seat, &score): (usize, &i32)| {
            let place = self.track.to_go(score, seat as f64 / board.scores.len() as f64) - 1.0;
            (&self.misses[place as usize], &self.misses[place.ceil() as usize], place.fract())
        };
        let seats: BySeat<_> = board.scores.iter().enumerate().map(between).collect();
        let mut wins: BySeat<f64> = seats.iter().map(|_| 0.0).collect();
        let mut still_on = 1.0;
        for round in 0..self.misses[0].len() {
            for (win, (nearer, further, part)) in wins.iter_mut().zip(&seats) {
                let miss = nearer[round] + part * (further[round] - nearer[round]);
                *win += still_on * (1.0 - miss);
                still_on *= miss;
            }
        }
        wins
    }
}

/// The chance of each score, by the points to go less one.
fn play_by_distance(
    game: &Par,
    span: usize,
    most_points: usize,
    per_point: f64,
) -> ByOutcome<Vec<f64>> {
    let play = |to_go: usize| {
        let payoff =
            |points: i32| (points..to_go as i32).fold(SHORT, |payoff, _| payoff / per_point);
        best_play(game, &|points| if points >= to_go as i32 { 1.0 } else { payoff(points) })
    };
    // One turn is the same at every distance that it cannot cover.
    let plays = game.model_turns.get_or_init(|| (1..=most_points + 1).map(play).collect());
    (0..plays[0].len())
        .map(|at| (0..span).map(|place| plays[place.min(most_points)][at]).collect())
        .collect()
}
