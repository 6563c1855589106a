//! The numbers that tell one referee's rules from another's.

use super::Referee;

impl Referee {
    pub fn identity(&self) -> impl Iterator<Item = i32> {
        let Self { step, target, floor, penalty, min_bank, opening, .. } = *self;
        let variants = [
            self.high_stakes as i32,
            self.bonus,
            self.must_take_offers as i32,
            self.welfare as i32,
        ];
        [step, target, floor, penalty, min_bank, opening, self.must_roll_hot_dice as i32]
            .into_iter()
            .chain(self.ending.identity())
            .chain(variants)
    }

    /// The identity of the rules that most games go without: empty where they are off.
    pub fn further_identity(&self) -> [Vec<i32>; 2] {
        let exact_finish = Some(self.exact_finish as i32).filter(|&finish| finish > 0);
        [Vec::from_iter(exact_finish), self.pits.concat()]
    }

    /// The same for the limits on banking, rolling and offers.
    pub fn identity_of_limits(&self) -> [Vec<i32>; 4] {
        let is_new = |&left: &usize| self.rolls_on[left] && !self.must_roll(left);
        [
            self.bars.concat(),
            (1..=self.full).filter(is_new).map(|left| left as i32).collect(),
            Vec::from_iter(self.most_rolls.map(|most| most as i32)),
            Vec::from_iter(self.offers_need_opening.then_some(1)),
        ]
    }
}
