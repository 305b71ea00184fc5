"""The published results: how even each scenario is, and how the policies score.

python -m benchmarks.strength --games 1000
"""

import argparse

import naval_env
from naval_agents import evaluate, forecast, load
from tests.sparring import Closer, Passer


def scored(found):
    return "{:.3f} ({:.2f}-{:.2f})".format(found.score, *found.ci95)


def gap(found):
    low, high = found.reward_gap_ci95
    return f"{(low + high) / 2:+.3f} ({low:+.3f} to {high:+.3f})"


def battles(games):
    print("| Scenario | Red wins | Blue wins | Median rounds | At the limit |", end=" ")
    print("scripted v random | hard v scripted |")
    for name in naval_env.scenarios("battle"):
        even = forecast(name, load("scripted"), load("scripted"), games)
        wins = " | ".join(f"{even.figures[f'{side}_wins'].mean:.0%}" for side in ("red", "blue"))
        pairs = (("scripted", "random"), ("hard", "scripted"))
        scores = " | ".join(scored(evaluate(load(a), load(b), name, games)) for a, b in pairs)
        length = f"{even.median_rounds:g} | {even.round_limit_share:.1%}"
        print(f"| `{name}` | {wins} | {length} | {scores} |", flush=True)


def duels(games):
    print("| Duel | Score |")
    for a, b in (
        (load("scripted"), Closer()),
        (load("scripted"), Closer(officers=True)),
        (load("hard"), load("random")),
        (Passer(), load("random")),
    ):
        print(f"| {a.name} v {b.name} | {scored(evaluate(a, b, 'duel', games))} |", flush=True)


def other_games(games):
    print("| Game | Reward of scripted | scripted less random | hard less scripted |")
    for name in sorted(set(naval_env.scenarios()) - set(naval_env.scenarios("battle"))):
        script = evaluate(load("scripted"), load("random"), name, games)
        trained = evaluate(load("hard"), load("scripted"), name, games)
        print(f"| `{name}` | {script.reward_a:+.3f} | {gap(script)} | {gap(trained)} |", flush=True)


if __name__ == "__main__":
    tables = {table.__name__: table for table in (battles, duels, other_games)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=tables)
    parser.add_argument("--games", type=int, default=1000)
    args = parser.parse_args()
    for name, table in tables.items():
        if args.only in (None, name):
            table(args.games)
