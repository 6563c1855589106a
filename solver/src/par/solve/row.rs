//! A row of the linear system for everyone's chances.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// One position's turn.
pub struct Row {
    pub chances: Box<[f64]>,
    /// The position that each score leads to; one past the last for those already solved.
    pub links: Box<[u32]>,
}

/// Links follow from the layout, so only the chances are saved.
impl Serialize for Row {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(&self.chances)
    }
}

impl<'a> Deserialize<'a> for Row {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        Ok(Self { chances: Vec::deserialize(from)?.into(), links: Box::default() })
    }
}
