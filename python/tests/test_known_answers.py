"""Every known answer, as the separate solver has it and as the command line gives it."""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import program
import pytest

from setaside import Advice, Advisor, Rules

FILES = sorted((program.ROOT / "cli" / "tests" / "cases").glob("*.jsonl"))
KITS = {
    "dice": "first_dice",
    "badge": "first_badge",
    "their_dice": "second_dice",
    "their_badge": "second_badge",
}


def numbers(text: str) -> list[int]:
    return [int(number) for number in text.split(",")]


def ask(args: list[str]) -> Advice:
    parser = argparse.ArgumentParser(argument_default=argparse.SUPPRESS)
    parser.add_argument("words", nargs="+")
    parser.add_argument("--set", action="append")
    parser.add_argument("--on-board", type=lambda text: [it == "yes" for it in text.split(",")])
    readers: list[tuple[str, Any]] = [
        ("rules kept offer dice badge their-dice their-badge", str),
        ("turn turns-left rolls-left seat", int),
        ("scores farkles", numbers),
    ]
    for flags, read in readers:
        for flag in flags.split():
            parser.add_argument(f"--{flag}", type=read)
    facts = vars(parser.parse_args(args))
    command, *roll = facts.pop("words")
    keys = {key: facts.pop(flag) for flag, key in KITS.items() if flag in facts}
    for key, value in (change.split("=", 1) for change in facts.pop("set", [])):
        keys[key] = json.loads(value) if value[0] in '["' else value
    offer = map(int, facts.pop("offer").split(":")) if "offer" in facts else ()
    facts.update(zip(["offer", "offer_points"], offer, strict=False))
    advisor = Advisor(Rules(facts.pop("rules"), **keys))
    return advisor.keep(" ".join(roll), **facts) if command == "keep" else advisor.odds(**facts)


def check(case: dict[str, Any]) -> None:
    advice = ask(case["args"])
    assert advice.exact
    program.assert_typed(advice, Advice)
    values = {}
    for option in advice.options:
        kept = option.keep if option.slots is None else option.slots
        name = option.action if kept is None else f"{''.join(map(str, kept))}/{option.action}"
        values[name] = option.value
    if "best" in case:
        assert advice.best
        assert advice.best.value == pytest.approx(case["best"], abs=case["tolerance"]), case
    else:
        assert values == pytest.approx(case["options"], abs=case["tolerance"]), case
    ours, theirs = advice.to_dict(), program.answer(*case["args"])
    # These name flags, where the package names keywords.
    for worded in ("assumptions", "caveats", "rules"):
        assert (ours.pop(worded, None) is None) == (theirs.pop(worded, None) is None)
    program.assert_close(ours, theirs)


@pytest.mark.filterwarnings("ignore:.*has no effect")
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.stem)
def test_every_known_answer_is_given(file: Path) -> None:
    cases = [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]
    assert cases and program.path()
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(check, cases))
