//! Chances against a count, with a colour and a name for each player.

use setaside_solver::MAX_PLAYERS;

use crate::svg::{Colour, Font, Point, Svg};
use crate::words;

/// After Okabe and Ito, whose colours stay apart for the colour-blind.
pub const COLOURS: [Colour; MAX_PLAYERS] = [
    Colour(0x00, 0x72, 0xb2),
    Colour(0xd5, 0x5e, 0x00),
    Colour(0x00, 0x9e, 0x73),
    Colour(0xcc, 0x79, 0xa7),
    Colour(0xe6, 0x9f, 0x00),
    Colour(0x56, 0xb4, 0xe9),
    Colour::INK,
    Colour(0x99, 0x99, 0x99),
];

const PAGE: Point = (960.0, 500.0);
const LEFT: f64 = 64.0;
const RIGHT: f64 = 690.0;
const TOP: f64 = 80.0;
const BOTTOM: f64 = 440.0;
const LABEL: Font = Font::new(12.0).colour(Colour::GREY);
const MOST_LETTERS: usize = 18;

pub struct Plot {
    svg: Svg,
    /// The count at the right, and the percentage at the top.
    ends: (usize, usize),
}

impl Plot {
    /// Axes up to `count` of what is `counted`, and to `percent`, which is a multiple of 4.
    pub fn new(title: &str, key: &str, (count, counted): (usize, &str), percent: usize) -> Self {
        let mut plot = Self { svg: Svg::new(PAGE, title), ends: (count, percent) };
        plot.svg.text((LEFT, 34.0), Font::new(20.0).bold(), title);
        plot.svg.text((LEFT, 56.0), LABEL, key);
        for mark in (0..=percent).step_by(percent / 4) {
            let (_, y) = plot.point((0, mark as f64 / 100.0));
            plot.svg.line(&[(LEFT, y), (RIGHT, y)], Colour::RULE, 1.0);
            plot.svg.text((LEFT - 8.0, y + 4.0), LABEL.right(), &format!("{mark}%"));
        }
        let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
        for mark in (0..=count).step_by(steps.find(|step| count / step <= 12).unwrap_or(1)) {
            let (x, _) = plot.point((mark, 0.0));
            plot.svg.text((x, BOTTOM + 20.0), LABEL.centred(), &mark.to_string());
        }
        plot.svg.text(((LEFT + RIGHT) / 2.0, BOTTOM + 42.0), LABEL.centred(), counted);
        plot
    }

    pub fn line(&mut self, through: impl Iterator<Item = (usize, f64)>, colour: Colour) {
        let points = Vec::from_iter(through.map(|at| self.point(at)));
        self.svg.line(&points, colour, 2.0);
    }

    pub fn dot(&mut self, at: (usize, f64), radius: f64, colour: Colour) {
        self.svg.circle(self.point(at), radius, colour);
    }

    /// Says whose colour is the `player`th.
    pub fn name(&mut self, player: usize, name: &str, figures: &str) {
        let (x, y) = (RIGHT + 24.0, TOP + 10.0 + 45.0 * player as f64);
        self.svg.line(&[(x, y - 4.0), (x + 18.0, y - 4.0)], COLOURS[player], 4.0);
        self.svg.text((x + 28.0, y), Font::new(13.0).bold(), &words::shortened(name, MOST_LETTERS));
        self.svg.text((x + 28.0, y + 16.0), LABEL, figures);
    }

    pub fn finish(self) -> String {
        self.svg.finish()
    }

    fn point(&self, (count, chance): (usize, f64)) -> Point {
        let (right, top) = (self.ends.0 as f64, self.ends.1 as f64 / 100.0);
        (LEFT + (RIGHT - LEFT) * count as f64 / right, BOTTOM - (BOTTOM - TOP) * chance / top)
    }
}
