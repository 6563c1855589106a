//! Errors as Python's exceptions, with the program's messages.

use pyo3::exceptions::{PyOSError, PyRuntimeError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use setaside_coach::facts::Misread;
use setaside_coach::rules::explain;
use setaside_solver::Error;

pub struct Failure(PyErr);

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl Failure {
    pub fn wrong_type(message: String) -> Self {
        Self(PyTypeError::new_err(message))
    }

    /// Says where the cause lies, in an exception of the same class.
    pub fn within(self, place: &str) -> Self {
        Python::attach(|py| {
            Self(PyErr::from_type(self.0.get_type(py), format!("{place}: {}", self.0.value(py))))
        })
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

/// An exception passes through the solver in this, and comes out as itself.
impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        Self::Store(Box::new(failure.0))
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<pythonize::PythonizeError> for Failure {
    fn from(error: pythonize::PythonizeError) -> Self {
        Self(error.into())
    }
}

/// A refusal that is worded already.
impl From<String> for Failure {
    fn from(message: String) -> Self {
        Self(PyValueError::new_err(message))
    }
}

impl From<Misread> for Failure {
    fn from(error: Misread) -> Self {
        match error {
            Misread::WrongKind(message) => Self::wrong_type(message),
            Misread::OutOfRange(_) => error.to_string().into(),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Store(cause) => Self(match cause.downcast::<PyErr>() {
                Ok(exception) => *exception,
                Err(cause) => PyOSError::new_err(cause.to_string()),
            }),
            error if error.is_input() => explain(&error).into(),
            error => Self(PyRuntimeError::new_err(error.to_string())),
        }
    }
}

impl From<setaside_tables::Error> for Failure {
    fn from(error: setaside_tables::Error) -> Self {
        match error.is_input() {
            true => error.to_string().into(),
            false => Self(PyOSError::new_err(error.to_string())),
        }
    }
}
