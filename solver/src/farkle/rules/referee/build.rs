//! From the keys of a rule file to a referee.

use super::{BadgeInPlay, Referee, Steps};
use crate::{
    Error,
    base::score::gcd,
    farkle::rules::{
        badge::Power,
        ending::{self, Ending},
        kit::Kit,
        settings::{ExactFinish, HighStakes, HotDice, Settings, Welfare},
        shortcuts::Shortcuts,
    },
    numeric::sort::StableSort,
};

/// The target, and the depth of the floor, in a game that has neither.
const OUT_OF_REACH: Steps = 1 << 29;

impl BadgeInPlay {
    fn new([own, other]: [&Kit; 2], target: i32, step: i32) -> Self {
        let Some(badge) = own.badge_against(other) else { return Self::default() };
        let percent = if let Power::HeadStart(percent) = badge.power { percent } else { 0 };
        Self {
            power: Some(badge.power),
            most_uses: badge.uses() as u8,
            first_uses: own.uses() as u8,
            head_start: target * percent / 100 / step,
        }
    }
}

impl Referee {
    /// `keeps` is every number of points that a keep can score.
    pub fn new(settings: &Settings, keeps: &[i32], kits: Option<&[Kit; 2]>) -> Result<Self, Error> {
        let least_keep = keeps.iter().copied().min();
        let least_keep = least_keep.ok_or_else(|| Error::Unplayable("nothing can score".into()))?;
        let (penalty, is_by_rounds) = (settings.farkle_penalty, settings.is_by_rounds());
        let floor = if penalty > 0 && !is_by_rounds { settings.floor } else { 0 };
        let high_stakes = settings.high_stakes;
        let bonus = if high_stakes == HighStakes::Bonus { settings.high_stakes_bonus } else { 0 };
        let welfare = match settings.welfare {
            Welfare::Excess if !ending::has_last_round(settings) => Welfare::Off,
            welfare => welfare,
        };
        let lands = welfare != Welfare::Off || settings.must_land();
        let landing = if lands { settings.target } else { 0 };
        let amounts = keeps.iter().copied().chain([penalty, -floor, bonus, landing]);
        let step = amounts.map(i64::from).fold(0, gcd) as i32;
        let rounded_up = |points: i32| (points + step - 1).div_euclid(step);
        let min_bank = rounded_up(settings.min_bank.max(least_keep));
        let target = if is_by_rounds { OUT_OF_REACH } else { rounded_up(settings.target) };
        let mut pits = Vec::from_iter(settings.pits.iter().map(|pit| pit.map(rounded_up)));
        pits.retain(|&[low, high]| high - low > min_bank);
        pits.stable_sort_by_key(|&[low, high]| (low, -high));
        pits.dedup_by(|later, earlier| later[1] <= earlier[1]);
        let mut bars = Vec::from_iter(settings.barred.iter().map(|bar| bar.map(rounded_up)));
        bars.retain(|[low, high]| low < high);
        bars.stable_sort_by_key(|&[low, high]| (low, high));
        bars.dedup_by(|later, earlier| {
            let touches = later[0] <= earlier[1];
            earlier[1] = if touches { earlier[1].max(later[1]) } else { earlier[1] };
            touches
        });
        let (full, within) = (settings.dice as usize, settings.bank_within as usize);
        let most_rolls = Some(settings.most_rolls as usize).filter(|&most| most > 0);
        let rolls_on = std::array::from_fn(|left| match left == full {
            true => settings.hot_dice == HotDice::Must,
            false => within > 0 && (within + 1..full).contains(&left),
        });
        let shortcuts = Shortcuts::of(settings, !pits.is_empty());
        shortcuts.check(kits.into_iter().flatten().any(|kit| kit.badge().is_some()))?;
        let badge_of = |kits| BadgeInPlay::new(kits, settings.target, step);
        Ok(Self {
            step,
            full,
            target,
            floor: if is_by_rounds { -OUT_OF_REACH } else { floor / step },
            penalty: penalty / step,
            min_bank,
            opening: rounded_up(settings.opening).max(min_bank),
            must_roll_hot_dice: rolls_on[full] && most_rolls.is_none(),
            rolls_on,
            most_rolls,
            ending: Ending::new(settings, target),
            high_stakes,
            bonus: bonus / step,
            must_take_offers: high_stakes != HighStakes::Off && !settings.high_stakes_optional,
            offers_need_opening: high_stakes != HighStakes::Off
                && settings.high_stakes_on_board
                && settings.opening > 0,
            welfare,
            exact_finish: match settings.exact_finish {
                // Only a penalty tells the two apart.
                ExactFinish::LoseTurn if penalty == 0 => ExactFinish::Farkle,
                exact_finish => exact_finish,
            },
            pits,
            bars,
            shortcuts,
            badges: kits
                .map(|[first, second]| [badge_of([first, second]), badge_of([second, first])]),
        })
    }

    /// These rules for one player, who plays for points.
    pub fn alone(&self) -> Self {
        let (high_stakes, welfare, exact_finish) =
            (HighStakes::Off, Welfare::Off, ExactFinish::Off);
        Self {
            high_stakes,
            welfare,
            exact_finish,
            pits: Vec::new(),
            bars: Vec::new(),
            ..self.clone()
        }
    }
}
