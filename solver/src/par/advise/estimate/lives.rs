//! With lives, the turns that each seat lasts are taken to be independent.

use crate::{
    base::seats::BySeat,
    par::{
        Par,
        rules::referee::{Board, Referee},
    },
};

/// The model stops when the seat with the most lives is this unlikely to be still in.
const NEGLIGIBLE: f64 = 1e-7;

/// The two turns of a round that can cost a seat lives: its own, and that of its attacker.
const OWN: usize = 0;
const ATTACK: usize = 1;
const BOTH: usize = 2;

/// The model for the boards one turn after a given one.
pub struct Lifetimes {
    referee: Referee,
    /// By the round, which of its two turns have been played, and the lives: the chance of being in.
    still_in: Vec<[Vec<f64>; 3]>,
    /// A turn costs the mover or the victim, never both, so their lives drift apart faster than
    /// independent ones would. Chances are raised to this power to allow for that.
    power: f64,
}

impl Lifetimes {
    pub fn new(game: &Par, board: &Board) -> Self {
        let (points, chances) = (&game.outcomes().points, game.outcomes_for_points());
        // The lives that each of the two turns can cost, with their chances.
        let costs = [-1, 1].map(|sign| {
            let costs = points.iter().map(move |points| (sign * points).max(0) as usize);
            costs.zip(chances.iter().copied())
        });
        let after = |turn: usize, before: &[f64]| {
            let mut after = vec![0.0; before.len()];
            for (cost, chance) in costs[turn].clone() {
                let pairs = after.iter_mut().skip(cost).zip(before);
                pairs.for_each(|(after, before)| *after += chance * before);
            }
            after
        };
        let most = board.scores.iter().copied().fold(0, i32::max) as usize;
        let mut before = Vec::from_iter((0..=most).map(|lives| f64::from(lives > 0)));
        let mut still_in = Vec::new();
        while before[most] > NEGLIGIBLE {
            let [own, attack] = [OWN, ATTACK].map(|turn| after(turn, &before));
            before = after(ATTACK, &own);
            still_in.push([own, attack, before.clone()]);
        }

        let moment = |turn: usize, power| -> f64 {
            costs[turn].clone().map(|(cost, chance)| chance * (cost as f64).powi(power)).sum()
        };
        let [own, attack] = [OWN, ATTACK].map(|turn| moment(turn, 1));
        let variance = moment(OWN, 2) + moment(ATTACK, 2) - own * own - attack * attack;
        let power = (variance / (variance + 2.0 * own * attack)).sqrt();
        Self { referee: game.referee, still_in, power }
    }

    /// Each seat's chance of being the last to go out.
    pub fn weights(&self, board: &Board) -> BySeat<f64> {
        let lives = &board.scores;
        let movers = (0..lives.len()).filter(|&seat| lives[seat] > 0);
        let turns: BySeat<_> = movers
            .map(|mover| [mover, self.referee.victim(lives, mover).unwrap_or(mover)])
            .collect();
        let mut out: BySeat<f64> = lives.iter().map(|&own| f64::from(own == 0)).collect();
        let mut wins: BySeat<f64> = lives.iter().map(|_| 0.0).collect();
        for round in &self.still_in {
            let mut is_second = [false; crate::MAX_PLAYERS];
            for (turn, &seat) in turns.iter().flat_map(|seats| seats.iter().enumerate()) {
                let played =
                    if std::mem::replace(&mut is_second[seat], true) { BOTH } else { turn };
                let before = std::mem::replace(&mut out[seat], 1.0);
                let now = 1.0 - round[played][lives[seat] as usize];
                wins[seat] += (now - before) * out.iter().product::<f64>();
                out[seat] = now;
            }
        }
        wins.iter().map(|win| win.max(0.0).powf(self.power)).collect()
    }
}
