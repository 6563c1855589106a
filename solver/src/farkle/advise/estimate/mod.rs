//! The chances of three to eight players, estimated from the two-player table.
//!
//! The table gives each player's chance against each other one. To win is to beat them all, and
//! those events are tied together by the player's own luck, which is taken to be normal. Near
//! the target it is not, so the error that this makes in a simpler race is divided out.

mod duels;
mod last_round;
mod normal;
mod simple_race;

use hashbrown::HashMap;

use crate::{
    Error, MAX_PLAYERS,
    base::seats::BySeat,
    farkle::{
        Farkle,
        rules::referee::{Board, Steps},
        turn::evaluator::BoardEvaluator,
    },
    model::table::Solved,
};
use duels::{Duels, duel};
pub use simple_race::SimpleRace;

/// The leader's distance from the target, in turns, from which the simple race counts in full, and
/// at which it starts to count. Further out, luck is near enough to normal.
const NEAR: f64 = 3.0;
const FAR: f64 = 6.0;

/// Chances under this are too small for their ratio to mean much.
const SLIGHT: f64 = 1e-4;

/// An evaluator for any number of players.
pub struct Estimate<'a> {
    game: &'a Farkle,
    duels: Duels<'a>,
    /// The size of a turn, in steps: the sum, over all totals, of the best chance of banking each.
    reach: f64,
    /// The first seat's lead in a duel of the simple race.
    simple_leads: HashMap<Board, f64>,
    /// The last board that was corrected, and by what. Banks that differ in their offer share it.
    last_correction: Option<(Board, BySeat<f64>)>,
}

impl<'a> Estimate<'a> {
    /// `table` is the two-player table of `game`.
    pub fn new(game: &'a Farkle, table: Solved<'a>) -> Self {
        let model = &game.player(0).for_points;
        let chances = (1..).map(|total| model.chase(1).chance(model.hands.fresh, total));
        let reach = chances.take_while(|&chance| chance > 0.0).sum();
        let (simple_leads, last_correction) = (HashMap::new(), None);
        Self { game, duels: Duels::new(game, table), reach, simple_leads, last_correction }
    }

    fn race(&mut self, board: &Board) -> Result<BySeat<f64>, Error> {
        let seats = &board.seats;
        let (count, target) = (seats.len(), self.game.referee.target);
        // The variance of a player's luck grows with the way that they have to go, and a last turn.
        // By rounds it grows with their turns.
        let luck = |seat: usize| match board.turns_of(seat) {
            0 => f64::from(target - seats[seat].score) + self.reach,
            turns => f64::from(turns),
        };
        let luck: BySeat<f64> = (0..count).map(luck).collect();
        let offer = match board.offer {
            Some(offer) => self.duels.offer_gain(duel(board, [0, count - 1]), offer)?,
            None => 0.0,
        };
        let offer = offer * (luck[0] + luck[count - 1]).sqrt();

        let chances = from_duels(&luck, |pair, spread| {
            let lead = self.duels.lead(&duel(board, pair))? * spread;
            Ok(if pair[0] == 0 { lead + offer } else { lead })
        })?;
        let top = seats.iter().map(|seat| seat.score).max().unwrap_or(0);
        let weight = ((FAR - f64::from(target - top) / self.reach) / (FAR - NEAR)).min(1.0);
        // The simple race knows nothing of gifts, or of landing on the target.
        if weight <= 0.0 || self.game.referee.can_stall() {
            return Ok(chances);
        }
        let board = Board { offer: None, ..board.clone() };
        let factors = match self.last_correction.take() {
            Some((last, factors)) if last == board => factors,
            _ => self.correction(&board, &luck, weight)?,
        };
        let claims: BySeat<f64> =
            chances.iter().zip(&factors).map(|(chance, factor)| chance * factor).collect();
        self.last_correction = Some((board, factors));
        Ok(normalised(&claims))
    }

    /// Each seat's chance in the simple race, over what the duels of that race make of it.
    fn correction(
        &mut self,
        board: &Board,
        luck: &[f64],
        weight: f64,
    ) -> Result<BySeat<f64>, Error> {
        let game = self.game;
        let race = game.simple_race.get_or_init(|| SimpleRace::new(game, self.reach));
        let as_normal = from_duels(luck, |pair, spread| {
            let lead = |duel: &Board| normal::quantile(race.chances(game, duel)[0]);
            Ok(*self.simple_leads.entry(duel(board, pair)).or_insert_with_key(lead) * spread)
        })?;
        let factor = |(solved, as_normal): (&f64, &f64)| {
            ((solved + SLIGHT) / (as_normal + SLIGHT)).powf(weight)
        };
        Ok(race.chances(game, board).iter().zip(&as_normal).map(factor).collect())
    }
}

impl BoardEvaluator for Estimate<'_> {
    fn chances(&mut self, board: &Board) -> Result<BySeat<f64>, Error> {
        match board.turns_left.filter(|&turns| usize::from(turns) < board.seats.len()) {
            Some(turns) => {
                Ok(last_round::chances(self.game, board, turns.into(), (self.reach / 2.0) as Steps))
            }
            None => self.race(board),
        }
    }
}

/// Each seat's chance if luck is normal, from the first's `lead` in each pair, given their spread.
fn from_duels(
    luck: &[f64],
    mut lead: impl FnMut([usize; 2], f64) -> Result<f64, Error>,
) -> Result<BySeat<f64>, Error> {
    let (count, mut leads) = (luck.len(), [[0.0; MAX_PLAYERS]; MAX_PLAYERS]);
    for first in 0..count {
        for second in first + 1..count {
            let lead = lead([first, second], (luck[first] + luck[second]).sqrt())?;
            (leads[first][second], leads[second][first]) = (lead, -lead);
        }
    }
    let claims: BySeat<f64> = (0..count).map(|seat| beats_all(seat, &leads[seat], luck)).collect();
    Ok(normalised(&claims))
}

fn normalised(claims: &[f64]) -> BySeat<f64> {
    let all: f64 = claims.iter().sum();
    claims.iter().map(|claim| claim / all).collect()
}

/// The chance that `seat` beats every rival, taking them in turn: each one beaten is evidence of
/// good luck, which is then taken to be normal again.
fn beats_all(seat: usize, leads: &[f64], luck: &[f64]) -> f64 {
    let (mut chance, mut mean, mut variance) = (1.0, 0.0, luck[seat]);
    for rival in (1..luck.len()).map(|ahead| (seat + ahead) % luck.len()) {
        let spread = (variance + luck[rival]).sqrt();
        let (lead, share) = ((leads[rival] + mean) / spread, variance / spread);
        let (beats, lift) = normal::below(lead);
        chance *= beats;
        mean += share * lift;
        variance -= share * share * (lift * (lift + lead)).min(1.0);
    }
    chance.max(f64::MIN_POSITIVE)
}
