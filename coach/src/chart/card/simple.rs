//! The words of a simple Farkle card: a section for each rule.

use setaside_solver::{FarkleCard, Rules};

use super::scores::{self, by_dice};
use super::{Section, Table};
use crate::words;

pub fn sections(card: &FarkleCard, rules: &Rules) -> Vec<Section> {
    let rule = |heading, prose| Section { heading, prose, table: Table::None };
    let banks = |farkles| by_dice(card.dice(), "left", &|dice| card.bank_at(farkles, dice));
    let prose = format!("Keep all that scores, and bank {}.{}", banks(0), scores::limits(card));
    let mut sections = vec![rule("When to bank", prose)];
    if let Some(single) = card.single {
        let mut prose = format!(
            "But if you roll {} or more dice and they score under {}, keep only the one die that \
             scores most by itself (if any does) and roll on, unless you ",
            words::count(single.dice),
            words::score(single.under),
        );
        prose += if single.banks_first { "would bank or have hot dice" } else { "have hot dice" };
        prose += if card.adds_on { ", or have a set to add on to." } else { "." };
        sections.push(rule("When to keep less", prose));
    }
    if card.farkle_counts() > 1 {
        let prose = format!(
            "After two farkles in a row, bank {}, and keep less only if you would not bank.",
            banks(2)
        );
        sections.push(rule("After two farkles", prose));
    }
    if card.has_offers() {
        let takes = by_dice(card.dice() - 1, "on offer", &|dice| card.take_at(dice));
        sections.push(rule(
            "When to take an offer",
            format!("By the total that it starts you on, take an offer {takes}."),
        ));
    }
    sections.extend(scores::far_apart(card));
    sections.extend(scores::finish(card, rules));
    sections.push(scores::ending(card));
    sections
}
