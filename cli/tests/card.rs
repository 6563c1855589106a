//! What a player loses who does just what a Farkle card's printed text says.

mod common;

use std::collections::{BTreeMap, HashMap};
use std::ops::RangeInclusive;

use common::Sandbox;
use setaside_solver::{Dice, Move, RuleDraft, RuleValue, Rules, Score, Setup, Stage};

type Faces = Vec<u8>;

/// The dice to roll, the open set, and the rolls that are allowed after this one.
type Hand = (usize, Faces, Option<u32>);

fn number(text: &str) -> Option<i32> {
    text.replace([',', '.'], "").parse().ok()
}

fn count(word: &str) -> usize {
    ["one", "two", "three", "four", "five", "six"].iter().position(|&own| own == word).unwrap() + 1
}

fn faces(text: &str) -> Faces {
    text.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect()
}

/// The dice in words such as `both 1s and the 5`.
fn kept(text: &str) -> Faces {
    let words = Vec::from_iter(text.split(' ').filter(|&word| word != "and"));
    let alike = |group: &[&str]| match group[0] {
        "the" => faces(group[1]),
        "both" => faces(group[1]).repeat(2),
        word => faces(group[1]).repeat(count(word)),
    };
    words.chunks(2).flat_map(alike).collect()
}

fn dice(faces: &[u8]) -> Dice {
    Dice::from_faces(faces.iter().copied()).unwrap()
}

/// A section of the printed card. It is empty if the card has none.
#[derive(Default)]
struct Section {
    prose: String,
    rows: Vec<Vec<String>>,
}

impl Section {
    fn of(card: &str, heading: &str) -> Self {
        let Some((_, rest)) = card.split_once(&format!("\n{heading}\n")) else {
            return Self::default();
        };
        let mut parts = rest.split("\n\n");
        let prose = parts.next().unwrap().replace('\n', " ");
        let cells = |line: &str| {
            line.split("  ")
                .map(str::trim)
                .filter(|cell| !cell.is_empty())
                .map(String::from)
                .collect()
        };
        let table = parts.next().filter(|table| table.lines().all(|line| line.contains("  ")));
        Self { prose, rows: table.unwrap_or_default().lines().map(cells).collect() }
    }

    fn number_before(&self, words: &str) -> i32 {
        number(self.prose.split_once(words).unwrap().0.rsplit(' ').next().unwrap()).unwrap()
    }
}

/// A legal keep, as the rules of a real game give it.
#[derive(Clone)]
struct Keep {
    faces: Faces,
    points: i32,
    may_bank: bool,
    leaves: Hand,
}

/// A roll's chance, and its keeps from the one that scores most.
type Roll = (f64, Vec<Keep>);

fn rolls(rules: &Rules, (count, set, rolls_left): &Hand) -> Vec<Roll> {
    const ASIDE: i32 = 5000;
    let mut chances: BTreeMap<Faces, f64> = BTreeMap::from([(Vec::new(), 1.0)]);
    for _ in 0..*count {
        for (roll, chance) in std::mem::take(&mut chances) {
            for face in 1..=6 {
                let mut roll = [&roll[..], &[face]].concat();
                roll.sort_unstable();
                *chances.entry(roll).or_default() += chance / 6.0;
            }
        }
    }
    let kept = (!set.is_empty()).then(|| dice(set));
    let setup = Setup { kept, to_roll: Some(*count), ..Setup::new().turn_total(Score::new(ASIDE)) };
    // The keeps of a last roll are those of any other, but they all end the turn.
    let is_last = *rolls_left == Some(0);
    let before = Setup { rolls_left: rolls_left.map(|left| left.max(1)), ..setup };
    let before = before.check(rules).unwrap();
    let keeps = |roll: &Faces| {
        let position = before.with_roll(dice(roll)).unwrap();
        let moves = position.legal_moves();
        let keep = |made: &Move| {
            let (&Move::Keep(keep), mut after) = (made, position.clone()) else { return None };
            after.play(*made).unwrap();
            let Stage::Roll(left) = after.stage() else { panic!("{made} ends the turn") };
            Some(Keep {
                faces: keep.faces().collect(),
                points: after.turn_total().get() - ASIDE,
                may_bank: is_last || moves.contains(&Move::Bank(keep)),
                leaves: (
                    left,
                    after.setup().kept.unwrap_or_default().faces().collect(),
                    rolls_left.and_then(|left| left.checked_sub(1)),
                ),
            })
        };
        let mut keeps = Vec::from_iter(moves.iter().filter_map(keep));
        keeps.sort_by_key(|keep| (-keep.points, 6 - keep.faces.len()));
        keeps
    };
    chances.iter().map(|(roll, &chance)| (chance, keeps(roll))).collect()
}

struct Reader {
    rules: Rules,
    scores: Section,
    keeps: Section,
    new_sets: Section,
    sets: Section,
    banks: Section,
}

/// What the card says of one roll, at any total.
struct Play {
    /// At these totals before the roll, roll on with this.
    exception: Option<(RangeInclusive<i32>, Keep)>,
    /// From this total with these points, bank.
    bank: Option<(i32, i32)>,
    otherwise: Keep,
}

impl Reader {
    fn rule(&self, key: &str) -> i32 {
        let Some(RuleValue::Number(value)) = self.rules.value(key) else { panic!("{key}") };
        value
    }

    fn exception(&self, rolled: usize, keeps: &[Keep]) -> Option<(RangeInclusive<i32>, Keep)> {
        let (header, rows) = self.keeps.rows.split_first()?;
        let column = (2..header.len())
            .find(|&at| count(header[at].trim_end_matches(" rolled")) == rolled)?;
        let row = rows.iter().find(|row| faces(&row[0]) == keeps[0].faces && row[column] != "-")?;
        let totals = match row[column].rsplit_once(' ').unwrap() {
            ("up to", most) => 0..=number(most).unwrap(),
            ("from", least) => number(least).unwrap()..=i32::MAX,
            _ => 0..=0,
        };
        Some((totals, keeps.iter().find(|keep| keep.faces == kept(&row[1])).unwrap().clone()))
    }

    fn single(&self, face: u8) -> Option<i32> {
        let mut cells = self.scores.rows.iter().flat_map(|row| row.chunks(2));
        number(&cells.find(|cell| cell[0] == format!("one {face}"))?[1])
    }

    fn with_set(&self, (rolled, open, _): &Hand, keeps: &[Keep], farkles: usize) -> Option<Play> {
        let top = &keeps[0];
        let of = |keep: &Keep, face: u8| keep.faces.iter().filter(|&&own| own == face).count();
        let face = open.first().copied().or((1..=6).find(|&face| of(top, face) >= 3))?;
        let is_new = of(top, face) >= 3 && !self.new_sets.rows.is_empty();
        let table @ Section { rows, .. } = if is_new { &self.new_sets } else { &self.sets };
        if rows.is_empty() || top.faces.len() == *rolled {
            return None;
        }
        let lacks_singles = |keep: &&Keep| {
            let lacking =
                (1..=6).map(|other| match of(top, other).checked_sub(of(keep, other))? {
                    0 => Some(0),
                    dice => {
                        self.single(other).filter(|_| other != face).map(|one| one * dice as i32)
                    }
                });
            lacking.sum::<Option<i32>>() == Some(top.points - keep.points)
        };
        let fewest =
            keeps.iter().filter(lacks_singles).min_by_key(|keep| keep.faces.len()).unwrap();
        let heads = [open.len() + of(top, face), fewest.leaves.0];
        let column =
            (1..rows[0].len()).find(|&at| [0, 1].map(|row| count(&rows[row][at])) == heads);
        let row = rows.iter().find(|row| row[0].starts_with(&format!("{face}s"))).unwrap();
        let less = match farkles {
            0 => 0,
            1 => table.number_before(" off the total after one"),
            _ => table.number_before(" after two"),
        };
        let least = number(&row[column.unwrap()]).map(|least| least - less);
        let bank = least.zip(keeps.iter().find(|keep| keep.may_bank).map(|keep| keep.points));
        Some(Play { exception: None, bank, otherwise: fewest.clone() })
    }

    fn has_late_rows(&self) -> bool {
        self.banks.rows.iter().any(|row| row[0] == "with one roll left")
    }

    fn play(&self, hand: &Hand, keeps: &[Keep], farkles: usize) -> Play {
        let (top, rows) = (&keeps[0], &self.banks.rows);
        if hand.2 == Some(0) {
            assert!(self.banks.prose.contains("After the last roll, always bank the most"));
            return Play { exception: None, bank: Some((0, top.points)), otherwise: top.clone() };
        }
        let row = match self.has_late_rows() {
            true => 1 + 2 * farkles + usize::from(hand.2 == Some(1)),
            false => 1 + farkles,
        };
        let usual = self.with_set(hand, keeps, farkles).unwrap_or_else(|| {
            let column = (1..rows[0].len()).find(|&at| count(&rows[0][at]) == top.leaves.0);
            let least = number(&rows[row][column.unwrap()]).filter(|_| top.may_bank);
            Play { exception: None, bank: least.zip(Some(top.points)), otherwise: top.clone() }
        });
        let applies = hand.1.is_empty();
        Play { exception: self.exception(hand.0, keeps).filter(|_| applies), ..usual }
    }

    /// The points that a turn banks on average, and its chance of a farkle.
    fn turn(&self, known: &mut HashMap<Hand, Vec<Roll>>, farkles: usize) -> (f64, f64) {
        let rolls_left = (self.rule("most_rolls") as u32).checked_sub(1);
        let mut open = BTreeMap::from([((0, (self.rules.dice(), Vec::new(), rolls_left)), 1.0)]);
        let (mut banked, mut farkle, least_bank) = (0.0, 0.0, self.rule("min_bank"));
        let mut plays: HashMap<Hand, Vec<(f64, Option<Play>)>> = HashMap::new();
        while let Some(((total, hand), reached)) = open.pop_first() {
            let plays = plays.entry(hand.clone()).or_insert_with(|| {
                let rolls = known.entry(hand.clone()).or_insert_with(|| rolls(&self.rules, &hand));
                let play = |keeps: &[Keep]| keeps.first().map(|_| self.play(&hand, keeps, farkles));
                rolls.iter().map(|(chance, keeps)| (*chance, play(keeps))).collect()
            });
            for (chance, play) in plays.iter().filter(|_| reached > 1e-10) {
                let chance = chance * reached;
                let Some(Play { exception, bank, otherwise }) = play else {
                    farkle += chance;
                    continue;
                };
                let bank = bank.filter(|(least, points)| total + points >= least_bank.max(*least));
                let exception = exception.as_ref().filter(|_| farkles < 2 || bank.is_none());
                let keep = match (exception, bank) {
                    (Some((totals, keep)), _) if totals.contains(&total) => keep,
                    (_, Some((_, points))) => {
                        banked += chance * f64::from(total + points);
                        continue;
                    }
                    _ if hand.2 == Some(0) => {
                        farkle += chance;
                        continue;
                    }
                    _ => otherwise,
                };
                *open.entry((total + keep.points, keep.leaves.clone())).or_default() += chance;
            }
        }
        (banked, farkle)
    }

    fn points_a_turn(&self) -> f64 {
        let (mut unbanked, mut turns, mut points, mut known) = (1.0, 0.0, 0.0, HashMap::new());
        for farkles in 0..(self.banks.rows.len() - 1) / (1 + usize::from(self.has_late_rows())) {
            let (banked, farkle) = self.turn(&mut known, farkles);
            (turns, points, unbanked) =
                (turns + unbanked, points + unbanked * banked, unbanked * farkle);
        }
        (points - unbanked * f64::from(self.rule("farkle_penalty"))) / turns
    }
}

fn assert_loses_little(preset: &str, keys: &str) {
    let (mut draft, mut line) =
        (RuleDraft::preset(preset).unwrap(), format!("chart --rules {preset}"));
    for (key, value) in keys.split(' ').filter_map(|change| change.split_once('=')) {
        draft = draft.set(key, value).unwrap();
        line += &format!(" --set {key}={value}");
    }
    let card = Sandbox::new().text(&line);
    let [scores, keeps, new_sets, sets, banks, costs] = [
        "WHAT SCORES",
        "WHAT TO KEEP",
        "WITH A NEW SET",
        "WITH A SET",
        "WHEN TO BANK",
        "WHAT IT COSTS",
    ]
    .map(|heading| Section::of(&card, heading));
    let points = Reader { rules: draft.build().unwrap(), scores, keeps, new_sets, sets, banks }
        .points_a_turn();
    let [stated, perfect] =
        [" points a turn", ": it loses"].map(|words| f64::from(costs.number_before(words)) / 100.0);
    assert!((points - stated).abs() < 0.01, "{line}: {points}\n{card}");
    assert!((-0.01..10.0).contains(&(perfect - points)), "{line}: {points}\n{card}");
}

fn under_every_preset(keys: &str) {
    let is_farkle = |name| Rules::preset(name).unwrap().has_farkles();
    for preset in Rules::presets().iter().filter(|preset| is_farkle(preset.name)) {
        assert_loses_little(preset.name, keys);
    }
}

#[test]
fn under_the_presets() {
    under_every_preset("");
}

#[test]
fn with_adding_on() {
    under_every_preset("add_on=true");
}

#[test]
fn with_a_roll_after_each_set() {
    under_every_preset("roll_after_set=true");
    under_every_preset("roll_after_set=true add_on=true");
}

#[test]
fn with_other_keys_beside_those() {
    for other in [
        "must_keep=all",
        "hot_dice=must",
        "min_bank=500",
        "spoils=2222",
        "full_house=1500",
        "dice=5",
        "nothing=500",
    ] {
        for sets in ["add_on=true", "roll_after_set=true", "add_on=true roll_after_set=true"] {
            assert_loses_little("kcd", &format!("{other} {sets}"));
            assert_loses_little("zilch", &format!("{other} {sets}"));
        }
    }
}

#[test]
fn with_limits_and_combinations() {
    for keys in [
        "most_rolls=2",
        "most_rolls=3",
        "most_rolls=6",
        "most_rolls=3 hot_dice=must min_bank=500",
        "most_rolls=3 add_on=true",
        "most_rolls=4 roll_after_set=true",
        "most_rolls=4 bank_within=2",
        "bank_within=1",
        "bank_within=3",
        "bank_within=2 add_on=true",
        "barred=[[3000,4000]]",
        "combinations={1234=500,22=50}",
    ] {
        ["kcd", "zilch"].into_iter().for_each(|preset| assert_loses_little(preset, keys));
    }
}
