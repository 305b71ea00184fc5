"""How long a click at the table takes to show its result, against `hard`.

python -m benchmarks.table [--rounds 6] [--players]

A real server and a headless Chromium share the machine. Each time is taken in the browser, from the
release of the mouse button to the end of the first frame that is drawn after the answer.
"""

import argparse
import os
import statistics
import tempfile
from collections import defaultdict
from pathlib import Path

from tests.table.driving import LAPTOP, Dm, Server, chromium

TARGETS = {"fleet": 200, "armada": 500}
STOPWATCH = """() => {
    window.timed = new Promise((resolve) => {
        let start;
        addEventListener("pointerup", (event) => (start = event.timeStamp), { once: true });
        const watcher = new MutationObserver(() => {
            watcher.disconnect();
            requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
        });
        watcher.observe(document.querySelector(".dock"), { childList: true });
    });
}"""


def play(dm: Dm, rounds: int) -> dict[str, list[float]]:
    """The players' ships are sailed and fought by clicks, as their own captain would."""
    times = defaultdict(list)

    def timed(what: str, click, target) -> None:
        dm.page.evaluate(STOPWATCH)
        click(target)
        times[what].append(dm.page.evaluate("window.timed"))

    while (view := dm.server.get())["round"] <= rounds and not view["ending"]:
        if view["prompt"] == "automatic" and view["round"] % 2:
            timed("one ship's turn", dm.click, dm.dock.locator("[data-key=t]"))
        elif view["prompt"] == "automatic":
            timed("up to the next player", dm.click, "Play up to the next player")
        elif view["stage"] == "move" and (square := wanted_square(dm)):
            timed("pick a square", dm.touch, square)
            timed("move", dm.click, dm.dock.locator(".primary"))
        else:
            timed("fire or pass", dm.click, dm.dock.locator(".primary, [data-key=d]").first)
    for _ in range(5):
        timed("undo", dm.click, "Undo")
    return times


def wanted_square(dm: Dm) -> str | None:
    wanted = dm.server.get("/order")["order"]
    return next((o.get("square") for o in dm.server.get("/options") if o["order"] == wanted), None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=6)
    parser.add_argument("--players", action="store_true", help="keep the players' view open too")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, chromium() as web:
        profile = web.new_context(viewport={"width": LAPTOP[0], "height": LAPTOP[1]})
        dm = Dm(profile, server)
        print(
            f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores. Times are in ms.\n"
        )
        print("| Scenario | Click | Clicks | Median | Slowest | Within target |")
        print("|---|---|---|---|---|---|")
        for scenario, target in TARGETS.items():
            dm.play(scenario, captains="hard")
            if arguments.players and scenario == "fleet":
                Dm(profile, server).open("/players")
                dm.page.bring_to_front()
            for what, times in play(dm, arguments.rounds).items():
                within = sum(time <= target for time in times)
                figures = f"{statistics.median(times):.0f} | {max(times):.0f} | {within}"
                print(f"| `{scenario}` | {what} | {len(times)} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
