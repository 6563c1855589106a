"""Exact optimal play for the dice games Farkle, Par, Thirty, Midnight and Threes.

>>> import setaside
>>> advisor = setaside.Advisor("boxed")
>>> advisor.keep("125", turn=900, scores=[9000, 9900]).best.line
'bank 5'

Names follow the flags of the `setaside` program, results have the fields of its `--json`, and the
two share one cache of solved tables. The learning environments are in `setaside.envs`.
"""

from . import _core, results
from ._advisor import Advice, Advisor
from ._arrays import boundary, export
from ._commands import badges, choose, dice, grade, presets, review, simulate, solve
from ._play import Game, Move, Position
from ._rules import Rules

__version__: str = _core.VERSION

__all__ = [
    "Advice",
    "Advisor",
    "Game",
    "Move",
    "Position",
    "Rules",
    "badges",
    "boundary",
    "choose",
    "dice",
    "export",
    "grade",
    "presets",
    "results",
    "review",
    "simulate",
    "solve",
]
