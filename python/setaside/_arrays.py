"""Tables, policies and many positions, as NumPy arrays."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._input import Dice, Int, whole
from ._progress import Progress, Watch
from ._rules import RulesLike, as_rules

Columns: TypeAlias = dict[str, NDArray[Any]]
Filter: TypeAlias = Int | float | bool | Dice | tuple[Int | float | None, Int | float | None]

_DICE = ("rolls", "kept")
_LISTS = (*_DICE, "scores", "farkles", "on_board", "badge_uses")


def export(
    rows: Literal["values", "turns", "policy"],
    rules: RulesLike = _core.DEFAULT_PRESET,
    *,
    players: Int | None = None,
    max_rows: Int = 50_000_000,
    threads: Int | None = None,
    progress: Progress = None,
    **where: Filter,
) -> Columns:
    """The columns of `setaside export`, ready for `pandas.DataFrame` or `polars.DataFrame`.

    >>> turns = export("turns", "boxed", dice=3, turn_total=(300, 400), on_board_1=True)
    >>> turns["turn_total"].tolist()
    [300, 350, 400]

    With `players` the rows are for the win, and without it for points. Any other keyword filters
    a column: by a value, or by a range `(low, high)`, whose ends are included and may be None.
    An export of more than `max_rows` raises ValueError.

    Counts and points are int32, flags are bool, and dice and actions are strings. Values and the
    columns of an offer are float64. A cell that does not apply is NaN or "".
    """
    count = None if players is None else whole("players", players)
    limit = whole("max_rows", max_rows, 1, 2**63)
    watch = Watch(threads, progress)
    return _finished(_core.export(as_rules(rules)._native, rows, count, where, limit, watch))


def boundary(
    rules: RulesLike = _core.DEFAULT_PRESET,
    *,
    threads: Int | None = None,
    progress: Progress = None,
) -> NDArray[np.float64]:
    """The least turn total at which to bank, for two players of Farkle, at every pair of scores.

    It is indexed by `[dice_left - 1, own // rules.step, other // rules.step]`, for scores from 0
    to just under the target, and is infinite where banking is never best. As in the program's heat
    map, nobody has a farkle behind them, and a score above 0 is on the board.
    """
    return _core.boundary(as_rules(rules)._native, Watch(threads, progress))


def ask_many(
    advisor: _core.Advisor, rolls: ArrayLike | None, facts: Mapping[str, ArrayLike | None]
) -> Columns:
    given = {name: value for name, value in {**facts, "rolls": rolls}.items() if value is not None}
    columns, lengths = {}, {}
    for name, value in given.items():
        columns[name], length = _column(name, value)
        if length is not None:
            lengths[name] = length
    if len(set(lengths.values())) > 1:
        raise ValueError(f"the arrays differ in length: {lengths}")
    seats = np.shape(given["scores"])[-1] if rolls is None and "scores" in given else 0
    rows = next(iter(lengths.values()), 1)
    dice = columns.pop("rolls", None)
    return _finished(_core.ask_many(advisor, dice, list(columns.items()), rows, seats))


def _column(name: str, value: ArrayLike) -> tuple[Any, int | None]:
    """A fact as Rust takes it, and its count of rows, unless it is one for all."""
    try:
        array = np.asarray(value)
        # pandas holds its nullable ints, and lists in a column, as objects.
        array = np.asarray(array.tolist()) if array.dtype.kind == "O" else array
    except ValueError:
        raise ValueError(f"the rows of {name} differ in length; rolls are padded with 0") from None
    if name == "kept" and array.shape == (0,):
        return [""], None
    if name in _DICE and (array.dtype.kind in "UOT" or array.shape == (0,)) and array.ndim < 2:
        texts = array.ravel().tolist()
        if not all(isinstance(text, str) for text in texts):
            raise TypeError(f"{name} takes strings, or rows of faces that are padded with 0")
        return texts, len(texts) if array.ndim else None
    if array.size and array.dtype.kind not in "biu":
        raise TypeError(f"{name} takes ints or bools, not {array.dtype}")
    if array.dtype == np.uint64 and array.size and array.max() >= 2**63:
        raise ValueError(f"{name} is out of range")
    rank = int(name in _LISTS)
    if array.ndim not in (rank, rank + 1):
        raise ValueError(f"{name} must have {rank} or {rank + 1} dimensions, not {array.ndim}")
    length = len(array) if array.ndim > rank else None
    shape = (1 if length is None else length, array.shape[-1] if rank else 1)
    return (array.astype(np.int64).reshape(shape), bool(rank), array.dtype.kind == "b"), length


def _finished(columns: dict[str, Any]) -> Columns:
    """Spells out the columns that come as numbers and the words that they stand for."""
    for name, column in columns.items():
        if isinstance(column, tuple):
            codes, words = column
            columns[name] = np.array(words, "U20" if name == "line" else "U6").take(codes)
    return columns
