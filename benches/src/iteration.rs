//! Two-player value iteration from a flat half, one turn of the game to a sweep.
//!
//! Sweep n holds the game that is stopped after n turns and shared, so the limit is by definition
//! the value of a game that stalls.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::{
    Board, Hand, HouseRules,
    referee::{Clock, Next, State},
};

/// The chance of winning by rolling, by turn total in steps and by dice in hand, with no set open.
type Turn = Rc<Vec<[f64; 7]>>;

/// A roll's chance and, unless it wins outright, each keep's steps and the index of the hand that
/// it leaves. The number of hands is added to that index if the keep may not be banked on.
type Roll = (f64, Option<Vec<(usize, usize)>>);

/// A two-player game, solved for the states that it has been asked about.
pub struct Textbook {
    rules: HouseRules,
    step: i32,
    /// The turn total, in steps, at which a turn is stopped.
    cap: usize,
    hands: Vec<Hand>,
    /// By hand.
    rolls: Vec<Vec<Roll>>,
    /// The states before the last round, as of the previous sweep.
    turns: HashMap<State, Turn>,
    /// The states that cannot come round again, which need no sweeps.
    last_turns: HashMap<State, Turn>,
    unvisited: Vec<State>,
}

impl Textbook {
    /// A game whose scores are multiples of `step`, and whose turns stop at `cap` points.
    pub fn new(rules: &HouseRules, step: i32, cap: i32) -> Self {
        let hands = rules.hands();
        let rolls = hands.iter().map(|&hand| {
            let mut merged = std::collections::BTreeMap::new();
            for (roll, chance) in HouseRules::rolls(hand.dice) {
                let effect = |(keep, points): (Vec<u8>, i32)| {
                    let left = rules.hand_after(hand, &keep);
                    let forced = if rules.forces_a_roll(&keep, left) { hands.len() } else { 0 };
                    ((points / step) as usize, index(&hands, left) + forced)
                };
                let keeps = rules.keeps_beside(&roll, hand.set).into_iter().map(effect);
                let keeps = (!rules.wins_outright(&roll)).then(|| keeps.collect());
                *merged.entry(keeps).or_insert(0.0) += chance;
            }
            merged.into_iter().map(|(keeps, chance)| (chance, keeps)).collect()
        });
        Self {
            rules: rules.clone(),
            step,
            cap: (cap / step) as usize,
            rolls: rolls.collect(),
            hands,
            turns: HashMap::new(),
            last_turns: HashMap::new(),
            unvisited: Vec::new(),
        }
    }

    /// Solves every state that can follow from `starts`, until a sweep moves no value by `settled`.
    pub fn solve(&mut self, starts: &[impl Into<Board> + Copy], settled: f64) {
        self.solve_within(starts, settled, usize::MAX);
    }

    /// As [`solve`](Self::solve), but gives up after `sweeps`. Returns whether the values settled.
    pub fn solve_within(
        &mut self,
        starts: &[impl Into<Board> + Copy],
        settled: f64,
        sweeps: usize,
    ) -> bool {
        for &start in starts {
            self.turn(self.rules.state(start.into()));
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

    /// The mover's chance on rolling `hand` with `total` points set aside.
    pub fn roll(&mut self, board: impl Into<Board>, total: i32, hand: impl Into<Hand>) -> f64 {
        let (state, total) = (self.rules.state(board.into()), (total / self.step) as usize);
        match hand.into() {
            Hand { dice, set: None, rolled: 0 } => self.turn(state)[total][dice],
            hand => self.rolling(state)[total * self.hands.len() + index(&self.hands, hand)],
        }
    }

    /// The mover's chance on banking `total` with `dice` in hand, if the rules allow it.
    pub fn bank(&mut self, board: impl Into<Board>, total: i32, dice: usize) -> Option<f64> {
        self.after_bank(self.rules.state(board.into()), total, dice)
    }

    /// The mover's chance after a farkle.
    pub fn farkle(&mut self, board: impl Into<Board>) -> f64 {
        self.after(self.rules.farkle(self.rules.state(board.into())))
    }

    fn turn(&mut self, state: State) -> Turn {
        let is_last = !matches!(state.2, Clock::Race { .. });
        if let Some(turn) =
            if is_last { self.last_turns.get(&state) } else { self.turns.get(&state) }
        {
            return turn.clone();
        }
        if is_last {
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
        let mut turn = vec![[0.0; 7]; self.cap];
        for (row, all) in turn.iter_mut().zip(self.rolling(state).chunks(self.hands.len())) {
            row[..=self.rules.dice].copy_from_slice(&all[..=self.rules.dice]);
        }
        Rc::new(turn)
    }

    /// The chance of winning by rolling, by turn total in steps and then by hand.
    fn rolling(&mut self, state: State) -> Vec<f64> {
        let (farkle, banks) = self.endings(state);
        let overshoot = self.rules.overshoots(state.0, self.cap as i32 * self.step);
        // Every long overshoot ends alike (a receiver is one step short), so the cap loses nothing.
        let past_the_cap = if overshoot { banks[self.cap - 1][1] } else { farkle };
        let count = self.hands.len();
        let mut rolling = vec![farkle; self.cap * count];
        let mut best = vec![farkle; self.cap * 2 * count];
        for total in (0..self.cap).rev() {
            let may_roll_on = !self.rules.overshoots(state.0, total as i32 * self.step);
            for hand in 1..count {
                let worth = |(chance, keeps): &Roll| {
                    let Some(keeps) = keeps else { return *chance };
                    let values = keeps.iter().map(|&(steps, left)| {
                        *best.get((total + steps) * 2 * count + left).unwrap_or(&past_the_cap)
                    });
                    chance * values.reduce(|a, b| if a > b { a } else { b }).unwrap_or(farkle)
                };
                if self.rules.is_over(self.hands[hand]) {
                    let bank = banks[total][self.hands[hand].dice];
                    best[total * 2 * count + hand] = if bank == -1.0 { farkle } else { bank };
                    continue;
                }
                let roll: f64 = self.rolls[hand].iter().map(worth).sum();
                let bank = banks[total][self.hands[hand].dice];
                let (free, forced) =
                    if may_roll_on { (bank.max(roll), roll) } else { (bank, bank) };
                rolling[total * count + hand] = roll;
                best[total * 2 * count + hand] = free;
                best[total * 2 * count + count + hand] = forced;
            }
        }
        rolling
    }
}

fn index(hands: &[Hand], hand: Hand) -> usize {
    hands.iter().position(|&known| known == hand).expect("every hand is listed")
}
