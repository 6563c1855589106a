//! The Advice screen laid out for a page, which need only draw it.

use serde::Serialize;
use setaside_solver::{Error, Move, Plan, Position, Rules, Stage};

use super::facts::{FactView, key, name};
use super::{AdviceRequest, AdviceScreen, moment::Moment};
use crate::advice::{Answer, Question, cancelled_badges};
use crate::rules::on_screen;
use crate::session::with_dice_needed;
use crate::slots::{self, SlotView};
use crate::{advising::LiveAdvisor, tables::Tables, terms::GameWords, words};

#[derive(Debug, Default, Serialize)]
#[cfg_attr(target_family = "wasm", derive(tsify::Tsify))]
pub struct AdviceView {
    /// Whose turn it is, if there are scores.
    pub turn: Option<String>,
    /// What is asked of the player, or how the game ended.
    pub prompt: String,
    /// The dice so far, of so many.
    pub roll: Vec<u8>,
    pub dice: usize,
    pub slots: Vec<SlotView>,
    /// By the line of each move: the first die of the roll that follows it, if that has a name.
    pub next_dice: Vec<(String, SlotView)>,
    pub facts: Vec<FactView>,
    /// The key of a field that must be filled in before there is an answer.
    pub missing: Option<String>,
    /// On the roll or the offer, or before a turn on what it is worth.
    pub answer: Option<Answer>,
    /// Why advice that is due is missing.
    pub no_advice: Option<String>,
    pub is_choice: bool,
    /// Whether the choice is to take an offer or not, which a die does not tell.
    pub is_offer: bool,
    /// The move that goes on from a roll with no alternatives.
    pub only_move: Option<String>,
    /// Before a turn: each player's name, and chance of winning.
    pub chances: Vec<(String, String)>,
    pub notes: Vec<String>,
    /// The buttons for those requests, where they apply.
    pub skip: Option<String>,
    pub skip_die: Option<String>,
    pub end_roll: Option<String>,
    pub offers_new_game: bool,
    pub can_undo: bool,
    pub is_over: bool,
    #[serde(skip)]
    pub awaited: Vec<Plan>,
}

impl AdviceScreen {
    pub fn view<T: Tables>(&self, rules: &Rules, coach: &mut LiveAdvisor<T>) -> AdviceView {
        let now = &self.now;
        let whose = if now.mover == 0 { "Your".to_owned() } else { name(now.mover) + "'s" };
        let mut view = AdviceView {
            turn: (now.players() > 1).then(|| format!("{whose} turn")),
            roll: now.tapped.clone(),
            dice: now.due(rules),
            facts: now.facts(rules),
            notes: cancelled_badges(rules).into_iter().map(|note| note + ".").collect(),
            can_undo: !self.earlier.is_empty(),
            offers_new_game: true,
            ..AdviceView::default()
        };
        let theirs = rules.kits().and_then(|[_, theirs]| slots::names(theirs));
        view.notes.extend(theirs.map(|dice| format!("{}'s dice: {dice}.", name(1))));
        if !now.winners.is_empty() {
            let winners = words::list(now.winners.iter().map(|&player| name(player)), "and");
            view.prompt = match now.winners[..] {
                [0] => "You win.".to_owned(),
                [_] => format!("{winners} wins."),
                _ => format!("{winners} share the win."),
            };
            (view.turn, view.dice, view.is_over) = (Some("Game over".to_owned()), 0, true);
        } else if let Err(error) = now.advise(rules, coach, &mut view) {
            let missing = now.said(rules).ok().and_then(|said| said.missing(rules));
            view.missing = missing.map(|fact| key(fact, 0));
            match missing {
                Some(_) => view.prompt = words::capitalised(&format!("{}.", on_screen(&error))),
                None => view.no_advice = Some(on_screen(&error)),
            }
        }
        view
    }

    /// Explains the advice on show, if there is any.
    pub fn why<T: Tables>(
        &self,
        rules: &Rules,
        coach: &mut LiveAdvisor<T>,
    ) -> Result<Option<String>, Error> {
        coach.why(&Question::new(rules, self.now.said(rules)?)?)
    }
}

impl Moment {
    fn advise<T: Tables>(
        &self,
        rules: &Rules,
        coach: &mut LiveAdvisor<T>,
        view: &mut AdviceView,
    ) -> Result<(), Error> {
        let question = Question::new(rules, self.said(rules)?)?;
        let position = &question.position;
        view.slots = slots::views(position.kit(), &slots::in_play(position).unwrap_or_default());
        view.prompt = with_dice_needed(self.prompt(position), position);
        view.is_choice = position.stage().is_choice();
        let is_start = position.is_turn_start() && !self.setup.is_badge_used;
        view.offers_new_game = is_start && self.tapped.is_empty() && !view.is_choice;
        let skip = if self.mover == 0 { "Skip my turn" } else { "Skip to my turn" };
        let may_skip = view.offers_new_game || self.mover > 0 && self.tapped.is_empty();
        // A skip scores nothing, so it must not stand in for a turn that decides the game.
        let goes_on = || {
            !rules.is_one_round()
                && self.after(rules, &AdviceRequest::Skip).is_ok_and(|next| next.winners.is_empty())
        };
        view.skip = (may_skip && self.players() > 1 && goes_on()).then(|| skip.to_owned());
        view.skip_die = self.die_to_skip(rules).map(|die| format!("Die {die} is set aside"));
        view.end_roll = self.can_end_roll(rules).then(|| match self.tapped.len() {
            1 => "I rolled only this one".to_owned(),
            dice => format!("I rolled only these {dice}"),
        });
        if view.is_choice {
            let moves = position.legal_moves();
            let next_die = |&made: &Move| {
                let next = self.play(position.clone(), made).ok()?.said(rules).ok()?;
                Some((made.to_string(), slots::due(&next.check(rules).ok()?, 0)?))
            };
            view.next_dice =
                rules.kits().iter().flat_map(|_| &moves).filter_map(next_die).collect();
            view.is_offer = moves.contains(&Move::Fresh);
            let is_farkle = moves == [Move::Farkle];
            view.only_move = is_farkle.then(|| Move::Farkle.to_string());
        } else if !is_start {
            return Ok(());
        }
        let current = coach.advise(question)?;
        (view.answer, view.awaited) = (current.answer(), current.awaited);
        let chances = view.answer.as_ref().map_or(&[][..], |answer| &answer.chances);
        let chance = |player| Some((name(player), chances.get(self.seat_of(player))?.text.clone()));
        view.chances = (0..self.players()).filter_map(chance).collect();
        Ok(())
    }

    fn prompt(&self, position: &Position) -> String {
        let who = if self.mover == 0 { "you".to_owned() } else { name(self.mover) };
        let dice = words::dice(self.due(position.rules()));
        let start = format!("Tap the {dice} {who} rolled");
        match (position.stage(), position.turn_total()) {
            (Stage::Hit { number, .. }, _) => {
                let so_far = self
                    .setup
                    .turn_total
                    .map(|worth| format!(" The hits so far are worth {worth}."));
                format!("{start} for the hit number, {number}.{}", so_far.unwrap_or_default())
            }
            _ if self.setup.staying.is_some() => format!("{start} again."),
            (_, total) if total.get() == 0 => format!("{start}."),
            (_, total) => {
                format!("{start}, with {}.", (GameWords::of(position.rules()).aside)(total))
            }
        }
    }
}
