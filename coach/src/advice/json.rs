//! The JSON of `keep` and `odds`. Scripts rely on these names.

use serde::Serialize;
use setaside_solver::{
    Action, Advice, Choice, Dice, Kit, Move, Objective, Plan, Spend, Standstill,
};

use super::{Naming, Question};
use crate::{slots, tables::table_bytes};

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct AdviceJson {
    #[cfg_attr(target_family = "wasm", tsify(type = r#""win" | "points""#))]
    objective: &'static str,
    exact: bool,
    /// Absent from an exact answer, and null where there can be no such table.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_family = "wasm", tsify(type = "TableCost | null"))]
    exact_table: Option<Option<TableCost>>,
    /// Only where it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    why: Option<String>,
    options: Vec<OptionJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    chances: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(target_family = "wasm", tsify(optional))]
    caveats: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(target_family = "wasm", tsify(type = r#""won" | "never_ends" | "no_bank_helps""#))]
    standstill: Option<&'static str>,
    assumptions: Vec<String>,
    rules: String,
}

/// The rough size of an exact table, and the time that one core takes to solve it.
#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct TableCost {
    bytes: u64,
    seconds: f64,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct OptionJson {
    /// The move that makes this choice.
    line: String,
    #[serde(flatten)]
    #[cfg_attr(target_family = "wasm", tsify(type = "Partial<KeepJson>"))]
    keep: Option<KeepJson>,
    #[serde(flatten)]
    #[cfg_attr(target_family = "wasm", tsify(type = "Partial<AfterJson>"))]
    turn: Option<AfterJson>,
    #[cfg_attr(
        target_family = "wasm",
        tsify(type = r#""roll" | "bank" | "win" | "badge" | "farkle" | "fresh" | "take""#)
    )]
    action: String,
    value: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    farkle_risk: Option<f64>,
    /// With an explanation: the value after a farkle, and after any other roll.
    #[serde(skip_serializing_if = "Option::is_none")]
    if_farkle: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    if_scores: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    par_chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    qualifying_chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    offered_dice: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gift: Option<GiftJson>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(target_family = "wasm", tsify(optional))]
    overshoots: bool,
    /// Whether the last roll ends the turn on a total that may not be banked.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(target_family = "wasm", tsify(optional))]
    forfeits: bool,
    /// The set that is open afterwards, under `add_on`.
    #[serde(skip_serializing_if = "Option::is_none")]
    kept: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    badge: Option<BadgeJson>,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct BadgeJson {
    #[cfg_attr(
        target_family = "wasm",
        tsify(type = r#""keep" | "bank" | "reroll" | "turn" | "again""#)
    )]
    r#use: &'static str,
    #[serde(flatten)]
    dice: SlotsJson,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct SlotsJson {
    slots: Vec<usize>,
    dice: Vec<String>,
    /// Those of the slots that show a joker.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(target_family = "wasm", tsify(optional))]
    jokers: Vec<usize>,
}

impl SlotsJson {
    fn new(dice: Dice, kit: &Kit) -> Self {
        let slots = slots::filled(dice);
        Self {
            dice: slots.iter().map(|&slot| kit.dice()[slot].name().to_owned()).collect(),
            jokers: slots::jokers(dice),
            slots: slots.iter().map(|slot| slot + 1).collect(),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct KeepJson {
    keep: Vec<u8>,
    points: i32,
    #[serde(flatten)]
    #[cfg_attr(target_family = "wasm", tsify(type = "Partial<SlotsJson>"))]
    slots: Option<SlotsJson>,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct AfterJson {
    turn_total: i32,
    dice_left: usize,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
struct GiftJson {
    seat: usize,
    points: i32,
}

pub(super) fn objective(advice: &Advice) -> &'static str {
    if advice.objective() == Objective::Win { "win" } else { "points" }
}

impl AdviceJson {
    /// `exact_table` is the table that would make an estimate exact, if there can be one.
    /// `naming` says how the front end gives each fact.
    pub fn new(
        question: &Question,
        advice: &Advice,
        why: Option<&str>,
        rules: &str,
        exact_table: Option<&Plan>,
        naming: &impl Naming,
    ) -> Self {
        let kit = question.position.kit();
        let option = |choice| OptionJson::new(choice, kit).explained(why.and(Some(choice)));
        let cost = |plan| TableCost { bytes: table_bytes(plan), seconds: plan.seconds() };
        Self {
            objective: objective(advice),
            exact: advice.is_exact(),
            exact_table: (!advice.is_exact()).then(|| exact_table.map(cost)),
            why: why.map(str::to_owned),
            options: advice.choices().iter().map(option).collect(),
            chances: advice
                .chances()
                .map(|chances| chances.iter().map(|chance| chance.number()).collect()),
            caveats: naming.caveats(question, advice),
            standstill: advice.standstill().map(|standstill| match standstill {
                Standstill::Won => "won",
                Standstill::NeverEnds => "never_ends",
                _ => "no_bank_helps",
            }),
            assumptions: naming.defaults(question, advice),
            rules: rules.to_owned(),
        }
    }
}

impl OptionJson {
    /// Adds what the `choice` is worth after each kind of roll, if it is given.
    #[must_use]
    pub fn explained(self, choice: Option<&Choice>) -> Self {
        let if_farkle = choice.and_then(Choice::if_farkle);
        Self { if_farkle, if_scores: choice.and_then(Choice::if_scores), ..self }
    }

    pub fn new(choice: &Choice, kit: Option<&Kit>) -> Self {
        let slots = kit.map(|kit| SlotsJson::new(choice.keep(), kit));
        let mut keep = slots::faces_rolled(choice.keep(), kit);
        tiny_sort::stable::sort(&mut keep);
        let is_start = matches!(choice.action(), Action::Fresh | Action::Take);
        let badge = choice.spend().zip(kit).map(|(spend, kit)| BadgeJson {
            r#use: match spend {
                Spend::Keep(_) => "keep",
                Spend::Bank(_) => "bank",
                Spend::Reroll(_) => "reroll",
                Spend::Turn(_) => "turn",
                _ => "again",
            },
            dice: SlotsJson::new(super::choice::dice_of(choice), kit),
        });
        Self {
            line: Move::from(choice).to_string(),
            keep: (!is_start).then(|| KeepJson { keep, points: choice.points().get(), slots }),
            kept: choice.open_set().map(|set| set.faces().collect()),
            badge,
            turn: (choice.action() != Action::Fresh).then(|| AfterJson {
                turn_total: choice.turn_total().get(),
                dice_left: choice.dice_left(),
            }),
            action: choice.action().to_string(),
            value: choice.value().number(),
            farkle_risk: choice.farkle_risk(),
            if_farkle: None,
            if_scores: None,
            par_chance: choice.par_chance(),
            qualifying_chance: choice.qualifying_chance(),
            offered_dice: choice.offered_dice(),
            gift: choice.gift().map(|gift| GiftJson { seat: gift.seat, points: gift.points.get() }),
            overshoots: choice.overshoots(),
            forfeits: choice.is_forfeit(),
        }
    }
}
