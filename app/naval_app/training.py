"""`naval train`."""

from __future__ import annotations

import json
import shlex
import signal
import sys
from pathlib import Path

from naval_app.progress import progress_bar
from naval_training.budget import Budget
from naval_training.run import Plan, Run

REPORTS = 20
"""Lines of progress where there is no terminal to draw a bar on."""


def train_captain(plan: Plan, out: Path | None, force: bool, logs: Path, as_json: bool) -> None:
    run = Run(plan, out, force, logs)
    print(f"Training for {run.path}. Watch with: tensorboard --logdir {logs}", file=sys.stderr)
    with progress_bar() as bar:
        task, reported = bar.add_task("Training", total=1.0), 0

        def show(budget: Budget) -> None:
            nonlocal reported
            rate = budget.spent / max(budget.seconds, 1e-3)
            text = f"{budget.spent:,} decisions, {rate:,.0f} a second"
            bar.update(task, completed=budget.used, description=text)
            if bar.disable and int(budget.used * REPORTS) > reported:
                reported = int(budget.used * REPORTS)
                print(f"{budget.used:4.0%}  {text}", file=sys.stderr)

        run.budget.on_progress = show
        usual = signal.signal(signal.SIGINT, lambda *_: setattr(run.budget, "stopped", True))
        try:
            run.train()
        finally:
            signal.signal(signal.SIGINT, usual)
        bar.update(task, total=None, description="Playing the card's games")
        card = run.evaluate()
    if as_json:
        print(
            json.dumps(
                {"checkpoint": str(run.path), "training": card.training, "results": card.results}
            )
        )
        return
    for scenario, results in card.results.items():
        print(
            f"{scenario}: "
            + ", ".join(f"{found['score']:.3f} against {name}" for name, found in results.items())
        )
    scenario = "open_sea" if plan.scenarios == ["battles"] else plan.scenarios[0]
    command = shlex.join(["naval", "play", scenario, "--red", str(run.path)])
    print(f"Saved {run.path}. Meet it with: {command}")
