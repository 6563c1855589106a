//! Advice, a game in progress and its review, from the tables that are in memory.

use serde::Serialize;
use setaside_coach::advice_screen::{AdviceRequest, AdviceScreen, AdviceView};
use setaside_coach::advising::LiveAdvisor;
use setaside_coach::chart::CardKind;
use setaside_coach::drill::Drill;
use setaside_coach::progress::Reviewer;
use setaside_coach::review::ReviewView;
use setaside_coach::session::{Medium, Request, Response, Session, Summary, View, why};
use setaside_coach::tables::{Exactness, Reply};
use setaside_coach::words::Listing;
use setaside_solver::{Control, Match, Rules, Side};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::card::Card;
use crate::files::refused;
use crate::history::History;
use crate::table_cache::{TableCache, Wanted};

#[derive(Serialize, Tsify)]
pub struct Advised {
    /// To store, and to send with the next request.
    state: String,
    view: AdviceView,
    wanted: Vec<Wanted>,
}

/// What came of a request, and the game after it.
#[derive(Serialize, Tsify)]
pub struct Step {
    response: Response,
    view: View,
    summary: Summary,
    wanted: Vec<Wanted>,
}

#[derive(Serialize, Tsify)]
pub struct Reviewed {
    /// None until the tables that are wanted are in memory.
    review: Option<ReviewView>,
    wanted: Vec<Wanted>,
}

#[wasm_bindgen]
#[derive(Default)]
pub struct Engine {
    cache: TableCache,
    /// The rules last advised on, as text and as read, and their coach.
    advised: Option<(String, Rules, LiveAdvisor<TableCache>)>,
    /// The game last played, after the record that it stands at.
    played: Option<(String, Session<TableCache>)>,
    /// The rules last drilled, as text and as read, and their drill.
    pub(crate) drilled: Option<(String, Rules, Drill<TableCache>)>,
}

#[wasm_bindgen]
impl Engine {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes the file of the table that is wanted under `key`, unless it is damaged.
    #[wasm_bindgen(js_name = addTable)]
    pub fn add_table(&self, key: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        self.cache.put(key, bytes)
    }

    /// Carries out `request` on the Advice screen's `state`, or without one only shows that.
    pub fn advise(
        &mut self,
        rules: String,
        state: &str,
        request: Option<Ts<AdviceRequest>>,
    ) -> Result<Ts<Advised>, JsError> {
        let (_, rules, coach) = self.advising(rules)?;
        let mut screen = AdviceScreen::open(rules, state);
        let request = request.map(|request| request.to_rust()).transpose()?;
        if let Some(request) = &request {
            screen.request(rules, request).map_err(refused)?;
        }
        let view = screen.view(rules, coach);
        // Such as scores for a game that is too large to solve here.
        if let (Some(AdviceRequest::Facts { .. }), Some(why)) = (request, &view.no_advice) {
            return Err(JsError::new(why));
        }
        Ok(Advised { state: screen.saved(), wanted: Wanted::all(&view.awaited), view }.into_ts()?)
    }

    /// Explains the advice on the Advice screen's `state`.
    #[wasm_bindgen(js_name = whyAdvised)]
    pub fn why_advised(&mut self, rules: String, state: &str) -> Result<Option<String>, JsError> {
        let (_, rules, coach) = self.advising(rules)?;
        AdviceScreen::open(rules, state).why(rules, coach).map_err(refused)
    }

    /// Explains the advice on the game in `record` if it `is_on_show`, and else the last choice.
    #[wasm_bindgen(js_name = whyPlayed)]
    pub fn why_played(&self, record: &str, is_on_show: bool) -> Result<Option<String>, JsError> {
        let game = Match::from_record(record)?;
        why(&game, &mut self.coach(game.rules()), is_on_show).map_err(refused)
    }

    /// Carries out `request` on the game in `record`, or without one takes stock of that game.
    /// The stored record alone says where a game stands, so a move that was not stored is not made.
    pub fn play(
        &mut self,
        record: String,
        request: Option<Ts<Request>>,
    ) -> Result<Ts<Step>, JsError> {
        let (mut session, mut response) = match self.played.take().filter(|(at, _)| *at == record) {
            Some((_, mut session)) => {
                let response =
                    if request.is_none() { session.reconsider() } else { Response::default() };
                (session, response)
            }
            None => {
                let game = Match::from_record(&record)?;
                let coach = self.coach(game.rules());
                Session::open(game, coach, Medium::Screen)
            }
        };
        if let Some(request) = request {
            let later = session.request(request.to_rust()?);
            response = Response { lines: response.lines + &later.lines, ..later };
        }
        let record = response.new_record.clone().unwrap_or(record) + &response.lines;
        let step = Step {
            response,
            view: session.view(),
            summary: Summary::new(session.game()),
            wanted: Wanted::all(session.awaited_tables()),
        };
        self.played = Some((record, session));
        Ok(step.into_ts()?)
    }

    pub fn card(
        &self,
        rules: &str,
        name: &str,
        is_simple: bool,
        with_chance: bool,
    ) -> Result<Ts<Card>, JsError> {
        let (kind, tables) = (CardKind::new(is_simple), with_chance.then_some(&self.cache));
        Ok(Card::new(&Rules::from_toml(rules)?, name, kind, tables).map_err(refused)?.into_ts()?)
    }

    /// The tables that a game of two under `rules` would wait for.
    pub fn foresee(&self, rules: &str) -> Result<Vec<Ts<Wanted>>, JsError> {
        let rules = Rules::from_toml(rules)?;
        let game = Match::new(&rules, vec![Side::person("A")?, Side::person("B")?])?;
        let (session, _) = Session::open(game, self.coach(&rules), Medium::Screen);
        Wanted::all(session.awaited_tables()).iter().map(|table| Ok(table.into_ts()?)).collect()
    }

    pub fn review(&self, record: &str) -> Result<Ts<Reviewed>, JsError> {
        let game = Match::from_record(record)?;
        let (review, awaited) = match self.reviewer().review(&game, &Control::new()) {
            Ok(Reply::Ready(review)) => {
                (Some(ReviewView::new(&game, &review, Listing::All)), Vec::new())
            }
            Ok(Reply::NotYet(plan)) => (None, vec![plan]),
            Err(error) => return Err(refused(error)),
        };
        Ok(Reviewed { review, wanted: Wanted::all(&awaited) }.into_ts()?)
    }

    /// A new reader of past games, which shares these tables.
    pub fn history(&self) -> History {
        History::new(self.reviewer())
    }

    fn reviewer(&self) -> Reviewer<TableCache> {
        Reviewer::new(Exactness::IfShort, self.cache.clone())
    }

    fn advising(
        &mut self,
        rules: String,
    ) -> Result<&mut (String, Rules, LiveAdvisor<TableCache>), JsError> {
        let advised = match self.advised.take().filter(|(text, ..)| *text == rules) {
            Some(known) => known,
            None => {
                let read = Rules::from_toml(&rules)?;
                (rules, read.clone(), self.coach(&read))
            }
        };
        Ok(self.advised.insert(advised))
    }

    pub(crate) fn coach(&self, rules: &Rules) -> LiveAdvisor<TableCache> {
        LiveAdvisor::new(rules, Exactness::IfShort, self.cache.clone())
    }
}
