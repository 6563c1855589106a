//! A drill in lines: those that are typed, and those that a person or a program reads.

use serde_json::{Value, json};
use setaside_solver::{Action, Error, Fact, Kit, Move, Position, Spend};

use super::{Drill, DrillView, Verdict};
use crate::facts::PositionJson;
use crate::words::{self, Align};
use crate::{session, tables::Tables, terms::GameWords};

impl<T: Tables> Drill<T> {
    /// Answers with a line as `play` takes it, or says why that counts for nothing.
    pub fn line(&mut self, line: &str) -> Result<(), String> {
        let explain = |error: Error| error.to_string();
        let Some(position) = self.position().map_err(explain)? else { return Ok(()) };
        let made = match line.to_lowercase().as_str() {
            "bank" if GameWords::of(&self.rules).has_bare_bank => self.best_bank(&position),
            "badge" => Ok(Some(Move::Spend(Spend::Again))),
            "keep" | "bank" => return Err(format!("expected dice after `{line}`")),
            _ => position.read_move(line),
        };
        // A line that starts with a die would be read as a roll, which is never the answer.
        let made =
            if line.starts_with(|first: char| first.is_ascii_digit()) { Ok(None) } else { made };
        let made = made.map_err(explain)?.filter(|made| made.action().is_some());
        let expected = match position.stage().roll() {
            Some(_) => "`keep` or `bank` with dice from the roll",
            None => "`take` or `fresh`",
        };
        let made = made.ok_or_else(|| format!("expected {expected}, `help` or `quit`"))?;
        self.answer(made).map_err(|error| match session::remedy(&position, made) {
            Some(remedy) if made != Move::Farkle => format!("{error}; {remedy}"),
            _ => explain(error),
        })
    }

    /// Without one, the largest keep, for the rules to say what stands in its way.
    fn best_bank(&mut self, position: &Position) -> Result<Option<Move>, Error> {
        let Some(advice) = self.advice(position)? else { return Ok(None) };
        let bank = advice.choices().iter().find(|choice| choice.action() == Action::Bank);
        let largest = advice.choices().iter().max_by_key(|choice| choice.points());
        let keep = bank.or(largest).map(|choice| choice.keep());
        Ok(keep.filter(|keep| !keep.is_empty()).map(Move::Bank))
    }

    /// The lines that a drill takes.
    pub fn help(&self) -> String {
        let has = |fact| self.rules.facts().contains(&fact);
        let keeps = GameWords::of(&self.rules).keep_help.iter().map(|&help| (true, help));
        let rest = [
            (has(Fact::Offer), ("take, fresh", "answer a High Stakes offer")),
            (self.rules.kits().is_some(), ("keep 1....5", "dice by their slots")),
            (
                has(Fact::BadgeUses),
                ("badge keep 15", "use the badge; also with `bank`, `reroll` or `turn`"),
            ),
            (has(Fact::BadgeUses), ("badge, farkle", "roll a farkle again, or take it")),
            (true, ("help, quit", "")),
        ];
        let lines = keeps.chain(rest).filter(|(applies, _)| *applies);
        let rows =
            Vec::from_iter(lines.map(|(_, (line, meaning))| [line, meaning].map(String::from)));
        words::columns([Align::Left; 2], &rows)
    }

    /// The position of `view`, for a person.
    pub fn text(&self, view: &DrillView) -> Result<String, Error> {
        let mut text = String::from_iter(view.notes.iter().map(|note| format!("{note}\n")));
        let Some(position) = self.position()?.filter(|_| !view.moves.is_empty()) else {
            return Ok(text + &view.prompt);
        };
        let row = |(name, score, remarks): &(String, String, String)| {
            [format!("  {name}"), score.clone(), remarks.clone()]
        };
        let rows = Vec::from_iter(view.sides.iter().map(row));
        text += &format!("{}\n", view.goal);
        text += &words::columns([Align::Left, Align::Right, Align::Left], &rows);
        text += &view.prompt;
        if let Some(roll) = position.stage().roll() {
            let are_alike = position.kit().is_none_or(Kit::has_one_kind);
            text +=
                &format!("\n  {}", words::faces(if are_alike { roll.unordered() } else { roll }));
        }
        let names = view.slots.iter().map(|slot| format!("{} {}", slot.number, slot.name));
        if !view.slots.is_empty() {
            text += &format!("\nBy slot: {}.", Vec::from_iter(names).join(", "));
        }
        if position.legal_moves().contains(&Move::Farkle) {
            text += "\nThat is a farkle: `badge` or `farkle`?";
        }
        Ok(text)
    }

    /// What `drill --json` prints: any `verdict` on the last position, and the one in `view`.
    pub fn json(&self, verdict: Option<&Verdict>, view: &DrillView) -> Result<Value, Error> {
        let verdict = verdict.map(|Verdict { is_right, line, why, advice, .. }| {
            let chosen = advice.alternatives.iter().find(|one| one.line == *line);
            json!({
                "right": is_right,
                "line": line,
                "cost": chosen.map(|chosen| chosen.cost.number),
                "best": advice.alternatives.first().map(|best| &best.line),
                "objective": advice.objective,
                "exact": advice.certainty == crate::advice::Certainty::Exact,
                "why": why,
            })
        });
        let (progress, position) = (&self.progress, self.position()?);
        Ok(json!({
            "verdict": verdict,
            "position": position.as_ref().map(PositionJson::new),
            "turns_left": position.as_ref().and_then(|position| position.setup().turns_left),
            "seat": position.as_ref().and_then(Position::seat),
            "source": progress.now.as_ref().map(|item| item.source.word()),
            "moves": Vec::from_iter(view.moves.iter().map(|made| &made.line)),
            "answered": progress.answered,
            "right": progress.right,
            "waiting": progress.waiting.iter().filter(|item| self.focus.admits(item)).count(),
        }))
    }
}

impl Verdict {
    /// What the answer cost, the best choice, and why.
    pub fn in_lines(&self) -> String {
        let why = self.why.iter().map(|why| format!("\n{why}"));
        format!("{}\nBest: {}{}", self.text, self.advice.line, String::from_iter(why))
    }
}
