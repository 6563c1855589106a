//! The keys of a Par rule file.

use crate::model::{
    keys::Keys,
    settings::{settings, words},
};
use crate::{Error, KeyKind as Kind};

pub const MOST_LIVES: i32 = 1000;

words! {
    /// How a game is decided.
    Ending {
        Rounds = "rounds": "After some rounds",
        Target = "target": "At a target",
        Chips = "chips": "When one player has all the chips",
        Lives = "lives": "When only one player has lives",
    }
}

words! {
    /// Who loses the lives that hits take.
    Victim {
        Next = "next": "The next player",
        Previous = "previous": "The previous player",
    }
}

words! {
    /// Which score wins a game by rounds.
    Winner {
        Highest = "highest": "The highest score",
        Lowest = "lowest": "The lowest score",
    }
}

words! {
    /// What a turn scores.
    TurnKind {
        Par = "par": "Its sum against par",
        Sum = "sum": "Its sum",
    }
}

words! {
    /// How a hit number is rolled for.
    Hits {
        Once = "once": "One roll",
        Chain = "chain": "A chain",
        Refill = "refill": "A chain, refilled",
    }
}

settings! {
    ending: Ending = Ending::KIND, Winning, "The game ends", "How the game is decided.";
    rounds: i32 = Kind::Number { least: 1, most: 1000 }, Winning, "Rounds",
        "The turns that each player has.";
    target: i32 = Kind::POSITIVE, Winning, "Target", "The first to reach this score wins.";
    floor: i32 = Kind::FLOOR, Winning, "Lowest score", "No score goes under this.";
    chips: i32 = Kind::POSITIVE, Winning, "Chips", "What each player starts with.";
    lives: i32 = Kind::Number { least: 1, most: MOST_LIVES }, Winning, "Lives",
        "The lives that each player starts with.";
    victim: Victim = Victim::KIND, Winning, "Victim", "Who loses the lives that hits take.";
    winner: Winner = Winner::KIND, Winning, "Winner", "Which score wins after the rounds.";
    dice: i32 = Kind::Number { least: 5, most: 6 }, Scoring, "Dice", "The dice in a full hand.";
    turn: TurnKind = TurnKind::KIND, Scoring, "A turn scores", "What comes of a turn's sum.";
    par: i32 = Kind::Number { least: 24, most: 36 }, Scoring, "Par",
        "The sum that scores nothing. Unless it is set, it follows the dice: 24 with five, and 30 with six.";
    hits: Hits = Hits::KIND, Scoring, "Hits",
        "How a hit number is rolled for. A chain goes on while every roll hits. Refilled, it goes on after all the dice have hit.";
    faces: [i32; 6] = Kind::ByFace { takes_multiples: false, most: 100 }, Scoring, "Faces", "What each face counts, from 0 to 100.";
    needs: String = Kind::Dice, Scoring, "Dice to qualify",
        "Dice, as in 14, without which a turn scores 0. They count nothing themselves.";
}

// The solver takes for granted that a turn matters only by the points that it scores, that a board
// is only the scores and the turns left, and that by rounds only the leads matter and no board comes
// twice. It has no slow path. So list a new key here only if it keeps all three, or is refused.
const _: fn(Settings) = |settings| {
    let Settings {
        ending: _,
        rounds: _,
        target: _,
        floor: _,
        chips: _,
        lives: _,
        victim: _,
        winner: _,
        dice: _,
        turn: _,
        par: _,
        hits: _,
        faces: _,
        needs: _,
    } = settings;
};

impl Settings {
    /// Reads `keys`, which need not set `par`.
    pub fn read_with_defaults(mut keys: Keys) -> Result<Self, Error> {
        let is_set = keys.0.contains_key("par");
        keys.0.entry("par").or_insert(24.into());
        let settings = Self::read(&keys)?;
        Ok(Self { par: if is_set { settings.par } else { settings.usual_par() }, ..settings })
    }

    /// The par that follows from the dice.
    pub fn usual_par(&self) -> i32 {
        6 * self.dice - 6
    }

    /// Refuses keys that contradict each other, where a turn needs so many dice to qualify.
    pub fn check(&self, needed: usize) -> Result<(), Error> {
        let (is_sum, is_lowest) = (self.turn == TurnKind::Sum, self.winner == Winner::Lowest);
        let (dice, most) = (self.dice, 6 * self.dice);
        let (key, problem) = if is_sum && matches!(self.ending, Ending::Lives | Ending::Chips) {
            (
                "turn",
                "is \"sum\", which never loses, so it cannot be played for lives or chips".into(),
            )
        } else if !is_sum && self.hits == Hits::Refill && self.ending != Ending::Lives {
            ("hits", "is \"refill\", which has no highest score, so it needs lives".into())
        } else if !is_sum && !(most - 6..=most).contains(&self.par) {
            let least = most - 6;
            (
                "par",
                format!(
                    "is from {least} to {most} with {dice} dice, so that a hit number is a face"
                ),
            )
        } else if is_lowest && self.ending != Ending::Rounds {
            ("winner", "is \"lowest\", which is only for a game by rounds".into())
        } else if is_lowest && needed > 0 {
            ("winner", "is \"lowest\", so with `needs` it would pay not to qualify".into())
        } else if needed >= dice as usize {
            ("needs", format!("has {needed} dice, which leaves none of the {dice} to score"))
        } else {
            return Ok(());
        };
        Err(Error::Rule { key, problem })
    }

    pub fn why_unused(&self, key: &str) -> Option<&'static str> {
        let (ending, is_sum) = (self.ending, self.turn == TurnKind::Sum);
        Some(match key {
            "rounds" if ending == Ending::Chips => "with chips, unless you play alone",
            "rounds" if ending == Ending::Lives => "with lives, unless you play alone",
            "rounds" if ending == Ending::Target => "unless `ending` is \"rounds\"",
            "target" | "floor" if ending != Ending::Target => "unless `ending` is \"target\"",
            "chips" if ending != Ending::Chips => "unless `ending` is \"chips\"",
            "lives" | "victim" if ending != Ending::Lives => "unless `ending` is \"lives\"",
            "par" | "hits" if is_sum => "unless `turn` is \"par\"",
            "faces" | "needs" if !is_sum => "unless `turn` is \"sum\"",
            _ => return None,
        })
    }
}
