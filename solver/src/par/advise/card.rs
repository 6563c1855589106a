//! A way to play for points that fits on a page, and what it scores.

use crate::Dice;
use crate::par::{
    Par,
    rules::{
        outcomes::ByOutcome,
        referee::{Board, Referee},
        scoring::Scoring,
    },
};

/// A card for Par or one of its kin. Set aside each die that is needed to qualify, or else the
/// best die. Once qualified, take the others, best first, for as long as each shows one of
/// [`Self::faces`], or all that remain do as well as [`Self::least_sum`] or [`Self::most_sum`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParCard {
    scoring: Scoring,
    /// The faces, best first.
    order: [u8; 6],
    /// For one die not yet aside, two, and so on.
    bars: Vec<Bar>,
    /// Whether it heeds the score to beat, as it does in one round that scores its sum. It then
    /// keeps no further die that would put a tie out of reach, and the last player keeps a whole
    /// roll that wins.
    pub heeds_score_to_beat: bool,
    /// The expected score of a turn played by the card, with no score to beat.
    pub points: f64,
    /// The same for perfect play for points.
    pub perfect_points: f64,
}

/// What a die must be worth to be kept, and what the dice must be worth to be kept all.
/// A worth is a count times the rules' sign, so more is always better.
type Bar = (i32, Option<i32>);

/// The worth that ties the score to beat, and whether the mover plays last.
pub(crate) type Goal = Option<(i32, bool)>;

/// Every roll, by the number of dice.
type Rolls = Vec<Vec<(Dice, u32)>>;

impl ParCard {
    /// The card or its simple form, which `game` keeps once it is found.
    pub(crate) fn of(game: &Par, is_simple: bool) -> &Self {
        game.cards[usize::from(is_simple)].get_or_init(|| Self::search(game, is_simple))
    }

    /// Improves one column of the card at a time, until none can be improved.
    fn search(game: &Par, is_simple: bool) -> Self {
        let (scoring, rolls, sign) = (game.scoring, rolls(game), f64::from(game.scoring.sign));
        let mut card = Self {
            scoring,
            order: [0; 6],
            bars: Vec::new(),
            heeds_score_to_beat: scoring.par.is_none()
                && game.referee == Referee::Rounds { rounds: 1 },
            points: 0.0,
            // Adding 0 keeps a minus sign off nothing.
            perfect_points: sign * game.turn_for_points().fresh() + 0.0,
        };
        for face in 1..=6 {
            let rank = |face| (card.worth_of(face), face);
            let place = (1..=6).filter(|&other| rank(other) > rank(face)).count();
            card.order[place] = face;
        }
        let (top, columns) =
            (card.worth_of(card.order[0]), scoring.dice - scoring.needs.len().max(1));
        card.bars.extend((1..=columns as i32).map(|dice| (top, Some(dice * top))));
        let (mut best, mut bars) = (f64::NEG_INFINITY, card.bars.clone());
        loop {
            let before = best;
            for dice in 1..=if is_simple { 1 } else { columns } {
                for bar in card.candidates(&rolls[dice]) {
                    card.bars.clone_from(&bars);
                    card.bars[dice - 1] = bar;
                    if is_simple {
                        card.bars.fill((bar.0, None));
                    }
                    let sums = card.final_sums(game, &rolls, None);
                    let payoffs = sums.iter().zip(&game.outcomes().means);
                    let mean = payoffs.map(|(chance, payoff)| chance * payoff).sum();
                    if mean > best {
                        (best, bars) = (mean, card.bars.clone());
                    }
                }
            }
            if best == before {
                return Self { bars, points: sign * best + 0.0, ..card };
            }
        }
    }

    /// The bars for as many dice as `rolls` have, the easiest first.
    fn candidates(&self, rolls: &[(Dice, u32)]) -> Vec<Bar> {
        let mut sums = Vec::new();
        for sum in rolls.iter().map(|&(roll, _)| self.worth(roll)) {
            if let Err(place) = sums.binary_search(&sum) {
                sums.insert(place, sum);
            }
        }
        let mut bars = Vec::new();
        for least in self.order.iter().rev().map(|&face| self.worth_of(face)) {
            // A bar on faces keeps every set of dice that meet it, so a harder sum would mislead.
            let sums = sums.iter().filter(|&&sum| sum <= least * rolls[0].0.len() as i32);
            bars.extend(sums.map(|&sum| (least, Some(sum))));
        }
        bars
    }

    fn worth_of(&self, face: u8) -> i32 {
        self.scoring.sign * self.scoring.faces[usize::from(face) - 1] as i32
    }

    fn worth(&self, dice: Dice) -> i32 {
        self.scoring.sign * self.scoring.count(dice) as i32
    }

    /// The faces, the best first.
    pub fn order(&self) -> [u8; 6] {
        self.order
    }

    /// The faces to keep when `dice` are not yet aside, the one in question included, the lowest
    /// first. There are none where that question cannot come up.
    pub fn faces(&self, dice: usize) -> Vec<u8> {
        let is_kept = |&face: &u8| self.bar(dice).is_some_and(|bar| self.worth_of(face) >= bar.0);
        (1..=6).filter(is_kept).collect()
    }

    /// The lowest of [`Self::faces`], where they are all the faces from it up.
    pub fn least_face(&self, dice: usize) -> Option<u8> {
        self.faces(dice).first().copied().filter(|_| self.order == [6, 5, 4, 3, 2, 1])
    }

    /// The least sum at which to keep all of `dice`. A simple card has none.
    pub fn least_sum(&self, dice: usize) -> Option<usize> {
        Some(self.bar(dice)?.1? as usize).filter(|_| self.scoring.sign > 0)
    }

    /// In its place where the lowest score wins: the most.
    pub fn most_sum(&self, dice: usize) -> Option<usize> {
        Some(-self.bar(dice)?.1? as usize).filter(|_| self.scoring.sign < 0)
    }

    fn bar(&self, dice: usize) -> Option<Bar> {
        self.bars.get(dice.checked_sub(1)?).copied()
    }

    /// What the card sets aside from `roll`, with no die still needed and no score to beat.
    pub fn keep(&self, roll: Dice) -> Dice {
        self.keep_with(roll, (Dice::default(), 0), None)
    }

    /// The same with `aside` already aside, and a `goal`.
    pub(crate) fn keep_after(&self, aside: Dice, roll: Dice, goal: Goal) -> Dice {
        self.keep_with(roll, self.scoring.take(self.scoring.needs, aside), goal)
    }

    fn keep_with(&self, roll: Dice, (missing, sum): (Dice, usize), goal: Goal) -> Dice {
        let mut kept = missing.shared_with(roll);
        let (mut rest, is_qualified) = (roll.without(kept), kept == missing);
        // How far past a tie the turn is, and below, how far it can get.
        let mut lead = goal.map(|(tie, _)| self.scoring.sign * sum as i32 - tie);
        let is_last = goal.is_some_and(|(_, is_last)| is_last);
        if is_qualified && is_last && lead > Some(-self.worth(rest)) {
            return roll;
        }
        let (top, mut keeps_all) = (self.worth_of(self.order[0]), false);
        for face in self.order {
            while rest.count(face) > 0 {
                let (worth, after) = (self.worth_of(face), rest.len() as i32 - 1);
                if !kept.is_empty() {
                    let Some((least, sum)) = self.bar(rest.len()).filter(|_| is_qualified) else {
                        return kept;
                    };
                    keeps_all |= sum.is_some_and(|sum| self.worth(rest) >= sum);
                    let is_hopeless = lead.is_some_and(|lead| lead + worth + after * top < 0);
                    if is_hopeless || !keeps_all && worth < least {
                        return kept;
                    }
                }
                let die = Dice::alike(face, 1);
                (kept, rest) = (kept.with(die), rest.without(die));
                lead = lead.map(|lead| lead + worth);
            }
        }
        kept
    }

    /// What the card plays for on `board`, beside points.
    pub(crate) fn goal(&self, game: &Par, board: &Board) -> Goal {
        let to_beat = game.referee.score_to_beat(board, self.scoring.sign);
        to_beat
            .filter(|_| self.heeds_score_to_beat)
            .map(|score| (score - board.scores[0], board.turns_left == 1))
    }

    /// The chance of each score of a turn played by the card.
    pub(crate) fn scores(&self, game: &Par, goal: Goal) -> ByOutcome<f64> {
        game.outcomes().spread(&self.final_sums(game, &rolls(game), goal))
    }

    /// The chance of finishing on each sum.
    fn final_sums(&self, game: &Par, rolls: &Rolls, goal: Goal) -> Vec<f64> {
        let (hands, width) = (game.hands(), game.hands().width);
        let mut chances = vec![0.0; hands.all.len() * width];
        chances[hands.full() * width] = 1.0;
        for (number, hand) in hands.unfinished().rev() {
            let mut sums = hand.sums.clone();
            sums.retain(|sum| chances[number * width + sum] > 0.0);
            let all = 6f64.powi(hand.left as i32);
            for &(roll, ways) in rolls[hand.left].iter().filter(|_| !sums.is_empty()) {
                let pick =
                    |sum| hands.pick(number, self.keep_with(roll, (hand.missing, sum), goal));
                let usual = pick(0);
                for &sum in &sums {
                    let pick = if goal.is_some() { pick(sum) } else { usual };
                    chances[pick.hand * width + sum + pick.sum] +=
                        f64::from(ways) / all * chances[number * width + sum];
                }
            }
        }
        let mut by_sum = vec![0.0; width];
        hands.finishes().for_each(|(cell, sum)| by_sum[sum] += chances[cell]);
        by_sum
    }
}

fn rolls(game: &Par) -> Rolls {
    (0..=game.scoring.dice).map(Dice::rolls).collect()
}
