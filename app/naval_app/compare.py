"""`naval eval`."""

from __future__ import annotations

import json
import sys
from math import comb
from pathlib import Path

from naval_agents.evaluation import Evaluation, games_a_seed, load_suite
from naval_agents.matches import all_cores
from naval_agents.results import as_document, check_results_file, lines_of, save_results
from naval_agents.tournament import Pairing, Tournament, round_robin
from naval_app.progress import counting_games
from naval_env import with_handovers


def compare(
    policies: list[str],
    sources: list[str],
    games: int,
    seed: int,
    workers: int | None,
    handovers: bool | None,
    files: list[Path],
    force: bool,
) -> Tournament:
    for path in files:
        check_results_file(path, force)
    suite = {name: with_handovers(each, handovers) for name, each in load_suite(sources).items()}
    a_pairing = sum(2 * games // games_a_seed(each) for each in suite.values())
    with counting_games(comb(len(policies), 2) * a_pairing) as progress:
        return round_robin(policies, suite, games, seed, progress, workers or all_cores())


def _print_match(pairing: Pairing, scenario: str) -> None:
    found, gap = pairing.result, ""
    if found.reward_gap_ci95:
        gap = " (95% interval of the gap {:+.3f} to {:+.3f})".format(*found.reward_gap_ci95)
    low, high = found.ci95
    limit = f"{found.round_limit_share:.1%} reached the limit"
    print(f"{pairing.a} against {pairing.b}: {scenario}, {found.games:,} games on paired seeds")
    print(f"  score    {found.score:.3f} (95% interval {low:.3f} to {high:.3f})")
    print(f"  results  {found.wins:,} won, {found.draws:,} drawn, {found.losses:,} lost")
    print(f"  reward   {found.reward_a:+.3f} against {found.reward_b:+.3f}{gap}")
    print(f"  rounds   median {found.median_rounds:g}; {limit}")


def _print_table(lines: list[tuple[str, Evaluation]]) -> None:
    width = max(len(name) for name, _ in lines)
    print(f"  {'':{width}}  score    95% interval     won   drawn    lost  rounds  at limit")
    for name, found in lines:
        score = "{:.3f}  {:.3f} to {:.3f}".format(found.score, *found.ci95)
        results = f"{found.wins:8,}{found.draws:8,}{found.losses:8,}"
        length = f"{found.median_rounds:8g}{found.round_limit_share:10.1%}"
        print(f"  {name:{width}}  {score}{results}{length}")


def _print_round_robin(found: Tournament) -> None:
    games = found.pairings[0].result.games
    print(f"Round robin: {', '.join(found.scenarios)}; {games:,} games a pairing, on paired seeds")
    _print_table([(f"{each.a} v {each.b}", each.result) for each in found.pairings])
    width = max(map(len, found.ratings))
    print("Ratings, on Elo's scale")
    for name, each in found.ratings.items():
        interval = "{:.0f} to {:.0f}".format(*each.ci95)
        print(f"  {name:{width}}  {each.rating:4.0f}  (95% interval {interval})")


def report(found: Tournament, as_json: bool, files: list[Path], force: bool) -> None:
    first, *others = found.pairings
    if as_json:
        print(json.dumps(as_document(found)))
    elif others:
        _print_round_robin(found)
    elif first.result.scenarios:
        games = first.result.games // len(found.scenarios)
        print(f"{first.a} against {first.b}: {games:,} games a scenario, on paired seeds")
        _print_table(lines_of(found, first))
    else:
        _print_match(first, found.scenarios[0])
    if illegal := sum(pairing.result.illegal_actions for pairing in found.pairings):
        print(f"{illegal:,} illegal actions were replaced by a default.", file=sys.stderr)
    for path in dict.fromkeys(files):
        save_results(found, path, force)
        print(f"Saved {path}.", file=sys.stderr)
