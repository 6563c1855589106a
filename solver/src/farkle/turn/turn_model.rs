//! One player's dice under the rules, with all that follows from those alone.

use std::sync::{Arc, OnceLock};

use super::{
    chase::Chase, cutoff::Cutoff, hands::Hands, keeps::KeepFinder, reach::Reach, slots::Slots,
    spending::Spending,
};
use crate::{
    Error, MAX_PLAYERS,
    farkle::rules::{badge::Power, referee::Referee, scoring::Scoring},
};

/// All that solving one turn needs, but its payoffs.
pub(crate) struct TurnModel {
    pub referee: Referee,
    pub finder: KeepFinder,
    pub hands: Arc<Hands>,
    pub cutoff: Cutoff,
    /// What the player's badge does, if it has uses.
    pub power: Option<Power>,
    /// By the number of leaders that a tie is shared with.
    chases: [OnceLock<Arc<Chase>>; MAX_PLAYERS],
    /// By whether a use is left, and then by hand.
    spendings: [OnceLock<Vec<Spending>>; 2],
    /// In play for points, what the first, second and third farkle in a row are worth.
    pub(super) farkle_costs: OnceLock<[f64; 3]>,
}

impl TurnModel {
    pub fn new(
        referee: &Referee,
        scoring: Scoring,
        slots: Slots,
        power: Option<Power>,
    ) -> Result<Self, Error> {
        let finder = KeepFinder::new(scoring, slots, referee);
        let hands = Hands::new(&finder, referee)?;
        let mut chases: [OnceLock<_>; MAX_PLAYERS] = Default::default();
        let reach = match hands.are_counts() {
            true => {
                let chase = Arc::new(Chase::unhindered(&hands));
                if !hands.any_must_roll() {
                    chases[1] = chase.clone().into();
                }
                Reach::Chased(chase)
            }
            false => Reach::bounded(&hands),
        };
        reach.check_length(hands.width)?;
        Ok(Self {
            cutoff: Cutoff::new(&hands, reach, referee.points(1).get().into()),
            referee: referee.clone(),
            finder,
            hands: Arc::new(hands),
            power,
            chases,
            spendings: Default::default(),
            farkle_costs: OnceLock::new(),
        })
    }

    /// Whether a turn is solved once for each number of uses left.
    pub fn has_layers(&self) -> bool {
        self.power.is_some_and(Power::acts_within_a_turn)
    }

    /// The chase in which a tie is shared with so many `leaders`.
    pub fn chase(&self, leaders: usize) -> &Chase {
        let solve = || Arc::new(Chase::new(&self.hands, leaders, || self.cutoff.horizon()));
        self.chases[leaders].get_or_init(solve)
    }

    /// The rolls of each hand, for a player whose badge has a use left or has none.
    pub fn spendings(&self, has_use: bool) -> &[Spending] {
        self.spendings[usize::from(has_use)].get_or_init(|| {
            let power = self.power.filter(|_| has_use);
            let all = self
                .hands
                .numbers()
                .map(|hand| Spending::new(&self.finder, &self.hands, hand, power));
            [Spending::default()].into_iter().chain(all).collect()
        })
    }
}
