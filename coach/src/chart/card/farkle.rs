//! The words of a Farkle card.

use std::cmp::Reverse;

use serde_json::{Value, json};
use setaside_solver::{Dice, FarkleCard, Rules, Score, SetHand, Totals};

use super::{Card, CardKind, Section, Table, row, scores, simple};
use crate::chart::total_or_never;
use crate::words;

const FARKLE_COUNTS: [&str; 3] = ["bank at", "after one farkle", "after two in a row"];

pub(super) fn describe(card: &FarkleCard, rules: &Rules, kind: CardKind) -> Card {
    let (mut sections, mut json) = (vec![scoring(card, rules)], json(card));
    let only_roll = (card.most_rolls == Some(1)).then(|| only_roll(card));
    if kind == CardKind::Simple {
        let own = only_roll.unwrap_or_else(|| simple::sections(card, rules));
        json["rules"] = own.iter().map(|rule| rule.prose.as_str()).collect();
        sections.extend(own);
    } else {
        sections.extend(only_roll.unwrap_or_else(|| play(card, rules)));
    }
    Card {
        sections,
        json,
        points: card.points,
        perfect: card.perfect_points,
        decimals: 2,
        heeds_scores: !card.lines().is_empty(),
    }
}

fn scoring(card: &FarkleCard, rules: &Rules) -> Section {
    let rows = rules.scoring_table().into_iter();
    let prices = rows.map(|row| [row.label, words::score(row.points)]);
    let prose = match card.adds_on {
        true => "Dice count the way that scores most. Only adding on spans two rolls.",
        false => "Dice combine only within one roll, and count the way that scores most.",
    };
    Section { heading: "What scores", prose: prose.into(), table: Table::List(prices.collect()) }
}

fn play(card: &FarkleCard, rules: &Rules) -> Vec<Section> {
    let hands = (card.dice(), 1);
    let mut table = vec![row("dice left to roll", hands, words::count)];
    for (farkles, label) in FARKLE_COUNTS.iter().enumerate().take(card.farkle_counts()) {
        table.push(row(label, hands, |dice| total_or_never(card.bank_at(farkles, dice))));
        if card.has_late_banks() {
            let late = |dice| total_or_never(card.late_bank_at(farkles, dice));
            table.push(row("with one roll left", hands, late));
        }
    }
    let case =
        if card.sets().is_empty() { "you kept all that scores" } else { "no table above applies" };
    let mut prose = format!(
        "If {case}, bank once your turn has come to the total below. Hot dice leave {} to roll.",
        words::count(card.dice())
    );
    if let Some(opening) = card.opening {
        prose += &format!(" Your first bank also needs {}.", words::score(opening));
    }
    prose += &scores::limits(card);
    let table = Table::Headed(table);
    let mut sections = vec![keeps(card)];
    sections.extend([true, false].into_iter().filter_map(|must_roll| sets(card, must_roll)));
    sections.push(Section { heading: "When to bank", prose, table });
    sections.extend(offers(card));
    sections.extend(scores::far_apart(card));
    sections.extend(scores::finish(card, rules));
    sections.push(scores::ending(card));
    sections
}

/// Where a turn is one roll, there is little to choose.
fn only_roll(card: &FarkleCard) -> Vec<Section> {
    let prose = "Bank the most that you may.".into();
    let bank = Section { heading: "When to bank", prose, table: Table::None };
    [bank].into_iter().chain(offers(card)).collect()
}

fn offers(card: &FarkleCard) -> Option<Section> {
    let offers = (card.dice() - 1, 1);
    let least = |dice| match card.take_at(dice) {
        Some(least) if least.get() == 0 => "any".to_owned(),
        least => total_or_never(least),
    };
    card.has_offers().then(|| Section {
        heading: "When to take an offer",
        prose: "Take the dice if they start your turn at this total or more.".into(),
        table: Table::Headed(vec![
            row("dice on offer", offers, words::count),
            row("take at", offers, least),
        ]),
    })
}

fn keeps(card: &FarkleCard) -> Section {
    let (heading, scoring) = ("What to keep", card.scoring_dice());
    let is_listed = |&rolled: &usize| scoring.iter().any(|&dice| card.keep(rolled, dice).is_some());
    let Some(fewest) = (1..=card.dice()).find(is_listed) else {
        let unless = if card.sets().is_empty() { "" } else { ", unless you have a set" };
        let prose = format!("Keep the dice that score the most{unless}.");
        return Section { heading, prose, table: Table::None };
    };
    let rolls = || (fewest..=card.dice()).rev();
    let mut header = vec!["if these score".to_owned(), "keep only".to_owned()];
    header.extend(rolls().map(|rolled| format!("{} rolled", words::count(rolled))));
    let mut table = vec![header];
    for scoring in scoring {
        let mut parts: Vec<Dice> = Vec::new();
        for (part, _) in rolls().filter_map(|rolled| card.keep(rolled, scoring)) {
            if parts.contains(&part) {
                continue;
            }
            parts.push(part);
            let when = |rolled| match card.keep(rolled, scoring).filter(|keep| keep.0 == part) {
                None => "-".to_owned(),
                Some((_, Totals::UpTo(most))) if most.get() == 0 => "first roll".to_owned(),
                Some((_, Totals::UpTo(most))) => format!("up to {}", words::score(most)),
                Some((_, Totals::From(least))) => format!("from {}", words::score(least)),
            };
            let dice = [words::faces(scoring), words::kept(part, scoring)];
            table.push(dice.into_iter().chain(rolls().map(when)).collect());
        }
    }
    let mut prose =
        "Keep all the dice that score, except in the cases below: there, keep fewer and \
                     roll on. Look under the number of dice you rolled. \"Up to\" means the points \
                     you had in this turn before the roll, \"first roll\" that you had none, and a \
                     dash that the line does not apply."
            .to_owned();
    if table.iter().flatten().any(|cell| cell.starts_with("from")) {
        prose += " \"From\" means that you had that many or more.";
    }
    let instead = if card.sets().is_empty() { "always keep them all" } else { "skip this table" };
    if card.adds_on {
        prose += &format!(" Once you have a set to add on to, {instead}.");
    }
    if card.farkle_counts() > 1 {
        prose += " After two farkles in a row, skip this table if you would otherwise bank.";
    }
    Section { heading, prose, table: Table::Headed(table) }
}

/// The table for sets that `must_roll`, or for the others.
fn sets(card: &FarkleCard, must_roll: bool) -> Option<Section> {
    let (sets, others): (Vec<_>, Vec<_>) =
        card.sets().into_iter().partition(|(hand, _)| hand.must_roll == must_roll);
    if sets.is_empty() {
        return None;
    }
    let column = |hand: &SetHand| (hand.set.len(), Reverse(hand.dice));
    let mut columns = Vec::from_iter(sets.iter().map(|(hand, _)| column(hand)));
    tiny_sort::stable::sort(&mut columns);
    columns.dedup();
    let line = |label: &str, cell: &dyn Fn((usize, Reverse<usize>)) -> String| {
        Vec::from_iter([label.to_owned()].into_iter().chain(columns.iter().copied().map(cell)))
    };
    let mut table = vec![
        line("dice in the set", &|(size, _)| words::count(size).to_string()),
        line("dice left to roll", &|(_, dice)| words::count(dice.0).to_string()),
    ];
    for face in 1..=6 {
        let own = || sets.iter().filter(|(hand, _)| hand.set.faces().next() == Some(face));
        let cell = |wanted| match own().find(|(hand, _)| column(hand) == wanted) {
            Some(&(_, total)) => total_or_never(total),
            None => "-".to_owned(),
        };
        table.extend(own().next().map(|_| line(&format!("{face}s: bank at"), &cell)));
    }
    let (heading, when, bank) = match (must_roll, others.is_empty()) {
        (true, _) => ("With a new set", "score", "the most that you can without three of a kind"),
        (false, true) => ("With a set", "score or are set aside", "all that scores"),
        (false, false) => ("With a set", "are set aside", "all that scores"),
    };
    let mut prose = format!(
        "Use this when three or more of a kind {when}, unless you have hot dice or a table above \
         applies. Leave out what single dice you can, but none of the set's face. Look up the set \
         and the dice left, and roll on. But bank {bank} instead, if your turn then comes to the \
         total below."
    );
    if card.farkle_counts() > 1 {
        let [one, two] = [1, 2].map(|farkles| words::score(card.set_bank_less(farkles)));
        prose += &format!(" Take {one} off the total after one farkle, and {two} after two.");
    }
    Some(Section { heading, prose, table: Table::Headed(table) })
}

fn json(card: &FarkleCard) -> Value {
    let hands = || 1..=card.dice();
    let banks = (0..card.farkle_counts()).flat_map(|farkles| {
        hands().map(move |dice| {
            let total = card.bank_at(farkles, dice).map(Score::get);
            let mut row = json!({"farkles": farkles, "dice": dice, "total": total});
            if card.has_late_banks() {
                row["with_one_roll_left"] = card.late_bank_at(farkles, dice).map(Score::get).into();
            }
            row
        })
    });
    let keeps = card.scoring_dice().into_iter().flat_map(|scoring| {
        hands().filter_map(move |rolled| {
            let (keep, totals) = card.keep(rolled, scoring)?;
            let (end, total) = match totals {
                Totals::UpTo(most) => ("up_to", most),
                Totals::From(least) => ("from", least),
            };
            let [scoring, keep] = [scoring, keep].map(|dice| Vec::from_iter(dice.faces()));
            Some(json!({"dice": rolled, "scoring": scoring, "keep": keep, end: total.get()}))
        })
    });
    let offers = (1..card.dice()).filter(|_| card.has_offers());
    let takes =
        offers.map(|dice| json!({"dice": dice, "total": card.take_at(dice).map(Score::get)}));
    let sets = (0..card.farkle_counts()).flat_map(|farkles| {
        card.sets().into_iter().map(move |(hand, total)| {
            let less = card.set_bank_less(farkles).get();
            json!({
                "farkles": farkles,
                "set": Vec::from_iter(hand.set.faces()),
                "dice": hand.dice,
                "must_roll": hand.must_roll,
                "total": total.map(|total| (total.get() - less).max(0)),
            })
        })
    });
    let lines = card.lines().iter().map(|line| {
        let totals = Value::from_iter(hands().map(|dice| line.bank_at(dice).map(Score::get)));
        json!({"lead": line.lead.get(), "leader_has": line.leader_has.get(), "totals": totals})
    });
    json!({
        "lines": Value::from_iter(lines),
        "finish_leads": card.has_finish().then(|| Value::from_iter(hands().map(|dice| card.finish_at(dice).map(Score::get)))),
        "banks_first": card.single.is_some_and(|rule| rule.banks_first),
        "game": "farkle",
        "opening": card.opening.map(Score::get),
        "bank_at": Value::from_iter(banks),
        "keeps": Value::from_iter(keeps),
        "set_bank_at": Value::from_iter(sets),
        "take_at": Value::from_iter(takes),
    })
}
