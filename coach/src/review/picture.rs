//! The chances through a game, as a line for each side.

use setaside_solver::{Chances, MAX_PLAYERS, Match, Review};

use crate::svg::{Colour, Font, Point, Svg};
use crate::words;

/// After Okabe and Ito, whose colours stay apart for the colour-blind.
const COLOURS: [Colour; MAX_PLAYERS] = [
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

/// A longer game is drawn by a sample of its standings, still several to a pixel.
const MOST_POINTS: usize = 2000;

/// A mistake that costs this much gets a dot.
const MARKED_COST: f64 = 0.01;

/// The picture, as SVG.
pub fn picture(game: &Match, review: &Review) -> String {
    let title = if review.is_exact { "Chance of winning" } else { "Estimated chance of winning" };
    let mut svg = Svg::new(PAGE, title);
    svg.text((LEFT, 34.0), Font::new(20.0).bold(), title);
    let key = "A dot ends a turn with a mistake that cost a percentage point or more.";
    svg.text((LEFT, 56.0), LABEL, &format!("{}, after each turn. {key}", game.rules().game()));
    let standings = &review.standings;
    let turns = standings.last().map_or(0, |last| last.turns).max(1);
    axes(&mut svg, turns);

    for (side, (account, colour)) in review.accounts.iter().zip(COLOURS).enumerate() {
        let point = |standing: &Chances| {
            (across(standing.turns, turns), down(standing.chances[side].number()))
        };
        svg.line(&sample(standings).map(point).collect::<Vec<_>>(), colour, 2.0);
        let marked = account.mistakes.iter().filter(|mistake| mistake.cost() >= MARKED_COST);
        for mistake in marked {
            let after = standings.partition_point(|standing| standing.turns < mistake.turn);
            if let Some(standing) = standings.get(after) {
                svg.circle(point(standing), 4.5, colour);
            }
        }
        let (x, y) = (RIGHT + 24.0, TOP + 10.0 + 45.0 * side as f64);
        svg.line(&[(x, y - 4.0), (x + 18.0, y - 4.0)], colour, 4.0);
        svg.text(
            (x + 28.0, y),
            Font::new(13.0).bold(),
            &words::shortened(game.sides()[side].name(), MOST_LETTERS),
        );
        let (luck, loss) = (100.0 * account.luck, 100.0 * account.loss);
        svg.text((x + 28.0, y + 16.0), LABEL, &format!("luck {luck:+.1}, loss {loss:.1}"));
    }
    svg.finish()
}

/// The standings to draw: the first, the last, and evenly between.
pub(super) fn sample(standings: &[Chances]) -> impl Iterator<Item = &Chances> {
    let stretches = standings[1..].chunks(standings.len().div_ceil(MOST_POINTS));
    standings.first().into_iter().chain(stretches.filter_map(<[_]>::last))
}

fn axes(svg: &mut Svg, turns: usize) {
    for percent in (0..=100).step_by(25) {
        let y = down(f64::from(percent) / 100.0);
        svg.line(&[(LEFT, y), (RIGHT, y)], Colour::RULE, 1.0);
        svg.text((LEFT - 8.0, y + 4.0), LABEL.right(), &format!("{percent}%"));
    }
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
    for turn in (0..=turns).step_by(steps.find(|step| turns / step <= 12).unwrap_or(1)) {
        svg.text((across(turn, turns), BOTTOM + 20.0), LABEL.centred(), &turn.to_string());
    }
    svg.text(((LEFT + RIGHT) / 2.0, BOTTOM + 42.0), LABEL.centred(), "turns played");
}

fn across(turn: usize, turns: usize) -> f64 {
    LEFT + (RIGHT - LEFT) * turn as f64 / turns as f64
}

fn down(chance: f64) -> f64 {
    BOTTOM - (BOTTOM - TOP) * chance
}
