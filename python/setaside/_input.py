"""Arguments that several functions take."""

import operator
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex, TypeAlias, TypedDict

import numpy as np
from numpy.typing import NDArray

Int: TypeAlias = int | np.integer[Any]
Ints: TypeAlias = Sequence[Int] | NDArray[np.integer[Any]]
Dice: TypeAlias = str | Ints


class Facts(TypedDict, total=False):
    """The facts of a position, named as the flags are. Lists start with the mover."""

    scores: Ints | None
    turn: Int | None
    kept: Dice | None
    rolls_left: Int | None
    farkles: Ints | None
    on_board: Sequence[bool] | NDArray[np.bool_] | None
    turns_left: Int | None
    seat: Int | None
    offer: Int | None
    offer_points: Int | None
    badge_uses: Ints | None
    badge_used: bool | None


def whole(name: str, value: SupportsIndex, least: int = 0, most: int = 2**31 - 1) -> int:
    if isinstance(value, bool | np.bool_) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{name} must be an int, not {value!r}")
    number = operator.index(value)
    if not least <= number <= most:
        raise ValueError(f"{name} must be from {least:,} to {most:,}, not {number:,}")
    return number


def seed_of(seed: Int) -> int:
    return whole("seed", seed, 0, 2**64 - 1)


def names(name: str, given: str | Iterable[str]) -> list[str]:
    listed = [given] if isinstance(given, str) or not isinstance(given, Iterable) else list(given)
    if not all(isinstance(item, str) for item in listed):
        raise TypeError(f"{name} takes names, not {given!r}")
    return listed


def exactness(**flags: bool) -> str | None:
    """The one of `flags` that is set, if any is."""
    chosen = [name for name, is_set in flags.items() if is_set]
    if len(chosen) > 1:
        raise ValueError(f"{chosen[0]} cannot be used with {chosen[1]}")
    return chosen[0] if chosen else None
