//! The plain turn solver for a batch of positions, in vector lanes. It tries every pick of every
//! hand at every total, so it can check the kernel, which drops most of them.

use fearless_simd::{Level, Simd};

use super::{hands::Hands, stakes::PayoffRows};
use crate::numeric::{
    lanes::{LANES, Lanes},
    wide::{Wide, vectorised},
};

/// A batch of solved turns, whose memory the next batch reuses.
#[derive(Default)]
pub struct EveryPick {
    width: usize,
    /// By total and hand: the value of rolling, and of the best course.
    rolling: Vec<Lanes>,
    after: Vec<Lanes>,
    /// By total: the least that stopping is worth, then what it is with each number of dice,
    /// and under a limit on rolls the same after the last.
    stops: Vec<Lanes>,
}

/// The stops to a total.
fn stride(hands: &Hands, turns: &[PayoffRows]) -> usize {
    1 + turns[0].width * (1 + usize::from(hands.most_rolls.is_some()))
}

impl EveryPick {
    /// Solves up to [`LANES`] turns for chances, which will be asked about up to the total `last`.
    pub fn solve(&mut self, level: Level, hands: &Hands, turns: &[PayoffRows], last: usize) {
        let rows = turns.iter().map(PayoffRows::rows).max().unwrap_or(0);
        let (width, stride) = (turns[0].width, stride(hands, turns));
        self.width = hands.width;
        self.rolling.resize((last + 1) * hands.width, Lanes::ZERO);
        self.after.resize(rows * hands.width, Lanes::ZERO);
        // A turn never reads past its own rows, so what an earlier batch left there can stay.
        self.stops.resize(rows * stride, Lanes::ZERO);
        for (lane, turn) in turns.iter().enumerate() {
            for (row, (stops, &least)) in
                self.stops.chunks_exact_mut(stride).zip(&turn.least).enumerate()
            {
                stops[0].0[lane] = least;
                (1..=width).for_each(|dice| stops[dice].0[lane] = turn.stop(row, dice));
                (1..stride - width)
                    .for_each(|dice| stops[width + dice].0[lane] = turn.ending(row, dice));
            }
        }
        vectorised!(level, simd => self.descend(simd, hands, turns, rows));
    }

    /// The value of rolling `hand` with `total` set aside.
    pub fn roll(&self, lane: usize, total: usize, hand: usize) -> f64 {
        self.rolling[total * self.width + hand].0[lane]
    }

    /// One turn's values by total and hand: of rolling, and of the best course.
    pub(super) fn lane(&self, lane: usize) -> [Vec<f64>; 2] {
        [&self.rolling, &self.after].map(|cells| cells.iter().map(|cell| cell.0[lane]).collect())
    }

    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, hands: &Hands, turns: &[PayoffRows], rows: usize) {
        let each = |number: fn(&PayoffRows) -> f64| {
            Lanes(std::array::from_fn::<_, LANES, _>(|lane| turns.get(lane).map_or(0.0, number)))
        };
        let farkle = each(|turn| turn.farkle).load(simd);
        let forced = each(|turn| turn.forced as f64).load(simd);
        let end = each(|turn| turn.cut.min(turn.forced) as f64).load(simd);
        let width = turns[0].width;
        let (stride, mut rolled) = (stride(hands, turns), vec![Lanes::ZERO; hands.width]);
        let bests = &mut Vec::new();
        for row in (0..rows).rev() {
            let (here, stops) = (row * hands.width, &self.stops[row * stride..][..stride]);
            let total = Wide::splat(simd, row as f64);
            for number in hands.numbers() {
                let hand = &hands[number];
                if hand.is_final {
                    self.after[here + number] = stops[width + hand.dice.min(width)];
                    continue;
                }
                if row + hands.most_gain < rows && hand.rolls_as == number {
                    let sum = hands.nested(number).sum(simd, &self.after[here..], bests);
                    rolled[number] =
                        (farkle * hand.farkle + sum + Wide::splat(simd, hand.win)).store();
                }
                let roll = rolled[hand.rolls_as].load(simd);
                let stop = stops[hand.dice.min(width)].load(simd);
                let (going, stopping) = match hand.must_roll {
                    true => {
                        let soon = farkle + (stops[0].load(simd) - farkle) * hand.escape;
                        (roll, stop.or_under(total, forced, soon))
                    }
                    false => (roll.max(stop), stop),
                };
                self.after[here + number] = stopping.or_under(total, end, going).store();
                if let Some(rolling) = self.rolling.get_mut(here + number) {
                    *rolling = roll.store();
                }
            }
        }
    }
}
