//! The best sets in a bag.

use serde::Serialize;
use serde_json::{Value, json};
use setaside_solver::{Badge, Die, RatedKit, Rules, Selection};

use crate::words::{self, Align};

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SelectionView {
    pub sets: Vec<SetView>,
    /// How far the search went.
    pub coverage: String,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SetView {
    /// As the rule keys take them.
    pub dice: String,
    pub badge: String,
    /// As in `Weighted and 5 Pie, with Gold Warlord`.
    pub title: String,
    pub chance: String,
    pub points: String,
    pub farkle_rate: String,
}

/// A kit has six slots, of which the rules may use five.
fn played<'a>(rated: &'a RatedKit, rules: &Rules) -> &'a [Die] {
    &rated.kit.dice()[..rules.dice()]
}

impl SetView {
    fn new(rated: &RatedKit, rules: &Rules, is_exact: bool) -> Self {
        let (kit, played) = (&rated.kit, played(rated, rules));
        let dice = played.chunk_by(Die::eq).map(|alike| match alike {
            [die] => words::die(die).to_owned(),
            _ => format!("{} {}", alike.len(), words::die(&alike[0])),
        });
        let badge = kit.badge().map(|badge| format!(", with {}", words::badge(badge)));
        Self {
            dice: Die::list_text(played),
            badge: kit.badge_text(),
            title: words::list(dice, "and") + &badge.unwrap_or_default(),
            chance: words::heading(&words::percent(rated.chance, 2), is_exact),
            points: words::grouped(rated.points.round() as u64),
            farkle_rate: words::percent(rated.farkle_rate, 1),
        }
    }
}

impl SelectionView {
    pub fn new(selection: &Selection, rules: &Rules) -> Self {
        let [solved, possible] = [selection.solved, selection.possible].map(words::grouped);
        let left_out = selection.left_out.len() as u64;
        let mut coverage = match selection.possible {
            1 => "There is nothing else to try.".to_owned(),
            all if all == selection.solved && !selection.is_exact => {
                format!("All {possible} choices were solved.")
            }
            all if all == selection.solved => {
                format!("All {possible} choices were solved, so this is the best.")
            }
            all if all == selection.solved + left_out => {
                format!("Of {possible} choices, all that can be solved were.")
            }
            _ => format!(
                "Only the {solved} likeliest of {possible} choices were solved, so a better one may exist."
            ),
        };
        if let Some((kit, why)) = selection.left_out.first() {
            let name =
                format!("{} {}", Die::list_text(&kit.dice()[..rules.dice()]), kit.badge_text());
            let more =
                if left_out > 1 { format!(" and {} more", left_out - 1) } else { String::new() };
            coverage +=
                &format!(" Left out, though it may be better: {}{more} ({why}).", name.trim_end());
        }
        if !selection.is_exact {
            coverage += " The chances are estimates, so close sets may be in the wrong order.";
        }
        Self {
            sets: selection
                .best
                .iter()
                .map(|rated| SetView::new(rated, rules, selection.is_exact))
                .collect(),
            coverage,
        }
    }

    pub fn text(&self) -> String {
        let mut rows =
            vec![["dice", "badge", "to win", "points a turn", "farkles"].map(String::from)];
        rows.extend(self.sets.iter().map(|set| {
            [&set.dice, &set.badge, &set.chance, &set.points, &set.farkle_rate].map(String::clone)
        }));
        let Some(best) = self.sets.first() else { return String::new() };
        if best.badge.is_empty() {
            rows[0][1].clear();
        }
        let table = words::columns(
            [Align::Left, Align::Left, Align::Right, Align::Right, Align::Right],
            &rows,
        );
        format!(
            "Play {}: {} to win, going first.\n\n{table}\n{}",
            best.title, best.chance, self.coverage
        )
    }
}

/// The JSON of `choose`. Scripts rely on these names.
pub fn json(selection: &Selection, rules: &Rules, name: &str) -> Value {
    let set = |rated: &RatedKit| {
        json!({
            "dice": Value::from_iter(played(rated, rules).iter().map(Die::name)),
            "badge": rated.kit.badge().map(Badge::name),
            "value": rated.chance,
            "points": rated.points,
            "farkle_rate": rated.farkle_rate,
        })
    };
    let left_out = selection.left_out.iter().map(|(kit, why)| {
        let dice = Value::from_iter(kit.dice()[..rules.dice()].iter().map(Die::name));
        json!({"dice": dice, "badge": kit.badge().map(Badge::name), "why": why})
    });
    json!({
        "sets": Value::from_iter(selection.best.iter().map(set)),
        "exact": selection.is_exact,
        "complete": selection.solved == selection.possible,
        "solved": selection.solved,
        "possible": selection.possible,
        "left_out": Value::from_iter(left_out),
        "rules": name,
    })
}
