//! Saving a long solve as it goes, so that it can be taken up again.

use std::{
    io::{self, BufReader, BufWriter, Write},
    sync::{Arc, atomic::Ordering::Relaxed},
};

use bincode::{config::legacy, serde as codec};
use serde::{Serialize, de::DeserializeOwned};

use crate::{Checkpoints, Control, numeric::memory::AtomicValue};

/// Whether a saved number is a chance, with room for the rounding of single precision.
pub(crate) fn is_chance(number: f64) -> bool {
    (-1e-4..=1.0 + 1e-4).contains(&number)
}

/// Whether `saved` can be these `values`, at some point of their solve.
pub(crate) fn can_be(saved: &[AtomicValue], values: &[AtomicValue]) -> bool {
    saved.len() == values.len() && saved.iter().map(AtomicValue::get).all(is_chance)
}

pub(crate) fn restore(saved: Vec<AtomicValue>, values: &[AtomicValue]) {
    values.iter().zip(saved).for_each(|(value, saved)| value.set(saved.get()));
}

/// Whether a saved number can be the distance between two chances that have yet to settle.
pub(crate) fn is_gap(number: f64) -> bool {
    (0.0..=4.0).contains(&number)
}

impl Control {
    /// WebAssembly can set none, and saying so here keeps the encoding out of its download.
    fn kept(&self) -> Option<&dyn Checkpoints> {
        self.checkpoints.as_deref().filter(|_| cfg!(not(target_family = "wasm")))
    }

    pub(crate) fn is_save_due(&self) -> bool {
        self.kept().is_some_and(Checkpoints::is_due)
    }

    /// Saves `state`, if a save is due.
    pub(crate) fn checkpoint(&self, state: &impl Serialize) {
        if self.is_save_due() {
            self.save(state);
        }
    }

    pub(crate) fn save(&self, state: &impl Serialize) {
        let Some(kept) = self.kept() else { return };
        kept.save(&|bytes| {
            let mut bytes = BufWriter::with_capacity(1 << 16, bytes);
            codec::encode_into_std_write(state, &mut bytes, legacy()).map_err(io::Error::other)?;
            bytes.flush()
        });
    }

    /// The state in the last checkpoint. One that this solve cannot have saved, as `is_possible`
    /// judges, is reported and left aside.
    pub(crate) fn resume<T: DeserializeOwned>(
        &self,
        is_possible: impl FnOnce(&T) -> bool,
    ) -> Option<T> {
        let bytes = self.kept().filter(|_| !self.has_resumed.load(Relaxed))?.load()?;
        let state = codec::decode_from_std_read(&mut BufReader::new(bytes), legacy());
        let state = state.ok().filter(is_possible);
        match state {
            Some(_) => self.has_resumed.store(true, Relaxed),
            None => self.report_bad_checkpoint(),
        }
        state
    }

    /// Runs `solve`, and once more from the start if a checkpoint led it to a result that
    /// `is_astray`: numbers that are each in range can still be wrong together.
    pub(crate) fn solve_or_restart<T>(
        &self,
        solve: impl Fn(&Self) -> T,
        is_astray: impl FnOnce(&T) -> bool,
    ) -> T {
        let mut control = self.clone();
        control.has_resumed = Arc::default();
        let result = solve(&control);
        if !(control.has_resumed.load(Relaxed) && is_astray(&result)) {
            return result;
        }
        drop(result);
        self.report_bad_checkpoint();
        solve(&control)
    }
}
