//! Whole runs of the release binary: a solve into an empty cache, then a cached `keep`.
//!
//! Arguments are the names of the games to run, or with none, all. Each run asserts its answer.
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
];

/// A game is solved again until its runs have taken this long.
const PATIENCE: Duration = Duration::from_secs(12);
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
    command.args(arguments.split(' ')).arg("--json").env("SETASIDE_CACHE_DIR", cache);
    let start = Instant::now();
    let output = command.output().unwrap();
    let time = start.elapsed();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let answer: Value = serde_json::from_slice(&output.stdout).unwrap();
    (answer["options"][0]["value"].as_f64().unwrap(), time)
}

fn run(binary: &Path, (name, flags, expected): (&str, &str, f64), times: &mut Times) {
    let (cache, roll) = (tempfile::tempdir().unwrap(), format!("keep 11155 {flags}"));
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

/// In seconds.
fn median_and_best(mut times: Vec<Duration>) -> [f64; 2] {
    times.sort_unstable();
    [times[times.len() / 2], times[0]].map(|time| time.as_secs_f64())
}

fn main() {
    let names: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let is_wanted =
        |game: &&(&str, &str, f64)| names.is_empty() || names.iter().any(|name| name == game.0);
    let mut games: Vec<_> =
        GAMES.iter().filter(is_wanted).map(|&game| (game, Times::default())).collect();
    let binary = build();
    for _ in 0..MOST_RUNS {
        for (game, times) in &mut games {
            if times.solves.iter().sum::<Duration>() < PATIENCE {
                run(&binary, *game, times);
            }
        }
    }
    println!("game                   runs  solve (s)     best  table (MB)  keep (ms)  best");
    for ((name, ..), Times { solves, keeps, table_bytes }) in games {
        let (runs, megabytes) = (solves.len(), table_bytes as f64 / 1e6);
        let [solve, best] = median_and_best(solves);
        let [keep, best_keep] = median_and_best(keeps).map(|seconds| seconds * 1e3);
        println!(
            "{name:22} {runs:4} {solve:10.3} {best:8.3} {megabytes:11.2} {keep:10.2} {best_keep:5.2}"
        );
    }
}
