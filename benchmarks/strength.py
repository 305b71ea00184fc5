"""The published results: how even each scenario is, and how the captains score.

python -m benchmarks.strength --workers 16
python -m benchmarks.strength --only hard held_out
"""

import sys
from itertools import pairwise

import numpy as np

import naval_env
from benchmarks.jobs import MISSING, parser_for, run_jobs, table
from benchmarks.pairings import NO_RAKING, Match, encounters, scored
from naval_agents.scripted.doctrine import doctrine_names

BATTLES = tuple(naval_env.scenarios("battle"))
OTHER_GAMES = tuple(sorted(set(naval_env.scenarios()) - set(BATTLES)))
LADDER = ("easy", "medium", "hard", "deadly")


def plan(args):
    """Each group's matches. Quick groups come first, so that a run cut short has most to show."""
    # A match with search shares its games among the battles, in whole pairs.
    searched = 2 * -(-args.search_games // (2 * len(BATTLES)))

    def match(a, b, scenarios=BATTLES):
        planned = Match(a, b, scenarios, args.games)
        return planned._replace(games=searched) if planned.searches else planned

    sparring = [("scripted", "closer"), ("scripted", "closer_with_officers"), ("passer", "random")]
    return {
        "battles": [
            # Both games of a seed are the same here, so it takes twice as many.
            Match("scripted", "scripted", BATTLES, 2 * args.games),
            match("scripted", "random"),
        ],
        "duels": [match(a, b, ("duel",)) for a, b in (*sparring, ("hard", "random"))],
        "other_games": [
            match("scripted", "random", OTHER_GAMES),
            match("hard", "scripted", OTHER_GAMES),
        ],
        "hard": [match("hard", "scripted")],
        "raking": [match("hard", "scripted", (NO_RAKING,))],
        "held_out": [match("hard", "scripted", encounters())],
        "mirror": [Match("hard", "hard", BATTLES, args.games)],
        "doctrines": [match("hard", doctrine) for doctrine in doctrine_names()],
        "ladder": [match(higher, lower) for lower, higher in pairwise(LADDER[:-1])],
        "rollout": [match("rollout", "scripted"), match("hard", "rollout")],
        "deadly": [match("deadly", "scripted"), match("deadly", "hard")],
    }


def balance(match, scenario, folder):
    if (games := match.record(scenario, folder)) is None:
        return [MISSING] * 4
    as_red = games["score"][::2]
    length = [f"{np.median(games['rounds']):g}", f"{games['timed_out'].mean():.1%}"]
    return [f"{(as_red == 1).mean():.0%}", f"{(as_red == 0).mean():.0%}", *length]


def battles_table(matches, folder):
    even, easy = matches
    heading = ["Scenario", "Red wins", "Blue wins", "Median rounds", "At the limit", easy.title]
    rows = [[f"`{s}`", *balance(even, s, folder), scored(easy.result(folder, s))] for s in BATTLES]
    return table(heading, rows)


def duels_table(matches, folder):
    return table(["Duel", "Score"], [[m.title, scored(m.result(folder))] for m in matches])


def gap(found):
    if not found:
        return MISSING
    interval = " ({:+.3f} to {:+.3f})".format(*ends) if (ends := found.reward_gap_ci95) else ""
    return f"{found.reward_a - found.reward_b:+.3f}{interval}"


def other_games_table(matches, folder):
    rows = []
    for name in OTHER_GAMES:
        script, trained = (match.result(folder, name) for match in matches)
        reward = f"{script.reward_a:+.3f}" if script else MISSING
        rows.append([f"`{name}`", reward, gap(script), gap(trained)])
    return table(["Game", "Reward of scripted", "scripted less random", "hard less scripted"], rows)


def captains_table(matches, folder):
    rows = []
    for match in matches:
        where = f"{len(match.scenarios)} held-out encounters"
        where = {BATTLES: "the battles", (NO_RAKING,): "`duel`, raking off"}.get(
            match.scenarios, where
        )
        figures = [MISSING] * 5
        if found := match.result(folder):
            scores = [(each.score, name) for name, each in found.scenarios.items()]
            lowest = "{:.3f} `{}`".format(*min(scores)) if scores else ""
            figures = [f"{found.games:,}", scored(found), lowest]
            figures += [f"{found.round_limit_share:.1%}", str(found.illegal_actions)]
        rows.append([match.title, where, *figures])
    return table(["Match", "In", "Games", "Score", "Lowest", "At the limit", "Illegal"], rows)


def scenarios_table(matches, folder):
    names = matches[0].scenarios
    rows = [[f"`{s}`", *(scored(match.result(folder, s)) for match in matches)] for s in names]
    return table(["Scenario", *(match.title for match in matches)], rows)


def report(groups, folder):
    own = {"battles": battles_table, "duels": duels_table, "other_games": other_games_table}
    tables = [draw(groups[name], folder) for name, draw in own.items() if name in groups]
    captains = [match for name in groups if name not in own for match in groups[name]]
    scripts = [m for m in captains if m.b == "scripted" and m.scenarios == BATTLES]
    tables += [captains_table(captains, folder)] if captains else []
    for matches in (scripts, groups.get("held_out")):
        tables += [scenarios_table(matches, folder)] if matches else []
    return "\n".join(tables)


def main(arguments=None):
    parser = parser_for(__doc__, "runs/strength")
    parser.add_argument("--games", type=int, default=1000, help="in each scenario")
    parser.add_argument("--search-games", type=int, default=400, help="in all, for each match")
    names = list(plan(parser.parse_args([])))
    parser.add_argument("--only", nargs="+", choices=names, default=names, help="these groups")
    args = parser.parse_args(arguments)
    groups = {name: plan(args)[name] for name in args.only}
    jobs = [job for matches in groups.values() for match in matches for job in match.jobs()]
    sound = run_jobs(jobs, args)
    print(report(groups, args.out))
    return 0 if sound else 1


if __name__ == "__main__":
    sys.exit(main())
