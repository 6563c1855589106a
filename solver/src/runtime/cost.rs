//! What a solve takes, and the limits on it.

use crate::{Control, Error, base::error::megabytes};

/// The most memory that a solve may need.
const MAX_BYTES: f64 = 4e9;

/// The most time that a solve may be expected to take on one core.
pub(crate) const MAX_SECONDS: f64 = 4.0 * 3600.0;

/// What a solve takes. The numbers are floats, since refused ones can be astronomical.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub values: f64,
    pub bytes: f64,
    pub seconds: f64,
    /// The memory that verifying the table takes, beside its values.
    pub checking_bytes: f64,
}

impl Cost {
    /// Refuses to widen the table of a `known` solve to this one's, if that is past a limit.
    pub fn check_widening(
        self,
        known: Self,
        players: usize,
        control: &Control,
    ) -> Result<(), Error> {
        let bytes = self.bytes + known.table_bytes();
        Self { bytes, seconds: self.seconds - known.seconds, ..self }.within_limits(players)?;
        control.check_memory("solving the positions that the table lacks", bytes)
    }

    pub fn is_short(self) -> bool {
        self.seconds <= 10.0
    }

    pub fn table_bytes(self) -> f64 {
        8.0 * self.values
    }

    pub fn within_limits(self, players: usize) -> Result<Self, Error> {
        if self.bytes > MAX_BYTES {
            let (size, limit) = (megabytes(self.bytes), megabytes(MAX_BYTES));
            return Err(Error::TooLarge(format!(
                "solving this game for {players} players needs {size} of memory, and the limit is {limit}"
            )));
        }
        if self.seconds > MAX_SECONDS {
            let (hours, limit) = (self.seconds / 3600.0, MAX_SECONDS / 3600.0);
            return Err(Error::TooLarge(format!(
                "solving this game for {players} players needs about {hours:.1} hours of one core, \
                 and the limit is {limit}"
            )));
        }
        Ok(self)
    }
}
