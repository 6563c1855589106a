"""House rules."""

import os
from collections.abc import Iterator, KeysView, Sequence
from typing import Any, Self, TypeAlias

from . import _core
from ._input import Int, Ints
from ._progress import warn

RuleValue: TypeAlias = (
    Int | bool | str | Ints | Sequence[Int | str | Ints] | dict[str, int] | dict[int, int]
)


class Rules:
    """A preset's name or a rule file's path, with any keys changed as `--set` changes them.

    >>> rules = Rules("boxed", target=5000)
    >>> rules["target"]
    5000

    Loaded dice and badges are keys too: `first_dice="weighted,5xpie"`, `second_badge="emperor"`.
    Rules never change, and are equal if all their keys are.
    """

    __slots__ = ("_native",)

    def __init__(
        self, source: str | os.PathLike[str] = _core.DEFAULT_PRESET, /, **keys: RuleValue
    ) -> None:
        if not isinstance(source, str | os.PathLike):
            hint = "a preset's name or a path; `replace` changes the keys of Rules"
            raise TypeError(f"expected {hint}, not {source!r}")
        self._native, notes = _core.Rules.load(source, keys)
        warn(notes)

    @classmethod
    def _of(cls, native: _core.Rules) -> Self:
        rules = cls.__new__(cls)
        rules._native = native
        return rules

    @classmethod
    def from_toml(cls, text: str, name: str | None = None) -> Self:
        """The rules in the text of a rule file."""
        return cls._of(_core.Rules.from_toml(text, name))

    def replace(self, **keys: RuleValue) -> Self:
        """These rules with some keys changed."""
        native, notes = self._native.replace(keys)
        warn(notes)
        return self._of(native)

    @property
    def name(self) -> str:
        """What results call these rules."""
        return self._native.name()

    @property
    def step(self) -> int:
        """The points that every score is a multiple of."""
        return self._native.step()

    def to_dict(self) -> dict[str, Any]:
        """Every key and its value."""
        return self._native.fields()

    def to_toml(self) -> str:
        """A rule file, as `setaside rules show` prints it."""
        return self._native.to_toml()

    def __getitem__(self, key: str) -> Any:
        return self.to_dict()[key]

    def keys(self) -> KeysView[str]:
        """The names of the keys."""
        return self.to_dict().keys()

    def __iter__(self) -> Iterator[str]:
        return iter(self.keys())

    def __eq__(self, other: object) -> bool:
        return self.to_dict() == other.to_dict() if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_toml())

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_toml, (self.to_toml(), self.name)

    def __repr__(self) -> str:
        (preset, changed), keys = self._native.nearest(), self.to_dict()
        return f"Rules({', '.join([repr(preset), *(f'{key}={keys[key]!r}' for key in changed)])})"


RulesLike: TypeAlias = Rules | str | os.PathLike[str]


def as_rules(rules: RulesLike) -> Rules:
    if not isinstance(rules, Rules | str | os.PathLike):
        raise TypeError(f"rules must be Rules, a preset's name or a path, not {rules!r}")
    return rules if isinstance(rules, Rules) else Rules(rules)
