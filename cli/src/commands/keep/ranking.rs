//! The choices after a roll, best first, as columns.

use setaside_solver::{Action, Advice, Choice, Objective};

use crate::words::{self, Align};

/// What a game puts in the columns.
pub struct Ranking {
    /// The heading over the turn's total.
    pub total: &'static str,
    /// The heading over `chance_of`.
    pub chance: &'static str,
    pub chance_of: fn(&Choice) -> Option<f64>,
    pub point_decimals: usize,
    /// The best choice with this action is listed however badly it ranks.
    pub always_shown: Action,
}

impl Ranking {
    /// The first `shown` choices. `ending` describes one that ends the turn.
    pub fn text(
        &self,
        advice: &Advice,
        best: &Choice,
        shown: usize,
        ending: impl Fn(&Choice) -> String,
    ) -> String {
        let for_the_win = advice.objective() == Objective::Win;
        let worth = if for_the_win { "to win" } else { "worth" };
        let [worth, costs] = [worth, "costs"].map(|name| words::heading(name, advice.is_exact()));
        let mut rows =
            vec![["keep", self.total, "then", &worth, &costs, self.chance].map(String::from)];
        let extra = advice.choices().iter().position(|choice| choice.action() == self.always_shown);
        let choices = advice.choices().iter().enumerate();
        for (rank, choice) in choices.filter(|&(rank, _)| rank < shown || Some(rank) == extra) {
            let value = choice.value().number();
            rows.push([
                words::faces(choice.keep()),
                words::score(choice.turn_total()),
                match choice.action() {
                    Action::Roll => format!("roll {}", words::count(choice.dice_left())),
                    _ => ending(choice),
                },
                if for_the_win { words::percent(value, 1) } else { self.points(value) },
                match rank {
                    0 => "best".to_owned(),
                    _ => self.cost(best.value().number() - value, for_the_win),
                },
                (self.chance_of)(choice).map(|odds| words::percent(odds, 1)).unwrap_or_default(),
            ]);
        }
        let aligns =
            [Align::Left, Align::Right, Align::Left, Align::Right, Align::Right, Align::Right];
        let mut text = words::columns(aligns, &rows);
        let hidden = advice.choices().len() + 1 - rows.len();
        if hidden > 0 {
            text += &format!("and {hidden} more (--all lists them)\n");
        }
        text
    }

    fn cost(&self, cost: f64, for_the_win: bool) -> String {
        let smallest = 0.1_f64.powi(self.point_decimals as i32);
        if cost < words::TIE {
            "same".to_owned()
        } else if for_the_win {
            words::percent(cost, 2)
        } else if cost < smallest {
            format!("<{}", self.points(smallest))
        } else {
            self.points(cost)
        }
    }

    fn points(&self, points: f64) -> String {
        format!("{points:.*}", self.point_decimals)
    }
}
