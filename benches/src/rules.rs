//! A Farkle rule file, and scoring by trying every split.

use serde::Deserialize;

/// Points by face, or one number for all faces.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged)]
enum ByFace {
    Each([i32; 6]),
    All(i32),
}

impl ByFace {
    fn of(self, face: u8) -> i32 {
        match self {
            Self::Each(points) => points[usize::from(face) - 1],
            Self::All(points) => points,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum HighStakes {
    Off,
    Bonus,
    Piggyback,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Welfare {
    Off,
    Excess,
    Exact,
}

/// Every key of a Farkle rule file.
#[derive(Clone, Debug, Deserialize)]
pub struct HouseRules {
    /// The number of dice in a full hand.
    pub dice: usize,
    singles: ByFace,
    three_of_a_kind: ByFace,
    four_of_a_kind: ByFace,
    five_of_a_kind: ByFace,
    six_of_a_kind: ByFace,
    straight: i32,
    low_straight: i32,
    high_straight: i32,
    three_pairs: i32,
    four_and_pair: i32,
    two_triplets: i32,
    full_house: i32,
    nothing: i32,
    pub(crate) target: i32,
    pub(crate) opening: i32,
    pub(crate) min_bank: i32,
    pub(crate) hot_dice: String,
    pub(crate) farkle_penalty: i32,
    pub(crate) floor: i32,
    pub(crate) last_round: bool,
    pub(crate) tie: String,
    pub(crate) high_stakes: HighStakes,
    pub(crate) high_stakes_bonus: i32,
    /// Whether an offer may be refused.
    pub high_stakes_optional: bool,
    pub(crate) welfare: Welfare,
}

impl HouseRules {
    /// Reads a rule file that spells out every key.
    ///
    /// # Errors
    /// A key is missing or has the wrong type.
    pub fn from_toml(text: &str) -> Result<Self, toml::de::Error> {
        toml::from_str(text)
    }

    /// Every distinct roll of `dice` dice, in ascending order, with its chance.
    pub fn rolls(dice: usize) -> Vec<(Vec<u8>, f64)> {
        let all = 6u32.pow(dice as u32);
        let mut chances = std::collections::BTreeMap::new();
        for number in 0..all {
            let mut roll: Vec<u8> =
                (0..dice as u32).map(|die| (number / 6u32.pow(die) % 6 + 1) as u8).collect();
            roll.sort_unstable();
            *chances.entry(roll).or_insert(0) += 1;
        }
        chances.into_iter().map(|(roll, ways)| (roll, f64::from(ways) / f64::from(all))).collect()
    }

    /// Every legal keep of an ascending roll, with its points, in ascending order.
    pub fn keeps(&self, roll: &[u8]) -> Vec<(Vec<u8>, i32)> {
        let scored = splits(roll)
            .filter_map(|(keep, _)| self.best_split(&keep).map(|points| (keep, points)));
        let mut keeps: Vec<_> = scored.collect();
        keeps.sort_unstable();
        keeps.dedup();
        if keeps.is_empty() && roll.len() == self.dice && self.nothing > 0 {
            keeps.push((roll.to_vec(), self.nothing));
        }
        keeps
    }

    fn best_split(&self, dice: &[u8]) -> Option<i32> {
        if dice.is_empty() {
            return Some(0);
        }
        let scored = splits(dice).filter_map(|(part, rest)| {
            let points = Some(self.combination(&part)).filter(|&points| points > 0)?;
            Some(points + self.best_split(&rest)?)
        });
        scored.max()
    }

    fn combination(&self, dice: &[u8]) -> i32 {
        let mut shape: Vec<usize> = dice.chunk_by(|a, b| a == b).map(<[u8]>::len).collect();
        shape.sort_unstable();
        match (dice, &shape[..]) {
            ([1, 2, 3, 4, 5, 6], _) => self.straight,
            ([1, 2, 3, 4, 5], _) => self.low_straight,
            ([2, 3, 4, 5, 6], _) => self.high_straight,
            (_, [1]) => self.singles.of(dice[0]),
            (_, [3]) => self.three_of_a_kind.of(dice[0]),
            (_, [4]) => self.four_of_a_kind.of(dice[0]),
            (_, [5]) => self.five_of_a_kind.of(dice[0]),
            (_, [6]) => self.six_of_a_kind.of(dice[0]),
            (_, [2, 2, 2]) => self.three_pairs,
            (_, [2, 4]) => self.four_and_pair,
            (_, [3, 3]) => self.two_triplets,
            (_, [2, 3]) => self.full_house,
            _ => 0,
        }
    }
}

/// Every way to take at least one of the dice: those taken, and the rest.
fn splits(dice: &[u8]) -> impl Iterator<Item = (Vec<u8>, Vec<u8>)> {
    (1..1u32 << dice.len()).map(|mask| {
        let part = |bit| {
            (0..dice.len()).filter(|die| mask >> die & 1 == bit).map(|die| dice[die]).collect()
        };
        (part(1), part(0))
    })
}
