"""The tables of docs/performance.md: Naval beside its peers, in one run. It needs Linux.

    python -m benchmarks.speed --peer-python PYTHON [SECTION ...]

A decision is one agent with a real choice getting its observation and mask and playing a random
legal action. Forced moves do not count, and resets do. Each rate is the best of three stretches.
"""

import argparse
import multiprocessing
import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import naval_agents
import naval_env
from benchmarks import chores, interfaces
from benchmarks.jobs import table

SIZE = 256
STEPS = 20
GROWTH = (4, 8, 16, 40)
LARGE_BATCH = 4096
THREADS = (2, 16)
PEERS = {
    "smax_3m": ("smax.py", "3m"),
    "smax_2s3z": ("smax.py", "2s3z"),
    "pettingzoo_connect_four": ("zoo.py", "pettingzoo_connect_four"),
    "mpe2_tag": ("zoo.py", "mpe2_tag"),
}


class Peer:
    """Another environment in a process of its own. Its rate is the best that it has shown."""

    def __init__(self, python, name):
        script, argument = PEERS[name]
        command = [python, str(Path(__file__).with_name(script)), argument]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        on_cpu = os.environ | {"JAX_PLATFORMS": "cpu"}
        self.name, self.rate = name, 0.0
        self._process = subprocess.Popen(command, env=on_cpu, **pipes)

    def measure(self, seconds):
        print(seconds, file=self._process.stdin, flush=True)
        for line in self._process.stdout:
            if line.startswith("rate"):
                self.rate = max(self.rate, float(line.split()[1]))
                return
        sys.exit(f"{self.name} did not run. --peer-python must have benchmarks/peers.txt.")

    def close(self):
        self._process.communicate()


@contextmanager
def on_one_core(bench, *names):
    """The named peers, which share that core and wait while anything else is timed."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    peers = {name: Peer(bench.peer_python, name) for name in names}
    try:
        for peer in [*peers.values()] * 3:
            peer.measure(bench.seconds)
        yield peers
    finally:
        os.sched_setaffinity(0, cores)
        for peer in peers.values():
            peer.close()


def out_of_step(scenario, choose):
    """A batch whose games are spread over the length of one, so that no stretch is a lucky one."""
    trial, length = naval_env.batch(scenario, 16, restart=False), 0
    trial.reset()
    while trial.step(choose(trial)).done.mean() < 0.5:
        length += 1
    batch = naval_env.batch(scenario, SIZE)
    batch.reset()
    leads = np.linspace(0, length, SIZE)
    for step in range(length):
        batch.step(choose(batch), leads > step)
    return batch


def rates(scenario, policy, seconds):
    """Decisions, rounds and whole games a second."""
    choose = policy.act_batch if policy else lambda batch: batch.sample_actions()
    batch = out_of_step(scenario, choose)

    def stretch():
        for _ in range(STEPS):
            batch.step(choose(batch))
        return STEPS * SIZE

    rate = interfaces.rate(stretch, seconds)
    steps = rounds = games = 0
    while games < SIZE:
        step = batch.step(choose(batch))
        steps, games = steps + 1, games + step.done.sum()
        rounds += step.rounds_played[step.done].sum()
    return rate, *(rate * count / (steps * SIZE) for count in (rounds, games))


def rounded(rate):
    return f"{float(f'{rate:.3g}'):,.0f}"


def batch(bench):
    script, found = naval_agents.load("scripted"), {}
    with on_one_core(bench, "smax_3m", "smax_2s3z") as peers:
        for name in bench.scenarios:
            found[name] = [rates(name, policy, bench.seconds) for policy in (None, script)]
            peers["smax_3m"].measure(bench.seconds)
    rows = [
        [
            f"`{name}`",
            f"{random[0] / peers['smax_3m'].rate:.2f}",
            "3" if name == "duel" else "2",
            *map(rounded, (*random, *scripted)),
        ]
        for name, (random, scripted) in found.items()
    ]
    each = ["Decisions/s", "Rounds/s", "Games/s"]
    heading = ["Scenario", "x `smax_3m`", "Aim", *each, *(f"Scripted {n.lower()}" for n in each)]
    return peer_table(peers) + "\n" + table(heading, rows)


def peer_table(peers):
    rows = [[f"`{name}`", rounded(peer.rate)] for name, peer in peers.items()]
    return table(["Peer", "Decisions/s"], rows)


def envs(bench):
    found = {}
    with on_one_core(bench, "pettingzoo_connect_four", "mpe2_tag") as peers:
        for name, (build, peer, _) in interfaces.STRETCHES.items():
            found[name] = interfaces.rate(build(), bench.seconds)
            peers[peer].measure(bench.seconds)
    rows = [
        [name, rounded(found[name]), f"`{peer}`", f"{found[name] / peers[peer].rate:.2f}", str(aim)]
        for name, (_, peer, aim) in interfaces.STRETCHES.items()
    ]
    heading = ["Interface", "Decisions/s", "Peer", "Ratio", "Aim"]
    return peer_table(peers) + "\n" + table(heading, rows)


def training(bench):
    with on_one_core(bench):
        row = ["MaskablePPO, `duel`", f"{interfaces.training_share():.1%}", "under 10%"]
    return table(["Training", "Time in the env", "Aim"], [row])


def threads(bench):
    counts, rows = [n for n in THREADS if n <= len(os.sched_getaffinity(0))], []
    for name in ("duel", "fleet"):
        for count in counts:
            size = 512 * count
            stretches = (interfaces.threaded(name, n, size) for n in (1, count))
            one, many = (interfaces.rate(s, bench.seconds, time.perf_counter) for s in stretches)
            figures = [f"{size:,}", str(count), rounded(many), f"{many / one:.2f}"]
            rows.append([f"`{name}`", *figures, "1.8" if count == 2 else ""])
    return table(["Scenario", "Games", "Threads", "Decisions/s", "x one thread", "Aim"], rows)


def growth(bench):
    with on_one_core(bench):
        scenarios = [naval_env.parse_scenario(chores.line_of_battle(n)) for n in GROWTH]
        costs = [1e9 / rates(scenario, None, bench.seconds)[0] for scenario in scenarios]
    rows = [
        [str(vessels), f"{cost:,.0f}", f"{cost / costs[0]:.2f}"]
        for vessels, cost in zip(GROWTH, costs, strict=True)
    ]
    return table(["Vessels", "Nanoseconds a decision", "x 4 vessels"], rows)


def megabytes_for_large_batch():
    batch = naval_env.batch("fleet", LARGE_BATCH)
    batch.reset()
    while not batch.step(batch.sample_actions()).done.any():
        pass
    peak = re.search(r"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_text())
    return int(peak[1]) * 1024 / 1e6, batch.states.nbytes / 1e6


def memory(_bench):
    naval_env.batch("fleet", 1).reset()  # The compiler's own memory is no part of it.
    with multiprocessing.get_context("spawn").Pool(1) as fresh:
        peak, reserved = fresh.apply(megabytes_for_large_batch)
    row = [f"{LARGE_BATCH:,} of `fleet`", f"{peak:.0f} MB", "512 MB", f"{reserved:.0f} MB"]
    return table(["Battles", "Peak memory of the process", "Aim", "Addresses reserved"], [row])


SECTIONS = {
    section.__name__: section
    for section in (batch, envs, training, threads, growth, memory, chores.start, chores.chores)
}
ON_REQUEST = {"cold": chores.cold}


def main():
    known = SECTIONS | ON_REQUEST
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", help=f"of {', '.join(known)}; all but cold if none")
    parser.add_argument("--peer-python", default=sys.executable, help="one that has peers.txt")
    parser.add_argument("--scenarios", nargs="+", default=naval_env.scenarios(), help="for batch")
    parser.add_argument("--seconds", type=float, default=0.4, help="of one stretch")
    bench = parser.parse_args()
    if unknown := set(bench.sections) - set(known):
        parser.error(f"there is no section {min(unknown)}. Choose from {', '.join(known)}.")
    if bench.seconds <= 0:
        parser.error("--seconds must be above 0.")
    for name in bench.sections or SECTIONS:
        print(f"## {name}\n\n{known[name](bench)}", flush=True)


if __name__ == "__main__":
    main()
