import doctest
import re
import runpy
from pathlib import Path

import program
import pytest

PRINTS = {
    "grade_a_bot": r"Wins \d\d\.\d%.*\n(At .* cost .*\n){3}",
    "plot_the_boundary": r"Wrote boundary.png.\n",
    "compare_rules": r" *rules +first_edge +turns +skill_edge\n(.* with target=.*\n){20}",
}


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")


@pytest.mark.parametrize(
    "example", sorted((program.ROOT / "python" / "examples").glob("*.py")), ids=lambda it: it.stem
)
def test_an_example_runs(example: Path, capsys: pytest.CaptureFixture[str]) -> None:
    runpy.run_path(str(example))
    assert re.fullmatch(PRINTS[example.stem], capsys.readouterr().out)


def test_the_manual_is_true() -> None:
    page = (program.ROOT / "docs" / "python.md").read_text(encoding="utf-8")
    sessions = "\n".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    test = doctest.DocTestParser().get_doctest(sessions, {}, "python.md", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert (failed, tried) == (0, page.count("\n>>> "))


def test_the_readmes_python_runs() -> None:
    readme = (program.ROOT / "README.md").read_text(encoding="utf-8")
    for code in re.findall(r"```python\n(.*?)```", readme, re.DOTALL):
        exec(code, {})
