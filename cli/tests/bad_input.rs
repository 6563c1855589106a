//! Bad input gets exit code 2 and a message that names the cause, before anything is solved.

mod common;

use common::{Run, Sandbox};

const ONLY_SINGLES: &str = "--rules core --set three_of_a_kind=0";

#[track_caller]
fn assert_all_refused(sandbox: &Sandbox, cases: &[(&str, &str)]) {
    for (line, cause) in cases {
        sandbox.assert_refused(line, cause);
    }
    assert!(!sandbox.path("cache").exists());
}

#[test]
fn impossible_dice() {
    let cases = [
        ("keep 127 --scores 0,0", "7"),
        ("keep 1x5", "x"),
        ("keep 1122334 --scores 0,0", "more than six dice"),
        ("keep 112233 --rules greed --scores 0,0", "these rules have 5"),
        ("keep ,", "at least one die"),
        ("keep", "<DICE>"),
    ];
    assert_all_refused(&Sandbox::new(), &cases);
}

#[test]
fn impossible_positions() {
    let cases = [
        ("keep 15 --turn 75", "multiples of 50"),
        ("keep 15 --turn -50", "negative"),
        ("odds --scores 120,0", "multiples of 50"),
        ("odds --scores -3050,0", "under the floor"),
        (
            "odds --scores -50,0 --rules boxed",
            "which is 0, since these rules have no `farkle_penalty`",
        ),
        ("odds --scores 99999999999,0", "limit"),
        ("odds --scores 100,lots", "not a whole number"),
        ("odds --scores 100", "two scores"),
        ("odds --scores 0,0 --farkles 1", "differ in length"),
        ("odds --scores 0,0 --on-board yes,no,no", "differ in length"),
        ("odds --scores 0,0 --on-board yes,maybe", "maybe"),
        ("odds --scores 0,0 --farkles 3,0", "0, 1 or 2"),
        ("odds --scores 10000,500", "already over"),
        ("odds --scores 500,10000 --rules core", "already over"),
        ("odds --scores 500,10000 --set welfare=exact", "already over"),
        ("odds --scores 0,0 --turns-left 1", "last round"),
    ];
    assert_all_refused(&Sandbox::new(), &cases);
}

#[test]
fn impossible_offers() {
    let piggyback = "odds --scores 0,0 --set high_stakes=piggyback --offer";
    let cases = [
        ("odds --scores 0,0 --offer 2", "`high_stakes` is off"),
        ("odds --rules par --offer 2", "only Farkle"),
        ("odds --rules high-stakes --offer 0", "1 to 5 dice"),
        ("odds --rules high-stakes --scores 0,0 --offer 6", "1 to 5 dice"),
        ("odds --rules high-stakes --set dice=5 --offer 5", "1 to 4 dice"),
        ("odds --rules high-stakes --offer 2:300", "no piggyback"),
        ("odds --rules high-stakes --offer two", "number of dice"),
        ("odds --rules high-stakes --offer -1", "number of dice"),
        (&format!("{piggyback} 2"), "needs its points"),
        (&format!("{piggyback} 2:0"), "above 0"),
        (&format!("{piggyback} 2:-50"), "above 0"),
        (&format!("{piggyback} 2:325"), "multiples of 50"),
        (&format!("{piggyback} 2:lots"), "not a whole number"),
        (&format!("{piggyback} 2:99999999999"), "limit"),
    ];
    assert_all_refused(&Sandbox::new(), &cases);
}

#[test]
fn impossible_par_dice() {
    let cases = [
        ("keep 6521 --kept 66 --rules par", "4 rolled and 2 kept"),
        ("keep 652166 --rules par-race --scores 0,0", "Par has five dice"),
        ("keep 652 --rules par", "before this roll"),
        ("keep 6 --kept 66666 --rules par", "with 5 kept there are none"),
        ("keep 652 --kept 67 --rules par", "--kept: a die shows 1 to 6, not 7"),
        ("keep --kept 66 --rules par", "at least one die"),
        ("keep --kept 6 6 652 --rules par", "put the roll first"),
        ("keep --kept 6 6 6 5 2 --rules par", "put the roll first"),
        ("keep --kept 66 6 52 --rules par", "put the roll first"),
    ];
    assert_all_refused(&Sandbox::new(), &cases);
}

#[test]
fn one_games_flags_or_keys_with_the_other() {
    let cases = [
        ("keep 65521 --turn 0 --rules par", "only Farkle has a turn total"),
        ("odds --farkles 1 --rules par", "only Farkle has farkles"),
        ("odds --on-board yes --rules par", "only Farkle has being on the board"),
        ("keep 652 --kept 66", "Par"),
        ("odds --rules par --set opening=500", "`opening`"),
        ("odds --set chips=5", "`chips`"),
        ("odds --rules par --set ending=never", "`ending` must be"),
    ];
    assert_all_refused(&Sandbox::new(), &cases);
}

#[test]
fn impossible_par_positions() {
    let cases = [
        ("odds --rules par --scores 0,0", "needs the turns left"),
        ("odds --rules par --scores 0,0 --turns-left 0", "not 0"),
        ("odds --rules par --scores 0,0 --turns-left 21", "1 to 20"),
        ("odds --rules par --scores 0,0 --turns-left -1", "--turns-left"),
        ("odds --rules par --turns-left 2", "give the scores"),
        ("odds --rules par-race --scores 0,0 --turns-left 2", "only in a game by rounds"),
        ("odds --rules par-race --scores 0,25", "already over"),
        ("odds --rules par-race --scores -9999,0", "under the floor"),
        ("odds --rules par-chips --scores 0,20,20", "the mover has no chips"),
        ("odds --rules par-chips --scores 40,0", "already over"),
        ("odds --rules par-chips --scores 20,-1", "-1 chips"),
    ];
    assert_all_refused(&Sandbox::new(), &cases);
}

#[test]
fn a_fact_that_is_asked_for_comes_with_its_flag() {
    let cases = [
        ("odds --rules par --scores 1,2", "(--turns-left)"),
        ("odds --rules boxed --set welfare=excess --scores 9000,10200,10000", "(--turns-left)"),
        ("odds --turns-left 1", "(--scores)"),
        ("odds --rules par --turns-left 1", "(--scores)"),
        ("keep 652 --rules par", "(--kept)"),
        ("keep 652 --turn 12 --rules par", "(--kept)"),
        ("keep 652 --kept 66", "(--turn)"),
        ("odds --set high_stakes=piggyback --offer 2", "(--offer DICE:POINTS)"),
    ];
    assert_all_refused(&Sandbox::new(), &cases);
}

#[test]
fn wrong_rules() {
    let cases = [
        ("odds --rules boxd", "did you mean \"boxed\""),
        ("rules show zilhc", "did you mean \"zilch\""),
        ("odds --set traget=5000", "did you mean \"target\""),
        ("odds --set target", "KEY=VALUE"),
        ("odds --set target=soon", "`target` must be"),
        ("odds --set hot_dice=never", "\"may\" or \"must\""),
        ("odds --set high_stakes=true", "\"piggyback\""),
        ("odds --set welfare=on", "\"excess\""),
        (&format!("odds {ONLY_SINGLES} --set singles=0"), "nothing can score"),
        (&format!("odds {ONLY_SINGLES} --set singles=50"), "no roll can farkle"),
        (
            &format!("odds {ONLY_SINGLES} --set singles=0 --set straight=500 --set hot_dice=must"),
            "never be banked",
        ),
    ];
    assert_all_refused(&Sandbox::new(), &cases);
}

#[test]
fn wrong_rule_files() {
    let sandbox = Sandbox::new();
    sandbox.write("misspelt.toml", "openning = 350");
    sandbox.write("prose.toml", "target = 5000\nthree pairs are 750");
    sandbox.write("blank.toml", "");
    sandbox.write("huge.toml", "\n".repeat(2 << 20));
    let cases = [
        ("odds --rules misspelt.toml", "did you mean \"opening\""),
        ("odds --rules prose.toml", "prose.toml: line 2"),
        ("odds --rules blank.toml", "is empty"),
        ("odds --rules huge.toml", "too large"),
        ("odds --rules absent.toml", "absent.toml: cannot read"),
    ];
    assert_all_refused(&sandbox, &cases);
}

#[test]
fn games_past_a_limit() {
    let cases = [
        ("solve --set target=1000000000", "1000000"),
        ("solve --exact --set target=1000000", "limit"),
        ("odds --exact --scores 0,0 --set singles=[100,0,0,0,51,0]", "limit"),
        ("solve --exact --set high_stakes=piggyback --set target=100000", "limit"),
        ("odds --rules par-race --set target=2000 --scores 0,0", "this game has 2,150 points"),
        ("odds --rules par-chips --scores 900,900", "this game has 1,800 chips"),
        // The target is a score under Welfare, so this one makes the scoring step 1.
        ("simulate --exact --rules welfare --set target=1", "limit"),
        ("play --exact --practice --rules welfare --set target=1", "limit"),
        ("solve --players 9", "players"),
        ("solve --rules par --players 9", "players"),
        ("solve --rules par-chips --players 8", "limit"),
        ("odds --rules par-chips --scores 90000,90000,90000 --exact", "limit"),
        ("solve --threads 0", "--threads"),
    ];
    assert_all_refused(&Sandbox::new(), &cases);
}

#[test]
fn a_wrong_setting_in_the_environment_is_named() {
    for variable in ["SETASIDE_RULES", "SETASIDE_VECTORS"] {
        let run = Run::of(Sandbox::new().command("solve").env(variable, "wrong"));
        assert!(run.code == Some(2) && run.stderr.contains(variable), "{run:?}");
    }
}

#[test]
fn a_file_name_cannot_drive_the_terminal() {
    Sandbox::new().assert_refused("odds --rules \x1b[2J.toml", "\\u{1b}[2J.toml");
}

/// As [`assert_all_refused`], with `flags` added, and each in a single message.
#[track_caller]
fn assert_each_has_one_message(flags: &str, cases: &[(&str, &str)]) {
    let sandbox = Sandbox::new();
    let is_as_told = |run: &Run, cause: &str| {
        let messages =
            run.stderr.lines().filter(|line| !line.is_empty() && !line.starts_with("For more"));
        run.code == Some(2)
            && run.stdout.is_empty()
            && run.stderr.contains(cause)
            && messages.count() == 1
    };
    let runs =
        cases.iter().map(|(line, cause)| (line, cause, sandbox.run(&format!("{line} {flags}"))));
    let wrong = Vec::from_iter(runs.filter(|(_, cause, run)| !is_as_told(run, cause)));
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert!(!sandbox.path("cache").exists());
}

#[test]
fn house_rules_that_contradict_each_other() {
    let with_an_exact_finish = [
        ("solve --set welfare=excess", "`exact_finish` and `welfare`"),
        ("solve --set welfare=exact", "`exact_finish` and `welfare`"),
        ("solve --set equal_turns=true", "`equal_turns` finishes the round"),
    ];
    assert_each_has_one_message("--set exact_finish=farkle", &with_an_exact_finish);
    let by_rounds = [
        ("solve --set welfare=exact", "`welfare` needs a target"),
        ("solve --set pits=[[9000,10000]]", "`pits` needs a target"),
        ("solve --set barred=[[9000,10000]]", "`barred` needs a target"),
        ("solve --set exact_finish=lose_turn", "`exact_finish` needs a target"),
        ("solve --set equal_turns=true", "`equal_turns` needs a target"),
    ];
    assert_each_has_one_message("--set ending=rounds", &by_rounds);
}

#[test]
fn limits_that_make_no_game_or_lack_a_fact() {
    let cases = [
        ("solve --set combinations={17=50}", "one to six faces from 1 to 6"),
        ("solve --set combinations={12=-50}", "one to six faces from 1 to 6"),
        ("solve --set dice=5 --set combinations={112233=50}", "`dice` is 5"),
        ("solve --set barred=[[9000,10050]]", "ends past the `target`"),
        ("solve --set barred=[[50,10000]] --set most_rolls=1", "`barred`"),
        ("solve --set barred=[[600,3500],[3550,6000]] --set most_rolls=1", "from a score of 550"),
        ("solve --set barred=[[500,100]]", "a lower score and a higher one"),
        ("solve --set most_rolls=1 --set min_bank=5000", "`min_bank`"),
        ("solve --set most_rolls=1 --set opening=3050", "`opening`"),
        (
            "solve --set bank_within=2 --set roll_after_set=true --set singles=0 --set straight=0 \
             --set three_pairs=0",
            "`bank_within`",
        ),
        ("keep 125 --turn 300 --set most_rolls=3", "--rolls-left"),
        ("keep 125 --turn 300 --set most_rolls=3 --rolls-left 3", "from 0 to 2"),
        ("keep 125 --turn 300 --rolls-left 1", "`most_rolls` is off"),
        (
            "odds --scores 0,500 --offer 2 --set high_stakes=bonus --set high_stakes_on_board=true",
            "not on the board",
        ),
    ];
    assert_each_has_one_message("--rules boxed", &cases);
}

#[test]
fn malformed_house_rules() {
    let (pit, pattern) = ("a lower score and a higher one", "one to six faces from 1 to 6");
    let cases = [
        ("solve --set pits=[[500,100]]", pit),
        ("solve --set pits=[[500,500]]", pit),
        ("solve --set pits=[[500]]", pit),
        ("solve --set pits=[[100,200,300]]", pit),
        ("solve --set spoils=[\"27\"]", pattern),
        ("solve --set spoils=[\"\"]", pattern),
        ("solve --set wins_outright=[\"1111111\"]", pattern),
        ("solve --rules greed --set wins_outright=[\"111111\"]", "`dice` is 5"),
        ("solve --set must_keep=some", "`must_keep`"),
        ("solve --set ending=rounds --set rounds=0", "`rounds`"),
    ];
    assert_each_has_one_message("", &cases);
}

#[test]
fn impossible_sets_seats_and_turns_left() {
    let sets = [
        ("keep 15 --kept 44", "of one face"),
        ("keep 15 --kept 445", "of one face"),
        ("keep 15 --kept 444444", "3 to 5"),
        ("keep 1523 --kept 444", "at most 3 of the 6 dice"),
    ];
    assert_each_has_one_message("--set add_on=true --turn 400", &sets);
    let cases = [
        ("keep 15 --kept 444", "`add_on`"),
        ("odds --set equal_turns=true", "--seat"),
        ("odds --set equal_turns=true --seat 3", "from 1 to 2, not 3"),
        ("odds --set ending=rounds", "--turns-left"),
        ("odds --set ending=rounds --turns-left 21", "1 to 20"),
    ];
    assert_each_has_one_message("--scores 0,0", &cases);
}

#[test]
fn impossible_loaded_dice_and_badges() {
    let cases = [
        ("odds --dice wieghted", "did you mean \"weighted\""),
        ("choose --bag 2xwieghted", "did you mean \"weighted\""),
        ("odds --their-badge gold-warlrod", "did you mean \"gold-warlord\""),
        ("odds --badge tin-might", "seventh die"),
        ("odds --dice weighted,6xpie", "six dice, and this lists 7"),
        ("odds --dice 0/0/0/0/0/0", "its weights are all 0"),
        ("odds --dice 1/1/1", "needs six weights"),
        ("keep J23456 --dice weighted", "weighted, which has no joker"),
        ("keep J23456", "1 to 6, not 'J'"),
        ("keep 5234.. --dice pie", "pie, which cannot roll a 5"),
        ("odds --badge gold-warlord:2", "too many uses"),
        ("odds --badge emperor:1", "has no uses"),
        ("odds --dice 6x1/0/0/0/0/0", "no roll can farkle"),
        ("odds --dice 2x0/1/0/0/0/0,2x0/0/1/0/0/0,2x0/0/0/1/0/0", "can never be banked"),
        (
            "odds --dice weighted,8/1/1/1/1/1,9/1/1/1/1/1,11/1/1/1/1/1,12/1/1/1/1/1,13/1/1/1/1/1 \
             --set add_on=true --set roll_after_set=true",
            "4,000,000 states",
        ),
        ("odds --dice pie --scores 0,0,0", "for two players"),
        ("odds --dice devils-head --set add_on=true", "`add_on`"),
        ("odds --badge emperor --set opening=500", "`opening`"),
    ];
    assert_each_has_one_message("--rules kcd", &cases);
}

#[test]
fn a_score_that_cannot_be_names_its_option() {
    for scores in ["-3050,0", "25,0", "-9999,0 --rules par-race", "5,-1 --rules par-chips"] {
        Sandbox::new().assert_refused(&format!("odds --scores {scores}"), "(--scores)");
    }
}

#[test]
fn under_json_every_error_is_an_object_too() {
    for (line, cause) in [
        ("keep 7 --json", "7"),
        ("--json keep --bogus", "--bogus"),
        ("simulate --games 0 --json", "--games"),
        ("choose --json", "--bag"),
        ("--json", "subcommand"),
        ("review absent.game --json", "absent.game"),
    ] {
        let run = Sandbox::new().run(line);
        let answer: serde_json::Value = serde_json::from_str(&run.stdout).unwrap();
        assert!(answer["error"].as_str().unwrap().contains(cause), "{run:?}");
        assert!(run.code == Some(2) && run.stderr.contains(cause), "{run:?}");
    }
    assert!(!Sandbox::new().text("keep --json --help").contains("\"error\""));
}
