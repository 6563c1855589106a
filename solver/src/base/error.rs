//! Everything that can go wrong, by kind.

/// Why rules, a position or a solve were refused. The message names the cause.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Text that is not dice, or dice that cannot have been rolled in this position.
    #[error("{0}")]
    Dice(String),
    /// A rule file that is not TOML.
    #[error("{0}")]
    Syntax(String),
    /// A name that nothing of its kind has.
    #[error("there is no {kind} {name:?}")]
    #[non_exhaustive]
    Unknown {
        /// What it was to name.
        kind: NameKind,
        /// The name as given.
        name: String,
        /// The name as it was looked up, such as `devils-hed` for `Devil's Hed`.
        slug: String,
    },
    /// Another error, in a part of the rules.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Within {
        /// The key that is wrong, if it is known.
        key: Option<&'static str>,
        /// The key or the line, in words.
        place: String,
        /// What is wrong there.
        cause: Box<Error>,
    },
    /// A rule with a value that it cannot take.
    #[error("`{key}` {problem}")]
    #[non_exhaustive]
    Rule {
        /// The rule's key.
        key: &'static str,
        /// What is wrong with its value.
        problem: String,
    },
    /// Rules that do not make a game.
    #[error("under these rules {0}")]
    Unplayable(String),
    /// Players, scores or other facts that do not describe a game in progress, or a move that
    /// cannot be made in one.
    #[error("{0}")]
    Position(String),
    /// A game record with a wrong line.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Record {
        /// The number of the line, from 1.
        line: usize,
        /// What is wrong with it.
        cause: Box<Error>,
    },
    /// Strategies, or a number of games, that cannot be simulated.
    #[error("{0}")]
    Simulation(String),
    /// A move of a [`Bot`](crate::Bot) that the rules do not allow.
    #[error("the bot that is player {} cannot play `{made}`: {problem}", .player + 1)]
    #[non_exhaustive]
    IllegalMove {
        /// The bot's place in the list of players, from 0.
        player: usize,
        /// The move, as in `keep 15`.
        made: String,
        /// Why it is not allowed.
        problem: String,
    },
    /// A condition that does not fit the columns of an export.
    #[error("{0}")]
    Filter(String),
    /// A game that is past a limit on size or work.
    #[error("{0}")]
    TooLarge(String),
    /// A question that the rules or the table at hand do not cover.
    #[error("{0}")]
    NotCovered(String),
    /// A game so slow to end that its values did not settle.
    #[error("games under these rules last too long to solve: values still move by {0:.1e}")]
    Unsettled(f64),
    /// The solver's threads could not be started.
    #[error("cannot start the solver's threads: {0}")]
    Threads(String),
    /// The work was stopped by [`Control::cancel_when`](crate::Control::cancel_when).
    #[error("the work was cancelled")]
    Cancelled,
    /// A [`Store`](crate::Store) failed.
    #[error("{0}")]
    Store(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Whether the input was wrong or over a limit, so that only other input can help.
    pub fn is_input(&self) -> bool {
        !matches!(self, Self::Threads(_) | Self::Cancelled | Self::Store(_))
    }

    pub(crate) fn unknown(kind: NameKind, name: &str, slug: &str) -> Self {
        let [name, slug] = [name, slug].map(|text| text.trim().chars().take(60).collect());
        Self::Unknown { kind, name, slug }
    }

    pub(crate) fn no_table() -> Self {
        Self::NotCovered("this position needs a table".into())
    }
}

/// What a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each is named for its type")]
pub enum NameKind {
    Preset,
    RuleKey,
    Die,
    Badge,
}

impl std::fmt::Display for NameKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Preset => "preset",
            Self::RuleKey => "rule",
            Self::Die => "die",
            Self::Badge => "badge",
        })
    }
}

/// Refuses a position or a move.
pub(crate) fn refuse<T>(why: impl Into<String>) -> Result<T, Error> {
    Err(Error::Position(why.into()))
}

pub(crate) fn megabytes(bytes: f64) -> String {
    match bytes {
        ..1e6 => format!("{:.0} KB", (bytes / 1e3).ceil()),
        ..1e9 => format!("{:.0} MB", (bytes / 1e6).ceil()),
        ..1e12 => format!("{:.1} GB", bytes / 1e9),
        ..1e15 => format!("{:.1} TB", bytes / 1e12),
        _ => format!("{bytes:.1e} bytes"),
    }
}
