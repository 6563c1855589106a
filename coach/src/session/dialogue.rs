//! A request in, the game moved on, a response out.

use setaside_solver::{
    Advice, By, Caveat, Choice, Error, Match, Move, Plan, Score, Side, Stage, Value,
};

use super::request::{Medium, Possible, Refusal, Request, Response, refuse};
use super::{narration, scoreboard};
use crate::advice::{self, Certainty, Question, Rolled};
use crate::advising::{CurrentAdvice, LiveAdvisor};
use crate::tables::Tables;
use crate::words::Listing;
use crate::{slots, words};

/// One game, and its rematches.
pub struct Session<T> {
    pub(super) game: Match,
    pub(super) medium: Medium,
    pub(super) coach: LiveAdvisor<T>,
    /// The advice on the game as it stands.
    pub(super) current: Result<CurrentAdvice, Error>,
    /// What the latest advice waited for. It outlasts the moments when no advice is due.
    awaited: Vec<Plan>,
    /// For a screen, each side's chance as this turn began.
    pub(super) chances: Option<(Vec<Value>, Certainty)>,
    /// Whether the players have been told that advice is missing.
    has_warned: bool,
    /// Whether the advice on this choice has been asked for.
    pub(super) is_hinted: bool,
    /// Whether the program has given up on playing by itself.
    pub(super) is_stalled: bool,
    /// The response to the current request, so far.
    pub(super) response: Response,
}

impl<T: Tables> Session<T> {
    /// Starts or resumes `game`, whose record so far is the caller's to store.
    pub fn open(game: Match, coach: LiveAdvisor<T>, medium: Medium) -> (Self, Response) {
        let mut session = Self {
            game,
            medium,
            coach,
            current: Ok(CurrentAdvice::default()),
            awaited: Vec::new(),
            chances: None,
            has_warned: false,
            is_hinted: false,
            is_stalled: false,
            response: Response::default(),
        };
        let outcome = session.begin();
        let response = session.finish(outcome);
        (session, response)
    }

    pub fn game(&self) -> &Match {
        &self.game
    }

    pub fn request(&mut self, request: Request) -> Response {
        let outcome = self.obey(request);
        self.finish(outcome)
    }

    /// The tables that the advice is waiting for. Solve the first, and [`Session::reconsider`].
    pub fn awaited_tables(&self) -> &[Plan] {
        &self.awaited
    }

    /// Asks for the advice again, and lets the program play if it was waiting for that.
    pub fn reconsider(&mut self) -> Response {
        self.awaited.clear();
        let outcome = self.take_stock();
        self.finish(outcome)
    }

    pub(super) fn finish(&mut self, outcome: Result<(), Refusal>) -> Response {
        let refusal = outcome.err().map(|Refusal(why)| self.worded(why));
        Response { refusal, ..std::mem::take(&mut self.response) }
    }

    fn worded(&self, text: String) -> String {
        if self.medium == Medium::Screen { crate::rules::in_labels(&text) } else { text }
    }

    pub(super) fn possible(&self) -> Possible {
        let (game, stage) = (&self.game, self.game.stage());
        let is_settled = game.pending_result().is_none();
        let is_on = is_settled && stage != Stage::Over;
        let is_persons = is_on && !narration::is_programs_choice(game);
        let is_real = is_on && game.seed().is_none();
        let has_roll = stage.roll().is_some();
        let has_team = game.order().iter().any(|&side| game.sides()[side].members().len() > 1);
        Possible {
            as_advised: is_persons && self.best().is_ok(),
            total: is_real,
            dice_left: !is_settled,
            farkle: is_real && game.rules().has_farkles(),
            skip: is_persons && game.position().clone().enter(Move::Skip).is_ok(),
            join: is_on
                && game.sides().len() < game.rules().most_players()
                && game.rules().kits().is_none(),
            leave: is_on && (game.order().len() > 1 || has_team),
            undo: !is_settled || self.last_entered().is_some(),
            rematch: stage == Stage::Over,
            win: is_real && game.position().clone().enter(Move::Win).is_ok(),
            badge: is_real && !has_roll && game.standing(game.mover()).badge_uses > 0,
        }
    }

    pub(super) fn obey(&mut self, request: Request) -> Result<(), Refusal> {
        let made = match request {
            Request::Undo => return self.undo(),
            Request::DiceLeft { dice } if let Some(points) = self.game.pending_result() => {
                Move::Total { points, dice_left: Some(dice) }
            }
            _ if self.game.pending_result().is_some() => {
                return self.out_of_place("that cannot be done now");
            }
            Request::DiceLeft { .. } => return self.out_of_place("that cannot be done now"),
            Request::Rematch => return self.rematch(),
            Request::Line { text } => {
                self.game.read_move(&text)?.ok_or(Refusal("that is not a move".into()))?
            }
            Request::Roll { dice } => Move::Roll(slots::rolled(self.game.position(), &dice)?),
            Request::Total { points: 0, .. } if self.possible().farkle => Move::Farkle,
            Request::Total { points, is_sure: false } if let Some(doubt) = self.doubt(points) => {
                self.response.doubt = Some(doubt);
                return Ok(());
            }
            Request::Total { points, .. } => {
                Move::Total { points: Score::new(points), dice_left: None }
            }
            Request::Correct { side, score } => Move::Correct { side, score: Score::new(score) },
            Request::Adjust { side, points } => {
                let score = self.game.standing(side).score.get().saturating_add(points);
                Move::Correct { side, score: Score::new(score) }
            }
            Request::Rename { side, member, name } => self.game.rename(side, member, &name)?,
            Request::Swap { side, other } => Move::Swap(side, other),
            Request::Leave { side, member } => Move::Leave { side, member },
            Request::Join { name, score } => {
                self.game.invite(Side::person(&name)?, score.map(Score::new))?
            }
        };
        self.enter(made, By::Person)
    }

    pub(super) fn out_of_place<R>(&self, why: &str) -> Result<R, Refusal> {
        refuse(format!("{why}. {}", self.prompt().trim_end_matches('.')))
    }

    /// What the game is waiting for, or how it ended.
    pub(super) fn prompt(&self) -> String {
        match self.game.pending_result() {
            Some(_) => "How many dice were left unrolled? (0 for hot dice)".to_owned(),
            None if self.is_stalled => self.worded(
                "Best play gets no further under these rules, so the program has stopped. \
                 You can `undo`, or correct a score."
                    .to_owned(),
            ),
            None if narration::is_programs_choice(&self.game) && !self.awaited.is_empty() => {
                format!("{} is waiting for the rules to be solved.", self.game.roller())
            }
            None => narration::awaited(&self.game, self.medium),
        }
    }

    fn begin(&mut self) -> Result<(), Refusal> {
        self.print(narration::opening(&self.game));
        self.take_stock()
    }

    /// Starts the next game, in a record of its own.
    fn rematch(&mut self) -> Result<(), Refusal> {
        if self.game.stage() != Stage::Over {
            return refuse("a rematch follows a finished game: play on, or `quit`");
        }
        self.game = self.game.rematch()?;
        self.response.new_record = Some(self.game.to_record());
        self.begin()
    }

    pub(super) fn hint(&mut self) -> Result<(), Refusal> {
        if !self.awaited.is_empty() {
            self.refresh(false);
        }
        let (advice, rolled) = (self.best()?.1, Rolled::of(self.game.position()));
        let ranking = rolled.roll.map(|_| advice::alternatives(advice, rolled, Listing::All));
        let line = advice::line(advice, rolled);
        self.response.said.extend(line);
        ranking.into_iter().for_each(|ranking| self.print(ranking.trim_end().to_owned()));
        self.is_hinted = true;
        Ok(())
    }

    pub(super) fn advice(&self) -> Option<&Advice> {
        self.current.as_ref().ok()?.advice()
    }

    /// Why advice that is due is missing.
    pub(super) fn why_no_advice(&self) -> Option<String> {
        match &self.current {
            Err(error) => Some(self.worded(format!("there is no advice: {error}"))),
            Ok(current) => (current.is_provisional() && current.advice().is_none())
                .then(|| "the advice is still being worked out".to_owned()),
        }
    }

    /// The best choice, and the advice that it is from.
    pub(super) fn best(&self) -> Result<(&Choice, &Advice), Refusal> {
        if !self.game.stage().is_choice() {
            return self.out_of_place("nothing to choose now");
        }
        let best = self.advice().and_then(|advice| Some((advice.best()?, advice)));
        best.ok_or_else(|| Refusal(self.why_no_advice().unwrap_or_default()))
    }

    /// Starts anew from the game as it stands.
    pub(super) fn take_stock(&mut self) -> Result<(), Refusal> {
        self.refresh(true);
        self.go_on(true)
    }

    /// Gets the advice for a game that has changed. The score is kept even where there is none.
    pub(super) fn refresh(&mut self, is_new_scoreboard: bool) {
        (self.current, self.is_hinted) = (self.consult(question(&self.game)), false);
        let is_untold = self.current.is_err() && self.medium == Medium::Terminal;
        if is_untold && !std::mem::replace(&mut self.has_warned, true) {
            self.response.notes.extend(self.why_no_advice());
        }
        match self.medium {
            _ if !is_new_scoreboard => {}
            Medium::Terminal => self.show_scoreboard(),
            Medium::Screen => self.chances = self.chances_as_turn_began(),
        }
    }

    fn consult(&mut self, question: Option<Question>) -> Result<CurrentAdvice, Error> {
        let Some(question) = question else { return Ok(CurrentAdvice::default()) };
        let current = self.coach.advise(question);
        self.awaited = current.as_ref().map(|current| current.awaited.clone()).unwrap_or_default();
        current
    }

    fn chances_as_turn_began(&mut self) -> Option<(Vec<Value>, Certainty)> {
        if !self.game.turn_has_begun() || self.game.stage() == Stage::Over {
            return scoreboard::chances(&self.game, self.current.as_ref().ok()?);
        }
        let mut before = self.game.clone();
        while before.turn_has_begun() {
            before.undo().filter(|&(made, _)| !made.is_amendment())?;
        }
        scoreboard::chances(&before, &self.consult(question(&before)).ok()?)
    }

    pub(super) fn show_scoreboard(&mut self) {
        self.print(scoreboard::text(&self.game, self.advice()));
    }

    /// Plays the program's part, and then says what is awaited. A roll that is on the table is
    /// named again only if the player may have `lost_track`.
    pub(super) fn go_on(&mut self, lost_track: bool) -> Result<(), Refusal> {
        if let Some(seed) = self.game.seed() {
            self.play_for_program(seed)?;
            self.print(self.prompt());
            return Ok(());
        }
        let (roll, mut lines) = (self.game.stage().roll(), Vec::new());
        if let (Ok((_, advice)), None) = (self.best(), self.game.pending_result()) {
            lines.extend(advice::line(advice, Rolled::of(self.game.position())));
            lines.extend(advice::needs::missing_bank(self.game.position(), advice));
            // The game knows the standing, so only the target is left out of advice for points.
            let caveats = advice.caveats().iter().copied();
            let reaches = caveats.filter(|caveat| matches!(caveat, Caveat::BankReachesTarget(_)));
            lines.extend(reaches.filter_map(words::caveat).map(|text| text + "."));
        }
        if lost_track || lines.is_empty() || roll.is_none() {
            self.print(self.prompt());
        }
        lines.into_iter().for_each(|line| self.print(line));
        Ok(())
    }

    pub(super) fn say(&mut self, sentences: String) {
        self.response.said.push(sentences);
    }

    /// Says what a screen would draw.
    pub(super) fn print(&mut self, text: String) {
        if self.medium == Medium::Terminal {
            self.say(text);
        }
    }
}

/// The question that faces the mover, unless the game is over or awaits no advice.
fn question(game: &Match) -> Option<Question> {
    let is_start = !game.turn_has_begun() && game.stage() != Stage::Over;
    (is_start || game.stage().roll().is_some()).then(|| game.position().into())
}
