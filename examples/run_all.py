"""Run the examples, or those that are named. Run it where Naval's extra `train` is installed.

    python examples/run_all.py --steps 20000
    python examples/run_all.py torchrl

TorchRL, Tianshou and RLlib each get a virtual environment of their own, which is kept.
"""

import os
import subprocess
import sys
import tempfile
import venv
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

FOLDER = Path(__file__).resolve().parent
SCRIPTS = {
    "maskable": "maskable_ppo.py",
    "single-file": "single_file_ppo.py",
    "captain": "own_captain.py",
    "torchrl": "torchrl_ppo.py",
    "tianshou": "tianshou_ppo.py",
    "rllib": "rllib_ppo.py",
}
Example = StrEnum("Example", list(SCRIPTS))


def python_for(name: str, venvs: Path) -> Path:
    requirements, home = FOLDER / "requirements" / f"{name}.txt", venvs / f".venv-{name}"
    if not requirements.exists():
        return Path(sys.executable)
    if not home.exists():
        venv.create(home, with_pip=True)
    python = home / ("Scripts" if os.name == "nt" else "bin") / "python"
    install = [python, "-m", "pip", "install", "--quiet", "-r", requirements, "-e", FOLDER.parent]
    subprocess.run(install, check=True)
    return python


def main(
    names: Annotated[list[Example] | None, typer.Argument()] = None,
    steps: Annotated[int | None, typer.Option(help="in place of each example's own")] = None,
    venvs: Annotated[Path, typer.Option(help="where the environments are kept")] = FOLDER.parent,
) -> None:
    failed = []
    for name in names or Example:
        print(f"== {name}", flush=True)
        command = [python_for(name, venvs.resolve()), FOLDER / SCRIPTS[name]]
        with tempfile.TemporaryDirectory() as scratch:
            limit = [] if steps is None else ["--steps", str(steps)]
            if subprocess.run([*command, *limit], cwd=scratch).returncode:
                failed.append(name)
    if failed:
        sys.exit(f"These failed: {', '.join(failed)}")


if __name__ == "__main__":
    typer.run(main)
