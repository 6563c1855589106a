//! A page of headed sections, as text or on paper.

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

/// The most characters in a line of prose.
const LINE: usize = 88;

pub struct Page {
    pub title: String,
    pub rules_name: String,
    pub sections: Vec<Section>,
}

pub struct Section {
    pub heading: &'static str,
    pub prose: String,
    /// The first row heads the columns.
    pub table: Vec<Vec<String>>,
}

impl Page {
    pub fn text(&self) -> String {
        let mut text = format!("{}\nRules: {}\n", self.title, self.rules_name);
        let aligns =
            std::array::from_fn(|column| if column == 0 { Align::Left } else { Align::Right });
        for Section { heading, prose, table } in &self.sections {
            text += &format!("\n{}\n{}\n", heading.to_uppercase(), wrapped(prose).join("\n"));
            let padded = |row: &Vec<String>| {
                std::array::from_fn(|at| row.get(at).cloned().unwrap_or_default())
            };
            if !table.is_empty() {
                text += "\n";
                text += &words::columns::<COLUMNS>(
                    aligns,
                    &table.iter().map(padded).collect::<Vec<_>>(),
                );
            }
        }
        text
    }

    pub fn svg(&self) -> Svg {
        let mut svg = Svg::new(PAPER, &self.title);
        svg.text((MARGIN, 70.0), Font::new(28.0).bold(), &self.title);
        svg.text(
            (MARGIN, 94.0),
            Font::new(14.0).colour(Colour::GREY),
            &rules_line(&self.rules_name),
        );
        // A full card is set closer, so that it stays on one page.
        let lines = |section: &Section| wrapped(&section.prose).len() + section.table.len() + 2;
        let lines: usize = self.sections.iter().map(lines).sum();
        let pitch = ((PAPER.1 - 150.0) / lines as f64).min(26.0);
        let (font, mut y) = (Font::new(14.0), 100.0);
        for Section { heading, prose, table } in &self.sections {
            y += 1.6 * pitch;
            svg.text((MARGIN, y), Font::new(18.0).bold(), heading);
            for line in wrapped(prose) {
                y += pitch;
                svg.text((MARGIN, y), font, &line);
            }
            y += 0.4 * pitch;
            for (number, row) in table.iter().enumerate() {
                if number % 2 == 1 {
                    svg.rect((MARGIN, y), (PAPER.0 - 2.0 * MARGIN, pitch), STRIPE);
                }
                let (font, base) =
                    (if number == 0 { font.bold() } else { font }, y + pitch / 2.0 + 5.0);
                let span = (PAPER.0 - 2.0 * MARGIN - LABEL - 6.0) / (row.len().max(4) - 1) as f64;
                let across = |column: usize| MARGIN + LABEL + span * column as f64;
                for (column, cell) in row.iter().enumerate() {
                    match column {
                        0 => svg.text((MARGIN + 6.0, base), font, cell),
                        _ => svg.text((across(column), base), font.right(), cell),
                    }
                }
                y += pitch;
            }
        }
        svg
    }
}

/// The rules' name, cut to one line of a picture.
pub fn rules_line(name: &str) -> String {
    format!("Rules: {}", words::shortened(name, LINE - 7))
}

fn wrapped(prose: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in prose.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < LINE => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
