//! What any solve needs of the machine: threads, memory, checkpoints and limits.

pub(crate) mod accuracy;
pub(crate) mod checkpoint;
pub(crate) mod control;
pub(crate) mod cost;
pub(crate) mod parallel;
pub(crate) mod values;
pub(crate) mod verify;
