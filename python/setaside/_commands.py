"""The program's other commands, and the grading of a bot.

All take `threads` and `progress` as `Advisor` does, and stop on Ctrl-C. `print` shows a result as
the program would.
"""

import os
from collections.abc import Callable, Sequence

from . import _core
from ._advisor import Advisor
from ._input import Int, exactness, names, seed_of, whole
from ._play import Game, HasLine, Position, line_of
from ._progress import Progress, Watch
from ._rules import RulesLike, as_rules
from .results import Badge, Die, Grade, Preset, Review, Selection, Simulation, Solution


def presets() -> list[Preset]:
    """The rules that have names."""
    return [Preset(fields) for fields in _core.presets()["presets"]]


def dice() -> list[Die]:
    """The loaded dice that `first_dice`, `second_dice` and `choose` can name."""
    return [Die(fields) for fields in _core.catalogue()["dice"]]


def badges() -> list[Badge]:
    """The badges that `first_badge`, `second_badge` and `choose` can name."""
    return [Badge(fields) for fields in _core.catalogue()["badges"]]


def solve(
    rules: RulesLike = _core.DEFAULT_PRESET,
    *,
    players: Int = 2,
    exact: bool = False,
    quick: bool = False,
    out: str | os.PathLike[str] | None = None,
    threads: Int | None = None,
    progress: Progress = None,
) -> Solution:
    """Solves a game, and gives each seat's chance and the fairest head start.

    The table goes into the cache, or else is solved anew into the file `out`. With `quick`, and
    past a limit unless `exact` is set, it is a quick table, which gives estimates.
    """
    flag, watch = exactness(exact=exact, quick=quick), Watch(threads, progress)
    count = whole("players", players)
    return Solution(*_core.solve(as_rules(rules)._native, count, flag, out, watch))


def simulate(
    strategies: Sequence[str] = ("optimal", "points"),
    rules: RulesLike = _core.DEFAULT_PRESET,
    *,
    games: Int = _core.DEFAULT_GAMES,
    seed: Int = 0,
    max_turns: Int = _core.DEFAULT_MAX_TURNS,
    exact: bool = False,
    quick: bool = False,
    estimate: bool = False,
    threads: Int | None = None,
    progress: Progress = None,
) -> Simulation:
    """Plays seeded games between two to eight strategies, such as "card" and "keep-all:300".

    `games` is rounded up to whole rotations of the seats. A game is stopped and shared after
    `max_turns` turns in all.
    """
    advisor = Advisor(
        rules, exact=exact, quick=quick, estimate=estimate, threads=threads, progress=progress
    )
    players = names("strategies", strategies)
    return Simulation(*_core.simulate(advisor._native, players, _games(games, seed, max_turns)))


def grade(
    bot: Callable[[Position], str | HasLine | None],
    rules: RulesLike = _core.DEFAULT_PRESET,
    *,
    opponent: str | Sequence[str] = "optimal",
    games: Int = 1000,
    seed: Int = 0,
    worst: Int = 10,
    max_turns: Int = _core.DEFAULT_MAX_TURNS,
    exact: bool = False,
    quick: bool = False,
    estimate: bool = False,
    threads: Int | None = None,
    progress: Progress = None,
) -> Grade:
    """Plays `bot` against one strategy or several, as `simulate` does, and prices every choice.

    `bot` gets a `Position` that awaits a choice, and returns one of its `legal_moves()`, an option
    or a line. It is called in order on this thread, and an exception from it is raised as it is.
    The result lists this many of its `worst` decisions.
    """
    if not callable(bot):
        raise TypeError(f"bot must be a function of a Position, not {bot!r}")
    advisor = Advisor(
        rules, exact=exact, quick=quick, estimate=estimate, threads=threads, progress=progress
    )

    def ask(native: _core.Position) -> str:
        line = line_of(bot(Position._of(advisor.rules, native)))  # type: ignore[arg-type]
        if not isinstance(line, str):
            raise TypeError(f'a bot returns a move, such as "bank 15", not {line!r}')
        return line

    others, played = names("opponent", opponent), _games(games, seed, max_turns)
    fields, listed = _core.grade(advisor._native, ask, others, played, whole("worst", worst))
    fields["worst"] = [{"position": Position._of(advisor.rules, at), **it} for at, it in listed]
    return Grade(fields)


def choose(
    bag: str | Sequence[str],
    rules: RulesLike = "kcd",
    *,
    badges: str | Sequence[str] = (),
    top: Int = _core.DEFAULT_LISTED,
    all: bool = False,
    threads: Int | None = None,
    progress: Progress = None,
) -> Selection:
    """The dice in `bag`, as "weighted,4xpie", and the badge, that give the best chance of winning.

    They are for the first player; the opponent's are `second_dice` and `second_badge` in the
    rules. With `all`, every choice is solved, and not only the likeliest.
    """
    owned, worn = ",".join(names("bag", bag)), names("badges", badges)
    listed, watch = whole("top", top, 1, 1000), Watch(threads, progress)
    return Selection(*_core.choose(as_rules(rules)._native, owned, worn, listed, all, watch))


def review(
    game: Game | str | os.PathLike[str],
    *,
    exact: bool = False,
    quick: bool = False,
    estimate: bool = False,
    threads: Int | None = None,
    progress: Progress = None,
) -> Review:
    """Each player's mistakes, and luck apart from skill, in a game or in a record file."""
    game = game if isinstance(game, Game) else Game.load(game)
    advisor = Advisor(
        game.rules, exact=exact, quick=quick, estimate=estimate, threads=threads, progress=progress
    )
    return Review(*_core.review(advisor._native, game._native))


def _games(games: Int, seed: Int, max_turns: Int) -> tuple[int, int, int]:
    return whole("games", games, 1), seed_of(seed), whole("max_turns", max_turns, 1)
