//! All that a simulated player keeps of a turn that was solved for the win.

use super::{Chosen, Opening};
use crate::{
    Action, Error,
    farkle::{
        advise::policy::Policy,
        rules::referee::Steps,
        turn::hands::{Hands, Pick},
    },
    model::ranking::TIE,
    numeric::lanes::larger,
};

/// A stretch of a solved turn, cut down to the order in which the player likes its states.
#[derive(Clone)]
pub struct Preferences {
    /// How to begin the turn, if the stretch is its first.
    pub start: Opening,
    pub first: Steps,
    /// By total and hand: twice the state's place in that order, and 1 more to bank there.
    ranks: Vec<u32>,
    width: usize,
}

impl Preferences {
    /// How many totals one stretch serves as the total before a roll.
    pub fn span(reach: Steps) -> Steps {
        reach / 2 + 1
    }

    pub fn rows(reach: Steps) -> usize {
        (Self::span(reach) + reach) as usize
    }

    pub fn new(
        policy: &mut Policy<'_>,
        start: Opening,
        first: Steps,
        rows: usize,
        hands: &Hands,
    ) -> Result<Self, Error> {
        let mut actions = Vec::with_capacity(rows * hands.width);
        for row in (0..rows).rev() {
            for left in hands.numbers().rev() {
                // Only a state's best action gets a place, so a worse one need not be sorted.
                let ways = || policy.actions(first + row as Steps, left);
                let best = ways().map(|valued| valued.value).fold(f64::MIN, larger);
                let contenders = ways().filter(|valued| valued.value > best - TIE);
                contenders.for_each(|valued| actions.push((valued, row)));
            }
        }
        policy.rank(&mut actions)?;
        let mut ranks = vec![0; rows * hands.width];
        for (place, (valued, row)) in (0..).zip(actions.into_iter().rev()) {
            ranks[row * hands.width + valued.left] =
                2 * place + u32::from(valued.action == Action::Bank);
        }
        Ok(Self { start, first, ranks, width: hands.width })
    }

    pub(super) fn choose(&self, total: Steps, picks: &[Pick]) -> Chosen {
        let ahead = &self.ranks[(total - self.first) as usize * self.width..];
        let ranked = picks.iter().map(|&pick| (ahead[pick.cell(self.width)], pick));
        let (rank, pick) = ranked.max_by_key(|&(rank, _)| rank).expect("a class has a pick");
        Chosen { pick, banks: rank % 2 == 1 }
    }
}
