"""Builds the package in a virtual environment of its own, and tests, lints or measures it.

python3 python/dev.py test [PYTEST ARGUMENTS]
python3 python/dev.py lint
python3 python/dev.py bench
python3 python/dev.py wheel [MATURIN ARGUMENTS]
"""

import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = SCRIPTS / ("python.exe" if os.name == "nt" else "python")


def run(*command: str | Path) -> None:
    env = os.environ | {
        "PATH": f"{SCRIPTS}{os.pathsep}{os.environ['PATH']}",
        "VIRTUAL_ENV": str(VENV),
        "PYO3_PYTHON": str(PYTHON),
    }
    # maturin refuses to choose between two environments.
    env.pop("CONDA_PREFIX", None)
    print("+", *command, flush=True)
    if code := subprocess.run(command, cwd=HERE, env=env, check=False).returncode:
        sys.exit(code)


def tool(*command: str) -> None:
    run(PYTHON, "-m", *command)


def prepare() -> None:
    project = tomllib.loads((HERE / "pyproject.toml").read_text(encoding="utf-8"))
    wanted = project["dependency-groups"]["tools"]
    stamp = VENV / "installed.txt"
    if not (PYTHON.exists() and stamp.exists() and stamp.read_text() == str(wanted)):
        venv.create(VENV, with_pip=True, clear=not PYTHON.exists(), symlinks=os.name != "nt")
        tool("pip", "install", "--quiet", *wanted)
        stamp.write_text(str(wanted))


def build() -> None:
    tool("maturin", "develop", "--release")


def main() -> None:
    task, *rest = sys.argv[1:] or [""]
    if task not in ("test", "lint", "bench", "wheel"):
        sys.exit(__doc__)
    prepare()
    if task == "test":
        build()
        tool("pytest", *rest)
    elif task == "lint":
        tool("ruff", "check")
        tool("ruff", "format", "--check")
        tool("mypy")
        run("cargo", "fmt", "--check")
        run("cargo", "clippy", "--locked", "--all-targets", "--", "-D", "warnings")
        build()
        tool("mypy.stubtest", "--mypy-config-file", "pyproject.toml", "setaside._core")
    elif task == "bench":
        build()
        run(PYTHON, HERE / "bench" / "speed.py", *rest)
    else:
        tool("maturin", "build", "--release", "--out", "dist", *rest)


if __name__ == "__main__":
    main()
