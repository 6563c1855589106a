//! What a Farkle card says of the scores.

use setaside_solver::{FarkleCard, RuleValue, Rules, Score};

use super::{Section, Table};
use crate::words;

/// A total for one to `most` dice, as in `300 with one or two dice left, and 400 with three`.
pub fn by_dice(most: usize, noun: &str, total: &dyn Fn(usize) -> Option<Score>) -> String {
    let (mut parts, mut first) = (Vec::new(), 1);
    for last in (1..=most).filter(|&last| last == most || total(last) != total(last + 1)) {
        let mut part =
            total(last).map_or("never".to_owned(), |at| format!("at {}", words::score(at)));
        part += " with ";
        if first < last {
            part += &words::count(first);
            part += if first + 1 == last { " or " } else { " to " };
        }
        part += &words::count(last);
        if first == 1 {
            part += if last == 1 { " die " } else { " dice " };
            part += noun;
        }
        parts.push(part);
        first = last + 1;
    }
    words::list(parts, "and")
}

/// What overrules the banking totals, in sentences that follow them.
pub fn limits(card: &FarkleCard) -> String {
    let forbidden = card.forbids_banks.then_some(" Roll on if the rules forbid that bank.");
    let last = card.most_rolls.map(|_| " After the last roll, always bank the most that you may.");
    forbidden.into_iter().chain(last).collect()
}

/// The lines for being far ahead or behind, if there are any.
pub fn far_apart(card: &FarkleCard) -> Option<Section> {
    let mut sentences = Vec::new();
    for line in card.lines() {
        let (lead, has) = (line.lead.get(), line.leader_has);
        let (way, who) =
            if lead > 0 { ("ahead", "you have") } else { ("behind", "the leader has") };
        let start = if sentences.is_empty() { "If" } else { "Otherwise, if" };
        let mut when =
            format!("{start} you are {} or more {way}", words::grouped(lead.unsigned_abs().into()));
        if has.get() > 0 {
            when += &format!(" and {who} {} or more", words::score(has));
        }
        sentences.push(format!(
            "{when}, bank {}.",
            by_dice(card.dice(), "left", &|dice| line.bank_at(dice))
        ));
    }
    let mut prose = sentences.join(" ") + " Go by the banked scores.";
    if card.has_last_turn {
        prose += " Skip this in the last round.";
    }
    if card.farkle_counts() > 1 {
        prose += " Skip it after two farkles in a row.";
    }
    (!sentences.is_empty()).then_some(Section {
        heading: "Far ahead or behind",
        prose,
        table: Table::None,
    })
}

/// When to start the last round, if there is one.
pub fn finish(card: &FarkleCard, rules: &Rules) -> Option<Section> {
    let Some(RuleValue::Number(target)) = rules.value("target").filter(|_| card.has_finish())
    else {
        return None;
    };
    let (gift, lead) = match card.gives_excess {
        true => (" Points past it go to whoever is last.", "that would be left after that gift"),
        false => ("", "that it would give you"),
    };
    let prose = format!(
        "If banking all that scores would take you to {}, the others can still catch you.{gift} So \
         go by the lead {lead}, in place of your turn's total: bank {}. Skip this in the last round.",
        words::score(Score::new(target)),
        by_dice(card.dice(), "left", &|dice| card.finish_at(dice)),
    );
    Some(Section { heading: "Reaching the target", prose, table: Table::None })
}

/// The rule that comes before all others.
pub fn ending(card: &FarkleCard) -> Section {
    let mut prose = "Before all else, bank if it wins the game.".to_owned();
    if card.has_last_turn {
        prose += " In the last round, never bank until that puts you in the lead.";
    }
    if card.must_land {
        prose += " Leave out any keep that would pass the target, if you have another.";
    }
    Section { heading: "At the end", prose, table: Table::None }
}
