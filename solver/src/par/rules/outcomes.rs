//! What a finished sum scores, the rolls for the hit number included.

use super::scoring::Scoring;
use crate::par::BySum;

/// One entry for each of [`Outcomes::points`].
pub type ByOutcome<T> = Vec<T>;

/// The ways in which a turn can end.
pub struct Outcomes {
    /// Every score that a turn can make, as a player would write it, the least first.
    pub scores: Vec<i32>,
    /// The same as a board takes them, the worst first.
    pub points: ByOutcome<i32>,
    /// The payoff of each finished sum in play for points.
    pub means: BySum<f64>,
    /// A finished sum, an outcome of it, and that outcome's chance.
    branches: Vec<(usize, usize, f64)>,
}

impl Outcomes {
    /// For a turn that can finish on these `sums`, and a board that takes at `most` so many points.
    pub fn new(scoring: &Scoring, most: i32, sums: &[usize]) -> Self {
        let (hits, mut ends) = (scoring.hit_chances(), Vec::new());
        for &sum in sums {
            match scoring.hit_number(sum) {
                Some(number) => ends.extend(
                    hits.iter()
                        .zip(0..)
                        .map(|(&chance, hits)| (sum, hits * i32::from(number), chance)),
                ),
                None => ends.push((sum, scoring.points(sum), 1.0)),
            }
        }
        let on_board = |score: i32| (scoring.sign * score).min(most);
        let (mut scores, mut points) = (Vec::new(), Vec::new());
        for &(_, score, _) in &ends {
            for (all, one) in [(&mut scores, score), (&mut points, on_board(score))] {
                if let Err(place) = all.binary_search(&one) {
                    all.insert(place, one);
                }
            }
        }
        let mut means = vec![0.0; sums.iter().max().map_or(0, |most| most + 1)];
        let mut branches: Vec<(usize, usize, f64)> = Vec::new();
        for (sum, score, chance) in ends {
            means[sum] += chance * f64::from(scoring.sign * score);
            let outcome = points.partition_point(|&points| points < on_board(score));
            match branches.last_mut() {
                Some(last) if (last.0, last.1) == (sum, outcome) => last.2 += chance,
                _ => branches.push((sum, outcome, chance)),
            }
        }
        Self { scores, points, means, branches }
    }

    /// The worst and the best of [`Self::points`].
    pub fn ends(&self) -> [i32; 2] {
        [self.points[0], self.points[self.points.len() - 1]]
    }

    /// The payoff of each finished sum, from that of each outcome.
    pub fn by_sum(&self, payoff: impl Fn(usize) -> f64) -> BySum<f64> {
        let mut by_sum = vec![0.0; self.means.len()];
        for &(sum, outcome, chance) in &self.branches {
            by_sum[sum] += chance * payoff(outcome);
        }
        by_sum
    }

    /// The chance of each outcome, from those of the finished sums.
    pub fn spread(&self, chances: &[f64]) -> ByOutcome<f64> {
        let mut by_outcome = vec![0.0; self.points.len()];
        for &(sum, outcome, chance) in &self.branches {
            by_outcome[outcome] += chance * chances[sum];
        }
        by_outcome
    }
}
