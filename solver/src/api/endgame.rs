//! Exact advice late in a game whose whole table takes long.

use std::sync::Arc;

use crate::{Plan, Position, Rules, Score, farkle::Farkle};

/// A whole game of fewer seconds than this is soon solved itself.
const LEAST_SECONDS: f64 = 2.0;

/// An endgame takes at most so many seconds, and this share of the whole game's.
const MOST_SECONDS: f64 = 4.0;
const MOST_SHARE: f64 = 0.125;

/// The boards of two Farkle players from some score up. Without a farkle penalty they depend on
/// no others, and are the same game with a lower target, so its table gives exact advice.
#[derive(Clone, Debug)]
pub struct Endgame {
    whole: Rules,
    plan: Plan,
    lowest_score: Score,
}

impl Endgame {
    /// The largest endgame that is quick to solve, if the whole game is not and has one.
    pub fn of(rules: &Rules) -> Option<Self> {
        Self::within(rules, |whole| {
            (whole > LEAST_SECONDS).then(|| MOST_SECONDS.min(whole * MOST_SHARE))
        })
    }

    fn within(rules: &Rules, seconds: impl Fn(f64) -> Option<f64>) -> Option<Self> {
        let (game, lowest_score) = rules.of::<Farkle>()?.endgame(seconds)?;
        let plan = Plan::new(&Rules(Arc::new(game)), 2).ok()?;
        Some(Self { whole: rules.clone(), plan, lowest_score })
    }

    /// The solve of the shorter game.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// A position of the whole game as one of the shorter, if it lies in the endgame. Both have
    /// the same advice.
    pub fn position(&self, position: &Position) -> Option<Position> {
        let rules = position.rules();
        let is_of_game = rules.same_game(&self.whole) && rules.kits() == self.whole.kits();
        let are_on_board = position.standings().iter().all(|seat| seat.is_on_board);
        if !(is_of_game && are_on_board && position.players() == 2) {
            return None;
        }
        let mut setup = position.setup();
        for score in &mut setup.scores {
            *score = Score::new(score.get() - self.lowest_score.get());
        }
        // A score under the lowest is now under the floor, and is refused.
        setup.check(self.plan.rules()).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Advisor, Control};

    #[test]
    fn an_endgame_gives_the_advice_of_the_whole_game() {
        let (mut random, control) = (fastrand::Rng::with_seed(1), Control::new());
        let boxed = [
            "tie = 'first'",
            "high_stakes = 'piggyback'",
            "welfare = 'excess'",
            "welfare = 'exact'",
            "exact_finish = 'farkle'",
            "equal_turns = true\nadd_on = true\nmin_bank = 200",
            "pits = [[100, 400], [800, 1300], [900, 1500], [1600, 1900]]",
            "barred = [[100, 400], [900, 1200], [1700, 2000]]\nmost_rolls = 3",
            "bank_within = 2\ncombinations = { 22 = 50 }\nbarred = [[1550, 2000]]",
        ];
        let kits = "first_dice = '6xodd'\nfirst_badge = 'gold-warlord'\n\
                    second_badge = 'tin-headstart'\nextends = 'kcd'";
        for keys in
            boxed.map(|keys| format!("{keys}\nextends = 'boxed'")).iter().chain([&kits.into()])
        {
            let rules = Rules::from_toml(&format!("target = 2000\n{keys}")).unwrap();
            let endgame = Endgame::within(&rules, |whole| Some(whole / 4.0)).unwrap();
            let [whole, end] = [&Plan::new(&rules, 2).unwrap(), endgame.plan()]
                .map(|plan| Advisor::with_table(plan.solve(&control).unwrap()));
            let mut compared = 0;
            while compared < 200 {
                let mut position = Position::start(&rules, 2).unwrap();
                for _ in 0..2000 {
                    let Some(made) = random.choice(position.legal_moves()) else { break };
                    let is_late = position.scores().iter().all(|score| score.get() >= 1000);
                    let short = endgame.position(&position);
                    assert_eq!(short.is_some(), is_late, "{position:?} under {keys}");
                    if let (Some(short), Ok(advice)) = (short, whole.advise(&position)) {
                        let other = end.advise(&short).unwrap();
                        assert_eq!(advice.choices().len(), other.choices().len());
                        for (one, other) in advice.choices().iter().zip(other.choices()) {
                            let gap = one.value().number() - other.value().number();
                            assert!(gap.abs() < 1e-9, "{gap:e} at {position:?} under {keys}");
                        }
                        compared += 1;
                    }
                    position.play(made).unwrap();
                }
            }
        }
    }

    #[test]
    fn only_a_long_game_whose_scores_never_fall_has_an_endgame() {
        let endgame = |text| Endgame::of(&Rules::from_toml(text).unwrap());
        for text in ["extends = 'boxed'", "extends = 'team'", "extends = 'par'"] {
            assert!(endgame(text).is_none(), "{text}");
        }
        let long = endgame("extends = 'boxed'\ntarget = 300000").unwrap();
        let late = crate::Setup::new().scores([298_000, 299_000].map(Score::new));
        let other = Rules::from_toml("extends = 'core'\ntarget = 300000").unwrap();
        assert!(long.position(&late.check(&long.whole).unwrap()).is_some());
        assert!(long.position(&late.check(&other).unwrap()).is_none());
        assert!((0.5..=MOST_SECONDS * 1.1).contains(&long.plan().seconds()));
    }
}
