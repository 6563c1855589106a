//! The game in sentences: its rules, what a move caused, and what comes next.

use setaside_solver::{
    By, Dice, Event, Fact, Kit, Match, Move, Objective, Position, RuleValue, Score, Spend, Stage,
    Strategy,
};

use super::{Level, request::Medium};
use crate::{
    advice::{Rolled, needs},
    terms::GameWords,
    words::{self, score},
};

/// The lines that this game takes.
pub fn help(game: &Match) -> String {
    let (rules, terms) = (game.rules(), GameWords::of(game.rules()));
    let (is_real, has_offers) = (game.seed().is_none(), rules.facts().contains(&Fact::Offer));
    let may_decline = rules.value("high_stakes_optional") == Some(RuleValue::Switch(true));
    let (has_kits, has_uses) = (rules.kits().is_some(), rules.facts().contains(&Fact::BadgeUses));
    let own = |applies, (line, meaning)| (applies, line, meaning);
    let first = [own(is_real, terms.roll_help), (true, "(empty line)", "do as advised")];
    let keeps = terms.keep_help.iter().map(|&help| own(true, help));
    let rest = [
        own(is_real, terms.result_help),
        (has_offers && may_decline, "take, fresh", "answer a High Stakes offer"),
        (has_offers && !may_decline, "take", "take a High Stakes offer"),
        (
            is_real && has_kits,
            "1.4.J5",
            "a roll by slots: a dot for a die that is aside, J for a joker",
        ),
        (has_kits, "keep 1....5", "dice by their slots, where it matters which they are"),
        (has_uses, "badge keep 15", "use the badge; also with `bank`, `reroll` or `turn`"),
        (has_uses, "badge", "roll a farkle again, or note a use in a turn entered by its result"),
        (
            is_real && game.position().clone().enter(Move::Win).is_ok(),
            "win",
            "a whole turn, in which a roll won outright",
        ),
        (true, "hint", "show the advice and the alternatives"),
        (true, "why", "explain the advice on show, or else that on your last choice"),
        (true, "undo", "take back the last move, as often as you like"),
        (true, "score", "show the scoreboard"),
        own(true, terms.score_help),
        (true, "turns, rules", "list the turns so far, or this game's rules"),
        (true, "rename Bob Rob", "give a player or a team another name"),
        (!has_kits, "swap Ann Bob", "two sides change seats"),
        (!rules.lowest_wins(), "skip", "pass the dice on, with nothing won or lost"),
        (!has_kits, "join Cy", "seat a late arrival last; a score may follow the name"),
        (true, "leave Bob", "a player or a team leaves the game"),
        (true, "rematch", "start the next game, once this one is over"),
        (true, "help, quit", ""),
    ];
    let lines = first.into_iter().chain(keeps).chain(rest).filter(|(applies, ..)| *applies);
    let lines =
        lines.map(|(_, line, meaning)| format!("{line:<16}{meaning}").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// What is being played, and how it is won.
pub fn title(game: &Match) -> String {
    let rules = game.rules();
    match game.position().objective() {
        Objective::Points => match GameWords::of(rules).aim {
            aim if rules.lowest_wins() || rules.has_lives() => {
                format!("{}, played for {aim}", rules.game_name())
            }
            _ => format!("{}, played for points", rules.game_name()),
        },
        _ => format!("{}, won by {}{}", rules.game_name(), rules.goal(), against(game)),
    }
}

/// Names an opponent that is not perfect.
fn against(game: &Match) -> String {
    match (game.opponent(), Level::of(game.rules(), game.opponent())) {
        (Strategy::Optimal, _) => String::new(),
        (_, Some(level)) => format!(", against the {} level", level.name),
        (strategy, None) => format!(", against {strategy}"),
    }
}

/// The first line at a terminal.
pub fn opening(game: &Match) -> String {
    let practice = game.seed().map(|seed| format!(" Practice, with seed {seed}."));
    let resumed = game.moves().next_back().map(|(made, _)| {
        format!("\nResumed after move {}, `{}`.", game.moves().len(), game.move_text(made))
    });
    let (practice, resumed) = (practice.unwrap_or_default(), resumed.unwrap_or_default());
    format!("{}.{practice} Type `help` for help.{resumed}", title(game))
}

/// A move by `who`, of `side`, that the player did not type, or that changes more than a turn.
/// The scores were `before`.
pub fn announce(
    game: &Match,
    (who, side): (&str, usize),
    (made, by): (Move, By),
    before: &[Score],
) -> Option<String> {
    let name = |side: usize| game.sides()[side].name();
    let rolled =
        Rolled { roll: None, kit: game.kit(side), is_drawn: true, ..Rolled::of(game.position()) };
    let named = |dice: Dice| match rolled.mixed_kit() {
        Some(_) => rolled.name(dice),
        None => words::faces(dice.unordered()),
    };
    let hit = match game.stage() {
        Stage::Hit { number, .. } if game.seed().is_some() => {
            format!("The hit number is {number}.")
        }
        _ => String::new(),
    };
    Some(match (made, by) {
        (Move::Correct { side, score: to }, _) => {
            format!("{}: was {}, now {}.", name(side), score(before[side]), score(to))
        }
        (Move::Join { side, .. }, _) if !game.standing(side).has_score => {
            format!("{} joins, and sits last.", name(side))
        }
        (Move::Join { side, score: on, .. }, _) => {
            let on = match game.rules().has_lives() {
                true => format!("with {}", words::lives(on.get() as usize)),
                false => format!("on {}", score(on)),
            };
            format!("{} joins {on}, and sits last.", name(side))
        }
        (Move::Swap(one, other), _) => format!("{} and {} change seats.", name(one), name(other)),
        _ if let Some((from, to)) = game.name_change(made) => format!("{from} is now {to}."),
        (Move::Skip, _) => format!("{who} skips the turn."),
        (Move::Leave { side, member: Some(member) }, _) if game.order().contains(&side) => {
            format!("{} leaves {}.", game.sides()[side].members()[member], name(side))
        }
        (Move::Leave { side, .. }, _) => format!("{} leaves the game.", name(side)),
        // The line that asks for a person's choice names the roll.
        (Move::Roll(_), _) if game.stage().roll().is_some() && !is_programs_choice(game) => {
            return None;
        }
        (Move::Roll(roll), _) if game.seed().is_some() => {
            format!("{who} rolls {}.", words::faces(roll.unordered()))
        }
        (Move::Keep(keep) | Move::Bank(keep), By::Program | By::Advice)
            if game.seed().is_some() =>
        {
            format!("{who} keeps {}. {hit}", named(keep)).trim_end().to_owned()
        }
        (Move::Keep(_) | Move::Bank(_), _) if !hit.is_empty() => hit,
        (Move::Spend(spend), _) => match spend {
            Spend::Keep(dice) | Spend::Bank(dice) => {
                let gain =
                    if matches!(spend, Spend::Keep(_)) { "double that" } else { "raise the bank" };
                format!("{who} keeps {} and uses the badge to {gain}.", named(dice))
            }
            Spend::Reroll(dice) => {
                format!("{who} uses the badge to roll {} again.", named(dice))
            }
            Spend::Turn(die) => format!("{who} turns {} with the badge.", named(die)),
            _ => format!("{who} uses the badge."),
        },
        (Move::Take, _) => format!("{who} takes the offer."),
        (Move::Fresh, _) => format!("{who} starts fresh."),
        _ => return None,
    })
}

/// Dice in their slots, unless everyone's are all alike or a screen draws them.
fn shown(game: &Match, dice: Dice, medium: Medium) -> String {
    let are_alike = game.rules().kits().into_iter().flatten().all(Kit::has_one_kind);
    words::faces(if are_alike || medium == Medium::Screen { dice.unordered() } else { dice })
}

pub fn is_programs_choice(game: &Match) -> bool {
    game.stage().is_choice() && game.sides()[game.mover()].is_program()
}

/// What `who`, of `side`, has just caused.
pub fn event(game: &Match, who: &str, side: usize, event: Event) -> Option<String> {
    let name = |side: usize| game.sides()[side].name();
    Some(match event {
        Event::HotDice => "Hot dice!".to_owned(),
        Event::Farkled(lost) => {
            let loss = (lost.get() > 0).then(|| format!(" and loses {}", score(lost)));
            let warning =
                if game.standing(side).farkles == 2 { ": the second in a row" } else { "" };
            format!("{who} farkles{}{warning}.", loss.unwrap_or_default())
        }
        Event::Penalty(lost) => words::penalty(lost),
        Event::Banked(total) => format!("{who} banks {}.", score(total)),
        Event::Overshot(total) => format!("{who} overshoots the target with {}.", score(total)),
        Event::Opened => format!("That puts {} on the board.", name(side)),
        Event::Gift { side, points, .. } => {
            format!("Welfare: {} to {}.", score(points), name(side))
        }
        Event::WonOutright => format!("{who} wins outright!"),
        Event::LastRound if game.rules().facts().contains(&Fact::Seat) => {
            "Last round: only those yet to play in it have a turn.".to_owned()
        }
        Event::LastRound => "Last round: everyone else has one more turn.".to_owned(),
        Event::Scored(points) => {
            format!("{who} {}.", (GameWords::of(game.rules()).scored)(points.get()))
        }
        Event::Paid { from, to, chips, owed, .. } if chips.get() == 0 => {
            format!("{} has nothing left of the {owed} due to {}.", name(from), name(to))
        }
        Event::Paid { from, to, chips, owed, .. } if chips < owed => {
            format!("{} pays {} only {chips} of {owed}.", name(from), name(to))
        }
        Event::Paid { from, to, chips, .. } => format!("{} pays {} {chips}.", name(from), name(to)),
        Event::TooLate => "The last round has passed that seat, so it has no turn.".to_owned(),
        Event::LostLives { side, lives, .. } => {
            format!("{} loses {}.", name(side), words::lives(lives.get() as usize))
        }
        Event::Out(side) => {
            format!("No {} left for {}: out.", words::stake(game.rules())?, name(side))
        }
        _ => return None,
    })
}

/// What the game is waiting for, or how it ended.
pub fn awaited(game: &Match, medium: Medium) -> String {
    let (side, position) = (&game.sides()[game.mover()], game.position());
    let team = (!side.members().is_empty()).then(|| format!(" ({})", side.name()));
    let who = format!("{}{}", game.roller(), team.unwrap_or_default());
    let prompt = match game.stage() {
        Stage::Offer { dice, points, .. } => {
            let offer = format!("{}, starting at {}", words::dice(dice), score(points));
            match position.legal_moves() == [Move::Take] {
                true => format!("{who} must take {offer}{}.", needed(position)),
                false => format!("{who} is offered {offer}{}: take or fresh?", needed(position)),
            }
        }
        Stage::Roll(dice) => {
            let is_mixed = position.kit().is_some_and(|kit| !kit.has_one_kind());
            let slots = position.slots_to_roll().filter(|_| is_mixed && dice < game.rules().dice());
            let slots =
                slots.map(|slots| format!(" ({})", words::slots(&slots))).unwrap_or_default();
            let again = if position.setup().is_badge_used { " again" } else { "" };
            format!(
                "{who} to roll {}{slots}{again}{}{}.",
                words::dice(dice),
                so_far(position),
                needed(position)
            )
        }
        Stage::Choose(roll) if position.legal_moves().contains(&Move::Farkle) => {
            format!(
                "{who} has a farkle in {}{}: `badge` or `farkle`?",
                shown(game, roll, medium),
                so_far(position)
            )
        }
        Stage::Choose(roll) => {
            format!("{who} to choose from {}{}.", shown(game, roll, medium), so_far(position))
        }
        Stage::Hit { dice, number, .. } => {
            let cost = words::lives(number.into());
            let victim = position.victim().map(|seat| game.order()[seat]);
            let victim = victim.map(|side| (game.sides()[side].name(), game.standing(side).score));
            let run = position.setup().turn_total;
            let each = match victim {
                Some((name, lives)) if let Some(run) = run.filter(|&run| run >= lives) => {
                    format!(" {name} is out already, so the result `+{run}` can end the turn.")
                }
                Some((name, _)) => format!(" Each hit costs {name} {cost}."),
                None => String::new(),
            };
            let run = run.map(|run| format!(" The hits so far come to {run}.")).unwrap_or_default();
            format!("{who} to roll {} for the hit number, {number}.{run}{each}", words::dice(dice))
        }
        _ => result(game),
    };
    with_dice_needed(prompt, position)
}

/// A `prompt`, and then what the turn needs to qualify.
pub fn with_dice_needed(prompt: String, position: &Position) -> String {
    needs::to_qualify(position).map(|needs| format!("{prompt} {needs}")).unwrap_or(prompt)
}

pub fn needed(position: &Position) -> String {
    let in_pit =
        position.least_bank().filter(|&least| Some(least) > position.for_points().least_bank());
    let is_told = GameWords::of(position.rules()).names_score_to_beat;
    match (position.points_needed().filter(|_| !is_told), in_pit) {
        (Some(points), _) => format!(", and needs {} to lead", score(points)),
        (_, Some(points)) => format!(", and needs {} to get out of the pit", score(points)),
        _ => String::new(),
    }
}

/// Why a move that is about to be made scores nothing, if its dice would seem to score.
pub fn why_lost(position: &Position, made: Move) -> Option<String> {
    match made {
        Move::Roll(roll) => {
            Some(format!("{} spoils the roll.", words::faces(position.spoiler_in(roll)?)))
        }
        Move::Keep(keep) | Move::Bank(keep) => needs::forfeit(position, keep).or_else(|| {
            let lacks = |face| {
                words::showing(keep, face)
                    < words::showing(position.dice_needed().unwrap_or_default(), face)
            };
            (position.stage().roll() == Some(keep) && (1..=6).any(lacks))
                .then(|| "The turn fails to qualify.".to_owned())
        }),
        _ => None,
    }
}

/// What the turn has set aside, as a clause that ends a sentence.
pub fn so_far(position: &Position) -> String {
    if position.turn_total().get() == 0 && position.setup().kept.is_none_or(Dice::is_empty) {
        return String::new();
    }
    let set = position.setup().kept.filter(|_| position.rules().has_farkles());
    let set = set.map(|set| format!(" and {} to add on to", words::faces(set)));
    let aside = (GameWords::of(position.rules()).aside)(position.turn_total());
    let rolls = position.setup().rolls_left.map(|left| match left as usize {
        0 => ", on the last roll".to_owned(),
        left => format!(", and {left} roll{} after this one", words::plural(left)),
    });
    format!(", with {aside}{}{}", set.unwrap_or_default(), rolls.unwrap_or_default())
}

/// The sides that share the win.
pub fn winners(game: &Match) -> impl Iterator<Item = usize> {
    let shares = game.result().unwrap_or_default().into_iter().enumerate();
    shares.filter(|&(_, share)| share > 0.0).map(|(side, _)| side)
}

pub fn winners_names(game: &Match) -> Vec<&str> {
    winners(game).map(|side| game.sides()[side].name()).collect()
}

fn result(game: &Match) -> String {
    match winners_names(game)[..] {
        [only] if game.position().objective() == Objective::Points => {
            format!("Game over: {only} finishes on {}.", score(game.scores()[0]))
        }
        [winner] => format!("Game over: {winner} wins."),
        ref tied => {
            let names = tied.iter().map(|&name| name.to_owned());
            format!("Game over: {} share the win.", words::list(names, "and"))
        }
    }
}
