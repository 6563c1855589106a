//! Two-player value iteration from a flat half, one turn of the game to a sweep.

use std::rc::Rc;

use hashbrown::HashMap;

use crate::HouseRules;

/// One player's standing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    /// In points.
    pub score: i32,
    /// Farkles in a row.
    pub farkles: u32,
    /// Whether the opening is made.
    pub on_board: bool,
}

/// The mover, the opponent, and whether this is the last turn.
type State = (Player, Player, bool);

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
        for &[mover, other] in starts {
            self.turn((mover, other, other.score >= self.rules.target));
        }
        while let Some(state) = self.unvisited.pop() {
            self.endings(state);
        }
        let states: Vec<State> = self.turns.keys().copied().collect();
        loop {
            let next: HashMap<State, Turn> =
                states.iter().map(|&state| (state, self.play(state))).collect();
            let full = self.rules.dice;
            let change = |state| (next[state][0][full] - self.turns[state][0][full]).abs();
            let largest = states.iter().map(change).fold(0.0, f64::max);
            self.turns = next;
            if largest < settled {
                return;
            }
        }
    }

    /// The mover's chance on rolling `dice` with `total` points set aside.
    pub fn roll(&mut self, [mover, other]: [Player; 2], total: i32, dice: usize) -> f64 {
        self.turn((mover, other, other.score >= self.rules.target))[(total / self.step) as usize]
            [dice]
    }

    /// The mover's chance on banking `total` with `dice` in hand, if the rules allow it.
    pub fn bank(&mut self, [mover, other]: [Player; 2], total: i32, dice: usize) -> Option<f64> {
        self.after_bank((mover, other, other.score >= self.rules.target), total, dice)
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
    fn after(&mut self, mover: Player, other: Player, was_last: bool) -> f64 {
        let has_arrived = mover.score >= self.rules.target;
        if was_last {
            let tie = if self.rules.tie == "split" { 0.5 } else { 0.0 };
            if mover.score == other.score { tie } else { f64::from(mover.score > other.score) }
        } else if has_arrived && !self.rules.last_round {
            1.0
        } else {
            1.0 - self.turn((other, mover, has_arrived))[0][self.rules.dice]
        }
    }

    fn after_farkle(&mut self, (mut mover, other, is_last): State) -> f64 {
        if self.rules.farkle_penalty > 0 {
            mover.farkles = (mover.farkles + 1) % 3;
            if mover.farkles == 0 {
                mover.score = (mover.score - self.rules.farkle_penalty).max(self.rules.floor);
            }
        }
        self.after(mover, other, is_last)
    }

    fn after_bank(
        &mut self,
        (mover, other, is_last): State,
        total: i32,
        dice: usize,
    ) -> Option<f64> {
        let rules = &self.rules;
        let least = rules.min_bank.max(if mover.on_board { 1 } else { rules.opening.max(1) });
        if total < least || dice == rules.dice && rules.hot_dice == "must" {
            return None;
        }
        let banker = Player { score: mover.score + total, farkles: 0, on_board: true };
        Some(self.after(banker, other, is_last))
    }

    /// The payoff of a farkle, and of a bank at each total and with each hand (-1 if forbidden).
    fn endings(&mut self, state: State) -> (f64, Vec<[f64; 7]>) {
        let mut banks = vec![[-1.0; 7]; self.cap];
        for (total, row) in (0..).zip(&mut banks) {
            for (dice, bank) in row.iter_mut().enumerate().take(self.rules.dice + 1).skip(1) {
                *bank = self.after_bank(state, total * self.step, dice).unwrap_or(-1.0);
            }
        }
        (self.after_farkle(state), banks)
    }

    fn play(&mut self, state: State) -> Turn {
        let (farkle, mut best) = self.endings(state);
        let mut rolling = vec![[farkle; 7]; self.cap];
        for total in (0..self.cap).rev() {
            for dice in 1..=self.rules.dice {
                let worth = |(chance, keeps): &Roll| {
                    let values = keeps.iter().map(|&(steps, left)| {
                        best.get(total + steps).map_or(farkle, |row| row[left])
                    });
                    chance * values.reduce(|a, b| if a > b { a } else { b }).unwrap_or(farkle)
                };
                rolling[total][dice] = self.rolls[dice].iter().map(worth).sum();
                best[total][dice] = best[total][dice].max(rolling[total][dice]);
            }
        }
        Rc::new(rolling)
    }
}
