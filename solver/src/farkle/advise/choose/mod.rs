//! The dice and the badge that give the first player the best chance.
//!
//! A whole game takes too long to solve for every set in a large bag. So sets are first *screened*,
//! by one turn played into a game that is solved, and then solved in that order while the work
//! allows. Work is counted, not timed, so every machine gives the same answer.

mod bag;

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex, PoisonError},
};

use crate::{
    Badge, Control, Die, Error, Kit,
    farkle::{
        Farkle,
        solve::{
            boards::Boards,
            two::{
                self,
                chances::{Chances, ForWin},
            },
        },
        turn::{plain::Turn, points},
    },
    model::table::{Solved, TableKey},
    numeric::sort::StableSort,
    runtime::{
        cost::{Cost, MAX_SECONDS},
        parallel,
        values::Values,
    },
};
use bag::{Bag, Set};

/// One core's seconds that go to screening, and to solving, unless every set is to be solved.
const SCREENING_SECONDS: f64 = 4.0;
const SOLVING_SECONDS: f64 = 5.0;

/// Where the fewest kits could take longer than this to solve exactly, they get quick tables.
const EXACT_SECONDS: f64 = 10.0;

/// How many times as long screening may go on while it still finds better sets.
const OVERTIME: f64 = 3.0;

/// One core's seconds to screen a set, for each of its distinct rolls.
const SECONDS_A_ROLL: f64 = 2e-7;
const MOST_ROLLS: f64 = 46_656.0;

/// So many are solved whatever that takes, so that the best has runners-up.
const LEAST_SOLVED: usize = 3;

/// The most that are solved when every set is asked for.
const MOST_SOLVED: u64 = 5000;

/// The worth in screening of a set that cannot be solved.
const UNSOLVABLE: f64 = -1.0;

/// The share of the progress that screening stands for.
const SCREENING_SHARE: f64 = 0.3;

/// A kit, and how it fares against the other player's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RatedKit {
    /// The dice and the badge.
    pub kit: Kit,
    /// The chance of winning as the first player: see [`Selection::is_exact`].
    pub chance: f64,
    /// The mean of a turn that is played for points, with no use of a badge.
    pub points: f64,
    /// How often such a turn ends in a farkle.
    pub farkle_rate: f64,
}

/// What a [`Chooser`](crate::Chooser) found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Selection {
    /// The best kits of those that were solved, best first. There is at least one.
    pub best: Vec<RatedKit>,
    /// Whether the chances are exact. Where exact tables would take long, they are from quick ones.
    pub is_exact: bool,
    /// How many kits were solved. If that is not all that are possible, a better one may exist.
    pub solved: u64,
    /// How many kits the bag and the badges make, counting those that play alike as one.
    pub possible: u64,
    /// The kits that were met and cannot be solved, such as dice that never farkle, with why not.
    pub left_out: Vec<(Kit, String)>,
    /// Whether [trying all](crate::Chooser::trying_all) would solve more, or exactly, and is within the limits.
    pub can_try_all: bool,
}

/// What to choose from.
#[derive(Clone, Debug)]
pub(crate) struct KitOptions {
    pub dice: Vec<Die>,
    pub badges: Vec<Badge>,
    /// Its badge is tried with the uses that it has left.
    pub own: Kit,
    pub theirs: Kit,
    pub tries_all: bool,
    pub listed: usize,
}

pub(crate) fn choose(
    game: &Farkle,
    options: &KitOptions,
    control: &Control,
) -> Result<Selection, Error> {
    let bag = Bag::new(&options.dice, game.referee.full);
    // No badge does harm, so going without is tried only for want of one.
    let badges = Vec::from_iter(
        options.badges.iter().copied().map(Some).chain(options.badges.is_empty().then_some(None)),
    );
    let possible = bag.set_count() * badges.len() as u64;
    if options.tries_all && possible > MOST_SOLVED {
        return Err(Error::TooLarge(format!(
            "there are {possible} kits to try, and the limit for trying all is {MOST_SOLVED}"
        )));
    }
    // Rules that take no badge, or are too large to solve, are refused before any work.
    let plain = game.between(&Kit::default().wearing(badges[0]), &options.theirs)?;
    two::cost(&plain, !options.tries_all)?.within_limits(2)?;
    let mut search = Search { game: &plain, bag, options, is_quick: false, control };
    let slowest = search.longest_seconds(&badges);
    search.is_quick =
        !options.tries_all && slowest * LEAST_SOLVED.max(badges.len()) as f64 > EXACT_SECONDS;
    let selection = control.run(|| {
        let mut left_out = Vec::new();
        let (shortlist, longest) = search.shortlist(&badges, &mut left_out)?;
        let mut solved = Vec::new();
        for (kit, chance) in search.solve(shortlist)? {
            match chance {
                Ok(chance) => solved.push((kit, chance)),
                Err(why) => left_out.push((kit, why)),
            }
        }
        if let ([], [(_, why), ..]) = (&solved[..], &left_out[..]) {
            return Err(Error::TooLarge(why.clone()));
        }
        solved.stable_sort_by(|a, b| b.1.total_cmp(&a.1));
        let listed = solved.iter().take(options.listed.max(1));
        let best = parallel::try_map(listed, |(kit, chance)| search.rated(kit, *chance))?;
        let tried = (solved.len() + left_out.len()) as u64;
        let can_try_all = (tried + u64::from(!search.is_quick)..=MOST_SOLVED).contains(&possible)
            && slowest.max(longest) * possible as f64 <= MAX_SECONDS;
        Ok(Selection {
            best,
            is_exact: !search.is_quick,
            solved: solved.len() as u64,
            possible,
            left_out,
            can_try_all,
        })
    })?;
    control.report(1.0);
    Ok(selection)
}

/// A result for one kit, or why that kit cannot be solved.
type OfKit<T> = Result<T, String>;

/// Sets apart the failures that are one kit's alone, after which the search goes on.
fn of_kit<T>(result: Result<T, Error>) -> Result<OfKit<T>, Error> {
    match result {
        Err(why @ (Error::Unplayable(_) | Error::TooLarge(_) | Error::Unsettled(_))) => {
            Ok(Err(why.to_string()))
        }
        other => other.map(Ok),
    }
}

struct Search<'a> {
    /// Any game against the other player's kit.
    game: &'a Farkle,
    bag: Bag,
    options: &'a KitOptions,
    /// Whether the kits are ranked by quick tables.
    is_quick: bool,
    control: &'a Control,
}

/// A game and its quick table, near enough to those of the sets that are screened.
struct ReferenceGame(Farkle, Values);

impl Search<'_> {
    /// The kits to solve: the best of each badge by screening, then the second best, and so on.
    /// And the most seconds that one of them takes.
    fn shortlist(
        &self,
        badges: &[Option<Badge>],
        left_out: &mut Vec<(Kit, String)>,
    ) -> Result<(Vec<Kit>, f64), Error> {
        // Only a badge that changes what scores is seen in one turn.
        let scoring = |badge: Option<Badge>| badge.filter(|badge| badge.power.changes_scoring());
        let mut lenses: Vec<Option<Badge>> = Vec::new();
        for lens in badges.iter().copied().map(scoring) {
            lenses.extend(Some(lens).filter(|lens| !lenses.contains(lens)));
        }
        let mut rankings = Vec::new();
        for (at, &lens) in lenses.iter().enumerate() {
            let share = SCREENING_SHARE / lenses.len() as f64;
            let control = self.control.part(at as f64 * share, (at + 1) as f64 * share);
            rankings.push(self.screen(lens, SCREENING_SECONDS / lenses.len() as f64, &control)?);
        }
        let ranking =
            |badge| &rankings[lenses.iter().position(|&lens| lens == scoring(badge)).unwrap_or(0)];
        let ranks = 0..rankings.iter().map(Vec::len).max().unwrap_or(0);
        let kits = ranks.flat_map(|rank| {
            badges.iter().filter_map(move |&badge| Some(self.kit(ranking(badge).get(rank)?, badge)))
        });
        let (mut shortlist, mut seconds, mut longest) = (Vec::new(), 0.0, 0.0);
        for kit in kits {
            self.control.check_cancelled()?;
            let cost = match of_kit(self.cost(&kit))? {
                Ok(cost) => cost,
                Err(why) => {
                    left_out.push((kit, why));
                    continue;
                }
            };
            longest = cost.seconds.max(longest);
            seconds += cost.seconds;
            if seconds > SOLVING_SECONDS
                && !self.options.tries_all
                && shortlist.len() >= LEAST_SOLVED.max(badges.len())
            {
                break;
            }
            let at_once = parallel::workers().min(shortlist.len() + 1);
            self.control.check_memory("choosing", cost.bytes * at_once as f64)?;
            if seconds > MAX_SECONDS {
                return Err(Error::TooLarge(format!(
                    "solving these kits needs over {} hours of one core, which is the limit",
                    MAX_SECONDS / 3600.0
                )));
            }
            shortlist.push(kit);
        }
        Ok((shortlist, longest))
    }

    fn cost(&self, kit: &Kit) -> Result<Cost, Error> {
        two::cost(&self.game.between(kit, &self.options.theirs)?, self.is_quick)?.within_limits(2)
    }

    /// About the most that any kit takes to solve: the more kinds of dice, the longer.
    fn longest_seconds(&self, badges: &[Option<Badge>]) -> f64 {
        let set = self.bag.most_varied_set();
        let costs = badges.iter().map(|&badge| self.cost(&self.kit(&set, badge)));
        costs.map(|cost| cost.map_or(MAX_SECONDS, |cost| cost.seconds)).fold(0.0, f64::max)
    }

    fn kit(&self, set: &Set, badge: Option<Badge>) -> Kit {
        let (own, kit) = (&self.options.own, self.bag.kit(set));
        if badge == own.badge() {
            own.clone().holding(kit.dice().to_vec())
        } else {
            kit.wearing(badge)
        }
    }

    /// Sets, the likeliest first, found by changing the best so far for about so many `seconds`.
    /// Any that cannot be solved come before them, so that they are reported.
    fn screen(
        &self,
        lens: Option<Badge>,
        seconds: f64,
        control: &Control,
    ) -> Result<Vec<Set>, Error> {
        let mut untried = self.bag.plainest_sets();
        let fair = self.reference(&Kit::default())?;
        control.proceed(0.05)?;
        let worths = parallel::try_map(&untried, |set| self.worth(&fair, set, lens))?;
        control.proceed(0.1)?;
        let start = untried.iter().zip(worths).min_by(|a, b| b.1.0.total_cmp(&a.1.0));
        let nearer = start.map(|(set, _)| of_kit(self.reference(&self.bag.kit(set).wearing(lens))));
        let reference = nearer.transpose()?.and_then(Result::ok).unwrap_or(fair);

        // Each set's worth, and whether its neighbours have been screened.
        let (mut screened, mut spent): (BTreeMap<Set, (f64, bool)>, f64) = Default::default();
        loop {
            untried.retain(|set| !screened.contains_key(set));
            let worths = parallel::try_map(&untried, |set| {
                control.check_cancelled().and_then(|()| self.worth(&reference, set, lens))
            })?;
            for (set, (worth, work)) in untried.into_iter().zip(worths) {
                screened.insert(set, (worth, false));
                spent += work;
            }
            control.proceed((0.1 + 0.9 * spent / seconds).min(1.0))?;
            let top = screened.values().map(|&(worth, _)| worth).fold(0.0, f64::max);
            let open = screened.iter_mut().filter(|(_, (_, is_done))| !is_done);
            // The best set so far gets overtime, to have all its neighbours tried.
            let next = open.min_by(|a, b| b.1.0.total_cmp(&a.1.0));
            let Some((set, (_, is_done))) = next.filter(|(_, (worth, _))| {
                spent < seconds
                    || self.options.tries_all
                    || *worth == top && spent < OVERTIME * seconds
            }) else {
                break;
            };
            (untried, *is_done) = (self.bag.neighbours(set), true);
        }
        let mut ranking = Vec::from_iter(screened);
        ranking.stable_sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
        ranking.stable_sort_by_key(|(_, (worth, _))| *worth != UNSOLVABLE);
        Ok(ranking.into_iter().map(|(set, _)| set).collect())
    }

    fn reference(&self, kit: &Kit) -> Result<ReferenceGame, Error> {
        // A badge's uses make a game far slower to solve, and hardly change the order of the sets.
        let theirs = &self.options.theirs;
        let game = self.game.between(
            kit,
            &theirs.clone().wearing(theirs.badge().filter(|badge| badge.uses() == 0)),
        )?;
        let (values, _) = two::solve(&game, true, &self.control.within())?;
        Ok(ReferenceGame(game, Values::Memory(values)))
    }

    /// The chance of a first turn with `set`, and the rest of the game as in the reference game. And
    /// the seconds that finding it counts for.
    fn worth(
        &self,
        ReferenceGame(game, values): &ReferenceGame,
        set: &Set,
        lens: Option<Badge>,
    ) -> Result<(f64, f64), Error> {
        let theirs = game.kits.as_ref().map_or(&self.options.theirs, |kits| &kits[1]);
        let Ok(tried) = of_kit(game.between(&self.bag.kit(set).wearing(lens), theirs))? else {
            return Ok((UNSOLVABLE, SECONDS_A_ROLL * MOST_ROLLS));
        };
        let (boards, board) = (&Boards::of(game, true), &game.referee.first_board(2));
        let payoffs = &mut ForWin {
            chances: &mut Chances { game, boards, values: values.reader() },
            board,
            confined: None,
        };
        let model = tried.common_model();
        Ok((
            of_kit(Turn::solve(model, payoffs, 0, 0))?.map_or(UNSOLVABLE, |turn| turn.fresh()),
            SECONDS_A_ROLL * model.finder.slots.distinct_rolls() as f64,
        ))
    }

    fn solve(&self, kits: Vec<Kit>) -> Result<Vec<(Kit, OfKit<f64>)>, Error> {
        let progress = Arc::new(Mutex::new(vec![0.0; kits.len()]));
        parallel::try_map(kits.into_iter().enumerate(), |(at, kit)| {
            let game = self.game.between(&kit, &self.options.theirs)?;
            let (all, progress) = (self.control.part(SCREENING_SHARE, 0.99), progress.clone());
            // The threads are shared out among the games, and among each game's boards.
            let control = self.control.within().on_progress(move |done| {
                let mut each = progress.lock().unwrap_or_else(PoisonError::into_inner);
                each[at] = done.max(each[at]);
                all.report(each.iter().sum::<f64>() / each.len() as f64);
            });
            let chances = two::solve(&game, self.is_quick, &control).and_then(|(values, _)| {
                let (table_key, values) =
                    (TableKey::for_two(self.is_quick), &Values::Memory(values));
                two::start_chances(&game, Solved { table_key, values })
            });
            Ok((kit, of_kit(chances)?.map(|chances| chances[0])))
        })
    }

    fn rated(&self, kit: &Kit, chance: f64) -> Result<RatedKit, Error> {
        let game = self.game.between(kit, &self.options.theirs)?;
        let [points, farkle_rate] = points::mean_and_farkle_rate(&game.player(0).for_points)?;
        Ok(RatedKit { kit: kit.clone(), chance: chance.clamp(0.0, 1.0), points, farkle_rate })
    }
}
