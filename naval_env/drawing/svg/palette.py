"""Colours. The sides differ in lightness and in the shape of their badges, as well as in hue."""

from naval_env.game import Side

PAPER, CARD, RULE = "#f6f1e5", "#fffdf7", "#d9d0bb"
INK, FADED, WHITE = "#1f2d3a", "#5f6b76", "#fff"
SEA, SHALLOWS, DEEP = "#d3e6ec", "#e6f3f2", "#4f8299"
SAND, GRASS, STONE, SHORE = "#ecdcae", "#b7c58f", "#9a9a94", "#9c8a58"
WOOD, TIMBER, CANVAS = "#e3c592", "#5b3d22", "#fffaf0"
GOLD, FLAME, GREEN = "#f0b400", "#f2701d", "#00795c"
SIDES = {Side.RED: "#d1500f", Side.BLUE: "#174a8c", Side.NEUTRAL: "#666a70"}
WASHES = {Side.RED: "#ffcdb8", Side.BLUE: "#b0cdf2", Side.NEUTRAL: "#c4c4c4"}
"""For shading the sea, where a side's own colour would turn to mud."""
