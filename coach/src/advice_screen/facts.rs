//! The facts of a moment, as chips to read and fields to change.

use serde::Serialize;
use setaside_solver::{Dice, Error, Fact, Position, Rules, Score, Setup};

use super::moment::Moment;
use crate::{terms::Terms, words};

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
        Fact::Offer => "offer".into(),
        Fact::OfferPoints => "offer-points".into(),
        other => format!("{other:?}").to_lowercase(),
    }
}

const DICE_KEY: &str = "dice";

impl Moment {
    /// The scores come first, with a field for every player that there could be.
    pub fn facts(&self, rules: &Rules) -> Vec<FactView> {
        let (said, has_scores) = (&self.setup, !self.setup.scores.is_empty());
        let board = self.clone().with_whole_hand().setup.check(rules);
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
                    let all =
                        Vec::from_iter((0..self.players()).filter_map(score).map(words::score));
                    let chip = match &all[..] {
                        [own, others @ ..] => format!("You {own} v {}", others.join(", ")),
                        [] => format!("Add {}", if rules.has_chips() { "chips" } else { "scores" }),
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
                    let (label, faces) = (Terms::of(rules).kept, said.kept.map(words::faces));
                    let chip = format!("{label}: {}", faces.as_deref().unwrap_or("none"));
                    let digits = said.kept.and_then(|kept| kept.to_string().parse().ok());
                    one(fact, &format!("{label}, as in 444"), digits, Some(chip))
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

    /// Takes the `values` of the fields. The roll stays, if it is still possible.
    pub fn with_facts(
        &self,
        rules: &Rules,
        values: &[(String, Option<i32>)],
    ) -> Result<Self, Error> {
        let entry = |key: &str| values.iter().find(|entry| entry.0 == key).map(|entry| entry.1);
        let value = |fact, player| entry(&key(fact, player)).flatten();
        let shown = Vec::from_iter(self.facts(rules).into_iter().flat_map(|fact| fact.fields));
        let is_new = |key: &str| {
            shown.iter().any(|old| old.key == key && entry(key).is_some_and(|new| new != old.value))
        };
        let is_changed = |fact, player| is_new(&key(fact, player));
        if let Some(count) = values
            .iter()
            .filter(|entry| !entry.0.starts_with("score"))
            .find_map(|entry| entry.1.filter(|&count| count < 0))
        {
            return Err(Error::Position(format!("only a score can be negative, as {count} is")));
        }
        let listed =
            (0..rules.most_players()).filter(|&p| entry(&key(Fact::Scores, p)).is_some()).count();
        let has_scores = (0..listed).any(|player| value(Fact::Scores, player).is_some());
        let players = if has_scores { listed } else { 1 };
        let mover = if self.mover < players { self.mover } else { 0 };
        let order = || (0..players).map(|seat| (seat, (mover + seat) % players));
        let start = Position::start(rules, players)?.scores();
        let score = |(_, p)| value(Fact::Scores, p).map(Score::new).or(start.get(p).copied());
        let scores = Vec::from_iter(order().filter_map(score));
        let is_same = scores == self.setup.scores;
        let count = |fact| value(fact, 0).map(|count| count as usize);
        let mut setup = Setup {
            scores,
            tied_later: if is_same { self.setup.tied_later.clone() } else { Vec::new() },
            turns_left: count(Fact::TurnsLeft).filter(|_| has_scores).map(|turns| turns as u32),
            seat: count(Fact::Seat).filter(|_| has_scores).or(rules.kits().map(|_| mover + 1)),
            offer_dice: count(Fact::Offer)
                .filter(|&dice| dice > 0 && count(Fact::TurnTotal).unwrap_or(0) == 0),
            turn_total: value(Fact::TurnTotal, 0).map(Score::new),
            kept: value(Fact::Kept, 0)
                .map(|faces| faces.to_string().parse::<Dice>())
                .transpose()?,
            is_badge_used: value(Fact::BadgeUsed, 0) == Some(1),
            ..Setup::new()
        };
        setup.offer_points = setup.offer_dice.and(value(Fact::OfferPoints, 0)).map(Score::new);
        if is_same && entry(&key(Fact::TurnsLeft, 0)).is_none() {
            setup.turns_left = self.setup.turns_left;
        }
        let (defaults, has) =
            (setup.check(rules)?.standings(), |fact| rules.facts().contains(&fact));
        for (seat, player) in order() {
            let given = |fact, default| value(fact, player).map_or(default, |count| count as u32);
            // A new score says whether its player is on the board, unless a penalty made it.
            let is_told = is_changed(Fact::OnBoard, player)
                || !is_changed(Fact::Scores, player)
                || defaults[seat].score.get() < 0;
            let (was_on, uses) = (defaults[seat].is_on_board, defaults[seat].badge_uses);
            let is_on = if is_told { given(Fact::OnBoard, was_on.into()) > 0 } else { was_on };
            let farkles = given(Fact::Farkles, 0);
            setup.on_board.extend((has(Fact::OnBoard) && (has_scores || !is_on)).then_some(is_on));
            setup
                .farkles
                .extend((has(Fact::Farkles) && (has_scores || farkles > 0)).then_some(farkles));
            setup
                .badge_uses
                .extend((has(Fact::BadgeUses) && has_scores).then(|| given(Fact::BadgeUses, uses)));
        }
        setup.check(rules)?;

        let cleared = Self::new(setup, mover);
        let mut next = Self { tapped: self.tapped.clone(), ..cleared.clone() };
        if next.setup.offer_dice.is_some()
            || next.setup.is_badge_used != self.setup.is_badge_used && !self.is_rolled(rules)
        {
            return Ok(cleared);
        } else if is_new(DICE_KEY) {
            next.setup.to_roll = entry(DICE_KEY).flatten().map(|dice| dice as usize);
            next.tapped.truncate(next.due(rules));
            return next.checked(rules);
        } else if self.is_rolled(rules) || !is_changed(Fact::Kept, 0) {
            let Setup { to_roll, slots, staying, .. } = self.setup.clone();
            next.setup = Setup { to_roll, slots, staying, ..next.setup };
        }
        Ok(next.checked(rules).unwrap_or(cleared))
    }
}
