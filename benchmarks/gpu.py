"""Decisions a second through `batch(device="cuda")`, beside SMAX 2s3z on the same GPU in one run.

    python -m benchmarks.gpu --peer-python PYTHON

The peer's Python needs peers.txt and a JAX that sees the GPU. Timing begins once half of the games
have ended and begun again, since a GPU runs games that are in step with one another much faster.
"""

import argparse
import os
import subprocess
import sys
import time
from pathlib import Path

import torch

import naval_agents
import naval_env
from benchmarks.jobs import table

PEER_GAMES = 65_536
STEPS = 10


def peer_rate(python, seconds):
    command = [python, str(Path(__file__).with_name("smax.py")), "2s3z", str(PEER_GAMES)]
    on_gpu = os.environ | {"JAX_PLATFORMS": "cuda", "XLA_PYTHON_CLIENT_PREALLOCATE": "false"}
    asked = f"{seconds}\n" * 3
    said = subprocess.run(command, input=asked, env=on_gpu, text=True, stdout=subprocess.PIPE)
    return max(float(line.split()[1]) for line in said.stdout.splitlines() if "rate" in line)


def stretch(batch, choose, seconds):
    steps, start = 0, time.perf_counter()
    while time.perf_counter() - start < seconds:
        for _ in range(STEPS):
            batch.step(choose(batch))
        steps += STEPS
        torch.cuda.synchronize()
    return steps * batch.size / (time.perf_counter() - start)


def rate(scenario, size, policy, seconds):
    batch, choose = naval_env.batch(scenario, size, device="cuda"), policy.act_batch
    batch.reset()
    ended = torch.zeros(size, dtype=torch.bool, device=batch.device)
    while ended.float().mean() < 0.5:
        ended |= batch.step(choose(batch)).done
    return max(stretch(batch, choose, seconds) for _ in range(3))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("scenarios", nargs="*", default=["duel", "fleet"])
    parser.add_argument("--peer-python", default=sys.executable)
    parser.add_argument("--size", type=int, default=65_536)
    parser.add_argument("--policies", nargs="+", default=["random", "scripted"])
    parser.add_argument("--seconds", type=float, default=0.5)
    args = parser.parse_args()
    peer, rows = peer_rate(args.peer_python, args.seconds), []
    for scenario in args.scenarios:
        for policy in map(naval_agents.load, args.policies):
            found = rate(scenario, args.size, policy, args.seconds)
            rows.append([f"`{scenario}`", policy.name, f"{found:,.0f}", f"{found / peer:.2f}"])
    print(f"{torch.cuda.get_device_name()}, {args.size:,} games. SMAX 2s3z: {peer:,.0f}")
    print(table(["Scenario", "Play", "Decisions/s", "x SMAX 2s3z"], rows))


if __name__ == "__main__":
    main()
