//! The facts of a moment, as chips to read and fields to change.

use serde::Serialize;
use setaside_solver::{Fact, Rules, Score};

use super::moment::Moment;
use crate::{terms::GameWords, words};

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct FactView {
    /// What its chip says, if it bears on the answer.
    pub chip: Option<String>,
    pub fields: Vec<FactField>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct FactField {
    pub key: String,
    pub label: String,
    /// Dice are their digits, and a switch is 1 or 0.
    pub value: Option<i32>,
    pub is_switch: bool,
}

pub(super) fn name(player: usize) -> String {
    if player == 0 { "You".to_owned() } else { format!("Player {}", player + 1) }
}

/// The key of a fact's field. A list has one for each player, as in `score-0`.
pub(super) fn key(fact: Fact, player: usize) -> String {
    match fact {
        Fact::Scores => format!("score-{player}"),
        Fact::Farkles => format!("farkles-{player}"),
        Fact::OnBoard => format!("board-{player}"),
        Fact::BadgeUses => format!("uses-{player}"),
        Fact::TurnsLeft => "turns".into(),
        Fact::TurnTotal => "total".into(),
        Fact::RollsLeft => "rolls-left".into(),
        Fact::Offer => "offer".into(),
        Fact::OfferPoints => "offer-points".into(),
        other => format!("{other:?}").to_lowercase(),
    }
}

pub(super) const DICE_KEY: &str = "dice";

impl Moment {
    /// The scores come first, with a field for every player that there could be.
    pub fn facts(&self, rules: &Rules) -> Vec<FactView> {
        let (said, has_scores) = (&self.setup, !self.setup.scores.is_empty());
        let board = self.clone().with_whole_hand().setup.check(rules);
        let standings = board.as_ref().map_or(Vec::new(), |board| board.standings());
        let known = board.map_or_else(|_| said.clone(), |board| board.setup());
        let field = |key, label: &str, value| FactField {
            key,
            label: label.into(),
            value,
            is_switch: false,
        };
        let one = |fact, label: &str, value: Option<i32>, chip| FactView {
            chip,
            fields: vec![field(key(fact, 0), label, value)],
        };
        let each = |fact, label: &str, list: Vec<i32>| {
            let values = (0..list.len()).filter_map(|player| list.get(self.seat_of(player)));
            let is_switch = fact == Fact::OnBoard;
            let text = |&value: &i32| match is_switch {
                true => if value > 0 { "yes" } else { "no" }.to_owned(),
                false => value.to_string(),
            };
            let texts = Vec::from_iter(values.clone().map(text)).join(", ");
            let fields = values.enumerate().map(|(player, &value)| FactField {
                is_switch,
                ..field(key(fact, player), &format!("{}: {label}", name(player)), Some(value))
            });
            let short = words::capitalised(label.trim_end_matches(" in a row"));
            FactView {
                chip: (!list.is_empty()).then(|| format!("{short}: {texts}")),
                fields: fields.collect(),
            }
        };
        let counts = |list: &[u32]| Vec::from_iter(list.iter().map(|&count| count as i32));
        let (total, is_fresh) = (said.turn_total.unwrap_or_default(), said.turn_total.is_none());
        let view = |fact| {
            Some(match fact {
                Fact::Scores => {
                    let score = |p| (p < said.scores.len()).then(|| said.scores[self.seat_of(p)]);
                    let shown = |p| match standings.get(self.seat_of(p)) {
                        Some(standing) if !standing.has_score => score(p).map(|_| "–".to_owned()),
                        _ => score(p).map(words::score),
                    };
                    let all = Vec::from_iter((0..self.players()).filter_map(shown));
                    let chip = match &all[..] {
                        [own, others @ ..] => {
                            let stake =
                                words::stake(rules).map(|stake| match (own.as_str(), stake) {
                                    ("1", "lives") => " life".to_owned(),
                                    ("1", "chips") => " chip".to_owned(),
                                    _ => format!(" {stake}"),
                                });
                            format!(
                                "You {own}{} v {}",
                                stake.unwrap_or_default(),
                                others.join(", ")
                            )
                        }
                        [] => format!("Add {}", words::stake(rules).unwrap_or("scores")),
                    };
                    let fields = (0..rules.most_players())
                        .map(|p| field(key(fact, p), &name(p), score(p).map(Score::get)));
                    FactView { chip: Some(chip), fields: fields.collect() }
                }
                Fact::TurnTotal => {
                    let chip = Some(format!("{} in hand", words::score(total)));
                    let mut view =
                        one(fact, "Points in hand", said.turn_total.map(Score::get), chip);
                    let dice =
                        field(DICE_KEY.into(), "Dice in this roll", Some(self.due(rules) as i32));
                    view.fields.extend(rules.kits().is_none().then_some(dice));
                    view
                }
                Fact::Kept => {
                    let (label, faces) = (GameWords::of(rules).kept, said.kept.map(words::faces));
                    let chip = format!("{label}: {}", faces.as_deref().unwrap_or("none"));
                    let digits = said.kept.and_then(|kept| kept.to_string().parse().ok());
                    one(fact, &format!("{label}, as in 444"), digits, Some(chip))
                }
                Fact::RollsLeft => {
                    let rolls = said.rolls_left.map(|rolls| rolls as i32);
                    let chip = match rolls {
                        Some(0) => "Last roll".into(),
                        Some(rolls) => format!("Rolls after this: {rolls}"),
                        None if is_fresh => "First roll".into(),
                        None => "Add the rolls left".into(),
                    };
                    one(fact, "Rolls left after this one", rolls, Some(chip))
                }
                Fact::Farkles => each(fact, "farkles in a row", counts(&known.farkles)),
                Fact::OnBoard => {
                    each(fact, "on the board", known.on_board.iter().map(|&is| is.into()).collect())
                }
                Fact::BadgeUses => each(fact, "badge uses left", counts(&known.badge_uses)),
                Fact::TurnsLeft => {
                    let turns = known.turns_left.filter(|_| has_scores).map(|turns| turns as i32);
                    let label = "Turns left: everyone's, with this one";
                    one(fact, label, turns, turns.map(|turns| format!("Turns left: {turns}")))
                }
                Fact::Seat => {
                    let seat = known.seat.filter(|_| has_scores).map(|seat| seat as i32);
                    let label = "The roller's seat: 1 if they began the game";
                    one(fact, label, seat, seat.map(|seat| format!("Seat {seat}")))
                }
                Fact::Offer if is_fresh => {
                    let chip =
                        format!("Offer: {}", said.offer_dice.map_or("none".into(), words::dice));
                    one(fact, "Dice on offer", said.offer_dice.map(|dice| dice as i32), Some(chip))
                }
                Fact::OfferPoints if is_fresh => {
                    let chip = said.offer_points.map(|at| format!("{} on offer", words::score(at)));
                    one(fact, "Points on offer", said.offer_points.map(Score::get), chip)
                }
                _ => return None,
            })
        };
        let mut facts = Vec::from_iter(rules.facts().into_iter().filter_map(view));
        if said.is_badge_used {
            let used = field(key(Fact::BadgeUsed, 0), "The badge has changed this roll", Some(1));
            let fields = vec![FactField { is_switch: true, ..used }];
            facts.push(FactView { chip: Some("Badge used on this roll".into()), fields });
        }
        facts
    }
}
