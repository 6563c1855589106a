//! The game in sentences: advice, what a move caused, and what comes next.

use setaside_solver::{
    Action, Advice, By, Choice, Event, Game, Match, Move, Objective, Score, Stage,
};

use crate::words::{self, score};

pub const HELP: &str = "\
115234          the roll just made; in Par, also the roll for the hit number
(empty line)    do as advised
keep 11         set these aside and roll on
bank 115        set these aside and bank; `bank` alone makes the best bank
+450, farkle    a whole turn, by its result (Par: +6, -2, +0)
take, fresh     answer a High Stakes offer
hint            show the advice
undo            take back the last move, as often as you like
score Bob 4200  correct a score; `score` alone shows the scoreboard
leave Bob       a player or a team leaves the game
help, quit";

/// One line: the choice, and what it is worth.
pub fn advice(choice: &Choice, advice: &Advice, stage: Stage) -> String {
    let (total, dice) = (score(choice.turn_total()), words::dice(choice.dice_left()));
    let kept = match stage {
        Stage::Choose(roll) => words::kept(choice.keep(), roll),
        _ => String::new(),
    };
    let play = match choice.action() {
        Action::Take => format!("Take the {dice}, with {total} at stake"),
        Action::Fresh => format!("Start fresh, with {dice}"),
        Action::Bank if choice.par_chance().is_some() => {
            format!("Keep {kept} to finish on {total}")
        }
        Action::Bank if choice.overshoots() => format!("Keep {kept}, and overshoot the target"),
        Action::Bank => format!("Keep {kept}, and bank {total}"),
        _ => format!("Keep {kept}, and roll {dice}"),
    };
    match advice.objective() {
        Objective::Win => format!("{play}: {} to win.", words::chance(choice.value())),
        _ => format!("{play}: worth {:.1} points on average.", choice.value().number()),
    }
}

/// What is being played, for the first line.
pub fn opening(game: &Match) -> String {
    let rules = game.rules();
    let aim = match game.sides() {
        [_] => "played for points".to_owned(),
        _ => format!("won by {}", rules.goal()),
    };
    let practice = game.seed().map(|seed| format!(" Practice, with seed {seed}."));
    let resumed = game.moves().next_back().map(|(made, _)| {
        format!("\nResumed after move {}, `{}`.", game.moves().len(), game.move_text(made))
    });
    let (practice, resumed) = (practice.unwrap_or_default(), resumed.unwrap_or_default());
    format!("{}, {aim}.{practice} Type `help` for help.{resumed}", rules.game())
}

/// A move that the player did not type, or that changes more than a turn.
pub fn announce(game: &Match, who: &str, made: Move, by: By) -> Option<String> {
    let name = |side: usize| game.sides()[side].name();
    Some(match (made, by) {
        (Move::Correct { side, score: to }, _) => format!("{}: now {}.", name(side), score(to)),
        (Move::Leave { side, member: Some(member) }, _) if game.order().contains(&side) => {
            format!("{} leaves {}.", game.sides()[side].members()[member], name(side))
        }
        (Move::Leave { side, .. }, _) => format!("{} leaves the game.", name(side)),
        // The line that asks for a person's choice names the roll.
        (Move::Roll(_), _) if awaits_persons_keep(game) => return None,
        (Move::Roll(roll), _) if game.seed().is_some() => {
            format!("{who} rolls {}.", words::faces(roll))
        }
        (Move::Keep(keep) | Move::Bank(keep), By::Program | By::Advice)
            if game.seed().is_some() =>
        {
            format!("{who} keeps {}.", words::faces(keep))
        }
        (Move::Take, _) => format!("{who} takes the offer."),
        (Move::Fresh, _) => format!("{who} starts fresh."),
        _ => return None,
    })
}

fn awaits_persons_keep(game: &Match) -> bool {
    matches!(game.stage(), Stage::Choose(_)) && !game.sides()[game.mover()].is_program()
}

/// What `who`, of `side`, has just caused.
pub fn event(game: &Match, who: &str, side: usize, event: Event) -> Option<String> {
    let name = |side: usize| game.sides()[side].name();
    Some(match event {
        Event::HotDice => "Hot dice!".to_owned(),
        Event::Farkled(lost) => {
            let loss = (lost.get() > 0).then(|| format!(" and loses {}", score(lost)));
            let warning = if game.farkles(side) == 2 { ": the second in a row" } else { "" };
            format!("{who} farkles{}{warning}.", loss.unwrap_or_default())
        }
        Event::Penalty(lost) => words::penalty(lost),
        Event::Banked(total) => format!("{who} banks {}.", score(total)),
        Event::Overshot(total) => format!("{who} overshoots the target with {}.", score(total)),
        Event::Opened => format!("That puts {} on the board.", name(side)),
        Event::Gift { side, points, .. } => {
            format!("Welfare: {} to {}.", score(points), name(side))
        }
        Event::LastRound => "Last round: everyone else has one more turn.".to_owned(),
        Event::Scored(points) => format!("{who} scores {:+}.", points.get()),
        Event::Out(side) => format!("No chips left for {}: out.", name(side)),
        _ => return None,
    })
}

/// What the game is waiting for, or how it ended.
pub fn awaited(game: &Match) -> String {
    let side = &game.sides()[game.mover()];
    let team = (!side.members().is_empty()).then(|| format!(" ({})", side.name()));
    let who = format!("{}{}", game.roller(), team.unwrap_or_default());
    match game.stage() {
        Stage::Offer { dice, points, .. } => format!(
            "{who} is offered {}, starting at {}: take or fresh?",
            words::dice(dice),
            score(points)
        ),
        Stage::Roll(dice) => format!("{who} to roll {}{}.", words::dice(dice), so_far(game)),
        Stage::Choose(roll) => {
            format!("{who} to choose from {}{}.", words::faces(roll), so_far(game))
        }
        Stage::Hit(number) => format!("{who} to roll five dice for the hit number, {number}."),
        _ => result(game),
    }
}

fn so_far(game: &Match) -> String {
    match (game.turn_total(), game.rules().game()) {
        (total, _) if total == Score::new(0) => String::new(),
        (sum, Game::Par) => format!(", with a sum of {sum} aside"),
        (total, _) => format!(", with {} at stake", score(total)),
    }
}

pub fn winners(game: &Match) -> Vec<&str> {
    let shares = game.sides().iter().zip(game.result().unwrap_or_default());
    shares.filter(|&(_, share)| share > 0.0).map(|(side, _)| side.name()).collect()
}

fn result(game: &Match) -> String {
    match winners(game)[..] {
        [only] if game.sides().len() == 1 => {
            format!("Game over: {only} finishes on {}.", score(game.scores()[0]))
        }
        [winner] => format!("Game over: {winner} wins."),
        ref tied => {
            let names = tied.iter().map(|&name| name.to_owned());
            format!("Game over: {} share the win.", words::list(names, "and"))
        }
    }
}
