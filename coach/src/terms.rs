//! Each game's own words. Everything else in this crate speaks of any game through them.

use setaside_solver::{Action, Game, Objective, Position, Rules, Score};

use crate::words;

/// A line that can be typed in a game, and what it means.
type Help = (&'static str, &'static str);

pub struct GameWords {
    /// The headings over the turn's total, over the chance that players weigh beside a choice's
    /// value, and over the total before a roll.
    pub total: &'static str,
    pub side_chance: &'static str,
    pub total_before: &'static str,
    /// The heading over everyone's scores, and over a column that has one in each row.
    pub scores: &'static str,
    pub score: &'static str,
    /// What play for points is after, to be followed by "a turn".
    pub aim: &'static str,
    /// A turn's result, to follow the player's name.
    pub scored: fn(i32) -> String,
    /// Whether a last turn is told by the score to beat, and not by the points that take the lead.
    pub names_score_to_beat: bool,
    /// What the dice that a setup keeps are called.
    pub kept: &'static str,
    /// What a turn is worth so many of.
    pub unit: &'static str,
    /// How many decimals expected points have.
    pub decimals: usize,
    /// What players ask about, however badly it ranks.
    pub asked_about: Action,
    /// Whether it is a surprise to leave dice that could be kept, which advice then names.
    pub names_dice_left: bool,
    /// Whether the scores need the goal beside them to make sense.
    pub names_goal: bool,
    /// Whether `bank` alone may be taken for the best bank, when that is not the advice.
    pub has_bare_bank: bool,
    /// A turn's total so far, to follow "with".
    pub aside: fn(Score) -> String,
    /// The button that ends a turn on this total.
    pub finish: fn(Score) -> String,
    /// The button in its place when the turn cannot be ended, and the key that enters a result.
    pub cannot_finish: &'static str,
    pub enter_result: &'static str,
    pub mean_turn: fn(f64) -> String,
    /// Whether a number that was typed could be a whole turn's result.
    pub could_be_result: fn(&Rules, i32) -> bool,
    pub roll_help: Help,
    pub keep_help: &'static [Help],
    pub result_help: Help,
    pub score_help: Help,
}

const FARKLE: GameWords = GameWords {
    total: "turn total",
    side_chance: "farkle risk",
    total_before: "in hand",
    scores: "Scores",
    score: "score",
    aim: "the most points",
    scored: |points| format!("scores {points}"),
    names_score_to_beat: false,
    kept: "Open set",
    unit: "points",
    decimals: 1,
    asked_about: Action::Roll,
    names_dice_left: true,
    names_goal: false,
    has_bare_bank: true,
    aside: |total| format!("{} at stake", words::score(total)),
    finish: |total| format!("Bank {}", words::score(total)),
    cannot_finish: "Cannot bank",
    enter_result: "Bank",
    mean_turn: |mean| words::grouped(mean.round() as u64),
    could_be_result: |rules, number| number % rules.step().get() == 0,
    roll_help: ("115234", "the roll just made"),
    keep_help: &[
        ("keep 11", "set these aside and roll on"),
        ("bank 115", "set these aside and bank; `bank` alone makes the best bank"),
    ],
    result_help: ("+450, farkle", "a whole turn, by its result"),
    score_help: ("score Bob 4200", "correct a score; +100 or -100 changes it by that much"),
};

const PAR: GameWords = GameWords {
    total: "sum",
    side_chance: "makes par",
    total_before: "sum aside",
    scored: |points| format!("scores {points:+}"),
    kept: "Dice aside",
    decimals: 2,
    asked_about: Action::Bank,
    names_dice_left: false,
    names_goal: true,
    has_bare_bank: false,
    aside: |sum| format!("a sum of {sum} aside"),
    finish: |sum| format!("Finish on {sum}"),
    cannot_finish: "Cannot stop",
    enter_result: "Score",
    mean_turn: |mean| format!("{mean:+.2}"),
    could_be_result: |_, number| number < 100,
    roll_help: ("65521", "the roll just made, or the roll for the hit number"),
    keep_help: &[("keep 65", "set these aside and roll the rest")],
    result_help: ("+6, -2, +0", "a whole turn, by its result"),
    score_help: ("score Bob 12", "correct a score; +2 or -2 changes it, and =-2 sets it"),
    ..FARKLE
};

const PAR_LOWEST: GameWords = GameWords { aim: LOWEST.aim, names_score_to_beat: true, ..PAR };

const CHIPS: GameWords = GameWords { scores: "Chips", score: "chips", ..PAR };

const LIVES: GameWords = GameWords {
    scores: "Lives",
    score: "lives",
    aim: "the best balance of lives",
    scored: |lives| match lives {
        0 => "takes no lives, and loses none".to_owned(),
        1.. => format!("hits for {lives}"),
        _ => format!("is {} under par", -lives),
    },
    unit: "lives",
    roll_help: ("655421", "the roll just made, or each roll for the hit number"),
    result_help: ("+6, -2, +0", "a whole turn: the lives that its hits take, or that it loses"),
    score_help: ("score Bob 12", "correct a player's lives; +2 or -2 changes them"),
    ..PAR
};

const SUM: GameWords = GameWords {
    side_chance: "",
    scored: FARKLE.scored,
    names_score_to_beat: true,
    mean_turn: |mean| format!("{mean:.2}"),
    could_be_result: |_, number| number <= 600,
    roll_help: ("65521", "the roll just made"),
    result_help: ("+21, +0", "a whole turn, by its score"),
    score_help: ("score Bob 12", "correct a score; +2 or -2 changes it by that much"),
    ..PAR
};

const LOWEST: GameWords =
    GameWords { aim: "the fewest points", result_help: ("+6, +0", SUM.result_help.1), ..SUM };

const QUALIFYING: GameWords = GameWords {
    side_chance: "qualifies",
    roll_help: ("655421", SUM.roll_help.1),
    result_help: ("+21, +0", "a whole turn, by its score, which is 0 if it did not qualify"),
    ..SUM
};

impl GameWords {
    pub fn of(rules: &Rules) -> &'static Self {
        match rules.game() {
            Game::Farkle => &FARKLE,
            Game::Par if rules.has_lives() => &LIVES,
            Game::Par if rules.has_chips() => &CHIPS,
            Game::Par if rules.has_par() && rules.lowest_wins() => &PAR_LOWEST,
            Game::Par if rules.has_par() => &PAR,
            Game::Par if rules.lowest_wins() => &LOWEST,
            Game::Par if rules.needs().is_none() => &SUM,
            Game::Par => &QUALIFYING,
        }
    }

    /// The heading over the scores. A lone player has neither chips nor lives.
    pub fn scores_heading(position: &Position) -> &'static str {
        if position.objective() == Objective::Win { Self::of(position.rules()) } else { &PAR }
            .scores
    }
}
