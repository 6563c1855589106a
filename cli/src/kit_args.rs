//! The flags that give two players their own dice and badges.

use setaside_solver::{Error, Kit, Rules};

use crate::failure::Failure;

#[derive(Clone, clap::Args)]
#[command(
    next_help_heading = "Loaded dice and badges (see `setaside rules dice` and `rules badges`)"
)]
pub struct KitArgs {
    /// The mover's or first player's dice, slot by slot, as in weighted,5xpie; the rest are ordinary
    #[arg(long = "dice", value_name = "LIST")]
    own_dice: Option<String>,
    /// The opponent's dice
    #[arg(long, value_name = "LIST")]
    their_dice: Option<String>,
    /// The mover's or first player's badge, and the uses that it has left [default: all]
    #[arg(long, value_name = "NAME[:N]")]
    badge: Option<String>,
    /// The opponent's badge
    #[arg(long, value_name = "NAME[:N]")]
    their_badge: Option<String>,
}

impl KitArgs {
    fn flags(&self) -> [(&'static str, Option<&str>); 4] {
        [
            ("--dice", self.own_dice.as_deref()),
            ("--badge", self.badge.as_deref()),
            ("--their-dice", self.their_dice.as_deref()),
            ("--their-badge", self.their_badge.as_deref()),
        ]
    }

    pub fn is_empty(&self) -> bool {
        self.flags().iter().all(|(_, text)| text.is_none())
    }

    pub fn has_own_dice(&self) -> bool {
        self.own_dice.is_some()
    }

    /// The flags that are given, as they were typed.
    pub fn text(&self) -> String {
        self.flags()
            .iter()
            .filter_map(|(flag, text)| Some(format!(" {flag} {}", (*text)?)))
            .collect()
    }

    /// `rules` with these kits, where the mover is in `seat`.
    pub fn apply(&self, rules: Rules, seat: usize) -> Result<Rules, Failure> {
        if self.is_empty() {
            return Ok(rules);
        }
        if rules.value("first_dice").is_none() {
            let game = rules.game_name();
            return Err(Failure::Input(format!(
                "loaded dice and badges are for Farkle, and these rules are for {game}"
            )));
        }
        let mut kits = rules.kits().cloned().unwrap_or_default();
        let [own_dice, own_badge, their_dice, their_badge] = self.flags();
        let [first, second] = &mut kits;
        let (own, theirs) = if seat == 2 { (second, first) } else { (first, second) };
        for (kit, dice, badge) in [(own, own_dice, own_badge), (theirs, their_dice, their_badge)] {
            change(kit, dice, Kit::with_dice)?;
            change(kit, badge, Kit::with_badge)?;
        }
        Ok(rules.with_kits(&kits[0], &kits[1])?)
    }
}

fn change(
    kit: &mut Kit,
    (flag, text): (&str, Option<&str>),
    with: fn(Kit, &str) -> Result<Kit, Error>,
) -> Result<(), Failure> {
    if let Some(text) = text {
        *kit = with(kit.clone(), text).map_err(|error| Failure::from(error).within(flag))?;
    }
    Ok(())
}
