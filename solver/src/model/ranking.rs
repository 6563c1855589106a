//! The order of choices: by value, and where values tie, by points.

use crate::{Error, numeric::sort::StableSort};

/// Values are exact to this, so a smaller difference is a tie.
pub(crate) const TIE: f64 = 1e-9;

/// A chance that is nearer than this to 0 or 1 differs from it only by rounding.
const ROUNDING: f64 = 1e-14;

/// Puts the best choice first. Choices that tie go by the `points` that they are worth, which are
/// asked for only then, and else stay in their order.
pub(crate) fn rank<T: Clone>(
    choices: &mut [T],
    value: impl Fn(&T) -> f64,
    mut points: impl FnMut(&T) -> Result<f64, Error>,
) -> Result<(), Error> {
    choices.stable_sort_by(|a, b| value(b).total_cmp(&value(a)));
    let mut rest = choices;
    while let Some(best) = rest.first().map(&value) {
        let count = rest.iter().take_while(|choice| value(choice) > best - TIE).count().max(1);
        let (tied, worse) = rest.split_at_mut(count);
        if count > 1 {
            let priced = tied.iter().map(|choice| Ok((points(choice)?, choice.clone())));
            let mut priced = priced.collect::<Result<Vec<_>, Error>>()?;
            priced.stable_sort_by(|a, b| b.0.total_cmp(&a.0));
            tied.iter_mut().zip(priced).for_each(|(place, (_, choice))| *place = choice);
        }
        rest = worse;
    }
    Ok(())
}

/// The choice that [`rank`] would put first.
pub(crate) fn best<T>(
    choices: impl Iterator<Item = T> + Clone,
    value: impl Fn(&T) -> f64,
    points: impl Fn(&T) -> f64,
) -> Option<T> {
    let top = choices.clone().map(|choice| value(&choice)).reduce(f64::max)?;
    let tied = choices.filter(|choice| value(choice) > top - TIE || value(choice) == top);
    tied.min_by(|a, b| points(b).total_cmp(&points(a)).then(value(b).total_cmp(&value(a))))
}

/// A chance without the rounding that would hide a certainty.
pub(crate) fn tidy(chance: f64) -> f64 {
    match chance {
        ..ROUNDING => 0.0,
        _ if chance > 1.0 - ROUNDING => 1.0,
        _ => chance,
    }
}
