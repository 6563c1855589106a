//! A page of headed sections, as text or on paper.

use serde::Serialize;

use crate::svg::{Colour, Font, Svg};
use crate::words::{self, Align};

/// A label, and a cell for each number of dice.
const COLUMNS: usize = 7;

/// As wide as A4 and as high as Letter, so that it prints on either.
const PAPER: (f64, f64) = (794.0, 1056.0);
const MARGIN: f64 = 56.0;
/// The width of a table's first column.
const LABEL: f64 = 150.0;
const STRIPE: Colour = Colour(0xf0, 0xf3, 0xf6);

/// The most characters in a line of prose: in a terminal, and on paper in the largest type.
const TEXT_LINE: usize = 80;
const LINE: usize = 88;
const LARGEST_TYPE: f64 = 14.0;
/// The least distance between lines, for type of size 1.
const LEADING: f64 = 1.25;
/// The height that the sections share.
const BODY: f64 = PAPER.1 - 140.0;

/// The columns that a list is set in. Each value stands just before its name.
const LIST_COLUMNS: usize = 3;
const LIST_VALUE: f64 = 58.0;
const LIST_GAP: f64 = 10.0;

pub struct Page {
    pub title: String,
    pub rules_name: String,
    pub sections: Vec<Section>,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct Section {
    pub heading: &'static str,
    pub prose: String,
    pub table: Table,
}

#[derive(Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", content = "rows", rename_all = "snake_case")]
pub enum Table {
    None,
    /// The first row heads the columns.
    Headed(Vec<Vec<String>>),
    /// Names and their values, read down each column in turn.
    List(Vec<[String; 2]>),
}

impl Table {
    fn rows(&self) -> Vec<Vec<String>> {
        match self {
            Self::None => Vec::new(),
            Self::Headed(rows) => rows.clone(),
            Self::List(items) => {
                let height = items.len().div_ceil(LIST_COLUMNS);
                let row = |row| items[row..].iter().step_by(height).flatten().cloned().collect();
                (0..height).map(row).collect()
            }
        }
    }

    fn is_name(&self, column: usize) -> bool {
        column == 0 || matches!(self, Self::List(_)) && column.is_multiple_of(2)
    }

    /// Where a name starts or a value ends, in a row of so many `cells`.
    fn across(&self, column: usize, cells: usize) -> f64 {
        let (left, width) = (MARGIN + 6.0, PAPER.0 - 2.0 * MARGIN - 12.0);
        match self {
            Self::List(_) => {
                let names = left + width * (column / 2) as f64 / LIST_COLUMNS as f64 + LIST_VALUE;
                if self.is_name(column) { names } else { names - LIST_GAP }
            }
            _ if column == 0 => left,
            _ => left + LABEL + (width - LABEL) * column as f64 / (cells.max(3) - 1) as f64,
        }
    }
}

impl Page {
    pub fn text(&self) -> String {
        let mut text = format!("{}\nRules: {}\n", self.title, self.rules_name);
        for Section { heading, prose, table } in &self.sections {
            let prose = wrapped(prose, TEXT_LINE).join("\n");
            text += &format!("\n{}\n{prose}\n", heading.to_uppercase());
            let align = |column| if table.is_name(column) { Align::Left } else { Align::Right };
            let padded = |row: &Vec<String>| {
                std::array::from_fn(|at| row.get(at).cloned().unwrap_or_default())
            };
            let rows = Vec::from_iter(table.rows().iter().map(padded));
            if !rows.is_empty() {
                text += "\n";
                text += &words::columns::<COLUMNS>(std::array::from_fn(align), &rows);
            }
        }
        text
    }

    /// The lines that the sections take in type of this size, with their headings and gaps.
    fn lines(&self, size: f64) -> f64 {
        let lines = |section: &Section| {
            wrapped(&section.prose, line_length(size)).len() + section.table.rows().len() + 2
        };
        self.sections.iter().map(lines).sum::<usize>() as f64
    }

    pub fn svg(&self) -> Svg {
        let mut svg = Svg::new(PAPER, &self.title);
        svg.text((MARGIN, 66.0), Font::new(28.0).bold(), &self.title);
        let grey = Font::new(14.0).colour(Colour::GREY);
        svg.text((MARGIN, 88.0), grey, &rules_line(&self.rules_name));
        // A full card is set smaller, so that it stays on one page.
        let mut size = LARGEST_TYPE;
        while self.lines(size) * size * LEADING > BODY {
            size -= 0.5;
        }
        let pitch = (BODY / self.lines(size)).min(24.0);
        let (font, mut y) = (Font::new(size), 92.0);
        for Section { heading, prose, table } in &self.sections {
            y += 1.6 * pitch;
            svg.text((MARGIN, y), Font::new(size + 4.0).bold(), heading);
            for line in wrapped(prose, line_length(size)) {
                y += pitch;
                svg.text((MARGIN, y), font, &line);
            }
            y += 0.4 * pitch;
            for (number, row) in table.rows().iter().enumerate() {
                if number % 2 == 1 {
                    svg.rect((MARGIN, y), (PAPER.0 - 2.0 * MARGIN, pitch), STRIPE);
                }
                let is_header = number == 0 && matches!(table, Table::Headed(_));
                let font = if is_header { font.bold() } else { font };
                for (column, cell) in row.iter().enumerate() {
                    let at = (table.across(column, row.len()), y + pitch / 2.0 + 0.35 * size);
                    svg.text(at, if table.is_name(column) { font } else { font.right() }, cell);
                }
                y += pitch;
            }
        }
        svg
    }
}

fn line_length(size: f64) -> usize {
    (LINE as f64 * LARGEST_TYPE / size) as usize
}

/// The rules' name, cut to one line of a picture.
pub fn rules_line(name: &str) -> String {
    format!("Rules: {}", words::shortened(name, LINE - 7))
}

fn wrapped(prose: &str, length: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in prose.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < length => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
