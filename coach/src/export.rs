//! The rows of an export as text, for whatever writer the front end has.

use std::io::{self, Write};
use std::ops::Range;

use setaside_solver::Cell;

#[derive(Clone, Copy)]
pub enum Format {
    Csv,
    JsonLines,
}

impl Format {
    /// What goes before the first row.
    pub fn header(self, columns: &[String]) -> String {
        match self {
            Self::Csv => columns.join(",") + "\n",
            Self::JsonLines => String::new(),
        }
    }
}

/// Writes rows in turn. Most of a row is as in the last one, so that text is used again.
pub struct Lines<'a> {
    format: Format,
    columns: &'a [String],
    /// The last row, its text, and where each cell's text starts and ends.
    cells: Vec<(Cell, Range<usize>)>,
    text: Vec<u8>,
}

impl<'a> Lines<'a> {
    pub fn new(format: Format, columns: &'a [String]) -> Self {
        Self { format, columns, cells: Vec::new(), text: Vec::new() }
    }

    pub fn write(&mut self, out: &mut impl Write, row: &[Cell]) -> io::Result<()> {
        let Self { format, columns, cells, text } = self;
        let same = cells.iter().zip(row).take_while(|((last, _), cell)| last == *cell).count();
        cells.truncate(same);
        text.truncate(cells.last().map_or(0, |(_, place)| place.end));
        for (index, (column, &cell)) in columns.iter().zip(row).enumerate().skip(same) {
            match format {
                Format::Csv => text.extend((index > 0).then_some(b',')),
                Format::JsonLines => {
                    text.extend(if index == 0 { b"{\"" } else { b",\"" });
                    text.extend(column.as_bytes());
                    text.extend(b"\":");
                }
            }
            let start = text.len();
            match (cells[same..].iter().find(|(earlier, _)| *earlier == cell), *format) {
                (Some((_, place)), _) => text.extend_from_within(place.clone()),
                (None, Format::Csv) => write_cell(text, cell, "", "")?,
                (None, Format::JsonLines) => json_cell(text, cell)?,
            }
            cells.push((cell, start..text.len()));
        }
        text.extend(matches!(format, Format::JsonLines).then_some(b'}'));
        text.push(b'\n');
        out.write_all(text)
    }
}

fn json_cell(out: &mut impl Write, cell: Cell) -> io::Result<()> {
    match cell {
        Cell::Dice(dice) if dice.slots().is_some() => write!(out, "\"{dice}\""),
        Cell::Dice(dice) => Ok(serde_json::to_writer(out, &dice.faces().collect::<Vec<_>>())?),
        _ => write_cell(out, cell, "\"", "null"),
    }
}

/// No cell holds a user's text, so none needs escaping.
fn write_cell(out: &mut impl Write, cell: Cell, quote: &str, empty: &str) -> io::Result<()> {
    match cell {
        Cell::Whole(whole) => Ok(serde_json::to_writer(out, &whole)?),
        Cell::Number(number) => Ok(serde_json::to_writer(out, &number)?),
        Cell::Flag(flag) => write!(out, "{flag}"),
        Cell::Dice(dice) => write!(out, "{dice}"),
        Cell::Action(action) => {
            [quote, action.word(), quote].iter().try_for_each(|part| out.write_all(part.as_bytes()))
        }
        _ => out.write_all(empty.as_bytes()),
    }
}
