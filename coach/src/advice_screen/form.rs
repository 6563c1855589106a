//! Reading the fields of the facts, once the player has filled them in.

use setaside_solver::{Dice, Error, Fact, Position, Rules, Score, Setup};

use super::facts::{DICE_KEY, FactField, key};
use super::moment::Moment;

struct Form<'a> {
    values: &'a [(String, Option<i32>)],
    shown: Vec<FactField>,
}

impl Form<'_> {
    /// Nothing for a field that is absent, and `Some(None)` for one that is empty.
    fn entry(&self, key: &str) -> Option<Option<i32>> {
        self.values.iter().find(|entry| entry.0 == key).map(|entry| entry.1)
    }

    fn value(&self, fact: Fact, player: usize) -> Option<i32> {
        self.entry(&key(fact, player)).flatten()
    }

    fn count(&self, fact: Fact, player: usize) -> Option<u32> {
        self.value(fact, player).map(|count| count as u32)
    }

    fn is_changed(&self, key: &str) -> bool {
        let old = self.shown.iter().find(|field| field.key == key);
        old.zip(self.entry(key)).is_some_and(|(old, new)| old.value != new)
    }

    /// All but the lists that have defaults. `order` has the player in each seat.
    fn setup(&self, rules: &Rules, order: &[usize]) -> Result<Setup, Error> {
        let start = Position::start(rules, order.len())?.scores();
        let score = |&p| self.value(Fact::Scores, p).map(Score::new).or(start.get(p).copied());
        let with_scores = |fact| self.count(fact, 0).filter(|_| order.len() > 1);
        let offer = self.count(Fact::Offer, 0).filter(|&dice| dice > 0);
        let offer = offer.filter(|_| self.value(Fact::TurnTotal, 0).unwrap_or(0) == 0);
        let kept = self.value(Fact::Kept, 0).map(|faces| faces.to_string().parse::<Dice>());
        let seat = with_scores(Fact::Seat).map(|seat| seat as usize);
        Ok(Setup {
            scores: order.iter().filter_map(score).collect(),
            turns_left: with_scores(Fact::TurnsLeft),
            seat: seat.or(rules.kits().map(|_| order[0] + 1)),
            offer_dice: offer.map(|dice| dice as usize),
            offer_points: offer.and(self.value(Fact::OfferPoints, 0)).map(Score::new),
            turn_total: self.value(Fact::TurnTotal, 0).map(Score::new),
            kept: kept.transpose()?,
            rolls_left: self.count(Fact::RollsLeft, 0),
            is_badge_used: self.value(Fact::BadgeUsed, 0) == Some(1),
            ..Setup::new()
        })
    }

    /// Adds those lists. Without scores a default stays unsaid, so that advice warns of it.
    fn add_lists(&self, rules: &Rules, order: &[usize], setup: &mut Setup) -> Result<(), Error> {
        let says = |fact, is_news| rules.facts().contains(&fact) && (order.len() > 1 || is_news);
        for (default, &player) in setup.check(rules)?.standings().iter().zip(order) {
            let is_changed = |fact| self.is_changed(&key(fact, player));
            // A new score says whether its player is on the board, unless a penalty made it.
            let is_told = is_changed(Fact::OnBoard) || !is_changed(Fact::Scores);
            let told = self.count(Fact::OnBoard, player);
            let told = told.filter(|_| is_told || default.score.get() < 0);
            let is_on = told.map_or(default.is_on_board, |is_on| is_on > 0);
            let farkles = self.count(Fact::Farkles, player).unwrap_or(0);
            let uses = self.count(Fact::BadgeUses, player).unwrap_or(default.badge_uses);
            setup.on_board.extend(says(Fact::OnBoard, !is_on).then_some(is_on));
            setup.farkles.extend(says(Fact::Farkles, farkles > 0).then_some(farkles));
            setup.badge_uses.extend(says(Fact::BadgeUses, false).then_some(uses));
        }
        setup.check(rules).map(drop)
    }
}

impl Moment {
    /// Takes the `values` of the fields. The roll stays, if it is still possible.
    pub fn with_facts(
        &self,
        rules: &Rules,
        values: &[(String, Option<i32>)],
    ) -> Result<Self, Error> {
        let shown = self.facts(rules).into_iter().flat_map(|fact| fact.fields).collect();
        let form = Form { values, shown };
        let (scores, counts): (Vec<_>, Vec<_>) =
            values.iter().partition(|(key, _)| key.starts_with("score"));
        if let Some(count) = counts.iter().find_map(|entry| entry.1.filter(|&count| count < 0)) {
            return Err(Error::Position(format!("only a score can be negative, as {count} is")));
        }
        let players = if scores.iter().any(|entry| entry.1.is_some()) { scores.len() } else { 1 };
        let mover = if self.mover < players { self.mover } else { 0 };
        let order = Vec::from_iter((0..players).map(|seat| (mover + seat) % players));
        let mut setup = form.setup(rules, &order)?;
        if setup.scores == self.setup.scores {
            setup.tied_later = self.setup.tied_later.clone();
            setup.turns_left = setup.turns_left.or(self.setup.turns_left);
        }
        if !rules.facts().contains(&Fact::TurnTotal) && setup.kept == self.setup.kept {
            // The worth of a run of hits has no field.
            setup.turn_total = self.setup.turn_total;
        }
        if !form.is_changed(&key(Fact::TurnsLeft, 0)) {
            // The same rounds are left, however many now play them.
            let (old, new) = (self.players() as u32, players as u32);
            setup.turns_left = setup.turns_left.map(|turns| (turns * new + old / 2) / old);
        }
        let is_new = setup.scores != self.setup.scores && players > 1;
        if is_new && rules.is_one_round() && !form.is_changed(&key(Fact::TurnsLeft, 0)) {
            // Whoever has a score has played, and so has everyone who sits after them.
            let waiting = setup.scores[1..].iter().take_while(|score| score.get() == 0);
            // A 0 can be a finished turn too, so a correction never adds a turn.
            let known =
                self.setup.turns_left.filter(|&turns| turns > 0 && self.players() == players);
            setup.turns_left = Some((1 + waiting.count() as u32).min(known.unwrap_or(u32::MAX)));
        }
        form.add_lists(rules, &order, &mut setup)?;

        let cleared = Self::new(setup, mover);
        let mut next = Self { tapped: self.tapped.clone(), ..cleared.clone() };
        let drops_reroll = self.setup.staying.is_some() && !next.setup.is_badge_used;
        if next.setup.offer_dice.is_some() || drops_reroll {
            return Ok(cleared);
        } else if form.is_changed(DICE_KEY) {
            next.setup.to_roll = form.entry(DICE_KEY).flatten().map(|dice| dice as usize);
            next.tapped.truncate(next.due(rules));
            return next.checked(rules);
        } else if self.is_rolled(rules) || !form.is_changed(&key(Fact::Kept, 0)) {
            let Setup { to_roll, slots, staying, .. } = self.setup.clone();
            next.setup = Setup { to_roll, slots, staying, ..next.setup };
        }
        Ok(next.checked(rules).unwrap_or(cleared))
    }
}
