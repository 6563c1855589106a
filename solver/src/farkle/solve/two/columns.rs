//! The payoffs for banking, laid out so that the kernel's batches can copy them in runs.

use std::{
    convert::Infallible,
    ops::Range,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use crate::{
    Control, Error,
    farkle::{
        Farkle,
        kernel::banks::{FORBIDDEN, Source},
        rules::{
            badge::Power,
            referee::{Board, Seat, Start, Steps},
            settings::Welfare,
            shortcuts::Shortcut::{BanksOnlyAdd, FinishesGoByScore},
        },
        solve::{
            ladder::Ladder,
            layout::{Layout, SeatScore, SideAndUses},
        },
    },
    numeric::{
        lanes::{LANES, Lanes},
        memory::AtomicValue,
    },
    runtime::parallel,
};

/// For each seat of the opponent, what it is worth to bank to each score.
pub struct Columns<'a> {
    pub game: &'a Farkle,
    pub layout: &'a Layout,
    pub values: &'a [AtomicValue],
    /// The hands that have a cell of their own for each total: all, or one that stands for all.
    hands: Range<usize>,
    /// By the mover's side and the opponent's seat: the payoffs from the target up, until they no longer change.
    /// Empty where they depend on more than the score that is reached.
    crossings: Vec<Vec<f64>>,
}

impl<'a> Columns<'a> {
    pub fn new(
        game: &'a Farkle,
        layout: &'a Layout,
        values: &'a [AtomicValue],
        control: &Control,
    ) -> Result<Self, Error> {
        let referee = &game.referee;
        let hands = 1..if referee.banks_differ_by_dice() { referee.full + 1 } else { 2 };
        let mut columns = Self { game, layout, values, hands, crossings: Vec::new() };
        if referee.shortcuts.holds(FinishesGoByScore) {
            let (seats, done) = (layout.seat_count(), AtomicUsize::new(0));
            columns.crossings = parallel::try_map(0..layout.sides * seats, |number| {
                control
                    .proceed(done.fetch_add(1, Relaxed) as f64 / (layout.sides * seats) as f64)?;
                Ok(columns.crossing(number / seats, layout.seat(number % seats)))
            })?;
        }
        Ok(columns)
    }

    fn crossing(&self, side: usize, opponent: Seat) -> Vec<f64> {
        let referee = &self.game.referee;
        let least = referee.least_bank(true);
        let seats = [referee.seat(referee.target - least, 0, true), opponent];
        let board = self.layout.board_in(SideAndUses { side, ..SideAndUses::default() }, seats);
        let payoff = |total, left| match referee.must_roll(left) {
            true => FORBIDDEN,
            false => self.after(&referee.stop(&board, total, left)),
        };
        let horizon = if referee.ending.plays_on() {
            self.game.player(1 - side).for_win.cutoff.horizon()
        } else {
            1
        };
        let mut payoffs = Vec::new();
        for total in least..least + referee.bonus + horizon as Steps {
            payoffs.extend(self.hands.clone().map(|left| payoff(total, left)));
            let last = &payoffs[payoffs.len() - self.hands.len()..];
            if referee.welfare == Welfare::Off && last.iter().all(|payoff| payoff.abs() == 1.0) {
                break;
            }
        }
        payoffs
    }

    /// The general case, straight from the referee.
    fn payoff(&self, board: &Board, total: Steps, left: usize) -> f64 {
        self.game.referee.bank(board, total, left).map_or(FORBIDDEN, |next| self.after(&next))
    }

    /// The chance of the player who has just passed the dice.
    fn after(&self, next: &Board) -> f64 {
        match next.turns_left {
            Some(_) => 1.0 - self.game.closing_chance(next),
            None => {
                1.0 - self.value(SideAndUses::of(next), [next.seats[0], next.seats[1]], next.offer)
            }
        }
    }

    /// The mover's chance, as it stands.
    #[inline]
    pub fn value(&self, layer: SideAndUses, seats: [Seat; 2], offer: Option<Start>) -> f64 {
        let get = |index: usize| Ok::<_, Infallible>(self.values[index].get());
        let Ok(value) = self.layout.read(layer, seats, offer, get);
        value
    }
}

/// A batch of movers, each against one opponent.
pub struct BankPayoffs<'a> {
    pub columns: &'a Columns<'a>,
    pub layer: SideAndUses,
    pub movers: [SeatScore; LANES],
    pub opponents: [Seat; LANES],
}

impl BankPayoffs<'_> {
    /// The banks from `first` on that stay under the target, which lie side by side in the table.
    fn fill_short(&self, lane: usize, first: usize, cells: &mut [Lanes]) {
        let Columns { game, layout, values, hands, .. } = self.columns;
        let (referee, opponent) = (&game.referee, self.opponents[lane]);
        if !referee.shortcuts.holds(BanksOnlyAdd) {
            let board = layout.board_in(self.layer, [self.movers[lane].seat(0), opponent]);
            return cells.iter_mut().zip(first as Steps..).for_each(|(cell, total)| {
                cell.0[lane] = self.columns.payoff(&board, total, 1);
            });
        }
        if let Some(ladder) = &layout.ladder {
            return self.fill_between(ladder, lane, first, cells);
        }
        let banked = referee.seat(self.movers[lane].score + first as Steps, 0, true);
        let fresh = &values[layout.pair(self.layer.passed(), [opponent, banked])..];
        if hands.len() == 1 {
            return cells
                .iter_mut()
                .zip(fresh)
                .for_each(|(cell, theirs)| cell.0[lane] = 1.0 - theirs.get());
        }
        let offers = referee.offer(first as Steps, 1).map(|offer| {
            &values[layout.offer_index(self.layer.passed(), [opponent, banked], offer)..]
        });
        for (total, (row, fresh)) in cells.chunks_exact_mut(hands.len()).zip(fresh).enumerate() {
            let (hot, others) = row.split_last_mut().expect("there is at least one hand");
            hot.0[lane] = if referee.must_roll_hot_dice { FORBIDDEN } else { 1.0 - fresh.get() };
            let first = total * others.len();
            for (dice, cell) in others.iter_mut().enumerate() {
                cell.0[lane] = 1.0 - offers.map_or(fresh, |offers| &offers[first + dice]).get();
            }
        }
    }

    /// The same in a quick table, where most banks fall between two rungs.
    fn fill_between(&self, ladder: &Ladder, lane: usize, first: usize, cells: &mut [Lanes]) {
        let Columns { game, layout, values, hands, .. } = self.columns;
        let (referee, layer) = (&game.referee, self.layer.passed());
        let lowest = [self.opponents[lane], referee.seat(referee.floor, 0, true)];
        let fresh = layout.pair(layer, lowest);
        let offers = referee
            .offer(referee.least_bank(true), 1)
            .map(|offer| layout.offer_index(layer, lowest, offer));
        let (dice, totals) = (hands.len() - 1, layout.totals_a_score());
        let between = |index: usize, stride: usize, share: f64| {
            let lower = values[index].get();
            if share > 0.0 { lower + share * (values[index + stride].get() - lower) } else { lower }
        };
        for (row, total) in cells.chunks_exact_mut(hands.len()).zip(first as Steps..) {
            let (rung, share) = ladder.place(self.movers[lane].score + total);
            let plain = 1.0 - between(fresh + rung, 1, share);
            row.iter_mut().for_each(|cell| cell.0[lane] = plain);
            if dice > 0 && referee.must_roll_hot_dice {
                row[dice].0[lane] = FORBIDDEN;
            }
            let Some(offers) = offers else { continue };
            let (held, of_next) = layout.offer_place(total);
            for (cell, index) in
                row[..dice].iter_mut().zip(offers + (rung * totals + held) * dice..)
            {
                let lower = between(index, totals * dice, share);
                let upper =
                    if of_next > 0.0 { between(index + dice, totals * dice, share) } else { lower };
                cell.0[lane] = 1.0 - lower - of_next * (upper - lower);
            }
        }
    }

    /// The banks from the target on, where they depend on more than the score that is reached.
    fn fill_past(&self, lane: usize, first: usize, cells: &mut [Lanes]) {
        let Columns { game, layout, hands, .. } = self.columns;
        let (mover, referee) = (self.movers[lane].seat(0), &game.referee);
        let board = layout.board_in(self.layer, [mover, self.opponents[lane]]);
        let mut rows = cells.chunks_exact_mut(hands.len()).zip(first as Steps..);
        while let Some((row, total)) = rows.next() {
            if referee.welfare == Welfare::Off && referee.overshoots(mover, total) {
                // Every overshoot is alike. The kernel itself values one that is a farkle.
                let is_lost = referee.overshoot_is_farkle();
                let payoff =
                    if is_lost { FORBIDDEN } else { self.columns.payoff(&board, total, 1) };
                let rest = row.iter_mut().chain(rows.by_ref().flat_map(|(row, _)| row));
                return rest.for_each(|cell| cell.0[lane] = payoff);
            }
            // The dice left change only the offer, so one board serves the row.
            let mut next = referee.stop(&board, total, 1);
            let last_turn = (next.turns_left == Some(1)).then(|| game.last_turn(&next));
            for (cell, left) in row.iter_mut().zip(hands.clone()) {
                next.offer = next.offer.and(referee.offer(total, left));
                cell.0[lane] = match &last_turn {
                    _ if !referee.may_stop(mover, total, left) => FORBIDDEN,
                    Some(last_turn) => 1.0 - last_turn.chance(next.offer),
                    None => self.columns.after(&next),
                };
            }
        }
    }

    /// Raises each payoff to that of using a badge that multiplies the bank, if that is more.
    fn multiply(&self, lane: usize, totals: Range<usize>, cells: &mut [Lanes]) {
        let game = self.columns.game;
        let power = game.referee.badge_of(self.layer.side).power;
        let (Some(power @ Power::Multiply(_)), Some(spent)) = (power, self.layer.spent()) else {
            return;
        };
        for (cell, total) in
            cells.iter_mut().zip(totals).filter(|(cell, _)| cell.0[lane] != FORBIDDEN)
        {
            let score =
                self.movers[lane].score + power.boosted(0, total as Steps, true).unwrap_or(0);
            let seats = [self.opponents[lane], game.referee.seat(score, 0, true)];
            cell.0[lane] = match game.referee.ending.has_arrived(score) {
                true => 1.0,
                false => cell.0[lane].max(1.0 - self.columns.value(spent.passed(), seats, None)),
            };
        }
    }
}

impl Source for BankPayoffs<'_> {
    fn fill(&self, lane: usize, totals: Range<usize>, cells: &mut [Lanes]) {
        let Columns { game, layout, hands, crossings, .. } = self.columns;
        let (mover, opponent, width) = (self.movers[lane], self.opponents[lane], hands.len());
        let to_target = (game.referee.target - mover.score) as usize;
        let mut least = game.referee.least_bank_of(mover.seat(0)) as usize;
        if crossings.is_empty() {
            least = least.min(to_target);
        }
        let least = least.clamp(totals.start, totals.end);
        let crossing = to_target.clamp(least, totals.end);
        let (forbidden, allowed) = cells.split_at_mut((least - totals.start) * width);
        let (short, past) = allowed.split_at_mut((crossing - least) * width);

        forbidden.iter_mut().for_each(|cell| cell.0[lane] = FORBIDDEN);
        if !short.is_empty() {
            self.fill_short(lane, least, short);
        }
        let side = self.layer.side % layout.sides;
        if let Some(payoffs) = crossings.get(side * layout.seat_count() + layout.number(opponent)) {
            let known =
                payoffs.get(crossing.saturating_sub(to_target) * width..).unwrap_or_default();
            let (near, far) = past.split_at_mut(known.len().min(past.len()));
            near.iter_mut().zip(known).for_each(|(cell, &payoff)| cell.0[lane] = payoff);
            let last = payoffs[payoffs.len() - width..].iter().cycle();
            far.iter_mut().zip(last).for_each(|(cell, &payoff)| cell.0[lane] = payoff);
        } else {
            self.fill_past(lane, crossing, past);
        }
        for bar in game.referee.bars() {
            let cell = |end: Steps| {
                ((end - mover.score).max(0) as usize).clamp(totals.start, totals.end) - totals.start
            };
            let [first, end] = bar.map(|end: Steps| cell(end) * width);
            cells[first..end].iter_mut().for_each(|cell| cell.0[lane] = FORBIDDEN);
        }
        self.multiply(lane, totals, cells);
    }

    fn tail(&self) -> Lanes {
        let referee = &self.columns.game.referee;
        Lanes::from_fn(|lane| referee.tail(self.movers[lane].seat(0)).start() as f64)
    }
}
