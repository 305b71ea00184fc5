"""`naval train`."""

from __future__ import annotations

import json
import shlex
import signal
import sys

from naval_app.progress import progress_bar
from naval_training.budget import Budget
from naval_training.run import Run

REPORTS = 20
"""Lines of progress where there is no terminal to draw a bar on."""


def train_captain(run: Run, as_json: bool) -> None:
    if not run.team.leads:
        signal.signal(signal.SIGINT, signal.SIG_IGN)  # The leader says when to stop.
        run.train()
        return
    plan, watch = run.plan, shlex.join(["tensorboard", "--logdir", str(run.folder)])
    print(f"Training for {run.path}. Watch with: {watch}", file=sys.stderr)
    with progress_bar() as bar:
        task, reported = bar.add_task("Training", total=1.0), 0

        def show(budget: Budget) -> None:
            nonlocal reported
            rate = budget.spent / max(budget.seconds, 1e-3)
            text = f"{budget.spent:,} decisions, {rate:,.0f} a second"
            if "score/scripted" in run.figures:
                text += f", scoring {run.figures['score/scripted']:.2f} against scripted"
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
    if run.budget.used < 1 and plan.method != "ppo":
        resume = ["naval", "train", "--resume", str(run.folder), "--device", plan.device]
        print(f"Go on with: {shlex.join(resume)}")
    print(f"Saved {run.path}. Meet it with: {command}")
