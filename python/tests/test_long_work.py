import _thread
import signal
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import setaside
from setaside import Advisor, Rules

SLOW = Rules("team", target=30_000)

LONG: dict[str, Callable[[Any], object]] = {
    "solve": lambda it: setaside.solve(SLOW, exact=True, progress=it),
    "keep": lambda it: Advisor(SLOW, exact=True, progress=it).odds(scores=[0, 0]),
    "export": lambda it: setaside.export("policy", "boxed", players=2, value=2.0, progress=it),
    "simulate": lambda it: setaside.simulate(rules="boxed", games=10**9, progress=it),
    "choose": lambda it: setaside.choose("6xpie,6xodd,6xlucky", all=True, progress=it),
    "batch": lambda it: Advisor("boxed", progress=it).odds_many(
        scores=np.random.default_rng(0).integers(0, 200, (10**6, 2)) * 50
    ),
    "grade": lambda it: setaside.grade(
        lambda position: position.legal_moves()[-1], "boxed", games=10**9, progress=it
    ),
}


@pytest.mark.parametrize("name", LONG)
def test_ctrl_c_stops_it_and_leaves_the_cache_sound(
    name: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("SETASIDE_CACHE_DIR", str(tmp_path))
    setaside.solve("boxed")
    tables = set(tmp_path.glob("*.table"))
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)

    def press_soon(label: str, done: float) -> None:
        # Another thread runs only if the work has let go of the interpreter's lock.
        if done < 1 and not pressed:
            pressed.append(label)
            _thread.start_new_thread(_thread.interrupt_main, ())

    pressed: list[str] = []
    with pytest.raises(KeyboardInterrupt):
        LONG[name](press_soon)
    signal.signal(signal.SIGINT, handler)
    assert set(tmp_path.glob("*.table")) == tables != set()
    assert setaside.solve("boxed").seconds is None


def test_progress_ends_at_one_and_draws_nothing_in_a_pipe(
    capfd: pytest.CaptureFixture[str],
) -> None:
    reports: list[tuple[str, float]] = []
    setaside.simulate(rules="boxed", games=100, progress=lambda *report: reports.append(report))
    assert reports[-1] == ("Playing", 1) and capfd.readouterr() == ("", "")


def test_a_bar_is_drawn_and_cleared(
    capfd: pytest.CaptureFixture[str], monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setattr("setaside._progress._QUIET_SECONDS", -1)
    setaside.simulate(rules="boxed", games=100, progress=True)
    *_, bar, _, cleared, _ = capfd.readouterr().err.split("\r")
    assert bar.startswith("Playing [====") and bar.rstrip().endswith("100%") and cleared.isspace()
