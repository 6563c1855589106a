//! Whole runs of the release binary: a solve into an empty cache, then a cached `keep`.
//!
//! Arguments are the names of the games to run, or with none, all. Each run asserts its answer.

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

/// A measurement is repeated until it has taken this long.
const PATIENCE: Duration = Duration::from_secs(1);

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

fn median(mut run: impl FnMut() -> Duration) -> f64 {
    let mut times = vec![run()];
    while times.iter().sum::<Duration>() < PATIENCE {
        times.push(run());
    }
    times.sort_unstable();
    times[times.len() / 2].as_secs_f64()
}

fn main() {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let binary = build();
    println!("{:22} {:>10} {:>12} {:>10}", "game", "solve (s)", "table (MB)", "keep (ms)");
    for &(name, flags, expected) in GAMES {
        if !filters.is_empty() && !filters.iter().any(|filter| name == filter) {
            continue;
        }
        let mut cache = tempfile::tempdir().unwrap();
        let (roll, mut answer) = (format!("keep 11155 {flags}"), 0.0);
        let solve = median(|| {
            cache = tempfile::tempdir().unwrap();
            let time;
            (answer, time) = ask(&binary, cache.path(), &roll);
            let (chance, _) = ask(&binary, cache.path(), &format!("odds {flags}"));
            assert!((chance - expected).abs() < 1e-9, "{name}: {chance}");
            time
        });
        let files = std::fs::read_dir(cache.path()).unwrap();
        let bytes: u64 = files.map(|file| file.unwrap().metadata().unwrap().len()).sum();
        let keep = median(|| {
            let (chance, time) = ask(&binary, cache.path(), &roll);
            assert_eq!(chance, answer, "{name}");
            time
        });
        println!("{name:22} {solve:10.3} {:12.2} {:10.2}", bytes as f64 / 1e6, keep * 1e3);
    }
}
