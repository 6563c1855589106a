//! Two-player value iteration from a flat half, one turn of the game to a sweep.
//!
//! Sweep n holds the game that is stopped after n turns and shared, so the limit is by definition
//! the value of a game that stalls.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::{
    HouseRules, Player,
    referee::{Next, State},
};

/// The chance of winning by rolling, by turn total in steps and by dice in hand.
type Turn = Rc<Vec<[f64; 7]>>;

/// A roll's chance, and each keep's steps and the dice that it leaves in hand.
type Roll = (f64, Vec<(usize, usize)>);

/// A two-player game, solved for the states that it has been asked about.
pub struct Textbook {
    rules: HouseRules,
    step: i32,
    /// The turn total, in steps, at which a turn is stopped.
    cap: usize,
    /// By dice in hand.
    rolls: Vec<Vec<Roll>>,
    /// The states before the last round, as of the previous sweep.
    turns: HashMap<State, Turn>,
    last_turns: HashMap<State, Turn>,
    unvisited: Vec<State>,
}

impl Textbook {
    /// A game whose scores are multiples of `step`, and whose turns stop at `cap` points.
    pub fn new(rules: &HouseRules, step: i32, cap: i32) -> Self {
        let rolls = (0..=rules.dice).map(|dice| {
            let mut merged = std::collections::BTreeMap::new();
            for (roll, chance) in HouseRules::rolls(dice) {
                let effect = |(keep, points): (Vec<u8>, i32)| {
                    (
                        (points / step) as usize,
                        if keep.len() == dice { rules.dice } else { dice - keep.len() },
                    )
                };
                *merged
                    .entry(rules.keeps(&roll).into_iter().map(effect).collect())
                    .or_insert(0.0) += chance;
            }
            merged.into_iter().map(|(keeps, chance)| (chance, keeps)).collect()
        });
        Self {
            rules: rules.clone(),
            step,
            cap: (cap / step) as usize,
            rolls: rolls.collect(),
            turns: HashMap::new(),
            last_turns: HashMap::new(),
            unvisited: Vec::new(),
        }
    }

    /// Solves every state that can follow from `starts`, until a sweep moves no value by `settled`.
    pub fn solve(&mut self, starts: &[[Player; 2]], settled: f64) {
        self.solve_within(starts, settled, usize::MAX);
    }

    /// As [`solve`](Self::solve), but gives up after `sweeps`. Returns whether the values settled.
    pub fn solve_within(&mut self, starts: &[[Player; 2]], settled: f64, sweeps: usize) -> bool {
        for &players in starts {
            self.turn(self.rules.state(players));
        }
        while let Some(state) = self.unvisited.pop() {
            self.endings(state);
        }
        let states: Vec<State> = self.turns.keys().copied().collect();
        (0..sweeps).any(|_| {
            let next: HashMap<State, Turn> =
                states.iter().map(|&state| (state, self.play(state))).collect();
            // Every in-turn value counts, since an offer starts a turn part of the way through.
            let is_settled = states.iter().all(|state| {
                let mut rows = next[state].iter().zip(self.turns[state].iter());
                rows.all(|(new, old)| new.iter().zip(old).all(|(a, b)| (a - b).abs() < settled))
            });
            self.turns = next;
            is_settled
        })
    }

    /// The mover's chance on rolling `dice` with `total` points set aside.
    pub fn roll(&mut self, players: [Player; 2], total: i32, dice: usize) -> f64 {
        self.turn(self.rules.state(players))[(total / self.step) as usize][dice]
    }

    /// The mover's chance on banking `total` with `dice` in hand, if the rules allow it.
    pub fn bank(&mut self, players: [Player; 2], total: i32, dice: usize) -> Option<f64> {
        self.after_bank(self.rules.state(players), total, dice)
    }

    fn turn(&mut self, state: State) -> Turn {
        if let Some(turn) =
            if state.2 { self.last_turns.get(&state) } else { self.turns.get(&state) }
        {
            return turn.clone();
        }
        if state.2 {
            let turn = self.play(state);
            return self.last_turns.entry(state).or_insert(turn).clone();
        }
        self.unvisited.push(state);
        self.turns.entry(state).or_insert(Rc::new(vec![[0.5; 7]; self.cap])).clone()
    }

    /// The chance of the player who has just moved.
    fn after(&mut self, next: Next) -> f64 {
        let (turn, offer) = match next {
            Next::Over(share) => return share,
            Next::Turn(state, offer) => (self.turn(state), offer),
        };
        let fresh = turn[0][self.rules.dice];
        1.0 - match offer.map(|offer| turn[(offer.total / self.step) as usize][offer.dice]) {
            Some(taken) if self.rules.high_stakes_optional => taken.max(fresh),
            Some(taken) => taken,
            None => fresh,
        }
    }

    fn after_bank(&mut self, state: State, total: i32, dice: usize) -> Option<f64> {
        self.rules.bank(state, total, dice, self.step).map(|next| self.after(next))
    }

    /// The payoff of a farkle, and of a bank at each total and with each hand (-1 if forbidden).
    fn endings(&mut self, state: State) -> (f64, Vec<[f64; 7]>) {
        let mut banks = vec![[-1.0; 7]; self.cap];
        for (total, row) in (0..).zip(&mut banks) {
            for (dice, bank) in row.iter_mut().enumerate().take(self.rules.dice + 1).skip(1) {
                *bank = self.after_bank(state, total * self.step, dice).unwrap_or(-1.0);
            }
        }
        (self.after(self.rules.farkle(state)), banks)
    }

    fn play(&mut self, state: State) -> Turn {
        let (farkle, mut best) = self.endings(state);
        let overshoot = self.rules.overshoots(state.0, self.cap as i32 * self.step);
        // Every long overshoot leaves the receiver one step short, so nothing is lost to the cap.
        let past_the_cap = if overshoot { best[self.cap - 1][1] } else { farkle };
        let mut rolling = vec![[farkle; 7]; self.cap];
        for total in (0..self.cap).rev() {
            let may_roll_on = !self.rules.overshoots(state.0, total as i32 * self.step);
            for dice in 1..=self.rules.dice {
                let worth = |(chance, keeps): &Roll| {
                    let values = keeps.iter().map(|&(steps, left)| {
                        best.get(total + steps).map_or(past_the_cap, |row| row[left])
                    });
                    chance * values.reduce(|a, b| if a > b { a } else { b }).unwrap_or(farkle)
                };
                rolling[total][dice] = self.rolls[dice].iter().map(worth).sum();
                if may_roll_on {
                    best[total][dice] = best[total][dice].max(rolling[total][dice]);
                }
            }
        }
        Rc::new(rolling)
    }
}
