//! Progress as lines of text.

use setaside_solver::{Error, Rules};

use super::view::{PlayerProgress, ProgressView, mean};
use crate::advice::{Certainty, Figure};
use crate::review::lost;
use crate::rules::Nearest;
use crate::words::Align::{Left, Right};
use crate::words::{self, Listing};

const DEAREST_FEW: usize = 5;
const MOST_BARS: usize = 10;
const LONGEST_BAR: f64 = 40.0;

pub fn text(view: &ProgressView, listing: Listing) -> Result<String, Error> {
    let (mut parts, mut flags) = (vec![summary(view)], RuleFlags::default());
    for player in view.players.iter().filter(|player| !player.is_program) {
        parts.extend((player.losses.len() > 1).then(|| chart(player)));
        if !player.habits.is_empty() {
            parts.push(habits(player, listing, &mut flags)?);
        }
    }
    if view.players.iter().any(|player| !player.is_program && !player.habits.is_empty()) {
        parts.push(
            "To drill one player's own mistakes first, add these records and --name.\n".into(),
        );
    }
    parts.push(view.notes.join("\n") + "\n");
    Ok(parts.join("\n"))
}

fn summary(view: &ProgressView) -> String {
    let [loss, luck] = ["loss a game", "luck a game"]
        .map(|name| words::heading(name, view.certainty == Certainty::Exact));
    let mut rows = vec![["player", "games", "won", &loss, &luck].map(String::from)];
    let text = |figure: &Option<Figure>| figure.as_ref().map_or("-", |it| &it.text).to_owned();
    rows.extend(view.players.iter().map(|player| {
        let name = format!("{}{}", player.name, if player.is_program { " (program)" } else { "" });
        let (games, wins) = (player.games.to_string(), player.wins.text.clone());
        [name, games, wins, text(&player.loss), text(&player.luck)]
    }));
    words::columns([Left, Right, Right, Right, Right], &rows)
}

/// A bar for each game, or for each run of games.
fn chart(PlayerProgress { name, losses, .. }: &PlayerProgress) -> String {
    let (games, bars) = (losses.len(), losses.len().min(MOST_BARS));
    let runs = (0..bars).map(|bar| bar * games / bars..(bar + 1) * games / bars);
    let most = runs.clone().map(|run| mean(&losses[run])).fold(words::TIE, f64::max);
    let mut rows = vec![["game", "loss", ""].map(String::from)];
    rows.extend(runs.map(|run| {
        let from = if run.len() > 1 { format!("{}-", run.start + 1) } else { String::new() };
        let (label, loss) = (format!("{from}{}", run.end), mean(&losses[run]));
        [label, lost(loss).text, "#".repeat((LONGEST_BAR * loss / most).round() as usize)]
    }));
    let table = words::columns([Right, Right, Left], &rows);
    format!("{name}: loss a game, in the order given\n{table}")
}

fn habits(
    player: &PlayerProgress,
    listing: Listing,
    flags: &mut RuleFlags,
) -> Result<String, Error> {
    let mut rows = vec![["cost", "habit", "to train it"].map(String::from)];
    for habit in player.habits.iter().take(listing.most(DEAREST_FEW)) {
        let drill = format!("setaside drill --habit {} {}", habit.key, flags.of(&habit.rules)?);
        rows.push([habit.cost.text.clone(), habit.name.to_owned(), drill]);
    }
    let more = match (player.habits.len() + 1 - rows.len(), listing) {
        (more @ 1.., Listing::Few { rest }) => format!("And {more} more: {rest}.\n"),
        _ => String::new(),
    };
    let table = words::columns([Right, Left, Left], &rows);
    Ok(format!("{}: habits, by their cost a game\n{table}{more}", player.name))
}

/// The flags for each rule file so far, since finding the nearest preset builds them all.
#[derive(Default)]
struct RuleFlags(std::collections::HashMap<String, String>);

impl RuleFlags {
    fn of(&mut self, rules: &Rules) -> Result<String, Error> {
        let file = rules.to_toml();
        if let Some(known) = self.0.get(&file) {
            return Ok(known.clone());
        }
        let Nearest { preset, changes } = Nearest::to(rules)?;
        let mut flags = format!("--rules {}", preset.name);
        for (key, value) in changes {
            let change = format!("{}={value}", key.name).replace(' ', "");
            let bare = change.replace('"', "");
            let is_plain = bare.chars().all(|it| it.is_ascii_alphanumeric() || "=_-,".contains(it));
            flags += &match is_plain && !bare.ends_with('=') {
                true => format!(" --set {bare}"),
                false => format!(" --set '{change}'"),
            };
        }
        self.0.insert(file, flags.clone());
        Ok(flags)
    }
}
