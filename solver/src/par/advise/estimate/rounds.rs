//! By rounds, each seat's final score is taken to be independent of the others'.

use super::best_play;
use crate::{
    base::seats::BySeat,
    par::{
        Par,
        rules::{outcomes::ByOutcome, referee::Board},
    },
};

/// Totals that are less likely than this are dropped.
const NEGLIGIBLE: f64 = 1e-13;

/// How far the last player's last turn is from play for points towards [`aimed_play`]. Earlier
/// players know less of what they must beat, and the first has none of it. Fitted.
const LAST_AIM: f64 = 0.7;

/// The chance of each total of some turns.
#[derive(Clone)]
struct Totals {
    lowest: i32,
    chances: Vec<f64>,
}

impl Totals {
    fn of_no_turns() -> Self {
        Self { lowest: 0, chances: vec![1.0] }
    }

    fn of_one_turn(game: &Par, outcomes: &[f64]) -> Self {
        let [lowest, highest] = game.outcomes().ends();
        let mut chances = vec![0.0; (highest - lowest + 1) as usize];
        for (points, &chance) in game.outcomes().points.iter().zip(outcomes) {
            chances[(points - lowest) as usize] = chance;
        }
        Self { lowest, chances }
    }

    fn plus(&self, other: &Self) -> Self {
        let mut sums = vec![0.0; self.chances.len() + other.chances.len() - 1];
        for (shift, weight) in other.chances.iter().enumerate() {
            sums[shift..].iter_mut().zip(&self.chances).for_each(|(sum, one)| *sum += weight * one);
        }
        let first = sums.iter().position(|&chance| chance > NEGLIGIBLE).unwrap_or(0);
        let last = sums.iter().rposition(|&chance| chance > NEGLIGIBLE).unwrap_or(0);
        Self {
            lowest: self.lowest + other.lowest + first as i32,
            chances: sums[first..=last].into(),
        }
    }

    fn times(&self, count: u32) -> Self {
        if count == 0 {
            return Self::of_no_turns();
        }
        let half = self.times(count / 2);
        let even = half.plus(&half);
        if count % 2 == 1 { even.plus(self) } else { even }
    }
}

/// What one seat has yet to score.
struct Remainder {
    lowest: i32,
    /// The chance of scoring under each total, with a tie counted as half.
    under: Vec<f64>,
    /// The chance of each total, divided by `under`.
    ratio: Vec<f64>,
}

impl Remainder {
    fn new(Totals { lowest, chances }: Totals) -> Self {
        let halfway = |sum: &mut f64, chance: &f64| {
            *sum += chance;
            Some(*sum - chance / 2.0)
        };
        let under: Vec<f64> = chances.iter().scan(0.0, halfway).collect();
        let ratio = chances.iter().zip(&under).map(|(chance, under)| chance / under).collect();
        Self { lowest, under, ratio }
    }
}

/// The model for the boards that have a given number of turns left.
pub struct Finals(BySeat<Remainder>);

impl Finals {
    pub fn new(game: &Par, players: usize, turns_left: u32) -> Self {
        let players = players as u32;
        let (rounds, odd_turns) = (turns_left / players, turns_left % players);
        let plain = game.outcomes_for_points();
        let aimed = &game.model_turns.get_or_init(|| vec![aimed_play(game)])[0];
        let early = Totals::of_one_turn(game, plain);
        let all_but_last = early.times(rounds.saturating_sub(1));
        let remainder = |seat: u32| {
            let place = (seat + players - odd_turns) % players;
            let aim = LAST_AIM * f64::from(place) / f64::from(players - 1);
            let last = plain.iter().zip(aimed).map(|(plain, aimed)| plain + aim * (aimed - plain));
            let last = Totals::of_one_turn(game, &Vec::from_iter(last));
            Remainder::new(match (rounds, seat < odd_turns) {
                (0, false) => Totals::of_no_turns(),
                (0, true) | (_, false) => all_but_last.plus(&last),
                (_, true) => all_but_last.plus(&early).plus(&last),
            })
        };
        Self((0..players).map(remainder).collect())
    }

    /// Each seat's chance of ending on top.
    pub fn weights(&self, board: &Board) -> BySeat<f64> {
        let seats =
            || self.0.iter().zip(&board.scores).map(|(rest, score)| (rest, score + rest.lowest));
        let least_to_win = seats().map(|(_, lowest)| lowest).max().unwrap_or(0);
        let from =
            |by_total: &[f64], lowest: i32| by_total.len().min((least_to_win - lowest) as usize);
        let widest = self.0.iter().map(|rest| rest.under.len()).max().unwrap_or(0);
        let mut all_under = vec![1.0; widest];
        for (Remainder { under, .. }, lowest) in seats() {
            let under = &under[from(under, lowest)..];
            all_under.iter_mut().zip(under).for_each(|(all, one)| *all *= one);
        }
        seats()
            .map(|(Remainder { ratio, .. }, lowest)| {
                ratio[from(ratio, lowest)..]
                    .iter()
                    .zip(&all_under)
                    .map(|(one, all)| one * all)
                    .sum()
            })
            .collect()
    }
}

/// The scores of a player who always knows what to aim at: the chance of each score or more is
/// the best that any play gives.
fn aimed_play(game: &Par) -> ByOutcome<f64> {
    let aims = game.outcomes().points.iter().enumerate();
    let at_least = aims
        .map(|(at, &aim)| best_play(game, &|points| f64::from(points >= aim))[at..].iter().sum());
    let at_least: ByOutcome<f64> = at_least.collect();
    (0..at_least.len())
        .map(|at| (at_least[at] - at_least.get(at + 1).unwrap_or(&0.0)).max(0.0))
        .collect()
}
