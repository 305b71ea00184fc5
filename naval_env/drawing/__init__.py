"""A battle as plain text: its map, the account of what happened, and its aftermath."""

from naval_env.drawing.board import draw_text
from naval_env.drawing.narration import narrate
from naval_env.drawing.outcome import describe_aftermath

__all__ = ["describe_aftermath", "draw_text", "narrate"]
