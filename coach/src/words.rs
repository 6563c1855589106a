//! Numbers, lists and columns as a person reads them.

use setaside_solver::{Badge, Caveat, Dice, Die, MAX_PLAYERS, Score, Standing, Value};

/// Values are exact to this, so a smaller difference is a tie.
pub const TIE: f64 = 1e-9;

/// The players, in turn order from the mover.
pub const SEATS: [&str; MAX_PLAYERS] =
    ["to roll", "next", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];

/// A chance as a percentage that never rounds to a certainty that it is not.
pub fn percent(chance: f64, decimals: usize) -> String {
    let smallest = 0.1_f64.powi(decimals as i32);
    let percent = chance * 100.0;
    if chance <= 0.0 {
        "0%".to_owned()
    } else if chance >= 1.0 {
        "100%".to_owned()
    } else if percent < smallest {
        format!("<{smallest:.decimals$}%")
    } else if percent > 100.0 - smallest {
        format!(">{:.decimals$}%", 100.0 - smallest)
    } else {
        format!("{percent:.decimals$}%")
    }
}

/// A chance in a sentence, where an estimate says that it is one.
pub fn chance(chance: Value) -> String {
    let hedge = if matches!(chance, Value::Exact(_)) { "" } else { "an estimated " };
    format!("{hedge}{}", percent(chance.number(), 1))
}

/// The heading over a column of values, which may be estimates.
pub fn heading(name: &str, is_exact: bool) -> String {
    format!("{}{name}", if is_exact { "" } else { "est. " })
}

/// What a quick table has in place of an accuracy.
pub const QUICK_TABLE: &str = "none is claimed: this is a quick table, which gives estimates";

/// An expected time, in the largest unit of which it has at least two.
pub fn rough_time(seconds: f64) -> String {
    match seconds {
        ..1.5 => "a second".to_owned(),
        ..120.0 => format!("{seconds:.0} seconds"),
        ..7200.0 => format!("{:.0} minutes", seconds / 60.0),
        _ => format!("{:.1} hours", seconds / 3600.0),
    }
}

pub fn score(score: Score) -> String {
    let sign = if score.get() < 0 { "-" } else { "" };
    format!("{sign}{}", grouped(score.get().unsigned_abs().into()))
}

/// A player's score, or a dash for one who has none yet.
pub fn standing(standing: Standing) -> String {
    if standing.has_score { score(standing.score) } else { "-".to_owned() }
}

/// A whole number with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

pub fn size(bytes: u64) -> String {
    match bytes {
        0..999_500 => format!("{:.0} KB", (bytes as f64 / 1e3).max(1.0)),
        _ => format!("{:.1} MB", bytes as f64 / 1e6),
    }
}

/// A count of dice, spelt out so that it is not taken for a face.
pub fn count(count: usize) -> String {
    const WORDS: [&str; 7] = ["no", "one", "two", "three", "four", "five", "six"];
    WORDS.get(count).map_or_else(|| count.to_string(), |word| (*word).to_owned())
}

pub fn dice(number: usize) -> String {
    format!("{} {}", count(number), if number == 1 { "die" } else { "dice" })
}

/// The dice to pick up, as in `both 1s and one 5`.
pub fn kept(keep: Dice, roll: Dice) -> String {
    if keep.len() == roll.len() && keep.len() > 2 {
        return format!("all {}", dice(keep.len()));
    }
    let groups = (1..=Dice::JOKER).filter_map(|face| {
        match (showing(keep, face), showing(roll, face), self::face(face)) {
            (0, ..) => None,
            (1, 1, face) => Some(format!("the {face}")),
            (1, _, face) => Some(format!("one {face}")),
            (2, 2, face) => Some(format!("both {face}s")),
            (number, _, face) => Some(format!("{} {face}s", count(number))),
        }
    });
    list(groups, "and")
}

pub fn showing(dice: Dice, face: u8) -> usize {
    dice.faces().filter(|&shown| shown == face).count()
}

/// Dice with spaces between them.
pub fn faces(dice: Dice) -> String {
    Vec::from_iter(dice.to_string().chars().map(String::from)).join(" ")
}

pub fn face(face: u8) -> String {
    if face == Dice::JOKER { "joker".to_owned() } else { face.to_string() }
}

/// As in `slot 2` or `slots 1 and 4`, of slots that count from 0.
pub fn slots(slots: &[usize]) -> String {
    let numbers = slots.iter().map(|slot| (slot + 1).to_string());
    format!("slot{} {}", plural(slots.len()), list(numbers, "and"))
}

/// What a die is called beside the others: `Weighted`, for the Weighted die.
pub fn die(die: &Die) -> &str {
    die.title().strip_suffix(" die").unwrap_or(die.title())
}

/// As in `Gold Warlord`.
pub fn badge(badge: Badge) -> String {
    Vec::from_iter(badge.name().split('-').map(capitalised)).join(" ")
}

/// What a third farkle in a row has cost.
pub fn penalty(lost: Score) -> String {
    match lost.get() {
        0 => "The third in a row, but the score is at the floor already.".to_owned(),
        _ => format!("The third in a row: a penalty of {}.", score(lost)),
    }
}

/// What advice for points leaves out, as a sentence without its full stop.
pub fn caveat(caveat: Caveat) -> Option<String> {
    Some(match caveat {
        Caveat::BankReachesTarget(target) => format!(
            "This ignores the target of {}, which a bank would reach: bank if that wins",
            score(target)
        ),
        Caveat::KeepPassesTarget(target) => format!(
            "This ignores the target of {}, which must be hit exactly: that keep would lose the turn",
            score(target)
        ),
        Caveat::BankUnderOpening(opening) => format!(
            "This assumes that you are on the board: until then a bank needs {}",
            score(opening)
        ),
        Caveat::DiffersAfterFarkles(penalty) => {
            format!("After two farkles in a row, bank instead: a third costs {}", score(penalty))
        }
        Caveat::BankOffersDice(left) => {
            format!("This ignores High Stakes: the bank offers {} to the next player", dice(left))
        }
        Caveat::RollWins => {
            "This is for points only: in a game, that roll wins outright".to_owned()
        }
        Caveat::BadgeUnused => "This ignores the badge, which is spent only for the win".to_owned(),
        _ => return None,
    })
}

/// How far a table of three or more players is from equilibrium.
pub fn gain(gain: f64) -> String {
    format!("nobody gains more than {gain:.1e} by playing one turn otherwise")
}

/// A name cut to this many characters, the ellipsis included.
pub fn shortened(name: &str, most: usize) -> String {
    if name.chars().count() <= most {
        return name.to_owned();
    }
    name.chars().take(most - 1).chain(['…']).collect()
}

/// The ending of a noun, for this many of it.
pub fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// How much of a ranked list to give.
#[derive(Clone, Copy)]
pub enum Listing {
    All,
    /// The first few. `rest` is the front end's way to see the others.
    Few {
        rest: &'static str,
    },
}

impl Listing {
    pub(crate) fn most(self, few: usize) -> usize {
        if matches!(self, Self::All) { usize::MAX } else { few }
    }
}

/// `a`, `a and b`, or `a, b and c`.
pub fn list(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// Lines of aligned cells.
pub fn columns<const N: usize>(aligns: [Align; N], rows: &[[String; N]]) -> String {
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)
    });
    let line = |row: &[String; N]| {
        let cells = row.iter().zip(widths).zip(aligns).map(|((cell, width), align)| match align {
            Align::Left => format!("{cell:<width$}  "),
            Align::Right => format!("{cell:>width$}  "),
        });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Lines of a label and its value.
pub fn facts(facts: impl IntoIterator<Item = (&'static str, String)>) -> String {
    facts
        .into_iter()
        .map(|(label, value)| format!("{:<20}{value}\n", format!("{label}:")))
        .collect()
}

/// As in `1 life` or `3 lives`.
pub fn lives(count: usize) -> String {
    format!("{count} {}", if count == 1 { "life" } else { "lives" })
}

/// What a player must have to stay in, where the scores are not points.
pub fn stake(rules: &setaside_solver::Rules) -> Option<&'static str> {
    rules.has_chips().then_some("chips").or(rules.has_lives().then_some("lives"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_certainty_is_shown_as_one() {
        let shown = [0.0, 1e-12, 0.0004, 0.454916, 0.9996, 1.0 - 1e-12, 1.0]
            .map(|chance| percent(chance, 1));
        assert_eq!(shown, ["0%", "<0.1%", "<0.1%", "45.5%", ">99.9%", ">99.9%", "100%"]);
    }

    #[test]
    fn scores_are_grouped_by_thousands() {
        let shown = [0, 950, 10_050, -3000, i32::MIN].map(|points| score(Score::new(points)));
        assert_eq!(shown, ["0", "950", "10,050", "-3,000", "-2,147,483,648"]);
    }
}
