//! Par's rules in a player's words.

use super::{
    referee::Referee,
    scoring::Scoring,
    settings::{Hits, Victim},
};
use crate::{Dice, Score, ScoringRow};

/// What players call the game that is most like these rules.
pub fn name(scoring: &Scoring, referee: Referee) -> &'static str {
    match scoring.par {
        Some(_) if referee.lives().is_some() => "Thirty",
        Some(_) => "Par",
        None if !scoring.needs.is_empty() => "Midnight",
        None if scoring.sign < 0 => "Threes",
        None => "High Sum",
    }
}

pub fn rows(scoring: &Scoring) -> Vec<ScoringRow> {
    let Some(par) = scoring.par else {
        let row = |(face, count)| {
            ScoringRow::new(format!("each {face}"), Dice::alike(face, 1), count as i32)
        };
        return (1..=6).zip(scoring.faces).map(row).collect();
    };
    let row = |(faces, over): ([u8; 6], i32)| {
        // The example is raised, die by die, to the sum that it is to show.
        let sum = par as i32 + over;
        let mut short =
            sum - faces.iter().take(scoring.dice).map(|&face| i32::from(face)).sum::<i32>();
        let dice = faces.into_iter().take(scoring.dice).fold(Dice::default(), |dice, face| {
            let more = short.min(6 - i32::from(face));
            short -= more;
            dice.with(Dice::alike(face + more as u8, 1))
        });
        let label = match over {
            ..0 => format!("a sum of {sum}: {} under par", -over),
            0 => format!("a sum of {sum}: par"),
            _ => format!("a sum of {sum}: roll again; each {over} scores"),
        };
        ScoringRow::new(label, dice, over)
    };
    let room = (6 * scoring.dice - par) as i32;
    let examples =
        [([3, 4, 4, 5, 5, 6], -3), ([3, 4, 5, 6, 6, 6], 0), ([5, 5, 6, 6, 6, 6], room.clamp(1, 4))];
    examples.into_iter().filter(|&(_, over)| over <= room).map(row).collect()
}

fn turn(scoring: &Scoring) -> Vec<String> {
    let dice = scoring.dice_word();
    let mut rules =
        vec![format!("Set at least one die aside from each roll, until all {dice} are aside.")];
    let Some(par) = scoring.par else {
        let needs = Vec::from_iter(scoring.needs.faces().map(|face| face.to_string())).join(" ");
        rules.push(match needs.is_empty() {
            true => "The turn scores their sum.".into(),
            false => format!(
                "With {needs} among them you qualify, and score the sum of the others. \
                 Otherwise you score 0."
            ),
        });
        let odd = (1..).zip(scoring.faces).filter(|(face, count)| face != count);
        rules.extend(odd.map(|(face, count)| format!("A {face} counts {count}.")));
        return rules;
    };
    rules.push(format!("With a sum under {par}, you lose the difference."));
    rules.push(format!(
        "Over {par}, the difference is your hit number: roll {dice} dice{}, and each that shows it scores that much.",
        if scoring.hits == Hits::Once { " once more" } else { "" }
    ));
    if scoring.hits != Hits::Once {
        rules.push(
            "Set each hit aside, and roll the rest for as long as every roll adds one.".into(),
        );
    }
    if scoring.hits == Hits::Refill {
        rules.push(format!("When all {dice} have hit, go on with all of them."));
    }
    rules
}

pub fn summary(scoring: &Scoring, referee: Referee) -> Vec<String> {
    let points = |points| Score::new(points).grouped();
    let goal = referee.goal(scoring.sign);
    let scores = match referee {
        Referee::Rounds { .. } => None,
        Referee::Race { floor, .. } => {
            scoring.par.map(|_| format!("No score goes under {}.", points(floor)))
        }
        Referee::Lives { lives, victim } => Some(format!(
            "Everyone's lives start at {}. A loss comes off your own, and hits off those of the \
             {} player who is still in.",
            points(lives),
            if victim == Victim::Next { "next" } else { "previous" }
        )),
        Referee::Chips { chips } => Some(format!(
            "Everyone's chips start at {}. Pay a loss to each other player, and collect a \
             gain from each. If you are short, pay chip by chip round the table.",
            points(chips)
        )),
    };
    let end = match referee {
        Referee::Rounds { .. } => {
            vec![format!("The winner is whoever has {goal}."), "A tie is shared.".into()]
        }
        _ => vec![format!("The winner is {goal}.")],
    };
    turn(scoring).into_iter().chain(scores).chain(end).collect()
}
