//! Saving a long solve as it goes, so that it can be taken up again.

use crate::{Control, Error, Store};

/// A place to keep the state of one [`Plan`](crate::Plan)'s solve: a list of numbers that only
/// the same version of this crate can read.
///
/// A solve that resumes gives the same table as one that was never interrupted.
pub trait Checkpoints: Send + Sync {
    /// The last state that was saved, if there is one, it is whole, and it has `count` numbers.
    fn load(&self, count: u64) -> Option<Box<dyn Store>>;

    /// Whether to save now. The solver asks whenever it could.
    fn is_due(&self) -> bool;

    /// Keeps `count` numbers from `state` in place of the last ones. The solve goes on whether
    /// or not this works.
    fn save(&self, count: u64, state: &dyn Store);
}

struct State<F>(F);

impl<F: Fn(usize) -> f64 + Send + Sync> Store for State<F> {
    fn read(
        &self,
        first: u64,
        values: &mut [f64],
    ) -> Result<(), Box<dyn std::error::Error + Send + Sync>> {
        values.iter_mut().zip(first as usize..).for_each(|(value, index)| *value = self.0(index));
        Ok(())
    }
}

impl Control {
    /// Saves a few `marks` of where the solve stands and `count` values, if a save is due.
    pub(crate) fn checkpoint(
        &self,
        marks: &[f64],
        count: usize,
        value: impl Fn(usize) -> f64 + Send + Sync,
    ) {
        if let Some(checkpoints) =
            self.checkpoints.as_ref().filter(|checkpoints| checkpoints.is_due())
        {
            let number = |index: usize| match index.checked_sub(marks.len()) {
                None => marks[index],
                Some(index) if index < count => value(index),
                Some(_) => 0.0,
            };
            checkpoints.save((marks.len() + count) as u64, &State(number));
        }
    }

    /// The marks of the last checkpoint, if there is one, after passing its values to `restore`.
    pub(crate) fn resume<const MARKS: usize>(
        &self,
        count: usize,
        mut restore: impl FnMut(usize, f64),
    ) -> Result<Option<[f64; MARKS]>, Error> {
        let saved = self
            .checkpoints
            .as_ref()
            .and_then(|checkpoints| checkpoints.load((MARKS + count) as u64));
        let Some(saved) = saved else { return Ok(None) };
        let (mut marks, mut run) = ([0.0; MARKS], vec![0.0; 1 << 16]);
        saved.read(0, &mut marks).map_err(Error::Store)?;
        for first in (0..count).step_by(run.len()) {
            let length = run.len().min(count - first);
            saved.read((MARKS + first) as u64, &mut run[..length]).map_err(Error::Store)?;
            run[..length].iter().zip(first..).for_each(|(&value, index)| restore(index, value));
        }
        Ok(Some(marks))
    }
}
