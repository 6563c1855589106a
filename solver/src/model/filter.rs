//! A condition on one column of an export.

use super::typed::yes_or_no;
use crate::{Action, Cell, CellKind, Dice, Error, base::score::ungrouped};

#[derive(Clone, Debug)]
pub(crate) struct Filter {
    pub column: usize,
    wanted: Wanted,
}

#[derive(Clone, Debug)]
enum Wanted {
    Exactly(Cell),
    Between(f64, f64),
}

impl Filter {
    pub fn new(columns: &[String], name: &str, text: &str) -> Result<Self, Error> {
        let (name, text) = (name.trim().to_lowercase(), text.trim().to_lowercase());
        let Some(column) = columns.iter().position(|column| *column == name) else {
            let known = columns.join(", ");
            return Err(Error::Filter(format!("there is no column {name:?}, only {known}")));
        };
        let (wanted, expected) = match CellKind::of(&name) {
            CellKind::Dice => {
                let is_in_slots = columns.iter().any(|column| column == "slots") && name != "kept";
                let dice = if is_in_slots { Dice::in_slots(&text)? } else { text.parse()? };
                (Some(Wanted::Exactly(Cell::Dice(dice))), "dice")
            }
            CellKind::Action => (
                action(&text).map(Wanted::Exactly),
                "bank, roll, fresh, take, win, badge or farkle",
            ),
            CellKind::Flag => (yes_or_no(&text).map(Cell::Flag).map(Wanted::Exactly), "yes or no"),
            _ => (range(&text), "a number, or a rising range such as 300..900"),
        };
        match wanted {
            Some(wanted) => Ok(Self { column, wanted }),
            None => Err(Error::Filter(format!("`{name}` takes {expected}, not {text:?}"))),
        }
    }

    pub fn admits(&self, cell: Cell) -> bool {
        match (&self.wanted, cell) {
            (Wanted::Exactly(Cell::Dice(dice)), Cell::Empty) => dice.is_empty(),
            (Wanted::Exactly(wanted), _) => *wanted == cell,
            (&Wanted::Between(low, high), Cell::Whole(whole)) => {
                (low..=high).contains(&whole.into())
            }
            (&Wanted::Between(low, high), Cell::Number(number)) => (low..=high).contains(&number),
            _ => false,
        }
    }

    pub fn bounds(&self) -> impl Iterator<Item = f64> + use<> {
        let ends =
            if let Wanted::Between(low, high) = self.wanted { Some([low, high]) } else { None };
        ends.into_iter().flatten().filter(|end| end.is_finite())
    }
}

fn action(text: &str) -> Option<Cell> {
    let actions = [
        Action::Bank,
        Action::Roll,
        Action::Fresh,
        Action::Take,
        Action::Win,
        Action::Badge,
        Action::Farkle,
    ];
    actions.into_iter().find(|action| action.to_string() == text).map(Cell::Action)
}

fn range(text: &str) -> Option<Wanted> {
    let (low, high) = text.split_once("..").unwrap_or((text, text));
    let end = |end: &str, open| {
        if end.is_empty() { Some(open) } else { ungrouped(end.trim()).parse().ok() }
    };
    let (low, high) = (end(low, f64::NEG_INFINITY)?, end(high, f64::INFINITY)?);
    (low <= high && !text.is_empty()).then_some(Wanted::Between(low, high))
}
