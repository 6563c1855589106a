"""The command line, whose answers the package must give."""

import functools
import json
import subprocess
import types
import typing
from pathlib import Path
from typing import Any

import pytest

from setaside._record import Record

ROOT = Path(__file__).resolve().parents[2]


@functools.cache
def path() -> str:
    build = ["cargo", "build", "--quiet", "--package=setaside", "--message-format=json"]
    messages = map(json.loads, subprocess.check_output(build, cwd=ROOT).splitlines())
    return str(next(message["executable"] for message in messages if message.get("executable")))


def text(*args: str) -> str:
    return subprocess.run([path(), *args], capture_output=True, encoding="utf-8").stdout


def answer(*args: str) -> Any:
    return json.loads(text("--json", *args))


def assert_close(ours: Any, theirs: Any) -> None:
    if isinstance(theirs, dict):
        assert list(ours) == list(theirs)
        ours, theirs = list(ours.values()), list(theirs.values())
    if isinstance(theirs, list):
        for own, other in zip(ours, theirs, strict=True):
            assert_close(own, other)
    else:
        assert ours == (pytest.approx(theirs, abs=1e-12) if isinstance(theirs, float) else theirs)


def assert_typed(value: Any, hint: Any) -> None:
    """Every field of the JSON is declared, and every declared field has its type."""
    origin, parts = typing.get_origin(hint), typing.get_args(hint)
    if origin in (types.UnionType, typing.Union):
        if value is not None:
            assert_typed(value, parts[0])
    elif origin is typing.Literal:
        assert value in parts
    elif origin is tuple:
        assert isinstance(value, tuple)
        for item in value:
            assert_typed(item, parts[0])
    else:
        assert type(value) is hint
        if isinstance(value, Record):
            assert set(value.to_dict()) <= set(value._declared)
            for name in value._declared:
                assert_typed(getattr(value, name), hint.__annotations__[name])
