//! The search for a card's lines on the scores.
//!
//! It needs no table. Two players who follow the card race to the target on a coarse grid of
//! scores. A line is worth what one bolder or more careful turn gains there, over all the scores
//! that it covers, each by how often it comes up.

use super::{Banks, FarkleCard, least_banks, midway, patterns::Pattern, round::rounded};
use crate::{
    Error, Score,
    farkle::{
        rules::referee::Steps,
        turn::{plain::Turn, stakes::Payoffs, turn_model::TurnModel},
    },
};

/// The scores that a line may name are so many even parts of the target.
const MARKS: usize = 20;
const CELLS_TO_A_MARK: usize = 3;
const CELLS: usize = MARKS * CELLS_TO_A_MARK;

/// The tastes for risk to try: by how much the worth of a point grows over a mean turn.
const TASTES: [f64; 12] = [-1.5, -1.0, -0.7, -0.5, -0.3, -0.15, 0.1, 0.2, 0.3, 0.45, 0.6, 0.9];

/// The mean turns past which even the boldest player wants no more.
const AMBITION: f64 = 8.0;

/// A line that adds less than this to the chance of winning is not worth reading.
const LEAST_GAIN: f64 = 1e-4;

/// Banking totals for a player who is far ahead or behind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScoreLine {
    /// The least lead over the best of the others. If it is negative, the least way behind them.
    pub lead: Score,
    /// The least that the leader has banked. 0 stands for any score.
    pub leader_has: Score,
    pub(super) banks: Banks,
    step: i32,
}

impl ScoreLine {
    /// The turn total from which to bank with `dice` left to roll, if there is one.
    pub fn bank_at(&self, dice: usize) -> Option<Score> {
        Some(Score::new((*self.banks.get(dice)?)? * self.step))
    }

    pub(super) fn covers(&self, own: Steps, rival: Steps) -> bool {
        let [own, rival] = [own, rival].map(|score| score * self.step);
        is_within(self.lead.get(), own - rival) && own.max(rival).max(0) >= self.leader_has.get()
    }
}

fn is_within(least: i32, lead: i32) -> bool {
    if least > 0 { lead >= least } else { lead <= least }
}

/// The worth of a farkle and of each total, from 0 to 1.
struct Worths<'a> {
    model: &'a TurnModel,
    farkle: f64,
    worths: Vec<f64>,
}

impl Payoffs for Worths<'_> {
    const IS_CHANCE: bool = true;

    fn farkle(&mut self) -> Result<f64, Error> {
        Ok(self.farkle)
    }

    fn bank(&mut self, total: Steps, left: usize) -> Result<Option<f64>, Error> {
        let referee = &self.model.referee;
        let may_bank = total >= referee.least_bank(true) && !referee.must_roll(left);
        Ok(may_bank.then(|| self.worths.get(total as usize).copied().unwrap_or(1.0)))
    }
}

/// The round totals from which it is best to bank.
fn best_banks(card: &FarkleCard, mut worths: Worths<'_>) -> Option<Banks> {
    let (model, last) = (worths.model, worths.worths.len() as Steps - 1);
    let turn = Turn::solve(model, &mut worths, 0, last).ok()?;
    Some(rounded(least_banks(model, &turn, midway(model), last), card.step))
}

/// The banking totals for a taste for risk, where they differ from the card's in its direction.
fn banks_for(card: &FarkleCard, model: &TurnModel, taste: f64, mean: f64) -> Option<Banks> {
    let (mut worths, mut slope) = (vec![0.0], 1.0);
    let (last, growth) = ((AMBITION * mean) as usize + 1, 1.0 + taste.abs() / mean);
    for total in 0..last {
        worths.push(worths[total] + slope);
        slope *= if taste > 0.0 { growth } else { 1.0 / growth };
    }
    let most = worths[last];
    worths.iter_mut().for_each(|worth| *worth /= most);
    let found = best_banks(card, Worths { model, farkle: 0.0, worths })?;
    let mut banks = card.banks[0];
    for (total, found) in banks.iter_mut().zip(found) {
        let is_higher = found.unwrap_or(Steps::MAX) > total.unwrap_or(Steps::MAX);
        if is_higher == (taste > 0.0) {
            *total = found;
        }
    }
    Some(banks)
}

/// By the cells gained: the chance that a turn is banked there, and that it is lost there.
type Endings = Vec<[f64; 2]>;

struct Race {
    /// By the lead in cells: the chance of a player who has banked past the target.
    finished: Vec<f64>,
    /// Whether the others have a turn after that.
    plays_on: bool,
    /// By the mover's cell and the other's: the mover's chance, and how often it comes up.
    chances: Vec<[f64; CELLS]>,
    visits: Vec<[f64; CELLS]>,
}

impl Race {
    /// The chance that a turn adds nothing, and what its other endings add to the mover's chance.
    fn turn(&self, endings: &Endings, own: usize, other: usize) -> (f64, f64) {
        let last = if self.plays_on { endings.len() } else { CELLS - own };
        let (mut stays, mut won, mut rest) = (endings[0][0], 0.0, 1.0);
        for (gain, [banked, lost]) in endings[..last].iter().enumerate() {
            (stays, rest) = (stays + lost, rest - banked - lost);
            won += match own + gain {
                _ if gain == 0 => 0.0,
                score @ ..CELLS => banked * (1.0 - self.chances[other][score]),
                score => banked * self.finished[score - other],
            };
        }
        // Any other turn has come to the target, and won.
        (stays, won + rest)
    }

    /// What one such turn gains over the usual, by how often these cells come up for one player.
    fn gain(&self, endings: &Endings, own: usize, other: usize) -> f64 {
        let (stays, won) = self.turn(endings, own, other);
        let chance = won + stays * (1.0 - self.chances[other][own]);
        (chance - self.chances[own][other]) * self.visits[own][other] / 2.0
    }

    fn solve(&mut self, usual: &Endings) {
        for high in (0..CELLS).rev() {
            for low in (0..=high).rev() {
                let pair = [(high, low), (low, high)];
                let turns = pair.map(|(own, other)| self.turn(usual, own, other));
                for (at, (own, other)) in pair.into_iter().enumerate() {
                    let ((stays, won), (other_stays, other_won)) = (turns[at], turns[1 - at]);
                    self.chances[own][other] = (won + stays * (1.0 - other_won - other_stays))
                        / (1.0 - stays * other_stays);
                }
            }
        }
        let stays = usual[0][0] + usual.iter().map(|[_, lost]| lost).sum::<f64>();
        let mut arrivals = vec![[0.0; CELLS]; CELLS];
        arrivals[0][0] = 1.0;
        for high in 0..CELLS {
            for low in 0..=high {
                let pair = [(high, low), (low, high)];
                for (own, other) in pair.into_iter().skip(usize::from(high == low)) {
                    let visits = (arrivals[own][other] + stays * arrivals[other][own])
                        / (1.0 - stays * stays);
                    self.visits[own][other] = visits;
                    for score in own + 1..CELLS {
                        arrivals[other][score] += visits * usual[score - own][0];
                    }
                }
            }
        }
    }
}

/// Gives `card` its leads to finish on, and at most so many lines. On a simple card, those leads
/// count as a line.
pub fn add_lines(
    card: &mut FarkleCard,
    model: &TurnModel,
    patterns: &[Vec<Pattern>],
    mut most: usize,
) {
    (card.lines, card.finish) = (Vec::new(), None);
    let (referee, mean) = (&model.referee, card.follow(model, patterns, 0).banked_steps);
    let cell = f64::from(referee.target) / CELLS as f64;
    // Only a plain race is modelled, and a short one is all ending.
    let is_race = referee.ending.rounds().is_none() && !referee.must_land();
    if most == 0 || !is_race || mean < 1.0 || f64::from(referee.target) < 3.0 * mean {
        return;
    }
    let mut trial = card.clone();
    let mut endings_of = |line: Option<Banks>| {
        if let Some(banks) = line {
            (trial.banks[0], trial.late_banks) = (banks, Vec::new());
        }
        let mut endings = vec![[0.0; 2]; 2 * CELLS];
        for (total, chances) in trial.follow(model, patterns, 0).endings.iter().enumerate() {
            let gain = (total as f64 / cell).min((2 * CELLS - 2) as f64);
            let (below, part) = (gain as usize, gain.fract());
            for (kind, chance) in chances.iter().enumerate() {
                endings[below][kind] += (1.0 - part) * chance;
                endings[below + 1][kind] += part * chance;
            }
        }
        endings
    };
    let (usual, plays_on) = (endings_of(None), referee.ending.plays_on());
    let caught = |lead| model.chase(1).chance(card.full, (lead as f64 * cell) as Steps + 1);
    let mut race = Race {
        finished: (0..3 * CELLS)
            .map(|lead| 1.0 - if plays_on { caught(lead) } else { 0.0 })
            .collect(),
        plays_on,
        chances: vec![[0.0; CELLS]; CELLS],
        visits: vec![[0.0; CELLS]; CELLS],
    };
    race.solve(&usual);
    let steps = |marks: i32| (i64::from(referee.target) * i64::from(marks) / MARKS as i64) as Steps;
    if plays_on {
        // A lead matters most when both players are a turn or so from the target.
        let near = CELLS - 1 - (mean / cell) as usize;
        let farkle = 1.0 - race.chances[near][near];
        let last = (AMBITION * mean) as Steps;
        let worths =
            Vec::from_iter((0..=last).map(|lead| 1.0 - model.chase(1).chance(card.full, lead + 1)));
        card.finish = match card.gives_excess {
            // Rolling on can then only shrink the lead, so the dice left do not matter.
            true => {
                let least = worths.iter().position(|&worth| worth >= farkle);
                Some(std::array::from_fn(|_| least.map(|lead| lead as Steps)))
            }
            false => best_banks(card, Worths { model, farkle, worths }),
        };
        race.finished.iter_mut().for_each(|chance| *chance = chance.max(farkle));
        race.solve(&usual);
        most -= usize::from(card.is_simple);
    }

    // For each taste, the gain by the lead and by the leader's score, both in marks.
    let place = |lead: i32, leader: usize| (lead + MARKS as i32) as usize * MARKS + leader;
    let mut tastes = Vec::new();
    for banks in TASTES.into_iter().filter_map(|taste| banks_for(card, model, taste, mean)) {
        let (endings, mut gains) = (endings_of(Some(banks)), vec![0.0; 2 * MARKS * MARKS]);
        for (own, other) in (0..CELLS * CELLS).map(|at| (at / CELLS, at % CELLS)) {
            let lead = (own as i32 - other as i32) / CELLS_TO_A_MARK as i32;
            gains[place(lead, own.max(other) / CELLS_TO_A_MARK)] += race.gain(&endings, own, other);
        }
        tastes.push((banks, gains));
    }
    let covered = |least: i32, leader: usize| {
        let leads = (1 - MARKS as i32..MARKS as i32).filter(move |&lead| is_within(least, lead));
        leads.flat_map(move |lead| place(lead, leader)..place(lead, MARKS))
    };
    let mut gained = vec![0.0; 2 * MARKS * MARKS];
    for _ in 0..most {
        let (mut best, mut found) = (LEAST_GAIN, None);
        for taste @ (_, gains) in &tastes {
            for lead in (-10..=10).filter(|&lead| steps(lead) != 0) {
                for leader in 0..MARKS {
                    let gain: f64 = covered(lead, leader).map(|at| gains[at] - gained[at]).sum();
                    if gain > best {
                        (best, found) = (gain, Some((taste, lead, leader)));
                    }
                }
            }
        }
        let Some(((banks, gains), lead, leader)) = found else { break };
        covered(lead, leader).for_each(|at| gained[at] = gains[at]);
        // A leader has at least the lead, which then says it all.
        let leader = if leader as i32 > lead.abs() { leader as i32 } else { 0 };
        let [lead, leader_has] = [lead, leader].map(|marks| referee.points(steps(marks)));
        // A later line overrules the earlier ones.
        card.lines.insert(0, ScoreLine { lead, leader_has, banks: *banks, step: card.step });
    }
}
