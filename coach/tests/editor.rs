//! The rule editor, and messages in the words of a screen.

use setaside_coach::rules::{Field, Input, RulesView, in_labels, on_screen};
use setaside_solver::{Game, KeyGroup, RuleValue, Rules};

fn edit(preset: &str, changes: &[(&str, &str)]) -> Result<RulesView, String> {
    let first = RulesView::new(&Rules::preset(preset).unwrap()).unwrap();
    changes.iter().try_fold(first, |view, (key, value)| {
        RulesView::changed(&Rules::from_toml(&view.text).unwrap(), view.memory, key, value)
    })
}

fn fields(view: &RulesView) -> impl Iterator<Item = &Field> {
    view.groups.iter().flat_map(|group| &group.fields)
}

fn assert_plain(text: &str) {
    let has_syntax = text.contains(['`', '_', '[', ']', '"']);
    assert!(!has_syntax && !["TOML", "bracket", "2T"].iter().any(|w| text.contains(w)), "{text}");
}

#[test]
fn a_multiple_follows_the_triple_until_it_is_given_in_points() {
    let triples = ("three_of_a_kind", "[300,200,300,400,500,600]");
    let by_face = ("four_of_a_kind", "[2000,400,600,800,1000,1200]");
    for (preset, changes, ones, multiple) in [
        ("standard", &[("four_of_a_kind", "2T"), triples][..], 600, Some(2)),
        ("standard", &[("four_of_a_kind", "3T"), ("three_of_a_kind", "0"), triples], 900, Some(3)),
        ("standard", &[("three_of_a_kind", "500"), triples], 1000, None),
        ("kcd", &[triples], 600, Some(2)),
        ("kcd", &[by_face, triples], 2000, None),
    ] {
        let view = edit(preset, changes).unwrap();
        let stored = Rules::from_toml(&view.text).unwrap();
        for view in [view, RulesView::new(&stored).unwrap()] {
            let field = fields(&view).find(|field| field.key == "four_of_a_kind").unwrap();
            let Input::ByFace { value, times, .. } = field.input else { panic!("{field:?}") };
            assert_eq!((value[0], times), (ones, multiple), "{changes:?}");
            assert_eq!(stored.value(field.key), Some(RuleValue::ByFace(value)));
        }
    }
}

#[test]
fn rules_that_are_too_large_say_so_at_their_cause() {
    let (fine, far) = (("singles", "[100,0,0,0,1,0]"), ("target", "1,000,000"));
    let mended = ("singles", "[100,0,0,0,50,0]");
    for (preset, changes, blamed) in [
        ("standard", &[("target", "5000")][..], &[][..]),
        ("standard", &[far, ("opening", "300")], &["target"]),
        ("standard", &[fine, ("target", "9000")], &["singles"]),
        ("standard", &[fine, far, mended], &["target"]),
        ("standard", &[far, ("target", "5000")], &[]),
        ("par-race", &[far], &["target"]),
        ("par-chips", &[("chips", "100000")], &["chips"]),
    ] {
        let view = edit(preset, changes).unwrap();
        let noted = fields(&view).filter(|field| !field.notes.is_empty());
        assert_eq!(Vec::from_iter(noted.map(|field| field.key)), blamed, "{changes:?}");
        assert_eq!(view.too_large.is_some(), !blamed.is_empty());
    }
}

#[test]
fn the_note_on_large_rules_says_whether_they_get_estimates() {
    let note = |preset, target| edit(preset, &[("target", target)]).unwrap().too_large.unwrap();
    assert!(note("standard", "60000").contains("advice for the win is an estimate"));
    assert!(note("standard", "1,000,000").contains("not practise or get advice"));
    assert!(note("par-race", "1,000,000").contains("not practise or get advice"));
}

#[test]
fn no_refusal_or_note_speaks_of_a_rule_file() {
    for game in [Game::Farkle, Game::Par] {
        let rules = Rules::preset(game.default_preset()).unwrap();
        let memory = RulesView::new(&rules).unwrap().memory;
        for key in game.keys().iter().filter(|key| key.group != KeyGroup::Kits) {
            let refused = RulesView::changed(&rules, memory.clone(), key.name, "[-1.5]");
            assert_plain(&refused.unwrap_err());
        }
    }
    for preset in Rules::presets() {
        let view = edit(preset.name, &[]).unwrap();
        assert_eq!(view.too_large, None);
        fields(&view).flat_map(|field| &field.unused).for_each(|text| assert_plain(text));
        view.summary.iter().for_each(|text| assert_plain(text));
    }
    assert_plain(&edit("welfare", &[("ending", "rounds")]).unwrap_err());
    assert_plain(&on_screen(&Rules::from_toml("[[target").unwrap_err()));
    let slip = edit("standard", &[("target", "500"), ("four_of_a_kind", "10")]).unwrap();
    let notes = Vec::from_iter(fields(&slip).flat_map(|field| &field.notes));
    assert!(notes[0].starts_with("This is in points, so it scores only 10."), "{notes:?}");
    assert_eq!(
        in_labels("these rules have no `farkle_penalty` unless `ending` is \"rounds\""),
        "these rules have no penalty for three farkles unless “The game ends” is “After some rounds”"
    );
}
