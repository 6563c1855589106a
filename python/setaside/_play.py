"""Positions, their moves, and whole games."""

import os
import random
from collections.abc import Sequence
from typing import Any, Literal, Protocol, Self, TypeAlias, Unpack

from . import _core, _input
from ._input import Dice, Facts, Int, seed_of, whole
from ._progress import warn
from ._record import Fields, Record
from ._rules import Rules, RulesLike, as_rules

Action: TypeAlias = Literal["roll", "bank", "win", "badge", "farkle", "fresh", "take"]


class HasLine(Protocol):
    @property
    def line(self) -> str: ...


MoveLike: TypeAlias = Dice | HasLine


def line_of(move: MoveLike) -> Any:
    return getattr(move, "line", move)


class Move(Record):
    """A legal move: a choice, or with an `action` of None, a roll of the dice.

    `keep`, `points` and `turn_total` are as in an option. They take no account of a badge's use.
    """

    __slots__ = ()

    line: str
    action: Action | None
    keep: tuple[int, ...]
    points: int
    turn_total: int

    def __str__(self) -> str:
        return self.line


class Position(Record):
    """A moment in a game, from the facts that `Advisor.keep` takes. It never changes.

    >>> position = Position.start("core").play("123446")
    >>> [move.line for move in position.legal_moves()]
    ['keep 1', 'bank 1']
    >>> position.play("bank 1").scores
    (0, 100)

    Lists start with the mover, so they move up as the dice pass. `outcome` is everyone's share of
    the win, once the game is over.
    """

    __slots__ = ("_native", "_rules")

    _native: _core.Position
    _rules: Rules

    awaits: Literal["roll", "choice", "offer", "hit", "dice_left", "nothing"]
    dice: int | None
    roll: tuple[int, ...] | None
    slots: tuple[int, ...] | None
    jokers: tuple[int, ...] | None
    points_needed: int | None
    round: int | None
    turn_total: int
    offer_points: int | None
    hit: int | None
    hit_points: int | None
    rolls_left: int | None
    turns_left: int | None
    kept: tuple[int, ...]
    scores: tuple[int, ...]
    farkles: tuple[int, ...]
    on_board: tuple[bool, ...]
    badge_uses: tuple[int, ...]
    outcome: tuple[float, ...] | None

    def __init__(self, rules: RulesLike, roll: Dice | None = None, **facts: Unpack[Facts]) -> None:
        self._rules = as_rules(rules)
        self._native = _core.Position(self._rules._native, roll, facts)

    @classmethod
    def _of(cls, rules: Rules, native: _core.Position) -> Self:
        position = cls._blank()
        position._rules, position._native = rules, native
        return position

    @classmethod
    def _restore(cls, rules: Rules, saved: str) -> Self:
        return cls._of(rules, _core.Position.restore(rules._native, saved))

    @classmethod
    def start(cls, rules: RulesLike, players: Int = 2) -> Self:
        """The start of a game. A lone player plays for points."""
        rules = as_rules(rules)
        return cls._of(rules, _core.Position.start(rules._native, whole("players", players)))

    def _load(self) -> Fields:
        return self._native.fields()

    @property
    def rules(self) -> Rules:
        """The rules."""
        return self._rules

    def legal_moves(self) -> list[Move]:
        """Every choice that the mover has, or every roll that can come."""
        return [Move(fields) for fields in self._native.legal_moves()]

    def play(self, move: MoveLike) -> Self:
        """The position after a roll, a `Move`, an option, or a line such as "bank 15"."""
        return self._of(self._rules, self._native.play(line_of(move)))

    def random_roll(self, seed: Int | None = None) -> str:
        """A roll of the dice that are due, to `play`. With no seed it draws on `random`."""
        return self._native.random_roll(random.getrandbits(64) if seed is None else seed_of(seed))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Position):
            return NotImplemented
        return self._native.saved() == other._native.saved() and self._rules == other._rules

    def __hash__(self) -> int:
        return hash(self._native.saved())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self)._restore, (self._rules, self._native.saved())


class Game:
    """A game between named players, with the record that `setaside play --game` keeps.

    >>> game = Game("core", ["Ann", "Bob"])
    >>> game.play("123446", "bank 1", "+450")
    >>> game.scores
    (100, 450)

    Lists are in the starting order.
    """

    __slots__ = ("_native", "_rules")

    def __init__(self, rules: RulesLike, names: Sequence[str]) -> None:
        self._rules = as_rules(rules)
        self._native = _core.Game(self._rules._native, _input.names("names", names))

    @classmethod
    def _of(cls, native: _core.Game, note: str | None = None) -> Self:
        game = cls.__new__(cls)
        game._native, game._rules = native, Rules._of(native.rules())
        warn([note] if note else [])
        return game

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> Self:
        """The game in a record file, which is left as it is."""
        return cls._of(*_core.Game.load(path))

    @classmethod
    def from_record(cls, text: str) -> Self:
        """The game in the text of a record."""
        return cls._of(*_core.Game.from_record(text))

    def to_record(self) -> str:
        """The text of a record, which the program can resume or review."""
        return self._native.to_record()

    def play(self, *moves: MoveLike) -> None:
        """Enters moves as `Position.play` does, or lines such as "+450" and "score Bob 4200".

        If one is refused, none is entered.
        """
        for done, move in enumerate(moves):
            try:
                self._native.play(line_of(move))
            except (TypeError, ValueError):
                for _ in range(done):
                    self._native.undo()
                raise

    def undo(self) -> None:
        """Takes back the last move."""
        self._native.undo()

    @property
    def rules(self) -> Rules:
        """The rules."""
        return self._rules

    @property
    def names(self) -> tuple[str, ...]:
        """Everyone who has played."""
        return tuple(self._native.names())

    @property
    def mover(self) -> str:
        """The name of the player whose turn it is."""
        return self.names[self._native.mover()]

    @property
    def scores(self) -> tuple[int, ...]:
        """The banked points, chips or lives."""
        return tuple(self._native.scores())

    @property
    def result(self) -> tuple[float, ...] | None:
        """Everyone's share of the win, once the game is over."""
        shares = self._native.result()
        return None if shares is None else tuple(shares)

    @property
    def position(self) -> Position:
        """Where the game stands."""
        return Position._of(self._rules, self._native.position())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_record, (self.to_record(),)

    def __repr__(self) -> str:
        scores = ", ".join(map("{} {}".format, self.names, self.scores))
        state = "over" if self.result else f"{self.mover} to play"
        return f"<Game of {self._rules.name}: {scores}; {state}>"
