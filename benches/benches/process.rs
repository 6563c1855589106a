//! Whole runs of the release binary: a solve into an empty cache, then a cached `keep`.
//!
//! Arguments are the names of the games to run, or with none, all. Each run asserts its answer.
//! The name `progress` times `review` of 200 records instead.
//! The games take turns, so that a change in the machine's speed falls on them alike.

use std::{
    path::{Path, PathBuf},
    process::Command,
    time::{Duration, Instant},
};

use serde_json::Value;

/// A game's name, the flags of its first position, and the first player's chance there.
const GAMES: &[(&str, &str, f64)] = &[
    ("core", "--rules core --scores 0,0", 0.536953031813),
    ("boxed", "--rules boxed --scores 0,0", 0.528844825994),
    ("standard", "--rules standard --scores 0,0", 0.530658729508),
    ("facebook", "--rules facebook --scores 0,0", 0.534870261795),
    ("zilch", "--rules zilch --scores 0,0", 0.533423489794),
    ("high-stakes", "--rules high-stakes --scores 0,0", 0.526576121279),
    ("welfare", "--rules welfare --scores 0,0", 0.529546140172),
    ("team", "--rules team --scores 0,0", 0.522488448047),
    ("boxed, piggyback", "--rules boxed --set high_stakes=piggyback --scores 0,0", 0.529534328621),
    ("core, one thread", "--rules core --scores 0,0 --threads 1", 0.536953031813),
    ("standard, one thread", "--rules standard --scores 0,0 --threads 1", 0.530658729508),
    ("boxed to 5,000", "--rules boxed --set target=5000 --scores 0,0", 0.538869123700),
    ("boxed to 20,000", "--rules boxed --set target=20000 --scores 0,0", 0.521004705718),
    ("boxed to 50,000", "--rules boxed --set target=50000 --scores 0,0", 0.513563635251),
    ("boxed to 100,000", "--rules boxed --set target=100000 --scores 0,0", 0.509668736562),
    ("boxed, must_keep", "--rules boxed --set must_keep=all --scores 0,0", 0.526604877685),
    ("boxed, add_on", "--rules boxed --set add_on=true --scores 0,0", 0.528612642265),
    (
        "boxed, wins_outright",
        r#"--rules boxed --set wins_outright=["111111"] --scores 0,0"#,
        0.528830323984,
    ),
    ("boxed, spoils", r#"--rules boxed --set spoils=["2222"] --scores 0,0"#, 0.528157124366),
    (
        "boxed, roll_after_set",
        "--rules boxed --set roll_after_set=true --scores 0,0",
        0.522770837036,
    ),
    ("boxed, pits", "--rules boxed --set pits=[[9000,10000]] --scores 0,0", 0.527941851999),
    (
        "boxed, equal_turns",
        "--rules boxed --set equal_turns=true --scores 0,0 --seat 1",
        0.483088863563,
    ),
    (
        "boxed, exact_finish",
        "--rules boxed --set exact_finish=lose_turn --scores 0,0",
        0.529278551160,
    ),
    (
        "boxed, rounds",
        "--rules boxed --set ending=rounds --scores 0,0 --turns-left 20",
        0.476449785849,
    ),
    (
        "boxed, combinations",
        "--rules boxed --set combinations={1234=500,22=50} --scores 0,0",
        0.532919792688,
    ),
    ("boxed, barred", "--rules boxed --set barred=[[9050,10000]] --scores 0,0", 0.525308981176),
    ("boxed, bank_within", "--rules boxed --set bank_within=2 --scores 0,0", 0.527708834660),
    ("boxed, most_rolls", "--rules boxed --set most_rolls=3 --scores 0,0", 0.529151044532),
    ("standard, must_keep", "--rules standard --set must_keep=all --scores 0,0", 0.527749614065),
    ("standard, add_on", "--rules standard --set add_on=true --scores 0,0", 0.529688970434),
    (
        "standard, wins_outright",
        r#"--rules standard --set wins_outright=["111111"] --scores 0,0"#,
        0.530644827921,
    ),
    ("standard, spoils", r#"--rules standard --set spoils=["2222"] --scores 0,0"#, 0.529822899652),
    (
        "standard, roll_after_set",
        "--rules standard --set roll_after_set=true --scores 0,0",
        0.521999004828,
    ),
    ("standard, pits", "--rules standard --set pits=[[9000,10000]] --scores 0,0", 0.529421174867),
    (
        "standard, equal_turns",
        "--rules standard --set equal_turns=true --scores 0,0 --seat 1",
        0.481223736246,
    ),
    (
        "standard, exact_finish",
        "--rules standard --set exact_finish=lose_turn --scores 0,0",
        0.530977120298,
    ),
    (
        "standard, rounds",
        "--rules standard --set ending=rounds --scores 0,0 --turns-left 20",
        0.476390546840,
    ),
    ("kcd, three", "--rules kcd --scores 0,0,0 --exact", 0.392968462450),
    ("core, three", "--rules core --scores 0,0,0 --exact", 0.371610047863),
    ("boxed, three", "--rules boxed --scores 0,0,0 --exact", 0.362977187610),
    ("par", "--rules par --scores 0,0 --turns-left 20", 0.493808687610),
    ("par-chips", "--rules par-chips --scores 20,20", 0.502410430170),
    ("par-race", "--rules par-race --scores 0,0", 0.502497688470),
    ("par, three", "--rules par --exact --scores 0,0,0 --turns-left 30", 0.328020151190),
    ("par-chips, three", "--rules par-chips --exact --scores 20,20,20", 0.336740788055),
    ("par-chips, four", "--rules par-chips --exact --scores 20,20,20,20", 0.254116775860),
    ("par-chips, five of 10", "--rules par-chips --exact --scores 10,10,10,10,10", 0.215708122206),
    ("thirty", "--rules thirty --scores 30,30", 0.510432571841),
    ("midnight", "--rules midnight --scores 0,0 --turns-left 2", 0.460307742372),
    ("threes", "--rules threes --scores 0,0 --turns-left 2", 0.475290977092),
    ("thirty, three", "--rules thirty --exact --scores 30,30,30", 0.341432377831),
    ("midnight, eight", "--rules midnight --scores 0,0,0,0,0,0,0,0 --turns-left 8", 0.118468950303),
];

const THREE_KINDS: &str = "--dice 2xweighted,2xpie,2xfavourable --their-dice 2xodd,2xeven,2xlucky";
const SIX_KINDS: &str = "--dice weighted,pie,favourable,odd,even,lucky \
                         --their-dice lu,ci,fer,devils-head,grimy,holy-trinity";

/// The same for games of `kcd`, with the dice apart from the other flags.
const TAVERN_GAMES: &[(&str, &str, &str, f64)] = &[
    ("three kinds", THREE_KINDS, "", 0.991984636847),
    ("six kinds", SIX_KINDS, "", 0.893194268813),
    ("three kinds to 8,000", THREE_KINDS, "--set target=8000", 0.999099253592),
    ("six kinds to 8,000", SIX_KINDS, "--set target=8000", 0.947976224646),
    (
        "gold-warlord",
        THREE_KINDS,
        "--badge gold-warlord --their-badge gold-warlord",
        0.983221069892,
    ),
    (
        "gold-transmutation",
        THREE_KINDS,
        "--badge gold-transmutation --their-badge gold-transmutation",
        0.991868108512,
    ),
    (
        "gold-resurrection",
        THREE_KINDS,
        "--badge gold-resurrection --their-badge gold-resurrection",
        0.996821145076,
    ),
    (
        "gold-doppelganger",
        THREE_KINDS,
        "--badge gold-doppelganger --their-badge gold-doppelganger",
        0.985013925721,
    ),
    ("gold-swap", THREE_KINDS, "--badge gold-swap --their-badge gold-swap", 0.990474607597),
    (
        "gold-fortune",
        THREE_KINDS,
        "--badge gold-fortune --their-badge gold-fortune",
        0.990098497681,
    ),
];

struct Game {
    name: &'static str,
    flags: String,
    roll: &'static str,
    chance: f64,
}

fn games() -> impl Iterator<Item = Game> {
    let ordinary = GAMES.iter().map(|&(name, flags, chance)| Game {
        name,
        flags: flags.into(),
        roll: match name.split([',', '-']).next() {
            Some("par" | "threes") => "11155",
            Some("thirty" | "midnight") => "111555",
            _ => "11155 --turn 0",
        },
        chance,
    });
    ordinary.chain(TAVERN_GAMES.iter().map(|&(name, dice, more, chance)| {
        let flags = format!("--rules kcd --scores 0,0 {dice} {more}");
        Game { name, flags, roll: "113344", chance }
    }))
}

/// A game is solved again until its runs have taken this long.
const PATIENCE: Duration = Duration::from_secs(6);
const MOST_RUNS: usize = 30;

/// The cached answers that are timed after each solve.
const KEEPS: usize = 20;

#[derive(Default)]
struct Times {
    solves: Vec<Duration>,
    keeps: Vec<Duration>,
    table_bytes: u64,
}

fn build() -> PathBuf {
    let arguments = ["build", "--release", "--package", "setaside", "--message-format", "json"];
    let output = Command::new(env!("CARGO")).args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let messages = serde_json::Deserializer::from_slice(&output.stdout).into_iter::<Value>();
    messages
        .filter_map(|message| message.unwrap()["executable"].as_str().map(PathBuf::from))
        .last()
        .unwrap()
}

/// The best value in the answer, and the time that it took.
fn ask(binary: &Path, cache: &Path, arguments: &str) -> (f64, Duration) {
    let mut command = Command::new(binary);
    command.args(arguments.split_whitespace()).arg("--json").env("SETASIDE_CACHE_DIR", cache);
    let start = Instant::now();
    let output = command.output().unwrap();
    let time = start.elapsed();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    (answer["options"][0]["value"].as_f64().unwrap(), time)
}

fn run(binary: &Path, Game { name, flags, roll, chance: expected }: &Game, times: &mut Times) {
    let (cache, roll) = (tempfile::tempdir().unwrap(), format!("keep {roll} {flags}"));
    let (answer, time) = ask(binary, cache.path(), &roll);
    times.solves.push(time);
    let (chance, _) = ask(binary, cache.path(), &format!("odds {flags}"));
    assert!((chance - expected).abs() < 1e-9, "{name}: {chance}");
    for _ in 0..KEEPS {
        let (cached, time) = ask(binary, cache.path(), &roll);
        assert_eq!(cached, answer, "{name}");
        times.keeps.push(time);
    }
    let files =
        std::fs::read_dir(cache.path()).unwrap().map(|file| file.unwrap().metadata().unwrap());
    times.table_bytes = files.filter(|file| file.is_file()).map(|file| file.len()).sum();
}

/// Times the progress over 200 practice games, whose tables are cached.
fn progress(binary: &Path, flags: &str) {
    let folder = tempfile::tempdir().unwrap();
    let (cache, keys) = (folder.path().join("cache"), folder.path().join("keys"));
    // An empty line plays as advised.
    std::fs::write(&keys, "\n".repeat(1000)).unwrap();
    let run = |arguments: &str| {
        let mut command = Command::new(binary);
        command.args(arguments.split_whitespace()).current_dir(&folder);
        command.env("SETASIDE_CACHE_DIR", &cache).stdin(std::fs::File::open(&keys).unwrap());
        let start = Instant::now();
        (command.output().unwrap().stdout, start.elapsed())
    };
    let mut review = "review --json".to_owned();
    for seed in 0..200 {
        run(&format!("play --practice --seed {seed} --game {seed}.game {flags}"));
        review += &format!(" {seed}.game");
    }
    let (answer, first) = run(&review);
    let answer: Value = serde_json::from_slice(&answer).unwrap();
    assert_eq!(answer["players"][0]["finished"], 200);
    let [again, _] = median_and_best((0..5).map(|_| run(&review).1).collect());
    println!("progress over 200 games, {flags}: {first:.2?} at first, then {again:.2} s");
}

/// In seconds.
fn median_and_best(mut times: Vec<Duration>) -> [f64; 2] {
    times.sort_unstable();
    [times[times.len() / 2], times[0]].map(|time| time.as_secs_f64())
}

fn main() {
    let names: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    if names == ["progress"] {
        let binary = build();
        let games = ["--rules standard", "--rules par", "--rules standard --names A,B,C,D"];
        return games.into_iter().for_each(|flags| progress(&binary, flags));
    }
    let is_wanted = |game: &Game| names.is_empty() || names.iter().any(|name| name == game.name);
    let mut games = Vec::from_iter(games().filter(is_wanted).map(|game| (game, Times::default())));
    let binary = build();
    for _ in 0..MOST_RUNS {
        for (game, times) in &mut games {
            if times.solves.iter().sum::<Duration>() < PATIENCE {
                run(&binary, game, times);
            }
        }
    }
    println!("game                       runs  solve (s)     best  table (MB)  keep (ms)  best");
    for (Game { name, .. }, Times { solves, keeps, table_bytes }) in games {
        let (runs, megabytes) = (solves.len(), table_bytes as f64 / 1e6);
        let [solve, best] = median_and_best(solves);
        let [keep, best_keep] = median_and_best(keeps).map(|seconds| seconds * 1e3);
        println!(
            "{name:26} {runs:4} {solve:10.3} {best:8.3} {megabytes:11.2} {keep:10.2} {best_keep:5.2}"
        );
    }
}
