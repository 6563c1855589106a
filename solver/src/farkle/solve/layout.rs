//! Which positions a table holds, and where.

use std::sync::Arc;

use super::ladder::{Ladder, interpolate};
use crate::{
    farkle::{
        Farkle,
        rules::{
            referee::{Board, Referee, Seat, Start, Steps},
            settings::HighStakes,
            shortcuts::Shortcut::SeatsAreAlike,
        },
    },
    numeric::sort::StableSort,
};

/// A seat, less its count of farkles.
#[derive(Clone, Copy, Debug)]
pub struct SeatScore {
    pub score: Steps,
    pub on_board: bool,
}

impl SeatScore {
    pub fn seat(self, farkles: u8) -> Seat {
        Seat { score: self.score, farkles, on_board: self.on_board, uses: 0 }
    }
}

/// What a two-player board holds beside its scores, farkles and openings.
#[derive(Clone, Copy, Debug, Default)]
pub struct SideAndUses {
    /// The mover's place in the round.
    pub side: usize,
    /// The uses that the mover's badge has left, and the other's.
    pub uses: [u8; 2],
}

impl SideAndUses {
    #[inline]
    pub fn of(board: &Board) -> Self {
        Self { side: board.side(), uses: [board.seats[0].uses, board.seats[1].uses] }
    }

    /// The same for the other player.
    #[inline]
    pub fn passed(self) -> Self {
        Self { side: 1 - self.side, uses: [self.uses[1], self.uses[0]] }
    }

    /// The same once the mover has used their badge.
    pub fn spent(self) -> Option<Self> {
        Some(Self { uses: [self.uses[0].checked_sub(1)?, self.uses[1]], ..self })
    }
}

/// The numbering of seats, and from it of boards: the mover's seat is the most significant digit,
/// after the [`SideAndUses`] in a game that has more than one.
///
/// Seats on the board come first, by farkles and then by score, so the boards that one turn can
/// bank into lie side by side. Seats off the board follow, only at the scores where play can
/// leave them: 0, and what penalties make of it.
///
/// Under High Stakes the boards with an offer come after all those without: by the mover's seat,
/// the bank that made the offer, and its dice. Only banks that can be made are there: the banker
/// is on the board with no farkles, and a piggyback total is no more than their score allows.
///
/// A quick table holds only the scores on its [`Ladder`], and only some piggyback totals.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    floor: Steps,
    /// How many scores are held, from the floor to just under the target.
    scores: usize,
    pub ladder: Option<Arc<Ladder>>,
    farkle_counts: usize,
    /// Descending.
    off_board: Vec<Steps>,
    high_stakes: HighStakes,
    bonus: Steps,
    least_bank: Steps,
    /// How many numbers of dice can be offered.
    offered_dice: usize,
    /// 2 where it matters whose turn it is.
    pub sides: usize,
    /// The side that comes first.
    first_side: usize,
    /// By side, how many values its uses can take.
    use_counts: [usize; 2],
    has_places: bool,
}

impl Layout {
    pub fn new(game: &Farkle) -> Self {
        let referee = &game.referee;
        let layout = Self {
            floor: referee.floor,
            scores: (referee.target - referee.floor) as usize,
            ladder: None,
            farkle_counts: referee.farkle_counts().into(),
            off_board: Vec::new(),
            high_stakes: referee.high_stakes,
            bonus: referee.bonus,
            least_bank: referee.least_bank(true),
            offered_dice: referee.full - 1,
            sides: if !referee.shortcuts.holds(SeatsAreAlike) || game.sides_differ() {
                2
            } else {
                1
            },
            first_side: game.are_sides_swapped().into(),
            use_counts: [0, 1].map(|side| usize::from(referee.badge_of(side).most_uses) + 1),
            has_places: referee.has_places(),
        };
        layout.with(referee, &[referee.first_seat()])
    }

    /// That of the quick table.
    pub fn quick(game: &Farkle, players: usize) -> Self {
        let ladder = Ladder::new(game, players);
        Self { scores: ladder.rungs.len(), ladder: Some(Arc::new(ladder)), ..Self::new(game) }
    }

    /// How many of the scores that are held lie under this one, if it is held too.
    #[inline]
    fn height(&self, score: Steps) -> usize {
        self.ladder.as_ref().map_or((score - self.floor) as usize, |ladder| ladder.place(score).0)
    }

    /// The share of a seat's value that comes from the next rung.
    #[inline]
    pub fn share(&self, seat: Seat) -> f64 {
        match &self.ladder {
            Some(ladder) if seat.on_board => ladder.place(seat.score).1,
            _ => 0.0,
        }
    }

    fn score_at(&self, height: usize) -> Steps {
        self.ladder.as_ref().map_or(self.floor + height as Steps, |ladder| ladder.rungs[height])
    }

    /// This layout, with room for `seats` and for what can become of them.
    pub fn with(&self, referee: &Referee, seats: &[Seat]) -> Self {
        let mut off_board = self.off_board.clone();
        for seat in seats.iter().filter(|seat| !seat.on_board) {
            let lower =
                |&score: &Steps| Some(referee.penalised(score)).filter(|&lower| lower < score);
            off_board.extend(std::iter::successors(Some(seat.score), lower));
        }
        off_board.stable_sort_by(|a, b| b.cmp(a));
        off_board.dedup();
        Self { off_board, ladder: self.ladder.clone(), ..*self }
    }

    pub fn holds(&self, seat: Seat) -> bool {
        seat.on_board || self.off_board.contains(&seat.score)
    }

    pub fn seat_count(&self) -> usize {
        (self.scores + self.off_board.len()) * self.farkle_counts
    }

    pub fn layer_count(&self) -> usize {
        self.sides * self.use_counts[0] * self.use_counts[1]
    }

    /// Phases are so numbered that spending a use, by either player, leads to an earlier one.
    pub fn layer(&self, number: usize) -> SideAndUses {
        let each = self.use_counts[0] * self.use_counts[1];
        let (side, uses) = ((number / each) ^ self.first_side, number % each);
        let others = self.use_counts[1 - side];
        SideAndUses { side, uses: [(uses / others) as u8, (uses % others) as u8] }
    }

    #[inline]
    pub fn layer_number(&self, SideAndUses { side, uses }: SideAndUses) -> usize {
        let half = (side ^ self.first_side) & (self.sides - 1);
        (half * self.use_counts[side] + usize::from(uses[0])) * self.use_counts[1 - side]
            + usize::from(uses[1])
    }

    /// The two-player board with these seats, in `layer`.
    pub fn board_in(&self, layer: SideAndUses, seats: [Seat; 2]) -> Board {
        let seats = [0, 1].map(|at| Seat { uses: layer.uses[at], ..seats[at] });
        Board { place: self.has_places.then_some(layer.side as u8), ..Board::new(seats) }
    }

    /// Every seat score, so ordered that a bank always moves a player to an earlier one.
    pub fn seat_scores(&self) -> Vec<SeatScore> {
        let on = (0..self.scores)
            .rev()
            .map(|height| SeatScore { score: self.score_at(height), on_board: true });
        on.chain(self.off_board.iter().map(|&score| SeatScore { score, on_board: false })).collect()
    }

    /// The place in [`Self::seat_scores`] of a seat that this layout holds.
    pub fn seat_score_number(&self, seat: Seat) -> usize {
        match seat.on_board {
            true => self.scores - 1 - self.height(seat.score),
            false => self.scores + self.off_board.partition_point(|&score| score > seat.score),
        }
    }

    /// The number of a seat that this layout holds.
    #[inline]
    pub fn number(&self, seat: Seat) -> usize {
        let farkles = usize::from(seat.farkles);
        if seat.on_board {
            return farkles * self.scores + self.height(seat.score);
        }
        let place = self.off_board.partition_point(|&score| score > seat.score);
        (self.scores + place) * self.farkle_counts + farkles
    }

    pub fn seat(&self, number: usize) -> Seat {
        let (score, farkles, on_board) = match number.checked_sub(self.scores * self.farkle_counts)
        {
            None => (self.score_at(number % self.scores), number / self.scores, true),
            Some(off) => {
                (self.off_board[off / self.farkle_counts], off % self.farkle_counts, false)
            }
        };
        SeatScore { score, on_board }.seat(farkles as u8)
    }

    /// The mover's seat and the layer, as one number.
    #[inline]
    fn row(&self, layer: SideAndUses, mover: Seat) -> usize {
        self.layer_number(layer) * self.seat_count() + self.number(mover)
    }

    /// The index of a two-player board without an offer.
    #[inline]
    pub fn pair(&self, layer: SideAndUses, [mover, other]: [Seat; 2]) -> usize {
        self.row(layer, mover) * self.seat_count() + self.number(other)
    }

    /// The index of a board without an offer, in a game of one layer.
    #[inline]
    pub fn index(&self, seats: &[Seat]) -> usize {
        seats.iter().fold(0, |index, &seat| index * self.seat_count() + self.number(seat))
    }

    /// How many boards there are without an offer.
    pub fn fresh_count(&self, players: usize) -> usize {
        self.layer_count() * self.seat_count().pow(players as u32)
    }

    /// How many boards there are without an offer, and in all. Unlike the counts, this can be
    /// asked of a layout that is too large to number.
    pub fn sizes(&self, players: usize) -> [u64; 2] {
        let (seats, layers) = (self.seat_count() as u64, self.layer_count() as u64);
        let fresh = seats.saturating_pow(players as u32).saturating_mul(layers);
        let offers = (layers * seats * self.offered_dice as u64)
            .saturating_mul(self.offering_banks() as u64);
        [fresh, fresh.saturating_add(offers)]
    }

    pub fn count(&self, players: usize) -> usize {
        self.sizes(players)[1] as usize
    }

    fn offering_banks(&self) -> usize {
        match self.high_stakes {
            HighStakes::Off => 0,
            HighStakes::Piggyback if self.ladder.is_none() => self.banks_from_under(self.scores),
            _ => self.scores * self.totals_a_score(),
        }
    }

    /// The gap between the offered totals that are held.
    pub fn offer_gap(&self) -> usize {
        self.ladder.as_ref().map_or(1, |ladder| ladder.offer_gap)
    }

    /// How many offered totals have room at each of the banker's scores, where that is the same for all.
    #[inline]
    pub fn totals_a_score(&self) -> usize {
        self.gaps_to(self.score_at(self.scores - 1) - self.floor) + 1
    }

    /// How many gaps lead from the least total that is offered to `total` or more.
    #[inline]
    fn gaps_to(&self, total: Steps) -> usize {
        match self.high_stakes {
            HighStakes::Piggyback => {
                ((total - self.least_bank).max(0) as usize).div_ceil(self.offer_gap())
            }
            _ => 0,
        }
    }

    /// The number of the offered total that is held at or under `total`, and the share of the next.
    #[inline]
    pub fn offer_place(&self, total: Steps) -> (usize, f64) {
        let is_piggyback = self.high_stakes == HighStakes::Piggyback;
        let (over, gap) =
            (if is_piggyback { (total - self.least_bank) as usize } else { 0 }, self.offer_gap());
        (over / gap, (over % gap) as f64 / gap as f64)
    }

    /// How many banks start less than `height` above the floor, and end under the target.
    fn banks_from_under(&self, height: usize) -> usize {
        let from_floor = self.scores.saturating_sub(self.least_bank as usize);
        let height = height.min(from_floor);
        height * (2 * from_floor + 1 - height) / 2
    }

    /// The totals that a player with this score can have offered.
    pub fn offered_totals(&self, banker: Seat) -> std::ops::Range<usize> {
        match self.high_stakes {
            _ if banker.farkles > 0 || !banker.on_board => 0..0,
            HighStakes::Off => 0..0,
            HighStakes::Bonus => self.bonus as usize..self.bonus as usize + 1,
            HighStakes::Piggyback if self.ladder.is_some() => {
                // The scores up to the next rung read this one too.
                let next = self.score_at((self.height(banker.score) + 1).min(self.scores - 1));
                let least = self.least_bank as usize;
                least..least + self.gaps_to(next - self.floor) * self.offer_gap() + 1
            }
            HighStakes::Piggyback => {
                self.least_bank as usize..(banker.score - self.floor) as usize + 1
            }
        }
    }

    /// The index of a two-player board with an offer that the table holds.
    #[inline]
    pub fn offer_index(
        &self,
        layer: SideAndUses,
        [mover, banker]: [Seat; 2],
        offer: Start,
    ) -> usize {
        let height = self.height(banker.score);
        let bank = match self.high_stakes {
            HighStakes::Piggyback if self.ladder.is_none() => {
                self.banks_from_under(height - offer.total as usize)
                    + (offer.total - self.least_bank) as usize
            }
            HighStakes::Piggyback => {
                height * self.totals_a_score() + self.offer_place(offer.total).0
            }
            _ => height,
        };
        self.fresh_count(2)
            + (self.row(layer, mover) * self.offering_banks() + bank) * self.offered_dice
            + offer.dice
            - 1
    }

    /// The index of a two-player board that the table holds.
    #[inline]
    pub fn place(&self, board: &Board) -> usize {
        self.place_of(SideAndUses::of(board), [board.seats[0], board.seats[1]], board.offer)
    }

    #[inline]
    fn place_of(&self, layer: SideAndUses, seats: [Seat; 2], offer: Option<Start>) -> usize {
        match offer {
            Some(offer) => self.offer_index(layer, seats, offer),
            None => self.pair(layer, seats),
        }
    }

    /// The value of a two-player board, given those that the table holds.
    #[inline]
    pub fn read<E>(
        &self,
        layer: SideAndUses,
        seats: [Seat; 2],
        offer: Option<Start>,
        mut value: impl FnMut(usize) -> Result<f64, E>,
    ) -> Result<f64, E> {
        let first = self.place_of(layer, seats, offer);
        if self.ladder.is_none() {
            return value(first);
        }
        let [mover, other] = seats.map(|seat| self.share(seat));
        let total = offer.map_or(0.0, |offer| self.offer_place(offer.total).1);
        // How far on lie the mover's next rung, the other's, and the next total.
        let strides = match offer {
            Some(_) => [self.offering_banks(), self.totals_a_score(), 1]
                .map(|banks| banks * self.offered_dice),
            None => [self.seat_count(), 1, 0],
        };
        interpolate(first, [mover, other, total], strides, value)
    }

    pub fn board(&self, players: usize, index: usize) -> Board {
        let count = self.seat_count();
        let in_row = |row: usize, other| {
            self.board_in(self.layer(row / count), [self.seat(row % count), self.seat(other)])
        };
        let Some(index) = index.checked_sub(self.fresh_count(players)) else {
            let seats =
                (0..players as u32).rev().map(|place| self.seat(index / count.pow(place) % count));
            return if players == 2 {
                in_row(index / count, index % count)
            } else {
                Board::new(seats)
            };
        };
        let (dice, index) = (index % self.offered_dice + 1, index / self.offered_dice);
        let (row, bank) = (index / self.offering_banks(), index % self.offering_banks());
        let (mut height, mut total) = (bank, self.bonus);
        if self.high_stakes == HighStakes::Piggyback && self.ladder.is_some() {
            height = bank / self.totals_a_score();
            total = self.least_bank + (bank % self.totals_a_score() * self.offer_gap()) as Steps;
        } else if self.high_stakes == HighStakes::Piggyback {
            let before = (1..).take_while(|&height| self.banks_from_under(height) <= bank).count();
            total = self.least_bank + (bank - self.banks_from_under(before)) as Steps;
            height = before + total as usize;
        }
        Board { offer: Some(Start { dice, total }), ..in_row(row, height) }
    }
}
