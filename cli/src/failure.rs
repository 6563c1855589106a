//! Why a command gave no answer, and the exit code that says so.

use std::fmt;
use std::process::ExitCode;

use setaside_coach::rules::explain;

/// One message for the user.
#[derive(Debug)]
pub enum Failure {
    /// The input is wrong or over a limit.
    Input(String),
    /// An answer that is printed already, and is itself bad news.
    InAnswer(String),
    /// Anything else.
    Other(String),
}

impl Failure {
    pub fn exit_code(&self) -> ExitCode {
        match self {
            Self::Input(_) => ExitCode::from(2),
            Self::InAnswer(_) | Self::Other(_) => ExitCode::FAILURE,
        }
    }

    /// Names the flag that would give what is missing, if one would.
    pub fn asking_for(self, flag: Option<&str>) -> Self {
        flag.map(|flag| Self::Input(format!("{self} ({flag})"))).unwrap_or(self)
    }

    /// Says where the cause lies: a file or a flag.
    pub fn within(self, place: impl fmt::Display) -> Self {
        match self {
            Self::Input(message) => Self::Input(format!("{place}: {message}")),
            Self::InAnswer(message) => Self::InAnswer(format!("{place}: {message}")),
            Self::Other(message) => Self::Other(format!("{place}: {message}")),
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Self::Input(message) | Self::InAnswer(message) | Self::Other(message)) = self;
        formatter.write_str(message)
    }
}

impl std::error::Error for Failure {}

impl From<setaside_solver::Error> for Failure {
    fn from(error: setaside_solver::Error) -> Self {
        match error {
            setaside_solver::Error::Store(cause) => {
                match cause.downcast::<setaside_tables::Error>() {
                    Ok(cause) => Self::from(*cause),
                    Err(cause) => match cause.downcast::<Self>() {
                        Ok(failure) => *failure,
                        Err(cause) => Self::Other(cause.to_string()),
                    },
                }
            }
            error if error.is_input() => Self::Input(explain(&error)),
            error => Self::Other(error.to_string()),
        }
    }
}

impl From<setaside_tables::Error> for Failure {
    fn from(error: setaside_tables::Error) -> Self {
        if error.is_input() {
            Self::Input(error.to_string())
        } else {
            Self::Other(error.to_string())
        }
    }
}
