//! What `keep` and `odds` share: from flags to a question, and from that to a printed answer.

use std::path::{Path, PathBuf};

use clap::ArgAction;
use clap::builder::BoolishValueParser;
use setaside_coach::advice::{self, AdviceJson, Naming, Question};
use setaside_coach::tables::{AdvisorSource, WayToExact, serves};
use setaside_coach::{why, words::Listing};
use setaside_solver::{
    Action, Advisor, Choice, Fact, Kit, MAX_PLAYERS, Objective, RuleValue, Rules, Setup, Table,
};
use setaside_tables::TableFile;

use crate::advisor_source::{Exactness, estimate_note};
use crate::failure::Failure;
use crate::numbers::{self, ScoreList};
use crate::options::Options;
use crate::output;
use crate::rule_args::{NamedRules, RuleArgs};
use crate::table_source::CachedTables;

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub struct QuestionArgs {
    /// Scores, chips or lives, the mover's first, then in turn order; with them the advice is for the win, not for points
    #[arg(long, value_name = "A,B,...", allow_hyphen_values = true)]
    scores: Option<ScoreList>,
    /// Farkle: farkles in a row, in the same order [default: 0]
    #[arg(long, value_name = "A,B,...", value_delimiter = ',', action = ArgAction::Set, allow_hyphen_values = true)]
    farkles: Vec<u32>,
    /// Farkle: who has made the opening, in the same order [default: yes where the score is above 0]
    #[arg(long, value_name = "yes,no,...", value_delimiter = ',', action = ArgAction::Set,
          value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    on_board: Vec<bool>,
    /// Everyone's turns left in the game, this one included. A game by rounds needs it; in
    /// Farkle's last round it follows from the scores
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = numbers::count(0..=u32::MAX))]
    turns_left: Option<u32>,
    /// With equal_turns: the mover's place in the round, from 1
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = numbers::count(1..=MAX_PLAYERS))]
    seat: Option<usize>,
    /// Explain the choice
    #[arg(long, help_heading = None)]
    why: bool,
    #[command(flatten)]
    rules: RuleArgs,
    /// Answer from this table, and by its rules, instead of the cache
    #[arg(long, value_name = "FILE", help_heading = "Rules")]
    table: Option<PathBuf>,
    #[command(flatten)]
    exactness: Exactness,
}

impl QuestionArgs {
    /// Adds these flags to what is known of the `turn`, and prints the advice on any `roll`.
    pub fn answer(
        &self,
        turn: Setup,
        roll: Option<&str>,
        listing: Listing,
        options: &Options,
    ) -> Result<(), Failure> {
        let facts = Setup {
            scores: self.scores.iter().flat_map(|list| list.scores.clone()).collect(),
            farkles: self.farkles.clone(),
            on_board: self.on_board.clone(),
            turns_left: self.turns_left,
            seat: self.seat,
            ..turn
        };
        let (NamedRules { rules, name }, named_table) = match &self.table {
            Some(path) => {
                let (rules, table) = self.open_table(path, &facts)?;
                (NamedRules { rules, name: format!("those of {}", path.display()) }, Some(table))
            }
            None => {
                let named = self.rules.load_without_kits()?;
                let seat = movers_seat(&named.rules, &facts);
                (self.rules.with_kits(named, seat)?, None)
            }
        };
        let question = self.check(&rules, facts, roll)?;
        let source = AdvisorSource { rules, named_table, exactness: self.exactness.into() };
        let (position, tables) = (&question.position, CachedTables(*options));
        let ask = |advisor: &Advisor| why::advise(advisor, position, self.why);
        let (advice, why) = source.query(&tables, position, ask)?.ready()?;
        let why = why.as_deref();
        let way = if advice.is_exact() { None } else { WayToExact::of(&source, &tables, position) };
        if options.json {
            let table = way.as_ref().and_then(WayToExact::plan);
            return output::json(&AdviceJson::new(&question, &advice, why, &name, table, self));
        }
        let (caveats, defaults) =
            (self.caveats(&question, &advice), self.defaults(&question, &advice));
        let hint = match advice.objective() {
            Objective::Win => "",
            _ => " (give --scores to play for the win)",
        };
        let mut text = advice::text(position, &advice, why, listing);
        text += &format!("\nRules: {name}. Playing for {}{hint}.\n", advice::aim(position));
        if !defaults.is_empty() {
            text += &format!("Assumed: {}.\n", defaults.join("; "));
        }
        let set =
            advice.best().filter(|best| best.action() == Action::Roll).and_then(Choice::open_set);
        text.extend(
            set.map(|set| {
                format!("That leaves a set open: give --kept {set} with the next roll.\n")
            }),
        );
        let rolls = advice.best().filter(|best| best.action() == Action::Roll).and_then(|best| {
            let mut next = position.clone();
            next.play(best.into()).ok().and(next.setup().rolls_left)
        });
        text.extend(rolls.map(|rolls| format!("Give --rolls-left {rolls} with the next roll.\n")));
        text.extend(caveats.into_iter().map(|caveat| caveat + "\n"));
        text.extend(
            way.filter(|_| advice.best().is_some()).map(|way| estimate_note(&way, self.exactness)),
        );
        output::text(&text)
    }

    fn check(&self, rules: &Rules, facts: Setup, roll: Option<&str>) -> Result<Question, Failure> {
        if let Some(split) =
            self.scores.as_ref().and_then(|list| list.split_thousands(rules.step()))
        {
            if Question::new(rules, facts.clone()).is_err() {
                return Err(Failure::Input(split));
            }
            output::note(&split);
        }
        let ask = |facts: &Setup| {
            Question::new(rules, facts.clone())
                .map_err(|error| Failure::from(error).asking_for(facts.at_fault(rules).map(flag)))
        };
        let before = ask(&facts)?;
        if facts.is_badge_used && before.position.kit().and_then(Kit::badge).is_none() {
            output::note("--badge-used has no effect: the mover has no badge");
        }
        let roll = roll.map(|text| before.position.read_roll(text)).transpose()?;
        let question = ask(&Setup { roll, ..facts })?;
        self.note_unused(rules);
        advice::cancelled_badges(rules).iter().for_each(|note| output::note(note));
        Ok(question)
    }

    fn note_unused(&self, rules: &Rules) {
        if self.seat.is_some() && !rules.facts().contains(&Fact::Seat) && rules.kits().is_none() {
            output::note("--seat has no effect: these rules have no `equal_turns`");
        }
        let flags = [
            ("--farkles", self.farkles.len(), "farkle_penalty"),
            ("--on-board", self.on_board.len(), "opening"),
        ];
        for (flag, entries, key) in flags {
            if entries > 0 && rules.value(key) == Some(RuleValue::Number(0)) {
                output::note(&format!("{flag} has no effect: these rules have no `{key}`"));
            }
        }
    }

    /// The table, after the rules to answer by. They can differ from its own in the order of the dice.
    fn open_table(&self, path: &Path, facts: &Setup) -> Result<(Rules, Table), Failure> {
        let table = TableFile::open(path)?.into_table()?;
        let plan = table.plan();
        let asked = self.rules.asked_over(plan.rules(), movers_seat(plan.rules(), facts))?;
        if !serves(plan, &asked) {
            return Err(Failure::Input(format!(
                "{} is a table for {}, not for the rules, dice and badges that the flags ask for",
                path.display(),
                setaside_coach::rules::describe(plan.rules())?
            )));
        }
        Ok((asked, table))
    }
}

/// Whose dice the mover has. If the facts are wrong, a later check says how.
fn movers_seat(rules: &Rules, facts: &Setup) -> usize {
    facts.check(rules).ok().and_then(|position| position.seat()).or(facts.seat).unwrap_or(1)
}

impl Naming for QuestionArgs {
    fn name(&self, fact: Fact) -> &'static str {
        flag(fact)
    }

    fn to_settle(&self, fact: Fact) -> &'static str {
        match fact {
            Fact::Farkles => "--farkles 2",
            Fact::OnBoard => "--on-board no",
            _ => flag(fact),
        }
    }

    /// The flags for dice and badges say whose they are.
    fn implies(&self, fact: Fact) -> bool {
        fact == Fact::Seat && !self.rules.kits.is_empty()
    }
}

/// The flag that gives a fact.
fn flag(fact: Fact) -> &'static str {
    match fact {
        Fact::Scores => "--scores",
        Fact::Farkles => "--farkles",
        Fact::OnBoard => "--on-board",
        Fact::TurnsLeft => "--turns-left",
        Fact::TurnTotal => "--turn",
        Fact::Seat => "--seat",
        Fact::Kept => "--kept",
        Fact::RollsLeft => "--rolls-left",
        Fact::OfferPoints => "--offer DICE:POINTS",
        Fact::Offer => "--offer",
        Fact::BadgeUses => "--badge NAME:N",
        Fact::BadgeUsed => "--badge-used",
        _ => "see --help",
    }
}
