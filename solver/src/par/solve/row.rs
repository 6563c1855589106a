//! A row of the linear system for everyone's chances.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::par::rules::outcomes::ByOutcome;

/// One position's turn.
pub struct Row {
    pub chances: ByOutcome<f64>,
    /// The position that each score leads to; one past the last for those already solved.
    pub links: ByOutcome<u32>,
}

/// Links follow from the layout, so only the chances are saved.
impl Serialize for Row {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.chances)
    }
}

impl<'a> Deserialize<'a> for Row {
    fn deserialize<D: Deserializer<'a>>(from: D) -> Result<Self, D::Error> {
        let chances = Vec::deserialize(from)?[..].try_into().map_err(D::Error::custom)?;
        Ok(Self { chances, links: [0; _] })
    }
}
