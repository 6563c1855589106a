//! Whether rules are too large to solve, and which keys make them so.

use setaside_solver::{Error, Plan, RuleDraft, RuleKey, Rules};

use super::keys::Nearest;

/// The most memory that a solve may ask of a phone.
pub const MEMORY_LIMIT: u64 = 300_000_000;

/// What follows "makes" in the note on rules that are too large to solve exactly.
pub(super) fn consequence(rules: &Rules) -> &'static str {
    if Plan::quick(rules, 2).is_ok_and(|plan| plan.memory_bytes() <= MEMORY_LIMIT) {
        return "the game too large to solve exactly here, so advice for the win is an estimate. \
                A shorter game or rounder points help.";
    }
    "the game too large to solve here. You can keep its score, but not practise or get advice for \
     the win. A shorter game or rounder points help."
}

fn is_too_large(rules: Result<Rules, Error>) -> bool {
    match rules.and_then(|rules| Plan::new(&rules, 2)) {
        Ok(plan) => plan.memory_bytes() > MEMORY_LIMIT,
        Err(error) => matches!(error, Error::TooLarge(_)),
    }
}

/// The changes to the preset that a game of two has no room for. Where it has room for one of
/// two, the blame goes to the one among the `suspects`.
pub(super) fn oversized(
    rules: &Rules,
    nearest: &Nearest,
    suspects: &[String],
) -> Result<Vec<&'static RuleKey>, Error> {
    if !is_too_large(Ok(rules.clone())) {
        return Ok(Vec::new());
    }
    let mut left = nearest.changes.clone();
    tiny_sort::stable::sort_by_key(&mut left, |(key, _)| suspects.contains(&key.name.into()));
    let mut draft = RuleDraft::preset(nearest.preset.name)?;
    // Twice, since a later change may make room for an earlier one.
    for _ in 0..2 {
        for (key, value) in std::mem::take(&mut left) {
            let with = draft.clone().set(key.name, &value.to_string())?;
            if is_too_large(with.clone().build()) {
                left.push((key, value));
            } else {
                draft = with;
            }
        }
    }
    Ok(left.into_iter().map(|(key, _)| key).collect())
}
