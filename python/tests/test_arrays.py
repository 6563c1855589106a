import csv
from typing import Any

import numpy as np
import pandas as pd
import polars as pl
import program
import pytest

import setaside
from setaside import Advisor, Rules

SHORT = Rules("boxed", target=2000)


@pytest.mark.parametrize(
    ("rows", "preset", "keys", "where"),
    [
        ("values", "high-stakes", {"target": 1500}, {"score_1": 500, "farkles_1": 0}),
        ("turns", "boxed", {"target": 2000}, {"score_1": 500, "score_2": "500..600"}),
        ("policy", "par", {"rounds": 2}, {"score_1": 0, "score_2": 0, "dice": 2}),
        ("values", "thirty", {"lives": 6}, {"score_1": 5}),
        ("policy", "midnight", {}, {"score_1": -20, "score_2": 0, "dice": 2}),
        ("turns", "threes", {}, {"turns_left": 1, "dice": 2}),
        ("turns", "core", {"target": 1000, "most_rolls": 3}, {"score_1": 0, "rolls_left": 1}),
        (
            "policy",
            "kcd",
            {"target": 1000, "first_badge": "tin-fortune"},
            {"score_1": 0, "score_2": 0, "turn_total": 0, "dice": 6},
        ),
    ],
)
def test_columns_are_those_of_the_csv(
    rows: Any, preset: str, keys: dict[str, Any], where: dict[str, Any]
) -> None:
    rules = Rules(preset, **keys)
    columns = setaside.export(rows, rules, players=2, **where)
    flags = [f"--set={key}={value}" for key, value in keys.items()]
    flags += [f"--where={key}={value}" for key, value in where.items()]
    text = program.text("export", rows, "--players=2", f"--rules={preset}", *flags)
    names, *lines = csv.reader(text.splitlines())
    assert list(columns) == names and lines
    for column, cells in zip(columns.values(), zip(*lines, strict=True), strict=True):
        if column.dtype.kind == "f":
            np.testing.assert_array_equal(column, [float(cell or "nan") for cell in cells])
        else:
            assert [str(cell).lower() for cell in column] == [cell.lower() for cell in cells]
    empty = setaside.export(rows, rules, players=2, score_1=999_999)
    assert [it.dtype for it in empty.values()] == [it.dtype for it in columns.values()]
    assert pd.DataFrame(columns).shape == pl.DataFrame(columns).shape == (len(lines), len(names))
    assert pl.DataFrame(empty).schema == pl.DataFrame(columns).schema


def test_the_boundary_is_the_first_total_that_is_banked() -> None:
    bank_at = setaside.boundary(SHORT)
    assert bank_at.shape == (6, 40, 40)
    turns = pd.DataFrame(setaside.export("turns", SHORT, players=2, turn_total=(50, None)))
    usual = (turns.on_board_1 == (turns.score_1 > 0)) & (turns.on_board_2 == (turns.score_2 > 0))
    banked = turns[usual & (turns.bank_value >= turns.roll_value + 1e-12)]
    ties = turns[usual & (turns.bank_value >= turns.roll_value - 1e-12)]
    for rows, compare in ((banked, np.less_equal), (ties, np.greater_equal)):
        first = rows.groupby(["dice", "score_1", "score_2"]).turn_total.min().reset_index()
        ours = bank_at[first.dice - 1, first.score_1 // SHORT.step, first.score_2 // SHORT.step]
        assert len(first) > 3000 and compare(ours, first.turn_total).all()


def test_a_batch_gives_the_single_answers_on_any_threads() -> None:
    random = np.random.default_rng(0)
    rolls = random.integers(1, 7, (600, 6)) * (np.arange(6) < random.integers(1, 7, (600, 1)))
    scores, turns = 50 * random.integers(0, 40, (600, 2)), 50 * random.integers(0, 20, 600)
    advisor = Advisor(SHORT, threads=3)
    many = advisor.keep_many(rolls, turn=turns, scores=scores, on_board=[True, True])
    for row, roll in enumerate(rolls):
        best = advisor.keep(roll, turn=turns[row], scores=scores[row], on_board=[True, True]).best
        got = [many[name][row] for name in ("line", "action", "points", "value")]
        if best:
            assert got == [best.line, best.action, best.points, best.value]
        else:
            assert got[:3] == ["farkle", "farkle", 0] and np.isnan(got[3])
    odds = Advisor(SHORT, threads=1).odds_many(scores=scores[:5])
    chances = [advisor.odds(scores=pair).chances for pair in scores[:5]]
    assert list(zip(odds["chance_1"], odds["chance_2"], strict=True)) == chances
    assert advisor.keep_many(["115234"])["keep"].tolist() == ["1"]
    assert pl.DataFrame(advisor.keep_many([])).shape == (0, 6)


def test_max_rows_is_the_most_that_are_given() -> None:
    rows = len(setaside.export("values", "boxed", players=2)["chance_1"])
    assert len(setaside.export("values", "boxed", players=2, max_rows=rows)["score_1"]) == rows
    with pytest.raises(ValueError, match="max_rows"):
        setaside.export("values", "boxed", players=2, max_rows=rows - 1)
