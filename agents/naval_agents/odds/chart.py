"""When a forecast's games ended, and how: as lines of text, and as SVG."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from naval_agents.odds.wording import TERMS
from naval_env.drawing.svg.markup import FONTS, Rect, escaped, paint, rect, text
from naval_env.drawing.svg.palette import CARD, FADED, RULE, SIDES, STONE
from naval_env.game import Side

if TYPE_CHECKING:
    from naval_agents.forecast import Forecast

MARKS, TEXT_ROWS, TEXT_WIDTH = "#.-", 8, 40
WIDTH, HEIGHT, MARGIN = 480, 240, 16
COLUMNS, TICKS = 32, 8


def _bins(found: Forecast, most: int) -> list[tuple[int, int, list[int]]]:
    """The first and last round of each, with the games won, drawn and lost in it."""
    span = -(-len(found.endings) // most)
    groups = [found.endings[first : first + span] for first in range(0, len(found.endings), span)]
    return [(g[0].round, g[-1].round, np.sum(g, axis=0)[1:].tolist()) for g in groups]


def _legend(found: Forecast) -> list[tuple[int, str, float]]:
    """Each outcome's place, words and share. Draws are left out if there were none."""
    terms, counts = TERMS[found.game], _bins(found, 1)[0][2]
    words = (f"players {terms.succeed}", "draw", terms.fail)
    return [(n, words[n], counts[n] / found.games) for n in range(3) if counts[n] or n != 1]


def chart_text(found: Forecast) -> list[str]:
    bins = _bins(found, TEXT_ROWS)
    scale = TEXT_WIDTH / max(sum(counts) for _, _, counts in bins)
    key = ", ".join(f"{MARKS[n]} {words}" for n, words, _ in _legend(found))
    lines = [f"When it ends, in {TERMS[found.game].rounds} ({key})"]
    for first, last, counts in bins:
        lengths = np.diff(np.round(scale * np.cumsum([0, *counts]))).astype(int)
        bar = "".join(mark * length for mark, length in zip(MARKS, lengths, strict=True))
        when = f"{first}-{last}" if last > first else str(first)
        lines.append(f"  {when:>7} {sum(counts) / found.games:4.0%}  {bar}".rstrip())
    return lines


def chart_svg(found: Forecast) -> str:
    """The odds as one bar, above the games that ended in each round."""
    ours = Side[found.players.upper()] if len(found.captains) > 1 else Side.BLUE
    colours = (SIDES[ours], STONE, SIDES[Side(1 - ours)])
    room = WIDTH - 2 * MARGIN
    layers, left = [rect(Rect(0, 0, WIDTH, HEIGHT), paint(CARD), 6)], float(MARGIN)
    for n, words, share in _legend(found):
        layers.append(rect(Rect(left, 36, room * share, 16), paint(colours[n], CARD)))
        caption, anchor = f"{words.capitalize()} {share:.0%}", ("start", "middle", "end")[n]
        fill = FADED if n == 1 else colours[n]
        layers.append(text(caption, MARGIN + n * room / 2, 22, fill=fill, anchor=anchor, bold=True))
        left += room * share
    bins, top, floor = _bins(found, COLUMNS), 92, HEIGHT - 26
    tallest = max(sum(counts) for _, _, counts in bins)
    pitch, every = min(room / len(bins), 48), -(-len(bins) // TICKS)
    heading = f"When it ends, in {TERMS[found.game].rounds}"
    layers.append(text(heading, MARGIN, 76, 12, fill=FADED))
    scale = f"tallest bar: {tallest / found.games:.0%} of games"
    layers.append(text(scale, WIDTH - MARGIN, 76, 12, fill=FADED, anchor="end"))
    for place, (first, _, counts) in enumerate(bins):
        x, y = MARGIN + place * pitch, float(floor)
        for colour, count in zip(colours, counts, strict=True):
            y -= (height := (floor - top) * count / tallest)
            layers += [rect(Rect(x + 1, y, pitch - 2, height), paint(colour))] if count else []
        if place % every == 0:
            layers.append(text(str(first), x + pitch / 2, floor + 12, 11, anchor="middle"))
    layers.append(rect(Rect(MARGIN, floor, room, 1), paint(RULE)))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}" width="{WIDTH}"'
        f' style="max-width:100%;height:auto" font-family="{FONTS}" role="img"'
        f' aria-label="{escaped(found.verdict)}">{"".join(layers)}</svg>'
    )
