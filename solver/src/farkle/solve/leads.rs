//! Which positions the table of a game by rounds holds, and where.
//!
//! Only the mover's lead matters there, and not the scores. A lead that the turns to come could not
//! undo, but for a chance of [`CLAMPING`], counts as the largest that is held.

use std::ops::Range;

use crate::farkle::{
    Farkle,
    rules::{
        referee::{Board, PENALISED_FARKLE, Referee, Seat, Start, Steps},
        settings::HighStakes,
    },
    turn::reach::Decay,
};

/// The most that counting a lead as a smaller one can cost.
pub const CLAMPING: f64 = 1e-13;

/// The boards with one number of turns to play.
#[derive(Clone, Copy)]
pub struct Stretch {
    /// The largest lead, either way.
    pub reach: Steps,
    /// Where its boards start among those without an offer, and among those with one.
    starts: [u64; 2],
}

impl Stretch {
    fn leads(self) -> u64 {
        2 * self.reach as u64 + 1
    }
}

/// The numbering: by the turns to play, the two players' farkles and openings, and the lead.
/// Boards with an offer follow: by the turns, the mover's farkles and opening, the lead, the total
/// under piggyback, and the dice.
pub struct Leads {
    referee: Referee,
    /// From one turn to play up, and then one that only marks the end.
    stretches: Vec<Stretch>,
}

impl Leads {
    pub fn new(game: &Farkle, rounds: u16) -> Self {
        let referee = &game.referee;
        let [first, second] = game.models().map(|model| Decay::of(&model.hands).of_turns(CLAMPING));
        // A piggyback total carries the gains of both players.
        let gainers = 1 + usize::from(referee.high_stakes == HighStakes::Piggyback);
        let gains = first.zip(second).map(|(a, b)| a.max(b) as i64);
        let gains = Vec::from_iter(gains.skip(gainers - 1).step_by(gainers).take(rounds.into()));
        let mut leads = Self { referee: referee.clone(), stretches: Vec::new() };
        let mut starts = [0_u64; 2];
        for turns in (0..rounds).flat_map(|round| [i64::from(round) + 1; 2]) {
            let penalties = (turns + 2) / i64::from(PENALISED_FARKLE) * i64::from(referee.penalty);
            let others = turns * i64::from(referee.bonus) + i64::from(referee.least_bank(false));
            let reach = (gains[turns as usize - 1] + penalties + others).min(1 << 24) as Steps;
            let stretch = Stretch { reach, starts };
            let (standings, dice) = (leads.standings() as u64, referee.full as u64 - 1);
            let sizes =
                [standings * stretch.leads(), dice * leads.offers_before(stretch, stretch.leads())];
            starts = [0, 1].map(|part| starts[part].saturating_add(standings * sizes[part]));
            leads.stretches.push(stretch);
        }
        leads.stretches.push(Stretch { reach: 0, starts });
        leads
    }

    /// How many boards there are without an offer, and in all.
    pub fn sizes(&self) -> [u64; 2] {
        let [fresh, offers] = self.stretches[self.stretches.len() - 1].starts;
        [fresh, fresh.saturating_add(offers)]
    }

    pub fn most_turns(&self) -> u16 {
        self.stretches.len() as u16 - 1
    }

    pub fn stretch(&self, turns: u16) -> Stretch {
        self.stretches[usize::from(turns) - 1]
    }

    /// How many seats there are, apart from their scores.
    pub fn standings(&self) -> usize {
        usize::from(self.referee.farkle_counts()) * if self.referee.has_opening() { 2 } else { 1 }
    }

    #[inline]
    fn standing(&self, seat: Seat) -> u64 {
        u64::from(seat.farkles + if seat.on_board { 0 } else { self.referee.farkle_counts() })
    }

    /// The board on which the mover leads by `lead`, and the players have these standings.
    pub fn board_at(&self, turns: u16, standings: [usize; 2], lead: Steps) -> Board {
        let counts = usize::from(self.referee.farkle_counts());
        let seat = |standing, score| self.referee.seat(score, standing as u8, standing < counts);
        let mut board = Board::new([seat(standings[0], lead), seat(standings[1], 0)]);
        board.place = self.referee.has_places().then_some(turns as u8 % 2);
        board.count_down(turns);
        board
    }

    /// How many totals can be on offer at the lowest `leads` of a stretch, in all.
    #[inline]
    fn offers_before(&self, stretch: Stretch, leads: u64) -> u64 {
        match self.referee.high_stakes {
            HighStakes::Off => 0,
            HighStakes::Bonus => leads,
            HighStakes::Piggyback => leads * (2 * stretch.leads() + 1 - leads) / 2,
        }
    }

    pub fn offered_totals(&self, board: &Board) -> Range<usize> {
        let (reach, referee) = (self.stretch(board.turns_to_play).reach, &self.referee);
        let lead = (board.seats[0].score - board.seats[1].score).clamp(-reach, reach);
        let (first, more) = match referee.high_stakes {
            _ if self.standing(board.seats[1]) > 0 => return 0..0,
            HighStakes::Off => return 0..0,
            HighStakes::Bonus => (referee.bonus, 0),
            HighStakes::Piggyback => (referee.least_bank(true), reach - lead),
        };
        first as usize..(first + more) as usize + 1
    }

    #[inline]
    pub fn place(&self, board: &Board) -> usize {
        self.index(board.turns_to_play, [board.seats[0], board.seats[1]], board.offer)
    }

    #[inline]
    pub fn index(&self, turns: u16, [mover, other]: [Seat; 2], offer: Option<Start>) -> usize {
        let (stretch, lead) = (self.stretch(turns), mover.score - other.score);
        let held = lead.clamp(-stretch.reach, stretch.reach);
        let lower = (held + stretch.reach) as u64;
        let Some(offer) = offer else {
            let standings = self.standing(mover) * self.standings() as u64 + self.standing(other);
            return (stretch.starts[0] + standings * stretch.leads() + lower) as usize;
        };
        // What counts of a piggyback total is the lead that banking it would give.
        let total = match self.referee.high_stakes {
            HighStakes::Piggyback => offer.total + lead - held - self.referee.least_bank(true),
            _ => 0,
        };
        let total = total.clamp(0, stretch.reach - held) as u64;
        let earlier = self.standing(mover) * self.offers_before(stretch, stretch.leads());
        let number = earlier + self.offers_before(stretch, lower) + total;
        (self.sizes()[0] + stretch.starts[1] + number * (self.referee.full as u64 - 1)) as usize
            + offer.dice
            - 1
    }

    pub fn board(&self, index: usize) -> Board {
        let among_offers = (index as u64).checked_sub(self.sizes()[0]);
        let (part, index) =
            (usize::from(among_offers.is_some()), among_offers.unwrap_or(index as u64));
        let turns = self.stretches.partition_point(|stretch| stretch.starts[part] <= index) as u16;
        let stretch = self.stretch(turns);
        let index = index - stretch.starts[part];
        if among_offers.is_none() {
            let (standings, lower) = ((index / stretch.leads()) as usize, index % stretch.leads());
            let standings = [standings / self.standings(), standings % self.standings()];
            return self.board_at(turns, standings, lower as Steps - stretch.reach);
        }
        let (hands, each) =
            (self.referee.full as u64 - 1, self.offers_before(stretch, stretch.leads()));
        let (standing, number) = (index / hands / each, index / hands % each);
        let lower = (1..stretch.leads())
            .take_while(|&lower| self.offers_before(stretch, lower) <= number)
            .count();
        let board = self.board_at(turns, [standing as usize, 0], lower as Steps - stretch.reach);
        let total = self.offered_totals(&board).start as u64 + number
            - self.offers_before(stretch, lower as u64);
        Board {
            offer: Some(Start { dice: (index % hands) as usize + 1, total: total as Steps }),
            ..board
        }
    }
}
