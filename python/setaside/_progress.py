"""Progress: a bar on a terminal, or calls of the user's function. Quick work draws nothing."""

import sys
import time
import warnings
from collections.abc import Callable, Iterable
from typing import TypeAlias

from ._input import Int, whole

Progress: TypeAlias = bool | Callable[[str, float], object] | None

_QUIET_SECONDS = 0.5
_BAR = 30
_MOST_THREADS = 256


def warn(notes: Iterable[str]) -> None:
    """Passes on the program's notes, as from the nearest caller outside the package."""
    for note in notes:
        frame, level = sys._getframe(), 1
        while frame.f_back and frame.f_globals.get("__package__") == __package__:
            frame, level = frame.f_back, level + 1
        warnings.warn(note, stacklevel=level)


class Watch:
    """How long work is run and shown."""

    def __init__(self, threads: Int | None = None, progress: Progress = None) -> None:
        if not (progress is None or isinstance(progress, bool) or callable(progress)):
            raise TypeError(f"progress must be a bool or a function, not {progress!r}")
        self.threads = None if threads is None else whole("threads", threads, 1, _MOST_THREADS)
        self.progress = progress

    def meter(self, label: str) -> "Meter":
        return Meter(label, self.progress)


class Meter:
    """One piece of work, which Rust reports on twenty times a second, from the caller's thread."""

    def __init__(self, label: str, progress: Progress) -> None:
        self._label = label
        self._progress = progress
        self._start = time.monotonic()
        self._drawn = ""

    def show(self, is_solving: bool, done: float, notes: list[str]) -> None:
        if notes:
            self.close()
            warn(notes)
        label = "Solving these rules" if is_solving else self._label
        if callable(self._progress):
            self._progress(label, done)
        elif time.monotonic() - self._start > _QUIET_SECONDS and self._draws():
            line = f"{label} [{'=' * int(done * _BAR):<{_BAR}}] {int(done * 100):3}%"
            if line != self._drawn:
                self._draw(line)

    def close(self) -> None:
        if self._drawn:
            self._draw("")

    def _draws(self) -> bool:
        if sys.stderr is None or self._progress is False:
            return False
        return self._progress is True or sys.stderr.isatty() or "ipykernel" in sys.modules

    def _draw(self, line: str) -> None:
        print(f"\r{line:<{len(self._drawn)}}\r", end="", file=sys.stderr, flush=True)
        self._drawn = line
