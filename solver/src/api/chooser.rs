//! Choosing the dice and the badge to play with.

use crate::farkle::{
    Farkle,
    advise::choose::{self, KitOptions},
};
use crate::{Badge, Control, Die, Error, Rules, Selection};

/// Finds the best dice in a bag, by the first player's chance of winning. The bag always has
/// ordinary dice to spare.
///
/// ```
/// # use setaside_solver::{Chooser, Control, Die, Rules};
/// let rules = Rules::from_toml("extends = 'kcd'\ntarget = 1000")?;
/// let found = Chooser::new(&rules, Die::list("weighted,unlucky")?).run(&Control::new())?;
/// assert_eq!(Die::list_text(found.best[0].kit.dice()), "weighted,5xordinary");
/// assert_eq!(found.solved, found.possible);
/// # Ok::<(), setaside_solver::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Chooser {
    rules: Rules,
    options: KitOptions,
}

impl Chooser {
    /// The kits that are listed unless [`Chooser::listed`] says otherwise.
    pub const DEFAULT_LISTED: usize = 8;

    /// For a player with `bag`, against the second player's kit in `rules`, or else ordinary dice.
    pub fn new(rules: &Rules, bag: Vec<Die>) -> Self {
        let [own, theirs] = rules.kits().cloned().unwrap_or_default();
        let badges = own.badge().into_iter().collect();
        let options = KitOptions {
            dice: bag,
            badges,
            own,
            theirs,
            tries_all: false,
            listed: Self::DEFAULT_LISTED,
        };
        Self { rules: rules.clone(), options }
    }

    /// Chooses among these badges too, beside any that the first player has in the rules.
    #[must_use]
    pub fn badges(mut self, badges: impl IntoIterator<Item = Badge>) -> Self {
        for badge in badges {
            let known = &mut self.options.badges;
            known.extend(Some(badge).filter(|badge| !known.contains(badge)));
        }
        self
    }

    /// Solves every kit, however long that takes, and not only the likeliest.
    #[must_use]
    pub fn trying_all(mut self) -> Self {
        self.options.tries_all = true;
        self
    }

    /// Lists this many kits at most.
    #[must_use]
    pub fn listed(mut self, most: usize) -> Self {
        self.options.listed = most;
        self
    }

    /// Makes the choice.
    ///
    /// # Errors
    /// The rules are not for Farkle or take no badge, the work is past a limit, or
    /// `control` cancels it.
    pub fn run(&self, control: &Control) -> Result<Selection, Error> {
        let game = self.rules.of::<Farkle>();
        let game = game.ok_or_else(|| {
            let game = self.rules.game();
            Error::NotCovered(format!("dice are chosen for Farkle, and these rules are for {game}"))
        })?;
        choose::choose(game, &self.options, control)
    }
}
