"""Asking what to do."""

import os
from functools import partial
from typing import Any, Literal, Self, Unpack

from numpy.typing import ArrayLike

from . import _core
from ._arrays import Columns, ask_many
from ._input import Dice, Facts, Int, exactness
from ._play import Position
from ._progress import Progress, Watch
from ._record import Fields, Record
from ._rules import Rules, RulesLike, as_rules
from .results import Option, TableCost


class Advice(Record):
    """Every legal choice, best first. `print` shows the program's table of them."""

    __slots__ = ("_native",)

    _native: _core.Advice | None

    objective: Literal["win", "points"]
    exact: bool
    exact_table: TableCost | None
    why: str | None
    options: tuple[Option, ...]
    chances: tuple[float, ...] | None
    caveats: tuple[str, ...] | None
    standstill: Literal["won", "no_bank_helps", "never_ends"] | None
    assumptions: tuple[str, ...]
    rules: str

    def __init__(self, native: _core.Advice | None) -> None:
        self._native = native

    @classmethod
    def _restore(cls, fields: Fields, text: str) -> Self:
        advice = cls(None)
        Record.__init__(advice, fields, text)
        return advice

    def _load(self) -> Fields:
        assert self._native is not None
        return self._native.fields()

    @property
    def best(self) -> Option | None:
        """The first of the options. A farkle has none."""
        if self._native is None:
            return next(iter(self.options), None)
        fields = self._native.best()
        return None if fields is None else Option(fields)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._restore, (self._fields, str(self))

    def __str__(self) -> str:
        return super().__str__() if self._native is None else self._native.text().rstrip()


class Advisor:
    """Ranks the choices in any position under some rules, for any number of players.

    A table is solved when it is first needed, and kept in the program's cache. `exact`, `quick`,
    `estimate`, `table` and `threads` are the program's flags. `progress` is True or False to
    overrule whether a bar is drawn, or a function of a label and the fraction done.

    Threads can share an advisor, and it pickles for other processes.
    """

    __slots__ = ("_native", "_options", "_rules")

    def __init__(
        self,
        rules: RulesLike | None = None,
        *,
        exact: bool = False,
        quick: bool = False,
        estimate: bool = False,
        table: str | os.PathLike[str] | None = None,
        threads: Int | None = None,
        progress: Progress = None,
    ) -> None:
        named = None if rules is None else as_rules(rules)._native
        flag = exactness(exact=exact, quick=quick, estimate=estimate)
        self._native = _core.Advisor(named, table, flag, Watch(threads, progress))
        self._rules = Rules._of(self._native.rules())
        options = {"table": table, "threads": threads} | ({flag: True} if flag else {})
        options |= {"progress": progress} if isinstance(progress, bool) else {}
        self._options: dict[str, Any] = {key: it for key, it in options.items() if it is not None}

    @property
    def rules(self) -> Rules:
        """The rules."""
        return self._rules

    def keep(self, roll: Dice, *, why: bool = False, **facts: Unpack[Facts]) -> Advice:
        """What to set aside from `roll`, as "125" or [1, 2, 5], and whether to bank.

        With `scores`, the mover's first, the advice is for the win, and without them for points.
        The other facts are `turn`, `kept`, `rolls_left`, `farkles`, `on_board`, `turns_left` and
        `seat`, as the program's flags are, and `badge_uses` and `badge_used`. `why` adds an
        explanation.
        """
        if roll is None:
            raise TypeError('roll takes dice, as "125" or [1, 2, 5], not None')
        return Advice(self._native.ask(roll, facts, why))

    def odds(self, *, why: bool = False, **facts: Unpack[Facts]) -> Advice:
        """What a turn that is about to start is worth, with everyone's `chances`.

        It takes the facts of `keep`, and under High Stakes `offer` and `offer_points`.
        """
        return Advice(self._native.ask(None, facts, why))

    def advise(self, position: Position) -> Advice:
        """`keep` for the roll on the table, or without one, `odds`."""
        return Advice(self._native.advise(_native_of(position)))

    def play_as(self, strategy: str, position: Position) -> str:
        """The move of a strategy of `simulate`, such as "optimal" or "bank-at:300"."""
        return self._native.play_as(strategy, _native_of(position))

    def keep_many(self, rolls: ArrayLike, **facts: ArrayLike | None) -> Columns:
        """The best option for each of many rolls, found on all threads.

        `rolls` are strings, or rows of faces that are padded with 0. Each fact is as for `keep`,
        or an array with one such for each roll. The columns are `keep`, `points`, `action`,
        `value`, `exact` and `line`. A farkle has the action "farkle" and a value of NaN.

        It is quickest if rows with the same scores are together.
        """
        if rolls is None:
            raise TypeError("rolls takes strings, or rows of faces, not None")
        return ask_many(self._native, rolls, facts)

    def odds_many(self, **facts: ArrayLike | None) -> Columns:
        """As `keep_many`, for turns about to start. `chance_1` and so on are everyone's chances."""
        return ask_many(self._native, None, facts)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), **self._options), (self._rules,)

    def __repr__(self) -> str:
        options = "".join(f", {key}={value!r}" for key, value in self._options.items())
        return f"Advisor({self._rules!r}{options})"


def _native_of(position: Position) -> _core.Position:
    if not isinstance(position, Position):
        raise TypeError(f"expected a Position, not {position!r}")
    return position._native
