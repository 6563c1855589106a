//! All that a simulated player keeps of a turn that was solved for the win.

use super::Move;
use crate::farkle::{
    Steps,
    referee::Start,
    turn::{
        hands::{ByDice, Pick},
        scalar::Turn,
    },
};

/// A stretch of a solved turn, cut down to the order in which the player likes its states.
#[derive(Clone)]
pub struct Preferences {
    /// How to begin the turn, if the stretch is its first.
    pub start: Start,
    pub first: Steps,
    /// By total and dice left: twice the state's place in that order, and 1 more to bank there.
    ranks: Vec<ByDice<u32>>,
}

impl Preferences {
    /// How many totals one stretch serves as the total before a roll.
    pub fn span(reach: Steps) -> Steps {
        reach / 2 + 1
    }

    pub fn rows(reach: Steps) -> usize {
        (Self::span(reach) + reach) as usize
    }

    pub fn new(turn: &Turn, start: Start, first: Steps, rows: usize, full: usize) -> Self {
        let states = (0..rows).flat_map(|row| (1..=full).map(move |left| (row, left)));
        let valued = states.map(|(row, left)| {
            let total = first + row as Steps;
            let [bank, roll] = [turn.bank(total, left), turn.roll_on(total, left)]
                .map(|value| value.unwrap_or(f64::NEG_INFINITY));
            (bank.max(roll), bank >= roll, row, left)
        });
        let mut states: Vec<_> = valued.collect();
        // Ties go as in advice: to a bank, and then to more points.
        states.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        let mut ranks = vec![ByDice::default(); rows];
        for (place, (_, banks, row, left)) in (0..).zip(states) {
            ranks[row][left] = 2 * place + u32::from(banks);
        }
        Self { start, first, ranks }
    }

    pub(super) fn choose(&self, total: Steps, picks: &[Pick]) -> Move {
        let ahead = &self.ranks[(total - self.first) as usize..];
        let ranked = picks.iter().map(|&pick| (ahead[pick.gain][pick.left], pick));
        let (rank, pick) = ranked.max_by_key(|&(rank, _)| rank).expect("a class has a pick");
        Move { pick, banks: rank % 2 == 1 }
    }
}
