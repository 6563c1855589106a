//! The game laid out for a screen, which need only draw it.

use serde::Serialize;
use setaside_solver::{By, Match, Move, Stage, Value};

use super::choices::{MoveView, choices};
use super::dialogue::Session;
use super::request::Possible;
use super::{narration, scoreboard};
use crate::advice::{Answer, Certainty, Figure};
use crate::slots::{self, SlotView};
use crate::{tables::Tables, terms::GameWords, words};

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct View {
    /// What is played, and how it is won.
    pub title: String,
    /// Only practice has one.
    pub seed: Option<String>,
    /// `Scores`, `Lives` or `Chips`.
    pub scores_heading: &'static str,
    /// Under `needs`, the dice that are not yet aside: empty once qualified. `prompt` gives them too.
    pub dice_needed: Option<Vec<u8>>,
    /// Whether a whole turn can come to less than nothing, as in Par.
    pub has_losses: bool,
    /// The button in place of a bank that the rules do not allow, and the key that enters a total.
    pub cannot_finish: &'static str,
    pub enter_result: &'static str,
    /// In the starting order, with any that have left.
    pub sides: Vec<SideView>,
    /// The same by their numbers, as they sit now.
    pub seating: Vec<usize>,
    /// That of the sides' chances.
    pub certainty: Option<Certainty>,
    /// The side whose turn it is, until the game is over.
    pub mover: Option<usize>,
    /// Who holds the dice: in a team, the member.
    pub roller: Option<String>,
    pub awaits: Awaits,
    /// The legal choices, if a person has one to make.
    pub moves: Vec<MoveView>,
    /// The names of the dice that are due or on the table, if they have any.
    pub slots: Vec<SlotView>,
    /// Whether the players have dice or badges of their own.
    pub has_kits: bool,
    /// What is awaited or how the game ended, in a sentence.
    pub prompt: String,
    /// The score to beat, the round or the turns left, short enough for a title.
    pub countdown: Option<String>,
    /// On the roll or the offer, or before a turn on what it is worth.
    pub advice: Option<Answer>,
    /// Whether a table is still awaited.
    pub is_provisional: bool,
    /// The dice of the latest move that a person entered, if it was a roll.
    pub entered_roll: Option<Vec<u8>>,
    /// Why advice that is due is missing.
    pub no_advice: Option<String>,
    /// Whether this is practice, with a choice of the player's to [explain](super::why()).
    pub can_look_back: bool,
    pub possible: Possible,
    /// The sides that share the win, once the game is over.
    pub winners: Vec<usize>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Awaits {
    Roll {
        dice: usize,
    },
    /// Par's roll for the hit number.
    Hit {
        dice: usize,
        number: u8,
    },
    Choice {
        roll: Vec<u8>,
    },
    Offer {
        dice: usize,
        points: i32,
    },
    /// How many dice a result of these points left unrolled.
    DiceLeft {
        points: i32,
        /// The most that it can have left, short of hot dice.
        most: usize,
    },
    /// The game is over.
    Nothing,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct SideView {
    pub name: String,
    pub members: Vec<MemberView>,
    pub score: i32,
    /// False in a game of one round, until its turn is played.
    pub has_score: bool,
    /// The chance of winning as this turn began. A correction in mid-turn leaves none.
    pub chance: Option<Figure>,
    pub has_left: bool,
    /// Whether it has no chips or lives left.
    pub is_out: bool,
    /// As in `not on the board` or `one farkle`.
    pub remarks: Vec<String>,
    /// Its own dice, unless they are all ordinary.
    pub dice: Option<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct MemberView {
    pub name: String,
    pub has_left: bool,
}

impl<T: Tables> Session<T> {
    pub fn view(&self) -> View {
        let (game, position) = (&self.game, self.game.position());
        let terms = GameWords::of(game.rules());
        let is_choosing = game.stage().is_choice()
            && game.pending_result().is_none()
            && !narration::is_programs_choice(game);
        let is_on = game.stage() != Stage::Over;
        let to_beat = position.score_to_beat().filter(|_| is_on && terms.names_score_to_beat);
        let (chances, certainty) = self.chances.as_ref().map(|(all, how)| (&all[..], *how)).unzip();
        View {
            title: narration::title(game),
            // JavaScript's numbers cannot hold every seed.
            seed: game.seed().map(|seed| seed.to_string()),
            scores_heading: GameWords::scores_heading(position),
            dice_needed: position.dice_needed().filter(|_| is_on).map(slots::in_order),
            has_losses: game.rules().has_par(),
            cannot_finish: terms.cannot_finish,
            enter_result: terms.enter_result,
            sides: (0..game.sides().len()).map(|side| side_view(game, side, chances)).collect(),
            seating: game.seating().to_vec(),
            certainty,
            mover: is_on.then(|| game.mover()),
            roller: is_on.then(|| game.roller().to_owned()),
            awaits: self.awaits(),
            moves: if is_choosing { choices(position, self.advice()) } else { Vec::new() },
            slots: slots::views(position.kit(), &slots::in_play(position).unwrap_or_default()),
            has_kits: game.rules().kits().is_some(),
            prompt: self.prompt().replace('`', ""),
            countdown: to_beat
                .map(|score| format!("{} to beat", words::score(score)))
                .or_else(|| scoreboard::countdown(position)),
            advice: self.current.as_ref().ok().and_then(|current| current.answer()),
            is_provisional: !self.awaited_tables().is_empty(),
            entered_roll: match self.last_entered() {
                Some((_, Move::Roll(roll))) if game.pending_result().is_none() => {
                    Some(slots::in_order(roll))
                }
                _ => None,
            },
            no_advice: self.why_no_advice(),
            can_look_back: game.seed().is_some()
                && game.moves().any(|(made, by)| by != By::Program && made.action().is_some()),
            possible: self.possible(),
            winners: narration::winners(game).collect(),
        }
    }

    fn awaits(&self) -> Awaits {
        match (self.game.pending_result(), self.game.stage()) {
            (Some(points), _) => {
                Awaits::DiceLeft { points: points.get(), most: self.game.rules().dice() - 1 }
            }
            (_, Stage::Roll(dice)) => Awaits::Roll { dice },
            (_, Stage::Hit { dice, number, .. }) => Awaits::Hit { dice, number },
            (_, Stage::Offer { dice, points, .. }) => Awaits::Offer { dice, points: points.get() },
            (_, Stage::Choose(roll)) => Awaits::Choice { roll: slots::in_order(roll) },
            _ => Awaits::Nothing,
        }
    }
}

fn side_view(game: &Match, side: usize, chances: Option<&[Value]>) -> SideView {
    let seated = &game.sides()[side];
    let members = seated.members().iter().enumerate().map(|(member, name)| MemberView {
        name: name.clone(),
        has_left: game.moves().any(|(made, _)| made == Move::Leave { side, member: Some(member) }),
    });
    SideView {
        name: seated.name().to_owned(),
        members: members.collect(),
        score: game.standing(side).score.get(),
        has_score: game.standing(side).has_score,
        chance: chances.map(|chances| Figure::chance(chances[side].number())),
        has_left: !game.order().contains(&side),
        is_out: game.standing(side).is_out,
        remarks: scoreboard::remarks(game, side),
        dice: game.kit(side).and_then(slots::names),
    }
}
