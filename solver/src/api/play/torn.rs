//! Telling a record's last line that was cut short from one that is wrong.

use super::record::MARKS;
use crate::{Match, Move};

impl Match {
    /// Whether `text` could be the start of the next line that is written to this game's record.
    pub fn could_begin_a_line(&self, text: &str) -> bool {
        let text = text.trim();
        let is_number = |text: &str| text.chars().all(|c| c.is_ascii_digit() || " -".contains(c));
        let mut open_ended = self.sides().iter().map(|side| format!("score {} ", side.name()));
        text.strip_prefix(['+', '-']).is_some_and(is_number)
            || ["join ", "rename ", "swap ", "pending "]
                .iter()
                .any(|word| word.starts_with(text) || text.starts_with(word))
            || self.rules().kits().is_some() && is_cut_move_in_slots(text)
            || open_ended.any(|start| {
                start.starts_with(text) || text.strip_prefix(&start).is_some_and(is_number)
            })
            || self.lines_without_numbers().iter().any(|line| line.starts_with(text))
    }

    fn lines_without_numbers(&self) -> Vec<String> {
        let mut lines = vec!["undo".to_owned(), format!("turn {}", self.roller())];
        let can_enter = |&made: &Move| self.position().clone().enter(made).is_ok();
        let entries = [Move::Farkle, Move::Skip, Move::Win].into_iter().filter(can_enter);
        for made in self.position().legal_moves().into_iter().chain(entries) {
            lines.extend(MARKS.map(|(_, mark)| format!("{made} {mark}")));
        }
        let names = self.sides().iter().flat_map(|side| side.names());
        lines.extend(names.map(|name| format!("leave {name}")));
        lines
    }
}

/// Whether `text` starts a move with dice in slots, and stops before that is whole.
fn is_cut_move_in_slots(text: &str) -> bool {
    let words = [
        "roll",
        "keep",
        "bank",
        "badge keep",
        "badge bank",
        "badge reroll",
        "badge turn",
        "badge again",
        "badge",
    ];
    words.into_iter().any(|word| {
        let rest = text
            .strip_prefix(word)
            .map(|rest| rest.trim_start_matches(|letter| "123456J. ".contains(letter)));
        word.starts_with(text)
            || rest.is_some_and(|rest| MARKS.iter().any(|(_, mark)| mark.starts_with(rest)))
    })
}
