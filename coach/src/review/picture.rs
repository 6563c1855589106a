//! The chances through a game, as a line for each side.

use setaside_solver::{Chances, Match, Review};

use super::plot::{COLOURS, Plot};

/// A longer game is drawn by a sample of its standings, still several to a pixel.
const MOST_POINTS: usize = 2000;

/// A mistake that costs this much gets a dot.
const MARKED_COST: f64 = 0.01;

/// The picture, as SVG.
pub fn picture(game: &Match, review: &Review) -> String {
    let title = if review.is_exact { "Chance of winning" } else { "Estimated chance of winning" };
    let key = "A dot ends a turn with a mistake that cost a percentage point or more.";
    let key = format!("{}, after each turn. {key}", game.rules().game_name());
    let standings = &review.standings;
    let turns = standings.last().map_or(0, |last| last.turns).max(1);
    let mut plot = Plot::new(title, &key, (turns, "turns played"), 100);

    for (side, (account, colour)) in review.accounts.iter().zip(COLOURS).enumerate() {
        let point = |standing: &Chances| (standing.turns, standing.chances[side].number());
        plot.line(sample(standings).map(point), colour);
        let marked = account.mistakes.iter().filter(|mistake| mistake.cost() >= MARKED_COST);
        for mistake in marked {
            let after = standings.partition_point(|standing| standing.turns < mistake.turn);
            if let Some(standing) = standings.get(after) {
                plot.dot(point(standing), 4.5, colour);
            }
        }
        let (luck, loss) = (100.0 * account.luck, 100.0 * account.loss);
        plot.name(side, game.sides()[side].name(), &format!("luck {luck:+.1}, loss {loss:.1}"));
    }
    plot.finish()
}

/// The standings to draw: the first, the last, and evenly between.
pub(super) fn sample(standings: &[Chances]) -> impl Iterator<Item = &Chances> {
    let stretches = standings[1..].chunks(standings.len().div_ceil(MOST_POINTS));
    standings.first().into_iter().chain(stretches.filter_map(<[_]>::last))
}
