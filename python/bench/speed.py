"""Measures the package against Rust and against the CSV. Each time is the least of several runs.

An argument names a `setaside` program to use, in place of building one.
"""

import io
import json
import os
import subprocess
import sys
import tempfile
import timeit
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

import setaside
from setaside.envs import DiceEnv

ROOT = Path(__file__).resolve().parents[2]


def least(work: Callable[[], object], runs: int = 5) -> float:
    return min(timeit.repeat(work, number=1, repeat=runs))


def keep(label: str, count: int, most_score: int) -> None:
    random = np.random.default_rng(0)
    rolls = ["".join(map(str, roll)) for roll in random.integers(1, 7, (count, 6))]
    scores = 500 + 50 * random.integers(0, most_score // 50 + 1, (count, 2))
    positions = [(roll, 0, pair) for roll, pair in zip(rolls, scores.tolist(), strict=True)]
    rust = subprocess.check_output(
        ["cargo", "run", "--quiet", "--release", "--example", "keep"],
        cwd=ROOT / "python",
        input=json.dumps(positions).encode(),
    )
    advisor = setaside.Advisor("boxed")

    def single() -> None:
        for roll, turn, pair in positions:
            advisor.keep(roll, turn=turn, scores=pair)

    def with_best() -> None:
        for roll, turn, pair in positions:
            _ = advisor.keep(roll, turn=turn, scores=pair).best

    times = {
        "Rust": float(rust),
        "Python": least(single, runs=15),
        "with .best": least(with_best, runs=15),
        "keep_many": least(lambda: advisor.keep_many(rolls, turn=0, scores=scores)),
    }
    shown = ", ".join(f"{name} {time / count * 1e6:.2f}" for name, time in times.items())
    print(f"keep, {label}, in microseconds: {shown}")


def build_program() -> str:
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=ROOT, check=True)
    target = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")
    return str(target / "release" / "setaside")


def export(program: str) -> None:
    command = [program, "export", "turns", "--rules=boxed", "--players=2"]
    command += ["--where=score_1=4000..4200"]

    def direct() -> dict[str, np.typing.NDArray[np.generic]]:
        return setaside.export("turns", "boxed", players=2, score_1=(4000, 4200))

    seconds, rows = least(direct), len(direct()["value"])
    csv = least(lambda: pd.read_csv(io.BytesIO(subprocess.check_output(command))))
    print(f"export of {rows:,} rows: {seconds:.3f} s, and {csv:.3f} s through the CSV and pandas")


def steps(opponent: str, regret: bool, count: int) -> None:
    env = DiceEnv("boxed", opponent, regret=regret)

    def play() -> None:
        _, info = env.reset(seed=0)
        for step in range(count):
            legal = info["action_mask"].nonzero()[0]
            _, _, is_over, is_stopped, info = env.step(legal[step % len(legal)])
            if is_over or is_stopped:
                _, info = env.reset()

    print(f"steps a second against {opponent}, {regret=}: {count / least(play, runs=3):,.0f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as cache:
        os.environ["SETASIDE_CACHE_DIR"] = cache
        keep("new scores each time", 2000, 9000)
        keep("the same scores", 20_000, 0)
        export(sys.argv[1] if sys.argv[1:] else build_program())
        steps("bank-at:300", False, 50_000)
        steps("optimal", False, 10_000)
        steps("optimal", True, 10_000)
