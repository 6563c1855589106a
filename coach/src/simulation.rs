//! The results of seeded games, for people and for programs.

use serde_json::{Value, json};
use setaside_solver::{Results, Strategy, WinRate};

use crate::words::{self, Align};

/// What a simulation was run with.
pub struct Setting<'a> {
    /// The name of the rules.
    pub rules: &'a str,
    pub players: &'a [Strategy],
    pub seed: u64,
    pub max_turns: u32,
    pub is_rotated: bool,
}

pub fn json(setting: &Setting, results: &Results) -> Value {
    let interval = |rate: &WinRate| [rate.low(), rate.high()];
    let players = setting.players.iter().zip(results.by_player()).map(|(player, rate)| {
        json!({"strategy": player.to_string(), "wins": rate.share(), "interval": interval(rate)})
    });
    let seats = results.by_seat().iter();
    let seats = seats.map(|rate| json!({"wins": rate.share(), "interval": interval(rate)}));
    json!({
        "games": results.games(),
        "seed": setting.seed,
        "exact": results.is_exact(),
        "stalled": results.stalled(),
        "mean_turns": results.mean_turns(),
        "players": players.collect::<Value>(),
        "seats": seats.collect::<Value>(),
    })
}

pub fn text(setting: &Setting, results: &Results) -> String {
    let players = setting.players.iter().map(|player| match player {
        Strategy::Optimal if !results.is_exact() => format!("{player} (est.)"),
        _ => player.to_string(),
    });
    let length = results.mean_turns().map(|turns| format!(" of {turns:.1} turns on average"));
    let mut report = format!(
        "{} games{}, {}. Rules: {}. Seed: {}.\n\n{}\n{}",
        words::grouped(results.games()),
        length.unwrap_or_default(),
        match (setting.is_rotated, setting.players.len()) {
            (true, 2) => "with the seats rotated",
            (true, _) => "with the seats shuffled and rotated",
            (false, _) => "each begun by the first player",
        },
        setting.rules,
        setting.seed,
        rates("strategy", players, results.by_player()),
        rates("seat", (1..).map(|seat| seat.to_string()), results.by_seat()),
    );
    if results.stalled() > 0 {
        report += &format!(
            "\nStopped after {} turns, left out of the average and counted as shared: {} of the games.\n",
            words::grouped(setting.max_turns.into()),
            words::grouped(results.stalled()),
        );
    }
    if !results.is_exact() {
        report +=
            "\nHere `optimal` follows estimated chances, so it may fall short of perfect play.\n";
    }
    report
}

fn rates(heading: &str, names: impl Iterator<Item = String>, rates: &[WinRate]) -> String {
    let mut rows = vec![[heading, "wins", "95% interval"].map(String::from)];
    rows.extend(names.zip(rates).map(|(name, rate)| {
        let [share, low, high] =
            [rate.share(), rate.low(), rate.high()].map(|share| words::percent(share, 2));
        [name, share, format!("{low} to {high}")]
    }));
    words::columns([Align::Left, Align::Right, Align::Left], &rows)
}
