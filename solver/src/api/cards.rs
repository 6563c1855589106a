//! Cards and maps, each of which is for one game only.

use crate::{
    BankMap, Control, Error, FarkleCard, ParCard, Plan, Rules, Score, Table,
    farkle::Farkle,
    model::ruleset::Solvable,
    par::{Par, advise::card_duel, solve::layout::Layout},
};

/// The most scores along a side of a map that is to be drawn.
const MOST_DRAWN: i32 = 50;

fn needs(what: &str) -> Error {
    Error::NotCovered(what.into())
}

impl FarkleCard {
    /// The card for `rules`.
    ///
    /// # Errors
    /// The rules are not for Farkle, or under them a turn goes past the limit on scores, or its
    /// points do not settle.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        Self::of(farkle(rules)?, false).cloned()
    }

    /// A card that comes to at most five short rules.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn simple(rules: &Rules) -> Result<Self, Error> {
        Self::of(farkle(rules)?, true).cloned()
    }
}

fn farkle(rules: &Rules) -> Result<&Farkle, Error> {
    rules.of().ok_or_else(|| needs("this card needs rules for Farkle"))
}

impl BankMap {
    /// The map for a player with `dice` left to roll, with few enough scores to draw.
    ///
    /// # Errors
    /// The table is not for two Farkle players, there is no such hand, the table's store fails, or
    /// the threads of `control` cannot be started.
    pub fn new(table: &Table, dice: usize, control: &Control) -> Result<Self, Error> {
        let game = map_of(table.plan())?;
        Ok(Self::of(game, table.solved(), dice..=dice, MOST_DRAWN, control)?.remove(0))
    }

    /// The maps for one die left, two, and so on to a full hand, at every score.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn all(table: &Table, control: &Control) -> Result<Vec<Self>, Error> {
        let game = map_of(table.plan())?;
        Self::of(game, table.solved(), 1..=game.referee.full, i32::MAX, control)
    }

    /// Checks that [`Self::new`] would take the plan's table, so that no solve is wasted.
    pub fn check_plan(plan: &Plan) -> Result<(), Error> {
        map_of(plan).map(drop)
    }
}

fn map_of(plan: &Plan) -> Result<&Farkle, Error> {
    match plan.rules().of::<Farkle>() {
        None => {
            Err(needs(&format!("{} has no banking, and so no heat map", plan.rules().game_name())))
        }
        Some(_) if plan.players() != 2 || !plan.is_exact() => {
            Err(needs("a heat map needs an exact table for two players"))
        }
        Some(game) if game.referee.ending.rounds().is_some() || game.kits.is_some() => {
            Err(needs("a heat map is for a game to a target, with ordinary dice and no badge"))
        }
        Some(game) => Ok(game),
    }
}

impl ParCard {
    /// The card for `rules`.
    ///
    /// # Errors
    /// The rules are not for Par or its kin.
    pub fn new(rules: &Rules) -> Result<Self, Error> {
        Self::of_rules(rules, false)
    }

    /// A card with the same faces for any number of dice, and no sums.
    ///
    /// # Errors
    /// As for [`Self::new`].
    pub fn simple(rules: &Rules) -> Result<Self, Error> {
        Self::of_rules(rules, true)
    }

    fn of_rules(rules: &Rules, is_simple: bool) -> Result<Self, Error> {
        let game = rules.of().ok_or_else(|| needs("this card needs rules for Par"))?;
        Ok(Self::of(game, is_simple).clone())
    }

    /// The card's chance against one opponent who plays by `table`, when a coin decides who
    /// starts. Perfect play would have a half.
    ///
    /// # Errors
    /// The table is not for two Par players or is past a limit, or its store fails.
    pub fn win_chance(&self, table: &Table, control: &Control) -> Result<f64, Error> {
        let (game, layout) = duel_of(table.plan())?;
        card_duel::win_chance(game, &layout, &table.values, self, control)
    }

    /// Checks that [`Self::win_chance`] would take the plan's table, so that no solve is wasted.
    ///
    /// # Errors
    /// The plan is not for two Par players, or is past a limit.
    pub fn check_plan(plan: &Plan) -> Result<(), Error> {
        duel_of(plan).map(drop)
    }
}

fn duel_of(plan: &Plan) -> Result<(&Par, Layout), Error> {
    let (Some(game), 2) = (plan.rules().of::<Par>(), plan.players()) else {
        return Err(Error::NotCovered("this needs a table for two Par players".into()));
    };
    let layout = game.layout(plan.table_key);
    if plan.table_key != game.table_key(2, None)? {
        return Err(Error::NotCovered(
            "this needs the table for the starting chips or lives".into(),
        ));
    }
    if layout.value_count() > card_duel::MAX_VALUES {
        return Err(Error::TooLarge(format!(
            "a card's chance of winning is computed for tables of up to {} values",
            Score::new(card_duel::MAX_VALUES as i32).grouped()
        )));
    }
    Ok((game, layout))
}
