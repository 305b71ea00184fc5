"""Decisions a second through `naval_env.batch` on one core, beside SMAX in the same run.

    make bench

A decision is one agent with a real choice getting its observation and mask and playing a random
legal action. Forced moves do not count, and resets do. Each figure is the best of its stretches.
"""

import argparse
import os
import subprocess
import time
from pathlib import Path

import naval_agents
import naval_env

SIZE = 256
PEERS = ("3m", "2s3z")


class Peer:
    def __init__(self, python, name):
        command = [python, str(Path(__file__).with_name("smax.py")), name]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        self._process = subprocess.Popen(
            command, env=os.environ | {"JAX_PLATFORMS": "cpu"}, **pipes
        )
        self.rate(0.1)

    def rate(self, seconds):
        print(seconds, file=self._process.stdin, flush=True)
        return next(
            float(line.split()[1]) for line in self._process.stdout if line.startswith("rate")
        )


def stretch(batch, choose, seconds):
    """Decisions and whole games a second."""
    steps, games, start = 0, 0, time.perf_counter()
    while (spent := time.perf_counter() - start) < seconds:
        games += batch.step(choose()).done.sum()
        steps += 1
    return steps * SIZE / spent, games / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenarios", nargs="*", default=naval_env.scenarios())
    parser.add_argument("--peer-python", required=True, help="a Python that has peers.txt")
    parser.add_argument("--seconds", type=float, default=1.0)
    parser.add_argument("--stretches", type=int, default=3)
    args = parser.parse_args()
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    peers = [Peer(args.peer_python, name) for name in PEERS]
    script, repeats = naval_agents.load("scripted"), range(args.stretches)
    ours, theirs = {}, [0.0] * len(peers)
    for name in args.scenarios:
        ours[name] = []
        for scripted in (False, True):
            batch = naval_env.batch(name, SIZE)
            batch.reset()
            choose = (lambda b=batch: script.act_batch(b)) if scripted else batch.sample_actions
            stretch(batch, choose, args.seconds)
            ours[name].append(max(stretch(batch, choose, args.seconds) for _ in repeats))
        theirs = [
            max(best, peer.rate(args.seconds)) for best, peer in zip(theirs, peers, strict=True)
        ]
    print(", ".join(f"SMAX {name}: {rate:,.0f}" for name, rate in zip(PEERS, theirs, strict=True)))
    print("| Scenario | Decisions/s | x SMAX 3m | x SMAX 2s3z | Games/s | Scripted decisions/s |")
    for name, ((rate, games), (scripted_rate, _)) in ours.items():
        ratios = " | ".join(f"{rate / peer:.2f}" for peer in theirs)
        print(f"| `{name}` | {rate:,.0f} | {ratios} | {games:,.0f} | {scripted_rate:,.0f} |")


if __name__ == "__main__":
    main()
