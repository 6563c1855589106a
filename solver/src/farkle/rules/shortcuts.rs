//! What the solvers take for granted, and which keys make it untrue.
//!
//! A new key, or a new word for a key, does not compile until [`Shortcuts::of`] says what it breaks.

use super::{
    ending::has_last_round,
    settings::{EndsAt, ExactFinish, HighStakes, HotDice, MustKeep, Settings, Tie, Welfare},
};
use crate::Error;
use Shortcut::*;

/// A property of the rules that saves work. Three players are solved only where all of these hold
/// but the first two. Each says what two players get without it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shortcut {
    /// A turn is played as in `kcd`, for which badges are defined. Else a badge is refused.
    BadgesAreDefined,
    /// No turn lowers a score, so one pass solves a table. Else there are sweeps.
    ScoresNeverFall,
    /// A hand is only a number of dice. Else the graph of hands sends it to the general solver.
    HandsAreCounts,
    /// A bank short of the target adds to the mover's score, and to no other. Else the referee is
    /// asked about each, and rounds and offers are refused.
    BanksOnlyAdd,
    /// Of a bank that reaches the target, only the new score and the dice left matter. Else the
    /// referee is asked about each.
    FinishesGoByScore,
    /// Neither a bank's worth nor whether it is forced depends on the dice left. Else each hand
    /// has its own payoffs.
    BanksIgnoreDiceLeft,
    /// Somebody always wants, and is able, to finish. Else the boards that stall are sought out.
    PlayNeverStalls,
    /// It does not matter who went first. Else a board says whose turn it is.
    SeatsAreAlike,
    /// The mover may roll on at any total, and a larger bank may be better. Else `Referee::tail`
    /// says how the turn goes on.
    TurnsHaveNoCeiling,
    /// The totals that may be banked are the same at every score. Else `Referee::may_bank` says.
    LeastBankIsFixed,
    /// The game is played to a target. Else boards are numbered by the lead.
    EndsAtTarget,
    /// A `Board` holds all that later turns depend on, and `Layout` and `Leads` number all of it.
    BoardsTellAll,
    /// In a last round, a turn changes no other player's score, and those who have played matter
    /// only by their best score, how many share it, and the dice on offer.
    LastRoundGoesByBest,
}

const COUNT: usize = LastRoundGoesByBest as usize + 1;

/// The shortcuts whose slow path knows only these keys. Any other that breaks one is refused.
const KNOWN_BREAKS: [(Shortcut, &[&str]); 6] = [
    (ScoresNeverFall, &["farkle_penalty"]),
    (TurnsHaveNoCeiling, &["welfare", "exact_finish"]),
    (LeastBankIsFixed, &["pits", "barred"]),
    (EndsAtTarget, &["rounds"]),
    (BoardsTellAll, &[]),
    (LastRoundGoesByBest, &[]),
];

/// For each shortcut, the keys that break it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shortcuts(Box<[Vec<&'static str>; COUNT]>);

/// Lists every key: first those that break nothing, then the others, by their value.
macro_rules! broken_by {
    ($settings:ident; $($harmless:ident)*;
     $($key:ident { $($value:pat $(if $guard:expr)? => $broken:expr),* })*) => {{
        let Settings { $($harmless: _,)* $($key,)* } = $settings;
        let mut shortcuts = Shortcuts::default();
        $(let broken: &[Shortcut] = match $key { $($value $(if $guard)? => &$broken),* };
        broken.iter().for_each(|&shortcut| shortcuts.0[shortcut as usize].push(stringify!($key)));)*
        shortcuts
    }};
}

impl Shortcuts {
    /// `has_pits` is whether any pit is wider than the least bank.
    pub fn of(settings: &Settings, has_pits: bool) -> Self {
        broken_by! { settings;
            // These only change the picks in the graph of hands, or an amount.
            dice singles three_of_a_kind four_of_a_kind five_of_a_kind six_of_a_kind straight
            low_straight high_straight three_pairs four_and_pair two_triplets full_house nothing
            combinations jokers_alone target floor high_stakes_bonus high_stakes_optional
            // High Stakes has broken all that this would.
            high_stakes_on_board
            // Kits are for two players, and the solver compares the two sides' graphs itself.
            first_dice second_dice first_badge second_badge;

            last_round { false => [], true => [BadgesAreDefined] }
            tie { Tie::Split | Tie::First => [] }
            opening { 0 => [], _ => [BadgesAreDefined] }
            min_bank { 0 => [], _ => [BadgesAreDefined] }
            farkle_penalty { 0 => [], _ => [BadgesAreDefined, ScoresNeverFall] }
            high_stakes {
                HighStakes::Off => [],
                HighStakes::Bonus => [BadgesAreDefined, BanksIgnoreDiceLeft],
                HighStakes::Piggyback => [BadgesAreDefined, BanksIgnoreDiceLeft, FinishesGoByScore]
            }
            welfare {
                Welfare::Off => [],
                Welfare::Excess if !has_last_round(settings) => [BadgesAreDefined],
                Welfare::Excess => [BadgesAreDefined, PlayNeverStalls, TurnsHaveNoCeiling],
                Welfare::Exact => [BadgesAreDefined, PlayNeverStalls, TurnsHaveNoCeiling, FinishesGoByScore]
            }
            exact_finish {
                ExactFinish::Off => [],
                ExactFinish::LoseTurn | ExactFinish::Farkle =>
                    [BadgesAreDefined, PlayNeverStalls, TurnsHaveNoCeiling, FinishesGoByScore]
            }
            hot_dice {
                HotDice::May => [],
                HotDice::Must if settings.must_land() => [BadgesAreDefined, BanksIgnoreDiceLeft],
                HotDice::Must => [BadgesAreDefined]
            }
            must_keep { MustKeep::Any => [], MustKeep::All => [BadgesAreDefined] }
            add_on { false => [], true => [BadgesAreDefined, HandsAreCounts] }
            wins_outright { rolls if rolls.is_empty() => [], _ => [BadgesAreDefined, HandsAreCounts] }
            spoils { rolls if rolls.is_empty() => [], _ => [BadgesAreDefined] }
            roll_after_set { false => [], true => [BadgesAreDefined, HandsAreCounts] }
            pits {
                _ if has_pits => [BadgesAreDefined, LeastBankIsFixed],
                pits if pits.is_empty() => [],
                _ => [BadgesAreDefined]
            }
            barred { bars if bars.is_empty() => [], _ => [BadgesAreDefined, LeastBankIsFixed] }
            bank_within {
                0 => [],
                within if within + 1 >= settings.dice => [BadgesAreDefined],
                _ => [BadgesAreDefined, HandsAreCounts]
            }
            most_rolls { 0 => [], _ => [BadgesAreDefined, HandsAreCounts] }
            equal_turns {
                false => [],
                true if settings.must_land() => [BadgesAreDefined],
                true => [BadgesAreDefined, SeatsAreAlike]
            }
            ending { EndsAt::Target => [], EndsAt::Rounds => [BadgesAreDefined] }
            rounds { _ if settings.is_by_rounds() => [EndsAtTarget], _ => [] }
        }
    }

    #[inline]
    pub fn holds(&self, shortcut: Shortcut) -> bool {
        self.0[shortcut as usize].is_empty()
    }

    /// Refuses rules that break a shortcut for which they have no slow path.
    pub fn check(&self, has_badge: bool) -> Result<(), Error> {
        if has_badge && let Some(key) = self.0[BadgesAreDefined as usize].first() {
            return Err(Error::Unplayable(format!(
                "a badge cannot be worn: badges are defined for the preset kcd, and not with this `{key}`"
            )));
        }
        // The numbering of leads, and that of offers, rely on what a bank adds.
        let is_numbered = !(self.holds(EndsAtTarget) && self.holds(BanksIgnoreDiceLeft));
        let banks = is_numbered.then_some((BanksOnlyAdd, &[][..]));
        for (shortcut, known) in KNOWN_BREAKS.into_iter().chain(banks) {
            if let Some(&key) = self.0[shortcut as usize].iter().find(|key| !known.contains(key)) {
                let problem = format!("cannot be solved: the solver needs {shortcut:?}");
                return Err(Error::Rule { key, problem });
            }
        }
        Ok(())
    }

    /// Refuses the rules that only the two-player solver takes.
    pub fn check_for_three(&self) -> Result<(), Error> {
        self.0[ScoresNeverFall as usize + 1..].iter().flatten().next().map_or(Ok(()), |key| {
            Err(Error::TooLarge(format!("Farkle with `{key}` has tables for two players only")))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::farkle::solve::{boards::Boards, three, two};
    use crate::farkle::{Farkle, KitInPlay};
    use crate::{Control, Kit, Rules};

    /// `game`, as if it had a further key that breaks `shortcut`.
    fn without(game: &Farkle, shortcut: usize) -> Result<Farkle, Error> {
        let mut game = Farkle::new(game.settings.clone())?;
        game.referee.shortcuts.0[shortcut].push("new_key");
        game.referee.shortcuts.check(false)?;
        let in_play =
            KitInPlay::new(&game.settings, &game.scoring, &Kit::default(), &Kit::default());
        let player = in_play.into_player(&game.referee)?;
        Ok(Farkle { by_side: [player.clone(), player], ..game })
    }

    #[test]
    fn without_any_one_shortcut_a_game_has_the_same_values_or_is_refused() {
        let (control, mut solved) = (Control::new(), 0);
        for keys in [
            "farkle_penalty = 0\nlast_round = false",
            "farkle_penalty = 100\nfloor = -100",
            "farkle_penalty = 0\nhigh_stakes = 'bonus'\nhot_dice = 'must'",
            "farkle_penalty = 0\nending = 'rounds'\nrounds = 2",
        ] {
            let rules = Rules::from_toml(&format!("target = 600\nopening = 200\n{keys}")).unwrap();
            let game: &Farkle = rules.of().unwrap();
            let (values, boards) =
                (two::solve(game, false, &control).unwrap().0, Boards::new(game));
            for shortcut in 0..COUNT {
                let Ok(slow) = without(game, shortcut) else { continue };
                assert!(
                    shortcut == BadgesAreDefined as usize || three::cost(&slow, 3, false).is_err()
                );
                let (others, wider) =
                    (two::solve(&slow, false, &control).unwrap().0, Boards::new(&slow));
                for (place, value) in values.iter().enumerate() {
                    let gap = (others[wider.place(&boards.board(place))] - value).abs();
                    assert!(gap < 1e-9, "apart by {gap:e} without shortcut {shortcut}:\n{keys}");
                }
                solved += 1;
            }
        }
        assert_eq!(solved, 4 * (COUNT - KNOWN_BREAKS.len()) - 2);
    }
}
