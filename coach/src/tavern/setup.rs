//! The table that is played at, and each side's dice and badge.

use serde::{Deserialize, Serialize};
use setaside_solver::{Badge, Chooser, Control, Die, Error, Kit, RuleDraft, Rules};

use super::{SelectionView, catalogue::TABLES};

/// A game at one of the tables. Dice and badges are as the rule keys take them.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct TavernSetup {
    pub table: String,
    pub dice: String,
    pub badge: String,
    pub their_dice: String,
    pub their_badge: String,
}

/// A setup as its pickers show it.
#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct TavernView {
    /// Without any badge that its table does not allow.
    pub setup: TavernSetup,
    /// The die in each slot.
    pub dice: Vec<String>,
    pub their_dice: Vec<String>,
    /// The badges that can be worn at this table.
    pub badges: Vec<String>,
}

impl TavernSetup {
    fn allows(&self, badge: Badge) -> bool {
        TABLES.iter().any(|table| table.0 == self.table && table.1 == Some(badge.tier()))
    }

    pub fn view(mut self) -> Result<TavernView, Error> {
        let allowed = Badge::all().iter().filter(|&&badge| self.allows(badge));
        let badges = Vec::from_iter(allowed.map(|badge| badge.name().to_owned()));
        for worn in [&mut self.badge, &mut self.their_badge] {
            if !badges.contains(worn) {
                worn.clear();
            }
        }
        let names = |kit: Kit| kit.dice().iter().map(|die| die.name().to_owned()).collect();
        let slots = |list| Kit::default().with_dice(list).map(names);
        let (dice, their_dice) = (slots(&self.dice)?, slots(&self.their_dice)?);
        Ok(TavernView { setup: self, dice, their_dice, badges })
    }

    pub fn rules(&self) -> Result<Rules, Error> {
        let table = TABLES.iter().find(|table| table.0 == self.table);
        let (_, _, target) = table
            .ok_or_else(|| Error::NotCovered(format!("there is no table {:?}", self.table)))?;
        let kit = |dice, badge| Kit::default().with_dice(dice)?.with_badge(badge);
        let (own, theirs) =
            (kit(&self.dice, &self.badge)?, kit(&self.their_dice, &self.their_badge)?);
        RuleDraft::preset("kcd")?.set("target", &target.to_string())?.kits(&own, &theirs).build()
    }

    /// The best of `bag`, and of those `badges` that this table is played with.
    pub fn choose(
        &self,
        bag: &str,
        badges: &[String],
        control: &Control,
    ) -> Result<SelectionView, Error> {
        let badges =
            badges.iter().map(|name| name.parse()).collect::<Result<Vec<Badge>, Error>>()?;
        let rules = Self { dice: String::new(), badge: String::new(), ..self.clone() }.rules()?;
        let chooser = Chooser::new(&rules, Die::list(bag)?)
            .badges(badges.into_iter().filter(|&badge| self.allows(badge)));
        Ok(SelectionView::new(&chooser.listed(5).run(control)?, &rules))
    }
}
