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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ExactFinish {
    Off,
    LoseTurn,
    Farkle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ending {
    Target,
    Rounds,
}

/// What a player is about to roll.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hand {
    /// The dice in hand.
    pub dice: usize,
    /// With `add_on`, the face and the size of the open set.
    pub set: Option<(u8, usize)>,
    /// With `most_rolls`, the rolls that the turn has had.
    pub rolled: usize,
}

impl From<usize> for Hand {
    fn from(dice: usize) -> Self {
        Self { dice, set: None, rolled: 0 }
    }
}

/// Every key of a Farkle rule file, but for loaded dice and badges.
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
    must_keep: String,
    add_on: bool,
    wins_outright: Vec<String>,
    spoils: Vec<String>,
    roll_after_set: bool,
    pub(crate) pits: Vec<[i32; 2]>,
    pub(crate) equal_turns: bool,
    pub(crate) exact_finish: ExactFinish,
    pub(crate) ending: Ending,
    combinations: std::collections::BTreeMap<String, i32>,
    pub(crate) barred: Vec<[i32; 2]>,
    bank_within: usize,
    /// The most rolls in a turn, or 0.
    pub most_rolls: usize,
    /// Whether only a player on the board gets offers.
    pub high_stakes_on_board: bool,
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

    /// Every hand. Those without a set come first, at the index of their dice, from 0.
    pub fn hands(&self) -> Vec<Hand> {
        let mut hands: Vec<Hand> = (0..=self.dice).map(Hand::from).collect();
        for face in (1..=6).filter(|_| self.add_on) {
            for size in 3..self.dice {
                let set = Some((face, size));
                hands.extend((1..=self.dice - size).map(|dice| Hand { dice, set, rolled: 0 }));
            }
        }
        let first = hands[1..].to_vec();
        for rolled in 1..=self.most_rolls {
            hands.extend(first.iter().map(|&hand| Hand { rolled, ..hand }));
        }
        hands
    }

    /// What is left of `hand` once `keep` is set aside.
    pub fn hand_after(&self, hand: Hand, keep: &[u8]) -> Hand {
        let rolled = self.most_rolls.min(hand.rolled + 1);
        if keep.len() == hand.dice {
            return Hand { rolled, ..self.dice.into() };
        }
        let set = match hand.set {
            Some((face, size)) => Some((face, size + count(keep, face))),
            None => set_in(keep).filter(|_| self.add_on),
        };
        Hand { dice: hand.dice - keep.len(), set, rolled }
    }

    /// Whether `size` dice of one `face` score when kept alone from one roll.
    pub fn scores_alone(&self, face: u8, size: usize) -> bool {
        self.best_split(&vec![face; size]).is_some()
    }

    /// Whether this roll wins the game at once.
    pub fn wins_outright(&self, roll: &[u8]) -> bool {
        shows_any(roll, &self.wins_outright)
    }

    /// Whether the turn has had its last roll.
    pub fn is_over(&self, hand: Hand) -> bool {
        self.most_rolls > 0 && hand.rolled == self.most_rolls
    }

    /// Whether this keep, which has `left` a hand, may not be banked on, whatever the total.
    pub fn forces_a_roll(&self, keep: &[u8], left: Hand) -> bool {
        let by_dice = match left.dice == self.dice {
            true => self.hot_dice == "must",
            false => self.bank_within > 0 && left.dice > self.bank_within,
        };
        !self.is_over(left) && (by_dice || self.roll_after_set && set_in(keep).is_some())
    }

    /// Every legal keep of an ascending roll, with its points, in ascending order.
    pub fn keeps(&self, roll: &[u8]) -> Vec<(Vec<u8>, i32)> {
        self.keeps_beside(roll, None)
    }

    /// As [`keeps`](Self::keeps), when `set` is open.
    pub fn keeps_beside(&self, roll: &[u8], set: Option<(u8, usize)>) -> Vec<(Vec<u8>, i32)> {
        if shows_any(roll, &self.spoils) {
            return Vec::new();
        }
        let scored = splits(roll)
            .filter_map(|(keep, _)| self.score(&keep, set).map(|points| (keep, points)));
        let mut keeps: Vec<_> = scored.collect();
        keeps.sort_unstable();
        keeps.dedup();
        if keeps.is_empty() && roll.len() == self.dice && self.nothing > 0 {
            keeps.push((roll.to_vec(), self.nothing));
        }
        if self.must_keep == "all" {
            let legal = keeps.clone();
            keeps.retain(|(keep, _)| {
                !legal.iter().any(|(other, _)| other != keep && contains(other, keep))
            });
        }
        keeps
    }

    /// The best split of `keep`, of which one part at most adds on to `set`.
    fn score(&self, keep: &[u8], set: Option<(u8, usize)>) -> Option<i32> {
        let adding_on = splits(keep).filter_map(|(part, rest)| {
            let (face, size) = set.filter(|&(face, _)| count(&part, face) == part.len())?;
            let alone = |dice| self.best_split(&vec![face; dice]);
            let gain = Some(alone(size + part.len())? - alone(size)?).filter(|&gain| gain > 0)?;
            Some(gain + self.best_split(&rest)?)
        });
        adding_on.chain(self.best_split(keep)).max()
    }

    fn best_split(&self, dice: &[u8]) -> Option<i32> {
        if dice.is_empty() {
            return Some(0);
        }
        let scored = splits(dice).filter_map(|(part, rest)| {
            let points = Some(self.combination(&part).max(self.own_combination(&part)))
                .filter(|&points| points > 0)?;
            Some(points + self.best_split(&rest)?)
        });
        scored.max()
    }

    fn own_combination(&self, dice: &[u8]) -> i32 {
        let digits = String::from_iter(dice.iter().map(|&face| char::from(b'0' + face)));
        self.combinations.get(&digits).copied().unwrap_or(0)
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

fn count(dice: &[u8], face: u8) -> usize {
    dice.iter().filter(|&&die| die == face).count()
}

fn contains(dice: &[u8], part: &[u8]) -> bool {
    (1..=6).all(|face| count(dice, face) >= count(part, face))
}

fn shows_any(roll: &[u8], patterns: &[String]) -> bool {
    let faces = |pattern: &String| Vec::from_iter(pattern.bytes().map(|digit| digit - b'0'));
    patterns.iter().any(|pattern| contains(roll, &faces(pattern)))
}

/// A face that `keep` holds three or more of, and how many.
fn set_in(keep: &[u8]) -> Option<(u8, usize)> {
    (1..=6).map(|face| (face, count(keep, face))).find(|&(_, size)| size >= 3)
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
