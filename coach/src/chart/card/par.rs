//! The words of a card for Par or its kin.

use serde_json::{Value, json};
use setaside_solver::{Dice, ParCard, Rules};

use super::{Card, CardKind, Section, Table, row};
use crate::{advice::needs, terms::GameWords, words};

const EXAMPLES: [&str; 8] = ["66521", "65542", "66554", "43321", "6553", "554", "54", "63"];
const OTHER_EXAMPLES: [&str; 8] = ["33126", "31145", "33221", "66542", "3124", "112", "12", "36"];

pub(super) fn describe(card: &ParCard, rules: &Rules, kind: CardKind) -> Card {
    let needs = rules.needs();
    let most = (1..rules.dice()).take_while(|&dice| !card.faces(dice).is_empty()).count();
    let mut sections = vec![scoring(rules)];
    let best = match card.order() {
        [6, 5, 4, 3, 2, 1] => "highest",
        [1, 2, 3, 4, 5, 6] => "lowest",
        _ => "best",
    };
    sections.extend(needs.map(|needs| {
        let prose = format!(
            "You need {}. Set each aside as soon as it shows, and until you have qualified keep \
             nothing else. From a roll with none that you need, keep only the {best} die.",
            needs::named(needs)
        );
        Section { heading: "Qualifying", prose, table: Table::None }
    }));
    sections.push(keeping(card, kind, best, needs.is_some(), most));
    sections.push(examples(card, best, needs.map_or(5, |_| most), needs.is_some()));
    if card.heeds_score_to_beat {
        let prose = "If you play last, and the whole roll would beat it, keep it all. In any seat, \
                     set no further die aside from a roll if you could then no longer even tie.";
        let (heading, table) = ("With a score to beat", Table::None);
        sections.push(Section { heading, prose: prose.into(), table });
    }
    let keeps = (1..=most).map(|dice| {
        let mut keep = json!({"dice": dice, "least_sum": card.least_sum(dice), "least_face": card.least_face(dice)});
        if card.least_face(dice).is_none() {
            (keep["faces"], keep["most_sum"]) = (card.faces(dice).into(), card.most_sum(dice).into());
        }
        keep
    });
    let mut json = json!({"game": "par", "keeps": Value::from_iter(keeps)});
    if let Some(needs) = needs {
        json["needs"] = needs.faces().collect();
    }
    if card.heeds_score_to_beat {
        json["heeds_score_to_beat"] = true.into();
    }
    let (points, perfect, heeds_scores) =
        (card.points, card.perfect_points, card.heeds_score_to_beat);
    Card { sections, json, points, perfect, decimals: 4, heeds_scores }
}

fn scoring(rules: &Rules) -> Section {
    let (dice, rows) = (words::dice(rules.dice()), rules.scoring_table().into_iter());
    let table = if rules.has_par() {
        let heads = [&format!("your {dice}"), "for example", GameWords::of(rules).unit];
        let rows =
            rows.map(|row| vec![row.label, words::faces(row.dice), words::score(row.points)]);
        Table::Headed([heads.map(String::from).into()].into_iter().chain(rows).collect())
    } else {
        Table::List(rows.map(|row| [row.label, words::score(row.points)]).collect())
    };
    let prose = match rules.needs() {
        Some(_) => format!("When all {dice} are aside, add up all but those that qualify you."),
        None => format!("Add up your {dice} when they are all aside."),
    };
    Section { heading: "What scores", prose, table }
}

/// The rule for up to `most` dice that are not yet aside.
fn keeping(card: &ParCard, kind: CardKind, best: &str, has_needs: bool, most: usize) -> Section {
    let faces = |dice| match card.faces(dice)[..] {
        [low, _, .., high] if usize::from(high - low) + 1 == card.faces(dice).len() => {
            format!("{low} to {high}")
        }
        ref faces => words::list(faces.iter().map(u8::to_string), "or"),
    };
    let mut prose = match best {
        "best" => format!(
            "The faces rank {}, best first. ",
            words::list(card.order().map(words::face), "and")
        ),
        _ => String::new(),
    };
    prose += &match has_needs {
        true => format!(
            "When you qualify, set aside the die that does it, or on a later roll the {best}"
        ),
        false => format!("Always set the {best} die aside"),
    };
    let heading = "What to keep";
    if kind == CardKind::Simple {
        prose += &format!(", and with it every die that shows {}. Roll the rest.", faces(1));
        return Section { heading, prose, table: Table::None };
    }
    prose += &format!(
        ". Then go through the others, {best} first. Count the dice that are not yet aside, this \
         one included, and look below. If they {} the sum, keep them all. If this one shows the \
         face, keep it and go on. If neither, roll them.",
        if card.most_sum(1).is_some() { "count no more than" } else { "reach" }
    );
    let sum = |dice| card.least_sum(dice).or(card.most_sum(dice)).unwrap_or(0).to_string();
    let table = Table::Headed(vec![
        row("dice not yet aside", (most, 1), words::count),
        row(
            if card.most_sum(1).is_some() {
                "keep all if at most"
            } else {
                "keep all if they total"
            },
            (most, 1),
            sum,
        ),
        row("else keep this die on", (most, 1), faces),
    ]);
    Section { heading, prose, table }
}

/// Rolls of up to `most` dice, and what the card keeps.
fn examples(card: &ParCard, best: &str, most: usize, has_needs: bool) -> Section {
    let rolls = if best == "highest" { EXAMPLES } else { OTHER_EXAMPLES };
    let rolls = rolls.into_iter().filter_map(|roll| roll.parse::<Dice>().ok());
    let rows = rolls.filter(|roll| roll.len() <= most);
    let rows = rows.map(|roll| vec![words::faces(roll), words::faces(card.keep(roll))]);
    let prose = match has_needs {
        true => "These rolls come after you have qualified.",
        false => "The dice that are already aside make no difference.",
    };
    let table =
        Table::Headed([vec!["roll".into(), "keep".into()]].into_iter().chain(rows).collect());
    Section { heading: "For example", prose: prose.into(), table }
}
