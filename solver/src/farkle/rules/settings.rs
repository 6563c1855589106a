//! The keys of a Farkle rule file.

use super::kit::Kit;
use crate::model::settings::{settings, words};
use crate::{Dice, Error, KeyKind as Kind};

words! {
    /// Whether a player with hot dice may bank.
    HotDice {
        May = "may": "You may bank or roll on",
        Must = "must": "You must roll on",
    }
}

words! {
    /// Who wins among tied leaders.
    Tie {
        Split = "split": "The win is shared",
        First = "first": "The first there wins",
    }
}

words! {
    /// What the dice that a bank leaves are worth to the next player.
    HighStakes {
        Off = "off": "Off",
        Bonus = "bonus": "Starting at a bonus",
        Piggyback = "piggyback": "Starting at the total just banked",
    }
}

words! {
    /// What becomes of points past the target.
    Welfare {
        Off = "off": "Off",
        Excess = "excess": "The excess is given away",
        Exact = "exact": "The whole turn is given away",
    }
}

words! {
    /// Which of the legal keeps a player may choose.
    MustKeep {
        Any = "any": "Any dice that score",
        All = "all": "Every die that scores",
    }
}

words! {
    /// What passing the target does, where it must be hit exactly.
    ExactFinish {
        Off = "off": "Off",
        LoseTurn = "lose_turn": "Passing it loses the turn",
        Farkle = "farkle": "Passing it is a farkle",
    }
}

words! {
    /// What the game is played to.
    EndsAt {
        Target = "target": "At a target",
        Rounds = "rounds": "After some rounds",
    }
}

settings! {
    dice: i32 = Kind::Number { least: 5, most: 6 }, Scoring, "Dice",
        "A full hand has five dice or six.";
    singles: [i32; 6] = Kind::FACES, Scoring, "Single dice",
        "What one die scores, for each face from 1 to 6.";
    three_of_a_kind: [i32; 6] = Kind::FACES, Scoring, "Three of a kind",
        "What three dice of one face score.";
    four_of_a_kind: [i32; 6] = Kind::MULTIPLES, Scoring, "Four of a kind",
        "What four dice of one face score.";
    five_of_a_kind: [i32; 6] = Kind::MULTIPLES, Scoring, "Five of a kind",
        "What five dice of one face score.";
    six_of_a_kind: [i32; 6] = Kind::MULTIPLES, Scoring, "Six of a kind",
        "What six dice of one face score.";
    straight: i32 = Kind::POINTS, Scoring, "Straight", "One each of 1 to 6.";
    low_straight: i32 = Kind::POINTS, Scoring, "Low straight", "One each of 1 to 5.";
    high_straight: i32 = Kind::POINTS, Scoring, "High straight", "One each of 2 to 6.";
    three_pairs: i32 = Kind::POINTS, Scoring, "Three pairs", "Two each of three faces.";
    four_and_pair: i32 = Kind::POINTS, Scoring, "Four and a pair",
        "Four of one face and two of another.";
    two_triplets: i32 = Kind::POINTS, Scoring, "Two triplets", "Three each of two faces.";
    full_house: [i32; 6] = Kind::MULTIPLES, Scoring, "Full house",
        "Three of one face and two of another.";
    nothing: i32 = Kind::POINTS, Scoring, "Nothing at all",
        "A full hand with nothing to keep, which then counts as hot dice.";
    target: i32 = Kind::POSITIVE, Winning, "Target", "The score to reach.";
    opening: i32 = Kind::POINTS, Banking, "To get on the board",
        "A player's first bank must be at least this.";
    min_bank: i32 = Kind::POINTS, Banking, "Least bank", "Every bank must be at least this.";
    hot_dice: HotDice = HotDice::KIND, Banking, "Hot dice",
        "Whether you roll again when every die has scored.";
    farkle_penalty: i32 = Kind::POINTS, Banking, "Three farkles",
        "What a third farkle in a row costs.";
    floor: i32 = Kind::FLOOR, Banking, "Lowest score", "The penalty takes no score under this.";
    last_round: bool = Kind::Switch, Winning, "Last round",
        "When someone reaches the target, the others get one more turn.";
    tie: Tie = Tie::KIND, Winning, "A tie", "Who wins when the leaders finish level.";
    high_stakes: HighStakes = HighStakes::KIND, Variants, "High Stakes",
        "The dice that a bank leaves are offered to the next player.";
    high_stakes_bonus: i32 = Kind::POINTS, Variants, "High Stakes bonus",
        "The total that an offer starts at.";
    high_stakes_optional: bool = Kind::Switch, Variants, "Offers may be declined",
        "The next player may start afresh instead.";
    welfare: Welfare = Welfare::KIND, Variants, "Welfare",
        "Passing the target gives points to the player who is last.";
    must_keep: MustKeep = MustKeep::KIND, Scoring, "What you keep",
        "Whether you may leave dice that score.";
    add_on: bool = Kind::Switch, Scoring, "Adding on",
        "Later dice of a face add to three or more that are set aside.";
    wins_outright: Vec<Dice> = Kind::Patterns, Winning, "Wins at once",
        "A roll that holds these dice, such as 111111, wins the game.";
    spoils: Vec<Dice> = Kind::Patterns, Scoring, "Spoils a roll",
        "A roll that holds these dice, such as 2222, is a farkle.";
    roll_after_set: bool = Kind::Switch, Banking, "Roll on after a set",
        "You may not bank on a keep with three or more of one face.";
    pits: Vec<[i32; 2]> = Kind::Ranges, Banking, "Pits",
        "From a score in such a range, a bank must reach its end.";
    equal_turns: bool = Kind::Switch, Winning, "Equal turns",
        "When someone reaches the target, only that round is finished.";
    exact_finish: ExactFinish = ExactFinish::KIND, Winning, "Exact finish",
        "Only a bank that lands on the target wins.";
    ending: EndsAt = EndsAt::KIND, Winning, "The game ends", "How the game is decided.";
    rounds: i32 = Kind::Number { least: 1, most: 1000 }, Winning, "Rounds",
        "The turns that each player has.";
    combinations: Vec<(Dice, i32)> = Kind::Combinations, Scoring, "Your own combinations",
        "Further dice that score together, with their points, as in 1234=500.";
    barred: Vec<[i32; 2]> = Kind::Ranges, Banking, "Barred scores",
        "No bank may land in such a range.";
    bank_within: i32 = Kind::Number { least: 0, most: 6 }, Banking, "Most dice left at a bank",
        "You may bank only with at most this many dice left to roll. 0 is off.";
    most_rolls: i32 = Kind::Number { least: 0, most: 100 }, Banking, "Most rolls",
        "A turn has at most this many rolls. 0 is off.";
    high_stakes_on_board: bool = Kind::Switch, Variants, "Offers only on the board",
        "Nothing is offered to a player who has yet to make the opening.";
    jokers_alone: bool = Kind::Switch, Kits, "Jokers score alone",
        "Three or more jokers make a combination with no real die.";
    first_dice: String = Kind::DieList, Kits, "First player's dice",
        "Loaded dice for two players, as in weighted,5xpie.";
    second_dice: String = Kind::DieList, Kits, "Second player's dice", "The other player's.";
    first_badge: String = Kind::Badge, Kits, "First player's badge",
        "A badge from Kingdom Come, as in gold-warlord.";
    second_badge: String = Kind::Badge, Kits, "Second player's badge", "The other player's.";
}

impl Settings {
    pub fn is_by_rounds(&self) -> bool {
        self.ending == EndsAt::Rounds
    }

    /// Whether only a bank that lands on the target wins.
    pub fn must_land(&self) -> bool {
        self.welfare == Welfare::Exact || self.exact_finish != ExactFinish::Off
    }

    /// Refuses keys that contradict each other.
    pub fn check(&self) -> Result<(), Error> {
        let is_exact = self.exact_finish != ExactFinish::Off;
        let has_welfare = self.welfare != Welfare::Off;
        let is_too_long =
            |patterns: &[Dice]| patterns.iter().any(|dice| dice.len() > self.dice as usize);
        let no_target =
            "needs a target, and there is none when `ending` is \"rounds\": turn one of them off";
        let too_long = "has a pattern of six dice, and `dice` is 5";
        let faults = [
            ("welfare", has_welfare && self.is_by_rounds(), no_target),
            ("pits", !self.pits.is_empty() && self.is_by_rounds(), no_target),
            ("barred", !self.barred.is_empty() && self.is_by_rounds(), no_target),
            (
                "barred",
                self.barred.iter().any(|range| range[1] > self.target),
                "has a range that ends past the `target`: end it there or under it",
            ),
            ("exact_finish", is_exact && self.is_by_rounds(), no_target),
            ("equal_turns", self.equal_turns && self.is_by_rounds(), no_target),
            (
                "exact_finish",
                is_exact && has_welfare,
                "and `welfare` each say what passing the target does: turn one of them off",
            ),
            (
                "exact_finish",
                is_exact && self.equal_turns,
                "ends the game at once, and `equal_turns` finishes the round: turn one of them off",
            ),
            ("wins_outright", is_too_long(&self.wins_outright), too_long),
            ("spoils", is_too_long(&self.spoils), too_long),
            (
                "combinations",
                self.combinations.iter().any(|(dice, _)| dice.len() > self.dice as usize),
                too_long,
            ),
        ];
        match faults.into_iter().find(|&(_, is_met, _)| is_met) {
            Some((key, _, problem)) => Err(Error::Rule { key, problem: problem.into() }),
            None => Ok(()),
        }
    }

    /// The two players' kits, if a key names any dice or badge.
    pub fn kits(&self) -> Result<Option<[Kit; 2]>, Error> {
        let kit = |[dice, badge]: [(&'static str, &str); 2]| {
            let blame = |key| {
                move |error| Error::Within {
                    key: Some(key),
                    place: format!("`{key}` is wrong"),
                    cause: Box::new(error),
                }
            };
            let kit = Kit::default().with_dice(dice.1).map_err(blame(dice.0))?;
            kit.with_badge(badge.1).map_err(blame(badge.0))
        };
        let first = [("first_dice", &*self.first_dice), ("first_badge", &self.first_badge)];
        let second = [("second_dice", &*self.second_dice), ("second_badge", &self.second_badge)];
        if first.iter().chain(&second).all(|(_, text)| text.is_empty()) {
            return Ok(None);
        }
        let kits = [kit(first)?, kit(second)?];
        self.check_kits(&kits)?;
        Ok(Some(kits))
    }

    fn check_kits(&self, kits: &[Kit; 2]) -> Result<(), Error> {
        let dice = || kits.iter().flat_map(|kit| kit.dice().iter().enumerate());
        let refuse = |why: String| Err(Error::Unplayable(why));
        if let Some((_, die)) =
            dice().find(|&(slot, die)| slot >= self.dice as usize && die.name() != "ordinary")
        {
            return refuse(format!(
                "a player has five dice, so there is no slot for the die {die}"
            ));
        }
        if self.add_on && dice().any(|(_, die)| die.joker_face().is_some()) {
            return refuse(
                "a joker cannot be played: `add_on` does not say whether it joins a set".into(),
            );
        }
        Ok(())
    }

    pub fn why_unused(&self, key: &str) -> Option<&'static str> {
        let is_exact = self.welfare == Welfare::Exact;
        let has_last_turns = !self.must_land() && (self.last_round || self.equal_turns);
        let (is_unused, why) = match key {
            "target" | "floor" | "last_round" | "tie" if self.is_by_rounds() => {
                (true, "when `ending` is \"rounds\"")
            }
            "rounds" => (!self.is_by_rounds(), "unless `ending` is \"rounds\""),
            "last_round" if self.exact_finish != ExactFinish::Off => {
                (true, "with an `exact_finish`")
            }
            "last_round" if self.equal_turns && !is_exact => (true, "with `equal_turns`"),
            "six_of_a_kind" | "straight" | "three_pairs" | "four_and_pair" | "two_triplets" => {
                (self.dice == 5, "with five dice")
            }
            "floor" => {
                (self.farkle_penalty == 0, "without a `farkle_penalty`: the floor is then 0")
            }
            "last_round" | "equal_turns" => (is_exact, "when `welfare` is \"exact\""),
            "pits" => (
                self.pits.iter().map(|pit| pit[0]).min() >= Some(self.target),
                "at or above the `target`",
            ),
            "tie" => (!has_last_turns, "without a last round"),
            "high_stakes_bonus" => {
                (self.high_stakes != HighStakes::Bonus, "unless `high_stakes` is \"bonus\"")
            }
            "high_stakes_on_board" if self.high_stakes != HighStakes::Off => {
                (self.opening == 0, "without an `opening`")
            }
            "bank_within" => (self.most_rolls == 1, "when `most_rolls` is 1"),
            "high_stakes_optional" | "high_stakes_on_board" => {
                (self.high_stakes == HighStakes::Off, "when `high_stakes` is \"off\"")
            }
            "welfare" => (
                self.welfare == Welfare::Excess && !has_last_turns,
                "as \"excess\" without a last round",
            ),
            _ => return None,
        };
        is_unused.then_some(why)
    }
}
