//! A way to play for points that fits on a page, and what it scores.

use std::collections::BTreeMap;

use hashbrown::HashMap;

use crate::{
    Dice, Error, Score,
    base::dice::ByDice,
    farkle::{
        Farkle,
        rules::referee::{PENALISED_FARKLE, Steps},
        turn::{hands::Pick, keeps::Keep, plain::Turn, points::ForPoints, turn_model::TurnModel},
    },
    numeric::sort::StableSort,
};

/// The most sets of scoring dice that a card lists.
const MAX_ROWS: usize = 14;

/// A row that gains fewer scoring steps a turn than this is not worth reading.
const LEAST_GAIN: f64 = 1e-4;

/// A card for Farkle. After each roll, find the keep that scores most. If [`Self::keep`] names a
/// part of it, set that aside and roll on. If not, or if a set is open to add on to, take it all,
/// and bank from [`Self::bank_at`] where the rules allow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FarkleCard {
    full: usize,
    step: i32,
    /// Whether the rules have sets to add on to.
    pub adds_on: bool,
    /// The least bank of a player who is not on the board, if that is more than anyone else's.
    pub opening: Option<Score>,
    /// By farkles in a row, then by the dice in hand.
    banks: Vec<ByDice<Option<Steps>>>,
    takes: Option<ByDice<Option<Steps>>>,
    /// By the dice rolled and the keep that scores most.
    keeps: HashMap<(usize, Dice), Exception>,
    /// The points a turn, in the long run, of a player on the board who follows the card.
    pub points: f64,
    /// The same for perfect play for points.
    pub perfect_points: f64,
}

/// A part of the scoring dice to roll on with, up to a turn total before the roll.
type Exception = (Keep, usize);

/// What the card says of a roll: the keep that scores most, and any exception to it.
type Reading = (Pick, Option<(Pick, usize)>);

/// The rolls of one number of dice in which the same keep scores most.
struct Pattern {
    chance: f64,
    /// That keep, and then its best part for each number of dice left.
    keeps: Vec<Keep>,
}

/// How a turn goes by the card.
struct CardTurn {
    /// The chance of rolling, by turn total and hand.
    rolls: Vec<Vec<f64>>,
    banked_steps: f64,
    farkle: f64,
}

impl FarkleCard {
    pub(crate) fn of(game: &Farkle) -> Result<Self, Error> {
        if game.kits.is_some() {
            return Err(Error::NotCovered("a card is for ordinary dice and no badge".into()));
        }
        let model = &*game.player(0).for_points;
        let (referee, full) = (&model.referee, model.hands.full);
        let horizon = model.cutoff.horizon() as Steps;
        let solve = |farkles| {
            let payoffs = &mut ForPoints::new(model, referee.seat(0, farkles, true))?;
            Turn::solve(model, payoffs, 0, horizon + model.hands.most_gain as Steps)
        };
        let turns = (0..referee.farkle_counts()).map(solve).collect::<Result<Vec<_>, _>>()?;
        let perfect_points = turns[0].roll(0, full);
        let banks = |turn| std::array::from_fn(|dice| least_bank(model, turn, dice, horizon));
        let take = |dice| {
            let is_better = |&total: &Steps| turns[0].roll(total, dice) > perfect_points;
            (1..full).contains(&dice).then(|| (0..horizon).find(is_better))?
        };
        let may_decline = referee.offer(0, 1).is_some() && !referee.must_take_offers;
        let mut card = Self {
            full,
            step: referee.points(1).get(),
            adds_on: model.finder.scoring.adds_on,
            opening: referee.has_opening().then(|| referee.points(referee.least_bank(false))),
            banks: turns.iter().map(banks).collect(),
            takes: may_decline.then(|| std::array::from_fn(take)),
            keeps: HashMap::new(),
            points: 0.0,
            perfect_points,
        };
        let patterns =
            Vec::from_iter((0..model.hands.numbers().end).map(|hand| patterns(model, hand)));
        // The keeps decide which totals come up, and those decide the keeps: a few rounds settle it.
        for _ in 0..3 {
            let course = card.follow(model, &patterns, 0);
            card.keeps = card.best_keeps(model, &patterns, &turns[0], &course);
        }
        let totals = card.banks.iter().chain(&card.takes).flatten().flatten().copied();
        let totals = totals.chain(card.keeps.values().map(|&(_, most)| most as Steps));
        if totals.max() > Some(referee.most_steps()) {
            let limit = Score::new(Score::LIMIT).grouped();
            return Err(Error::TooLarge(format!(
                "a card for these rules has turn totals past the limit of {limit} points"
            )));
        }
        card.points = card.long_run_steps(model, &patterns) * f64::from(card.step);
        Ok(card)
    }

    /// The dice in a full hand.
    pub fn dice(&self) -> usize {
        self.full
    }

    /// How many counts of farkles in a row the card tells apart: 3 with a penalty, else 1.
    pub fn farkle_counts(&self) -> usize {
        self.banks.len()
    }

    /// The turn total from which to bank with `dice` left to roll, if there is one.
    pub fn bank_at(&self, farkles: usize, dice: usize) -> Option<Score> {
        Some(Score::new((*self.banks.get(farkles)?.get(dice)?)? * self.step))
    }

    /// Whether High Stakes offers dice that may be declined.
    pub fn has_offers(&self) -> bool {
        self.takes.is_some()
    }

    /// The starting total from which an offer of `dice` scores more than a fresh turn.
    pub fn take_at(&self, dice: usize) -> Option<Score> {
        Some(Score::new((*self.takes?.get(dice)?)? * self.step))
    }

    /// The sets of scoring dice of which the card sometimes keeps only a part, smallest first.
    pub fn scoring_dice(&self) -> Vec<Dice> {
        let mut rows: Vec<Dice> = self.keeps.keys().map(|&(_, scoring)| scoring).collect();
        rows.stable_sort_by_key(|dice| (dice.len(), dice.to_string()));
        rows.dedup();
        rows
    }

    /// The part of `scoring`, the keep that scores most among `rolled` dice, to roll on with, and
    /// the highest turn total before the roll at which to do so. A player who is one farkle from
    /// the penalty ignores this.
    pub fn keep(&self, rolled: usize, scoring: Dice) -> Option<(Dice, Score)> {
        let &(keep, most) = self.keeps.get(&(rolled, scoring))?;
        Some((keep.dice, Score::new(most as i32 * self.step)))
    }

    fn banks_with(&self, model: &TurnModel, farkles: usize, total: usize, keep: Pick) -> bool {
        let hand = &model.hands[keep.left];
        let least = self.banks[farkles][hand.dice].filter(|_| !hand.must_roll);
        least.is_some_and(|least| total + keep.gain >= least as usize)
    }

    fn follow(&self, model: &TurnModel, patterns: &[Vec<Pattern>], farkles: usize) -> CardTurn {
        let horizon = model.cutoff.horizon();
        let mut rolls = vec![vec![0.0; patterns.len()]; horizon + model.hands.most_gain];
        rolls[0][self.full] = 1.0;
        let (mut banked_steps, mut farkle) = (0.0, 0.0);
        let readings = Vec::from_iter(
            (0..patterns.len())
                .map(|hand| self.readings(model.hands[hand].rolls_as, &patterns[hand], farkles)),
        );
        for total in 0..horizon {
            for (hand, rolling) in
                rolls[total].clone().into_iter().enumerate().filter(|cell| cell.1 > 0.0)
            {
                farkle += rolling * model.hands[hand].farkle;
                for &((top, exception), chance) in &readings[hand] {
                    let part = exception.filter(|&(_, most)| total <= most);
                    if part.is_none() && self.banks_with(model, farkles, total, top) {
                        banked_steps += rolling * chance * (total + top.gain) as f64;
                    } else {
                        let pick = part.map_or(top, |(pick, _)| pick);
                        rolls[total + pick.gain][pick.left] += rolling * chance;
                    }
                }
            }
        }
        rolls.truncate(horizon);
        CardTurn { rolls, banked_steps, farkle }
    }

    /// The chance of each reading of the card. There are far fewer readings than patterns.
    fn readings(&self, hand: usize, patterns: &[Pattern], farkles: usize) -> Vec<(Reading, f64)> {
        let mut chances = BTreeMap::new();
        for Pattern { chance, keeps } in patterns {
            let exception = self.keeps.get(&(hand, keeps[0].dice));
            let exception = exception.filter(|_| farkles + 1 < PENALISED_FARKLE.into());
            let reading = (keeps[0].pick, exception.map(|&(keep, most)| (keep.pick, most)));
            *chances.entry(reading).or_default() += chance;
        }
        chances.into_iter().collect()
    }

    /// The exceptions to keeping all that scores which gain most, over the totals of `course`.
    fn best_keeps(
        &self,
        model: &TurnModel,
        patterns: &[Vec<Pattern>],
        perfect: &Turn,
        course: &CardTurn,
    ) -> HashMap<(usize, Dice), Exception> {
        let mut keeps = HashMap::new();
        let mut gains: HashMap<Dice, f64> = HashMap::new();
        // A hand with an open set has no exceptions, and the others are numbered by their dice.
        for (dice, patterns) in patterns.iter().enumerate().take(self.full + 1) {
            let rolling_on =
                |total: usize, pick: Pick| perfect.roll((total + pick.gain) as Steps, pick.left);
            // The total up to which `part` is best kept in place of `top`, and what that gains.
            let best_limit = |top: Pick, part: Pick| {
                let plain = |total: usize| match self.banks_with(model, 0, total, top) {
                    true => (total + top.gain) as f64 * f64::from(self.step),
                    false => rolling_on(total, top),
                };
                let gains = course.rolls.iter().enumerate().scan(0.0, |gain, (total, rolling)| {
                    *gain += rolling[dice] * (rolling_on(total, part) - plain(total));
                    Some((total, *gain))
                });
                gains.min_by(|a, b| b.1.total_cmp(&a.1)).unwrap_or_default()
            };
            let mut limits = HashMap::new();
            for pattern in patterns {
                let top = pattern.keeps[0];
                let exceptions = pattern.keeps[1..].iter().map(|&keep| {
                    let limit = limits.entry((top.pick, keep.pick));
                    let (most, gain) = *limit.or_insert_with(|| best_limit(top.pick, keep.pick));
                    ((keep, most), pattern.chance * gain)
                });
                if let Some((keep, gain)) = exceptions.min_by(|a, b| b.1.total_cmp(&a.1))
                    && gain > LEAST_GAIN * f64::from(self.step)
                {
                    keeps.insert((dice, top.dice), keep);
                    *gains.entry(top.dice).or_default() += gain;
                }
            }
        }
        let mut rows: Vec<(Dice, f64)> = gains.into_iter().collect();
        rows.stable_sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.order().cmp(&b.0.order())));
        rows.truncate(MAX_ROWS);
        keeps.retain(|(_, scoring), _| rows.iter().any(|(row, _)| row == scoring));
        keeps
    }

    /// The mean over a run of turns from one bank or penalty to the next.
    fn long_run_steps(&self, model: &TurnModel, patterns: &[Vec<Pattern>]) -> f64 {
        let (mut unbanked, mut turns, mut steps) = (1.0, 0.0, 0.0);
        for farkles in 0..self.banks.len() {
            let course = self.follow(model, patterns, farkles);
            turns += unbanked;
            steps += unbanked * course.banked_steps;
            unbanked *= course.farkle;
        }
        (steps - unbanked * f64::from(model.referee.penalty)) / turns
    }
}

/// The least total up to `last` at which a player with `dice` in hand chooses to bank.
pub(crate) fn least_bank(
    model: &TurnModel,
    turn: &Turn,
    dice: usize,
    last: Steps,
) -> Option<Steps> {
    (1..=last).filter(|_| (1..=model.hands.full).contains(&dice)).find(|&total| {
        turn.bank(total, dice)
            .zip(turn.roll_on(total, dice))
            .is_some_and(|(bank, roll)| bank >= roll)
    })
}

fn patterns(model: &TurnModel, hand: usize) -> Vec<Pattern> {
    let (dice, set) = (model.hands[hand].dice, model.hands[hand].key.set);
    let mut patterns: Vec<Pattern> = Vec::new();
    for (roll, ways) in Dice::rolls(dice) {
        let mut keeps = model.finder.keeps(&model.finder.slots, roll, set);
        keeps.stable_sort_by_key(|keep| std::cmp::Reverse((keep.pick.gain, keep.dice.len())));
        let Some(top) = keeps.first().map(|keep| keep.dice) else { continue };
        let mut is_seen = vec![false; model.hands.width];
        keeps.retain(|keep| {
            top.contains(keep.dice) && !std::mem::replace(&mut is_seen[keep.pick.left], true)
        });
        let chance = f64::from(ways) / 6f64.powi(dice as i32);
        match patterns.iter_mut().find(|pattern| pattern.keeps[0].dice == top) {
            Some(pattern) => pattern.chance += chance,
            None => patterns.push(Pattern { chance, keeps }),
        }
    }
    patterns
}
