//! How each pair of players would fare if they had the table to themselves.

use hashbrown::HashMap;

use super::normal;
use crate::{
    Error,
    farkle::{
        Farkle,
        rules::referee::{Board, Seat, Start, Steps},
        solve::boards::Boards,
    },
    model::table::Solved,
    runtime::values::Reader,
};

/// The two-player table, read as leads: the normal quantile of the first player's chance.
pub struct Duels<'a> {
    boards: Boards,
    values: Reader<'a>,
    /// By the bits of the chance. Most pairs are the same on every board that a turn can end in.
    leads: HashMap<u64, f64>,
}

/// The board that two seats would have to themselves, with the turns that they have in the game.
pub fn duel(board: &Board, [first, second]: [usize; 2]) -> Board {
    let mut duel = Board::new([board.seats[first], board.seats[second]]);
    // The first of them is the later in the round if the round ends between them.
    duel.place =
        board.place.map(|_| u8::from((first + 1..=second).contains(&board.rest_of_round())));
    if board.turns_to_play > 0 {
        duel.count_down(board.turns_of(first) + board.turns_of(second));
    }
    duel
}

impl<'a> Duels<'a> {
    pub fn new(game: &Farkle, table: Solved<'a>) -> Self {
        Self {
            boards: Boards::of(game, table.is_quick()),
            values: table.values.reader(),
            leads: HashMap::new(),
        }
    }

    /// The mover's lead in a duel.
    pub fn lead(&mut self, duel: &Board) -> Result<f64, Error> {
        let Some(at) = duel.seats.iter().position(|&seat| !self.boards.holds(seat)) else {
            return self.read(duel);
        };
        // The table lacks this seat: being off the board costs what it does at 0.
        let seat = duel.seats[at];
        let mut lead_with = |score, on_board| {
            let mut duel = duel.clone();
            duel.seats[at] = Seat { score, on_board, ..seat };
            self.lead(&duel)
        };
        let cost = lead_with(0, true)? - lead_with(0, false)?;
        Ok(lead_with(seat.score, true)? - cost)
    }

    /// What an offer adds to the mover's lead over the banker, by the nearest board in the table.
    pub fn offer_gain(&mut self, mut duel: Board, offer: Start) -> Result<f64, Error> {
        duel.seats[0].on_board |= !self.boards.holds(duel.seats[0]);
        duel.seats[1] = Seat { farkles: 0, on_board: true, ..duel.seats[1] };
        let totals = self.boards.offered_totals(&duel);
        if totals.is_empty() {
            return Ok(0.0);
        }
        let total = offer.total.clamp(totals.start as Steps, totals.end as Steps - 1);
        let offered = Board { offer: Some(Start { total, ..offer }), ..duel.clone() };
        Ok(self.read(&offered)? - self.lead(&duel)?)
    }

    fn read(&mut self, duel: &Board) -> Result<f64, Error> {
        let chance = self.boards.read(duel, &mut self.values)?;
        Ok(*self.leads.entry(chance.to_bits()).or_insert_with(|| normal::quantile(chance)))
    }
}
