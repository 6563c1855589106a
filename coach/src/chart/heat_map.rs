//! The banking total by both scores, as a grid of numbers or of colours.

use serde_json::json;
use setaside_solver::{BankMap, Score};

use super::{Chart, page, total_or_never};
use crate::svg::{Colour, Font, Svg};
use crate::words::{self, Align};

/// The most scores that are named along a side.
const LABELS: usize = 10;

/// From light to dark, so that the order survives a grey printer.
const SHADES: [Colour; 9] = [
    Colour(0xff, 0xff, 0xd9),
    Colour(0xed, 0xf8, 0xb1),
    Colour(0xc7, 0xe9, 0xb4),
    Colour(0x7f, 0xcd, 0xbb),
    Colour(0x41, 0xb6, 0xc4),
    Colour(0x1d, 0x91, 0xc0),
    Colour(0x22, 0x5e, 0xa8),
    Colour(0x25, 0x34, 0x94),
    Colour(0x08, 0x1d, 0x58),
];
const NEVER: Colour = Colour(0xb0, 0xb0, 0xb0);

const LEFT: f64 = 96.0;
const TOP: f64 = 112.0;
const SIDE: f64 = 600.0;

const MEANING: &str =
    "The least turn total at which banking is best for the win, with two players.";

pub fn heat_map(map: &BankMap, dice: usize, rules_name: &str) -> Chart {
    let when = if map.rolls_left.is_some() { "after the first roll " } else { "" };
    let title = format!("When to bank {when}with {} left to roll", words::dice(dice));
    let points =
        |row: &Vec<Option<Score>>| Vec::from_iter(row.iter().map(|total| total.map(Score::get)));
    Chart {
        sections: Vec::new(),
        text: format!(
            "{title}\nRules: {rules_name}\n{MEANING}\nYour score is on the left, and theirs on top.\n\n{}",
            grid(map)
        ),
        json: json!({
            "dice": dice,
            "scores": Vec::from_iter(map.scores.iter().map(|score| score.get())),
            "bank_at": Vec::from_iter(map.totals.iter().map(points)),
        }),
        svg: picture(map, &title, rules_name).finish(),
    }
}

fn labelled(map: &BankMap) -> Vec<usize> {
    (0..map.scores.len()).step_by(map.scores.len().div_ceil(LABELS)).collect()
}

fn grid(map: &BankMap) -> String {
    let shown = labelled(map);
    let line = |label: String, cell: &dyn Fn(usize) -> String| -> [String; LABELS + 1] {
        let mut cells = [label].into_iter().chain(shown.iter().map(|&other| cell(other)));
        std::array::from_fn(|_| cells.next().unwrap_or_default())
    };
    let score = |at: usize| words::score(map.scores[at]);
    let mut rows = vec![line(String::new(), &score)];
    for &own in &shown {
        rows.push(line(score(own), &|other| total_or_never(map.totals[own][other])));
    }
    words::columns([Align::Right; LABELS + 1], &rows)
}

/// The least and the most total of each shade. The shades cover about equal areas.
fn bands(map: &BankMap) -> Vec<(Score, Score)> {
    let mut totals: Vec<Score> = map.totals.iter().flatten().flatten().copied().collect();
    tiny_sort::stable::sort(&mut totals);
    let (mut bands, mut rest) = (Vec::new(), totals.as_slice());
    while let Some(&least) = rest.first() {
        let most = rest[rest.len().div_ceil(SHADES.len() - bands.len()) - 1];
        bands.push((least, most));
        rest = &rest[rest.partition_point(|&total| total <= most)..];
    }
    bands
}

fn picture(map: &BankMap, title: &str, rules_name: &str) -> Svg {
    let mut svg = Svg::new((LEFT + SIDE + 180.0, TOP + SIDE + 70.0), title);
    let (font, bottom) = (Font::new(13.0), TOP + SIDE);
    svg.text((LEFT, 44.0), Font::new(24.0).bold(), title);
    svg.text((LEFT, 70.0), font, MEANING);
    svg.text((LEFT, 90.0), font.colour(Colour::GREY), &page::rules_line(rules_name));

    let bands = bands(map);
    let shade =
        |band: usize| SHADES[band * (SHADES.len() - 1) / bands.len().saturating_sub(1).max(1)];
    let cell = SIDE / map.scores.len() as f64;
    for (own, row) in map.totals.iter().enumerate() {
        for (other, total) in row.iter().enumerate() {
            let fill =
                total.map_or(NEVER, |total| shade(bands.partition_point(|band| band.1 < total)));
            svg.rect((LEFT + other as f64 * cell, TOP + own as f64 * cell), (cell, cell), fill);
        }
    }
    for at in labelled(map) {
        let (score, middle) = (words::score(map.scores[at]), (at as f64 + 0.5) * cell);
        svg.text((LEFT + middle, bottom + 20.0), font.centred(), &score);
        svg.line(&[(LEFT + middle, bottom), (LEFT + middle, bottom + 5.0)], Colour::GREY, 1.0);
        svg.text((LEFT - 9.0, TOP + middle + 4.0), font.right(), &score);
        svg.line(&[(LEFT - 5.0, TOP + middle), (LEFT, TOP + middle)], Colour::GREY, 1.0);
    }
    svg.text((LEFT + SIDE / 2.0, bottom + 48.0), font.bold().centred(), "their score");
    svg.text((28.0, TOP + SIDE / 2.0), font.bold().centred().upwards(), "your score");

    let name = |&(least, most): &(Score, Score)| match least == most {
        true => words::score(least),
        false => format!("{} to {}", words::score(least), words::score(most)),
    };
    let never =
        map.totals.iter().flatten().any(Option::is_none).then(|| (NEVER, "never".to_owned()));
    let keys =
        bands.iter().enumerate().map(|(number, band)| (shade(number), name(band))).chain(never);
    svg.text((LEFT + SIDE + 22.0, TOP + 12.0), font.bold(), "bank at");
    for (number, (fill, name)) in keys.enumerate() {
        let y = TOP + 24.0 + 26.0 * number as f64;
        svg.rect((LEFT + SIDE + 22.0, y), (22.0, 22.0), fill);
        svg.text((LEFT + SIDE + 52.0, y + 16.0), font, &name);
    }
    svg
}
