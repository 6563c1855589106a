//! Totals that are easy to remember.

use super::Banks;
use crate::farkle::rules::referee::Steps;

/// The round numbers of one power of ten.
const ROUND: [i64; 12] = [10, 15, 20, 25, 30, 35, 40, 45, 50, 60, 70, 80];

/// The round totals next to `total`: up to it, and from it.
pub fn round_about(total: Steps, step: i32) -> [Steps; 2] {
    let (points, step) = (i64::from(total) * i64::from(step), i64::from(step));
    let (mut below, mut power) = (total, 1);
    while power <= points {
        for round in ROUND.map(|round| round * power).into_iter().filter(|round| round % step == 0)
        {
            if round <= points {
                below = (round / step) as Steps;
            }
            if round >= points {
                return [below, (round / step) as Steps];
            }
        }
        power *= 10;
    }
    [below, total]
}

/// Each total as the nearest round one.
pub fn rounded(banks: Banks, step: i32) -> Banks {
    let nearest = |total| {
        let [below, above] = round_about(total, step);
        if total - below < above - total { below } else { above }
    };
    banks.map(|total| total.map(nearest))
}
