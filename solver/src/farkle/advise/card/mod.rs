//! A way to play that fits on a page, and what it scores.

mod course;
mod keeps;
mod patterns;
mod play;
mod race;
mod round;
mod simple;
mod totals;

use hashbrown::HashMap;

use crate::farkle::rules::settings::Welfare;
use crate::{
    Dice, Error, Score,
    farkle::{
        Farkle,
        rules::referee::{PENALISED_FARKLE, Steps},
        turn::{hands::Pick, keeps::Keep, plain::Turn, points::ForPoints, turn_model::TurnModel},
    },
    numeric::sort::StableSort,
};
pub use patterns::SetHand;
use patterns::{Pattern, WithSet, patterns};
pub use race::ScoreLine;
pub use simple::SingleKeep;
pub(super) use totals::least_bank;
use totals::{Banks, least_banks, midway};

/// The most sets of scoring dice that a card lists: the first of these with which it loses under
/// [`MOST_LOSS`] points a turn.
const MAX_ROWS: [usize; 4] = [14, 20, 30, 50];
const MOST_LOSS: f64 = 9.5;

/// The most lines for being far ahead or behind.
const MOST_LINES: usize = 2;

/// A table of sets that gains fewer scoring steps a turn than this is not worth reading.
const LEAST_SETS_GAIN: f64 = 0.01;

/// A card for Farkle. After each roll, find the keep that scores most, and take the first of
/// these that applies. A bank is made only where the rules allow.
///
/// 1. Bank if that wins the game.
/// 2. If no set is open and [`Self::keep`] names a part of it, set that aside and roll on.
/// 3. If it is not hot dice, and one of [`Self::sets`] is open or in it: bank the most that can be
///    banked from its total, or else leave out the single dice and roll on.
/// 4. Take it all, and bank from the total of one of [`Self::lines`], or else [`Self::bank_at`].
///
/// After a last roll, bank the most that may be banked. With one roll left, [`Self::late_bank_at`]
/// takes the place of [`Self::bank_at`].
///
/// If taking it all would start a last round, [`Self::finish_at`] decides in place of those totals.
/// On a last turn, no bank is made that fails to take the lead. A keep that passes a target which
/// must be hit exactly is made only if there is no other.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct FarkleCard {
    full: usize,
    step: i32,
    /// Whether the rules have sets to add on to.
    pub adds_on: bool,
    /// Whether a player can know that a turn is their last.
    pub has_last_turn: bool,
    /// Whether points past the target are given away, so that a lead counts after that gift.
    pub gives_excess: bool,
    /// Whether the target must be hit exactly.
    pub must_land: bool,
    /// The least bank of a player who is not on the board, if that is more than anyone else's.
    pub opening: Option<Score>,
    /// The most rolls in a turn, if there is a limit.
    pub most_rolls: Option<usize>,
    /// Whether a bar or the dice left can forbid a bank that the totals call for.
    pub forbids_banks: bool,
    /// By farkles in a row, then by the dice in hand.
    banks: Vec<Banks>,
    /// The same with one roll left, if that is told apart.
    late_banks: Vec<Banks>,
    takes: Option<Banks>,
    lines: Vec<ScoreLine>,
    finish: Option<Banks>,
    is_simple: bool,
    /// On a simple card, the one rule behind all of [`Self::keep`].
    pub single: Option<SingleKeep>,
    sets: HashMap<SetHand, Option<Steps>>,
    /// By farkles in a row: how much more one farkle costs than it does after none.
    at_stake: Vec<Steps>,
    /// By the dice rolled and the keep that scores most.
    keeps: HashMap<(usize, Dice), Exception>,
    /// The points a turn, in the long run, of a player on the board who follows the card
    /// without regard to the scores.
    pub points: f64,
    /// The same for perfect play for points.
    pub perfect_points: f64,
}

/// The turn totals before a roll at which a line of a card applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Totals<T = Score> {
    /// This one, and all below it.
    UpTo(T),
    /// This one, and all above it.
    From(T),
}

impl Totals<usize> {
    fn hold(self, total: usize) -> bool {
        match self {
            Self::UpTo(most) => total <= most,
            Self::From(least) => total >= least,
        }
    }
}

/// A part of the scoring dice to roll on with, and when.
type Exception = (Keep, Totals<usize>);

/// What the card says of a roll where no exception applies.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Usual {
    roll: Pick,
    /// What a bank gains, and the turn total from which to make it.
    bank: Option<(usize, usize)>,
}

impl Usual {
    /// What is banked, if anything is, with `total` aside before the roll.
    fn banked(self, total: usize) -> Option<usize> {
        self.bank.and_then(|(gain, least)| Some(total + gain).filter(|&sum| sum >= least))
    }
}

impl FarkleCard {
    /// The card or its simple form, which `game` keeps once it is found.
    pub(crate) fn of(game: &Farkle, is_simple: bool) -> Result<&Self, Error> {
        let known = &game.cards[usize::from(is_simple)];
        if let Some(card) = known.get() {
            return Ok(card);
        }
        let card = Self::search(game, is_simple)?;
        Ok(known.get_or_init(|| card))
    }

    fn search(game: &Farkle, is_simple: bool) -> Result<Self, Error> {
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
        let banks = |rolled| {
            let of_turn = |turn| least_banks(model, turn, rolled, horizon);
            Vec::from_iter(turns.iter().map(of_turn))
        };
        let late = referee.most_rolls.filter(|&most| most > 2).map(|most| banks(most - 1));
        let take = |dice| {
            let is_better = |&total: &Steps| turns[0].roll(total, dice) > perfect_points;
            (1..full).contains(&dice).then(|| (0..horizon).find(is_better))?
        };
        let may_decline = referee.offer(0, 1).is_some() && !referee.must_take_offers;
        let step = referee.points(1).get();
        let at_stake = |turn: &Turn| ((turns[0].farkle - turn.farkle) / f64::from(step)).round();
        let mut card = Self {
            full,
            step,
            adds_on: model.finder.scoring.adds_on,
            has_last_turn: referee.ending.plays_on(),
            gives_excess: referee.welfare == Welfare::Excess,
            must_land: referee.must_land(),
            opening: referee.has_opening().then(|| referee.points(referee.least_bank(false))),
            most_rolls: referee.most_rolls,
            forbids_banks: !referee.bars().is_empty() || referee.must_roll_on(full - 1),
            banks: banks(midway(model)),
            late_banks: late.unwrap_or_default(),
            takes: may_decline.then(|| std::array::from_fn(take)),
            lines: Vec::new(),
            finish: None,
            is_simple: false,
            single: None,
            sets: HashMap::new(),
            at_stake: turns.iter().map(|turn| at_stake(turn) as Steps).collect(),
            keeps: HashMap::new(),
            points: 0.0,
            perfect_points,
        };
        let patterns =
            Vec::from_iter((0..model.hands.numbers().end).map(|hand| patterns(model, hand)));
        let settle = |mut card: Self, has_sets: bool, rows: usize| {
            // The card decides which totals come up, and those decide it: a few rounds settle it.
            for _ in 0..3 {
                let course = card.follow(model, &patterns, 0);
                if has_sets {
                    card.sets = Self::best_sets(model, &patterns, &turns[0], &course);
                }
                card.keeps = card.best_keeps(model, &patterns, &turns[0], &course, rows);
            }
            card.points = card.long_run_steps(model, &patterns) * f64::from(card.step);
            card
        };
        card = settle(card, false, MAX_ROWS[0]);
        if card.adds_on || model.finder.scoring.rolls_after_set {
            let with_sets = settle(card.clone(), true, MAX_ROWS[0]);
            if with_sets.points > card.points + LEAST_SETS_GAIN * f64::from(card.step) {
                card = with_sets;
            }
        }
        for &rows in &MAX_ROWS[1..] {
            if perfect_points - card.points >= MOST_LOSS {
                let has_sets = !card.sets.is_empty();
                card = settle(card, has_sets, rows);
            }
        }
        let totals = card
            .banks
            .iter()
            .chain(&card.late_banks)
            .chain(&card.takes)
            .flatten()
            .chain(card.sets.values());
        let limits =
            card.keeps.values().map(|&(_, Totals::UpTo(end) | Totals::From(end))| end as Steps);
        let totals = totals.flatten().copied().chain(limits);
        if totals.max() > Some(referee.most_steps()) {
            let limit = Score::new(Score::LIMIT).grouped();
            return Err(Error::TooLarge(format!(
                "a card for these rules has turn totals past the limit of {limit} points"
            )));
        }
        if is_simple {
            return Ok(card.simplified(model, &patterns));
        }
        race::add_lines(&mut card, model, &patterns, MOST_LINES);
        Ok(card)
    }

    /// The lines for being far ahead or behind. The first that applies takes the place of
    /// [`Self::bank_at`], except on a last turn or when one farkle from the penalty.
    pub fn lines(&self) -> &[ScoreLine] {
        &self.lines
    }

    /// Whether the card has leads for [`Self::finish_at`].
    pub fn has_finish(&self) -> bool {
        self.finish.is_some()
    }

    /// The least lead with which to bank past the target with `dice` left to roll, if there is one.
    pub fn finish_at(&self, dice: usize) -> Option<Score> {
        Some(Score::new((*self.finish?.get(dice)?)? * self.step))
    }

    fn line_for(&self, own: Steps, rival: Steps, farkles: usize) -> Option<&Banks> {
        let line = self.lines.iter().find(|line| line.covers(own, rival))?;
        (farkles + 1 < PENALISED_FARKLE.into()).then_some(&line.banks)
    }

    /// Whether a bank comes before keeping fewer dice.
    fn banks_first(&self, farkles: usize) -> bool {
        farkles + 1 >= PENALISED_FARKLE.into() || self.single.is_some_and(|rule| rule.banks_first)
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

    /// Whether the card has totals for [`Self::late_bank_at`].
    pub fn has_late_banks(&self) -> bool {
        !self.late_banks.is_empty()
    }

    /// The same as [`Self::bank_at`], where only one more roll is allowed.
    pub fn late_bank_at(&self, farkles: usize, dice: usize) -> Option<Score> {
        Some(Score::new((*self.late_banks.get(farkles)?.get(dice)?)? * self.step))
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
    /// the turn totals before the roll at which to do so. A player who is one farkle from
    /// the penalty does so only if they would not bank.
    pub fn keep(&self, rolled: usize, scoring: Dice) -> Option<(Dice, Totals)> {
        let &(keep, totals) = self.keeps.get(&(rolled, scoring))?;
        let points = |steps| Score::new(steps as i32 * self.step);
        let totals = match totals {
            Totals::UpTo(most) => Totals::UpTo(points(most)),
            Totals::From(least) => Totals::From(points(least)),
        };
        Some((keep.dice, totals))
    }

    /// The hands with a set, each with the turn total from which to bank, if there is one. There
    /// are none where a set is played like any other dice.
    pub fn sets(&self) -> Vec<(SetHand, Option<Score>)> {
        let points = |steps: Steps| Score::new(steps * self.step);
        let mut sets = Vec::from_iter(self.sets.iter().map(|(&hand, at)| (hand, at.map(points))));
        sets.stable_sort_by_key(|(hand, _)| (hand.must_roll, hand.set.order(), hand.dice));
        sets
    }

    /// How much less than the totals of [`Self::sets`] to bank from, after `farkles` in a row.
    pub fn set_bank_less(&self, farkles: usize) -> Score {
        Score::new(self.at_stake.get(farkles).map_or(0, |steps| steps * self.step))
    }

    /// What the card says of a roll, where a `line` for the scores may apply.
    fn usual(
        &self,
        model: &TurnModel,
        pattern: &Pattern,
        farkles: usize,
        line: Option<&Banks>,
    ) -> Usual {
        if let Some(WithSet { roll, hand, bank }) = pattern.with_set
            && let Some(least) = self.sets.get(&hand)
        {
            let allowed = model.referee.least_bank(true);
            let least = least.map(|least| (least - self.at_stake[farkles]).max(allowed) as usize);
            return Usual { roll, bank: bank.zip(least) };
        }
        let top = pattern.keeps[0].pick;
        let hand = &model.hands[top.left];
        let is_late = self.most_rolls == Some(hand.key.rolled + 1);
        let late = self.late_banks.get(farkles).filter(|_| is_late);
        let least = match line.or(late).unwrap_or(&self.banks[farkles]) {
            _ if hand.is_final => Some(model.referee.least_bank(true)),
            banks => banks[hand.dice].filter(|_| !hand.must_roll),
        };
        Usual { roll: top, bank: least.map(|least| (top.gain, least as usize)) }
    }
}
