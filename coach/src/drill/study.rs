//! Taking the costly mistakes from a game that was played.

use setaside_solver::{By, Error, Match};

use super::Drill;
use super::natural::{LEAST_COST, cost};
use super::progress::{Item, Source, fingerprint, key};
use crate::habits::Habit;
use crate::tables::Tables;

impl<T: Tables> Drill<T> {
    /// Puts the mistakes in a record first in line, each only once, if the game is under these
    /// rules. Until there is a table it does nothing, so call it again then.
    pub fn study(&mut self, record: &str) -> Result<(), Error> {
        let whole = fingerprint(record);
        if self.progress.seen.contains(&whole) {
            return Ok(());
        }
        let played = Match::from_record(record)?;
        let is_under_rules = key(played.rules()) == self.progress.key;
        let mut game = played.restarted();
        for (made, by) in played.moves().filter(|_| is_under_rules) {
            let position = game.position();
            if by == By::Person && made.action().is_some() && position.stage().is_choice() {
                let Some(advice) = self.advice(position)? else { return Ok(()) };
                if let Some((chosen, best)) = position.choice_of(&advice, made).zip(advice.best())
                    && let cost @ LEAST_COST.. = cost(position, &advice, chosen)
                {
                    let habit = Habit::of(position, chosen, best);
                    let item = Item::new(Source::Played, position, habit, cost);
                    self.take_up(Item { name: game.roller().to_owned(), ..item });
                }
            }
            game.apply(made, by)?;
        }
        self.progress.seen.push(whole);
        Ok(())
    }

    fn take_up(&mut self, item: Item) {
        let progress = &mut self.progress;
        let mark = fingerprint(&(item.name.to_lowercase() + &item.setup));
        if progress.seen.contains(&mark) {
            return;
        }
        progress.seen.push(mark);
        if self.focus.admits(&item) {
            progress.put_back();
        }
        progress.wait(item);
    }
}
