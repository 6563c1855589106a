//! Guesses at what was meant.

use setaside_coach::rules::{explain, likely_slips};
use setaside_solver::{Match, Rules, Side};

#[test]
fn an_unknown_name_gets_its_hint_however_deep_it_lies() {
    for (file, ending) in [
        ("taget = 5000", r#"there is no rule "taget"; did you mean "target"?"#),
        ("taget: 5000", r#"is not TOML: there is no rule "taget"; did you mean "target"?"#),
        ("extends = 'boxd'", r#"there is no preset "boxd"; did you mean "boxed"?"#),
        ("extends = 'qqqq'", r#"there is no preset "qqqq""#),
        ("first_dice = 'Devils Hed'", r#"no die "Devils Hed"; did you mean "devils-head"?"#),
        ("first_dice = 'qqqq'", "or its weights as in 10/1/1/1/1/1"),
        ("first_badge = 'defense'", "did you mean tin-defence or silver-defence or gold-defence?"),
        ("first_badge = 'qqqq'", "a badge is named as in gold-warlord"),
    ] {
        let message = explain(&Rules::from_toml(file).unwrap_err());
        assert!(message.ends_with(ending), "{message}");
    }
    let rules = Rules::from_toml("extends = 'kcd'\nfirst_dice = 'weighted'").unwrap();
    let sides = ["Ann", "Bob"].map(|name| Side::person(name).unwrap());
    let record =
        Match::new(&rules, sides.into()).unwrap().to_record().replace("weighted", "wieghted");
    let line = record.lines().position(|line| line.contains("wieghted")).unwrap() + 1;
    assert_eq!(
        explain(&Match::from_record(&record).err().unwrap()),
        format!(
            r#"line {line}: `first_dice` is wrong: there is no die "wieghted"; did you mean "weighted"?"#
        )
    );
}

#[test]
fn only_a_combination_of_next_to_no_points_is_a_slip() {
    for preset in Rules::presets() {
        assert_eq!(likely_slips(&Rules::preset(preset.name).unwrap()), [""; 0]);
    }
    let rules = Rules::from_toml("target = 1000\nfour_of_a_kind = 10\nstraight = 10").unwrap();
    assert_eq!(
        likely_slips(&rules),
        [
            r#"`four_of_a_kind` is in points, and scores only 10: for 10 times the three of a kind, write "10T""#,
            "`straight` is in points, and scores only 10",
        ]
    );
}
