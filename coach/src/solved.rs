//! What a solved game shows: each seat's chance, the fairest head start, and the table's accuracy.

use serde::Serialize;
use setaside_solver::{Advisor, Control, Error, Exactness, Plan, Position, Rules, Score, Table};

use crate::{tables, words};

/// The table to solve, with a note if a quick one stands in for one that is past a limit.
pub fn plan(
    rules: &Rules,
    players: usize,
    exactness: Exactness,
    is_cached: impl Fn(&Plan) -> bool,
) -> Result<(Plan, Option<String>), Error> {
    match (Plan::new(rules, players), Plan::quick(rules, players)) {
        (Ok(exact), Ok(quick)) if exactness == Exactness::Quick && !is_cached(&exact) => {
            Ok((quick, None))
        }
        (Err(why @ Error::TooLarge(_)), Ok(quick)) if exactness != Exactness::Exact => {
            Ok((quick, Some(format!("{why}; a quick table takes its place"))))
        }
        (exact, _) => Ok((exact?, None)),
    }
}

#[derive(Default, Serialize)]
pub struct Report {
    #[serde(skip)]
    has_board: bool,
    rules: String,
    players: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pot: Option<i32>,
    chances: Vec<f64>,
    head_start: Option<HeadStartReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    fresh_turn: Option<Fraction>,
    exact: bool,
    accuracy: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    gain: Option<f64>,
    values: u64,
    #[serde(flatten)]
    solving: Solving,
}

/// What only the front end knows of a solve.
#[derive(Default, Serialize)]
pub struct Solving {
    /// Where the table is saved, if it is.
    pub file: Option<String>,
    pub bytes: Option<u64>,
    /// `None` if the table was to hand.
    pub seconds: Option<f64>,
    pub instructions: Option<&'static str>,
}

#[derive(Serialize)]
struct HeadStartReport {
    seat: usize,
    points: i32,
    first_player_chance: f64,
}

#[derive(Serialize)]
struct Fraction {
    numerator: i64,
    denominator: i64,
}

impl Report {
    /// `rules` is what the user calls the table's rules.
    pub fn new(table: &Table, rules: String, solving: Solving) -> Result<Self, Error> {
        let plan = table.plan();
        let head_start = if plan.is_exact() { table.fairest_head_start()? } else { None };
        Ok(Self {
            has_board: plan.rules().value("opening").is_some(),
            rules,
            players: plan.players(),
            pot: plan.pot().filter(|_| plan.rules().has_chips()).map(Score::get),
            chances: table.start_values()?.iter().map(|value| value.number()).collect(),
            head_start: head_start.map(|head_start| HeadStartReport {
                seat: head_start.seat,
                points: head_start.points.get(),
                first_player_chance: head_start.first_player_chance,
            }),
            fresh_turn: (plan.rules().fresh_turn_fraction())
                .map(|(numerator, denominator)| Fraction { numerator, denominator }),
            exact: plan.is_exact(),
            accuracy: tables::accuracy(table),
            gain: tables::gain(table),
            values: plan.value_count(),
            solving,
        })
    }

    /// A game of one round needs no table, so one that would take long is not solved.
    pub fn of_one_round(
        rules: &Rules,
        players: usize,
        name: &str,
        control: Control,
    ) -> Result<Option<Self>, Error> {
        let start = Position::start(rules, players).ok().filter(|_| rules.is_one_round());
        let is_short = || Plan::new(rules, players).is_ok_and(|plan| plan.is_short());
        let Some(start) = start.filter(|_| players > 2 && !is_short()) else { return Ok(None) };
        let odds = Advisor::new(rules).control(control).odds(&start)?;
        Ok(odds.chances().filter(|_| odds.is_exact()).map(|chances| Self {
            rules: name.to_owned(),
            players,
            chances: chances.iter().map(|chance| chance.number()).collect(),
            exact: true,
            ..Self::default()
        }))
    }

    pub fn text(&self) -> String {
        let mut facts = vec![("Rules", format!("{}, for {} players", self.rules, self.players))];
        facts.extend(self.pot.map(|pot| ("Pot", format!("{pot} chips"))));
        let percent = |chance| {
            words::heading(&words::percent(chance, if self.exact { 4 } else { 1 }), self.exact)
        };
        facts.push(match self.chances[..] {
            [first, _] => ("First player wins", percent(first)),
            _ => {
                let chances = self.chances.iter().map(|&chance| percent(chance));
                ("Each seat wins", format!("{}, in turn order", words::list(chances, "and")))
            }
        });
        if let Some(head_start) = &self.head_start {
            let chance = percent(head_start.first_player_chance);
            let points = words::score(Score::new(head_start.points));
            let opened = if self.has_board { ", on the board" } else { "" };
            facts.push((
                "Fairest head start",
                match (head_start.points, head_start.seat) {
                    (0, _) => "none: any would make the game less even".to_owned(),
                    (_, 1) => {
                        format!("{points} to the first player{opened}, who then wins {chance}")
                    }
                    _ => format!(
                        "{points} to the second player{opened}; the first then wins {chance}"
                    ),
                },
            ));
        }
        if let Some(Fraction { numerator, denominator }) = self.fresh_turn {
            let points = numerator as f64 / denominator as f64;
            facts.push((
                "A turn for points",
                format!("{points:.6} on average, or exactly {numerator}/{denominator}"),
            ));
        }
        if self.values == 0 {
            facts.push(("Table", "none: one round is solved on the spot".to_owned()));
            return words::facts(facts);
        }
        facts.push((
            "Accuracy",
            self.accuracy.map_or(words::QUICK_TABLE.to_owned(), |gap| {
                format!("each value is within {gap:.1e} of what the others give")
            }),
        ));
        facts.extend(self.gain.map(|gain| ("Equilibrium", words::gain(gain))));
        let size = self
            .solving
            .bytes
            .map_or_else(String::new, |bytes| format!(", {}", words::size(bytes)));
        facts.push(("Size", format!("{} values{size}", words::grouped(self.values))));
        facts.push((
            "Time",
            match self.solving.seconds.zip(self.solving.instructions) {
                Some((seconds, instructions)) => {
                    format!("{seconds:.2} s, with {instructions} instructions")
                }
                None => "none: it was in the cache".to_owned(),
            },
        ));
        facts.push(("Table", self.solving.file.clone().unwrap_or_else(|| "not saved".to_owned())));
        words::facts(facts)
    }
}
