//! Farkle: the referee, one turn, and the tables built from them.

pub(crate) mod advise;
mod kernel;
pub(crate) mod rules;
mod ruleset;
mod solve;
mod state;
mod turn;

use std::sync::{Arc, OnceLock};

use crate::{Dice, Error, Kit, Objective};
use advise::{card::FarkleCard, estimate::SimpleRace};
use rules::{
    badge::Power,
    referee::{Board, Referee},
    scoring::Scoring,
    settings::Settings,
    shortcuts::Shortcut,
};
use turn::{
    keeps::{HandKey, Keep},
    points::PointsTurns,
    slots::Slots,
    turn_model::TurnModel,
};

/// A limit on rolls that no turn comes to this often changes no value by enough to show.
const RAREST_LAST_ROLL: f64 = 1e-11;

/// A playable set of Farkle rules, with all that follows from them alone.
pub(crate) struct Farkle {
    pub settings: Settings,
    pub referee: Referee,
    /// The same for one player, who plays for points.
    alone: Referee,
    /// That of fair dice and no badge.
    scoring: Scoring,
    /// The two players' own, if the rules name any.
    pub kits: Option<[Kit; 2]>,
    /// By side. Without kits they are one and the same, and serve any number of players.
    by_side: [PlayerModels; 2],
    /// Solved when an estimate first needs it.
    simple_race: OnceLock<SimpleRace>,
    /// The card and its simple form, each found when it is first needed.
    cards: [OnceLock<FarkleCard>; 2],
    /// See [`Self::as_solved`].
    unlimited: OnceLock<Option<(Box<Self>, f64)>>,
}

/// One side's dice.
#[derive(Clone)]
pub(crate) struct PlayerModels {
    pub slots: Slots,
    pub for_win: Arc<TurnModel>,
    /// The same but for the rolls that win outright, which play no part there.
    pub for_points: Arc<TurnModel>,
    pub points_turns: Arc<PointsTurns>,
    /// Empty for fair dice and no badge. The order and the names of the dice do not change it.
    identity: Vec<i32>,
}

impl Farkle {
    pub fn new(settings: Settings) -> Result<Self, Error> {
        Self::sharing(settings, None)
    }

    /// The same game between other kits.
    pub fn between(&self, first: &Kit, second: &Kit) -> Result<Self, Error> {
        let [first_dice, second_dice] =
            [first, second].map(|kit| crate::Die::list_text(kit.dice()));
        let [first_badge, second_badge] = [first, second].map(Kit::badge_text);
        Self::sharing(
            Settings {
                first_dice,
                second_dice,
                first_badge,
                second_badge,
                ..self.settings.clone()
            },
            Some(self),
        )
    }

    /// Takes over what it can from a game that is `known`, and differs only in its kits.
    fn sharing(settings: Settings, known: Option<&Self>) -> Result<Self, Error> {
        settings.check()?;
        let (scoring, kits) = (Scoring::new(&settings), settings.kits()?);
        let both = kits.clone().unwrap_or_default();
        let kits_in_play = [[0, 1], [1, 0]]
            .map(|[own, other]| KitInPlay::new(&settings, &scoring, &both[own], &both[other]));
        let keeps =
            Vec::from_iter(kits_in_play.iter().flat_map(|in_play| in_play.scoring.all_points()));
        let referee = Referee::new(&settings, &keeps, kits.as_ref())?;
        let [first, second] = kits_in_play;
        let known = known.filter(|known| known.referee.points(1) == referee.points(1));
        let player = |side, in_play: KitInPlay, first: Option<&PlayerModels>| {
            let mut built = first.into_iter().chain(known.iter().flat_map(|known| &known.by_side));
            match built.find(|built| built.identity == in_play.identity()) {
                Some(built) => Ok(PlayerModels { slots: in_play.slots, ..built.clone() }),
                None => {
                    in_play.into_player(&referee).map_err(|error| blame(error, kits.as_ref(), side))
                }
            }
        };
        let first = player(0, first, None)?;
        let second = player(1, second, Some(&first))?;
        Ok(Self {
            settings,
            alone: referee.alone(),
            referee,
            scoring,
            kits,
            by_side: [first, second],
            simple_race: OnceLock::new(),
            cards: Default::default(),
            unlimited: OnceLock::new(),
        })
    }

    /// The game to solve for this one's boards, and what that can add to their gap: the same
    /// without a limit on rolls that hardly a turn comes to.
    pub fn as_solved(&self) -> (&Self, f64) {
        let unlimited = self.unlimited.get_or_init(|| {
            self.referee.most_rolls.filter(|_| !self.referee.can_stall())?;
            let [first, second] = self.models().map(|model| model.hands.chance_of_last_roll());
            let chance = Some(first.max(second)).filter(|&chance| chance < RAREST_LAST_ROLL)?;
            let game = Self::new(Settings { most_rolls: 0, ..self.settings.clone() }).ok()?;
            Some((Box::new(game), chance))
        });
        unlimited.as_ref().map_or((self, 0.0), |(game, chance)| (game, *chance))
    }

    pub fn referee_for(&self, objective: Objective) -> &Referee {
        if objective == Objective::Win { &self.referee } else { &self.alone }
    }

    pub fn player(&self, side: usize) -> &PlayerModels {
        &self.by_side[side]
    }

    /// The mover's dice: for the win, or for points.
    pub fn model(&self, board: &Board) -> &TurnModel {
        let player = self.player(board.side());
        if board.is_for_points() { &player.for_points } else { &player.for_win }
    }

    /// The first player's dice, which without kits are everyone's.
    pub fn common_model(&self) -> &TurnModel {
        &self.by_side[0].for_win
    }

    pub fn models(&self) -> [&TurnModel; 2] {
        self.by_side.each_ref().map(|player| &*player.for_win)
    }

    /// Whether the two sides' dice or badges differ in play.
    pub fn sides_differ(&self) -> bool {
        self.by_side[0].identity != self.by_side[1].identity
    }

    /// Whether a table lists the second side first, so that one table serves either order.
    pub fn are_sides_swapped(&self) -> bool {
        let is_order_free = [Shortcut::SeatsAreAlike, Shortcut::EndsAtTarget]
            .into_iter()
            .all(|shortcut| self.referee.shortcuts.holds(shortcut));
        is_order_free && self.by_side[1].identity < self.by_side[0].identity
    }

    /// `roll` as the mover's dice show it, if they can: in slots where there are kits.
    pub fn placed(&self, side: usize, roll: Dice) -> Result<Dice, Error> {
        match &self.kits {
            Some(kits) => {
                kits[side].placed(roll, self.referee.full, self.referee.badge_of(side).power)
            }
            None => roll.ordinary(),
        }
    }

    /// The mover's keeps from a [placed](Self::placed) roll that does not win outright.
    pub fn keeps(&self, board: &Board, roll: Dice, from: HandKey) -> Vec<Keep> {
        self.model(board).finder.keeps(&self.player(board.side()).slots, roll, from)
    }

    /// Numbers that are equal exactly when two rule sets make the same game. Rules that most games
    /// go without come last, each under a tag of its own, and only where they are on.
    fn identity(&self) -> Vec<i32> {
        let swapped = usize::from(self.are_sides_swapped());
        let kits = [swapped, 1 - swapped].map(|side| self.by_side[side].identity.clone());
        let further = self
            .referee
            .further_identity()
            .into_iter()
            .chain(self.scoring.further_identity())
            .chain(kits)
            .chain(self.referee.identity_of_limits())
            .chain(self.identity_with_kits());
        let tagged = (1..).zip(further).filter(|(_, numbers)| !numbers.is_empty());
        let tagged = tagged
            .flat_map(|(tag, numbers)| [-tag, numbers.len() as i32].into_iter().chain(numbers));
        self.referee.identity().chain(self.scoring.identity()).chain(tagged).collect()
    }

    /// The keys whose effect on jokers and badges does not show in the scoring of fair dice.
    fn identity_with_kits(&self) -> [Vec<i32>; 2] {
        let mut kinds = self.kits.iter().flatten().flat_map(Kit::kinds);
        let has_jokers = kinds.any(|kind| kind.has_joker());
        let own = self.settings.combinations.iter().filter(|_| self.kits.is_some());
        [
            own.flat_map(|&(dice, points)| [dice.order() as i32, points]).collect(),
            Vec::from_iter((has_jokers && self.settings.jokers_alone).then_some(1)),
        ]
    }
}

/// A kit as it plays against another.
struct KitInPlay {
    slots: Slots,
    power: Option<Power>,
    uses: u32,
    scoring: Scoring,
}

impl KitInPlay {
    fn new(settings: &Settings, fair: &Scoring, own: &Kit, other: &Kit) -> Self {
        let badge = own.badge_against(other);
        let power = badge.map(|badge| badge.power);
        let jokers = own.kinds().iter().filter(|kind| kind.has_joker()).count();
        Self {
            slots: Slots::new(own.kinds(), fair.dice),
            power,
            uses: badge.map_or(0, |badge| badge.uses()),
            scoring: match (jokers, power) {
                (0, None) => fair.clone(),
                _ => Scoring::with_kit(settings, jokers, power),
            },
        }
    }

    fn identity(&self) -> Vec<i32> {
        let (slots, power) = (self.slots.sorted(), self.power.and_then(Power::identity));
        let power = power.map(|[kind, size]| [kind, size, self.uses as i32]);
        let dice = slots.kinds[..slots.full].iter().flat_map(|kind| kind.identity());
        dice.filter(|_| !slots.are_fair()).chain(power.into_iter().flatten()).collect()
    }

    fn into_player(self, referee: &Referee) -> Result<PlayerModels, Error> {
        let (identity, power) = (self.identity(), self.power.filter(|_| self.uses > 0));
        let model = |scoring| TurnModel::new(referee, scoring, self.slots, power).map(Arc::new);
        let without_wins = self.scoring.without_wins().map(model).transpose()?;
        let for_win = model(self.scoring)?;
        let for_points = without_wins.unwrap_or_else(|| for_win.clone());
        for_points.check_bankable()?;
        let points_turns = Arc::new(PointsTurns::new(for_points.clone()));
        Ok(PlayerModels { slots: self.slots, for_win, for_points, points_turns, identity })
    }
}

/// Names the dice that make a game unplayable.
fn blame(error: Error, kits: Option<&[Kit; 2]>, side: usize) -> Error {
    let Some(dice) = kits.map(|kits| crate::Die::list_text(kits[side].dice())) else {
        return error;
    };
    match error {
        Error::Unplayable(why) => Error::Unplayable(format!("and with the dice {dice}, {why}")),
        Error::TooLarge(why) => Error::TooLarge(format!("with the dice {dice}, {why}")),
        other => other,
    }
}
