//! Farkle's rules in a player's words.

use hashbrown::HashMap;

use super::{
    referee::Referee,
    scoring::Scoring,
    settings::{ExactFinish, HighStakes, MustKeep, Settings, Welfare},
};
use crate::{Dice, Die, Kit, Score, ScoringRow};

const COUNTS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];

/// Every legal keep, with the points of its best split.
struct Keeps(HashMap<Dice, i32>);

impl Keeps {
    fn points(&self, dice: Dice) -> i32 {
        self.0.get(&dice).copied().unwrap_or(0)
    }

    fn row(&self, label: String, dice: Dice) -> ScoringRow {
        ScoringRow::new(label, dice, self.points(dice))
    }

    /// Whether `dice` score more as a whole than they do in any two parts.
    fn is_combination(&self, dice: Dice) -> bool {
        let split = |part: Dice| {
            let rest = (1..=6).map(|face| (face, dice.count(face) - part.count(face)));
            Some(self.0.get(&part)? + self.0.get(&of_faces(rest))?)
        };
        self.points(dice) > dice.parts().filter_map(split).max().unwrap_or(0)
    }

    fn first_combination(&self, label: String, sets: &[Dice]) -> Option<ScoringRow> {
        sets.iter().find(|&&dice| self.is_combination(dice)).map(|&dice| self.row(label, dice))
    }

    /// One row for all of `sets`, if they have one price that only a better split departs from.
    fn shared_row(&self, label: String, sets: &[Dice]) -> Option<ScoringRow> {
        let row = self.first_combination(label, sets)?;
        let price = row.points.get();
        let agrees = |&dice: &Dice| match self.is_combination(dice) {
            true => self.points(dice) == price,
            false => self.points(dice) >= price,
        };
        sets.iter().all(agrees).then_some(row)
    }

    fn alike(&self, count: usize) -> Vec<ScoringRow> {
        let sets = Vec::from_iter((1..=6).map(|face| Dice::alike(face, count)));
        if !sets.iter().any(|&dice| self.is_combination(dice)) {
            return Vec::new();
        }
        let (label, plural) = match count {
            1 => ("any one die".into(), ""),
            _ => (format!("{} of a kind", COUNTS[count]), "s"),
        };
        let shared = self.shared_row(label, &sets);
        let price = shared.as_ref().map_or(0, |row| row.points.get());
        let by_face = (1..).zip(sets).filter(|&(_, dice)| self.points(dice) > price);
        let by_face =
            by_face.map(|(face, dice)| self.row(format!("{} {face}{plural}", COUNTS[count]), dice));
        shared.into_iter().chain(by_face).collect()
    }

    fn alike_and_pair(&self, count: usize) -> Vec<ScoringRow> {
        let sets = |face: u8| {
            let pairs = (1..=6).filter(move |&pair| pair != face);
            Vec::from_iter(pairs.map(|pair| of_faces([(face, count), (pair, 2)])))
        };
        let label = format!("{} of a kind + a pair", COUNTS[count]);
        if let Some(row) = self.shared_row(label, &Vec::from_iter((1..=6).flat_map(sets))) {
            return vec![row];
        }
        let label = |face| format!("{} {face}s + a pair", COUNTS[count]);
        (1..=6).filter_map(|face| self.first_combination(label(face), &sets(face))).collect()
    }
}

fn of_faces(counts: impl IntoIterator<Item = (u8, usize)>) -> Dice {
    let sets = counts.into_iter().map(|(face, count)| Dice::alike(face, count));
    sets.fold(Dice::default(), Dice::with)
}

pub fn rows(settings: &Settings, scoring: &Scoring) -> Vec<ScoringRow> {
    let full = scoring.dice;
    let rolls = Vec::from_iter(Dice::rolls(full).into_iter().map(|(roll, _)| roll));
    let keeps_of =
        |scoring: &Scoring| Keeps(rolls.iter().flat_map(|&roll| scoring.keeps_in(roll)).collect());
    let keeps = keeps_of(scoring);
    // What is kept of a roll with nothing in it is no combination, whatever its shape.
    let plain = Scoring::new(&Settings { nothing: 0, ..settings.clone() });
    let is_nothing = |roll: &Dice| keeps.points(*roll) > 0 && plain.keeps_in(*roll).count() == 0;
    let nothing_row = rolls
        .iter()
        .find(|roll| is_nothing(roll))
        .map(|&roll| keeps.row(format!("nothing in {} dice", COUNTS[full]), roll));
    let own =
        settings.combinations.iter().map(|&(dice, _)| keeps.row(format!("the dice {dice}"), dice));
    let own = Vec::from_iter(own);
    let keeps = keeps_of(&Scoring::new(&Settings {
        nothing: 0,
        combinations: Vec::new(),
        ..settings.clone()
    }));

    let mut rows = Vec::from_iter([1, 3, 4, 5, 6].into_iter().flat_map(|n| keeps.alike(n)));
    for (low, high) in [(1, 5), (2, 6), (1, 6)] {
        let run = of_faces((low..=high).map(|face| (face, 1)));
        rows.extend(keeps.first_combination(format!("straight, {low} to {high}"), &[run]));
    }
    rows.extend([3, 4].into_iter().flat_map(|count| keeps.alike_and_pair(count)));
    for (label, each) in [("three pairs", 2), ("two triplets", 3)] {
        let has_shape = |roll: &Dice| roll.faces().all(|face| roll.count(face) == each);
        let sets = Vec::from_iter(rolls.iter().copied().filter(has_shape));
        rows.extend(keeps.first_combination(label.into(), &sets));
    }
    rows.extend(own);
    rows.extend(nothing_row);
    rows
}

pub fn summary(settings: &Settings, scoring: &Scoring, referee: &Referee) -> Vec<String> {
    let points = |steps| referee.points(steps).grouped();
    let may = |is_forced| if is_forced { "must" } else { "may" };
    let mut rules = vec![
        "A roll with nothing to keep is a farkle, and loses the turn's points.".into(),
        format!(
            "When every die has scored (hot dice), you {} roll all {} again.",
            may(referee.must_roll_on(referee.full)),
            COUNTS[referee.full]
        ),
    ];
    if referee.has_opening() {
        let opening = points(referee.least_bank(false));
        rules.push(format!("Your first bank must be {opening} or more."));
    }
    if scoring.all_points().any(|keep| keep < settings.min_bank) {
        rules.push(format!("Every bank must be {} or more.", points(referee.least_bank(true))));
    }
    if referee.penalty > 0 {
        let floor = match referee.ending.rounds() {
            Some(_) => String::new(),
            None => format!(", but no score goes under {}", points(referee.floor)),
        };
        rules.push(format!("A third farkle in a row costs {}{floor}.", points(referee.penalty)));
    }
    rules.extend(house_rules(settings, referee));
    let start = match referee.high_stakes {
        HighStakes::Off => None,
        HighStakes::Bonus => Some(points(referee.bonus)),
        HighStakes::Piggyback => Some("the total just banked".into()),
    };
    rules.extend(start.map(|start| {
        let may = may(referee.must_take_offers);
        format!("The next player {may} take the dice that a bank leaves, starting at {start}.")
    }));
    if !referee.gets_offers(referee.first_seat()) {
        rules.push("Nothing is offered to a player who is not on the board.".into());
    }
    let whoever = if referee.ending.plays_on() { "whoever has " } else { "" };
    rules.push(format!("The winner is {whoever}{}.", referee.goal()));
    if referee.ending.plays_on() {
        rules.push(match referee.ending.shares_ties() {
            true => "A tie is shared.".into(),
            false => "A tie goes to whoever got there first.".into(),
        });
    }
    let target = Score::new(settings.target).grouped();
    rules.extend(match settings.exact_finish {
        ExactFinish::Off => None,
        ExactFinish::LoseTurn => {
            Some(format!("A keep that passes {target} ends the turn with nothing."))
        }
        ExactFinish::Farkle => Some(format!("A keep that passes {target} counts as a farkle.")),
    });
    rules.extend(match referee.welfare {
        Welfare::Off => None,
        Welfare::Excess => Some(format!(
            "The first bank to pass {target} gives the excess to the lowest opponent."
        )),
        Welfare::Exact => Some(format!(
            "A keep that passes {target} gives the whole turn to the lowest opponent."
        )),
    });
    rules
}

/// The rules on what may be kept and banked that most games go without.
fn house_rules(settings: &Settings, referee: &Referee) -> Vec<String> {
    let any_of =
        |patterns: &[Dice]| Vec::from_iter(patterns.iter().map(Dice::to_string)).join(" or ");
    let switches = [
        (settings.must_keep == MustKeep::All, "You must keep every die that scores.".to_owned()),
        (
            settings.add_on,
            "Once you keep three or more of a face, later dice of that face add to them, as if \
             rolled together, until the turn ends or hot dice come back."
                .to_owned(),
        ),
        (
            settings.roll_after_set,
            "You must roll on after keeping three or more of one face.".to_owned(),
        ),
        (
            referee.must_roll_on(referee.full - 1),
            format!(
                "You may bank only with at most {} of the dice left to roll.",
                COUNTS[settings.bank_within as usize]
            ),
        ),
        (
            referee.most_rolls.is_some(),
            format!(
                "A turn has at most {} roll{}. If its total may not be banked then, it is a farkle.",
                settings.most_rolls,
                if settings.most_rolls == 1 { "" } else { "s" }
            ),
        ),
        (
            !settings.spoils.is_empty(),
            format!("A roll with {} in it is a farkle.", any_of(&settings.spoils)),
        ),
        (
            !settings.wins_outright.is_empty(),
            format!("A roll with {} in it wins the game at once.", any_of(&settings.wins_outright)),
        ),
    ];
    let pits = referee.pits().iter().map(|pit| {
        let [low, high] = pit.map(|steps| referee.points(steps).grouped());
        format!("From a score of {low} or more and under {high}, a bank must reach {high}.")
    });
    let bars = referee.bars().iter().map(|bar| {
        let [low, high] = bar.map(|steps| referee.points(steps).grouped());
        format!("No bank may land on a score of {low} or more and under {high}.")
    });
    switches
        .into_iter()
        .filter_map(|(is_on, rule)| is_on.then_some(rule))
        .chain(pits)
        .chain(bars)
        .collect()
}

/// Each player's dice and badge.
pub fn kits(settings: &Settings, kits: &[Kit; 2]) -> Vec<String> {
    let sentence = |(who, kit, other): (&str, &Kit, &Kit)| {
        let badge = match (kit.badge(), kit.badge_against(other)) {
            (_, Some(badge)) => format!(", and wears {badge}: {}", badge.effect()),
            (Some(badge), None) => format!(", and wears {badge}, which is cancelled"),
            _ => String::new(),
        };
        format!("The {who} player rolls {}{badge}.", Die::list_text(kit.dice()).replace(',', ", "))
    };
    let mut rules =
        Vec::from([("first", &kits[0], &kits[1]), ("second", &kits[1], &kits[0])].map(sentence));
    if kits.iter().flat_map(Kit::dice).any(|die| die.joker_face().is_some()) {
        let real = if settings.jokers_alone { "" } else { " with a real die in it" };
        rules.push(format!("A joker is any face in a combination of three or more{real}."));
    }
    rules
}
