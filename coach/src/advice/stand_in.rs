//! Simpler positions, whose advice can stand in while a table is solved.

use setaside_solver::{Fact, Kit, Position, RuleDraft, Score, Setup};

/// A position to advise on in place of another, and how that advice differs, to follow "the advice".
pub(crate) type StandIn = (Position, &'static str);

/// The position itself, to be estimated; then in the game without its badges' uses or its penalty;
/// and then for points.
pub(crate) fn stand_ins(position: &Position) -> impl Iterator<Item = StandIn> {
    let simpler = without_uses(position).or_else(|| without_penalty(position));
    let for_points = (position.for_points(), "plays for points, not for the win");
    [Some((position.clone(), "is an estimate")), simpler, Some(for_points)].into_iter().flatten()
}

fn without_uses(position: &Position) -> Option<StandIn> {
    let has_uses = |kit: &Kit| kit.badge().is_some_and(|badge| badge.uses() > 0);
    let kits = position.rules().kits().filter(|kits| kits.iter().any(has_uses))?;
    let [first, second] =
        kits.clone().map(|kit| if has_uses(&kit) { kit.with_badge("") } else { Ok(kit) });
    let rules = position.rules().with_kits(&first.ok()?, &second.ok()?).ok()?;
    Some((position.setup().badge_uses([]).check(&rules).ok()?, "leaves out the badges' uses"))
}

fn without_penalty(position: &Position) -> Option<StandIn> {
    if !position.rules().facts().contains(&Fact::Farkles) {
        return None;
    }
    let rules = RuleDraft::from(position.rules()).set("farkle_penalty", "0").ok()?.build().ok()?;
    let scores = position.scores().into_iter().map(|score| score.max(Score::new(0)));
    let setup = Setup { farkles: Vec::new(), ..position.setup().scores(scores) };
    Some((setup.check(&rules).ok()?, "leaves out the farkle penalty"))
}
