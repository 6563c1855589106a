//! Which dice may be set aside, and what they score.

use hashbrown::HashMap;

use super::{
    badge::Power,
    settings::{MustKeep, Settings},
};
use crate::{Dice, base::dice::ByDice, numeric::sort::StableSort};

/// Dice of one face are a set from this many, and a combination of this many can hold jokers.
pub const SET: usize = 3;

/// Every legal keep with the points of its best split.
#[derive(Clone)]
pub(crate) struct Scoring {
    pub dice: usize,
    /// Fewest dice first.
    keeps: Vec<(Dice, i32)>,
    /// For each 64 keeps, each face and each count: a bit for those that need no more of that face.
    fitting: Vec<[ByDice<u64>; 7]>,
    /// What a full hand with no keep scores; 0 if it is a farkle or cannot be rolled.
    nothing: i32,
    must_keep_all: bool,
    pub adds_on: bool,
    pub rolls_after_set: bool,
    /// Each in order, and none containing another.
    spoilers: Vec<Dice>,
    winners: Vec<Dice>,
}

impl Scoring {
    pub fn new(settings: &Settings) -> Self {
        Self::with_kit(settings, 0, None)
    }

    /// For dice of which up to `jokers` can show one, and a player whose badge has `power`.
    pub fn with_kit(settings: &Settings, jokers: usize, power: Option<Power>) -> Self {
        let dice = settings.dice as usize;
        let combinations = kit_combinations(settings, jokers, power);
        let mut by_size: Vec<HashMap<Dice, i32>> = vec![HashMap::new(); dice + 1];
        by_size[0].insert(Dice::default(), 0);
        let mut keeps = Vec::new();
        for size in 0..=dice {
            let mut finished: Vec<_> = by_size[size].drain().collect();
            finished.stable_sort_by_key(|&(keep, _)| keep.order());
            for (more, extra) in combinations.iter().filter(|(more, _)| size + more.len() <= dice) {
                for &(keep, points) in &finished {
                    let best = by_size[size + more.len()].entry(keep.with(*more)).or_default();
                    *best = (points + extra).max(*best);
                }
            }
            keeps.extend(finished.into_iter().filter(|(keep, _)| !keep.is_empty()));
        }
        let fitting = keeps.chunks(64).map(fitting).collect();
        let mut scoring = Self {
            dice,
            keeps,
            fitting,
            nothing: 0,
            must_keep_all: settings.must_keep == MustKeep::All,
            adds_on: settings.add_on,
            rolls_after_set: settings.roll_after_set,
            spoilers: least_patterns(&settings.spoils),
            winners: least_patterns(&settings.wins_outright),
        };
        let is_nothing = |&(roll, _): &(Dice, u32)| scoring.keeps_in(roll).next().is_none();
        if settings.nothing > 0 && (jokers > 0 || Dice::rolls(dice).iter().any(is_nothing)) {
            scoring.nothing = settings.nothing;
        }
        scoring
    }

    /// The same for play for points, if that differs.
    pub fn without_wins(&self) -> Option<Self> {
        (!self.winners.is_empty()).then(|| Self { winners: Vec::new(), ..self.clone() })
    }

    pub fn wins_outright(&self, roll: Dice) -> bool {
        self.winners.iter().any(|&pattern| roll.contains(pattern))
    }

    /// The dice that spoil `roll`, if any do.
    pub fn spoiler_in(&self, roll: Dice) -> Option<Dice> {
        self.spoilers.iter().copied().find(|&pattern| roll.contains(pattern))
    }

    /// What may be kept from a roll that does not win outright, with `set` open.
    pub fn legal_keeps(&self, roll: Dice, set: Dice) -> Vec<(Dice, i32)> {
        let mut keeps: Vec<(Dice, i32)> = match set.faces().next() {
            _ if self.spoiler_in(roll).is_some() => return Vec::new(),
            None => self.keeps_in(roll.unordered()).collect(),
            Some(face) => roll.parts().filter_map(|keep| self.added_on(keep, set, face)).collect(),
        };
        if self.must_keep_all {
            let all = keeps.clone();
            keeps.retain(|&(keep, _)| {
                !all.iter().any(|&(more, _)| more != keep && more.contains(keep))
            });
        }
        keeps
    }

    /// `keep` with its points, when some of its dice may add to a `set` of `face`.
    fn added_on(&self, keep: Dice, set: Dice, face: u8) -> Option<(Dice, i32)> {
        let adding = (1..=keep.count(face)).filter_map(|count| {
            let added = Dice::alike(face, count);
            let gain = self.points(set.with(added))? - self.points(set)?;
            (gain > 0).then_some(gain + self.points(keep.without(added))?)
        });
        Some((keep, adding.chain(self.points(keep)).max()?))
    }

    /// What `dice` score when they are kept alone, if they can be.
    fn points(&self, dice: Dice) -> Option<i32> {
        let found = self.keeps.binary_search_by_key(&(dice.len(), dice.order()), |(keep, _)| {
            (keep.len(), keep.order())
        });
        found.ok().map(|at| self.keeps[at].1).or(dice.is_empty().then_some(0))
    }

    /// The set that is open after a `keep` that is not hot dice, if `set` was before it.
    pub fn set_after(&self, set: Dice, keep: Dice) -> Dice {
        let face = self.adds_on.then(|| set.faces().next().or(face_of_set(keep))).flatten();
        face.map_or(set, |face| set.with(Dice::alike(face, keep.count(face))))
    }

    /// Whether `keep` may not be banked, for the set that it holds.
    pub fn must_roll_after(&self, keep: Dice) -> bool {
        self.rolls_after_set && face_of_set(keep).is_some()
    }

    /// The dice of a roll that split into combinations, with their points.
    pub fn keeps_in(&self, roll: Dice) -> impl Iterator<Item = (Dice, i32)> {
        let keeps = self.keeps.chunks(64).zip(&self.fitting).flat_map(move |(keeps, fitting)| {
            let mut bits = (1..)
                .zip(fitting)
                .fold(u64::MAX, |bits, (face, fitting)| bits & fitting[roll.count(face)]);
            std::iter::from_fn(move || {
                let keep = keeps.get(bits.trailing_zeros() as usize)?;
                bits &= bits - 1;
                Some(*keep)
            })
        });
        let mut keeps = keeps.peekable();
        let is_nothing = self.nothing > 0 && roll.len() == self.dice && keeps.peek().is_none();
        keeps.chain(is_nothing.then_some((roll, self.nothing)))
    }

    /// Every number of points that a keep can score.
    pub fn all_points(&self) -> impl Iterator<Item = i32> {
        self.keeps
            .iter()
            .map(|&(_, points)| points)
            .chain([self.nothing])
            .filter(|&points| points > 0)
    }

    /// Numbers that are equal exactly when two scorings agree on every roll.
    pub fn identity(&self) -> impl Iterator<Item = i32> {
        let keeps = self.keeps.iter().flat_map(|&(keep, points)| [keep.order() as i32, points]);
        [self.dice as i32, self.nothing].into_iter().chain(keeps)
    }

    /// The identity of the rules that most games go without: empty where they are off.
    pub fn further_identity(&self) -> [Vec<i32>; 5] {
        let switch = |is_on: bool| Vec::from_iter(is_on.then_some(1));
        let orders =
            |patterns: &[Dice]| Vec::from_iter(patterns.iter().map(|dice| dice.order() as i32));
        [
            switch(self.must_keep_all),
            switch(self.adds_on),
            switch(self.rolls_after_set),
            orders(&self.spoilers),
            orders(&self.winners),
        ]
    }
}

/// The face of which `dice` hold a set, if there is one.
pub fn face_of_set(dice: Dice) -> Option<u8> {
    (1..=6).find(|&face| dice.count(face) >= SET)
}

fn least_patterns(patterns: &[Dice]) -> Vec<Dice> {
    let is_least = |&dice: &Dice| !patterns.iter().any(|&part| part != dice && dice.contains(part));
    let mut least = Vec::from_iter(patterns.iter().copied().filter(is_least));
    least.stable_sort_by_key(|dice| dice.order());
    least.dedup();
    least
}

/// The combinations, with up to `jokers` standing in for their dice, and a badge's changes.
fn kit_combinations(settings: &Settings, jokers: usize, power: Option<Power>) -> Vec<(Dice, i32)> {
    let mut all = Vec::new();
    for (dice, points) in combinations(settings) {
        let face = face_of_set(dice).filter(|&face| dice.count(face) == dice.len());
        let real = usize::from(!settings.jokers_alone);
        let most = if dice.len() >= SET { jokers.min(dice.len() - real) } else { 0 };
        let replaced = dice.parts().take_while(|_| most > 0).filter(|part| part.len() <= most);
        for part in replaced.chain([Dice::default()]) {
            let shown = dice.without(part).with(Dice::alike(Dice::JOKER, part.len()));
            let changed = power.zip(face).map(|(power, face)| power.alike(face, shown, points));
            all.push((shown, changed.unwrap_or(points)));
        }
    }
    all.extend(&settings.combinations);
    if let Some(Power::Combination(faces, points)) = power {
        all.extend(Dice::from_faces(faces.iter().copied()).map(|dice| (dice, points)));
    }
    all
}

fn fitting(keeps: &[(Dice, i32)]) -> [ByDice<u64>; 7] {
    let mut fitting = [ByDice::default(); 7];
    for (bit, (keep, _)) in keeps.iter().enumerate() {
        for (face, fitting) in (1..).zip(&mut fitting) {
            fitting[keep.count(face)..].iter_mut().for_each(|bits| *bits |= 1 << bit);
        }
    }
    fitting
}

/// Every set of dice that scores as a whole.
fn combinations(settings: &Settings) -> Vec<(Dice, i32)> {
    let run = |faces: std::ops::RangeInclusive<u8>| {
        faces.fold(Dice::default(), |run, face| run.with(Dice::alike(face, 1)))
    };
    let mut all = vec![
        (run(1..=6), settings.straight),
        (run(1..=5), settings.low_straight),
        (run(2..=6), settings.high_straight),
    ];
    let of_a_kind = [
        (1, settings.singles),
        (3, settings.three_of_a_kind),
        (4, settings.four_of_a_kind),
        (5, settings.five_of_a_kind),
        (6, settings.six_of_a_kind),
    ];
    for a in 1..=6 {
        all.extend(
            of_a_kind.map(|(count, points)| (Dice::alike(a, count), points[a as usize - 1])),
        );
        for b in (1..=6).filter(|&b| b != a) {
            let two_faces = |of_a, of_b| Dice::alike(a, of_a).with(Dice::alike(b, of_b));
            all.push((two_faces(4, 2), settings.four_and_pair));
            all.push((two_faces(3, 2), settings.full_house[a as usize - 1]));
            if a < b {
                all.push((two_faces(3, 3), settings.two_triplets));
                let thirds = (b + 1..=6).map(|c| two_faces(2, 2).with(Dice::alike(c, 2)));
                all.extend(thirds.map(|dice| (dice, settings.three_pairs)));
            }
        }
    }
    all.retain(|&(_, points)| points > 0);
    all
}
