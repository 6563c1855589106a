//! The schema of the rule keys, and the facts that a setup can lack.

use setaside_solver::{Fact, Game, KeyKind, RuleDraft, Rules, Score, Setup};

#[test]
fn every_value_of_every_preset_reads_back_from_its_text() {
    for preset in Rules::presets() {
        let rules = Rules::preset(preset.name).unwrap();
        let mut draft = RuleDraft::preset(rules.game().default_preset()).unwrap();
        for (key, value) in rules.values() {
            draft = draft.set(key.name, &value.to_string()).unwrap();
        }
        assert_eq!(draft.build().unwrap().values(), rules.values());
    }
}

#[test]
fn rule_files_and_refusals_follow_the_schema() {
    for game in [Game::Farkle, Game::Par] {
        let draft = RuleDraft::preset(game.default_preset()).unwrap();
        let file = draft.clone().build().unwrap().to_toml();
        for key in game.keys() {
            assert!(file.contains(key.sentence), "{}", key.name);
            let refusal = |value: &str| {
                draft.clone().set(key.name, value).unwrap().build().unwrap_err().to_string()
            };
            match key.kind {
                KeyKind::Number { least, most, .. } => {
                    assert!(
                        refusal(&(most + 1).to_string()).contains(&format!("{least} to {most}"))
                    );
                }
                KeyKind::Word(words) => {
                    assert!(words.iter().all(|word| refusal("x").contains(word.name)));
                }
                _ => assert!(refusal("x").contains(key.name)),
            }
        }
    }
}

#[test]
fn a_missing_fact_is_known_by_its_type() {
    let [par, farkle] = ["par", "boxed"].map(|name| Rules::preset(name).unwrap());
    let piggyback = Rules::from_toml("high_stakes = 'piggyback'").unwrap();
    let scores = Setup::new().scores([0, 0].map(Score::new));
    let roll = "123".parse().ok();
    assert_eq!(scores.missing(&par), Some(Fact::TurnsLeft));
    assert_eq!(Setup { roll, ..Setup::new() }.missing(&par), Some(Fact::Kept));
    assert_eq!(Setup::new().turns_left(1).missing(&farkle), Some(Fact::Scores));
    assert_eq!(Setup::new().offer(2, None).missing(&piggyback), Some(Fact::OfferPoints));
    assert_eq!(Setup { roll, ..scores.turn_total(Score::new(50)) }.missing(&farkle), None);
}
